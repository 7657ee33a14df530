package rust

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

const separator = "::"

// isAnchor reports whether c is a word that begins a path at a module around it.
func isAnchor(c scan.Cursor) bool {
	return c.IsAny("crate", "$crate", "super", "self") && c.After().Is(separator)
}

func startsPath(c scan.Cursor) bool { return c.IsName() || c.IsAny("Self", separator) || isAnchor(c) }

// path reads a::b::<T>::c. In a type, arguments need no :: before them.
func (g *grammar) path(c *scan.Cursor, inType bool) *facts.Expr {
	const longest = 50
	x := g.pathStart(c)
	for n := 1; ; n++ {
		switch next := c.After(); {
		case inType && c.Is("<"):
			x = g.typeArguments(c, x)
		case !c.Is(separator):
			return x
		case next.Is("<"):
			c.Next()
			x = g.typeArguments(c, x)
		case next.IsName():
			c.Next()
			x = g.segment(c, g.Relate(x, facts.AsType))
		default:
			return x
		}
		if n%longest == 0 {
			x = nil
		}
	}
}

func (g *grammar) pathStart(c *scan.Cursor) *facts.Expr {
	start := *c
	switch {
	case c.Is("<"):
		return g.qualified(c)
	case c.Accept("Self"):
		return g.Node(facts.Expr{Op: facts.SelfType, At: start.Offset()})
	case c.Is(separator) && c.After().IsName() && !c.After().After().Is(separator): // in the 2015 edition, an item of the root
		c.Next()
		return g.segment(c, imported("crate", start.Offset()))
	case c.Accept(separator):
		c.Skip()
	case isAnchor(*c):
		for c.Next(); c.Is(separator) && c.After().Is("super"); c.Next() {
			c.Next()
		}
	case c.Accept("#"), strings.HasPrefix(c.Text(), "$"): // a macro's variable
		c.Skip()
		return nil
	case c.Before().Is("."): // in a macro, code may stand where a pattern is expected
		return c.Member(nil)
	default:
		return c.Name()
	}
	return imported(strings.TrimPrefix(start.To(*c).Source(), "$"), start.Offset())
}

func imported(path string, at int) *facts.Expr {
	return &facts.Expr{Op: facts.Imported, Name: path, At: at}
}

// qualified reads <T as Trait> and returns the type that has the member after it.
func (g *grammar) qualified(c *scan.Cursor) *facts.Expr {
	c.Next()
	value := g.typ(c)
	if c.Accept("as") {
		value = g.typ(c)
	}
	c.Accept(">")
	return value
}

// segment moves past a name that follows x and "::".
func (g *grammar) segment(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	member := c.Member(x)
	member.Form = facts.Scoped
	return member
}

// use reads a use declaration.
func (g *grammar) use(c *scan.Cursor, l lead) {
	c.Next()
	g.attributes(l)
	tree := c.Statement()
	g.useTree(tree, branch{}, l, l.start.To(*c))
}

// A branch is the part of a use tree that leads to a group or a name.
type branch struct {
	parent string // the path before last
	last   scan.Cursor
	path   string
}

func (g *grammar) useTree(item scan.Cursor, b branch, l lead, statement scan.Cursor) {
	const longest = 1000
	c := item
	if c.Accept(separator) {
		b.path = separator
	}
	for ; c.IsWord() && c.After().Is(separator) && len(b.path) < longest; c.Next() {
		g.useSegment(c, b.path)
		b = branch{b.path, c, joinPath(b.path, strings.TrimPrefix(c.Text(), "$"))}
		c.Skip()
	}
	if c.Is("{") {
		for inner := range c.Inside().Split(",") {
			g.useTree(inner, b, l, statement)
		}
		return
	}
	imp := facts.Import{Path: b.path, Name: c.Text(), Alias: c.Text(), NameAt: c.Offset()}
	switch {
	case c.Is("*"):
		imp.Alias, imp.NameAt = "", 0
	case !c.IsWord():
		return
	case c.Is("self") && b.path != "":
		imp = facts.Import{Path: b.path, Alias: b.last.Text()}
		if b.parent != "" && b.last.IsName() {
			imp.Path, imp.Name, imp.NameAt = b.parent, b.last.Text(), b.last.Offset()
		}
	case b.path == "" && c.IsName() && (scan.IsCapitalised(c.Text()) || g.hasMacro(c.Text())):
		imp.Path = "self"
	case b.path == "" || b.path == separator || !c.IsName():
		imp = facts.Import{Path: joinPath(b.path, c.Text()), Alias: c.Text()}
	}
	if c.Next(); c.Accept("as") {
		imp.Alias = c.Text()
	}
	g.addImport(imp, l, item, statement)
}

