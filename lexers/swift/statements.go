package swift

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Block reads statements in a scope of their own.
func (g *grammar) Block(c scan.Cursor) {
	g.Begin(c)
	c.Each(g.step)
	g.End(c.End())
}

// step reads one statement or declaration inside a function.
func (g *grammar) step(c *scan.Cursor) {
	switch l := g.lead(c); {
	case c.IsAny("let", "var"):
		g.variables(c)
	case declaresLocally(*c):
		name := c.After()
		if d := g.symbol(c, l); d != nil {
			g.Hoist(name, d.Expr())
		}
	default:
		g.statement(c)
	}
}

// statement takes `else` and `catch` as statements of their own, so that a long
// chain of them does not nest.
func (g *grammar) statement(c *scan.Cursor) {
	switch c.Text() {
	case "if", "while":
		g.conditional(c)
	case "guard":
		start := c.Take()
		g.conditions(c.Until("else"))
		g.Spare(start, c.After())
	case "for":
		g.loop(c)
	case "switch":
		g.switchStatement(c)
	case "catch":
		g.catch(c)
	case "else", "do", "defer", "repeat":
		c.Next()
		g.effects(c)
		g.body(c)
	case "break", "continue":
		if c.Next(); c.IsName() && !c.Has(scan.NewLine) {
			c.Skip()
		}
	case "return":
		if c.Next(); !c.Has(scan.NewLine) || c.IsName() || c.Kind() != scan.Word {
			g.Returns(c.ExprAs(g.result))
		}
	case "throw", "fallthrough":
		if c.Take().Is("throw") {
			c.Expr()
		}
	default:
		g.expressionStatement(c)
	}
}

func (g *grammar) expressionStatement(c *scan.Cursor) {
	if c.IsName() && c.After().Is(":") && c.After().After().IsAny("for", "while", "repeat", "switch", "if", "do") {
		skipLabel(c)
		return
	}
	isFirst := c.Before().IsAny("{", "in")
	if value := c.ExprAs(g.result); isFirst && c.Done() {
		g.Returns(value)
	}
}

// body reads the block at c, if one is there.
func (g *grammar) body(c *scan.Cursor) {
	if c.Is("{") {
		g.Block(c.Group())
	}
}

// header moves past a statement's keyword and up to its block, and returns what
// lies between them.
func header(c *scan.Cursor) scan.Cursor {
	c.Next()
	start := *c
	for c.Until("{"); isInHeader(c.After()); c.Until("{") {
		c.Next()
	}
	return start.To(*c)
}

// isInHeader reports whether the token after some braces shows them to be a closure.
func isInHeader(next scan.Cursor) bool {
	return !next.Has(scan.NewLine) && (next.IsAny("{", "(", "where") || next.Kind() == scan.Punct && !next.Is(";"))
}

func (g *grammar) conditional(c *scan.Cursor) {
	if c.Is("while") && c.Before().Is("}") && !c.Has(scan.NewLine) { // the end of a repeat
		c.Next()
		c.Expr()
		return
	}
	conditions := header(c)
	g.Begin(conditions)
	g.conditions(conditions)
	g.body(c)
	g.End(*c)
}

// conditions reads a list of them.
func (g *grammar) conditions(c scan.Cursor) {
	for item := range typed.Items(c) {
		isCase := item.Accept("case")
		if !isCase && !item.AcceptAny("let", "var") {
			item.Value()
			continue
		}
		pattern := item.Until("=", ":")
		value := g.written(&item)
		if !item.Accept("=") {
			// `if let x` keeps the name, so that a rename has to take its uses along.
			pattern.Value()
			continue
		}
		if given := g.initializer(item, value); value == nil {
			value = given
		}
		g.match(pattern, matching{subject: value, binds: !isCase, from: item.End()})
	}
}

func (g *grammar) loop(c *scan.Cursor) {
	head := header(c)
	g.Begin(head)
	for head.IsAny("try", "await", "unsafe") {
		head.Skip()
	}
	isCase := head.Accept("case")
	pattern := head.Until("in", ":")
	element := g.written(&head)
	head.Accept("in")
	if given := facts.Wrap(facts.Each, head.Until("where").Value()); element == nil {
		element = given
	}
	g.match(pattern, matching{subject: element, binds: !isCase, from: head})
	head.After().Value()
	g.body(c)
	g.End(*c)
}

func (g *grammar) switchStatement(c *scan.Cursor) {
	subject := header(c).Value()
	arms := c.Group()
	g.Begin(arms)
	arms.Each(func(c *scan.Cursor) {
		if !c.IsAny("case", "default") {
			g.step(c)
			return
		}
		g.End(*c)
		g.Begin(*c)
		c.Next()
		g.labels(c.Until(":"), subject)
		c.Next()
	})
	g.End(*c)
}

func (g *grammar) catch(c *scan.Cursor) {
	head := header(c)
	if g.Begin(head); head.Done() {
		g.Implicit("error", nil)
	}
	g.labels(head, nil)
	g.body(c)
	g.End(*c)
}

// labels reads the patterns of a case or a catch, each with its `where`.
func (g *grammar) labels(c scan.Cursor, subject *facts.Expr) {
	for item := range typed.Items(c) {
		pattern := item.Until("where")
		g.match(pattern, matching{subject: subject, from: item})
		item.After().Value()
	}
}
