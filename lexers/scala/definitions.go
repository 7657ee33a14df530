package scala

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

func isModifier(c scan.Cursor) bool {
	switch c.Text() {
	case "private", "protected", "override", "final", "sealed", "abstract", "implicit", "lazy":
		return true
	case "case", "package":
		return c.After().IsAny("class", "object")
	case "inline", "opaque", "open", "transparent", "infix", "using", "erased":
		return c.After().IsWord() && !c.After().IsAny("if", "match") && !c.After().Has(scan.NewLine)
	}
	return false
}

func isDefining(c scan.Cursor) bool {
	return c.IsWord() && c.IsAny("def", "val", "var", "class", "object", "trait", "enum", "type", "given") && !c.Before().Is(".")
}

// skipAnnotation moves past @a.B[C](d), and returns it from its name on.
func skipAnnotation(c *scan.Cursor) scan.Cursor {
	c.Next()
	start := c.Take()
	for !c.Done() && !c.Has(scan.Spaced) {
		c.Next()
	}
	return start.To(*c)
}

// skipLead returns the token after the annotations and modifiers at c.
func skipLead(c scan.Cursor) scan.Cursor {
	for c.Is("@") || isModifier(c) {
		if c.Is("@") {
			skipAnnotation(&c)
		} else if c.Next(); c.Is("[") {
			c.Next()
		}
	}
	return c
}

func (g *grammar) lead(c *scan.Cursor) typed.Lead {
	l := typed.Lead{Start: *c}
	for c.Is("@") {
		annotation := skipAnnotation(c)
		l.Annotations = append(l.Annotations, annotation.Text())
		annotation.Value()
	}
	l.Head = *c
	for end := skipLead(*c); !c.Same(end) && !c.Done(); c.Skip() {
		l.Modifiers = append(l.Modifiers, c.Text())
	}
	return l
}

func (g *grammar) declare(kind facts.Kind, l typed.Lead, name scan.Cursor) *scan.Decl {
	g.Ignore(name.One())
	d := g.DeclareTitle(kind, l.Start, strings.Trim(name.Text(), "`"), name.Offset())
	d.BeginHead(l.Head)
	d.Set(facts.Exported, !l.Modifiers.Has("private") && !d.Has(facts.Nested))
	d.Set(facts.Implicit, l.Modifiers.Has("implicit") || l.Annotations.Has("main") || name.Is("main"))
	d.Set(facts.Test, l.Annotations.Has("Test"))
	if g.inCode {
		d.Flags |= facts.Nested
		g.Hoist(name, d.Expr())
	}
	return d
}

// within notes whether what follows is code or members, until its result is called.
func (g *grammar) within(inCode bool) (leave func()) {
	was, extended := g.inCode, g.extended
	g.inCode, g.extended = inCode, nil
	return func() { g.inCode, g.extended = was, extended }
}

func (g *grammar) definition(c scan.Cursor) {
	l := g.lead(&c)
	switch keyword := c.Take(); {
	case c.Done():
	case keyword.IsAny("val", "var"):
		g.variable(l, c)
	case keyword.Is("def"):
		g.function(l, c)
	case keyword.Is("given"):
		g.given(l, keyword, c)
	case keyword.Is("type"):
		d := g.declare(facts.Type, l, c.Take())
		d.TypeParams = g.typeParams(&c)
		g.typ(c.Until("="))
		d.Set(facts.Alias, c.Accept("=") && !l.Modifiers.Has("opaque"))
		d.Type = g.typ(c)
		d.EndHead(c.End())
		d.Finish(c.End())
	default:
		g.class(l, keyword, c)
	}
}

var kinds = map[string]facts.Kind{"class": facts.Class, "object": facts.Class, "trait": facts.Trait, "enum": facts.Enum, "case": facts.Class}

func (g *grammar) class(l typed.Lead, keyword, c scan.Cursor) {
	kind := kinds[keyword.Text()]
	if l.Modifiers.Has("package") {
		kind = facts.Module
	}
	d := g.declare(kind, l, c.Take())
	defer g.within(false)()
	d.TypeParams = g.typeParams(&c)
	if skipLead(c).Is("(") {
		g.lead(&c)
	}
	// Any parameter of a class can be read by its methods.
	for first := true; c.Is("("); first = false {
		for _, p := range g.parameters(c.Group()) {
			field := g.declare(facts.Field, p.lead, p.name)
			field.Flags |= facts.Listed | facts.Parametric
			field.Type = p.Type
			p.initial.Value()
			if field.Finish(p.initial.End()); first {
				d.Params = append(d.Params, p.Param)
			}
		}
	}
	g.bases(d, &c)
	g.body(d, c)
	d.Finish(c.End())
}

// bases reads from extends up to the body.
func (g *grammar) bases(d *scan.Decl, c *scan.Cursor) {
	for c.AcceptAny("extends", "with", ",", "derives") && c.IsName() {
		g.Ignore(c.Before().One())
		g.base(d, c)
	}
}

func (g *grammar) base(d *scan.Decl, c *scan.Cursor) {
	base := g.Relate(g.namedType(c), facts.Extends)
	d.Bases = append(d.Bases, base)
	g.BeginFunction(*c)
	for c.Is("(") {
		c.Group().Arguments(nil)
	}
	g.End(*c)
}

