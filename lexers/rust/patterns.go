package rust

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// guardedPattern reads `pattern if guard`.
func (g *grammar) guardedPattern(c scan.Cursor, value *facts.Expr) {
	pattern := c.Until("if")
	g.pattern(pattern, value, c)
	c.After().Value()
}

// pattern reads all of c as one that takes value apart. Its names are visible
// after the cursor from.
func (g *grammar) pattern(c scan.Cursor, value *facts.Expr, from scan.Cursor) {
	if !g.Deep {
		return
	}
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.Is("("):
			g.positions(c.Group(), from, func(i int) *facts.Expr { return facts.Part(facts.Nth, value, i) })
		case c.Is("["):
			g.pattern(c.Group(), facts.Wrap(facts.Each, value), from)
		case c.IsName() && !scan.IsCapitalised(c.Text()) && !c.After().IsAny(separator, "(", "{", "!") && !c.Before().Is("."):
			g.Local(c.Take(), value, from)
		case startsPath(*c):
			g.pathPattern(c, value, from)
		}
	})
}

// positions reads the parts of a tuple pattern. Those after a .. cannot be counted.
func (g *grammar) positions(c, from scan.Cursor, part func(int) *facts.Expr) {
	i, counted := 0, true
	for item := range c.Split(",") {
		if counted = counted && !item.Is(".."); counted {
			g.pattern(item, part(i), from)
		} else {
			g.pattern(item, nil, from)
		}
		i++
	}
}

// pathPattern reads a constant, a variant or a struct.
func (g *grammar) pathPattern(c *scan.Cursor, value *facts.Expr, from scan.Cursor) {
	wraps := c.IsAny("Some", "Ok")
	switch x := g.path(c, false); {
	case c.Is("!"):
		g.macroCall(c, x)
	case c.Is("(") && wraps:
		g.pattern(c.Group(), g.unwrapped(value), from)
	case c.Is("("):
		g.positions(c.Group(), from, func(i int) *facts.Expr { return facts.Part(facts.Nth, facts.Wrap(facts.Instance, x), i) })
	case c.Is("{"):
		g.fieldPatterns(c.Group(), facts.Wrap(facts.Instance, g.Relate(x, facts.AsType)), from)
	}
}

func (g *grammar) fieldPatterns(c scan.Cursor, value *facts.Expr, from scan.Cursor) {
	for item := range c.Split(",") {
		g.leadingAttributes(&item)
		for item.AcceptAny("ref", "mut") {
		}
		if !item.IsName() {
			g.pattern(item, nil, from)
			continue
		}
		name := item
		if field := item.Member(value); item.Accept(":") {
			g.pattern(item, field, from)
		} else {
			g.Ref(field).Flags |= facts.Destructured
			g.Local(name, field, from)
		}
	}
}
