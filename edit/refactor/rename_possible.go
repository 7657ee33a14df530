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
	mayMean := func(d index.Decl) bool {
		_, may := meaning.Means(d)
		return may || n.holdsAnyMember()
	}
	// Where types are checked, a value that may be a library's has no member that the library lacks.
	mayBeOurs := meaning.IsOfUnknownValue() || n.hasClosedTypes() && ref.Expr.Op == facts.Member && ref.Expr.Form == facts.Plain
	switch {
	case !slices.ContainsFunc(n.decls, mayReach):
		return settled
	case mayBeOurs && o.Name == n.from && n.ownership.covers(ref) && !slices.ContainsFunc(n.namesakes, mayMean):
		return changed
	}
	return possible
}

// An ownership says when a member of the old name must be one that the tree declares,
// on whatever value.
type ownership struct{ whenCalled, whenRead bool }

func (o ownership) covers(ref facts.Ref) bool {
	if ref.Relation == facts.AsCall {
		return o.whenCalled
	}
	return o.whenRead
}

// holdsAnyMember reports whether code can make a member of any symbol, as where modules are values.
func (n *renaming) holdsAnyMember() bool {
	types := n.doc.Conventions().Types
	return types.Unenforced || types.Structural != nil && types.Structural.Literals
}

// hasClosedTypes reports whether a value has no members but those that its type declares.
func (n *renaming) hasClosedTypes() bool {
	types := n.doc.Conventions().Types
	return !types.Unenforced && types.Structural == nil && n.rules.Library != nil
}

// findOwnership looks for anything undeclared that could have a member of the old name.
func (n *renaming) findOwnership(occurrences []graph.Occurrence) ownership {
	if !n.isMember() || slices.ContainsFunc(occurrences, n.mayOfferName) {
		return ownership{}
	}
	if n.rules.IsOwn != nil && n.rules.IsOwn(n.from) {
		return ownership{whenCalled: true, whenRead: true}
	}
	library := n.rules.Library
	mayMimic := n.decl.File.Test // a fake has the methods of what it stands for
	isLabel := func(o graph.Occurrence) bool {
		return o.Role == graph.Label || o.Role == graph.Refers && n.isLooseKey(o)
	} // Namespace(name=f)
	isOpen := !n.hasClosedTypes() && (mayMimic || n.symbol.Kind != facts.Method || slices.ContainsFunc(occurrences, isLabel))
	if library == nil || isOpen {
		return ownership{}
	}
	var users []*index.File
	for _, ref := range n.refs {
		if !ref.Exact && !slices.Contains(users, ref.File) {
			users = append(users, ref.File)
		}
	}
	owned := ownership{whenCalled: library.Lacks(n.from, true), whenRead: library.Lacks(n.from, false)}
	if len(users) == 0 || owned == (ownership{}) || !n.graph.UsesOnly(library, users) {
		return ownership{}
	}
	return owned
}

// findNamesakes returns the other declarations of the old name.
func (n *renaming) findNamesakes(occurrences []graph.Occurrence) (namesakes []index.Decl) {
	for _, o := range occurrences {
		if o.Role != graph.Declares {
			continue
		}
		if d, ok := n.graph.Symbol(o); ok && !slices.Contains(n.decls, d) {
			namesakes = append(namesakes, d)
		}
	}
	return namesakes
}

// mayOfferName reports whether an occurrence may give a value a member of the name
// without declaring it.
func (n *renaming) mayOfferName(o graph.Occurrence) bool {
	switch o.Role {
	case graph.Label:
		return !isArgument(o)
	case graph.Refers:
		return n.isLooseKey(o) && !isArgument(o)
	}
	return o.Role == graph.Unread
}
