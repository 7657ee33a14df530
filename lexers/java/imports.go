package java

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func (g *grammar) importDeclaration(c *scan.Cursor) {
	start := *c
	item := c.Statement().After()
	if item.Is("module") && item.After().IsName() {
		g.Ignore(item)
		return
	}
	item.Accept("static")
	Import(g.Parser, item, start.To(*c))
}

// module reads a module declaration, of which only the services name classes.
func (g *grammar) module(c *scan.Cursor) {
	g.Ignore(c.Until("{"))
	for directive := range c.Group().Split(";") {
		if !directive.IsAny("uses", "provides") {
			g.Ignore(directive)
			continue
		}
		for !directive.Done() {
			directive.Skip()
			g.Types(&directive, ",")
		}
	}
}

// Import adds the import of item: `a.b.C`, `a.b.*` or `a.b.C as D`.
func Import(p *scan.Parser, item, statement scan.Cursor) {
	var parts []scan.Cursor
	var names []string
	c := item
	for more := true; more && (c.IsWord() || c.Is("*")); more = c.Accept(".") {
		names = append(names, strings.Trim(c.Text(), "`"))
		parts = append(parts, c.Take())
	}
	last := len(parts) - 1
	if last < 0 {
		return
	}
	imp := facts.Import{Path: strings.Join(names[:last], "."), Name: names[last], Alias: names[last], NameAt: parts[last].Offset()}
	switch {
	case imp.Name == facts.All:
		imp.Alias, imp.NameAt = "", 0
	case last == 0:
		imp.Path, imp.Name = imp.Name, ""
	case isFacade(imp.Name):
		imp.Name = ""
	}
	if c.Accept("as") {
		imp.Alias = c.Text()
	}
	p.Import(imp, item, statement)
	referToClasses(p, parts[:last])
}

// referToClasses makes references of the classes in an import's path, which by
// custom are the parts that begin with a capital.
func referToClasses(p *scan.Parser, parts []scan.Cursor) {
	const longest = 50
	x := &facts.Expr{Op: facts.Root}
	for _, part := range parts[:min(len(parts), longest)] {
		if name := part.Text(); scan.IsCapitalised(name) {
			x = p.Relate(part.Member(x), facts.AsImport)
		} else {
			x = &facts.Expr{Op: facts.Member, X: x, Name: name, At: part.Offset()}
		}
	}
}

// isFacade reports whether name is that of the class by which Java reaches the
// top-level functions of a Kotlin file: UtilKt for util.kt.
func isFacade(name string) bool { return len(name) > len("Kt") && strings.HasSuffix(name, "Kt") }

// Family is shared by the languages of the JVM, which name each other's classes.
const Family = "jvm"

type resolver struct {
	binding.ByName
	tree binding.Tree
}

// NewResolver returns the import rules of the JVM's packages.
func NewResolver(tree binding.Tree) binding.Resolver { return resolver{tree: tree} }

// Resolve takes the path as a package or a class, and a facade as its package.
func (resolver) Resolve(_ string, imp facts.Import) binding.Module {
	if last := path.Ext(imp.Path); isFacade(last) {
		return binding.Module{Namespace: strings.TrimSuffix(imp.Path, last)}
	}
	return binding.Module{Namespace: imp.Path}
}

// Global takes a facade that is not imported as the file's own package.
func (r resolver) Global(from, name string) (facts.Import, bool) {
	return facts.Import{Path: r.tree.Package(from), Alias: name, Item: facts.Span{Start: -1}}, isFacade(name)
}

// Project returns the folder of a Maven or Gradle module, which holds its src.
func (resolver) Project(file string) string {
	if module, _, ok := strings.Cut(file, "/src/"); ok {
		return module
	}
	return ""
}
