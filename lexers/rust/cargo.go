package rust

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"code-mcp/lexers/binding"
)

// dependencies are a table of Cargo.toml. Each is a version or a table of its own.
type dependencies map[string]any

type dependencyTables struct {
	Normal dependencies `toml:"dependencies"`
	Dev    dependencies `toml:"dev-dependencies"`
	Build  dependencies `toml:"build-dependencies"`
}

type target struct {
	Name, Path string
	IsMacro    bool `toml:"proc-macro"`
}

// A manifest is a Cargo.toml.
type manifest struct {
	dependencyTables
	Package                   struct{ Name string }
	Lib                       target
	Bin, Test, Example, Bench []target
	Target                    map[string]dependencyTables
	Workspace                 dependencyTables
	Patch                     map[string]dependencies

	dir string
}

// manifest returns that of the folder, or nil if it has none.
func (r *resolver) manifest(dir string) *manifest {
	m, ok := r.manifests[dir]
	if file := path.Join(dir, "Cargo.toml"); !ok && r.tree.Has(file) {
		m = &manifest{dir: dir}
		// What cannot be decoded leaves the usual layout, and crates found by name.
		_ = toml.Unmarshal([]byte(strings.TrimPrefix(r.tree.Read(file), "\uFEFF")), m)
	}
	r.manifests[dir] = m
	return m
}

// above returns the manifests of the folders around a file, the nearest first.
func (r *resolver) above(file string) []*manifest {
	var list []*manifest
	for dir := range binding.Above(file) {
		if m := r.manifest(dir); m != nil {
			list = append(list, m)
		}
	}
	return list
}

func (r *resolver) allManifests() []*manifest {
	var list []*manifest
	for _, file := range r.tree.Named("Cargo.toml") {
		list = append(list, r.manifest(path.Dir(file)))
	}
	return list
}

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

func (m *manifest) libraryName() string {
	if m.Lib.Name != "" {
		return m.Lib.Name
	}
	return crateName(m.Package.Name)
}

func (m *manifest) library() string {
	if m.Lib.Path != "" {
		return path.Join(m.dir, m.Lib.Path)
	}
	return path.Join(m.dir, "src/lib.rs")
}

// roots returns the files that may be the roots of the package's crates.
func (r *resolver) roots(m *manifest) []string {
	files := []string{m.library(), path.Join(m.dir, "src/main.rs"), path.Join(m.dir, "build.rs")}
	for _, t := range slices.Concat(m.Bin, m.Test, m.Example, m.Bench) {
		files = append(files, path.Join(m.dir, t.Path))
	}
	for _, dir := range []string{"src/bin", "tests", "examples", "benches"} {
		files = append(files, r.tree.Files(path.Join(m.dir, dir))...)
	}
	return files
}

func (m *manifest) tables() []dependencies {
	tables := []dependencies{m.Normal, m.Dev, m.Build}
	for _, t := range m.Target {
		tables = append(tables, t.Normal, t.Dev, t.Build)
	}
	return tables
}

// A dependency says where a crate comes from.
type dependency struct {
	dir       string // its folder, if it is in the tree
	inherited bool   // the workspace says
	crate     string // the name of its package
}

// find returns the dependency that code knows by this name.
func (m *manifest) find(name string, tables ...dependencies) (dependency, bool) {
	for _, table := range tables {
		for key, entry := range table {
			if crateName(key) != name {
				continue
			}
			fields, _ := entry.(map[string]any)
			d := dependency{inherited: fields["workspace"] == true, crate: name}
			if renamed, ok := fields["package"].(string); ok {
				d.crate = crateName(renamed)
			}
			if dir, ok := fields["path"].(string); ok {
				d.dir = path.Join(m.dir, dir)
			}
			return d, true
		}
	}
	return dependency{}, false
}

// externalCrate returns the root of the crate that the file from knows by this
// name, or "" if that is outside the tree. known is false if it knows no such crate.
func (r *resolver) externalCrate(from, name string) (root string, known bool) {
	if isStandard(name) {
		return "", true
	}
	manifests := r.above(from)
	if len(manifests) > 0 {
		own := manifests[0]
		if d, ok := own.find(name, own.tables()...); ok {
			return r.dependencyRoot(from, d, name, manifests), true
		}
		if own.libraryName() == name {
			return own.library(), true
		}
	}
	// A library need not have the name of its package.
	for _, m := range r.allManifests() {
		if m.libraryName() == name {
			return m.library(), true
		}
	}
	return "", false
}

func (r *resolver) dependencyRoot(from string, d dependency, name string, manifests []*manifest) string {
	for _, m := range manifests {
		if shared, ok := m.find(name, m.Workspace.Normal); ok && d.inherited {
			d = shared
		}
		for _, patches := range m.Patch {
			if patch, ok := m.find(name, patches); ok && d.dir == "" {
				d = patch
			}
		}
	}
	if d.dir == "" {
		for _, dir := range r.tree.Installed(from, d.crate) {
			d.dir = dir
		}
	}
	if d.dir == "" || r.manifest(d.dir) == nil {
		return ""
	}
	return r.manifest(d.dir).library()
}

// crateNames returns the names that code may know the library at root by.
func (r *resolver) crateNames(root string) []string {
	var names []string
	for _, m := range r.allManifests() {
		if m.library() == root && m.libraryName() != "" {
			names = append(names, m.libraryName())
		}
		for _, table := range append(m.tables(), m.Workspace.Normal) {
			for key := range table {
				if d, _ := m.find(crateName(key), table); d.dir != "" && r.manifest(d.dir) != nil && r.manifest(d.dir).library() == root {
					names = append(names, crateName(key))
				}
			}
		}
	}
	return names
}
