package java

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

func (g *grammar) File(c scan.Cursor) {
	c.Each(g.topLevel)
	g.markLombok()
}

func (g *grammar) topLevel(c *scan.Cursor) {
	l := g.lead(c)
	switch {
	case c.Is("package"):
		name := c.Statement().After()
		g.Parser.File.Package = name.Source()
		g.Ignore(name)
		g.Preamble(*c)
	case c.Is("import"):
		g.importDeclaration(c)
	case c.Is("module") && c.After().After().IsAny(".", "{"), c.Is("open") && c.After().Is("module"):
		g.module(c)
	default:
		g.declaration(c, l)
	}
}

func (g *grammar) lead(c *scan.Cursor) typed.Lead {
	l := typed.Lead{Start: *c}
	l.Annotations = g.Annotations(c)
	l.Head = *c
	for skipModifier(c, &l.Modifiers) {
		l.Annotations = append(l.Annotations, g.Annotations(c)...)
	}
	return l
}

// skipModifier moves past a modifier, if one is at c, and adds it to words.
func skipModifier(c *scan.Cursor, words *typed.Words) bool {
	switch c.Text() {
	case "public", "protected", "private", "static", "final", "abstract", "default", "synchronized", "native",
		"transient", "volatile", "strictfp":
	case "sealed":
		if c.After().IsName() || !c.After().IsWord() {
			return false
		}
	case "non":
		if !c.After().Is("-") || !c.After().After().Is("sealed") {
			return false
		}
		c.Skip()
		c.Next()
	default:
		return false
	}
	*words = append(*words, c.Text())
	c.Skip()
	return true
}

// Annotations reads any annotations at c, and returns their names.
func (g *grammar) Annotations(c *scan.Cursor) []string {
	var names []string
	for c.Is("@") && c.After().IsName() {
		c.Next()
		c.Annotate()
		annotation := c.Path()
		if names = append(names, annotation.Name); !c.Is("(") {
			continue
		}
		if arguments := c.Group(); g.Deep && !typed.Holds(arguments, g.Declares) {
			g.elementValues(arguments, facts.Wrap(facts.Instance, annotation))
		}
	}
	return names
}

// elementValues reads an annotation's arguments, whose keys are its methods.
func (g *grammar) elementValues(c scan.Cursor, annotation *facts.Expr) {
	for item := range typed.Items(c) {
		if item.IsName() && item.After().Is("=") {
			g.Ref(item.Member(annotation)).Call = &facts.Expr{}
			item.Next()
		}
		g.Initializer(item, nil)
	}
}

func (g *grammar) declare(kind facts.Kind, l typed.Lead, name scan.Cursor) *scan.Decl {
	d := g.Declare(kind, l.Start, name)
	d.BeginHead(l.Head)
	private := l.Modifiers.Has("private")
	d.Set(facts.Exported, l.Modifiers.Has("public", "protected") || typed.InInterface(d) && !private)
	d.Set(facts.FileLocal, private)
	d.Set(facts.Static, l.Modifiers.Has("static"))
	d.Set(facts.Abstract, l.Modifiers.Has("abstract"))
	d.Flags |= Annotated(l.Annotations)
	return d
}

// Annotated returns the flags that a symbol with these annotations has. Any that
// is not known to be inert may have a framework call it.
func Annotated(annotations []string) facts.Flags {
	inert := []string{
		"Override", "Deprecated", "SuppressWarnings", "SafeVarargs", "FunctionalInterface", "Nullable", "NonNull", "NotNull",
		"Nonnull", "VisibleForTesting", "Suppress", "OptIn", "Throws", "JvmStatic", "JvmField", "JvmOverloads", "Composable",
	}
	var flags facts.Flags
	for _, name := range annotations {
		if strings.HasSuffix(name, "Test") || name == "TestFactory" || name == "TestTemplate" {
			flags |= facts.Test
		}
		if !slices.Contains(inert, name) {
			flags |= facts.Implicit
		}
	}
	return flags
}

func (g *grammar) member(c *scan.Cursor) { g.declaration(c, g.lead(c)) }

