package javascript

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A class is one whose body is being read.
type class struct {
	*scan.Decl
	members map[string]bool
}

func (g *grammar) classDeclaration(c *scan.Cursor, l lead) {
	c.Next()
	d := g.declare(facts.Class, l, c)
	g.inlineTemplate(d, l.start.To(l.head))
	g.classBody(c, d)
	d.Finish(*c)
}

func (g *grammar) classExpression(c *scan.Cursor) *facts.Expr {
	start := c.Take()
	d, name := g.takeName(start), *c
	named := name.IsName() && !name.Is("implements")
	own := d == nil
	switch {
	case own && named:
		d = g.Declare(facts.Class, start, name)
	case own:
		d = g.DeclareAs(facts.Class, start, "class", start.Offset())
	}
	if g.Begin(*c); named {
		g.Hoist(c.Take(), d.Expr())
	}
	g.classBody(c, d)
	if g.End(*c); own {
		d.Flags |= facts.Unscoped
		d.Finish(*c)
	}
	return d.Expr()
}

// classBody reads from the type parameters to the closing brace.
func (g *grammar) classBody(c *scan.Cursor, d *scan.Decl) {
	d.TypeParams = g.typeParams(c, false)
	if c.Accept("extends") {
		d.Bases = append(d.Bases, g.superclass(c))
	}
	if c.Is("implements") {
		c.Skip()
		g.heritage(c, d, facts.Implements)
	}
	g.noteBases(d)
	outer := g.class
	g.class = &class{d, map[string]bool{}}
	body := d.Block(c)
	for ahead := body; !ahead.Done(); ahead.Next() { // so that this.a = … does not declare a again
		if ahead.IsWord() && (ahead.Has(scan.NewLine) || ahead.Before().Kind() != scan.Punct || ahead.Before().Is(";")) {
			g.class.members[ahead.Text()] = true
		}
	}
	body.Each(g.member)
	g.class = outer
}

func (g *grammar) superclass(c *scan.Cursor) *facts.Expr {
	rest := *c
	if rest.IsName() {
		if base := g.typeArguments(&rest, rest.Path()); rest.IsAny("{", "implements") {
			*c = rest
			return g.Relate(base, facts.Extends)
		}
	}
	c.Until("{", "implements").Value() // a mixin, whose members cannot be known
	return nil
}

func (g *grammar) heritage(c *scan.Cursor, d *scan.Decl, relation facts.Relation) {
	for more := true; more; more = c.Accept(",") {
		d.Bases = append(d.Bases, g.Relate(g.typ(c), relation))
	}
}

func (g *grammar) noteBases(d *scan.Decl) {
	for _, base := range d.Bases {
		g.Flow(facts.Given, d.NameAt, facts.Wrap(facts.Instance, d.Expr()), facts.Wrap(facts.Instance, base))
	}
}

// modifiers moves past those of a member and returns the flags that they give.
func modifiers(c *scan.Cursor) facts.Flags {
	flags := facts.Exported
	for {
		if next := c.After(); !next.IsWord() && next.Kind() != scan.String && next.Kind() != scan.Number && !next.IsAny("[", "*") {
			return flags // what looked like a modifier is the name
		}
		switch c.Text() {
		case "private":
			flags &^= facts.Exported
		case "static":
			flags |= facts.Static
		case "abstract":
			flags |= facts.Abstract
		case "get", "set":
			flags |= facts.Accessor
		case "public", "protected", "readonly", "override", "declare", "accessor", "async", "*":
		default:
			return flags
		}
		c.Skip()
	}
}

// declareKey begins a symbol that is named by a word, a string or a [computed] key.
func (g *grammar) declareKey(kind facts.Kind, start, key scan.Cursor) *scan.Decl {
	if key.IsWord() {
		return g.Declare(kind, start, key)
	}
	name, quoted := key.Unquote()
	if !quoted {
		name = key.To(key.After()).Source()
	}
	if key.Is("[") {
		key.Inside().Value()
	}
	// A dot would read as an owner.
	return g.DeclareAs(kind, start, strings.ReplaceAll(name, ".", "_"), key.Offset())
}

