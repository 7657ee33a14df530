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
	return n.settle(o, meanings[0], refs[0])
}

// settle is [renaming.settleDoubt] for one use. It takes along the kin that the use may mean too.
func (n *renaming) settle(o graph.Occurrence, meaning graph.Meaning, ref facts.Ref) verdict {
	from := n.graph.Reference(o).From
	isThroughSuper := ref.Expr.X != nil && ref.Expr.X.Op == facts.Super && from.File != nil && len(meaning.Targets()) == 0
	mayReach := func(d index.Decl) bool {
		if isThroughSuper && !n.graph.SuperMayReach(from, d) {
			return false
		}
		return !meaning.NeedsOverride(d) && n.mayTake(d, o.Source, o.At) // an override is a doubt of its own
	}
	if !slices.ContainsFunc(n.decls, mayReach) || n.symbol.Kind == facts.Constructor && n.isOfNamedClass(o, ref) {
		return settled
	}
	if n.rules.Reflection != nil && n.rules.Reflection.IsMangled(n.from) && o.Name == n.from && o.Role == graph.Refers {
		return n.judgeMangled(from)
	}
	// A value that may be a library's has no member that the library lacks.
	isListed := n.rules.Library != nil && (n.hasClosedTypes() || n.ownership.inFile != nil) && ref.Expr.Op == facts.Member && ref.Expr.Form == facts.Plain
	isOwned := (meaning.IsOfUnknownValue() || isListed) && o.Name == n.from && n.owns(o.File, ref) && !n.isAskedOfCaller(o, ref)
	rivals := n.rivals(o, meaning)
	if heirs, ok := n.inSubtypes(o, ref); ok {
		isOwned, rivals = true, heirs
	}
	if !isOwned || slices.ContainsFunc(rivals, func(d index.Decl) bool { return !n.isKin(d) }) {
		return possible
	}
	for _, d := range rivals {
		n.join(d)
	}
	return changed
}

// judgeMangled goes by the class that a use is in, whose name is a part of the member's.
func (n *renaming) judgeMangled(user index.Decl) verdict {
	for user.File != nil && !user.Symbol().Kind.IsType() && user.Symbol().Parent >= 0 {
		user.Index = user.Symbol().Parent
	}
	if user.File != nil && slices.ContainsFunc(n.decls, func(d index.Decl) bool { return n.ownerOf(d) == user }) {
		return changed
	}
	if user.File != nil && user.Symbol().Kind.IsType() && user.Symbol().ShortName() != n.symbol.OwnerName() {
		return settled
	}
	return possible
}

// isOfNamedClass reports whether a member follows the very name of a class, so that no
// subclass's can be meant: Base.__init__(self).
func (n *renaming) isOfNamedClass(o graph.Occurrence, ref facts.Ref) bool {
	x := ref.Expr.X
	if n.rules.Reflection == nil || x == nil || x.Op != facts.Name && x.Op != facts.Member {
		return false
	}
	class := n.graph.MeaningOf(o.File, &facts.Ref{Expr: x})
	if targets := class.Targets(); len(targets) == 1 {
		return targets[0].Symbol().Kind == facts.Class && !n.graph.Inherits(targets[0].Decl, n.ownerOf(n.decl))
	}
	return class.External() != "" || class.IsUnbound()
}

// inSubtypes returns the other namesakes that a use may mean whose receiver is known to be
// of types of the tree, if a declaration is in one of those or of their subtypes.
func (n *renaming) inSubtypes(o graph.Occurrence, ref facts.Ref) (others []index.Decl, ok bool) {
	if n.rules.Reflection == nil || ref.Expr.Op != facts.Member || ref.Expr.Form != facts.Plain || o.Name != n.from {
		return nil, false
	}
	types := n.graph.TypesOf(o.File, ref.Expr.X)
	isBelow := func(d index.Decl) bool {
		owner := n.ownerOf(d)
		return owner.File != nil && slices.ContainsFunc(types, func(t index.Decl) bool { return n.graph.HaveCommonSubtype(t, owner) })
	}
	hasMore := func(t index.Decl) bool { return n.graph.HasMember(t, n.rules.Reflection.Fallback) }
	others = slices.DeleteFunc(slices.Clone(n.namesakes), func(d index.Decl) bool { return !isBelow(d) })
	return others, slices.ContainsFunc(n.decls, isBelow) && !slices.ContainsFunc(types, hasMore)
}
