package javascript

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// extensions are tried in this order after a path that has none.
var extensions = []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte", ".astro"}

type resolver struct {
	binding.ByName
	tree     binding.Tree
	configs  map[string]*tsconfig // by file
	aliases  map[string][]alias   // of the configurations in a folder
	packages []*manifest          // nil until needed
}

func (r *resolver) Resolve(from string, imp facts.Import) binding.Module {
	if imp.Path == ownModule {
		return binding.Module{Files: []string{from}}
	}
	if imp.Path == ownComponent {
		return r.componentOf(from)
	}
	spec, _, _ := strings.Cut(imp.Path, "?")
	if tag, ok := strings.CutPrefix(spec, "<"); ok {
		files := r.registered(from, strings.TrimSuffix(tag, ">"))
		if len(files) == 1 {
			return binding.Module{Files: files}
		}
		return binding.Module{Missing: len(files) > 1}
	}
	relative := spec == "." || spec == ".." || strings.HasPrefix(spec, "./") || strings.HasPrefix(spec, "../")
	if r.tree.IsInstalled(from) {
		return r.fromDependency(from, spec, relative)
	}
	candidates := []string{path.Join(path.Dir(from), spec)}
	if !relative {
		candidates = r.mapped(from, spec)
	}
	files := r.loadFirst(candidates)
	if files == nil && !relative {
		files = r.packaged(from, spec)
	}
	if files == nil && relative {
		files = r.builtFrom(candidates[0])
	}
	if files != nil {
		return binding.Module{Files: files, Variants: len(files) > 1}
	}
	// No package has such a name, so a bundler's alias must stand behind it.
	aliased := strings.HasPrefix(spec, "@/") || strings.IndexAny(spec, "~#$") == 0
	if relative || aliased {
		return binding.Module{Missing: true}
	}
	return r.installed(from, spec)
}

// loadFirst returns the source file of the first path that has one, or else the
// files that React Native chooses among by platform.
func (r *resolver) loadFirst(paths []string) []string {
	for _, base := range paths {
		if file := r.load(base); file != "" {
			return []string{file}
		}
	}
	var files []string
	for _, base := range paths {
		for _, platform := range []string{".ios", ".android", ".native", ".web"} {
			if file := r.file(base + platform); file != "" {
				files = append(files, file)
			}
		}
		if files != nil {
			break
		}
	}
	return files
}

// load returns the source file that a path stands for, or "".
func (r *resolver) load(base string) string {
	if file := r.file(base); file != "" {
		return file
	}
	if r.tree.Has(path.Join(base, "package.json")) {
		for _, entry := range r.readManifest(path.Join(base, "package.json")).entries(".") {
			if file := r.file(entry); file != "" {
				return file
			}
		}
	}
	return r.file(path.Join(base, "index"))
}

func (r *resolver) file(base string) string {
	var candidates []string
	switch ext := path.Ext(base); ext { // TypeScript names a source by its output
	case ".js", ".jsx", ".mjs", ".cjs":
		stem := strings.TrimSuffix(base, ext)
		candidates = []string{stem + strings.Replace(ext, "js", "ts", 1), stem + ".tsx", base, stem + ".d.ts"}
	default:
		candidates = []string{base}
	}
	for _, ext := range extensions {
		candidates = append(candidates, base+ext)
	}
	if i := slices.IndexFunc(candidates, r.tree.Has); i >= 0 {
		return candidates[i]
	}
	return ""
}

// Words returns the packages and the aliases without a star that lead to the file.
func (r *resolver) Words(file string) []string {
	words := tagNames(file)
	for _, m := range r.manifests() {
		if m.Name != "" && binding.Within(file, m.dir) {
			words = append(words, m.Name)
		}
		for key := range m.Imports.byKey {
			if binding.Within(file, m.dir) && slices.Contains(r.packaged(file, key), file) {
				words = append(words, key)
			}
		}
	}
	dirs := slices.Collect(binding.Above(file))
	for _, name := range slices.Concat(r.tree.Named("tsconfig.json"), r.tree.Named("jsconfig.json")) {
		dirs = append(dirs, path.Dir(name))
	}
	for _, dir := range dirs {
		for _, alias := range r.aliasesOf(dir) {
			if alias.pattern == "*" {
				continue
			}
			if slices.ContainsFunc(alias.targets, func(target string) bool { return r.load(target) == file }) {
				words = append(words, alias.pattern)
			}
		}
	}
	return words
}

// substitute matches spec against a pattern with at most one star, and returns
// the targets with their stars filled in.
func substitute(pattern, spec string, targets []string) []string {
	prefix, suffix, starred := strings.Cut(pattern, "*")
	middle, hasPrefix := strings.CutPrefix(spec, prefix)
	middle, hasSuffix := strings.CutSuffix(middle, suffix)
	if !hasPrefix || !hasSuffix || !starred && middle != "" {
		return nil
	}
	filled := make([]string, len(targets))
	for i, target := range targets {
		filled[i] = path.Clean(strings.ReplaceAll(target, "*", middle))
	}
	return filled
}

// An alias maps the import paths that match a pattern to paths in the tree.
type alias struct {
	pattern string
	targets []string
}

// bySpecificity returns the aliases with the most specific first.
func bySpecificity(aliases []alias) []alias {
	return slices.SortedStableFunc(slices.Values(aliases), func(a, b alias) int {
		return len(strings.TrimSuffix(b.pattern, "*")) - len(strings.TrimSuffix(a.pattern, "*"))
	})
}

// expand returns the paths that the first alias to match gives for spec.
func expand(aliases []alias, spec string) []string {
	for _, a := range bySpecificity(aliases) {
		if paths := substitute(a.pattern, spec, a.targets); paths != nil {
			return paths
		}
	}
	return nil
}
