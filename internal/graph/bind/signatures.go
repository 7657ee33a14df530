package bind

import (
	"slices"

	"code-mcp/lexers/facts"
)

// agreed applies result to the function f. It need not be known which overload is
// meant if they all give the same.
func agreed(f *value, result func(*value) *value) *value {
	if !f.is(either) || slices.ContainsFunc(f.args, func(v *value) bool { return v == nil || !v.overload }) {
		return result(f)
	}
	given := result(f.with(func(v *value) { v.doubt = false }))
	if choices := given.choices(); !slices.ContainsFunc(choices, func(v *value) bool { return !alike(v, choices[0]) }) {
		return choices[0]
	}
	return doubted(given)
}

// alike reports whether two values are of one type.
func alike(x, y *value) bool {
	return x == y || x != nil && y != nil && x.form == y.form && (x.form == instance || x.form == collection) &&
		x.decl == y.decl && x.name == y.name && x.doubt == y.doubt && slices.EqualFunc(x.args, y.args, alike)
}

// constructorFor returns the constructors that a call of the type t may run. One
// that is written in the type's head is no symbol, and may be the one.
func (b *Binder) constructorFor(t *value, w want) *value {
	found := b.construction(t)
	if w.call == nil || !t.decl.u.rules.Overloads || t.decl.u.rules.Includes || t.decl.u.rules.Labels {
		return b.overloads(found, w)
	}
	w.arity = 0
	found = b.overloads(found, w).each(func(v *value) *value {
		if v.form == symbol && !takes(v.decl.symbol(), w.call.N) {
			return nullValue
		}
		return v
	})
	primary := facts.Symbol{Params: t.decl.symbol().Params}
	if len(primary.Params) == 0 || !takes(&primary, w.call.N) {
		return found
	}
	return found.with(func(v *value) {
		if v.form == symbol && !slices.EqualFunc(v.decl.symbol().Params, primary.Params, func(p, q facts.Param) bool {
			return typeName(p.Type) == typeName(q.Type)
		}) {
			v.doubt = true
		}
	})
}

// byArity narrows declarations of one name to those that take the type arguments
// that are written. A function may leave them all to be inferred.
func byArity(found *value, w want) *value {
	if !found.args[0].decl.u.rules.Arity {
		return found
	}
	return anyOf(keep(found.args, func(v *value) bool {
		return !v.is(symbol) || len(v.decl.symbol().TypeParams) == w.arity || w.arity == 0 && !v.decl.symbol().Kind.IsType()
	})...)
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

// sameType reports whether x and y write one type as s and t. With generic, a
// type parameter stands for any.
func sameType(x, y decl, s, t *facts.Expr, generic bool) bool {
	switch a, b := typeName(s), typeName(t); {
	case generic && (x.isTypeParam(a) || y.isTypeParam(b)):
		return true
	case a != b || !x.u.rules.Arity:
		return a == b
	}
	return slices.EqualFunc(typeArguments(s), typeArguments(t), func(s, t *facts.Expr) bool { return sameType(x, y, s, t, generic) })
}

func typeArguments(x *facts.Expr) []*facts.Expr {
	if x != nil && x.Op == facts.Instance {
		x = x.X
	}
	if x == nil {
		return nil
	}
	return x.Args
}

// noneTakes reports whether a call has the wrong number of arguments for each of
// the functions, in a language where that number alone settles it.
func noneTakes(u *unit, functions []*value, call *facts.Expr) bool {
	return call != nil && u.rules.Overloads && !u.rules.Labels && !u.rules.Includes &&
		!slices.ContainsFunc(functions, func(f *value) bool { return takes(f.decl.symbol(), call.N) })
}
