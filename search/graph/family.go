package graph

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// Family returns d and the declarations that must keep its name and its signature:
// its twins, what it overrides or implements, and what overrides or implements any
// of those. perhaps are the members that only have the look of belonging to it, as
// a method does whose class happens to fit an interface.
func (g *Graph) Family(d index.Decl) (family, perhaps []index.Decl) {
	family = []index.Decl{d}
	add := func(list *[]index.Decl, member index.Decl) {
		if !slices.Contains(*list, member) {
			*list = append(*list, member)
		}
	}
	for next := 0; next < len(family); next++ {
		member := family[next]
		for _, twin := range append(g.Twins(member), g.Companions(member)...) {
			add(&family, twin)
		}
		namesakes := g.namesakes(member)
		if s := member.Symbol(); s.Has(facts.Static) && !s.Kind.IsType() { // some languages inherit these too
			namesakes = g.binder.Declarations(member.File, s.ShortName())
		}
		for _, other := range namesakes {
			if slices.Contains(family, other) {
				continue
			}
			if related, certain := g.related(member, other); related && certain {
				add(&family, other)
			} else if related {
				add(&perhaps, other)
			}
		}
	}
	return family, slices.DeleteFunc(perhaps, func(member index.Decl) bool { return slices.Contains(family, member) })
}

// Companions returns the namesakes of d in the file that gives the types of its own, or
// whose types its own gives.
func (g *Graph) Companions(d index.Decl) (found []index.Decl) {
	for _, path := range lexers.Named(d.File.Language).Conventions.Files.Companions(d.File.Path) {
		f := g.snap.File(path)
		if f == nil || f.Language == "" || d.Symbol().Has(facts.Nested) {
			continue
		}
		stored := g.snap.Facts(f)
		for i := range stored.Symbols {
			if stored.Symbols[i].Name == d.Symbol().Name {
				found = append(found, index.Decl{File: f, Facts: stored, Index: i})
			}
		}
	}
	return found
}

// related is [bind.Binder.Related]. A type may have the rest of an interface from
// one that it embeds, and only the dependency of that one can tell.
func (g *Graph) related(x, y index.Decl) (related, certain bool) {
	related, certain = g.binder.Related(x, y, g.Subtypes)
	if related && !certain && bind.Semantics(x.File).Subtypes == binding.ByMethods {
		return g.binder.WithDependencies().Related(x, y, g.Subtypes)
	}
	return related, certain
}

// Subtypes returns the types of the tree that inherit from t or embed it, at any depth.
func (g *Graph) Subtypes(t index.Decl) []index.Decl {
	if known, ok := g.heirs[t]; ok {
		return known
	}
	found := []index.Decl{t}
	for next := 0; next < len(found); next++ {
		for _, f := range g.snap.Mentioning(found[next].Symbol().ShortName()) {
			stored := g.snap.Facts(f)
			for i := range stored.Symbols {
				d := index.Decl{File: f, Facts: stored, Index: i}
				if len(stored.Symbols[i].Bases) > 0 && !slices.Contains(found, d) && g.binder.Inherits(d, t) {
					found = append(found, d)
				}
			}
		}
	}
	g.heirs[t] = found[1:]
	return found[1:]
}

// Owner returns the type that d is a member of, or that it reopens.
func (g *Graph) Owner(d index.Decl) (index.Decl, bool) { return g.binder.Owner(d) }

// Inherits reports whether t is ancestor or one of its subtypes.
func (g *Graph) Inherits(t, ancestor index.Decl) bool { return g.binder.Inherits(t, ancestor) }

// HaveCommonSubtype reports whether some type of the tree is both a t and a u.
func (g *Graph) HaveCommonSubtype(t, u index.Decl) bool {
	return g.Inherits(t, u) || slices.ContainsFunc(g.Subtypes(t), func(heir index.Decl) bool { return g.Inherits(heir, u) })
}

// HaveCommonBase reports whether both types are, or inherit from, one type of the tree.
func (g *Graph) HaveCommonBase(t, u index.Decl) bool {
	return slices.ContainsFunc(g.binder.Lineage(t), func(base index.Decl) bool { return g.Inherits(u, base) })
}

// Lineage returns t and its supertypes in the tree.
func (g *Graph) Lineage(t index.Decl) []index.Decl { return g.binder.Lineage(t) }

// ConstructorOf returns the first constructor that t has or inherits. Its File is nil if there is none.
func (g *Graph) ConstructorOf(t index.Decl) index.Decl { return g.binder.ConstructorOf(t) }

// OutsideBases returns the names of the types outside the tree that the owner of a member
// inherits from; "" stands for one that cannot be told.
func (g *Graph) OutsideBases(d index.Decl) []string { return g.binder.OutsideBases(d) }

// HasOutsideBase reports whether the owner of a member inherits from outside the tree.
func (g *Graph) HasOutsideBase(d index.Decl) bool { return len(g.binder.OutsideBases(d)) > 0 }

// HasMember reports whether the type t has a member of this name, or inherits one.
func (g *Graph) HasMember(t index.Decl, name string) bool {
	return len(g.binder.Member(t, name).Targets()) > 0
}

// Members returns the fields and methods that stand in the declaration of a type.
func Members(t index.Decl) []*facts.Symbol {
	var members []*facts.Symbol
	for i := range t.Facts.Symbols {
		if s := &t.Facts.Symbols[i]; s.Parent == t.Index && !s.Has(facts.Static) {
			members = append(members, s)
		}
	}
	return members
}
