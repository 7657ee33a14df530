package zig

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

func (g *grammar) Block(c scan.Cursor) {
	if g.Deep || typed.Holds(c, declares) {
		g.Begin(c)
		c.Each(g.statement)
		g.End(c.End())
	}
}

func declares(c scan.Cursor) bool {
	return c.IsAny("struct", "enum", "union", "opaque", "error", "@import")
}

func (g *grammar) statement(c *scan.Cursor) {
	switch start := *c; {
	case c.IsAny("const", "var") && c.After().IsName():
		name := c.After()
		*c = name.After()
		written := c.Until("=", ",", ";")
		value := *c
		_, _, isContainer := containerAt(value.After())
		if isContainer || value.After().Is("@import") {
			*c = start
			statement := c.Statement()
			if _, body, _ := containerAt(value.After()); isContainer && body.After().Is(";") {
				g.variable(start, statement, *c)
				return
			}
			if g.imports(start.To(*c), name, value.After().To(statement.End())) {
				return
			}
			*c = value
		}
		held := g.typ(written.After())
		if c.Accept("=") {
			if given := c.ExprAs(held); held == nil {
				held = given
			}
		}
		g.Local(name, held, *c)
	case c.Accept("return") && g.Open() != nil:
		c.ExprAs(g.Open().Type)
	case c.IsName() && c.After().Is(":"):
		c.Skip()
	case c.Is("|") && isCapture(*c):
		g.captures(c, nil)
	default:
		c.Expr()
	}
}

// isCapture reports whether the bar at c begins |a, b|, and is no operator.
func isCapture(c scan.Cursor) bool {
	last := c.Before()
	endsHeader := last.Is(")") && last.Opener().Before().IsAny("if", "while", "for")
	return endsHeader || last.IsAny("=>", "catch", "else", "errdefer")
}

// captures declares the |names| at c, of which the first holds value.
func (g *grammar) captures(c *scan.Cursor, value *facts.Expr) {
	if !c.Accept("|") {
		return
	}
	for more := true; more; more = c.Accept(",") {
		c.Accept("*")
		g.Local(c.Take(), value, *c)
		value = nil
	}
	c.Accept("|")
}

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	expected := c.Expected()
	if kind, body, ok := containerAt(*c); ok {
		return g.anonymous(kind, c, body), true
	}
	switch next := c.After(); {
	case c.Is(".") && next.Is("{"):
		c.Next()
		g.initializer(c.Group(), expected)
		return expected, true
	case c.Is(".") && next.IsWord(), c.Is("error") && next.Is("."):
		c.Accept("error")
		c.Next()
		return c.Member(expected), true
	case c.IsAny("if", "while", "for") && next.Is("("):
		isLoop := c.Take().Is("for")
		subject := c.Group()
		value := subject.Until(",").Value()
		if subject.Value(); isLoop {
			value = facts.Wrap(facts.Each, value)
		}
		g.captures(c, value)
		return nil, true
	case c.Is("switch") && next.Is("("):
		c.Next()
		c.Group().Value()
		g.Block(c.Group())
		return nil, true
	case c.Is("@import") && next.Inside().Kind() == scan.String:
		file, _ := next.Inside().Unquote()
		whole := c.To(next.After())
		*c = next.After()
		g.Import(facts.Import{Path: file}, whole, whole)
		return &facts.Expr{Op: facts.Imported, Name: file, At: whole.Offset()}, true
	case c.Is("@This") && next.Is("("):
		*c = next.After()
		if container := typed.EnclosingType(g.Parser); container != nil {
			return container.Expr(), true
		}
		return ownFile(next.Offset()), true
	}
	return nil, false
}

// anonymous reads a container that has no name. It is a symbol only for its functions' sake.
func (g *grammar) anonymous(kind facts.Kind, c *scan.Cursor, body scan.Cursor) *facts.Expr {
	start := *c
	*c = body
	if body.Inside().Find("fn").Done() {
		for field := range c.Group().Split(",") {
			if isDeclared := field.After().Is(":") || kind == facts.Enum; isDeclared && field.IsName() {
				field.Skip()
			}
			field.Value()
		}
		return nil
	}
	d := g.Declare(kind, start, start)
	d.Flags |= facts.Unscoped | facts.Implicit
	d.Block(c).Each(g.member)
	d.Finish(*c)
	return d.Expr()
}

// initializer reads the { .field = value } of a value like of.
func (g *grammar) initializer(c scan.Cursor, of *facts.Expr) {
	for item := range c.Split(",") {
		var wanted *facts.Expr
		if item.Is(".") && item.After().After().Is("=") {
			item.Next()
			wanted = item.Member(of)
			item.Next()
		}
		item.ExprAs(wanted)
		item.Each(g.statement)
	}
}

// Suffix reads the initializer of a type.
func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	if !c.Is("{") || c.Has(scan.Spaced) {
		return nil, false
	}
	if x != nil && x.Op == facts.Call {
		x = x.X
	}
	value := facts.Wrap(facts.Instance, x)
	g.initializer(c.Group(), value)
	return value, true
}