// body reads the members in braces, or on the lines after a colon.
func (g *grammar) body(d *scan.Decl, c scan.Cursor) {
	defer g.within(false)()
	d.EndHead(c)
	members := c.After()
	if c.Is("{") {
		members = d.Block(&c)
	} else if members = withoutEndMarker(g.Parser, members); !members.Done() {
		d.Body = members.Span()
	}
	if self := members.Find("=>"); members.IsWord() && members.After().IsAny(":", "=>") && !self.Done() { // self: Other =>
		g.Implicit(members.Text(), typed.Declared(d))
		members.Skip()
		g.typ(members.To(self))
		members = self.After()
	}
	g.statements(members.AsLines())
}

func withoutEndMarker(p *scan.Parser, c scan.Cursor) scan.Cursor {
	if marker := c.End().Before().Before(); marker.Has(scan.NewLine) && isEndMarker(marker) && marker.Offset() >= c.Offset() {
		if name := marker.After(); name.IsName() {
			p.Ignore(marker.One())
			p.Ref(name.Name()).Flags |= facts.Echo
		}
		return c.To(marker)
	}
	return c
}

func (g *grammar) enumCases(c scan.Cursor) {
	l := g.lead(&c)
	keyword := c.Take()
	if !c.After().IsAny(",", "", "extends") {
		g.class(l, keyword, c)
		return
	}
	for more := true; more && c.IsName(); more = c.Accept(",") {
		d := g.declare(facts.Constant, l, c.Take())
		d.Flags |= facts.Static
		if d.Type = typed.Declared(d.Outer); c.Accept("extends") {
			c.Value()
		}
		d.Finish(c.End())
	}
}

func (g *grammar) function(l typed.Lead, c scan.Cursor) {
	name := c.Take()
	d := g.declare(facts.Function, l, name)
	switch {
	case g.extended != nil:
		d.Owner = g.extended.Type
	case name.Is("this"):
		d.Kind = facts.Constructor
	case d.Outer != nil && d.Outer.Kind.IsType() && !g.inCode:
		d.Kind = facts.Method
	}
	d.TypeParams = g.typeParams(&c)
	d.Set(facts.Accessor, !c.Is("(") || c.Inside().IsAny("implicit", "using"))
	g.BeginFunction(c)
	for first := true; c.IsAny("(", "["); first = false {
		if c.Is("[") {
			d.TypeParams = append(d.TypeParams, g.typeParams(&c)...)
			continue
		}
		for _, p := range g.enter(c.Group()) {
			if first && !d.Has(facts.Accessor) {
				d.Params = append(d.Params, p.Param)
			}
		}
	}
	g.rest(d, c)
	g.End(c.End())
	d.Finish(c.End())
}

// rest reads `: Type = value`, either of which may be missing.
func (g *grammar) rest(d *scan.Decl, c scan.Cursor) {
	defer g.within(true)()
	if c.Accept(":") {
		d.Type = g.typ(c.Until("="))
	}
	d.EndHead(c)
	d.Set(facts.Abstract, c.Done())
	c.Accept("=")
	c = withoutEndMarker(g.Parser, c)
	if head := d.HeadEnd; c.Is("{") && c.After().Done() {
		c = d.Block(&c)
		d.HeadEnd = head
	} else if c.Has(scan.NewLine) {
		d.Body = c.Span()
	}
	if value := g.statements(c.AsLines()); d.Type == nil {
		d.Type = g.Infer(value)
	}
}

func (g *grammar) variable(l typed.Lead, c scan.Cursor) {
	outer := g.Open()
	if g.inCode || !c.IsName() || !c.After().IsAny(":", "=", ",", "") {
		pattern := c.Until("=")
		value := g.code(c.After().AsLines())
		g.pattern(pattern, value, c.End())
		return
	}
	kind := facts.Variable
	if outer != nil && outer.Kind.IsType() {
		kind = facts.Field
	}
	for c.After().Is(",") {
		g.declare(kind, l, c.Take()).Finish(c.End())
		c.Next()
	}
	d := g.declare(kind, l, c.Take())
	g.BeginFunction(c)
	g.rest(d, c)
	g.End(c.End())
	d.Finish(c.End())
}

// given reads one, with or without a name.
func (g *grammar) given(l typed.Lead, keyword, c scan.Cursor) {
	colon := c
	for colon.Next(); colon.IsAny("[", "("); {
		colon.Next()
	}
	name := keyword
	if c.IsName() && colon.Is(":") && !colon.After().Has(scan.NewLine) {
		name = c.Take()
	}
	d := g.declare(facts.Variable, l, name)
	d.Flags |= facts.Implicit
	d.Set(facts.Unscoped, name.Same(keyword))
	d.TypeParams = g.typeParams(&c)
	g.Begin(c)
	for c.Is("(") {
		g.enter(c.Group())
	}
	c.AcceptAny(":", "=>")
	d.Type = g.typ(c.Until("=", "with", ":", "{"))
	if c.Is("=") {
		g.BeginFunction(c)
		g.rest(d, c)
		g.End(c.End())
	} else if !c.Done() {
		d.Kind, d.Bases = facts.Class, []*facts.Expr{g.Relate(d.Type, facts.Extends)}
		if c.After().Is("{") {
			c.Next()
		}
		g.body(d, c)
	}
	g.End(c.End())
	d.Finish(c.End())
}

func (g *grammar) extension(c scan.Cursor) {
	c.Skip()
	g.Begin(c)
	for _, p := range g.typeParams(&c) {
		g.Implicit(p.Name, nil)
	}
	outer := g.extended
	for c.Is("(") {
		if params := g.enter(c.Group()); len(params) > 0 && g.extended == outer {
			g.extended = &params[0]
		}
	}
	if c.Accept(":"); c.Is("{") {
		g.statements(c.Inside())
	} else {
		g.statements(withoutEndMarker(g.Parser, c))
	}
	g.extended = outer
	g.End(c.End())
}
