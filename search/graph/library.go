package graph

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// LibrariesLack reports whether it is sure that no library whose values can reach a file
// has a member of some name. What a file imports that no other does is taken to stay in it.
func (g *Graph) LibrariesLack(vocabulary *convention.Vocabulary, name string, user *index.File) bool {
	if does, isDeclared := g.binder.UsesThirdParty(user); isDeclared {
		return !does
	}
	if vocabulary.ModuleLacks == nil || user.Test && !vocabulary.ModuleLacks(vocabulary.OfTests, name) {
		return false
	}
	return !slices.ContainsFunc(g.snap.Files(), func(f *index.File) bool {
		if f.Language == "" || bind.Semantics(f).Family != bind.Semantics(user).Family || f.Test && !user.Test {
			return false
		}
		mayBring := func(link Link) bool {
			return len(link.Files) == 0 && !vocabulary.ModuleLacks(link.Import.Path, name) && g.takesValuesFrom(link)
		}
		return slices.ContainsFunc(g.Imports(f), mayBring) && (f == user || g.handsOn(f))
	})
}

// handsOn reports whether other files get values from f: they import it, or it serves tests.
func (g *Graph) handsOn(f *index.File) bool {
	if f.Test && !slices.ContainsFunc(g.snap.Facts(f).Symbols, func(s facts.Symbol) bool { return strings.HasPrefix(s.ShortName(), "test") }) {
		return true
	}
	return slices.ContainsFunc(g.Importers(f), func(link Link) bool { return f.Test || !link.From.Test })
}

// takesValuesFrom reports whether a file uses an import for more than to decorate its tests.
func (g *Graph) takesValuesFrom(link Link) bool {
	source, err := g.snap.Source(link.From)
	return err != nil || !link.From.Test || link.Import.Name == facts.All || slices.ContainsFunc(source.Deep().Detail.Refs, func(ref facts.Ref) bool {
		return ref.Name == link.Import.Alias && !inAnnotation(source, ref.At)
	})
}

// WouldOverride returns a base from outside the tree of which the method d overrides
// no member as it is, and may under another name; or "".
func (g *Graph) WouldOverride(d index.Decl, name string) string {
	rules, now := lexers.Named(d.File.Language).Conventions.Rename, g.Declaration(d)
	if now.Kind != facts.Method || rules.Overrides == nil {
		return ""
	}
	renamed, symbol := now, *now.Symbol
	symbol.Name, renamed.Symbol = symbol.Name[:len(symbol.Name)-len(symbol.ShortName())]+name, &symbol
	for _, base := range g.binder.OutsideBases(d) {
		if !rules.MayOverride(now, base) && rules.MayOverride(renamed, base) {
			return base
		}
	}
	return ""
}

// SuperMayReach reports whether a call through super, in the member from, may reach the
// member d though that is not in a base. It may where a class extends both of their
// classes, or where a base is unknown.
func (g *Graph) SuperMayReach(from, d index.Decl) bool {
	caller, ok := g.binder.Owner(from)
	owner, alsoOK := g.binder.Owner(d)
	switch {
	case !ok || !alsoOK || caller.Symbol().Kind != facts.Class || owner.Symbol().Kind != facts.Class:
		return true
	case g.Inherits(owner, caller):
		return false
	}
	return slices.Contains(g.binder.OutsideBases(from), "") || g.HaveCommonSubtype(caller, owner)
}
