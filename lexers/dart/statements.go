package dart

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Declares reports whether c may be the name of a local function.
func (g *grammar) Declares(c scan.Cursor) bool {
	rest := c.After()
	rest.Generics()
	return rest.Is("(") && beginsBody(rest.After()) && c.IsName()
}

// beginsBody reports whether what follows some parameters is a function's body.
func beginsBody(c scan.Cursor) bool { return c.IsAny("{", "=>", "async", "sync") }

// Statement reads the statements that are Dart's own.
func (g *grammar) Statement(c *scan.Cursor) bool {
	switch next := c.After(); {
	case c.Is("if"):
		g.conditional(c, g.Step)
	case c.Is("for"), c.Is("await") && next.Is("for"):
		g.loop(c, g.Step)
	case c.Is("switch"):
		g.switchStatement(c)
	case c.Is("catch"), c.Is("on") && c.Before().Is("}") && next.IsName():
		g.catch(c)
	case c.Is("yield") && !next.IsAny("=", "."):
		c.Skip()
	default:
		return g.local(c)
	}
	return true
}

// conditional reads `if (condition)`, and has read read what depends on it.
func (g *grammar) conditional(c *scan.Cursor, read func(*scan.Cursor)) {
	defer g.Nest(*c)()
	c.Next()
	condition := c.Group()
	// After `if (a is! B) return`, the rest of the block knows what a is.
	outlives := condition.Find("is").After().Is("!")
	if !outlives {
		g.Begin(condition)
	}
	subject, name := g.subject(condition.Until("case"))
	if condition.Accept("case") {
		g.arm(condition, subject, name)
	}
	if read(c); !outlives {
		g.End(*c)
	}
}

// loop reads `for (head)`, and has read read its body.
func (g *grammar) loop(c *scan.Cursor, read func(*scan.Cursor)) {
	defer g.Nest(*c)()
	c.Accept("await")
	c.Next()
	head := c.Group()
	g.Begin(head)
	if rest := head; !rest.Find("in").Done() {
		variable := rest.Until("in")
		g.match(variable, matching{subject: facts.Wrap(facts.Each, rest.After().Value()), from: head.End()})
	} else {
		g.local(&head)
		head.Value()
	}
	isChain := c.Is("if")
	for read(c); isChain && c.Accept("else"); read(c) {
		isChain = c.Is("if")
	}
	g.End(*c)
}

func (g *grammar) switchStatement(c *scan.Cursor) {
	c.Next()
	subject, name := g.subject(c.Group())
	arms := c.Group()
	g.Begin(arms)
	arms.Each(func(c *scan.Cursor) {
		if !c.IsAny("case", "default") {
			g.Step(c)
			return
		}
		g.End(*c)
		g.Begin(*c)
		c.Next()
		g.arm(c.Until(":"), subject, name)
		c.Next()
	})
	g.End(*c)
}

// subject reads what a switch is on, and returns too its token if it is one name.
func (g *grammar) subject(c scan.Cursor) (*facts.Expr, scan.Cursor) {
	if c.IsName() && c.After().Done() {
		return c.Value(), c
	}
	return c.Value(), c.End()
}

// arm reads the pattern of one case. A test of its type says what the name is there.
func (g *grammar) arm(c scan.Cursor, subject *facts.Expr, name scan.Cursor) {
	pattern := c.Until("when")
	if tested := g.match(pattern, matching{subject: subject, from: c}); tested != nil && !name.Done() {
		g.Narrow(name, typed.Both(tested, subject), c)
	}
	c.Skip()
	c.Value()
}

// Pattern reads a pattern and its `when`.
func (g *grammar) Pattern(c scan.Cursor, subject *facts.Expr) { g.arm(c, subject, c.End()) }

// catch reads `on Type catch (e, trace) { }`, either half of which may be missing.
func (g *grammar) catch(c *scan.Cursor) {
	var caught *facts.Expr
	if g.Begin(*c); c.Is("on") {
		c.Skip()
		caught = g.typ(c)
	}
	if c.Accept("catch") {
		for name := range c.Group().Split(",") {
			g.Hoist(name, caught)
			caught = nil
		}
	}
	g.Block(c.Group())
	g.End(*c)
}

// local reads a declaration of variables or of a function, if one is at c.
func (g *grammar) local(c *scan.Cursor) bool {
	if !c.Is("@") && !g.isLocal(*c) {
		return false
	}
	l := g.Lead(c, isModifier)
	written := g.leadingType(c)
	if isFunction := g.Declares(*c) && len(l.Modifiers) == 0; isFunction {
		name := c.Take()
		d := g.declare(facts.Function, l, name)
		d.Type = written
		g.Hoist(name, d.Expr())
		g.function(c, d)
		return true
	}
	for item := range typed.Items(c.Statement()) {
		names, given := item.Until("="), written
		if item.Accept("=") {
			given = value(item, written)
		}
		if written != nil {
			given = written
		}
		g.match(names, matching{subject: given, binds: true, from: item.End()})
	}
	return true
}

func (g *grammar) isLocal(c scan.Cursor) bool {
	if c.IsAny("var", "final") || c.Is("late") && isModifier(c) || g.Declares(c) {
		return true
	}
	if c.Accept("const") && c.After().Is("=") {
		return true
	}
	return skipType(&c) && c.IsName() && (c.After().IsAny("=", ";", ",") || g.Declares(c))
}
