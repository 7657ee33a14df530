package dart

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// File reads the directives and declarations of a file.
func (g *grammar) File(c scan.Cursor) { c.Each(g.topLevel) }

func (g *grammar) topLevel(c *scan.Cursor) {
	l := g.Lead(c, isModifier)
	switch next := c.After(); {
	case g.directive(c, l.Start):
	case c.IsAny("class", "enum"), c.Is("mixin") && next.IsName():
		g.typeDeclaration(c, l)
	case c.Is("extension") && next.Is("type") && !next.After().Is("on"):
		c.Skip()
		g.typeDeclaration(c, l)
	case c.Is("extension") && (next.IsName() || next.Is("<")):
		g.extension(c, l)
	case c.Is("typedef"):
		g.typedef(c, l)
	default:
		g.declaration(c, l)
	}
}

// isModifier tells a modifier from a name of the same spelling by what follows it.
func isModifier(c scan.Cursor) bool {
	switch next := c.After(); c.Text() {
	case "final", "const", "var":
		return true
	case "static", "external", "abstract", "late", "covariant", "required", "augment":
		return next.IsWord() && !next.IsAny("is", "as", "in") || next.Is("(") && next.Has(scan.Spaced)
	case "factory":
		return next.IsName()
	case "sealed", "base", "interface":
		return next.IsAny("class", "mixin")
	case "mixin":
		return next.Is("class")
	}
	return false
}

// Annotations reads any annotations at c, and returns their names.
func (g *grammar) Annotations(c *scan.Cursor) []string {
	var names []string
	for c.Is("@") && c.After().IsName() {
		c.Next()
		start := *c
		names = append(names, c.Text())
		for c.Next(); c.Is(".") && c.After().IsWord(); {
			*c = c.After().After()
		}
		if c.Generics(); c.Is("(") && !c.Has(scan.Spaced) {
			c.Next()
		}
		if annotation := start.To(*c); start.Is("override") {
			g.Ignore(annotation)
		} else if g.Deep && !typed.Holds(annotation, g.Declares) {
			annotation.Value()
		}
	}
	return names
}

func (g *grammar) declare(kind facts.Kind, l typed.Lead, name scan.Cursor) *scan.Decl {
	return g.describe(g.Declare(kind, l.Start, name), l)
}

// describe gives a new symbol what its name and its lead say of it.
func (g *grammar) describe(d *scan.Decl, l typed.Lead) *scan.Decl {
	d.BeginHead(l.Head)
	private := strings.HasPrefix(d.ShortName(), "_")
	d.Set(facts.Exported, !private && !d.Has(facts.Nested))
	d.Set(facts.FileLocal, private && !g.hasParts)
	d.Set(facts.Static, l.Modifiers.Has("static"))
	d.Set(facts.Abstract, l.Modifiers.Has("abstract"))
	d.Set(facts.Implicit, l.Annotations.Has("pragma", "riverpod", "Riverpod", "JsonKey", "JsonValue"))
	return d
}

// typeDeclaration reads a class, a mixin, an enum or an extension type.
func (g *grammar) typeDeclaration(c *scan.Cursor, l typed.Lead) {
	kind := facts.Class
	switch c.Text() {
	case "mixin":
		kind = facts.Trait
	case "enum":
		kind = facts.Enum
	case "type":
		kind = facts.Struct
	}
	if l.Modifiers.Has("interface") && l.Modifiers.Has("abstract") {
		kind = facts.Interface
	}
	c.Skip()
	if c.Accept("const"); !c.IsName() {
		return
	}
	d := g.declare(kind, l, c.Take())
	d.TypeParams = g.typeParams(c)
	g.primaryConstructor(c, d)
	g.heritage(c, d)
	if d.EndHead(*c); c.Is("{") {
		g.members(d.Block(c), d)
	} else {
		c.Accept(";")
	}
	d.Finish(*c)
}

// primaryConstructor reads the parameters after a type's name, which may declare fields.
func (g *grammar) primaryConstructor(c *scan.Cursor, d *scan.Decl) {
	if c.Accept(".") {
		c.Skip()
	}
	if !c.Is("(") {
		return
	}
	list := g.parameters(c.Group())
	for i, p := range list {
		if p.NameAt.IsName() && (d.Kind == facts.Struct || p.Modifiers.Has("final", "var")) {
			field := g.declare(facts.Field, typed.Lead{Start: p.Item, Head: p.Head}, p.NameAt)
			field.Flags |= facts.Listed
			field.Type, list[i].Type = p.Type, field.Expr()
			field.Finish(p.Item.End())
		}
	}
	d.Params = typed.Params(list)
}

