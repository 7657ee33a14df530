package refactor

// The binder calls a reference possible if it cannot tell what the name stands for.
// Often that does not matter: all that it can stand for changes alike, or none of it.

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// judgePossible takes along the overloads that a call cannot tell apart, or else
// tries to settle the doubt.
func (n *renaming) judgePossible(o graph.Occurrence) verdict {
	meanings := n.graph.Meanings(o)
	if len(meanings) != 1 || meanings[0].Overloads() == nil {
		return n.settleDoubt(o)
	}
	for _, target := range meanings[0].Overloads() {
		n.join(target.Decl)
	}
	return changed
}

// settleDoubt says whether a possible reference must be to one of the declarations,
// cannot be, or stays possible.
func (n *renaming) settleDoubt(o graph.Occurrence) verdict {
	meanings, refs := n.graph.Meanings(o), o.Refs()
	if len(meanings) != 1 || len(refs) != 1 {
		return possible
	}
	meaning, ref, from := meanings[0], refs[0], n.graph.Reference(o).From
	isThroughSuper := ref.Expr.X != nil && ref.Expr.X.Op == facts.Super && from.File != nil && len(meaning.Targets()) == 0
	mayReach := func(d index.Decl) bool {
		if isThroughSuper && !n.graph.SuperMayReach(from, d) {
			return false
		}
		return !meaning.NeedsOverride(d) // which is a doubt of its own
	}
	switch {
	case !slices.ContainsFunc(n.decls, mayReach):
		return settled
	case !meaning.IsOfUnknownValue() || o.Name != n.from:
	case n.ownership == ownName, n.ownership == ownMethod && ref.Relation == facts.AsCall:
		return changed
	}
	return possible
}

// An ownership says when a member of the old name must be this one, on whatever value.
type ownership uint8

const (
	shared    ownership = iota // never: a library or another type may have one
	ownMethod                  // where it is called; data can bring a field of any name
	ownName                    // always
)

// findOwnership looks for anything else that could have a member of the old name.
func (n *renaming) findOwnership(occurrences []graph.Occurrence) ownership {
	if !n.isMember() || slices.ContainsFunc(occurrences, n.mayOfferName) {
		return shared
	}
	if n.rules.IsOwn != nil && n.rules.IsOwn(n.from) {
		return ownName
	}
	library := n.rules.Library
	mayMimic := n.decl.File.Test // a fake has the methods of what it stands for
	isLabel := func(o graph.Occurrence) bool {
		return o.Role == graph.Label || o.Role == graph.Refers && n.isLooseKey(o)
	} // Namespace(name=f)
	if library == nil || mayMimic || n.symbol.Kind != facts.Method || !library.Lacks(n.from) || slices.ContainsFunc(occurrences, isLabel) {
		return shared
	}
	var users []*index.File
	for _, ref := range n.refs {
		if !ref.Exact && !slices.Contains(users, ref.File) {
			users = append(users, ref.File)
		}
	}
	if len(users) == 0 || !n.graph.UsesOnly(library, users) {
		return shared
	}
	return ownMethod
}

// mayOfferName reports whether an occurrence may give another value a member of the name.
func (n *renaming) mayOfferName(o graph.Occurrence) bool {
	switch o.Role {
	case graph.Declares:
		d, _ := n.graph.Symbol(o)
		return !slices.Contains(n.decls, d)
	case graph.Label:
		return !isArgument(o)
	case graph.Refers:
		return n.isLooseKey(o) && !isArgument(o)
	}
	return o.Role == graph.Unread
}
