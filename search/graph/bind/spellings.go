package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A written is a type as the signature of a function has it.
type written struct {
	in decl
	*facts.Expr
}

func (w written) part(x *facts.Expr) written { return written{w.in, x} }

// spellAlike is sameType in a language whose overloads differ by type arguments and
// qualifiers too. A const counts only behind a pointer or a reference, which is inner.
func (b *Binder) spellAlike(s, t written, generic, inner bool) bool {
	counted := facts.Reference | facts.Expiring
	if inner || s.Qualifiers()&counted != 0 {
		counted |= facts.ReadOnly
	}
	if !generic { // an override need not repeat it
		counted |= facts.Nullable
	}
	switch {
	case isOp(s.Expr, facts.Each) && isOp(t.Expr, facts.Each): // the element of a variadic parameter
		return b.spellAlike(s.part(s.X), t.part(t.X), generic, inner)
	case generic && s.in.isTypeParam(typeName(s.Expr)) && !isOp(s.Expr, facts.Builtin) && !areOfOneScope(s.in, t.in, t),
		generic && t.in.isTypeParam(typeName(t.Expr)) && !isOp(t.Expr, facts.Builtin) && !areOfOneScope(s.in, t.in, s):
		return !eitherHas(s.in, t.in, facts.Prototype) || s.Qualifiers()&counted == t.Qualifiers()&counted
	case headName(s.Expr) != headName(t.Expr):
		return s.Qualifiers()&^facts.ReadOnly&counted == t.Qualifiers()&^facts.ReadOnly&counted && b.areAliases(s, t)
	case s.Qualifiers()&counted != t.Qualifiers()&counted:
		return false
	}
	return slices.EqualFunc(typeArguments(s.Expr), typeArguments(t.Expr), func(p, q *facts.Expr) bool {
		return b.spellAlike(s.part(p), t.part(q), generic, true)
	})
}

// areOfOneScope reports whether x and y are declared side by side, so that neither
// can put the type other for a type parameter of its fellow.
func areOfOneScope(x, y decl, other written) bool {
	return !other.in.isTypeParam(typeName(other.Expr)) && x.fullName() == y.fullName() && sameArity(x, y)
}

// areAliases reports whether two names are of one type. Only a definition that stands
// apart from its prototype is asked, since this may read other files.
func (b *Binder) areAliases(s, t written) bool {
	if s.in.symbol().Has(facts.Prototype) == t.in.symbol().Has(facts.Prototype) && s.in.fullName() == t.in.fullName() {
		return false
	}
	given, wanted := b.eval(scope{u: s.in.u}, s.Expr, asValue), b.eval(scope{u: t.in.u}, t.Expr, asValue)
	if given.is(function) && wanted.is(function) {
		return true
	}
	p := passing{b: b, in: scope{u: s.in.u}}
	return p.fit(given, wanted) == binding.Identical
}

// headName is typeName without that of a list's element.
func headName(x *facts.Expr) string {
	if isOp(x, facts.Builtin) {
		return x.Name
	}
	return typeName(x)
}

func typeArguments(x *facts.Expr) []*facts.Expr {
	if isOp(x, facts.Instance) {
		x = x.X
	}
	if x == nil || x.Op == facts.Func {
		return nil
	}
	return x.Args
}
