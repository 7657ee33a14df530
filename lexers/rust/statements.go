package rust

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// mostBranches is how many branches of an if or a match stand for its value.
const mostBranches = 4

func (g *grammar) Block(c scan.Cursor) { g.block(c) }

// block reads statements and returns the value of the last.
func (g *grammar) block(c scan.Cursor) *facts.Expr {
	value := scan.Null
	g.Begin(c)
	c.Each(func(c *scan.Cursor) { value = g.statement(c) })
	if g.End(c.End()); c.End().Before().Is(";") { // it gives (), or never ends
		return scan.Null
	}
	return value
}

func (g *grammar) statement(c *scan.Cursor) *facts.Expr {
	l := lead{start: *c}
	if c.Is(";") || g.item(c) && (!c.Is("let") || !c.Before().Is("]")) {
		return scan.Null
	}
	if l.head = *c; c.Is("let") {
		g.let(c.Statement(), l.isConditional())
		return scan.Null
	}
	return g.expression(c)
}

// expression reads one that ends at its last brace if it begins as a block does.
func (g *grammar) expression(c *scan.Cursor) *facts.Expr {
	if c.Is("unsafe") && c.After().Is("{") {
		c.Next()
	}
	value, isBlock := g.control(c)
	switch {
	case !isBlock:
		return c.Expr()
	case c.IsAny(".", "?"):
		return c.Suffixes(value)
	}
	return value
}

// let reads `let pattern: type = value else { … }`. Where a conditional one is left out,
// its name still means an earlier one.
func (g *grammar) let(c scan.Cursor, conditional bool) {
	c.Next()
	pattern := c.Until(":", "=")
	var value *facts.Expr
	if c.Accept(":") {
		value = g.typ(&c)
	}
	if c.Accept("=") {
		if inferred := c.ExprAs(value); value == nil {
			value = inferred
		}
	}
	c.Value()
	if name := pattern.End().Before(); conditional && g.IsLocal(name.Text()) {
		value = scan.Either(value, &facts.Expr{Name: name.Text(), At: name.Offset()})
	}
	g.pattern(pattern, value, c.End())
}

// control reads an expression that ends with a block, if one is at c.
func (g *grammar) control(c *scan.Cursor) (*facts.Expr, bool) {
	if isLifetime(*c) && c.After().Is(":") {
		*c = c.After().After()
	}
	switch c.Text() {
	case "{":
		return g.block(c.Group()), true
	case "if", "while", "loop":
		return g.conditional(c), true
	case "match":
		defer g.Nest(c.Take())()
		subject := header(c).Value()
		return g.arms(c.Group(), subject), true
	case "for":
		defer g.Nest(*c)()
		g.Begin(c.Take())
		pattern := c.Until("in", ";")
		c.Accept("in")
		item := facts.Wrap(facts.Each, header(c).Value())
		g.pattern(pattern, item, *c)
		g.block(c.Group())
		g.End(*c)
		return nil, true
	}
	return nil, false
}

// conditional reads an if with its else branches, or a loop.
func (g *grammar) conditional(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	var values []*facts.Expr
	for more := true; more; more = c.Accept("else") {
		g.Begin(*c)
		if c.AcceptAny("if", "while") {
			g.leadingAttributes(c) // the condition of a cfg_if!
			header(c).Value()
		}
		c.Accept("loop")
		if value := g.block(c.Group()); len(values) < mostBranches {
			values = append(values, value)
		}
		g.End(*c)
	}
	return scan.Either(values...)
}

// header moves to the block that a condition or a subject governs, and returns
// what it passed. A struct literal cannot stand there, but other braces can.
func header(c *scan.Cursor) scan.Cursor {
	start, inner := *c, 0
	for ; !c.Done() && !c.Is(";"); c.Next() {
		switch before := c.Before(); c.Text() {
		case "let":
			c.Until("=", ";")
		case "match", "if", "else", "unsafe", "async", "loop", "const":
			if !c.Is("const") && !c.Is("unsafe") || c.After().Is("{") {
				inner++
			}
		case "{":
			isOperand := before.Kind() == scan.Punct && !before.IsAny("?", "..", ">") || c.Same(start) && !before.Is("]")
			if inner == 0 && !isOperand {
				return start.To(*c)
			}
			inner = max(0, inner-1)
		}
	}
	return start.To(*c)
}

// arms reads the inside of a match.
func (g *grammar) arms(c scan.Cursor, subject *facts.Expr) *facts.Expr {
	var values []*facts.Expr
	c.Each(func(c *scan.Cursor) {
		if c.Is("$") && c.After().Is("(") && !c.After().Inside().Find("=>").Done() { // a macro repeats arms
			c.Next()
			g.arms(c.Group(), subject)
			return
		}
		g.Begin(*c)
		g.leadingAttributes(c)
		g.guardedPattern(c.Until("=>"), subject)
		if value := g.armBody(c); len(values) < mostBranches {
			values = append(values, value)
		}
		g.End(*c)
	})
	return scan.Either(values...)
}

func (g *grammar) armBody(c *scan.Cursor) *facts.Expr {
	c.Accept("=>")
	value := g.expression(c)
	if !c.Before().Is("}") {
		c.Until(",").Value()
	}
	c.Accept(",")
	return value
}