// heritage reads a type's bases. A mixin's members come before those it is applied to.
func (g *grammar) heritage(c *scan.Cursor, d *scan.Decl) {
	var mixins []*facts.Expr
	for g.superclass = ""; c.IsAny("extends", "=", "with", "on", "implements"); {
		keyword := *c
		c.Skip()
		for more := true; more; more = c.Accept(",") {
			switch base := g.typ(c); {
			case scan.Named(base) == nil:
			case keyword.Is("with"):
				mixins = append(mixins, g.Relate(base, facts.Extends))
			case keyword.Is("implements"):
				d.Bases = append(d.Bases, g.Relate(base, facts.Implements))
			default:
				d.Bases, g.superclass = append(d.Bases, g.Relate(base, facts.Extends)), scan.Named(base).Name
			}
		}
	}
	slices.Reverse(mixins)
	d.Bases = append(mixins, d.Bases...)
}

func (g *grammar) members(c scan.Cursor, d *scan.Decl) {
	g.Begin(c)
	for _, base := range d.Bases {
		// The state of a Flutter widget holds that widget.
		if name := scan.Named(base).Name; (name == "State" || name == "ConsumerState") && len(base.X.Args) == 1 {
			g.Implicit("widget", base.X.Args[0])
		}
	}
	if d.Kind == facts.Enum {
		for item := range typed.Items(c.Until(";")) {
			g.enumValue(item, d)
		}
	}
	c.Each(func(c *scan.Cursor) { g.declaration(c, g.Lead(c, isModifier)) })
	g.End(c.End())
}

func (g *grammar) enumValue(c scan.Cursor, enum *scan.Decl) {
	l := typed.Lead{Start: c}
	l.Annotations = g.Annotations(&c)
	if l.Head = c; !c.IsName() {
		return
	}
	d := g.declare(facts.Constant, l, c)
	d.Flags |= facts.Static | facts.Listed
	d.Type = typed.Declared(enum)
	switch rest := c.After(); {
	case !g.Deep || typed.Holds(rest, g.Declares):
	case rest.Is("("):
		rest.Suffixes(g.constructorNamed(&c, facts.Self, enum.ShortName()))
	default:
		g.typeArguments(&rest, nil)
		rest.Suffixes(enum.Expr())
	}
	d.Finish(c.End())
}

// extension reads one. Its members carry its name, or if it has none, that of
// the type that they are added to.
func (g *grammar) extension(c *scan.Cursor, l typed.Lead) {
	c.Skip()
	name := *c
	isNamed := c.IsName() && (!c.Is("on") || c.After().Is("on"))
	if isNamed {
		c.Skip()
	}
	typeParams := g.typeParams(c)
	c.Skip()
	if !isNamed {
		name = *c
	}
	owner := g.typ(c)
	text, at := name.Text(), name.Offset()
	if named := scan.Named(owner); named != nil && !isNamed {
		text, at = named.Name, named.At
	} else if !name.IsWord() {
		text = "Record"
	}
	d := g.describe(g.DeclareAs(facts.Type, l.Start, text, at), l)
	if d.TypeParams = typeParams; !isNamed {
		d.Flags, d.Owner = d.Flags&^facts.Exported|facts.Reopens, owner
	}
	before := len(g.Declared())
	g.members(d.Block(c), d)
	for _, m := range g.Declared()[before:] {
		if isNamed && m.Outer == d && !m.Has(facts.Static) {
			m.Owner = owner
		}
	}
	d.Finish(*c)
}

// typedef reads `typedef Name = Type;` or the older `typedef Result Name(parameters);`.
func (g *grammar) typedef(c *scan.Cursor, l typed.Lead) {
	c.Skip()
	rest := c.Statement()
	result := g.leadingType(&rest)
	if !rest.IsName() {
		return
	}
	d := g.declare(facts.Type, l, rest.Take())
	d.Flags |= facts.Alias
	if d.TypeParams = g.typeParams(&rest); rest.Accept("=") {
		d.Type = g.typ(&rest)
	} else {
		d.Type = g.functionOf(rest.Group(), result)
	}
	d.EndHead(*c)
	d.Finish(*c)
}
