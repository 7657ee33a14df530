package graph

import (
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// WithDependencies returns the graph in which names lead to the symbols of
// dependencies too. It is for a question about such a symbol; its users are still
// only the tree's.
func (g *Graph) WithDependencies() *Graph {
	wide := *g
	wide.binder, wide.heirs = g.binder.WithDependencies(), map[index.Decl][]index.Decl{}
	return &wide
}

// Installed returns the symbol of a dependency that a reference leaves the tree for.
func (g *Graph) Installed(r Reference) (Target, bool) {
	deep := g.deep(r.File)
	if deep == nil {
		return Target{}, false
	}
	refs := deep.Detail.Refs
	if i, found := slices.BinarySearchFunc(refs, r.At, func(ref facts.Ref, at int) int { return ref.At - at }); found {
		followed, _ := g.binder.Ref(r.File, &refs[i]).Followed()
		return firstInstalled(followed.Targets())
	}
	return Target{}, false
}

// ShortTarget returns a name for a dependency's symbol that is shorter than its path,
// if one leads there from the file, as github.com/a/b.Client.Do does.
func (g *Graph) ShortTarget(from *index.File, d index.Decl) (string, bool) {
	modules := g.importWords(d.File)
	if p := g.snap.Dependencies().Owner(d.File.Path); bind.Semantics(d.File).Scopes.By == binding.ByFolder {
		modules = []string{strings.TrimPrefix(p.Name+strings.TrimPrefix(path.Dir(d.File.Path), p.Path), "std/")}
	} else if d.File.Package != "" {
		modules = []string{d.File.Package}
	}
	wide := g.binder.WithDependencies()
	for _, module := range modules {
		targets, _ := wide.Imported(from, module, d.Symbol().Parts())
		if slices.ContainsFunc(targets, func(t Target) bool { return wide.Same(t.Decl, d) }) {
			return module + "." + d.Symbol().Name, true
		}
	}
	return "", false
}

func firstInstalled(targets []Target) (Target, bool) {
	if i := slices.IndexFunc(targets, func(t Target) bool { return t.File.Installed() }); i >= 0 {
		return targets[i], true
	}
	return Target{}, false
}

// followed returns what dependencies tell of a name that the tree does not explain:
// the symbols of the tree that it means, or else the target of a dependency's.
func followed(meaning bind.Meaning) (inTree []Target, outside string) {
	meaning, _ = meaning.Followed()
	inTree = slices.DeleteFunc(meaning.Targets(), func(t Target) bool { return t.File.Installed() })
	if t, ok := firstInstalled(meaning.Targets()); ok && len(inTree) == 0 {
		outside = label(t.Decl)
	}
	return inTree, outside
}

// A Found is what a name means in dependencies: symbols, or else the files of a module.
type Found struct {
	Symbols []index.Decl
	Files   []*index.File
	// Name is the whole of the name, if it began with what an import binds.
	Name string
}

func (f *Found) isEmpty() bool { return len(f.Symbols)+len(f.Files) == 0 }

// InDependencies finds a name as [Reference.External] has it, or as code writes it
// after an import: net/http.Client.Do, or http.Client.Do.
func (g *Graph) InDependencies(name string) Found {
	name = strings.Trim(strings.NewReplacer("::", ".", `\`, ".").Replace(name), ".")
	found := g.byImport(name, g.snap.Importing)
	if first, rest, _ := strings.Cut(name, "."); found.isEmpty() && !strings.Contains(first, "/") {
		for _, f := range oneInEachFolder(g.snap.Importing(first), g.snap.Mentioning(first)) {
			if bound := g.binder.Name(f, first, int(f.Size)).External(); bound != "" {
				name = strings.Trim(strings.ReplaceAll(bound, "::", ".")+"."+rest, ".")
				found = g.byImport(name, func(string) []*index.File { return []*index.File{f} })
				break
			}
		}
	}
	if found.isEmpty() && strings.ContainsAny(name, "./") {
		found = g.byImport(name, func(string) []*index.File { return g.oneOfEachFamily() })
	}
	found.Name = name
	return found
}

// byImport reads a name as an import's path and members of that, the longest path
// first. Files in different folders may get different versions.
func (g *Graph) byImport(name string, importers func(path string) []*index.File) (found Found) {
	wide, dependencies := g.WithDependencies(), g.snap.Dependencies()
	var members []string
	for module := name; found.isEmpty(); {
		for _, from := range oneInEachFolder(importers(module)) {
			targets, files := wide.binder.Imported(from, module, members)
			for _, t := range wide.distinct(targets) {
				if !slices.Contains(found.Symbols, t.Decl) && dependencies.Owner(t.File.Path) != nil {
					found.Symbols = append(found.Symbols, t.Decl)
				}
			}
			for _, f := range files {
				if !slices.Contains(found.Files, f) && dependencies.Owner(f.Path) != nil {
					found.Files = append(found.Files, f)
				}
			}
		}
		dot := strings.LastIndexByte(module, '.')
		if dot <= strings.LastIndexByte(module, '/') {
			break
		}
		module, members = module[:dot], append([]string{module[dot+1:]}, members...)
	}
	return found
}

func oneInEachFolder(lists ...[]*index.File) (files []*index.File) {
	const most = 40
	seen := map[[2]string]bool{}
	for _, f := range slices.Concat(lists...) {
		if key := [2]string{path.Dir(f.Path), f.Language}; f.IsProgram() && !seen[key] && len(files) < most {
			seen[key], files = true, append(files, f)
		}
	}
	return files
}

// oneOfEachFamily stands in for the importers of what no file imports yet.
func (g *Graph) oneOfEachFamily() (files []*index.File) {
	seen := map[string]bool{}
	for _, f := range g.snap.Files() {
		if f.IsProgram() && !seen[f.Language] {
			if seen[f.Language] = true; g.snap.Dependencies().Serves(bind.Semantics(f).Family) {
				files = append(files, f)
			}
		}
	}
	return files
}

// importWords returns what the imports that lead into the dependency of a file say.
func (g *Graph) importWords(f *index.File) (words []string) {
	if !f.Installed() {
		return nil
	}
	for _, key := range g.snap.Dependencies().Owner(f.Path).Keys() {
		words = append(words, strings.TrimSuffix(strings.TrimPrefix(key, "@types/"), "-stubs"))
	}
	return words
}

// addImporters adds the files that import from the target's dependency, which may
// offer it under any name.
func (s *search) addImporters() {
	if s.target.Symbol().IsQualified() || s.language.Scopes.Shared() {
		return
	}
	for _, word := range s.importWords(s.target.File) {
		for _, f := range s.snap.Importing(word) {
			if bind.Semantics(f).Family == s.language.Family {
				s.loaders[f], s.queue[f] = true, true
			}
		}
	}
}

// learnNames adds the names by which such a file surely takes the target: in an
// import, or as a member of what it has imported.
func (s *search) learnNames(f *index.File, deep *facts.File) {
	if !s.loaders[f] || !s.target.File.Installed() {
		return
	}
	learn := func(name string, meaning bind.Meaning) {
		if target, ok := meaning.Means(s.target); ok && target.Exact && !s.names[name] {
			s.widen(name)
		}
	}
	imported := map[string]bool{}
	for _, imp := range deep.Imports {
		if imported[imp.Alias] = true; imp.Name != "" && imp.Name != facts.Default && imp.Name != facts.All {
			learn(imp.Name, s.binder.Import(f, imp))
		}
	}
	for i, ref := range deep.Detail.Refs {
		if x := ref.Expr; x.Op == facts.Member && x.X != nil && x.X.Op == facts.Name && imported[x.X.Name] {
			learn(ref.Name, s.binder.Ref(f, &deep.Detail.Refs[i]))
		}
	}
}
