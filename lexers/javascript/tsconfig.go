package javascript

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"code-mcp/lexers/binding"
)

// A tsconfig is what a tsconfig.json or jsconfig.json says about imports, with
// what it extends. Its folders are relative to the tree's root, or to configDir.
type tsconfig struct {
	dir        string
	baseURL    string // "" if it has none
	paths      map[string][]string
	pathsDir   string // the folder of the file that has the paths
	references []*tsconfig
}

// configDir stands for the folder of the configuration in use, whichever file of
// those that it extends has it.
const configDir = "${configDir}"

// locate returns where a path leads that is written for the folder dir.
func (c *tsconfig) locate(dir, written string) string {
	if rest, ok := strings.CutPrefix(written, configDir); ok {
		return path.Join(c.dir, rest)
	}
	return path.Join(dir, written)
}

// aliases returns those of its own paths. A base URL is an alias for every import.
func (c *tsconfig) aliases() []alias {
	var aliases []alias
	base := c.locate(".", cmp.Or(c.baseURL, c.pathsDir))
	for _, pattern := range slices.Sorted(maps.Keys(c.paths)) {
		a := alias{pattern: pattern}
		for _, target := range c.paths[pattern] {
			a.targets = append(a.targets, c.locate(base, target))
		}
		aliases = append(aliases, a)
	}
	if c.baseURL != "" {
		aliases = append(aliases, alias{"*", []string{path.Join(base, "*")}})
	}
	return aliases
}

// aliasesOf returns those that the configurations in a folder give, in the order
// in which they are tried.
func (r *resolver) aliasesOf(dir string) []alias {
	aliases, known := r.aliases[dir]
	if known {
		return aliases
	}
	for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
		config := r.config(path.Join(dir, name), 0)
		aliases = append(aliases, config.aliases()...)
		// A root configuration often only points at those that have the options.
		for _, reference := range config.references {
			aliases = append(aliases, reference.aliases()...)
		}
	}
	r.aliases[dir] = bySpecificity(append(aliases, r.bundlerAliases(dir)...))
	return r.aliases[dir]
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
		for _, a := range r.aliasesOf(dir) {
			paths = append(paths, substitute(a.pattern, spec, a.targets)...)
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
	config = &tsconfig{dir: path.Dir(file)}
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
	options := written.CompilerOptions
	for _, spec := range written.Extends {
		base := r.config(r.configFile(file, spec), depth+1)
		if base.baseURL != "" {
			config.baseURL = base.baseURL
		}
		if base.paths != nil {
			config.paths, config.pathsDir = base.paths, base.pathsDir
		}
	}
	if options.BaseURL != nil {
		if config.baseURL = *options.BaseURL; !strings.HasPrefix(config.baseURL, configDir) {
			config.baseURL = path.Join(config.dir, config.baseURL)
		}
	}
	if options.Paths != nil {
		config.paths, config.pathsDir = options.Paths, config.dir
	}
	for _, reference := range written.References {
		config.references = append(config.references, r.config(r.configFile(file, reference.Path), depth+1))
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
	bases := []string{path.Join(path.Dir(from), spec)}
	for _, m := range r.packagesFor(from, spec) {
		bases = append(bases, m.entries("."+spec[len(m.Name):])...)
	}
	for _, base := range bases {
		for _, file := range []string{base, base + ".json", path.Join(base, "tsconfig.json")} {
			if r.tree.Has(file) {
				return file
			}
		}
	}
	return ""
}
