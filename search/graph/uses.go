package graph

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// Uses returns what d refers to: the names in it, the members that it overrides
// and the far ends of its bridges.
func (g *Graph) Uses(ctx context.Context, d index.Decl) (Usage, error) {
	refs, untold := g.references(d.File, d.Symbol().Span)
	bridges, err := g.bridgesFrom(ctx, d)
	usage := Usage{Refs: slices.Concat(refs, g.Overridden(d), bridges)}
	sortReferences(usage.Refs)
	for _, r := range untold {
		if r.Relation == facts.AsCall {
			usage.Untold = append(usage.Untold, r.Name)
		}
	}
	if len(untold) > 0 {
		usage.Unseen = append(usage.Unseen, fmt.Sprintf("members of receivers whose type is not known: %d", len(untold)))
	}
	if d.File.Partial {
		usage.Unseen = append(usage.Unseen, "only partly scanned: "+d.File.Path)
	}
	return usage, err
}

// References returns the references that the imports and names in part of a file
// make. Locals are left out.
func (g *Graph) References(f *index.File, within facts.Span) []Reference {
	refs, _ := g.references(f, within)
	return refs
}

// references also returns the names that could stand for too many symbols to list.
func (g *Graph) references(f *index.File, within facts.Span) (refs, untold []Reference) {
	deep := g.deep(f)
	if deep == nil {
		return nil, nil
	}
	add := func(r Reference, meaning bind.Meaning) {
		found, told := g.explain(r, meaning)
		if refs = append(refs, found...); !told {
			untold = append(untold, r)
		}
	}
	for _, imp := range deep.Imports {
		if imp.NameAt > 0 && imp.Name != facts.All && within.Holds(imp.NameAt) {
			add(g.reference(f, imp.NameAt, imp.Line, imp.Name, facts.AsImport), g.binder.Import(f, imp))
		}
	}
	all := deep.Detail.Refs
	for i := sort.Search(len(all), func(i int) bool { return all[i].At >= within.Start }); i < len(all) && all[i].At < within.End; i++ {
		r := g.reference(f, all[i].At, all[i].Line, all[i].Name, all[i].Relation)
		r.Flags = all[i].Flags
		add(r, g.binder.Ref(f, &all[i]))
	}
	for _, label := range labelsIn(deep.Detail, func(_ string, at int) bool { return within.Holds(at) }) {
		add(g.reference(f, label.At, label.Line, label.Name, label.Relation), g.binder.Ref(f, label))
	}
	return refs, untold
}

// explain returns one copy of r for each thing that it may refer to.
func (g *Graph) explain(r Reference, meaning bind.Meaning) (refs []Reference, told bool) {
	const mostGuesses = 3
	targets := meaning.Targets()
	r.External, r.Unbound = meaning.External(), meaning.IsUnbound()
	isUnknown := len(targets) == 0 && meaning.IsUnknown() && !r.Unbound
	if isUnknown || r.External == "" && meaning.IsOfLibrary() {
		targets, r.External = followed(meaning)
	}
	if isUnknown && len(targets) == 0 && r.External == "" {
		if len(g.snap.Declaring(r.Name)) > 10*mostGuesses {
			return nil, false
		}
		for _, d := range g.binder.Declarations(r.File, r.Name) {
			if target, ok := meaning.Means(d); ok {
				targets = append(targets, target)
			}
		}
		if len(targets) > mostGuesses {
			return nil, false
		}
	}
	for _, target := range g.distinct(targets) {
		if r.To, r.Exact = target.Decl, target.Exact; target.Aliased {
			r.Flags |= facts.Aliased
		}
		refs = append(refs, r)
	}
	isOutside := r.External != "" || r.Unbound
	if refs == nil && isOutside {
		r.Exact = !r.Unbound
		refs = append(refs, r)
	}
	return refs, true
}

// distinct keeps one declaration of each thing, its definition if that is here.
func (g *Graph) distinct(targets []bind.Target) []bind.Target {
	var kept []bind.Target
	for _, t := range targets {
		i := slices.IndexFunc(kept, func(k bind.Target) bool { return g.binder.Same(k.Decl, t.Decl) })
		if i < 0 {
			kept = append(kept, t)
		} else if kept[i].Symbol().Has(facts.Prototype) && !t.Symbol().Has(facts.Prototype) {
			kept[i] = t
		}
	}
	return kept
}

// Twins returns the other declarations that carry d's name for the same thing:
// prototypes, overload signatures, the parts of a class, and constructors that
// are named after it.
func (g *Graph) Twins(d index.Decl) []index.Decl {
	var twins []index.Decl
	for _, other := range g.binder.Declarations(d.File, d.Symbol().ShortName()) {
		if other.File == d.File && other.Index == d.Index {
			continue
		}
		carriesName := false
		isInitializer := other.Symbol().Has(facts.Static) && other.Symbol().Has(facts.Implicit) && other.Symbol().Kind == facts.Method
		namedAfterType := other.Symbol().Kind == facts.Constructor || other.Symbol().Has(facts.Reopens) || isInitializer
		if d.Symbol().Kind.IsType() && namedAfterType {
			owner, ok := g.binder.Owner(other)
			carriesName = ok && g.binder.Same(owner, d)
		}
		if carriesName || g.binder.Same(other, d) {
			twins = append(twins, other)
		}
	}
	return twins
}