func (g *grammar) declaration(c *scan.Cursor, l typed.Lead) {
	if c.Is("@") && c.After().Is("interface") {
		c.Next()
	}
	switch {
	case declaresType(*c):
		g.typeDeclaration(c, l)
		return
	case c.Is("{"):
		end := g.Function(*c, nil, nil)
		g.Body(c.Group())
		end(*c)
		return
	}
	typeParams := g.TypeParams(c)
	l.Annotations = append(l.Annotations, g.Annotations(c)...)
	if owner := g.Open(); owner != nil && c.Is(owner.ShortName()) && c.After().IsAny("(", "{") {
		d := g.declare(facts.Constructor, l, c.Take())
		d.TypeParams, d.Params = typeParams, owner.Params // a compact one has the record's
		g.method(c, d)
		return
	}
	name := *c
	if !g.SkipType(&name) || !name.IsName() {
		return
	}
	written := g.Type(c)
	if *c = name; !c.After().Is("(") {
		g.Fields(c, written, func(name scan.Cursor) *scan.Decl { return g.field(l, name) })
		return
	}
	d := g.declare(facts.Method, l, c.Take())
	if d.TypeParams, d.Type = typeParams, written; d.Outer == nil {
		d.Kind = facts.Function
	}
	d.Set(facts.Implicit, name.Is("main"))
	g.method(c, d)
}

func (g *grammar) field(l typed.Lead, name scan.Cursor) *scan.Decl {
	d := g.declare(facts.Field, l, name)
	d.Set(facts.Implicit, name.IsAny("serialVersionUID", "serialPersistentFields"))
	if typed.InInterface(d) || d.Has(facts.Static) && l.Modifiers.Has("final") {
		d.Kind = facts.Constant
		d.Flags |= facts.Static
	}
	return d
}

// method reads from the parameters of a method or constructor to its end.
func (g *grammar) method(c *scan.Cursor, d *scan.Decl) {
	start := *c
	var params []typed.Parameter
	if c.Is("(") {
		params = g.Parameters(d.Takes(c.Group()))
		d.Params, d.Type = typed.Params(params), g.Suffixed(c, d.Type)
	}
	if c.Accept("throws") {
		g.Types(c, ",")
	}
	end := g.Function(start, params, d.Type)
	switch {
	case c.Is("{"):
		g.Body(d.Block(c))
	case c.Accept("default"):
		g.Result(c.Statement())
		d.EndHead(*c)
	default:
		d.Set(facts.Abstract, typed.InInterface(d))
		d.EndHead(*c)
		c.Accept(";")
	}
	end(*c)
	d.Finish(*c)
}

func declaresType(c scan.Cursor) bool {
	switch c.Text() {
	case "class", "interface", "enum":
		return c.After().IsName()
	case "record":
		return c.After().IsName() && c.After().After().IsAny("(", "<")
	}
	return false
}

func (g *grammar) typeDeclaration(c *scan.Cursor, l typed.Lead) {
	kind := facts.Class
	switch c.Text() {
	case "interface":
		kind = facts.Interface
	case "enum":
		kind = facts.Enum
	}
	c.Skip()
	d := g.declare(kind, l, c.Take())
	if d.TypeParams = g.TypeParams(c); c.Is("(") {
		components := g.Parameters(d.Takes(c.Group()))
		d.Params = typed.Params(components)
		g.Components(components)
	}
	g.heritage(c, d)
	body := d.Block(c)
	if kind == facts.Enum {
		for item := range body.Until(";").Split(",") {
			g.enumConstant(item, d)
		}
	}
	body.Each(g.member)
	d.Finish(*c)
}

func (g *grammar) heritage(c *scan.Cursor, d *scan.Decl) {
	for c.IsAny("extends", "implements", "permits") {
		keyword := c.Text()
		c.Skip()
		for _, base := range g.Types(c, ",") {
			switch keyword {
			case "extends":
				d.Bases = append(d.Bases, g.Relate(base, facts.Extends))
			case "implements":
				d.Bases = append(d.Bases, g.Relate(base, facts.Implements))
			}
		}
	}
}

func (g *grammar) enumConstant(c scan.Cursor, enum *scan.Decl) {
	l := g.lead(&c)
	if !c.IsName() {
		return
	}
	d := g.declare(facts.Constant, l, c)
	d.Flags |= facts.Exported | facts.Static | facts.Listed
	d.Type = typed.Declared(enum)
	end := g.Function(c, nil, nil)
	typed.Delegate(g.Parser, &c, facts.Self, enum.ShortName())
	end(c)
	if c.Is("{") { // its body makes it a subclass
		d.Bases = []*facts.Expr{d.Type}
		d.Block(&c).Each(g.member)
	}
	d.Finish(c.End())
}
