package kotlin

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

func (g *grammar) Block(c scan.Cursor) { g.block(c) }

// block reads statements in a scope of their own, unless nothing in them is
// wanted, and returns the value of the last.
func (g *grammar) block(c scan.Cursor) (last *facts.Expr) {
	if !g.Deep && !typed.Holds(c, declares) {
		return nil
	}
	g.Begin(c)
	c.Each(func(c *scan.Cursor) {
		if !c.Is(";") {
			last = g.statement(c)
		}
	})
	g.End(c.End())
	return last
}

// statement reads one, and returns its value.
func (g *grammar) statement(c *scan.Cursor) *facts.Expr {
	if g.declaration(c) {
		return nil
	}
	if skipLead(*c).IsAny("val", "var") {
		g.lead(c)
		g.variable(c)
		return nil
	}
	g.annotations(c)
	skipLabel(c)
	switch {
	case c.AcceptAny("for", "while"):
		g.loop(c)
	case c.Accept("do"):
		g.body(c)
	default:
		return c.Expr()
	}
	return nil
}

// skipLabel moves past `name@`, if that is at c.
func skipLabel(c *scan.Cursor) {
	if next := c.After(); c.IsName() && next.Is("@") && !next.Has(scan.Spaced) {
		c.Skip()
		c.Next()
	}
}

// body reads a block or one statement, and returns its value.
func (g *grammar) body(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	if c.Is("{") {
		return g.block(c.Group())
	}
	return g.statement(c)
}

// variable reads a local one from its val or var on, and returns its name.
func (g *grammar) variable(c *scan.Cursor) scan.Cursor {
	c.Next()
	name := c.Take()
	value := g.annotation(c)
	if given := g.initializer(c, value); value == nil {
		value = given
	}
	g.bind(name, value, *c)
	return name
}

// bind declares the name or the (names) at c, from the cursor from on.
func (g *grammar) bind(c scan.Cursor, value *facts.Expr, from scan.Cursor) {
	if c.Kind() != scan.Open {
		g.local(c, value, from)
		return
	}
	n := 0
	for item := range typed.Items(c.Inside()) {
		name := item.Take()
		part := g.annotation(&item)
		if part == nil {
			part = facts.Part(facts.Nth, value, n)
		}
		g.local(name, part, from)
		n++
	}
}

// loop reads a for or a while from its header on.
func (g *grammar) loop(c *scan.Cursor) {
	// The while that ends a do has no body.
	keyword := c.Before()
	ends := keyword.Is("while") && keyword.Before().Is("}") && !keyword.Has(scan.NewLine)
	g.Begin(*c)
	if header := c.Group(); keyword.Is("for") {
		g.annotations(&header)
		name := header.Take()
		value := g.annotation(&header)
		header.Accept("in")
		if source := header.Value(); value == nil {
			value = facts.Wrap(facts.Each, source)
		}
		g.bind(name, value, header.End())
	} else {
		header.Value()
	}
	if !ends {
		g.body(c)
	}
	g.End(*c)
}

// A typeTest shows that the name at a cursor holds a value.
type typeTest struct {
	name  scan.Cursor
	value *facts.Expr
}

// narrow adds what a test has shown to what was known of its name.
func (g *grammar) narrow(test typeTest, from scan.Cursor) {
	before := &facts.Expr{Op: facts.Name, Name: test.name.Text(), At: from.Passed() - 1}
	g.Narrow(test.name, typed.Both(test.value, before), from)
}

// conditional reads an if with all of its else branches, and returns their value.
func (g *grammar) conditional(c *scan.Cursor) *facts.Expr {
	var values []*facts.Expr
	for c.Accept("if") {
		g.Begin(*c)
		g.denied = nil
		c.Group().Value()
		denied := g.denied
		values = append(values, g.body(c))
		g.End(*c)
		for _, test := range denied {
			g.narrow(test, *c)
		}
		rest := *c
		if rest.Accept(";"); !rest.Accept("else") || rest.Is("->") {
			break
		}
		if *c = rest; !c.Is("if") {
			return scan.Either(append(values, g.body(c))...)
		}
	}
	return nil
}

// when reads one, and returns the value of its branches.
func (g *grammar) when(c *scan.Cursor) *facts.Expr {
	g.Begin(c.Take())
	subject := c.To(*c)
	if c.Is("(") {
		header := c.Group()
		if g.annotations(&header); header.Is("val") {
			subject = g.variable(&header)
		} else if header.Value(); header.After().Done() {
			subject = header
		}
	}
	var values []*facts.Expr
	c.Group().Each(func(c *scan.Cursor) {
		g.Begin(*c)
		g.conditions(c.Until("->"), subject)
		c.Next()
		values = append(values, g.body(c))
		g.End(*c)
		c.Accept(";")
	})
	g.End(*c)
	return scan.Either(values...)
}

// conditions reads those of one branch of a when, whose subject may be a name.
func (g *grammar) conditions(c, subject scan.Cursor) {
	alone := c.Find(",").Done()
	for item := range typed.Items(c) {
		denied := item.Is("!") && item.After().Is("is")
		if denied {
			item.Next()
		}
		if item.Accept("is") {
			switch value := g.typ(&item); {
			case !alone || denied:
			case subject.IsName():
				g.narrow(typeTest{subject, value}, item)
			case subject.Is("this"):
				g.Implicit(facts.Receiver, typed.Both(value, &facts.Expr{Op: facts.Self, At: subject.Offset()}))
			}
		}
		item.Until("if").Value()
		item.After().Value() // its guard
	}
}

// attempt reads a try with its catch and finally blocks, and returns their value.
func (g *grammar) attempt(c *scan.Cursor) *facts.Expr {
	c.Next()
	values := []*facts.Expr{g.block(c.Group())}
	for c.Is("catch") && c.After().Is("(") {
		c.Skip()
		g.Begin(*c)
		g.enter(g.parameters(c.Group()))
		values = append(values, g.block(c.Group()))
		g.End(*c)
	}
	if c.Is("finally") && c.After().Is("{") {
		c.Skip()
		g.block(c.Group())
	}
	return scan.Either(values...)
}

// jump reads a return, throw, break or continue, which gives no value.
func (g *grammar) jump(c *scan.Cursor) *facts.Expr {
	keyword := c.Take()
	if c.Is("@") && !c.Has(scan.Spaced) {
		c.Next()
		c.Skip()
	}
	if keyword.Is("throw") || keyword.Is("return") && !c.Has(scan.NewLine) {
		c.Expr()
	}
	return scan.Null
}
