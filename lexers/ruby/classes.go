package ruby

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A class is a class or module whose body is being read.
type class struct {
	*scan.Decl
	members map[member]*scan.Decl
	readers map[member]bool        // what attr_reader and attr_accessor name, anywhere in the body
	fields  map[member]*facts.Expr // for each variable, an Either of all that it is assigned
}

// A member is a name on an instance, or on the class itself.
type member struct {
	name   string
	static bool
}

// values returns what a field is assigned, and whether it has been met before.
func (c *class) values(field member) (values *facts.Expr, known bool) {
	if values, known = c.fields[field]; !known {
		values = &facts.Expr{Op: facts.Either}
		c.fields[field] = values
	}
	return values, known
}

// isController reports whether Rails finds the class's actions and views by their names.
func (c *class) isController() bool {
	return strings.HasSuffix(c.Name, "Controller") || strings.HasSuffix(c.Name, "Mailer")
}

// inStatic reports whether self is a class here, and not one of its instances.
func (g *grammar) inStatic() bool {
	if g.method != nil {
		return g.method.Has(facts.Static)
	}
	return g.blocks == 0
}

// self returns the value of self at c.
func (g *grammar) self(c scan.Cursor) *facts.Expr {
	if !g.Deep {
		return nil
	}
	class := g.Node(facts.Expr{Op: facts.SelfType, At: c.Offset()})
	if g.inStatic() {
		return class
	}
	instance := g.Node(facts.Expr{Op: facts.Self, At: c.Offset()})
	if g.method != nil {
		return instance
	}
	// A macro may run its block on either.
	return &facts.Expr{Op: facts.Both, Args: []*facts.Expr{instance, class}}
}

// declare begins a symbol. Bodies are scopes for variables, but never hide a
// declaration.
func (g *grammar) declare(kind facts.Kind, start, name scan.Cursor) *scan.Decl {
	d := g.Declare(kind, start, name)
	d.Flags &^= facts.Nested
	if g.class != nil && !kind.IsCallable() {
		g.class.members[member{name.Text(), true}] = d
	}
	return d
}

// qualify names d after the whole of a path such as A::B::C, which runs from
// start to name.
func (g *grammar) qualify(d *scan.Decl, start, name scan.Cursor) {
	if start.Same(name) {
		return
	}
	path := strings.ReplaceAll(start.To(name.After()).Source(), "::", ".")
	if d.Name = strings.TrimPrefix(path, "."); d.Name != path || d.Outer == nil {
		return
	}
	// The first part may be a module around it, as in `module A; class A::B`.
	first, rest, _ := strings.Cut(path, ".")
	for outer := d.Outer; outer != nil; outer = outer.Outer {
		if outer.ShortName() == first || first == "self" {
			d.Name = outer.Name + "." + rest
			return
		}
	}
	d.Name = d.Outer.Name + "." + path
}

// lastOfPath returns the C of A::B::C.
func lastOfPath(c scan.Cursor) scan.Cursor {
	for c.Accept("::"); c.After().Is("::") && !c.After().Has(scan.Spaced) && c.After().After().IsWord(); {
		c = c.After().After()
	}
	return c
}

func (g *grammar) classDef(c *scan.Cursor) {
	start := c.Take()
	inside := start.Inside()
	if inside.Accept("<<") {
		g.singletonClass(inside)
		return
	}
	name := lastOfPath(inside)
	if !name.IsName() {
		g.statements(inside)
		return
	}
	d := g.declare(facts.Class, start, name)
	if start.Is("module") {
		d.Kind = facts.Module
	}
	d.Flags |= facts.Exported | facts.Static
	if g.qualify(d, inside, name); !inside.Same(name) {
		inside.To(name.Before()).Value()
	}
	if inside = name.After(); inside.Accept("<") {
		first := inside
		d.Bases = []*facts.Expr{g.base(&inside, facts.Extends)}
		parent := first.To(inside).Source()
		d.Set(facts.Test, strings.HasSuffix(parent, "TestCase") || strings.HasSuffix(parent, "Test"))
	}
	d.EndHead(inside)
	if g.class != nil && name.Is("ClassMethods") { // the convention for what `include` adds to a class itself
		g.class.Bases = append(g.class.Bases, facts.Wrap(facts.Instance, d.Expr()))
	}
	g.classBody(d, inside, *c)
	d.Finish(*c)
}

// base reads a superclass or a mixin. It is nil unless it is a plain constant.
func (g *grammar) base(c *scan.Cursor, relation facts.Relation) *facts.Expr {
	end := lastOfPath(*c)
	if next := end.After(); !isConstant(end.Text()) || !next.Has(scan.NewLine) && next.IsAny("(", ".") || next.Is(".") {
		c.Expr()
		return nil
	}
	var x *facts.Expr
	if c.Accept("::") {
		x = c.Member(&facts.Expr{Op: facts.Root})
	} else {
		x = c.Name()
	}
	for c.Offset() < end.Offset() && c.Accept("::") {
		x = c.Member(x)
	}
	if c.Is("[") && !c.Has(scan.Spaced) { // Migration[7.1]
		c.Group().Value()
	}
	return facts.Wrap(facts.Instance, g.Relate(x, relation))
}

// body returns the bytes from the end of a head up to the `end` before after.
func body(first, after scan.Cursor) facts.Span {
	start := first.Passed()
	if first.Is(";") {
		start = first.After().Passed()
	}
	return facts.Span{Start: start, End: after.Before().Offset()}
}

func (g *grammar) classBody(d *scan.Decl, inside, after scan.Cursor) {
	d.Body = body(inside, after)
	outer := g.context
	g.context = context{locals: &locals{}, class: &class{
		Decl: d, members: map[member]*scan.Decl{}, readers: map[member]bool{}, fields: map[member]*facts.Expr{},
	}}
	g.findReaders(inside)
	g.BeginFunction(inside)
	g.statements(inside)
	g.End(inside.End())
	g.context = outer
}

// singletonClass reads what follows `class <<`.
func (g *grammar) singletonClass(c scan.Cursor) {
	outer := g.context
	if g.singleton, g.private = c.Is("self") || g.class != nil && c.Is(g.class.ShortName()), false; !g.singleton {
		g.class = nil
		g.blocks++
	}
	c.Expr()
	g.findReaders(c)
	g.statements(c)
	g.context = outer
}

// madeClass reads the value of `Name = Struct.new(:a) do … end` and its kin.
func (g *grammar) madeClass(d *scan.Decl, c *scan.Cursor) {
	maker := *c
	if d.Kind = facts.Class; maker.Is("Module") {
		d.Kind = facts.Module
	}
	c.Skip()
	c.Next()
	c.Skip()
	arguments := c.To(*c)
	if c.Is("(") && !c.Has(scan.NewLine) {
		arguments = c.Group()
	} else if beginsArguments(*c) {
		line := *c
		line = clauseHead(&line)
		arguments = line.Until("do")
		for !c.Same(arguments.End()) {
			c.Next()
		}
	}
	d.EndHead(*c)
	for item := range arguments.Split(",") {
		if name, ok := literalName(item); ok && item.After().Done() && item.Text()[0] == ':' {
			field := g.DeclareAs(facts.Field, item, name.text, name.at)
			field.Flags = field.Flags&^facts.Nested | facts.Exported | facts.Listed | facts.Parametric
			field.Finish(item.End())
		} else if maker.Is("Class") {
			d.Bases = append(d.Bases, g.base(&item, facts.Extends))
		} else {
			item.Value()
		}
	}
	if isBlock(*c) {
		inside := c.Group()
		g.classBody(d, inside, *c)
	}
	c.Suffixes(nil)
}
