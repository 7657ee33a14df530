package php

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/template"
)

func isNamespace(c scan.Cursor) bool {
	return keyword(c) == "namespace" && (c.After().IsWord() || c.After().Is("{")) && !c.Before().IsAny("->", "::")
}

func dotted(name string) string { return strings.ReplaceAll(strings.Trim(name, `\`), `\`, ".") }

// namespaceDef reads a namespace. A file's only one is its package.
func (g *grammar) namespaceDef(c *scan.Cursor) {
	g.endNamespace(*c)
	start := c.Take()
	name := c.Until(";", "{")
	g.Ignore(name)
	g.imports = len(g.Parser.File.Imports)
	switch {
	case !g.several:
		g.Parser.File.Package = dotted(name.Source())
		if c.Is("{") {
			g.Preamble(c.Inside())
		} else {
			g.Preamble(c.After())
		}
	case !name.Done():
		g.namespace = g.DeclareAs(facts.Module, start, dotted(name.Source()), name.End().Before().Offset())
		g.namespace.Flags |= facts.Exported
		g.namespace.EndHead(*c)
	}
	if !c.Is("{") {
		return
	}
	if g.namespace != nil {
		block := *c
		g.namespace.Block(&block)
	}
	g.Begin(*c)
	g.topLevel(c.Group())
	g.End(*c)
	g.scopeImports(start.To(*c).Span())
	g.endNamespace(*c)
}

// endNamespace ends the namespace symbol that is open, if one is, before c.
func (g *grammar) endNamespace(c scan.Cursor) {
	if d := g.namespace; d != nil {
		d.Finish(c)
		g.scopeImports(facts.Span{Start: d.Decorators, End: d.End})
		g.namespace = nil
	}
}

// scopeImports limits the imports of one of several namespaces to its span.
func (g *grammar) scopeImports(span facts.Span) {
	for ; g.several && g.imports < len(g.Parser.File.Imports); g.imports++ {
		g.Parser.File.Imports[g.imports].Scope = span
	}
}

// use reads `use A\B as C, D\{E, function f};`.
func (g *grammar) use(c *scan.Cursor) {
	start := c.Take()
	list := c.Statement()
	statement := start.To(*c)
	g.Ignore(statement)
	list.AcceptAny("function", "const")
	for item := range list.Split(",") {
		group := item.Find("{")
		if group.Done() {
			g.useName("", item, statement)
			continue
		}
		prefix := item.To(group).Source()
		for inner := range group.Inside().Split(",") {
			g.useName(prefix, inner, statement)
		}
	}
}

func (g *grammar) useName(prefix string, item, statement scan.Cursor) {
	c := item
	c.AcceptAny("function", "const")
	name := c.Until("as")
	last := name.End().Before()
	if name.Done() || !last.IsWord() || len(prefix) > scan.MaxDepth {
		return
	}
	imp := facts.Import{
		Path: strings.Trim(prefix+name.To(last).Source(), `\`), Name: last.Text(), Alias: last.Text(), NameAt: last.Offset(),
		Flags: facts.Lazy, // it only shortens a name, and loads nothing
	}
	if imp.Path == "" {
		imp.Path = `\`
	}
	if c.Accept("as") {
		imp.Alias = c.Text()
	}
	g.Import(imp, item, statement)
}

// require reads a require or an include. It is an import if its path is made of
// literals, maybe after __DIR__ or dirname(…) of it.
func (g *grammar) require(c *scan.Cursor) {
	start := c.Take()
	first := *c
	c.Expr()
	argument := first.To(*c)
	if argument.Is("(") && argument.After().Done() {
		argument = argument.Inside()
	}
	file, ok := literalPath(argument)
	if !ok || file == "" {
		return
	}
	imp, end := facts.Import{Path: file}, *c
	if g.InFunction() {
		imp.Flags = facts.Lazy
	}
	end.Accept(";")
	g.Import(imp, first.To(*c), start.To(end))
}

// literalPath returns the value of a path's expression, with "." for the folder
// of the file.
func literalPath(c scan.Cursor) (string, bool) {
	var file strings.Builder
	for part := range c.Split(".") {
		text, ok := part.Unquote()
		switch {
		case ok && part.After().Done():
		case part.Is("DIRECTORY_SEPARATOR"):
			text = "/"
		case part.Same(c):
			if text, ok = folder(part); !ok {
				return "", false
			}
		default:
			return "", false
		}
		file.WriteString(text)
	}
	return file.String(), true
}

// folder returns where __DIR__ or a dirname(…) leads from the file's folder.
func folder(c scan.Cursor) (string, bool) {
	up := 0
	for ; c.Is("dirname"); c = c.After().Inside() {
		levels := c.After().Inside().Find(",").After().Text()
		if up++; len(levels) == 1 && scan.IsDigit(levels[0]) {
			up += int(levels[0]-'0') - 1
		}
	}
	if c.Is("__FILE__") {
		up--
	}
	return path.Join(".", strings.Repeat("../", max(up, 0))), up >= 0 && c.IsAny("__DIR__", "__FILE__")
}

type resolver struct {
	binding.ByName
	tree binding.Tree
}

func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	if imp.Flags&facts.Template != 0 {
		return template.Resolve(r.tree, from, imp.Path)
	}
	switch {
	case imp.Name != "" && imp.Path == `\`:
		return binding.Module{Namespace: binding.Global}
	case imp.Name != "":
		return binding.Module{Namespace: dotted(imp.Path)}
	}
	// A bare path may also start from a script's folder further up.
	for dir := range binding.Above(from) {
		if file := path.Join(dir, imp.Path); r.tree.Has(file) {
			return binding.Module{Files: []string{file}}
		}
		if strings.HasPrefix(imp.Path, ".") {
			return binding.Module{Missing: !strings.Contains(imp.Path, "vendor/")}
		}
	}
	return binding.Module{}
}

// Homes returns where PSR-4 puts a class of a dependency.
func (r resolver) Homes(from, namespace, name string) (files []string) {
	parts := strings.Split(namespace, ".")
	for n := len(parts); n > 0; n-- {
		for _, dir := range r.tree.Installed(from, strings.Join(parts[:n], ".")) {
			files = append(files, path.Join(dir, path.Join(parts[n:]...), name+".php"))
		}
	}
	return files
}
