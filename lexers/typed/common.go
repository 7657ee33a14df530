package typed

import (
	"iter"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// What this file has needs no Grammar, and so also serves a language that writes
// its types after its names.

// Holds reports whether any token of the range passes, at any depth.
func Holds(c scan.Cursor, pass func(scan.Cursor) bool) bool {
	for token := c.End(); !token.Same(c); {
		if token = token.Before(); token.IsWord() && pass(token) {
			return true
		}
	}
	return false
}

// Items yields the ranges between commas. Those of <A, B> do not count.
func Items(c scan.Cursor) iter.Seq[scan.Cursor] {
	return func(yield func(scan.Cursor) bool) {
		for !c.Done() {
			start := c
			for !c.Done() && !c.Is(",") {
				if _, ok := c.Generics(); !ok {
					c.Next()
				}
			}
			if item := start.To(c); !item.Done() && !yield(item) {
				return
			}
			c.Next()
		}
	}
}

// Instantiate reads <type arguments> of x if they follow, each with read.
func Instantiate(p *scan.Parser, c *scan.Cursor, x *facts.Expr, read func(*scan.Cursor) *facts.Expr) *facts.Expr {
	inside, ok := c.Generics()
	if !ok {
		return x
	}
	generic := p.Node(facts.Expr{Op: facts.Generic, X: x})
	for item := range Items(inside) {
		generic.Args = append(generic.Args, read(&item))
	}
	return generic
}

// Delegate reads a call by which the token at c, such as `this` or `super`,
// runs a constructor of receiver without naming it.
func Delegate(p *scan.Parser, c *scan.Cursor, receiver facts.Op, constructor string) {
	callee := c.Member(&facts.Expr{Op: receiver, At: c.Offset()})
	if callee == nil {
		return
	}
	callee.Name = constructor
	ref := p.Ref(callee)
	ref.Name, ref.Flags = constructor, facts.Aliased
	if c.Is("(") {
		c.Call(callee)
	} else {
		p.NewCall(callee)
	}
}

// EnclosingType returns the innermost type that is being read, or nil.
func EnclosingType(p *scan.Parser) *scan.Decl {
	d := p.Open()
	for d != nil && !d.Kind.IsType() {
		d = d.Outer
	}
	return d
}

// Declared returns a value of the type that d declares.
func Declared(d *scan.Decl) *facts.Expr { return facts.Wrap(facts.Instance, d.Expr()) }

// Labels makes references of the labels of a constructor's arguments, for those
// that name a property of value which is declared as a parameter.
func Labels(p *scan.Parser, arguments scan.Cursor, separator string, value *facts.Expr) {
	if !p.Deep {
		return
	}
	for item := range Items(arguments) {
		if item.IsName() && item.After().Is(separator) {
			item.Member(value).Form = facts.AsLabel
		}
	}
}

// Scalars are a language's names for the types of its literals.
type Scalars struct{ Text, Character, Integer, Boolean string }

// Literal reads a string, a number, true or false if one is at c, and returns a
// value of its type, which may choose an overload.
func (s *Scalars) Literal(c *scan.Cursor) (*facts.Expr, bool) {
	name := facts.Scalar
	switch text, kind := c.Text(), c.Kind(); {
	case kind == scan.String && strings.HasPrefix(text, "'"):
		name = s.Character
	case kind == scan.String:
		name = s.Text
	case text == "true" || text == "false":
		name = s.Boolean
	case kind != scan.Number:
		return nil, false
	case strings.Trim(text, "0123456789_") == "":
		name = s.Integer
	}
	c.Literal()
	return facts.BuiltinType(name), true
}
