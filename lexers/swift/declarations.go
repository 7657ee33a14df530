package swift

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// File reads the top level, where a script's statements may stand too.
func (g *grammar) File(c scan.Cursor) {
	c.Each(g.declaration)
	g.unwrap()
}

// declaration reads one member of a file or a type.
func (g *grammar) declaration(c *scan.Cursor) {
	l := g.lead(c)
	switch word := c.Text(); {
	case !beginsDeclaration(*c):
		g.statement(c)
	case word == "let", word == "var":
		g.properties(c, l)
	case word == "case":
		g.cases(c, l)
	case word == "import":
		g.importDeclaration(c, l)
	case word == "extension":
		g.extension(c, l)
	case word == "operator":
		g.Ignore(c.Line())
	case word == "precedencegroup":
		g.Ignore(c.Until("{"))
		c.Skip()
	default:
		g.symbol(c, l)
	}
}

// symbol reads a function, a type or an alias, and returns it if it has a name.
func (g *grammar) symbol(c *scan.Cursor, l lead) *scan.Decl {
	switch {
	case c.IsAny("func", "init", "deinit", "subscript", "macro"):
		return g.function(c, l)
	case !c.After().IsName():
		c.Next()
		return nil
	case c.IsAny("typealias", "associatedtype"):
		return g.alias(c, l)
	}
	return g.typeDeclaration(c, l)
}

// finish ends a symbol, with its semicolon if it has one.
func finish(d *scan.Decl, c *scan.Cursor) {
	c.Accept(";")
	d.Finish(*c)
}

// importDeclaration reads `import A`, `import A.B` or `import struct A.B`.
func (g *grammar) importDeclaration(c *scan.Cursor, l lead) {
	c.Next()
	takesOne := c.IsWord() && !c.IsName()
	if takesOne {
		c.Next()
	}
	if !c.IsName() {
		return
	}
	item, last := *c, *c
	for c.Next(); isAttached(*c, ".") && c.After().IsWord(); {
		c.Next()
		last = c.Take()
	}
	item = item.To(*c)
	imp := facts.Import{Path: item.Source(), Name: facts.All}
	if takesOne && !last.Same(item) {
		imp = facts.Import{Path: item.Text(), Name: last.Text(), Alias: last.Text(), NameAt: last.Offset()}
	}
	if l.attributes.Has("_exported") {
		imp.Flags = facts.Reexported
	}
	c.Accept(";")
	g.Import(imp, item, l.start.To(*c))
}

func (g *grammar) typeDeclaration(c *scan.Cursor, l lead) *scan.Decl {
	kind := facts.Class
	switch c.Text() {
	case "struct":
		kind = facts.Struct
	case "enum":
		kind = facts.Enum
	case "protocol":
		kind = facts.Interface
	}
	c.Skip()
	d := g.declare(kind, l, c)
	if kind == facts.Interface {
		c.Generics() // its primary associated types, which it declares inside
	} else {
		d.TypeParams = g.typeParams(c)
	}
	d.Set(facts.Implicit, d.ShortName() == "CodingKeys")
	g.inheritance(c, d)
	g.typeBody(c, d)
	return d
}

func (g *grammar) inheritance(c *scan.Cursor, d *scan.Decl) {
	for more := c.Accept(":"); more; more = c.AcceptAny(",", "&") {
		relation := facts.Implements
		if d.Kind == facts.Interface || d.Kind == facts.Class && d.Bases == nil {
			relation = facts.Extends
		}
		if base := g.simpleType(c); base != nil {
			d.Bases = append(d.Bases, g.Relate(base, relation))
		}
	}
	g.constraints(c, d.TypeParams)
	d.Set(facts.Test, hasBase(d, "XCTestCase", "QuickSpec"))
	d.Set(facts.Implicit, hasBase(d, "XCTestCase", "QuickSpec", "PreviewProvider"))
}

func hasBase(d *scan.Decl, names ...string) bool {
	return slices.ContainsFunc(d.Bases, func(base *facts.Expr) bool {
		named := scan.Named(base)
		return named != nil && slices.Contains(names, named.Name)
	})
}

func (g *grammar) typeBody(c *scan.Cursor, d *scan.Decl) {
	before := len(g.Declared())
	if d.EndHead(*c); c.Is("{") {
		d.Block(c).Each(g.declaration)
	}
	// Params are those of the initializer that the compiler writes, if it does.
	if slices.ContainsFunc(g.Declared()[before:], func(m *scan.Decl) bool { return m.Outer == d && m.Kind == facts.Constructor }) {
		d.Params = nil
	}
	if d.Kind == facts.Enum && d.Bases != nil {
		d.Params = []facts.Param{{Name: "rawValue"}}
	}
	finish(d, c)
}

// extension reads one, and names it as the type that it extends.
func (g *grammar) extension(c *scan.Cursor, l lead) {
	c.Next()
	start := *c
	owner := g.simpleType(c)
	name, at := "Array", start.Offset()
	if named := scan.Named(owner); named != nil {
		name, at = dotted(named), named.At
	} else if !start.Is("[") {
		return
	}
	d := g.declareAs(facts.Type, l, name, at)
	d.Flags = d.Flags&^facts.FileLocal | facts.Reopens
	d.Owner = owner
	g.inheritance(c, d)
	g.typeBody(c, d)
}

// dotted returns the names of a path, without their type arguments.
func dotted(x *facts.Expr) string {
	var names []string
	for ; x != nil; x = scan.Named(x.X) {
		names = append(names, x.Name)
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

// alias reads a typealias, or an associated type, which stands for its bound.
func (g *grammar) alias(c *scan.Cursor, l lead) *scan.Decl {
	isAssociated := c.Take().Is("associatedtype")
	d := g.declare(facts.Type, l, c)
	d.Flags |= facts.Alias
	d.TypeParams = g.typeParams(c)
	var bounds []*facts.Expr
	for more := c.Accept(":"); more; more = c.Accept(",") {
		bounds = append(bounds, g.typ(c))
	}
	if c.Accept("=") {
		d.Type = g.typ(c)
	}
	if isAssociated {
		d.Type = typed.Both(bounds...)
	}
	g.constraints(c, d.TypeParams)
	d.EndHead(*c)
	finish(d, c)
	return d
}

// cases reads `case a, b(Int)` in an enum. One with values is a function that makes it.
func (g *grammar) cases(c *scan.Cursor, l lead) {
	c.Next()
	enum := g.Open()
	for listed := false; enum != nil && c.IsWord(); listed = true {
		item := takeValue(c)
		if listed = listed || c.Is(","); listed {
			l.start, l.head = item, item
		}
		d := g.declare(facts.Constant, l, &item)
		d.Flags |= facts.Static
		d.Set(facts.Listed, listed)
		d.Set(facts.Implicit, hasBase(enum, "String", "Int", "CaseIterable", "Codable", "Decodable", "CodingKey")) // a raw value, allCases or a decoder may make it
		if d.Type = typed.Declared(enum); item.Is("(") {
			_, parts := g.tupleParts(item.Group())
			d.Type = &facts.Expr{Op: facts.Func, Args: parts, X: d.Type}
		}
		if d.EndHead(item); listed {
			d.Finish(*c)
		} else {
			finish(d, c)
		}
		if !c.Accept(",") {
			return
		}
	}
}
