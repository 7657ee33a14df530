package javascript

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A specifier is one item of an import or export clause.
type specifier struct {
	facts.Import
	item scan.Cursor
}

// clause reads `a, * as b, { c as d }` and the `from "path"` after it, if any.
func (g *grammar) clause(c *scan.Cursor) (list []specifier, path string, ok bool) {
	var flags facts.ImportFlags
	if next := c.After(); c.IsAny("type", "defer") && !next.IsAny(",", "=") && next.After().Kind() != scan.String {
		flags = facts.TypeOnly
		c.Skip()
	}
	for more := c.Kind() != scan.String; more; more = c.Accept(",") {
		start := c.Take()
		imp := facts.Import{Flags: flags}
		switch {
		case start.Is("{"):
			for item := range start.Inside().Split(",") {
				list = append(list, namedSpecifier(item, flags))
			}
			continue
		case !start.Is("*"):
			imp.Name, imp.Alias, imp.NameAt = facts.Default, start.Text(), start.Offset()
		case c.Accept("as"):
			imp.Alias = c.Take().Text()
		default:
			imp.Name = facts.All
		}
		list = append(list, specifier{imp, start.To(*c)})
	}
	if c.Is("from") {
		c.Skip()
	}
	if path, ok = c.Unquote(); ok && (c.Before().IsAny("from", "import")) {
		if c.Next(); c.IsAny("with", "assert") && c.After().Is("{") {
			c.Skip()
			c.Skip()
		}
	} else {
		ok = false
	}
	c.Accept(";")
	return list, path, ok
}

func namedSpecifier(item scan.Cursor, flags facts.ImportFlags) specifier {
	c := item
	if next := c.After(); c.Is("type") && !next.Done() && (!next.Is("as") || next.After().Is("as")) {
		flags, c = facts.TypeOnly, next
	}
	imp := facts.Import{Name: c.Text(), Alias: c.Text(), NameAt: c.Offset(), Flags: flags}
	if alias := c.After(); alias.Accept("as") {
		imp.Alias = alias.Text()
	}
	return specifier{imp, item}
}

func (g *grammar) importDeclaration(c *scan.Cursor, l lead) {
	c.Next()
	if name := *c; c.After().Is("=") { // import a = require("b"), or = B.c
		value := c.After().After()
		if !g.requireDeclarator(&value, name) {
			g.Hoist(name, value.Written())
		}
		value.Accept(";")
		*c = value
		return
	}
	list, path, ok := g.clause(c)
	if statement := l.start.To(*c); ok && len(list) == 0 {
		g.Import(facts.Import{Path: path}, statement, statement)
	} else if ok {
		g.imports(list, path, statement, 0)
	}
}

func (g *grammar) imports(list []specifier, path string, statement scan.Cursor, flags facts.ImportFlags) {
	for _, s := range list {
		s.Path, s.Flags = path, s.Flags|flags
		g.Import(s.Import, s.item, statement)
	}
}

// exportDeclaration reads what follows `export` when it is not a declaration.
func (g *grammar) exportDeclaration(c *scan.Cursor, l lead) {
	switch {
	case l.isDefault:
		g.exportValue(c, l, facts.Default, l.head.After())
	case c.Accept("="):
		g.exportValue(c, l, facts.Whole, l.head)
	case c.Is("as"):
		g.Ignore(c.Statement())
	default:
		list, path, from := g.clause(c)
		if from {
			g.imports(list, path, l.start.To(*c), facts.Reexported|facts.Unbound)
			return
		}
		for _, s := range list {
			g.Ignore(s.item)
			value := &facts.Expr{Name: s.Name, At: s.NameAt}
			g.Refer(value, facts.AsImport, 0)
			if g.exported[s.Name] = true; s.Alias == s.Name {
				g.plain[s.Name] = true
			} else {
				g.Export(s.Alias, value)
			}
		}
	}
}

