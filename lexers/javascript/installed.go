package javascript

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
)

// This file follows imports into dependencies, and within them. As in TypeScript,
// declarations come before the code that they describe.

var (
	declarationEndings = []string{".d.ts", ".d.mts", ".d.cts", ".ts", ".tsx"}
	codeEndings        = []string{".js", ".mjs", ".cjs", ".jsx"}
)

// fromDependency resolves an import that no setting of the project applies to.
func (r *resolver) fromDependency(from, spec string, relative bool) binding.Module {
	if !relative {
		return r.installed(from, spec)
	}
	for _, endings := range [][]string{declarationEndings, codeEndings} {
		if file := r.installedFile(path.Join(path.Dir(from), spec), endings); file != "" {
			return binding.Module{Files: []string{file}}
		}
	}
	return binding.Module{Missing: true}
}

// installed returns a package's own types, else those under @types, else its code.
func (r *resolver) installed(from, spec string) binding.Module {
	name, subpath := splitPackage(spec)
	if name == "" {
		return binding.Module{}
	}
	types := "@types/" + strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1)
	for _, try := range []struct {
		name    string
		endings []string
	}{{name, declarationEndings}, {types, declarationEndings}, {name, codeEndings}} {
		for _, dir := range r.tree.Installed(from, try.name) {
			for _, entry := range r.installedEntries(dir, subpath) {
				if file := r.installedFile(entry, try.endings); file != "" {
					return binding.Module{Files: []string{file}}
				}
			}
		}
	}
	return r.builtIn(from, strings.TrimPrefix(spec, "node:"))
}

// builtIn finds a module of Node in its types, which have a `declare module` for each.
func (r *resolver) builtIn(from, name string) binding.Module {
	for _, dir := range r.tree.Installed(from, "@types/node") {
		file := path.Join(dir, name+".d.ts")
		if !r.tree.Has(file) {
			continue
		}
		for _, s := range r.tree.Facts(file).Symbols {
			if hasOwnNames := s.Parent >= 0; hasOwnNames {
				module, _, _ := strings.Cut(s.Name, ".")
				if strings.TrimPrefix(module, "node:") == name {
					return binding.Module{Files: []string{file}, Inside: module}
				}
			}
		}
	}
	return binding.Module{}
}

// splitPackage parts "@a/b/c" into "@a/b" and "./c".
func splitPackage(spec string) (name, subpath string) {
	parts, n := strings.Split(spec, "/"), 1
	if strings.HasPrefix(spec, "@") {
		n = min(2, len(parts))
	}
	name = strings.Join(parts[:n], "/")
	return name, "." + spec[len(name):]
}

// installedEntries returns the paths that may hold a subpath of the package in dir.
func (r *resolver) installedEntries(dir, subpath string) []string {
	m := readJSON[struct {
		Types, Typings, Main string
		Exports              targets
	}](r.tree.Read(path.Join(dir, "package.json")))
	paths := expand(m.Exports.aliases(dir), subpath)
	for _, main := range []string{m.Types, m.Typings, m.Main} {
		if main != "" && subpath == "." {
			paths = append(paths, path.Join(dir, main))
		}
	}
	// Of the conditions, "types" comes first, and none that leads to unbuilt source.
	slices.SortStableFunc(paths, func(a, b string) int { return declarationRank(a) - declarationRank(b) })
	return slices.DeleteFunc(append(paths, path.Join(dir, subpath)), func(entry string) bool { return !binding.Within(entry+"/", dir) })
}

func declarationRank(file string) int {
	if at := slices.IndexFunc(declarationEndings[:3], func(ending string) bool { return strings.HasSuffix(file, ending) }); at >= 0 {
		return at
	}
	return len(declarationEndings)
}

// installedFile returns the file with one of the endings that a path stands for, or "".
func (r *resolver) installedFile(base string, endings []string) string {
	candidates, ext := []string{}, path.Ext(base)
	if slices.Contains(endings, ext) || strings.HasSuffix(base, ".d"+ext) && slices.Contains(endings, ".d"+ext) {
		candidates = append(candidates, base)
	}
	stems := []string{base, path.Join(base, "index")}
	if slices.Contains(codeEndings, ext) {
		stems = append(stems, strings.TrimSuffix(base, ext))
		if beside := ".d" + strings.Replace(ext, "js", "ts", 1); slices.Contains(endings, beside) {
			candidates = append(candidates, strings.TrimSuffix(base, ext)+beside)
		}
	}
	for _, stem := range stems {
		for _, ending := range endings {
			candidates = append(candidates, stem+ending)
		}
	}
	if i := slices.IndexFunc(candidates, r.tree.Has); i >= 0 {
		return candidates[i]
	}
	return ""
}
