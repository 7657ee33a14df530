package groovy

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

// declares reports whether the word may begin a symbol or an import inside code.
func declares(c scan.Cursor) bool { return c.IsAny("new", "stage", "apply", "load") }

func (g *grammar) statement(c *scan.Cursor) {
	name, isVariable := declaredName(*c)
	switch {
	case c.Is("stage") && g.section(c):
	case isVariable && !name.After().Is("("):
		g.lead(c)
		written := g.writtenType(c, name)
		for more := true; more && c.IsName(); more = c.Accept(",") {
			name, value := c.Take(), written
			if c.Accept("=") {
				if given := c.Expr(); value == nil {
					value = given
				}
			}
			g.Local(name, value, *c)
		}
	case c.Is("def") && c.After().Is("("):
		c.Next()
		g.parameters(c.Group(), true)
	case c.IsAny("for", "catch") && c.After().Is("("):
		g.Begin(c.Take())
		g.header(c.Group())
		if c.Is("{") {
			g.Block(c.Group())
		} else {
			defer g.Nest(*c)()
			g.statement(c)
		}
		g.End(*c)
	case c.IsAny("if", "while", "switch", "synchronized") && c.After().Is("("):
		c.Next()
		c.Group().Value()
	case c.Is("{"):
		g.Block(c.Group())
	case c.IsAny("else", "try", "finally", "do", "static"):
		c.Next()
	case c.IsName() && c.After().Is(":"):
		c.Skip()
	default:
		g.command(c)
	}
}

// header reads that of a for or a catch.
func (g *grammar) header(c scan.Cursor) {
	if !c.Find(";").Done() {
		c.Each(g.statement)
		return
	}
	variable := c.Until("in", ":")
	each := facts.Wrap(facts.Each, c.After().Value())
	if params := g.parameters(variable, true); len(params) == 1 && params[0].Type == nil {
		g.Local(variable.End().Before(), each, c.End())
	}
}

// command reads an expression, which may be a call without parentheses: include "a", b: 1.
func (g *grammar) command(c *scan.Cursor) {
	isPath, x := c.IsName(), c.Expr()
	hasArguments := c.IsWord() || c.Kind() == scan.String || c.Kind() == scan.Number
	if !isPath || !c.Before().IsName() || !hasArguments || c.Has(scan.NewLine) {
		return
	}
	call := g.NewCall(x)
	for more := true; more; more = c.Accept(",") {
		c.Argument(call, c.ExprAs)
	}
}

// closure reads the inside of one. expected is the function that is wanted there.
func (g *grammar) closure(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	if !g.Deep && !typed.Holds(c, declares) {
		return nil
	}
	g.BeginFunction(c)
	g.Implicit("it", facts.Part(facts.Parameter, expected, 0))
	if arrow := parametersEnd(c); arrow.Is("->") {
		list := c.To(arrow)
		if params := g.parameters(list, true); len(params) == 1 && params[0].Type == nil {
			g.Local(list.End().Before(), facts.Part(facts.Parameter, expected, 0), arrow)
		}
		c = arrow.After()
	}
	c.Each(g.statement)
	g.End(c.End())
	return &facts.Expr{Op: facts.Func}
}

// parametersEnd returns the first token that cannot be part of a closure's parameters.
func parametersEnd(c scan.Cursor) scan.Cursor {
	for c.IsWord() || c.IsAny(",", ".", "<", ">", "?", "[", "...", "@") {
		if c.Is("case") {
			break
		}
		c.Next()
	}
	return c
}

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	switch expected := c.Expected(); {
	case c.Is("{"):
		return g.closure(c.Group(), expected), true
	case c.Is("[") && !c.Inside().Find(":").Done(): // a map, whose keys refer to nothing
		c.Group().Each(func(c *scan.Cursor) { c.Argument(nil, c.ExprAs) })
		return nil, true
	case c.Is("new") && c.After().IsWord():
		return g.instance(c), true
	case c.IsAny("apply", "load"):
		g.script(*c)
	}
	return nil, false
}

// instance reads `new A(b: 1)`, which with a body is a class without a name.
func (g *grammar) instance(c *scan.Cursor) *facts.Expr {
	keyword := c.Take()
	value := g.typ(c)
	if !c.Is("(") || scan.Named(value) == nil {
		return value
	}
	arguments := c.Inside()
	c.Call(value.X)
	for item := range arguments.Split(",") {
		if item.IsName() && item.After().Is(":") {
			item.Member(value).Form = facts.AsKey
		}
	}
	if !c.Is("{") || c.Has(scan.NewLine) {
		return value
	}
	d := g.Declare(facts.Class, keyword, keyword)
	d.Flags |= facts.Unscoped | facts.Implicit
	d.Bases = []*facts.Expr{value}
	g.body(d, c)
	return typed.Declared(d)
}

// Suffix reads a closure that is a call's last argument, a cast, or a spread member.
func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case c.Is("{"):
		call := x
		if x == nil || x.Op != facts.Call {
			call = g.NewCall(x)
		}
		g.AddArgument(call, "", g.closure(c.Group(), scan.NextArgument(call)))
		return call, true
	case c.IsAny("as", "instanceof"):
		isCast := c.Take().Is("as")
		if value := g.typ(c); isCast {
			return value, true
		}
		return nil, true
	case c.Is("*.") && c.After().IsWord():
		c.Next()
		c.Member(facts.Wrap(facts.Each, x))
		return nil, true
	}
	return nil, false
}
