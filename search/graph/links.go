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

// A Link is one import, and where it leads. With no Files and not External, it
// should lead into the tree and could not be followed.
type Link struct {
	From     *index.File
	Import   facts.Import
	Files    []*index.File
	External bool
}

// Imports returns the imports of f, in their order.
func (g *Graph) Imports(f *index.File) []Link {
	var links []Link
	for _, imp := range g.snap.Facts(f).Imports {
		links = append(links, g.link(f, imp, nil))
	}
	return links
}

// link follows one import. Of a namespace's files it tries only those among
// candidates, unless that is nil.
func (g *Graph) link(f *index.File, imp facts.Import, candidates []*index.File) Link {
	files, namespace, missing := g.binder.Files(f, imp)
	if namespace == "" {
		return Link{f, imp, files, files == nil && !missing}
	}
	for _, target := range g.binder.Import(f, imp).Targets() {
		if target.Symbol().Kind != facts.Module && !slices.Contains(files, target.File) {
			files = append(files, target.File)
		}
	}
	if files != nil || imp.Name != facts.All {
		return Link{f, imp, files, files == nil}
	}
	if candidates == nil {
		candidates = g.snap.Files()
	}
	members := g.inNamespace(candidates, f, namespace)
	used := slices.DeleteFunc(slices.Clone(members), func(member *index.File) bool { return !g.namesAny(f, member) })
	standsForAll := len(candidates) > 1 || imp.Flags&facts.Everywhere != 0
	if len(used) == 0 && standsForAll {
		used = members
	}
	return Link{f, imp, used, len(members) == 0}
}

// inNamespace returns those of the files, but for f, that pour their symbols into a namespace.
func (g *Graph) inNamespace(files []*index.File, f *index.File, namespace string) []*index.File {
	var members []*index.File
	family := bind.Semantics(f).Family
	for _, other := range files {
		if other != f && other.Language != "" && bind.Semantics(other).Family == family {
			if name, _ := g.binder.Namespace(other); name == namespace {
				members = append(members, other)
			}
		}
	}
	return members
}

// namesAny reports whether f has the name of one of other's top-level symbols.
func (g *Graph) namesAny(f, other *index.File) bool {
	stored := g.snap.Facts(other)
	for i := range stored.Symbols {
		s := &stored.Symbols[i]
		if stored.Holder(i) < 0 && s.Kind.IsIdentifier() && slices.Contains(g.snap.Mentioning(s.ShortName()), f) {
			return true
		}
	}
	return false
}

// Importers returns the imports that lead to f, in the order of their files.
func (g *Graph) Importers(f *index.File) []Link {
	stem, _, _ := strings.Cut(path.Base(f.Path), ".")
	words := slices.Concat(g.binder.Words(f), g.importWords(f), []string{stem})
	if bind.Semantics(f).Scopes.By != binding.ByInclude { // it may be imported as its folder, or as "."
		words = append(words, path.Base(path.Dir(f.Path)), "")
	}
	if namespace, shared := g.binder.Namespace(f); shared && f.Package != "" {
		words = append(words, namespace)
	}
	candidates := map[*index.File]bool{}
	for _, word := range words {
		for _, other := range g.snap.Importing(word) {
			candidates[other] = other != f
		}
	}
	var links []Link
	for _, other := range sortedFiles(candidates) {
		isOtherFamily := f.Language != "" && bind.Semantics(other).Family != bind.Semantics(f).Family
		if !candidates[other] || isOtherFamily {
			continue
		}
		for _, imp := range g.snap.Facts(other).Imports {
			if link := g.link(other, imp, []*index.File{f}); slices.Contains(link.Files, f) {
				links = append(links, link)
			}
		}
	}
	return links
}

// Peers returns the files that see f's top-level symbols without importing it.
func (g *Graph) Peers(f *index.File) []*index.File {
	namespace, shared := g.binder.Namespace(f)
	switch scoping := bind.Semantics(f).Scopes.By; {
	case !shared || scoping == binding.ByInclude:
		return nil
	case scoping == binding.ByFolder:
		return g.inNamespace(g.snap.Under(path.Dir(f.Path)), f, namespace)
	}
	return g.inNamespace(g.snap.Files(), f, namespace)
}