// isIndexSignature tells [key: string] and [K in T] from a computed name.
func isIndexSignature(c scan.Cursor) bool {
	return c.Is("[") && c.Inside().After().IsAny(":", "in")
}

func (g *grammar) member(c *scan.Cursor) {
	start := *c
	g.decorators(c)
	head := *c
	if c.Is("static") && c.After().Is("{") {
		c.Skip()
		g.Block(c.Group())
		return
	}
	flags := modifiers(c)
	if isIndexSignature(*c) {
		g.indexSignature(c)
		return
	}
	if c.Kind() == scan.Punct || c.Done() {
		return
	}
	key := c.Take()
	d := g.declareKey(facts.Field, start, key)
	d.BeginHead(head)
	d.Flags |= flags
	d.Set(facts.Implicit, !head.Same(start) || !key.IsWord())
	if strings.HasPrefix(key.Text(), "#") {
		d.Flags &^= facts.Exported
	}
	d.Set(facts.Optional, c.Is("?"))
	c.AcceptAny("?", "!")
	if c.IsAny("(", "<") {
		g.method(c, d, start)
	} else {
		g.field(c, d, start)
	}
	if d.Body.Start == 0 || !c.Before().Is("}") || start.To(*c).Find("=").Kind() != scan.None {
		c.Accept(";")
	}
	d.Finish(*c)
}

func (g *grammar) method(c *scan.Cursor, d *scan.Decl, start scan.Cursor) {
	if d.Kind = facts.Method; d.ShortName() == "constructor" {
		d.Kind = facts.Constructor
	}
	g.function(c, function{decl: d, start: start, method: true})
	d.Set(facts.Prototype, d.Body.Start == 0 && !d.Has(facts.Abstract))
}

func (g *grammar) field(c *scan.Cursor, d *scan.Decl, start scan.Cursor) {
	if d.Type = g.fieldType(c, d); d.Type == nil {
		d.Type = g.docType(start, "@type", "")
	}
	d.EndHead(*c)
	if c.Accept("=") {
		g.initialize(c, d, d.Type, facts.Method)
	}
}

// ownField begins a field of the class from inside its constructor.
func (g *grammar) ownField(start, name scan.Cursor) *scan.Decl {
	d := g.Declare(facts.Field, start, name)
	d.OwnedBy(g.class.Name)
	d.Flags = d.Flags&^facts.Nested | g.class.Flags&facts.Nested
	g.class.members[name.Text()] = true
	return d
}

// parameterField declares the field of constructor(private name: T), which is
// what the parameter stands for.
func (g *grammar) parameterField(start, head, name, end scan.Cursor, written, value *facts.Expr) *facts.Expr {
	d := g.ownField(start, name)
	d.BeginHead(head)
	d.Flags |= facts.Listed | facts.Parametric
	d.Set(facts.Exported, !head.Is("private"))
	if d.Type = written; written == nil {
		d.Type = g.Infer(value)
	}
	d.Finish(end)
	return d.Expr()
}

// thisField declares the field of `this.name = value` in a constructor, unless
// the class has that member or may inherit it.
func (g *grammar) thisField(value *scan.Cursor, start, name scan.Cursor) bool {
	open := g.Open()
	if g.class == nil || open.Kind != facts.Constructor || g.class.members[name.Text()] || g.Parser.File.Language != "javascript" {
		return false
	}
	d := g.ownField(start, name)
	d.Set(facts.Exported, !strings.HasPrefix(name.Text(), "_"))
	d.EndHead(name.After())
	g.initialize(value, d, g.docType(start, "@type", ""), facts.Method)
	value.Accept(";")
	d.Finish(*value)
	return true
}
