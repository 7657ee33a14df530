package ruby

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	context
	statement scan.Cursor // where the latest statement began
	command   int         // the end of the range in which a call without parentheses is open
}

// context is what the statements being read are inside of.
type context struct {
	class  *class     // nil at the top level
	method *scan.Decl // nil outside of any
	// singleton is set where def and attr_reader add to the class itself.
	singleton bool
	// private is set from a bare `private` or `protected` on.
	private bool
	blocks  int // how many blocks are open in the class or method
	// locals are the variables in sight. Any other bare name calls a method.
	locals *locals
}

func (g *grammar) File(c scan.Cursor) {
	g.locals = &locals{}
	g.statements(c)
}

// Block is never reached: Operand reads every group.
func (g *grammar) Block(c scan.Cursor) { g.statements(c) }

// statements reads a body with all of its clauses, and returns its value.
func (g *grammar) statements(c scan.Cursor) *facts.Expr {
	values, clauses := []*facts.Expr{scan.Null}, 0
	c.AsLines().Each(func(c *scan.Cursor) {
		if !beginsClause(*c) {
			g.readStatement(c, &values[len(values)-1])
			return
		}
		if clauses++; clauses > 1 {
			g.End(*c)
		}
		g.Begin(*c)
		values = append(values, scan.Null)
		g.clause(c)
	})
	if clauses > 0 {
		g.End(c.End())
	}
	return scan.Either(values...)
}

func beginsClause(c scan.Cursor) bool {
	switch c.Text() {
	case "else", "elsif", "when", "ensure":
		return true
	case "rescue", "in":
		return c.Has(scan.NewLine) || c.Before().Is(";")
	}
	return false
}

// readStatement reads a statement or one of its modifiers, and sets value to
// what the body gives if it ends here.
func (g *grammar) readStatement(c *scan.Cursor, value **facts.Expr) {
	switch {
	case c.AcceptAny(";", ",", "then") || c.Kind() == scan.Punct && c.Accept("do"):
	case isModifier(*c):
		c.Next()
		c.Expr()
	case c.AcceptAny("=>", "in"):
		g.pattern(clauseHead(c))
	case c.Has(scan.Marked):
		c.Literal()
	case assignsSeveral(*c):
		*value = g.assignSeveral(c)
	default:
		g.statement = *c
		*value = c.Expr()
	}
}

func isModifier(c scan.Cursor) bool {
	return c.IsWord() && c.IsAny("if", "unless", "while", "until", "rescue", "and", "or")
}

// clauseHead moves past the rest of a line, up to a `then` or a guard.
func clauseHead(c *scan.Cursor) scan.Cursor {
	start := *c
	for !c.Done() && !c.IsAny(";", "then") && !isModifier(*c) && (!c.Has(scan.NewLine) || c.Before().IsAny(",", "|")) {
		c.Next()
	}
	return start.To(*c)
}

func (g *grammar) clause(c *scan.Cursor) {
	switch c.Take().Text() {
	case "in":
		g.pattern(clauseHead(c))
	case "elsif":
		c.Expr()
	case "when":
		for c.Expr(); c.Accept(","); {
			c.Expr()
		}
	case "rescue":
		head := clauseHead(c)
		var caught []*facts.Expr
		for item := range head.Until("=>").Split(",") {
			caught = append(caught, facts.Wrap(facts.Instance, g.Relate(item.Value(), facts.AsType)))
		}
		g.bind(head.After(), scan.Either(caught...), head.End())
	}
}

// compound reads the group of an if, unless, case, begin or loop.
func (g *grammar) compound(c *scan.Cursor) *facts.Expr {
	keyword := c.Take()
	inside := keyword.Inside()
	g.Begin(inside)
	switch keyword.Text() {
	case "begin":
	case "for":
		targets := inside.Until("in")
		inside.Next()
		g.bind(targets, facts.Wrap(facts.Each, inside.Expr()), inside)
	case "case":
		if !inside.Has(scan.NewLine) && !inside.Is("when") {
			inside.Expr()
		}
	default:
		inside.Expr()
	}
	value := g.statements(inside)
	g.End(*c)
	return value
}

// pattern reads what follows `in`, where a bare name captures.
func (g *grammar) pattern(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.Accept("^"), c.Is("->"), c.Kind() == scan.String:
			c.Operand()
		case isLabel(*c) && (c.After().Done() || c.After().Is(",")):
			g.declareLabel(c.Take())
		case c.Kind() == scan.Open:
			g.pattern(c.Group())
		case c.IsName() && isConstant(c.Text()):
			c.Path()
		case c.IsName():
			g.assignLocal(c.Take(), nil, *c)
		}
	})
}

// jump reads return, break or next. Its own value is never used.
func (g *grammar) jump(c *scan.Cursor) *facts.Expr {
	returns := c.Take().Is("return")
	if c.Done() || c.Has(scan.NewLine) || isModifier(*c) || beginsClause(*c) || c.IsAny(";", ":") {
		return scan.Null
	}
	if value := c.Expr(); returns && c.Is(",") {
		g.Returns(nil)
	} else if returns {
		g.Returns(value)
	}
	return scan.Null
}
