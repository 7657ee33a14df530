package cpp

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Only a deep scan reads statements, and they declare no symbols.

func (g *grammar) Block(c scan.Cursor) {
	outer := g.in
	g.in = place{code: true}
	g.Begin(c)
	c.Each(g.statement)
	g.End(c.End())
	g.in = outer
}

func (g *grammar) statement(c *scan.Cursor) {
	switch {
	case g.skipRead(c):
	case isDirective(*c):
		c.Next()
	case opens(*c, scan.Braces):
		g.Block(c.Group())
	case isAttribute(*c):
		g.attribute(c.Group())
	case c.IsAny("if", "for", "while", "switch", "catch") && !c.IsName():
		g.control(c)
	case c.AcceptAny("else", "do"), c.Is("try") && opens(c.After(), scan.Braces) && c.Accept("try"):
	case c.Accept("case"):
		c.Expr()
	case c.Accept("goto"), c.IsWord() && c.After().Is(":"):
		c.Skip()
	case c.AcceptAny("return", "co_return"):
		var expected *facts.Expr
		if f := g.Open(); f != nil {
			expected = f.Type
		}
		g.Returns(c.ExprAs(expected))
	case c.Is("using") && !isName(*c):
		g.using(c, &head{start: *c})
	case g.isDeclaration(*c):
		g.locals(c)
	default:
		c.Expr()
	}
}

// control reads a statement whose parentheses may declare names, with its body.
func (g *grammar) control(c *scan.Cursor) {
	defer g.Nest(*c)()
	g.Begin(*c)
	for more := true; more; {
		c.Next()
		c.AcceptAny("constexpr", "consteval", "co_await")
		if opens(*c, scan.Parens) {
			g.condition(c.Group())
		}
		g.statement(c)
		if c.Accept(";"); !c.Accept("else") {
			break
		}
		if more = c.Is("if"); !more {
			g.statement(c)
		}
	}
	g.End(*c)
}

func (g *grammar) condition(c scan.Cursor) {
	if in := c.Find("in"); g.objC && !in.Done() && g.isDeclaration(c) {
		variable := c.To(in)
		g.locals(&variable)
		in.After().Value()
		return
	}
	isCatch := c.Around().Before().Is("catch")
	for part := range c.Split(";") {
		// A test such as (a & b) has the form of a declaration, but no value.
		if g.isDeclaration(part) && (isCatch || !part.Find("=", ":", "{").Done() || part.Same(c) && !c.Find(";").Done()) {
			g.locals(&part)
		}
		part.Value()
	}
}

// isDeclaration reports whether the statement at c declares something.
func (g *grammar) isDeclaration(c scan.Cursor) bool {
	switch class, _ := classify(c); class {
	case other:
	case attribute:
		return !c.IsAny("asm", "__asm", "__asm__")
	default:
		return true
	}
	n, ok := g.skipName(&c)
	if !ok || n.isSpecial() {
		return false
	}
	if c.IsWord() {
		class, _ := classify(c)
		return (class != other || isName(c)) && (!c.Has(scan.NewLine) || spellingOf(n.last.Text()) == ordinary)
	}
	if opens(c, scan.Parens) {
		return c.Inside().Is("*") && isNested(c) && opens(c.After(), scan.Parens)
	}
	if !c.IsAny("*", "&", "&&") {
		return false
	}
	for c.AcceptAny("*", "&", "&&", "const") {
	}
	return isName(c.Take()) && (c.Done() || c.IsWord() || c.Kind() == scan.Open || c.IsAny("=", ";", ",", ":"))
}

// locals reads a declaration inside a function.
func (g *grammar) locals(c *scan.Cursor) {
	h := head{start: *c}
	d := g.declarator(c, &h)
	if h.tag != nil {
		g.localType(&h)
	}
	switch {
	case opens(*c, scan.Squares):
		g.bindings(c)
	case d.hasGroup && (h.base.form == noBase || d.isSpecial()) && !c.IsAny(";", "=") || d.hasGroup && (c.IsWord() || opens(*c, scan.Braces)):
		g.localFunction(c, &h, d)
	default:
		for _, v := range g.declarators(c, d) {
			g.local(&h, &v)
		}
	}
}

func (g *grammar) local(h *head, v *initialized) {
	value := g.valueOf(h, &v.declarator)
	switch {
	case !v.named:
		g.values(v.rest)
	case h.base.form == noBase: // static DEFINE_MUTEX(a);
		g.values(v.group)
	case h.traits&isTypedef != 0:
		g.signature(v.group)
		g.LocalType(v.last, value)
	case h.traits&isExtern != 0, v.hasGroup && g.onlyC: // it names something outside the function
		g.signature(v.group)
	default:
		if given := g.initialize(h, v, value); value == nil {
			value = deduced(h, &v.declarator, given)
		}
		from := v.last.End()
		if h.base.value == nil || v.rest.Is(":") {
			from = v.rest.End()
		}
		g.Local(v.last, value, from)
	}
}

// initialize reads what gives the variable v, of which value is a value, its
// first value, and returns that.
func (g *grammar) initialize(h *head, v *initialized, value *facts.Expr) *facts.Expr {
	rest := v.rest
	constructs := !g.onlyC && h.base.form == namedBase && v.levels == 0 && !v.reference && !v.callback && h.traits&isExtern == 0
	switch {
	case v.hasGroup && constructs:
		g.arguments(g.NewCall(value), v.group)
	case v.hasGroup:
		return v.group.Value()
	case rest.Accept(":"):
		return facts.Wrap(facts.Each, rest.Value())
	case constructs && opens(rest, scan.Braces):
		return g.construct(value, rest.Inside())
	case constructs && rest.Done() && g.InFunction():
		g.Ref(value).Call = &facts.Expr{Op: facts.Call, X: value}
	}
	rest.Accept("=")
	return g.initializer(rest, value)
}

// bindings reads `[a, b] = pair`.
func (g *grammar) bindings(c *scan.Cursor) {
	names := c.Group()
	ranges := c.Is(":")
	c.AcceptAny("=", ":")
	value := c.Expr()
	if ranges {
		value = facts.Wrap(facts.Each, value)
	}
	n := 0
	for name := range names.Split(",") {
		g.Local(name, facts.Part(facts.Nth, value, n), *c)
		n++
	}
}

// localFunction reads a function that is no symbol: a method of a local class,
// or one that a macro defines.
func (g *grammar) localFunction(c *scan.Cursor, h *head, d declarator) {
	g.valueOf(h, &d)
	g.Ignore(d.last)
	g.BeginFunction(d.group)
	g.parameters(d.group)
	g.trailer(c)
	if opens(*c, scan.Braces) {
		g.Block(c.Group())
	}
	g.End(*c)
}

// localType reads a type that is defined inside a function.
func (g *grammar) localType(h *head) {
	t := h.tag
	if t.kind() == facts.Enum {
		g.enumerators(t.body.Inside())
		h.base.value = scan.Scalar
	} else {
		g.bases(t.bases)
		g.Block(t.body.Inside())
		h.base.value = nil
	}
	if h.base.form, h.base.at = typeOfBase, t.body.To(t.body); t.named {
		g.LocalType(t.last, h.base.value)
	}
}