// exportValue reads a value that the module offers as name, which is written at
// the cursor at. Anything but a name or an object of names becomes a symbol.
func (g *grammar) exportValue(c *scan.Cursor, l lead, name string, at scan.Cursor) {
	if name == facts.Whole && c.Is("module") { // exports = module.exports = …
		g.Ignore(c.Until("="))
		c.Next()
	}
	value, after := *c, c.After()
	isModule := name == facts.Whole || name == facts.Default
	switch definition, defines := g.definition(value, ""); {
	case value.IsName() && (after.Done() || after.Is(";") || after.EndsLine()):
		g.exported[value.Text()] = true
		x := g.Relate(c.Name(), facts.AsImport)
		g.Ref(x).Flags |= facts.Offered
		g.Export(name, x)
	case name == facts.Whole && value.Is("{"):
		g.exportObject(c)
	case !defines && (name == facts.Whole || value.IsAny("require", "void", "exports")), g.local():
		g.Export(name, g.Infer(c.Expr()))
	default:
		shown, offset := name, at.Offset()
		if own := definition.Find("function", "class").After(); isModule && defines && definition.IsAny("async", "function", "class") && own.IsName() {
			shown, offset = own.Text(), own.Offset()
		} else if isModule {
			shown = facts.Default
		}
		d := g.DeclareAs(facts.Constant, l.start, shown, offset)
		d.Flags |= facts.Exported | facts.Unscoped
		d.EndHead(at.After())
		g.initialize(c, d, nil, facts.Function)
		c.Accept(";")
		if d.Finish(*c); isModule {
			g.Export(name, d.Expr())
		}
	}
	c.Accept(";")
}

// exportObject reads the object of module.exports = { … }.
func (g *grammar) exportObject(c *scan.Cursor) {
	for item := range c.Inside().Split(",") {
		if item.After().Is(":") {
			item = item.After().After()
		}
		if item.After().Done() {
			g.exported[item.Text()] = true
		}
	}
	before := len(g.Declared())
	g.Export(facts.Whole, g.Infer(c.Expr()))
	for _, d := range g.Declared()[before:] {
		if d.Outer == nil {
			d.Flags |= facts.Exported
			if d.Kind == facts.Method {
				d.Kind = facts.Function
			}
		}
	}
}

// markExports applies the export statements to what they name, wherever that is.
func (g *grammar) markExports() {
	for _, d := range g.Declared() {
		d.Set(facts.Exported, g.exported[d.Name] && !d.Has(facts.Nested|facts.Unscoped))
	}
	for i, imp := range g.Parser.File.Imports {
		if g.plain[imp.Alias] {
			g.Parser.File.Imports[i].Flags |= facts.Reexported
		}
	}
}

// loadedPath returns the path of the require("path") or import("path") at c.
func loadedPath(c scan.Cursor) (string, bool) {
	argument := c.After().Inside()
	path, ok := argument.Unquote()
	return path, ok && c.IsAny("require", "import") && c.After().Is("(") && (argument.After().Done() || argument.After().Is(","))
}

// loadCall reads require("path") or import("path") and returns the module.
func (g *grammar) loadCall(c *scan.Cursor, flags facts.ImportFlags) (*facts.Expr, bool) {
	path, ok := loadedPath(*c)
	if !ok {
		if c.Accept("import") { // import.meta, or a path that is computed
			return nil, true
		}
		return nil, false
	}
	if c.Is("import") || g.InFunction() {
		flags |= facts.Lazy
	}
	call := c.Take()
	c.Next()
	g.Import(facts.Import{Path: path, Flags: flags}, call.To(*c), call.To(*c))
	return &facts.Expr{Op: facts.Imported, Name: path, At: call.Offset()}, true
}

// requireDeclarator reads the value of `target = require("path")` as imports, if
// that is all there is to it.
func (g *grammar) requireDeclarator(c *scan.Cursor, target scan.Cursor) bool {
	path, ok := loadedPath(*c)
	if !ok || !c.Is("require") {
		return false
	}
	end := c.After().After()
	whole := facts.Import{Alias: target.Text()}
	if name := end.After(); end.Is(".") && name.IsWord() && target.IsName() {
		whole.Name, whole.NameAt, end = name.Text(), name.Offset(), name.After()
	}
	list := []specifier{{whole, target.To(end)}}
	if !target.IsName() {
		list = destructured(target)
	}
	if list == nil || !end.Done() && !end.IsAny(";", ",") && !end.EndsLine() {
		return false
	}
	var flags facts.ImportFlags
	if g.InFunction() {
		flags = facts.Lazy
	}
	g.Ignore(target.To(end))
	statement := target.To(end)
	if keyword, past := target.Before(), end; keyword.IsAny("const", "let", "var") && !end.Is(",") { // it declares nothing else
		past.Accept(";")
		statement = keyword.To(past)
	}
	g.imports(list, path, statement, flags)
	*c = end
	return true
}

// destructured returns the names of { a, b: c }, or nil for any other pattern.
func destructured(target scan.Cursor) []specifier {
	var list []specifier
	for item := range target.Inside().Split(",") {
		alias := item
		if item.After().Is(":") {
			alias = item.After().After()
		}
		if !target.Is("{") || !item.IsWord() || !alias.IsName() || !alias.After().Done() {
			return nil
		}
		list = append(list, specifier{facts.Import{Name: item.Text(), Alias: alias.Text(), NameAt: item.Offset()}, item})
	}
	return list
}
