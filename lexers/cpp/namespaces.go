package cpp

import (
	"cmp"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// namespace reads a namespace or an alias of one. One that is inline or has no
// name is no symbol, since its names are found without it.
func (g *grammar) namespace(c *scan.Cursor, h *head) {
	g.sawCPP = true
	inline := c.Accept("inline")
	c.Next()
	for isAttribute(*c) {
		g.attribute(c.Group())
	}
	n, named := g.skipName(c)
	if named && c.Accept("=") {
		g.Ignore(n.whole)
		g.importName(c, h, n.last.Text())
		return
	}
	c.Until("{", ";")
	in := g.in
	if in.anonymous = in.anonymous || !named; inline || !named {
		if named {
			g.Ignore(n.whole)
		}
		g.within(in, c.Group())
		return
	}
	g.Ignore(n.last)
	d := g.DeclareAs(facts.Module, h.start, join(n.owners(), n.text()), n.last.Offset())
	d.Set(facts.Exported, !in.anonymous)
	in.namespace = d.Name
	g.within(in, d.Block(c))
	d.Finish(*c)
}

// using reads an alias of a type, or an import of a name or of a namespace.
func (g *grammar) using(c *scan.Cursor, h *head) {
	c.Next()
	rest := *c
	n, ok := g.skipName(&rest)
	if ok && !n.isQualified() && !rest.Is(";") {
		rest = c.Statement().Find("=")
		g.typeAlias(h, n, rest, *c)
		return
	}
	switch {
	case g.in.class != "", g.in.code: // a member of a base, or in a macro
		g.values(c.Statement())
	case c.AcceptAny("namespace", "enum"):
		g.importName(c, h, facts.All)
	default:
		g.importName(c, h, "")
	}
}

func (g *grammar) typeAlias(h *head, n name, rest, end scan.Cursor) {
	head := rest
	rest.Next()
	if g.in.code {
		g.LocalType(n.last, g.typ(&rest))
		return
	}
	d := g.declare(facts.Type, h, n)
	d.Flags |= facts.Alias
	d.Type = g.typ(&rest)
	if end.Passed()-d.Head > len("using = ;")+100 {
		d.EndHead(head)
	}
	d.Finish(end)
}

// importName reads the rest of a statement that makes a name visible as alias,
// or as itself if that is "". With facts.All it does so for all of its members.
func (g *grammar) importName(c *scan.Cursor, h *head, alias string) {
	rest := c.Statement()
	for ; !rest.Done(); rest.Next() {
		n, ok := g.skipName(&rest)
		if !ok {
			continue
		}
		imp := facts.Import{Path: n.owners(), Name: n.text(), Alias: alias, NameAt: n.last.Offset()}
		qualifiers := n.whole.To(n.last)
		switch alias {
		case facts.All:
			imp, qualifiers = facts.Import{Path: join(imp.Path, imp.Name), Name: facts.All}, n.whole
		case "":
			imp.Alias = imp.Name
		}
		imp.Path = cmp.Or(imp.Path, binding.Global)
		g.Import(imp, n.whole, h.start.To(*c))
		g.path(qualifiers)
	}
}

// moduleDeclaration reads `module a.b;` or `import a.b;`, if that is what is at c.
func (g *grammar) moduleDeclaration(c *scan.Cursor, h *head) bool {
	const longest = 40
	rest := c.After()
	item := rest
	for n := 0; !rest.Is(";"); n++ {
		if n == longest || rest.Done() || rest.IsAny("*", "(", "=", ",") || rest.IsWord() && rest.Before().IsWord() && !rest.Same(item) {
			return false
		}
		rest.Next()
	}
	item = item.To(rest)
	imports, exported := c.Is("import"), h.start.Is("export")
	*c = rest.After()
	g.Ignore(h.start.To(*c))
	imp := facts.Import{Path: strings.Trim(item.Source(), `<>"`)}
	switch {
	case item.Is("<"):
		imp.Flags = facts.System
	case item.Is(":"):
		imp.Path = g.module + imp.Path
	case !imports:
		g.Preamble(*c)
		g.module, _, _ = strings.Cut(imp.Path, ":")
	}
	// A module's other files see its interface without importing it.
	if imports || !exported && imp.Path != "" && imp.Path == g.module {
		g.Import(imp, item, h.start.To(*c))
	}
	return true
}
