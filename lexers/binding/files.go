package binding

import (
	"path"
	"strings"

	"code-mcp/lexers/facts"
)

// ByFile is the import rules of a language whose imports name files that some
// search path, which the tree does not state, leads to.
type ByFile struct {
	// Spellings returns the paths that an import may mean, the likeliest first. If
	// nil, that is the path as written.
	Spellings func(written string) []string
	// Folders is set if the tree may hold several programs that use the same names,
	// so that a name means the declaration in its own folder if there is one.
	Folders bool
}

// Resolver is the [Semantics.Resolver] of these rules.
func (f ByFile) Resolver(tree Tree) Resolver { return fileResolver{ByFile: f, tree: tree} }

type fileResolver struct {
	ByName
	ByFile
	tree Tree
}

func (r fileResolver) Resolve(from string, imp facts.Import) Module {
	spellings := []string{imp.Path}
	if r.Spellings != nil {
		spellings = r.Spellings(imp.Path)
	}
	if file := FindFile(r.tree, from, spellings...); file != "" {
		return Module{Files: []string{file}}
	}
	return Module{Missing: strings.HasPrefix(imp.Path, ".")}
}

// Words returns the name of the file without the underscore that marks it as a part.
func (fileResolver) Words(file string) []string {
	if name, ok := strings.CutPrefix(path.Base(file), "_"); ok {
		return []string{strings.TrimSuffix(name, path.Ext(name))}
	}
	return nil
}

func (r fileResolver) Project(file string) string {
	if r.Folders {
		return path.Dir(file)
	}
	return ""
}

// FindFile returns the file that one of the paths names: from the folder of the
// file from or one above it, or else as the ending of the nearest such file. It
// returns "" if there is none.
func FindFile(tree Tree, from string, paths ...string) string {
	for dir := range Above(from) {
		for _, written := range paths {
			if file := path.Join(dir, written); file != from && tree.Has(file) {
				return file
			}
		}
	}
	best := ""
	for _, written := range paths {
		for _, file := range tree.Named(path.Base(written)) {
			isNearer := best == "" || sharedStart(file, from) > sharedStart(best, from)
			if file != from && strings.HasSuffix(file, "/"+written) && isNearer {
				best = file
			}
		}
	}
	return best
}

// sharedStart returns how many folders two paths begin with in common.
func sharedStart(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return strings.Count(a[:n], "/")
}
