// Package typed reads what the languages that write a type before a name have
// in common: types, parameters, local variables, statements, casts and lambdas.
// Such a language embeds a [Grammar] in its own and adds its declarations.
package typed

import (
	"iter"
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Style is the part of a language's statements and types that is plain data.
type Style struct {
	Arrow string // between a lambda's parameters and its body
	Root  string // names the global namespace before "::"

	Primitives []string // reserved words that are types
	Inferred   []string // stand for a type that the value gives: var
	Modifiers  []string // may precede a parameter or a local variable
	Variadic   string   // the modifier that stands for "..."

	Headed []string // begin `keyword (header) statement`, besides if, catch and switch
	Bare   []string // begin `keyword statement`

	// Nullable is set if T? and T* are types, and Tuples if (A, B) is one.
	Nullable, Tuples bool
	// OpenConditions is set if what an if's condition declares outlives it.
	// Otherwise it does so only when the condition is negated.
	OpenConditions bool
}

// A Dialect is the part of a language that is code.
type Dialect interface {
	// Annotations reads any annotations at c, and returns their names.
	Annotations(c *scan.Cursor) []string
	// Statement reads a statement that is special to the language, if one is at c.
	Statement(c *scan.Cursor) bool
	// Pattern reads all of c, which is matched against subject, as after `case`.
	Pattern(c scan.Cursor, subject *facts.Expr)
	// Declares reports whether the token at c, inside a function, may be part of
	// a symbol's declaration. Code without such a token is skipped by a scan
	// that is not deep.
	Declares(c scan.Cursor) bool
}

// A Grammar reads the shared forms, and asks its Dialect about the rest.
type Grammar struct {
	*scan.Parser
	Style   *Style
	Dialect Dialect

	result *facts.Expr // what the function being read must return
}

// Holds reports whether any token of the range passes, at any depth.
func Holds(c scan.Cursor, pass func(scan.Cursor) bool) bool {
	for token := c.End(); !token.Same(c); {
		if token = token.Before(); token.IsWord() && pass(token) {
			return true
		}
	}
	return false
}

// matters reports whether code inside a function has to be read.
func (g *Grammar) matters(c scan.Cursor) bool { return g.Deep || Holds(c, g.Dialect.Declares) }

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

// Words are the modifiers of a declaration, or the names of its annotations.
type Words []string

// Has reports whether any of these is among the words.
func (w Words) Has(any ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(any, word) })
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
