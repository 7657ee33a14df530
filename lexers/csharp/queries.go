package csharp

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// startsQuery reports whether `name in` or `Type name in` is at c.
func (g *grammar) startsQuery(c scan.Cursor) bool {
	return c.IsName() && c.After().Is("in") || g.SkipType(&c) && c.IsName() && c.After().Is("in")
}

// query reads `from a in b … select c`, and returns the sequence that it gives.
func (g *grammar) query(c *scan.Cursor) *facts.Expr {
	g.Begin(*c)
	var selected *facts.Expr
	for more := true; more; {
		switch clause := c.Text(); clause {
		case "from", "join", "let", "into":
			c.Skip()
			g.rangeVariable(c)
		case "ascending", "descending":
			c.Skip()
		case "where", "on", "equals", "orderby", "group", "by", "select":
			c.Skip()
			if selected = c.Expr(); clause != "select" {
				selected = nil
			}
		case ",": // between the keys of an orderby
			if more = selected == nil && !c.Find("select", "group").Done(); more {
				c.Next()
				c.Expr()
			}
		default:
			more = false
		}
	}
	g.End(*c)
	return facts.BuiltinType(facts.List, selected)
}

func (g *grammar) rangeVariable(c *scan.Cursor) {
	var value *facts.Expr
	if !c.After().Is("in") && g.startsQuery(*c) {
		value = g.Type(c)
	}
	name := c.Take()
	if c.Accept("=") {
		value = c.Expr()
	} else if c.Accept("in") {
		if source := c.Expr(); value == nil {
			value = facts.Wrap(facts.Each, source)
		}
	}
	g.Local(name, value, *c)
}
