package python

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Block is never reached: a brace is always a dict or a set.
func (g *grammar) Block(c scan.Cursor) { c.Value() }

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	switch c.Text() {
	case "{":
		return g.braces(c.Group()), true
	case "(", "[":
		if !c.Inside().Find("for").Done() {
			return g.comprehension(c.Group()), true
		}
	case "lambda":
		return g.lambda(c), true
	case "super":
		if c.After().Is("(") {
			x := &facts.Expr{Op: facts.Super, At: c.Offset()}
			c.Skip()
			c.Group().Value()
			return x, true
		}
	case "yield":
		g.yields++
		if c.Next(); c.Accept("from") {
			g.Returns(c.Expr())
		} else {
			g.Returns(facts.BuiltinType(facts.List, c.Expr()))
		}
		return nil, true
	}
	if c.IsName() && c.After().Is(":=") {
		name := c.Take()
		c.Next()
		value := c.Expr()
		g.HoistToFunction(name, value)
		return value, true
	}
	return nil, false
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case c.Kind() == scan.String: // literals side by side are one
		return c.Operand(), true
	case c.Is("[") && !c.Inside().Find(":").Done(): // a slice
		c.Group().Value()
		return x, true
	case c.Is("[") && x != nil && g.takesTypes(x):
		return g.typeValue(x, c.Group()), true
	case c.Is(".") && g.Deep && c.After().IsAny("__class__", "call"):
		c.Next()
		return libraryMember(c.Member(x)), true
	case !c.Is("(") || !g.Deep:
		return nil, false
	case !c.Inside().Find("for").Done():
		call := g.NewCall(x)
		c.Inside().NoteList(call)
		c.Inside().NoteArgument(call, "")
		call.Args, call.N = []*facts.Expr{g.comprehension(c.Group())}, 1
		return call, true
	case x != nil && x.Name == "TypeVar":
		return g.typeVar(c.Group()), true
	case x != nil && x.Name == "cast":
		inside := c.Group()
		value := g.annotation(&inside)
		inside.Value()
		return value, true
	case x != nil && (x.Name == "type" || x.Name == "__new__"):
		return g.libraryCall(c.Call(x)), true
	}
	return nil, false
}

func (g *grammar) braces(c scan.Cursor) *facts.Expr {
	if !c.Find("for").Done() {
		return g.comprehension(c)
	}
	if c.Done() {
		return facts.BuiltinType(facts.Map, nil, nil)
	}
	var keys, values []*facts.Expr
	for ; !c.Done(); c.Next() {
		spread := c
		c.AcceptAny("*", "**")
		x := c.Expr()
		switch {
		case c.Accept(":"):
			keys, x = append(keys, x), c.Expr()
		case spread.Is("**"):
			keys, x = append(keys, facts.Wrap(facts.Key, x)), facts.Wrap(facts.Index, x)
		case spread.Is("*"):
			x = facts.Wrap(facts.Each, x)
		}
		values = append(values, x)
		c.Until(",").Value()
	}
	if keys != nil {
		return facts.BuiltinType(facts.Map, scan.AnyElement(keys), scan.AnyElement(values))
	}
	return facts.BuiltinType(facts.List, scan.AnyElement(values))
}

// entry reads `key: value` or an element, and returns a collection of such.
func (g *grammar) entry(c scan.Cursor) *facts.Expr {
	first := c.Expr()
	if c.Accept(":") {
		return facts.BuiltinType(facts.Map, first, c.Value())
	}
	c.Value()
	return facts.BuiltinType(facts.List, first)
}

func (g *grammar) comprehension(c scan.Cursor) *facts.Expr {
	g.Begin(c)
	element := c.Until("for")
	value := g.entry(element)
	for c.Accept("for") {
		targets := c.Until("in")
		c.Next()
		each := facts.Wrap(facts.Each, c.Until("for", "if").Value())
		// The names are visible in the element and after their clause, not in it.
		g.bind(targets, each, func(name scan.Cursor, value *facts.Expr) {
			g.Local(name, value, c)
			g.Begin(element)
			g.Hoist(name, value)
			g.End(element.End())
		})
		conditions := c.Until("for")
		conditions.Value()
		g.Begin(element)
		g.Shows(conditions.After(), true, element)
		g.End(element.End())
	}
	g.End(c)
	return value
}

func (g *grammar) lambda(c *scan.Cursor) *facts.Expr {
	expected := c.Expected()
	c.Next()
	params := g.parameters(c.Until(":"), false)
	c.Next()
	g.BeginFunction(*c)
	for i, p := range params {
		g.Hoist(p.name, facts.Part(facts.Parameter, expected, i))
	}
	value := &facts.Expr{Op: facts.Func, X: c.Expr()}
	g.End(*c)
	return value
}
