package graph

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// namesakes returns the members that could override d or be overridden by it.
func (g *Graph) namesakes(d index.Decl) []index.Decl {
	s, subtypes := d.Symbol(), bind.Semantics(d.File).Subtypes
	switch {
	case s.Has(facts.Static) && subtypes == binding.ByTrait: // a trait's functions, constants and types
	case s.Has(facts.Static) && subtypes != binding.Duck, s.Kind.IsType(), s.Kind == facts.Constructor, !s.IsQualified():
		return nil
	}
	return g.binder.Declarations(d.File, s.ShortName())
}

// Implementers returns the declarations that override or implement d without a
// name that says so.
func (g *Graph) Implementers(d index.Decl) []Reference {
	var refs []Reference
	for _, other := range g.namesakes(d) {
		if relation, exact, ok := g.binder.Overrides(other, d); ok {
			refs = append(refs, declaration(other, relation, d, exact))
		}
	}
	if d.Symbol().Kind == facts.Interface && bind.Semantics(d.File).Subtypes == binding.ByMethods {
		refs = append(refs, g.satisfiers(d)...)
	}
	return refs
}

// satisfiers returns the types that have all the methods of an interface. It
// looks for them through the two methods that are declared least often, since a
// type may have one of them by embedding.
func (g *Graph) satisfiers(contract index.Decl) []Reference {
	var names []string
	for i := range contract.Facts.Symbols {
		if s := &contract.Facts.Symbols[i]; s.Parent == contract.Index {
			names = append(names, s.ShortName())
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(g.snap.Declaring(a)) - len(g.snap.Declaring(b)) })
	var methods []index.Decl
	for _, name := range names[:min(len(names), 2)] {
		methods = append(methods, g.binder.Declarations(contract.File, name)...)
	}
	var refs []Reference
	for _, method := range methods {
		t, ok := g.binder.Owner(method)
		if !ok || slices.ContainsFunc(refs, func(r Reference) bool { return r.From == t }) {
			continue
		}
		if does, certain := g.binder.Satisfies(t, contract); does {
			r := declaration(t, facts.Implements, contract, certain)
			r.Flags = facts.Aliased
			refs = append(refs, r)
		}
	}
	return refs
}

// Overridden returns the members that d overrides or implements.
func (g *Graph) Overridden(d index.Decl) []Reference {
	var refs []Reference
	for _, other := range g.namesakes(d) {
		if relation, exact, ok := g.binder.Overrides(d, other); ok {
			refs = append(refs, declaration(d, relation, other, exact))
		}
	}
	return refs
}
