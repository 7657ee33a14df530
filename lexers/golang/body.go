package golang

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// body reads a function's statements. They declare no symbols.
func (g grammar) body(s signature, c scan.Cursor) {
	if !g.Deep {
		return
	}
	for _, p := range slices.Concat(s.params, s.results) {
		value := p.Type
		if p.Variadic {
			value = facts.BuiltinType(facts.List, value)
		}
		g.Local(p.name, value, c)
	}
	g.Block(c)
}

func (g grammar) Block(c scan.Cursor) {
	g.Begin(c)
	c.Each(g.statement)
	g.End(c.End())
}

func (g grammar) statement(c *scan.Cursor) {
	switch c.Text() {
	case "if", "for", "switch", "select":
		g.control(c)
	case "var", "const":
		specs(c.Statement(), g.localSpec)
	case "type":
		specs(c.Statement(), g.localType)
	case "break", "continue", "goto":
		g.Ignore(c.Statement())
	default:
		if c.IsName() && c.After().Is(":") {
			c.Skip()
		} else {
			g.simple(c.Statement())
		}
	}
}

func (g grammar) localSpec(_, c scan.Cursor) {
	declared := names(&c)
	written := g.typ(&c)
	c.Accept("=")
	value := c.Value()
	for i, name := range declared {
		if written != nil {
			g.Local(name, written, c.End())
		} else {
			g.Local(name, share(value, i, len(declared)), c.End())
		}
	}
}

func (g grammar) localType(_, c scan.Cursor) {
	name := c.Take()
	c.Accept("=")
	g.LocalType(name, g.typ(&c))
}

// simple reads a statement that has no block, or a clause of one that has.
func (g grammar) simple(c scan.Cursor) {
	rest := c
	declared := names(&rest)
	if !rest.Accept(":=") {
		c.Value()
		return
	}
	ranges := rest.Accept("range")
	value := rest.Value()
	for i, name := range declared {
		switch {
		case !ranges:
			g.Local(name, share(value, i, len(declared)), rest.End())
		case i == 0:
			g.Local(name, facts.Wrap(facts.Key, value), rest.End())
		default:
			g.Local(name, facts.Wrap(facts.Index, value), rest.End())
		}
	}
}

// control reads an if, for, switch or select, with any else branches.
func (g grammar) control(c *scan.Cursor) {
	g.Begin(*c)
	for more := true; more; more = c.Accept("else") {
		keyword := *c
		c.AcceptAny("if", "for", "switch", "select")
		header := *c
		// A brace in the header, as in range []int{1} {, has more after it on its line.
		for !c.Done() && (!c.Is("{") || !endsHeader(c.After())) {
			c.Next()
		}
		last := header.To(header)
		for last = range header.To(*c).Split(";") {
			g.simple(last)
		}
		if keyword.IsAny("switch", "select") {
			g.cases(c.Group(), last)
		} else {
			g.Block(c.Group())
		}
	}
	g.End(*c)
}

func endsHeader(after scan.Cursor) bool {
	return after.Done() || after.Has(scan.NewLine) || after.Is("else")
}

// cases reads the clauses of a switch or select whose header ends with guard.
func (g grammar) cases(c, guard scan.Cursor) {
	onType := false
	for scanned := guard; !scanned.Done(); scanned.Next() {
		onType = scanned.Is("(") && scanned.Inside().Is("type")
	}
	for !c.Done() {
		g.Begin(c)
		c.AcceptAny("case", "default")
		if clause := c.Until(":"); onType {
			g.typeCase(clause, guard)
		} else {
			g.simple(clause)
		}
		c.Next()
		c.Until("case", "default").Each(g.statement)
		g.End(c)
	}
}

func (g grammar) typeCase(clause, guard scan.Cursor) {
	var types []*facts.Expr
	for item := range clause.Split(",") {
		types = append(types, g.typ(&item))
	}
	if len(types) == 1 && guard.After().Is(":=") {
		g.Narrow(guard, types[0], clause.End())
	}
}

func (g grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	switch c.Text() {
	case "func":
		g.BeginFunction(c.Take())
		s := g.signature(c)
		if c.Is("{") {
			g.body(s, c.Group())
		}
		g.End(*c)
		return s.value(), true
	case "[", "map", "chan", "struct", "interface":
		value := g.typ(c)
		if c.Is("(") { // a conversion
			c.Group().Value()
		}
		return value, true
	case "<-":
		defer g.Nest(*c)()
		c.Next()
		return facts.Wrap(facts.Index, c.Operand()), true
	case "make", "new":
		if c.After().Is("(") {
			c.Skip()
			return facts.Wrap(facts.Instance, first(c.Group().Value())), true
		}
	}
	return nil, false
}

func first(x *facts.Expr) *facts.Expr {
	if x != nil && x.Op == facts.Tuple {
		return x.Args[0]
	}
	return x
}

func (g grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case c.Is("{"):
		g.Relate(x, facts.AsType)
		value := facts.Wrap(facts.Instance, x)
		g.composite(c.Group(), value)
		return value, true
	case c.Is("[") && !c.Inside().Find(":").Done(): // a slice of x
		c.Group().Value()
		return x, true
	case c.Is(".") && c.After().Is("("):
		c.Next()
		if inside := c.Group(); !inside.Is("type") {
			return g.typ(&inside), true
		}
		return x, true
	}
	return nil, false
}

// composite reads the elements of a literal whose value is value.
func (g grammar) composite(c scan.Cursor, value *facts.Expr) {
	for item := range c.Split(",") {
		if item.IsName() && item.After().Is(":") {
			item.Member(value).Form = facts.OrName
			item.Next()
		} else if !item.Find(":").Done() {
			g.element(item.Until(":"), facts.Wrap(facts.Key, value))
			item.Next()
		}
		g.element(item, facts.Wrap(facts.Index, value))
	}
}

// element reads a key or a value, whose type may be left out.
func (g grammar) element(c scan.Cursor, value *facts.Expr) {
	if c.Is("{") {
		g.composite(c.Inside(), value)
	} else {
		c.Value()
	}
}
