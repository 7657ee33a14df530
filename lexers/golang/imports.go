package golang

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// mayBeInterface knows the standard library's interfaces by the way they are
// named, and nothing of other modules.
func mayBeInterface(importPath, name string) bool {
	const (
		concrete = `bytes.Buffer bytes.Reader strings.Builder strings.Reader strings.Replacer bufio.Reader bufio.Writer
			bufio.Scanner http.Header http.Server json.Decoder json.Encoder json.Number log.Logger slog.Logger time.Timer time.Ticker`
		others = `error any Interface Conn PacketConn Addr Error Context Hash Hash32 Hash64 FS File FileInfo DirEntry Node Expr Stmt
			Decl Spec Type Object Value Image Color Block BlockMode Stream AEAD Curve Source TB FileSystem CookieJar Token
			Signal State Var PublicKey PrivateKey SignerOpts ByteOrder ReaderAt WriterAt ReaderFrom WriterTo`
	)
	if first, _, _ := strings.Cut(importPath, "/"); strings.Contains(first, ".") {
		return true
	}
	if scan.Among(path.Base(importPath)+"."+name, concrete) {
		return false
	}
	return strings.HasSuffix(name, "er") || scan.Among(name, others)
}

// A module is a folder of the tree that has an import path.
type module struct{ path, dir string }

type resolver struct {
	tree     binding.Tree
	modules  []module            // every go.mod
	replaced map[string][]module // by the folder of the go.mod or go.work that says so
	packages map[string]binding.Module
}

func newResolver(tree binding.Tree) binding.Resolver {
	r := &resolver{tree: tree, replaced: map[string][]module{}, packages: map[string]binding.Module{}}
	for _, file := range tree.Named("go.mod") {
		r.modules = append(r.modules, module{modfile.ModulePath([]byte(tree.Read(file))), path.Dir(file)})
	}
	for _, file := range slices.Concat(tree.Named("go.mod"), tree.Named("go.work")) {
		r.replaced[path.Dir(file)] = append(r.replaced[path.Dir(file)], localReplacements(file, tree.Read(file))...)
	}
	return r
}

// localReplacements reads the `a => ./b` lines, which both kinds of file write
// alike. modfile's parsers refuse a whole file over one directive that is newer
// than they are.
func localReplacements(file, text string) []module {
	var list []module
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		left, right, _ := strings.Cut(strings.ReplaceAll(line, `"`, ""), "=>")
		from, to := strings.Fields(strings.TrimPrefix(strings.TrimSpace(left), "replace ")), strings.TrimSpace(right)
		if len(from) > 0 && strings.HasPrefix(to, ".") {
			list = append(list, module{from[0], path.Join(path.Dir(file), to)})
		}
	}
	return list
}

func (r *resolver) Resolve(from string, imp facts.Import) binding.Module {
	for _, dir := range r.folders(from, imp.Path) {
		// Only its own tests can import a command.
		if found := r.packageIn(dir); len(found.Files) > 0 && (found.Name != "main" || dir == path.Dir(from)) {
			return found
		}
	}
	if found := r.installed(from, imp.Path); len(found.Files) > 0 {
		return found
	}
	return binding.Module{Name: guessName(imp.Path), Missing: len(r.modules) == 0 && r.tree.HasDir(path.Base(imp.Path))}
}

// installed returns the package in the dependency with the longest path that has it.
func (r *resolver) installed(from, importPath string) binding.Module {
	if first, _, _ := strings.Cut(importPath, "/"); !strings.Contains(first, ".") {
		importPath = "std/" + importPath
	}
	for name := range binding.Above(importPath + "/.") {
		for _, dir := range r.tree.Installed(from, name) {
			if found := r.packageIn(path.Join(dir, importPath[len(name):])); len(found.Files) > 0 {
				return found
			}
		}
	}
	return binding.Module{}
}

// Homes returns the files of the namespace's folder.
func (r *resolver) Homes(_, namespace, _ string) []string {
	return r.packageIn(path.Dir(strings.ReplaceAll(namespace, "\x00", "."))).Files
}

// folders returns where the package may be, the likeliest first.
func (r *resolver) folders(from, importPath string) []string {
	var modules, others []module
	var vendored []string
	for dir := range binding.Above(from) {
		modules = append(modules, r.replaced[dir]...)
		vendored = append(vendored, path.Join(dir, "vendor", importPath))
	}
	for _, m := range r.modules {
		if binding.Within(from, m.dir) {
			modules = append(modules, m)
		} else {
			others = append(others, m)
		}
	}
	modules = append(modules, others...)
	slices.SortStableFunc(modules, func(a, b module) int { return len(b.path) - len(a.path) })
	var dirs []string
	for _, m := range modules {
		if rest, ok := strings.CutPrefix(importPath+"/", m.path+"/"); ok {
			dirs = append(dirs, path.Join(m.dir, rest))
		} else if m.path == "std" { // the standard library's paths have no prefix
			dirs = append(dirs, path.Join(m.dir, importPath))
		}
	}
	return append(dirs, vendored...)
}

// packageIn returns the package that an import of dir means. Files that the
// build leaves out may declare others beside it.
func (r *resolver) packageIn(dir string) binding.Module {
	found, ok := r.packages[dir]
	if ok {
		return found
	}
	files := map[string][]string{}
	for _, file := range r.tree.Files(dir) {
		if name := r.tree.Package(file); name != "" && strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
			files[name] = append(files[name], file)
		}
	}
	if len(files) > 0 {
		name := slices.MaxFunc(slices.Sorted(maps.Keys(files)), func(a, b string) int {
			return cmp.Or(likelihood(a, dir)-likelihood(b, dir), len(files[a])-len(files[b]))
		})
		found = binding.Module{Files: files[name], Name: name, Namespace: r.Namespace(files[name][0], name)}
	}
	r.packages[dir] = found
	return found
}

// likelihood ranks a name as that of the real package in dir.
func likelihood(name, dir string) int {
	switch name {
	case guessName(dir):
		return 1
	case "main", "ignore": // what generators usually say
		return -1
	}
	return 0
}

// guessName returns the usual name of the package at an import path.
func guessName(importPath string) string {
	dir, name := path.Split(importPath)
	if dir != "" && len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		name = path.Base(dir)
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return strings.ReplaceAll(strings.TrimSuffix(name, "-go"), "-", "")
}

// Namespace is the folder and the package's name, as one undotted part.
func (r *resolver) Namespace(file, pkg string) string {
	return strings.ReplaceAll(path.Dir(file), ".", "\x00") + "/" + pkg
}

// Words has the import path of a module's root, which need not name its folder.
func (r *resolver) Words(file string) []string {
	var words []string
	for _, m := range r.modules {
		if m.dir == path.Dir(file) {
			words = append(words, m.path)
		}
	}
	for _, list := range r.replaced {
		for _, m := range list {
			if m.dir == path.Dir(file) {
				words = append(words, m.path)
			}
		}
	}
	return words
}
