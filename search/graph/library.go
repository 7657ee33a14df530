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

// UsesOnly reports whether a vocabulary covers every library whose values can reach
// some files of one language. A script that is tied to no other file hands on nothing,
// and what a test imports is taken to stay in its file.
func (g *Graph) UsesOnly(vocabulary *convention.Vocabulary, users []*index.File) bool {
	if _, isDeclared := g.binder.UsesThirdParty(users[0]); isDeclared {
		return !slices.ContainsFunc(users, func(f *index.File) bool {
			does, _ := g.binder.UsesThirdParty(f)
			return does
		})
	}
	inTests := slices.ContainsFunc(users, func(f *index.File) bool { return f.Test })
	return !slices.ContainsFunc(g.snap.Files(), func(f *index.File) bool {
		if f.Language == "" || bind.Semantics(f).Family != bind.Semantics(users[0]).Family || f.Test && !inTests {
			return false
		}
		links := g.Imports(f)
		isForeign := func(link Link) bool { return len(link.Files) == 0 && !vocabulary.Covers(link.Import.Path) }
		if !slices.ContainsFunc(links, isForeign) {
			return false
		}
		callsTree := !f.Test && slices.ContainsFunc(links, func(link Link) bool { return len(link.Files) > 0 })
		servesTests := f.Test && !slices.ContainsFunc(g.snap.Facts(f).Symbols, func(s facts.Symbol) bool { return strings.HasPrefix(s.ShortName(), "test") })
		return callsTree || servesTests || slices.Contains(users, f) || len(g.Importers(f)) > 0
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
