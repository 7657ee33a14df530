package javascript

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/scan"
)

// A manifest is a package.json in the tree.
type manifest struct {
	Name, Source, Types, Module, Main string
	Exports, Imports                  targets
	dir                               string
}

// targets is a value of "exports" or "imports": a path, a list, or an object
// whose keys are subpaths or conditions.
type targets struct {
	paths []string // under every condition
	byKey map[string]targets
}

func (t *targets) UnmarshalJSON(data []byte) error {
	var one string
	var list []targets
	switch {
	case json.Unmarshal(data, &one) == nil:
		t.paths = []string{one}
	case json.Unmarshal(data, &list) != nil && json.Unmarshal(data, &t.byKey) == nil:
		for _, key := range slices.Sorted(maps.Keys(t.byKey)) {
			if strings.IndexAny(key, ".#") != 0 {
				list = append(list, t.byKey[key])
			}
		}
	}
	for _, item := range list {
		t.paths = append(t.paths, item.paths...)
	}
	return nil
}

func (t targets) aliases(dir string) []alias {
	patterns := map[string][]string{".": t.paths}
	for key, value := range t.byKey {
		patterns[key] = value.paths
	}
	return aliasesIn(dir, patterns)
}

func (r *resolver) readManifest(file string) *manifest {
	m := readJSON[manifest](r.tree.Read(file))
	m.dir = path.Dir(file)
	return &m
}

func (r *resolver) manifests() []*manifest {
	if r.packages == nil {
		r.packages = []*manifest{}
		for _, file := range r.tree.Named("package.json") {
			r.packages = append(r.packages, r.readManifest(file))
		}
	}
	return r.packages
}

// packaged returns the paths that the tree's own packages give for spec.
func (r *resolver) packaged(from, spec string) []string {
	var paths []string
	for _, m := range r.manifests() {
		if rest, ok := strings.CutPrefix(spec, m.Name); ok && m.Name != "" && (rest == "" || rest[0] == '/') {
			paths = append(paths, m.entries("."+rest)...)
		} else if strings.HasPrefix(spec, "#") && binding.Within(from, m.dir) {
			paths = append(m.sources(expand(m.Imports.aliases(m.dir), spec)), paths...)
		}
	}
	return paths
}

// entries returns the paths that may hold the package's subpath, such as "./a".
func (m *manifest) entries(subpath string) []string {
	paths := expand(m.Exports.aliases(m.dir), subpath)
	for _, main := range []string{m.Source, m.Module, m.Main, m.Types} {
		if main != "" && subpath == "." {
			paths = append(paths, path.Join(m.dir, main))
		}
	}
	return append(m.sources(paths), path.Join(m.dir, subpath), path.Join(m.dir, "src", subpath))
}

// sources adds, to paths in a folder of built files, those of their likely sources.
func (m *manifest) sources(paths []string) []string {
	const built = "dist lib build out esm cjs es types"
	var all []string
	for _, file := range paths {
		parts := strings.Split(strings.TrimPrefix(file, m.dir+"/"), "/")
		n := 0
		for n < len(parts)-1 && scan.Among(parts[n], built) {
			n++
		}
		if all = append(all, file); n > 0 {
			rest := path.Join(parts[n:]...)
			stem := strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), ".d")
			all = append(all, path.Join(m.dir, "src", stem), path.Join(m.dir, stem))
		}
	}
	return all
}
