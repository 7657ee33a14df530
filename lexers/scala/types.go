package scala

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// typ reads all of the range as a type, and returns a value of it if it is a named one.
func (g *grammar) typ(c scan.Cursor) (value *facts.Expr) {
	c.Accept("=>")
	first := c
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.Kind() == scan.Open:
			g.typ(c.Group())
		case c.IsName() && c.After().Is(":"):
			c.Skip()
		case c.IsName() && c.Same(first):
			value = g.namedType(c)
		case c.IsName():
			g.namedType(c)
		case c.IsAny("=>", "?=>", "|", "#"):
			value = nil
		case c.Is("*") && c.After().Done():
			value = facts.BuiltinType(facts.List, value)
		}
	})
	return value
}

// namedType reads a.B[C, D].
func (g *grammar) namedType(c *scan.Cursor) *facts.Expr {
	x := c.Path()
	if c.Is("[") {
		x = g.arguments(x, c.Group())
	}
	return facts.Wrap(facts.Instance, x)
}

func (g *grammar) arguments(x *facts.Expr, list scan.Cursor) *facts.Expr {
	generic := &facts.Expr{Op: facts.Generic, X: x}
	for item := range list.Split(",") {
		generic.Args = append(generic.Args, g.typ(item))
	}
	return generic
}

func (g *grammar) typeParams(c *scan.Cursor) (params []facts.Param) {
	if !c.Is("[") {
		return nil
	}
	for item := range c.Group().Split(",") {
		g.lead(&item)
		item.AcceptAny("+", "-")
		param := facts.Param{Name: item.Text()}
		if item.Skip(); item.Is("[") {
			item.Skip()
		}
		if item.Accept("<:") {
			param.Type = g.typ(item.Until(":"))
		}
		g.typ(item)
		params = append(params, param)
	}
	return params
}

type parameter struct {
	facts.Param
	lead          typed.Lead
	name, initial scan.Cursor
}

func (g *grammar) parameters(c scan.Cursor) (params []parameter) {
	for item := range c.Split(",") {
		p := parameter{lead: g.lead(&item)}
		item.AcceptAny("val", "var")
		isBare := item.After().Done() && !scan.IsCapitalised(item.Text())
		if !isBare && !item.After().Is(":") {
			g.typ(item) // using Context
			continue
		}
		p.name, p.Name = item, item.Text()
		item.Skip()
		item.Accept(":")
		written := item.Until("=")
		p.Type, p.Variadic = g.typ(written), !written.Done() && written.End().Before().Is("*")
		p.Optional = item.Accept("=")
		p.initial = item
		params = append(params, p)
	}
	return params
}

// enter reads parameters and declares them in the scope that is open.
func (g *grammar) enter(c scan.Cursor) []parameter {
	params := g.parameters(c)
	for _, p := range params {
		p.initial.Value()
		g.Local(p.name, p.Type, p.initial.End())
	}
	return params
}
