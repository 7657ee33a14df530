package typed

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Block reads statements in a scope of their own.
func (g *Grammar) Block(c scan.Cursor) {
	g.Begin(c)
	c.Each(g.Step)
	g.End(c.End())
}

// Step reads one statement. It takes `else` and the like as statements of their
// own, so that a long chain of them does not nest.
func (g *Grammar) Step(c *scan.Cursor) {
	if g.Dialect.Statement(c) {
		return
	}
	switch word, next := c.Text(), c.After(); {
	case word == "{":
		g.Block(c.Group())
	case word == "switch":
		g.Switch(c)
	case next.Is("(") && (word == "if" || word == "catch" || slices.Contains(g.Style.Headed, word)):
		g.headed(c)
	case slices.Contains(g.Style.Bare, word) && !next.Is("("), word == "else":
		c.Skip()
	case word == "break", word == "continue":
		g.Ignore(c.Statement())
	case word == "return":
		g.Returns(g.Initializer(c.Statement().After(), g.result))
	case c.IsName() && next.Is(":"):
		c.Skip()
		c.Next()
	default:
		g.Simple(c.Statement())
	}
}

// headed reads `keyword (header) statement`.
func (g *Grammar) headed(c *scan.Cursor) {
	defer g.Nest(*c)()
	keyword := c.Take()
	header := c.Group()
	outlives := keyword.Is("if") && (g.Style.OpenConditions || !header.Find("!").Done())
	if !outlives {
		g.Begin(header)
	}
	switch {
	case keyword.Is("catch"):
		g.catch(header, c)
	case keyword.IsAny("if", "while"):
		header.Value()
	default:
		for clause := range header.Split(";") {
			g.Simple(clause)
		}
	}
	if g.Step(c); !outlives {
		g.End(*c)
	}
}

func (g *Grammar) catch(header scan.Cursor, rest *scan.Cursor) {
	g.Dialect.Annotations(&header)
	g.Modifiers(&header)
	caught := scan.Either(g.Types(&header, "|")...)
	if g.Local(header, caught, header); rest.Is("when") {
		rest.Skip()
		rest.Group().Value()
	}
}

// Simple reads all of c: a declaration of locals, the header of a loop over a
// collection, or expressions.
func (g *Grammar) Simple(c scan.Cursor) {
	if !g.isDeclaration(c) {
		c.Value()
		return
	}
	var written *facts.Expr
	if g.Modifiers(&c) == nil || !isUntyped(c) {
		written = g.Type(&c)
	}
	for item := range Items(c) {
		name := item.Take()
		value, given := g.Suffixed(&item, written), (*facts.Expr)(nil)
		if item.AcceptAny(":", "in") {
			given = facts.Wrap(facts.Each, item.Value())
		} else if item.Accept("=") {
			given = g.Initializer(item, value)
		}
		if value == nil {
			value = given
		}
		g.Local(name, value, item.End())
	}
}

func (g *Grammar) isDeclaration(c scan.Cursor) bool {
	for g.isModifier(c) {
		if c.Next(); isUntyped(c) {
			return true
		}
	}
	return g.SkipType(&c) && c.IsName() && (c.After().Done() || c.After().IsAny("=", ",", ":", "in", "["))
}

// isUntyped reports whether a variable's name is at c, where its modifiers stand
// for its type.
func isUntyped(c scan.Cursor) bool {
	next := c.After()
	return c.IsName() && (next.Is("=") || next.Is("in") && !next.IsName())
}

// Initializer reads all of c as a value like expected, or as its {elements}.
func (g *Grammar) Initializer(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	if !c.Is("{") {
		value := c.ExprAs(expected)
		c.Value()
		return value
	}
	defer g.Nest(c)()
	var first *facts.Expr
	for item := range Items(c.Inside()) {
		if value := g.Initializer(item, facts.Wrap(facts.Each, expected)); first == nil {
			first = value
		}
	}
	return facts.BuiltinType(facts.List, first)
}

// Switch reads `switch (subject) { cases }`, and returns what its arms give.
func (g *Grammar) Switch(c *scan.Cursor) *facts.Expr {
	c.Next()
	subject := c.Group().Value()
	var values []*facts.Expr
	arms := c.Group()
	g.Begin(arms)
	arms.Each(func(c *scan.Cursor) {
		if labels := c.Is("case") || c.Is("default") && c.After().IsAny(":", g.Style.Arrow); !labels {
			g.Step(c)
			return
		}
		c.Next()
		label := c.Until(":", g.Style.Arrow)
		if !c.Accept(g.Style.Arrow) {
			g.Dialect.Pattern(label, subject)
			c.Accept(":")
			return
		}
		g.Begin(label)
		g.Dialect.Pattern(label, subject)
		if c.Is("throw") {
			g.Step(c)
		} else {
			values = append(values, g.arm(c))
		}
		g.End(*c)
	})
	g.End(*c)
	return scan.Either(values...)
}

func (g *Grammar) arm(c *scan.Cursor) *facts.Expr {
	if !c.Is("{") {
		return c.Statement().Value()
	}
	g.Block(c.Group())
	return nil
}