// hasMacro reports whether one of the latest symbols is a macro of this name.
func (g *grammar) hasMacro(name string) bool {
	const reach = 100
	declared := g.Declared()
	return slices.ContainsFunc(declared[max(0, len(declared)-reach):], func(d *scan.Decl) bool {
		return d.Kind == facts.Macro && d.ShortName() == name
	})
}

func joinPath(path, name string) string {
	if path == "" || path == separator {
		return path + name
	}
	return path + separator + name
}

// useSegment notes the name at c, which follows path in a use tree and may be an
// enum or an inline module.
func (g *grammar) useSegment(c scan.Cursor, path string) {
	first, _, _ := strings.Cut(joinPath(path, c.Text()), separator)
	switch x := (facts.Expr{Name: c.Text(), At: c.Offset()}); {
	case !g.Deep || !c.IsName() || isStandard(first) || path == separator:
	case path == "":
		g.Refer(g.Node(x), facts.AsType, 0)
	default:
		x.Op, x.Form, x.X = facts.Member, facts.Scoped, imported(path, x.At)
		g.Refer(g.Node(x), facts.AsType, 0)
	}
}

// addImport adds an import, which an inline module keeps to itself.
func (g *grammar) addImport(imp facts.Import, l lead, item, statement scan.Cursor) {
	if g.muted {
		if g.Ignore(item); imp.NameAt > 0 {
			g.Refer(&facts.Expr{Op: facts.Member, Name: imp.Name, At: imp.NameAt, Form: facts.Scoped, X: imported(imp.Path, imp.NameAt)}, facts.AsImport, 0)
		}
		return
	}
	if imp.Flags = facts.TypeOnly; l.public { // the modules of a crate may form cycles
		imp.Flags |= facts.Reexported
	}
	if !l.start.Same(l.head) { // an attribute such as cfg, so that nothing else may rely on it
		imp.Flags |= facts.Lazy
	}
	if module := g.Open(); module != nil {
		imp.Scope = module.Body
	}
	g.Import(imp, item, statement)
}

// moduleFile reads the name of `mod name;`, which imports a file under that name.
// The path of such an import begins with "./".
func (g *grammar) moduleFile(c *scan.Cursor, l lead) {
	name := *c
	d := g.declare(facts.Module, l, c)
	d.Flags |= facts.Implicit | facts.Prototype | facts.Unscoped // the import below binds its name
	item := name.To(*c)
	d.EndHead(*c)
	c.Accept(";")
	g.finish(d, *c)
	paths := pathAttributes(l)
	if paths == nil {
		paths = []string{strings.TrimPrefix(name.Text(), "r#")}
	}
	for _, path := range paths {
		g.addImport(facts.Import{Path: filePrefix + path, Alias: name.Text()}, l, item, l.start.To(*c))
	}
}

func (g *grammar) externCrate(c *scan.Cursor, l lead) {
	g.attributes(l)
	item := c.Statement()
	imp := facts.Import{Path: separator + item.Text(), Alias: item.Text()}
	if item.Is("self") {
		imp.Path = "crate"
	}
	if alias := item.After(); alias.Accept("as") {
		imp.Alias = alias.Text()
	}
	g.addImport(imp, l, item, l.start.To(*c))
}
