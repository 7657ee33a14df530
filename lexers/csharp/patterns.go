package csharp

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Pattern reads the label of a case or of an arm, with its guard.
func (g *grammar) Pattern(c scan.Cursor, subject *facts.Expr) {
	if g.pattern(&c, subject); c.Is("when") {
		c.Skip()
	}
	c.Value()
}

// arms reads the inside of `subject switch { }`, and returns what it gives.
func (g *grammar) arms(c scan.Cursor, subject *facts.Expr) *facts.Expr {
	var values []*facts.Expr
	c.Each(func(c *scan.Cursor) {
		g.Begin(*c)
		g.Pattern(c.Until("=>"), subject)
		c.Next()
		values = append(values, c.Expr())
		c.Until(",").Value()
		g.End(*c)
		c.Next()
	})
	return scan.Either(values...)
}

func (g *grammar) pattern(c *scan.Cursor, subject *facts.Expr) {
	defer g.Nest(*c)()
	for {
		for c.IsAny("not", "..") {
			c.Skip()
		}
		if g.primaryPattern(c, subject); !c.IsAny("and", "or") {
			return
		}
		c.Skip()
	}
}

func (g *grammar) primaryPattern(c *scan.Cursor, subject *facts.Expr) {
	switch {
	case c.Is("_"):
		c.Skip()
		return
	case c.Is("var"):
		c.Skip()
		g.designation(c.Take(), subject, *c)
		return
	case g.isTypePattern(*c):
		subject = g.Type(c)
	case c.Kind() != scan.Open:
		c.Operand() // a constant, or a comparison with one
		return
	}
	for c.Kind() == scan.Open {
		g.subpatterns(c, subject)
	}
	if isDesignation(*c) {
		g.Local(c.Take(), subject, *c)
	}
}

func isDesignation(c scan.Cursor) bool { return c.IsName() && !c.IsAny("and", "or", "when", "select") }

// isTypePattern tells a type from a constant. Where either may be meant, it takes
// a simple name after `is` for a type.
func (g *grammar) isTypePattern(c scan.Cursor) bool {
	end := c
	if !c.IsWord() || c.Is("nameof") || !g.SkipType(&end) || end.Is(".") {
		return false
	}
	return isDesignation(end) || end.IsAny("(", "{") || !end.Before().IsName() || c.After().Same(end) && c.Before().IsAny("is", "not")
}

// subpatterns reads (positions), {properties} or [elements] of subject.
func (g *grammar) subpatterns(c *scan.Cursor, subject *facts.Expr) {
	groups, n := c.Is("(") && (!c.Before().IsName() || c.Before().IsAny("not", "and", "or")), 0
	inside := c.Group()
	alone := inside.Find(",").Done()
	for item := range typed.Items(inside) {
		part := facts.Part(facts.Nth, subject, n)
		switch n++; {
		case item.IsName() && !item.Find(":").Done():
			for part = subject; item.IsName(); item.Accept(".") {
				part = item.Member(part)
			}
			item.Accept(":")
		case groups && alone:
			part = subject
		}
		g.Pattern(item, part)
	}
}
