package csharp

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

func (g *grammar) member(c *scan.Cursor) {
	l, owner := g.Lead(c, isModifier), ""
	if d := g.Open(); d != nil {
		owner = d.ShortName()
	}
	switch next := c.After(); {
	case declaresType(*c):
		g.typeDeclaration(c, l)
	case c.Is("delegate") && !next.Is("*"):
		g.delegateDeclaration(c, l)
	case c.Is(owner) && next.Is("("):
		g.constructor(c, l)
	case c.Is("extension") && next.IsAny("(", "<"):
		g.extensionBlock(c)
	case c.Is("~") && next.Is(owner):
		g.special(c, l, c.Until("("), nil)
	case c.AcceptAny("implicit", "explicit"):
		name := c.Until("(")
		converted := name.Find("operator").After()
		g.special(c, l, name, g.Type(&converted))
	default:
		g.typedMember(c, l)
	}
}

// typedMember reads a member that begins with its type.
func (g *grammar) typedMember(c *scan.Cursor, l typed.Lead) {
	name := *c
	if skipFunctionPointer(&name) {
		*c = name
	} else if !g.SkipType(&name) || !name.IsWord() {
		return
	}
	typeRange := c.To(name)
	written := g.Type(&typeRange)
	*c = name
	explicit := g.skipInterface(c)
	var d *scan.Decl
	switch next := c.After(); {
	case c.Is("operator"):
		g.special(c, l, c.Until("("), written)
		return
	case c.Is("this") && next.Is("["):
		d = g.declare(facts.Method, l, c.Take())
		d.Type = written
		d.Flags |= facts.Implicit
		g.property(c, d)
	case !c.IsName():
		return
	case next.IsAny("(", "<"):
		d = g.declare(facts.Method, l, c.Take())
		d.Type = written
		d.Set(facts.Implicit, name.Is("Main"))
		g.method(c, d, l)
	case next.IsAny("{", "=>"):
		d = g.declare(facts.Field, l, c.Take())
		d.Type = written
		g.property(c, d)
	default:
		g.fields(c, l, written)
		return
	}
	d.Set(facts.Implicit, explicit)
}

func (g *grammar) fields(c *scan.Cursor, l typed.Lead, written *facts.Expr) {
	kind := facts.Field
	if l.Modifiers.Has("const") {
		kind = facts.Constant
	}
	g.Fields(c, written, func(name scan.Cursor) *scan.Decl { return g.declare(kind, l, name) })
}

// skipFunctionPointer moves past `delegate* unmanaged[Cdecl]<A, B>`, if that is at c.
func skipFunctionPointer(c *scan.Cursor) bool {
	if !c.Accept("delegate") {
		return false
	}
	c.Until("<", ";")
	c.Generics()
	return true
}

// skipInterface moves past the IFoo of an explicit implementation, IFoo.Bar.
func (g *grammar) skipInterface(c *scan.Cursor) bool {
	name := *c
	for ahead := *c; ahead.IsName(); name = ahead {
		ahead.Next()
		if ahead.Generics(); !ahead.AcceptAny(".", "::") {
			break
		}
	}
	if name.Same(*c) {
		return false
	}
	qualifier := c.To(name)
	g.Type(&qualifier)
	*c = name
	return true
}

// special reads an operator or a finalizer, which no call names.
func (g *grammar) special(c *scan.Cursor, l typed.Lead, name scan.Cursor, result *facts.Expr) {
	text := name.Source()
	switch rest := name.After(); {
	case name.Is("~"):
		g.Ref(rest.Name()).Flags |= facts.Echo // it is renamed with its class
	case rest.IsWord():
		text = "operator " + rest.Text()
	}
	d := describe(g.DeclareAs(facts.Method, l.Start, text, name.Offset()), l)
	d.Type = result
	d.Flags |= facts.Implicit
	g.method(c, d, l)
}

