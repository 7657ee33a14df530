package dart

import (
	"path"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// directive reads a library, import, export or part directive, if one is at c.
func (g *grammar) directive(c *scan.Cursor, start scan.Cursor) bool {
	keyword, next := c.Text(), c.After()
	switch {
	case keyword == "library" && (next.IsName() || next.Is(";")):
		g.Parser.File.Package = c.Statement().After().Source()
		g.Ignore(start.To(*c))
		g.Preamble(*c)
	case keyword == "part" && next.Is("of"):
		item := c.Statement().After().After()
		library, isURI := item.Unquote()
		if !isURI {
			library = item.Source()
		}
		g.hasParts = true
		g.Import(facts.Import{Path: library, Flags: facts.PartOf}, item, start.To(*c))
		g.Ignore(start.To(*c))
	case next.Kind() == scan.String && (keyword == "import" || keyword == "export" || keyword == "part"):
		rest := c.Statement().After()
		g.hasParts = g.hasParts || keyword == "part"
		g.imports(keyword, rest, start.To(*c))
		g.Ignore(start.To(*c))
	default:
		return false
	}
	return true
}

// imports reads what follows the keyword of an import, an export or a part.
func (g *grammar) imports(keyword string, c, statement scan.Cursor) {
	whole := facts.Import{Name: facts.All}
	switch keyword {
	case "export":
		whole.Flags = facts.Reexported | facts.Unbound
	case "part":
		whole.Flags = facts.Reexported | facts.HasPart
	}
	uris := []scan.Cursor{c.Take().To(c)}
	for c.Accept("if") { // each platform may take another file
		c.Next()
		uris = append(uris, c.Take().To(c))
	}
	if c.Accept("deferred") {
		whole.Flags |= facts.Lazy
	}
	if c.Accept("as") {
		whole.Name, whole.Alias = "", c.Take().Text()
		uris[0] = uris[0].To(c)
	}
	const most = 8 // keeps files times names linear
	for _, uri := range uris[:min(len(uris), most)] {
		whole.Path, _ = uri.Unquote()
		if whole.Alias != "" || c.Find("show").Done() {
			g.Import(whole, uri, statement)
		}
		g.combinators(c, whole, statement)
	}
}

// combinators adds an import for each name that is shown or hidden.
func (g *grammar) combinators(c scan.Cursor, whole facts.Import, statement scan.Cursor) {
	for c.IsAny("show", "hide") {
		hides := c.Take().Is("hide")
		for more := true; more && c.IsWord(); more = c.Accept(",") {
			imp := facts.Import{Path: whole.Path, Name: c.Text(), NameAt: c.Offset(), Flags: whole.Flags}
			if hides {
				imp.Flags |= facts.Hidden
			} else if whole.Alias == "" {
				imp.Alias = imp.Name
			}
			g.Import(imp, c.Take().To(c), statement)
		}
	}
}

type resolver struct {
	binding.ByName
	tree binding.Tree
	// packages gives the folders of the packages that have a name.
	packages func() map[string][]string
}

func newResolver(tree binding.Tree) binding.Resolver {
	return resolver{tree: tree, packages: sync.OnceValue(func() map[string][]string {
		packages := map[string][]string{}
		for _, pubspec := range tree.Named("pubspec.yaml") {
			name := packageName(tree.Read(pubspec))
			packages[name] = append(packages[name], path.Dir(pubspec))
		}
		return packages
	})}
}

func packageName(pubspec string) string {
	for line := range strings.Lines(strings.TrimPrefix(pubspec, "\uFEFF")) {
		if value, ok := strings.CutPrefix(line, "name:"); ok {
			value, _, _ = strings.Cut(value, "#")
			return strings.Trim(value, " \t\r\n'\"")
		}
	}
	return ""
}

// Resolve follows a package: or a relative URI, or the name of a part's library.
func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	file := path.Join(path.Dir(from), imp.Path)
	switch uri, isPackage := strings.CutPrefix(imp.Path, "package:"); {
	case imp.Flags&facts.PartOf != 0 && !isPackage && !r.tree.Has(file):
		file = r.libraryOf(from)
	case isPackage:
		name, rest, _ := strings.Cut(uri, "/")
		dirs := r.packages()[name]
		if len(dirs) == 0 {
			// Without any pubspec, there is no telling whose package it is.
			return binding.Module{Missing: len(r.packages()) == 0 && r.tree.Has("lib/"+rest)}
		}
		file = path.Join(slices.MaxFunc(dirs, func(a, b string) int { return nearness(from, a) - nearness(from, b) }), "lib", rest)
	case strings.Contains(imp.Path, ":"):
		return binding.Module{}
	}
	if !r.tree.Has(file) {
		return binding.Module{Missing: true}
	}
	return binding.Module{Files: []string{file}}
}

// nearness is the length of the part of dir that file shares.
func nearness(file, dir string) int {
	for !binding.Within(file, dir) {
		dir = path.Dir(dir)
	}
	return len(dir)
}

// libraryOf returns the file that has this part, looking in its folder and upwards.
func (r resolver) libraryOf(part string) string {
	for dir := range binding.Above(part) {
		for _, file := range r.tree.Files(dir) {
			if r.tree.Package(file) != "" && slices.ContainsFunc(r.tree.Facts(file).Imports, func(imp facts.Import) bool {
				return imp.Flags&facts.HasPart != 0 && path.Join(dir, imp.Path) == part
			}) {
				return file
			}
		}
	}
	return ""
}

// Words returns the name of the library that the file declares, which its parts may use.
func (r resolver) Words(file string) []string { return strings.Fields(r.tree.Package(file)) }
