package rust

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// filePrefix begins the Path of the import that `mod name;` makes.
const filePrefix = "./"

// A module is a file, or an inline module in one.
type module struct {
	file   string
	inside string // the name of the inline module's symbol
	dir    string // where the files of its modules lie
	scope  facts.Span
	parent *module
	crate  *crate
	// shared are the other modules that declare its file as theirs.
	shared []*module
	// isStray is set if no mod leads to its file, which any module may then include.
	isStray bool

	inline map[string]*module // of a file: every inline module in it
}

// A crate is one tree of modules.
type crate struct {
	root   *module
	files  []string
	macros map[string][]*module // where each macro is defined
}

func (m *module) parents() []*module {
	if m.parent == nil {
		return m.shared
	}
	return append([]*module{m.parent}, m.shared...)
}

// moduleOf returns the module that a file is.
func (r *resolver) moduleOf(file string) *module {
	if m := r.modules[file]; m != nil {
		return m
	}
	if manifests := r.above(file); len(manifests) > 0 && !r.walked[manifests[0]] {
		r.walked[manifests[0]] = true
		for _, root := range r.roots(manifests[0]) {
			r.addFile(root, path.Dir(root), nil)
		}
		return r.moduleOf(file)
	}
	// No mod leads here, or there is no manifest: go by where the file lies.
	var parent *module
	dir := ownFolder(file)
	if above := r.usualParent(file); above != "" {
		parent = r.moduleOf(above)
	} else {
		dir = path.Dir(file)
	}
	if m := r.modules[file]; m != nil { // a parent that no manifest leads to has declared it
		return m
	}
	m := r.addFile(file, dir, parent)
	m.isStray = true
	return m
}

// ownFolder returns where the modules of a file that is no root lie.
func ownFolder(file string) string {
	if path.Base(file) == "mod.rs" {
		return path.Dir(file)
	}
	return strings.TrimSuffix(file, ".rs")
}

// usualParent returns the file that would declare this one as its module, or "".
func (r *resolver) usualParent(file string) string {
	if name := path.Base(file); name == "lib.rs" || name == "main.rs" {
		return ""
	}
	dir := path.Dir(ownFolder(file))
	for _, parent := range []string{path.Join(dir, "mod.rs"), dir + ".rs", path.Join(dir, "lib.rs"), path.Join(dir, "main.rs")} {
		if parent != file && r.tree.Has(parent) {
			return parent
		}
	}
	return ""
}

// addFile places a file below parent, or at the root of a crate, with all the
// modules that it declares. A file that two crates share stays with the first.
func (r *resolver) addFile(file, dir string, parent *module) *module {
	if m := r.modules[file]; m != nil {
		if parent != nil && !slices.Contains(m.parents(), parent) {
			m.shared = append(m.shared, parent)
			parent.crate.files = append(parent.crate.files, file)
		}
		return m
	}
	m := &module{file: file, dir: dir, parent: parent, inline: map[string]*module{}}
	if parent == nil {
		m.crate = &crate{root: m, macros: map[string][]*module{}}
	} else {
		m.crate = parent.crate
	}
	r.modules[file], m.crate.files = m, append(m.crate.files, file)
	for _, s := range r.facts(file).Symbols {
		switch {
		case s.Kind == facts.Module && !s.Has(facts.Prototype):
			outer := r.moduleAt(m, s.Parent)
			m.inline[s.Name] = &module{
				file: file, inside: s.Name, dir: path.Join(outer.dir, s.ShortName()), scope: s.Body, parent: outer, crate: m.crate,
			}
		case s.Kind == facts.Macro && !s.Has(facts.Nested):
			if home := r.moduleAt(m, s.Parent); !slices.Contains(m.crate.macros[s.ShortName()], home) {
				m.crate.macros[s.ShortName()] = append(m.crate.macros[s.ShortName()], home)
			}
		}
	}
	for _, imp := range r.facts(file).Imports {
		if strings.HasPrefix(imp.Path, filePrefix) {
			r.declared(r.around(m, imp.Item.Start), imp.Path)
		}
	}
	return m
}

// declared returns the module that a `mod` in parent leads to, or nil.
func (r *resolver) declared(parent *module, importPath string) *module {
	if strings.HasSuffix(importPath, ".rs") { // #[path]
		dir := parent.dir
		if parent.inside == "" {
			dir = path.Dir(parent.file)
		}
		if file := path.Join(dir, importPath); r.tree.Has(file) {
			return r.addFile(file, path.Dir(file), parent)
		}
		return nil
	}
	dir := path.Join(parent.dir, importPath)
	for _, file := range []string{dir + ".rs", path.Join(dir, "mod.rs")} {
		if r.tree.Has(file) {
			return r.addFile(file, dir, parent)
		}
	}
	return nil
}

// around returns the innermost module at an offset of a file.
func (r *resolver) around(file *module, at int) *module {
	return r.moduleAt(file, r.facts(file.file).Enclosing(at))
}

// moduleAt returns the innermost module that is, or holds, a file's ith symbol.
func (r *resolver) moduleAt(file *module, i int) *module {
	for symbols := r.facts(file.file).Symbols; i >= 0; i = symbols[i].Parent {
		if m := file.inline[symbols[i].Name]; m != nil && symbols[i].Kind == facts.Module {
			return m
		}
	}
	return file
}

func (r *resolver) facts(file string) *facts.File {
	if f := r.tree.Facts(file); f != nil {
		return f
	}
	return &facts.File{}
}