func (g *grammar) constructor(c *scan.Cursor, l typed.Lead) {
	d := g.declare(facts.Constructor, l, c.Take())
	if d.Has(facts.Static) { // only the runtime calls it
		d.Kind = facts.Method
		d.Flags |= facts.Implicit
	}
	g.method(c, d, l)
}

// method reads a function from its type parameters to its end.
func (g *grammar) method(c *scan.Cursor, d *scan.Decl, l typed.Lead) {
	d.TypeParams = g.TypeParams(c)
	start := *c
	params := g.Parameters(d.Takes(c.Group()))
	if d.Params = typed.Params(params); len(params) > 0 && params[0].Modifiers.Has("this") {
		d.Owner, d.Params = params[0].Type, d.Params[1:]
	}
	g.constraints(c, d)
	d.EndHead(*c)
	end := g.Function(start, params, d.Type)
	for c.Accept(":") {
		g.delegate(c, d.Outer)
	}
	switch {
	case c.Is("{"):
		head := d.HeadEnd
		g.Body(d.Block(c))
		d.HeadEnd = head
	case c.Accept("=>"):
		g.Result(c.Statement())
	default:
		d.Set(facts.Abstract, typed.InInterface(d))
		d.Set(facts.Prototype, l.Modifiers.Has("partial"))
		c.Accept(";")
	}
	end(*c)
	d.Finish(*c)
}

// delegate reads the `this(…)` or `base(…)` in the head of a constructor of class.
func (g *grammar) delegate(c *scan.Cursor, class *scan.Decl) {
	switch {
	case class != nil && c.Is("this"):
		typed.Delegate(g.Parser, c, facts.Self, class.ShortName())
	case class != nil && c.Is("base") && len(class.Bases) > 0:
		typed.Delegate(g.Parser, c, facts.Super, scan.Named(class.Bases[0]).Name)
	case c.Accept("base"):
		c.Group().Value()
	}
}

// property reads a property, an event or an indexer from after its name.
func (g *grammar) property(c *scan.Cursor, d *scan.Decl) {
	start := *c
	var params []typed.Parameter
	if c.Is("[") {
		params = g.Parameters(d.Takes(c.Group()))
		d.Params = typed.Params(params)
	}
	d.EndHead(*c)
	end := g.Function(start, params, d.Type)
	switch {
	case !c.Is("{"):
	case c.Inside().Find("{", "=>").Done(): // `{ get; set; }` belongs to the signature
		c.Group().Each(func(c *scan.Cursor) { g.accessor(c, d) })
		d.EndHead(*c)
	default:
		d.Block(c).Each(func(c *scan.Cursor) { g.accessor(c, d) })
	}
	if c.AcceptAny("=>", "=") {
		g.Result(c.Statement())
	}
	end(*c)
	d.Finish(*c)
}

func (g *grammar) accessor(c *scan.Cursor, property *scan.Decl) {
	g.Lead(c, isModifier)
	g.Begin(*c)
	if !c.Is("get") {
		g.Implicit("value", property.Type)
	}
	if c.Skip(); c.Is("{") {
		g.Body(c.Group())
	} else if rest := c.Statement(); rest.Accept("=>") {
		g.Result(rest)
	}
	g.End(*c)
}

// extensionBlock reads `extension<T>(Type receiver) { members }`. Its members
// belong to the class around it, as extension methods do.
func (g *grammar) extensionBlock(c *scan.Cursor) {
	c.Skip()
	block := &scan.Decl{Symbol: facts.Symbol{TypeParams: g.TypeParams(c)}}
	g.Begin(*c)
	receiver := c.Group()
	g.Annotations(&receiver)
	g.Modifiers(&receiver)
	extended := g.Type(&receiver)
	g.Hoist(receiver, extended)
	g.constraints(c, block)
	first, class := len(g.Declared()), g.Open()
	c.Group().Each(g.member)
	for _, d := range g.Declared()[first:] {
		if d.Outer == class && !d.Kind.IsType() {
			d.Owner, d.TypeParams = extended, append(d.TypeParams, block.TypeParams...)
			d.Flags |= facts.Static
		}
	}
	g.End(*c)
}
