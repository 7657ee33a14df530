package javascript

import (
	"encoding/json"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/data"
	"code-mcp/lexers/scan"
)

// A manifest is a package.json in the tree.
type manifest struct {
	Name, Source, Types, Module, Main string
	Exports, Imports                  targets
	Workspaces                        workspaces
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
	if text := r.tree.Read(path.Join(m.dir, "pnpm-workspace.yaml")); text != "" {
		m.Workspaces = append(m.Workspaces, data.YAMLList(text, "packages")...)
	}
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

// workspaces are the patterns of a workspace's folders. Yarn may put them in an object.
type workspaces []string

func (w *workspaces) UnmarshalJSON(data []byte) error {
	var nested struct{ Packages []string }
	if json.Unmarshal(data, &nested) != nil {
		_ = json.Unmarshal(data, &nested.Packages) // anything else lists nothing
	}
	*w = nested.Packages
	return nil
}

// lists reports whether m is the root of a workspace that has the package.
func (m *manifest) lists(member *manifest) bool {
	listed := false
	for _, pattern := range m.Workspaces {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if matches, _ := doublestar.Match(path.Join(m.dir, pattern), member.dir); matches {
			listed = !excludes
		}
	}
	return listed
}

// packagesFor returns the packages that spec may lie in. Of several with one name,
// the file's own comes first, then that of the nearest workspace around it.
func (r *resolver) packagesFor(from, spec string) []*manifest {
	var named []*manifest
	for _, m := range r.manifests() {
		if m.Name != "" && strings.HasPrefix(spec+"/", m.Name+"/") {
			named = append(named, m)
		}
	}
	if len(named) < 2 {
		return named
	}
	for around := range r.manifestsAbove(from) {
		if i := slices.IndexFunc(named, func(m *manifest) bool { return m == around || around.lists(m) }); i >= 0 {
			return named[i : i+1]
		}
	}
	return named
}

// manifestsAbove yields the packages around a file, the nearest first.
func (r *resolver) manifestsAbove(file string) iter.Seq[*manifest] {
	return func(yield func(*manifest) bool) {
		for dir := range binding.Above(file) {
			for _, m := range r.manifests() {
				if m.dir == dir && !yield(m) {
					return
				}
			}
		}
	}
}

// packaged returns the files that the tree's own packages give for spec.
func (r *resolver) packaged(from, spec string) []string {
	if strings.HasPrefix(spec, "#") {
		for m := range r.manifestsAbove(from) {
			if files := r.branches(m, m.Imports, spec); files != nil {
				return files
			}
		}
	}
	for _, m := range r.packagesFor(from, spec) {
		subpath := "." + spec[len(m.Name):]
		if files := r.branches(m, m.Exports, subpath); files != nil {
			return files
		}
		if files := r.loadFirst(m.entries(subpath)); files != nil {
			return files
		}
	}
	return nil
}

// branches returns the source file of each condition that m has for a key.
func (r *resolver) branches(m *manifest, t targets, key string) []string {
	var files []string
	for _, target := range expand(t.aliases(m.dir), key) {
		for _, file := range r.loadFirst(m.sources([]string{target})) {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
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

const builtFolders = "dist lib libesm libcjs build out esm cjs es types"

// builtFrom returns the source of a file that a package's build writes, and that is not in the tree.
func (r *resolver) builtFrom(file string) []string {
	for m := range r.manifestsAbove(file) {
		return r.loadFirst(slices.DeleteFunc(m.sources([]string{file}), func(source string) bool {
			return !binding.Within(source, path.Join(m.dir, "src"))
		}))
	}
	return nil
}

// sources adds, to paths in a folder of built files, those of their likely sources.
func (m *manifest) sources(paths []string) []string {
	var all []string
	for _, file := range paths {
		parts := strings.Split(strings.TrimPrefix(file, m.dir+"/"), "/")
		n := 0
		for n < len(parts)-1 && scan.Among(parts[n], builtFolders) {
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
