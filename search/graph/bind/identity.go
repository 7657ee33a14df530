package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// same reports whether two symbols declare one thing: a prototype and its
// definition, the parts of a class, or one function for each platform.
func (b *Binder) same(x, y decl) bool {
	if x == y {
		return true
	}
	p, q := x.symbol(), y.symbol()
	twiceInFile := x.u == y.u && p.Name == q.Name
	switch {
	case b.differ(x, y):
		return false
	case twiceInFile && eitherHas(x, y, facts.Nested|facts.Unscoped):
		// Only a function and its overloads, or members of one class or object; two locals may share a name.
		areMembers := x.holder() >= 0 && !x.u.stored.Symbols[x.holder()].Kind.IsCallable()
		mayRepeat := areMembers || eitherHas(x, y, facts.Prototype)
		return mayRepeat && p.Parent == q.Parent && p.Has(facts.Static) == q.Has(facts.Static)
	case twiceInFile && x.isInLocalType() && p.Parent != q.Parent:
		return false
	case twiceInFile, x.u.Scopes.Shared() && x.fullName() == y.fullName():
		if x.u.scopesBy(binding.ByInclude) {
			return b.linked(x, y)
		}
		return p.Has(facts.Static) == q.Has(facts.Static) && sameBlock(x, y) && x.u.project() == y.u.project()
	}
	// A definition may name its class differently than the class names itself.
	eitherNamesOwner := p.Owner != nil || q.Owner != nil
	return eitherHas(x, y, facts.Prototype) && eitherNamesOwner && b.shareOwner(x, y)
}

// differ reports whether the symbols cannot be one thing, wherever they stand.
func (b *Binder) differ(x, y decl) bool {
	p, q := x.symbol(), y.symbol()
	switch {
	case p.ShortName() != q.ShortName(), x.u.Family != y.u.Family, eitherHas(x, y, facts.Reopens),
		p.Kind.IsCallable() != q.Kind.IsCallable(), p.Kind.IsType() != q.Kind.IsType(),
		eitherHas(x, y, facts.Nested) && p.Name != q.Name,
		eitherHas(x, y, facts.FileLocal) && x.u != y.u,
		p.Kind.IsType() && p.Has(facts.Unscoped) && q.Has(facts.Unscoped), // anonymous classes
		x.u.Calls.Arity && !sameArity(x, y):
		return true
	}
	if s, ok := x.parent(); ok {
		if t, ok := y.parent(); ok && areRivals(s, t) {
			return true
		}
	}
	eitherExtends := x.isExtension() || y.isExtension()
	if eitherExtends && ((p.Owner == nil) != (q.Owner == nil) || !sameType(x, y, p.Owner, q.Owner, false)) {
		return true
	}
	// Side by side they are overloads, even if the last parts of their types' names agree.
	areNeighbours := x.u == y.u && p.Parent == q.Parent && !eitherHas(x, y, facts.Prototype)
	comparesNames := x.u.Calls.By == binding.ByType && x.u.Calls.Conversions == nil
	return p.Kind.IsCallable() && y.u.Calls.Overloads() && (areNeighbours && comparesNames || !sameParams(x, y))
}

func eitherHas(x, y decl, flags facts.Flags) bool {
	return x.symbol().Has(flags) || y.symbol().Has(flags)
}

// sameBlock is false for the members of two impl blocks that implement
// different things, where the language cannot overload.
func sameBlock(x, y decl) bool {
	p, ok := x.parent()
	q, alsoOK := y.parent()
	if !ok || !alsoOK || !p.symbol().Has(facts.Reopens) || x.u.Calls.Overloads() {
		return true
	}
	return p == q || len(p.symbol().Bases)+len(q.symbol().Bases) == 0
}

// sameParams reports whether two functions are one overload, where there can be several.
func sameParams(x, y decl) bool {
	return !x.u.Calls.Overloads() || !differInConst(x, y) && takeSameTypes(x, y)
}

func differInConst(x, y decl) bool {
	return x.symbol().Has(facts.Const) != y.symbol().Has(facts.Const)
}

// takeSameTypes reports whether two functions take the same types, by the last
// part of their names. A type parameter stands for any.
func takeSameTypes(x, y decl) bool {
	generic := x.u != y.u || x.symbol().Parent != y.symbol().Parent
	return slices.EqualFunc(x.symbol().Params, y.symbol().Params, func(p, q facts.Param) bool {
		sameLabel := !x.u.hasLabels() || p.Name == q.Name
		sameCount := generic || p.Variadic == q.Variadic // an override may take a list for the rest
		return sameLabel && sameCount && sameType(x, y, p.Type, q.Type, generic)
	})
}

// sameType reports whether x and y write one type as s and t. With generic, a
// type parameter stands for any.
func sameType(x, y decl, s, t *facts.Expr, generic bool) bool {
	if x.u.Calls.Conversions != nil && y.u.Calls.Conversions != nil {
		return x.u.b.spellAlike(written{x, s}, written{y, t}, generic, false)
	}
	switch a, b := typeName(s), typeName(t); {
	case generic && x.isTypeParam(a), generic && y.isTypeParam(b):
		return true
	default:
		return a == b
	}
}

// sameArity reports whether two symbols, and the types around them, have as many
// type parameters as each other.
func sameArity(x, y decl) bool {
	for ok, alsoOK := true, true; ok && alsoOK; y, alsoOK = y.parent() {
		if len(x.symbol().TypeParams) != len(y.symbol().TypeParams) {
			return false
		}
		x, ok = x.parent()
	}
	return true
}

// shareOwner reports whether two symbols may be members of one type.
func (b *Binder) shareOwner(x, y decl) bool {
	if !b.enter() {
		return false
	}
	defer b.leave()
	return slices.ContainsFunc(b.owner(x).choices(), func(s *value) bool {
		return s.is(instance) && slices.ContainsFunc(b.owner(y).choices(), func(t *value) bool { return t.is(instance) && b.same(s.decl, t.decl) })
	})
}

// isInLocalType reports whether d is a member of a type that a block declares.
func (d decl) isInLocalType() bool {
	t, ok := d.parent()
	return ok && t.hasMembers() && t.symbol().Has(facts.Nested)
}
