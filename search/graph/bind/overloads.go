package bind

import (
	"slices"

	"code-mcp/lexers/binding"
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

// signatures returns, of a function that is described several times, the
// descriptions that take this many arguments. Any other stands for itself.
func signatures(f *value, call *facts.Expr) []*value {
	var found []*value
	for _, v := range f.choices() {
		first := f.choices()[0]
		if !v.is(symbol) || v.decl.u != first.decl.u || v.decl.symbol().Name != first.decl.symbol().Name || v.decl.u.rules.Overloads {
			break
		}
		if v.decl.symbol().Has(facts.Prototype) && takes(v.decl.symbol(), call.N) {
			found = append(found, v)
		}
	}
	if found == nil {
		return []*value{f}
	}
	return found
}

// byFirst returns what the first description gives, which is the one that a
// compiler tries first. It is in doubt if another gives a different class.
func byFirst(described []*value, result func(*value) *value) *value {
	given := result(described[0])
	for _, f := range described[1:] {
		if !given.is(instance) {
			break
		}
		if other := result(f); other.is(instance) && other.decl != given.decl {
			return doubted(anyOf(given, other))
		}
	}
	return given
}

// takes reports whether a function can be called with n arguments; -1 is any number.
func takes(s *facts.Symbol, n int) bool {
	required, variadic := 0, false
	for _, p := range s.Params {
		if variadic = variadic || p.Variadic; !p.Optional && !p.Variadic {
			required++
		}
	}
	return n < 0 || !s.Kind.IsCallable() || required <= n && (variadic || n <= len(s.Params))
}

// overloads narrows functions of one name to those that the call may mean. If
// several different ones are left, each is in doubt.
func (b *Binder) overloads(found *value, w want) *value {
	if found = b.byLabels(found, w); !found.is(either) || !found.args[0].is(symbol) || !found.args[0].decl.u.rules.Overloads {
		return found
	}
	if found = byArity(found, w); !found.is(either) {
		return found
	}
	left := found.args
	if slices.ContainsFunc(left, func(v *value) bool { return !v.is(symbol) || !v.decl.symbol().Kind.IsCallable() }) {
		return found
	}
	if w.call != nil {
		// A declaration may have the default values that its definition leaves out.
		left = keep(left, func(v *value) bool {
			return slices.ContainsFunc(found.args, func(o *value) bool { return takes(o.decl.symbol(), w.call.N) && b.same(o.decl, v.decl) })
		})
		for _, exactly := range []bool{false, true} {
			if !b.allSame(left) {
				left = keep(left, func(v *value) bool { return b.accepts(v, w, exactly) })
			}
		}
	}
	if !b.allSame(left) {
		return anyOf(left...).with(func(v *value) { v.doubt, v.overload = true, !v.doubt })
	}
	return anyOf(left...)
}

func (b *Binder) allSame(list []*value) bool {
	return !slices.ContainsFunc(list, func(v *value) bool { return !b.same(v.decl, list[0].decl) })
}

// accepts reports whether the call's arguments may be of the types that f takes,
// as far as they are types of the tree; or, with exactly, whether they all are.
func (b *Binder) accepts(f *value, w want, exactly bool) bool {
	if w.call.N != len(w.call.Args) {
		return !exactly
	}
	for i, x := range w.call.Args {
		given, wanted := b.eval(w.in, x, asValue), b.paramValue(f.decl, f.scope.env, b.position(f.decl, w.call, i))
		for n := 0; n < 2 && w.in.u.rules.Includes && isPointer(given) && isPointer(wanted); n++ {
			given, wanted = given.arg(0), wanted.arg(0)
		}
		switch {
		case given.is(instance) && wanted.is(instance) && b.same(given.decl, wanted.decl):
		case given.is(collection) && wanted.is(collection) && given.name != "" && given.name == wanted.name:
		case exactly:
			return false
		case given.is(instance) && wanted.is(instance) && !b.inherits(given.decl, wanted.decl),
			given.is(instance) && wanted.is(collection) && wanted.shape == binding.Closed,
			given.is(collection) && given.shape == binding.Closed && wanted.is(instance):
			return false
		}
	}
	return true
}
