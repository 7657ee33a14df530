package kotlin

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// constructorName is the keyword of a secondary constructor, and so its name.
const constructorName = "constructor"

func (g *grammar) class(c *scan.Cursor, l lead) {
	kind, keyword := facts.Class, c.Take()
	if keyword.Is("interface") {
		kind = facts.Interface
	} else if l.modifiers.Has("enum") {
		kind = facts.Enum
	}
	var d *scan.Decl
	companion := l.modifiers.Has("companion")
	if companion && (!c.IsName() || c.Has(scan.NewLine)) {
		d = describe(g.DeclareAs(kind, l.start, "Companion", keyword.Offset()), l)
	} else if d = g.declare(kind, l, c.Take()); !isMember(d) && g.InScope() {
		g.Local(c.Before(), d.Expr(), l.start)
	}
	d.Set(facts.Open|facts.Implicit, companion)
	d.TypeParams = g.typeParams(c)
	g.classBody(c, d, g.primaryConstructor(c, d))
	finish(d, c)
}

// object reads `object : Base { }`, which is an expression.
func (g *grammar) object(c *scan.Cursor) *facts.Expr {
	d := g.Declare(facts.Class, *c, *c)
	d.Flags |= facts.Unscoped | facts.Implicit
	c.Next()
	g.classBody(c, d, nil)
	d.Finish(*c)
	return typed.Declared(d)
}

// primaryConstructor reads it, declares its properties, and returns its parameters.
func (g *grammar) primaryConstructor(c *scan.Cursor, class *scan.Decl) []parameter {
	if skipLead(*c).Is(constructorName) {
		g.lead(c)
		c.Skip()
	} else if !c.Is("(") || c.Has(scan.NewLine) {
		return nil
	}
	start := *c
	params := g.parameters(class.Takes(c.Group()))
	for i, p := range params {
		if class.Params = append(class.Params, p.Param); !p.property {
			continue
		}
		d := g.declare(facts.Field, p.lead, p.name)
		d.Flags |= facts.Listed | facts.Parametric
		d.Type, params[i].Type, params[i].Variadic = p.value(), d.Expr(), false
		d.Finish(p.end)
	}
	g.BeginFunction(start)
	g.enter(params)
	g.End(*c)
	return params
}

// beginInitializer opens the scope of code that runs as an object is made.
func (g *grammar) beginInitializer(c scan.Cursor) {
	const most = 64 // keeps parameters times properties from costing a square
	g.BeginFunction(c)
	for _, p := range g.primary[:min(len(g.primary), most)] {
		g.Implicit(p.Name, p.value())
	}
}

// classBody reads from the supertypes to the closing brace, if there is one.
func (g *grammar) classBody(c *scan.Cursor, d *scan.Decl, primary []parameter) {
	outer := g.primary
	g.primary = primary
	for more := c.Accept(":"); more; more = c.Accept(",") {
		g.supertype(c, d)
	}
	g.constraints(c, d)
	if d.EndHead(*c); c.Is("{") {
		body := d.Block(c)
		if d.Kind == facts.Enum {
			for item := range body.Until(";").Split(",") {
				g.enumEntry(item, d)
			}
		}
		body.Each(g.member)
	}
	g.primary = outer
}

func (g *grammar) supertype(c *scan.Cursor, d *scan.Decl) {
	base, relation := g.typ(c), facts.Implements
	if d.Kind == facts.Interface {
		relation = facts.Extends
	}
	g.beginInitializer(*c)
	switch {
	case c.Is("(") && !c.Has(scan.NewLine) && scan.Named(base) != nil:
		arguments := c.Inside()
		c.Call(base.X)
		typed.Labels(g.Parser, arguments, "=", base)
		relation = facts.Extends
	case c.Is("by"):
		c.Skip()
		start := c.Take()
		for !c.Done() && !c.IsAny("{", ",", ";", "where") && !c.EndsLine() {
			c.Next()
		}
		start.To(*c).Value()
	}
	g.End(*c)
	d.Bases = append(d.Bases, g.Relate(base, relation))
}

func (g *grammar) enumEntry(c scan.Cursor, enum *scan.Decl) {
	l := lead{start: c}
	l.annotations = g.annotations(&c)
	if l.head = c; !c.IsName() {
		return
	}
	d := g.declare(facts.Constant, l, c.Take())
	d.Flags |= facts.Static | facts.Listed
	if d.Type = typed.Declared(enum); c.Is("(") {
		arguments := c.Inside()
		g.BeginFunction(c)
		c.Call(enum.Expr())
		g.End(c)
		typed.Labels(g.Parser, arguments, "=", d.Type)
	}
	if c.Is("{") { // its body makes it a subclass
		d.Bases = []*facts.Expr{d.Type}
		d.Block(&c).Each(g.member)
	}
	d.Finish(c.End())
}

func (g *grammar) constructor(c *scan.Cursor, l lead) {
	d := g.declare(facts.Constructor, l, c.Take())
	g.BeginFunction(*c)
	d.Params = g.enter(g.parameters(d.Takes(c.Group())))
	d.EndHead(*c)
	if c.Accept(":") {
		receiver := facts.Super
		if c.Is("this") {
			receiver = facts.Self
		}
		typed.Delegate(g.Parser, c, receiver, constructorName)
	}
	if head := d.HeadEnd; c.Is("{") {
		g.Block(d.Block(c))
		d.HeadEnd = head
	}
	g.End(*c)
	finish(d, c)
}
