package javascript

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"code-mcp/lexers/binding"
)

// A tsconfig is what a tsconfig.json or jsconfig.json says about imports, with
// what it extends. Its paths are relative to the tree's root.
type tsconfig struct {
	baseURL string // "" if it has none
	aliases []alias
}

// A stringList is one string or several.
type stringList []string

func (l *stringList) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) == nil {
		*l = []string{one}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(l))
}

// readJSON reads JSON with comments. What cannot be read stays empty: imports
// that needed it are then reported as not followed.
func readJSON[T any](text string) (value T) {
	if standard, err := hujson.Standardize([]byte(strings.TrimPrefix(text, "\uFEFF") + "\n")); err == nil {
		_ = json.Unmarshal(standard, &value) // a field of another type costs only that field
	}
	return value
}

// mapped returns the paths that the configurations above a file give for spec.
func (r *resolver) mapped(from, spec string) []string {
	var paths []string
	for dir := range binding.Above(from) {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			config := r.config(path.Join(dir, name), 0)
			if paths = append(paths, expand(config.aliases, spec)...); config.baseURL != "" {
				paths = append(paths, path.Join(config.baseURL, spec))
			}
		}
		if r.tree.Has(path.Join(dir, "package.json")) || dir == "." && r.packageDir(from) == dir {
			paths = append(paths, conventional(dir, spec)...)
		}
	}
	return paths
}

// conventional returns the paths that the usual aliases give for spec in the
// package at dir. SvelteKit and Nuxt write them into files that git ignores.
func conventional(dir, spec string) []string {
	switch alias, rest, _ := strings.Cut(spec, "/"); alias {
	case "$lib":
		return []string{path.Join(dir, "src/lib", rest)}
	case "@", "~":
		return []string{path.Join(dir, "src", rest), path.Join(dir, "app", rest), path.Join(dir, rest)}
	case "@@", "~~":
		return []string{path.Join(dir, rest)}
	}
	return nil
}

func (r *resolver) config(file string, depth int) *tsconfig {
	const deepest = 20
	config := r.configs[file]
	if config != nil {
		return config
	}
	config = &tsconfig{}
	if r.configs[file] = config; depth > deepest || !r.tree.Has(file) {
		return config
	}
	written := readJSON[struct {
		Extends         stringList
		References      []struct{ Path string }
		CompilerOptions struct {
			BaseURL *string
			Paths   map[string][]string
		}
	}](r.tree.Read(file))
	dir, options := path.Dir(file), written.CompilerOptions
	for _, spec := range written.Extends {
		base := r.config(r.configFile(file, spec), depth+1)
		if base.baseURL != "" {
			config.baseURL = base.baseURL
		}
		if base.aliases != nil {
			config.aliases = base.aliases
		}
	}
	if options.BaseURL != nil {
		config.baseURL = path.Join(dir, *options.BaseURL)
	}
	if options.Paths != nil {
		if config.baseURL != "" {
			dir = config.baseURL
		}
		config.aliases = aliasesIn(dir, options.Paths)
	}
	// A root configuration often only points at those that have the options.
	for _, reference := range written.References {
		config.aliases = slices.Concat(config.aliases, r.config(r.configFile(file, reference.Path), depth+1).aliases)
	}
	return config
}

func aliasesIn(dir string, patterns map[string][]string) []alias {
	aliases := make([]alias, 0, len(patterns))
	for _, pattern := range slices.Sorted(maps.Keys(patterns)) {
		a := alias{pattern: pattern}
		for _, target := range patterns[pattern] {
			a.targets = append(a.targets, path.Join(dir, target))
		}
		aliases = append(aliases, a)
	}
	return aliases
}

// configFile returns the configuration that another names by a path or a package.
func (r *resolver) configFile(from, spec string) string {
	for _, base := range append([]string{path.Join(path.Dir(from), spec)}, r.packaged(from, spec)...) {
		for _, file := range []string{base, base + ".json", path.Join(base, "tsconfig.json")} {
			if r.tree.Has(file) {
				return file
			}
		}
	}
	return ""
}
