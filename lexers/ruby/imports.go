package ruby

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/template"
)

// require reads a call that loads a file named by a literal. A path that is
// looked up in the load path, and not beside the file, is a System import.
func (g *grammar) require(c *scan.Cursor) bool {
	start, item := *c, firstArgument(*c)
	var imp facts.Import
	if start.Is("autoload") {
		if n, ok := literalName(item); ok {
			g.mention(n, &facts.Expr{Op: facts.SelfType, At: n.at})
		}
		item, imp.Flags = item.After().After(), facts.Lazy
	}
	var ok bool
	if imp.Path, ok = item.Unquote(); !ok {
		imp.Path, ok = expandedPath(item)
	} else if ok = !item.After().IsAny("+", "."); !start.Is("require_relative") {
		imp.Flags |= facts.System
	}
	if !ok || imp.Path == "" || item.Has(scan.NewLine) && !item.Before().IsAny(",", "(") {
		return false
	}
	if g.method != nil || g.blocks > 0 {
		imp.Flags |= facts.Lazy
	}
	c.Skip()
	g.arguments(c, nil)
	g.Import(imp, start.To(*c), start.To(*c))
	return true
}

// expandedPath returns where File.expand_path("a", __dir__) leads from the
// file's folder.
func expandedPath(c scan.Cursor) (string, bool) {
	call := c.After().After()
	arguments := call.After().Inside()
	file, ok := arguments.Unquote()
	if !ok || !c.Is("File") || !call.Is("expand_path") {
		return "", false
	}
	if from := arguments.After().After(); !from.Is("__FILE__") {
		return file, from.Is("__dir__")
	}
	return strings.CutPrefix(file, "../")
}

type resolver struct {
	binding.ByName
	tree binding.Tree
}

func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	if imp.Flags&facts.Template != 0 {
		return template.Resolve(r.tree, from, imp.Path)
	}
	file := imp.Path
	if !slices.Contains([]string{".rb", ".rake", ".ru"}, path.Ext(file)) {
		file += ".rb"
	}
	if imp.Flags&facts.System == 0 {
		if file = path.Join(path.Dir(from), file); r.tree.Has(file) {
			return binding.Module{Files: []string{file}}
		}
		return binding.Module{Missing: true}
	}
	if found := r.inLoadPath(from, file); found != "" {
		return binding.Module{Files: []string{found}}
	}
	return binding.Module{Missing: strings.HasPrefix(file, ".")}
}

// Words returns the name of a partial view, which its file has behind an underscore.
func (resolver) Words(file string) []string { return []string{template.Stem(file)} }

// inLoadPath looks where gems, test runners and Rails put their load paths: in
// the projects around the file first, then in any other gem of the tree.
func (r resolver) inLoadPath(from, file string) string {
	for dir := range binding.Above(from) {
		for _, root := range []string{"lib", "test", "spec"} {
			if found := path.Join(dir, root, file); found != from && r.tree.Has(found) {
				return found
			}
		}
	}
	if found := path.Clean(file); found != from && r.tree.Has(found) {
		return found
	}
	for _, found := range r.tree.Named(path.Base(file)) {
		root, ok := strings.CutSuffix(found, "/"+file)
		if ok && found != from && (path.Base(root) == "lib" || path.Base(path.Dir(root)) == "app") && !isSample(root) {
			return found
		}
	}
	return ""
}

// isSample keeps a test's own json.rb from standing in for the real one.
func isSample(dir string) bool {
	return slices.ContainsFunc(strings.Split(dir, "/"), func(name string) bool {
		return name == "test" || name == "spec" || name == "fixtures" || name == "examples"
	})
}
