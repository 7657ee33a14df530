package rust

import (
	"strconv"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	if value, ok := g.control(c); ok {
		return value, true
	}
	switch c.Text() {
	case "|", "||":
		return g.closure(c), true
	case "(":
		if c.After().Is("(") { // (a.f)() calls a field, and no method
			return &facts.Expr{Op: facts.Both, Args: []*facts.Expr{c.Group().Value()}}, true
		}
	case "let":
		return g.letCondition(c), true
	case "return", "break", "continue":
		if c.Next(); isLifetime(*c) {
			c.Next()
		}
		c.Expr()
		return scan.Null, true
	case "#":
		if g.leadingAttributes(c); c.Is("#") && c.After().IsName() { // a local inside quote!
			return g.pathExpression(c), true
		}
	case "$": // a macro's repetition
		c.Next()
		g.macroInput(c.Group())
		return nil, true
	case "<":
		if ahead := *c; !isQualified(&ahead) {
			return nil, false
		}
		return g.pathExpression(c), true
	case "self":
		if !isAnchor(*c) {
			return g.Node(facts.Expr{Op: facts.Self, At: c.Take().Offset()}), true
		}
	}
	if startsPath(*c) {
		return g.pathExpression(c), true
	}
	return nil, false
}

// isQualified reports whether the < at c begins <T>::name.
func isQualified(c *scan.Cursor) bool {
	_, ok := c.Generics()
	return ok && c.Is(separator)
}

// pathExpression reads a path, and the macro call or struct literal that it begins.
func (g *grammar) pathExpression(c *scan.Cursor) *facts.Expr {
	x := g.path(c, false)
	switch {
	case c.Is("!") && c.After().Kind() == scan.Open:
		return g.macroCall(c, x)
	case c.Is("{") && isFieldList(c.Inside()):
		value := facts.Wrap(facts.Instance, g.Relate(x, facts.AsType))
		g.fieldValues(c.Group(), value)
		return value
	}
	return x
}

// isFieldList is always so after a path in plain code, but not in a macro's.
func isFieldList(c scan.Cursor) bool {
	return c.Done() || c.IsAny("..", "#") || c.After().Done() || c.After().IsAny(":", ",")
}

// fieldValues reads the inside of a struct literal whose value is value.
func (g *grammar) fieldValues(c scan.Cursor, value *facts.Expr) {
	c.Each(func(c *scan.Cursor) {
		g.leadingAttributes(c)
		for c.AcceptAny("ref", "mut") { // among a macro's arguments, it may be a pattern
		}
		switch next := c.After(); {
		case c.IsName() && next.Is(":"):
			field := c.Member(value)
			c.Next()
			c.ExprAs(field)
		case c.IsName() && (next.Done() || next.Is(",")): // it names the field and a local, as in a pattern
			g.Ref(c.Member(value)).Flags |= facts.Destructured
		default:
			c.Expr()
		}
	})
}

// letCondition reads `let pattern = value` in the condition of an if or a while.
func (g *grammar) letCondition(c *scan.Cursor) *facts.Expr {
	c.Next()
	pattern := c.Until("=", ";")
	c.Accept("=")
	value := c.Until("&&", ";").Value()
	g.pattern(pattern, value, *c)
	return scan.Scalar
}

func (g *grammar) closure(c *scan.Cursor) *facts.Expr {
	expected, f := c.Expected(), &facts.Expr{Op: facts.Func}
	g.Begin(*c)
	if c.Take().Is("|") {
		for more := !c.Is("|"); more; more = c.Accept(",") {
			pattern := c.Until(":", ",", "|")
			value := facts.Part(facts.Parameter, expected, len(f.Args))
			if c.Accept(":") {
				value = g.typ(c)
			}
			g.pattern(pattern, value, *c)
			f.Args = append(f.Args, value)
		}
		c.Accept("|")
	}
	if c.Accept("->") {
		f.X = g.typ(c)
	}
	if value := c.Expr(); f.X == nil {
		f.X = value
	}
	g.End(*c)
	return f
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch c.Text() {
	case "?":
		c.Next()
		return g.unwrapped(x), true
	case "as":
		c.Next()
		return g.cast(c), true
	case separator: // a method's type arguments
		if c.After().Is("<") {
			c.Next()
			return g.typeArguments(c, x), true
		}
	case "[":
		if !c.Inside().Find("..", "..=").Done() { // a slice of x
			c.Group().Value()
			return x, true
		}
	case ".":
		return g.position(c, x)
	}
	return nil, false
}

// cast reads the type after `as`, which a < that compares may follow.
func (g *grammar) cast(c *scan.Cursor) *facts.Expr {
	if c.IsName() && standardLibrary.ShapeOf(c.Text()) == binding.Closed {
		name := c.Text()
		c.Skip()
		return facts.BuiltinType(name)
	}
	return g.typ(c)
}

// position reads .await or a tuple's .0, of which .0.1 is one token.
func (g *grammar) position(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	const deepest = 4
	next := c.After()
	if next.Kind() == scan.Number {
		for _, digits := range strings.SplitN(next.Text(), ".", deepest) {
			n, _ := strconv.Atoi(digits) // anything else does not compile
			x = facts.Part(facts.Nth, x, n)
		}
	} else if !next.Is("await") {
		return nil, false
	}
	*c = next.After()
	return x, true
}

// unwrapped returns what the Option or Result x holds.
func (g *grammar) unwrapped(x *facts.Expr) *facts.Expr {
	if x == nil || !g.Deep {
		return nil
	}
	return g.Node(facts.Expr{Op: facts.Call, X: g.Node(facts.Expr{Op: facts.Member, Name: try, X: x})})
}
