package python

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

type resolver struct {
	binding.ByName
	tree  binding.Tree
	roots map[string][]string // for each top-level package, the folders that hold one
}

func (r *resolver) Resolve(from string, imp facts.Import) binding.Module {
	if imp.Path == fixtures {
		return r.conftests(from)
	}
	imp.Path = strings.ReplaceAll(imp.Path, " ", "") // from . a import b
	name := strings.TrimLeft(imp.Path, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(imp.Path) - len(name); dots > 0 {
		found := r.module(path.Join(path.Dir(from), strings.Repeat("../", dots-1), relative))
		found.Missing = found.Files == nil && !found.Folder
		return found
	}
	// A real package or module anywhere wins over a mere folder of that name.
	first, _, _ := strings.Cut(name, ".")
	if r.tree.IsInstalled(from) {
		return r.installed(from, first, relative)
	}
	var folder binding.Module
	for _, root := range r.searchPath(from, first) {
		switch top := r.module(path.Join(root, first)); {
		case top.Files != nil:
			return r.module(path.Join(root, relative))
		case top.Folder && !folder.Folder && folder.Files == nil:
			folder = r.module(path.Join(root, relative))
		}
	}
	if folder.Folder || folder.Files != nil {
		return folder
	}
	if found := r.inOtherProject(relative); found.Files != nil || found.Folder {
		return found
	}
	return r.installed(from, first, relative)
}

// installed looks in the dependencies that have a top-level name, stubs first.
func (r *resolver) installed(from, first, module string) (found binding.Module) {
	for _, top := range []string{first + "-stubs", first} {
		for _, site := range r.tree.Installed(from, top) {
			if found = r.module(path.Join(site, top+module[len(first):])); found.Files != nil {
				return found
			}
		}
	}
	return found
}

// inOtherProject looks in the other projects of the tree, such as the members of a
// workspace, each of which may hold a part of one namespace package.
func (r *resolver) inOtherProject(module string) binding.Module {
	for _, manifest := range slices.Concat(r.tree.Named("pyproject.toml"), r.tree.Named("setup.py")) {
		if isSample(manifest) {
			continue
		}
		roots := []string{path.Join(path.Dir(manifest), "src")}
		if strings.Contains(module, "/") { // a lone name beside a manifest may be any script or folder
			roots = append(roots, path.Dir(manifest))
		}
		for _, root := range roots {
			if found := r.module(path.Join(root, module)); found.Files != nil || found.Folder {
				return found
			}
		}
	}
	return binding.Module{}
}

// fixtures is the path of a module that no source names: where pytest looks for
// a file's fixtures.
const fixtures = "<fixtures>"

func (r *resolver) conftests(from string) binding.Module {
	files := []string{from}
	for dir := range binding.Above(from) {
		files = append(files, path.Join(dir, "conftest.py"))
	}
	return binding.Module{Files: files}
}

// searchPath returns the folders in which the top-level name may be found: those
// above the file that are no packages, the usual source folders, and wherever
// else a package of that name lies.
func (r *resolver) searchPath(from, name string) []string {
	var roots []string
	for dir := range binding.Above(from) {
		if !r.isPackage(dir) || dir == "." {
			roots = append(roots, dir, path.Join(dir, "src"), path.Join(dir, "lib"))
		}
	}
	if r.roots == nil {
		r.roots = map[string][]string{}
		for _, file := range r.tree.Named("__init__.py") {
			if dir := path.Dir(file); !r.isPackage(path.Dir(dir)) && !isSample(dir) {
				r.roots[path.Base(dir)] = append(r.roots[path.Base(dir)], path.Dir(dir))
			}
		}
	}
	return append(roots, r.roots[name]...)
}

// isSample keeps a test's own `json` package from standing in for the real one.
func isSample(dir string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(dir), "/"), func(name string) bool {
		return strings.HasPrefix(name, "test") || strings.HasPrefix(name, "example") || name == "fixtures"
	})
}

func (r *resolver) isPackage(dir string) bool { return r.tree.Has(path.Join(dir, "__init__.py")) }

func (r *resolver) module(base string) binding.Module {
	code, stubs := []string{path.Join(base, "__init__.py"), base + ".py"}, []string{path.Join(base, "__init__.pyi"), base + ".pyi"}
	files := slices.Concat(code, stubs)
	if r.tree.IsInstalled(base) || r.tree.IsInstalled(base+".pyi") {
		files = slices.Concat(stubs, code)
	}
	for _, file := range files {
		if r.tree.Has(file) {
			return binding.Module{Files: []string{file}}
		}
	}
	return binding.Module{Folder: r.tree.HasDir(base)}
}

func (r *resolver) Submodule(module, name string) string {
	if strings.HasSuffix(module, ".") {
		return module + name
	}
	return module + "." + name
}
