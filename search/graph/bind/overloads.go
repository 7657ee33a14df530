package bind

import (
	"math"
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// agreed applies result to the function f. It need not be known which overload is
// meant if they all give the same.
func agreed(f *value, result func(*value) *value) *value {
	if !f.is(union) || !all(f.args, func(v *value) bool { return v != nil && v.overload }) {
		return result(f)
	}
	given := result(f.with(func(v *value) { v.doubt = false }))
	if choices := given.choices(); all(choices, func(v *value) bool { return alike(v, choices[0]) }) {
		return choices[0]
	}
	return doubted(given)
}

// alike reports whether two values are of one type.
func alike(x, y *value) bool {
	if x, y = x.plain(), y.plain(); x == y {
		return true
	}
	// Each part of a partial class names itself.
	isSameClass := x.is(instance) && y.is(instance) && x.decl.u.b.same(x.decl, y.decl)
	isSameParam := x.isTypeParam() && y.isTypeParam() && x.decl == y.decl
	isSameOutsider := x.is(externalValue) && y.is(externalValue) && x.of.name == y.of.name
	areCollections := x.is(collection) && y.is(collection)
	isSameType := isSameClass || isSameParam || isSameOutsider || areCollections
	return isSameType && x.name == y.name && x.doubt == y.doubt && slices.EqualFunc(x.args, y.args, alike)
}

// byArity narrows declarations of one name to those that take the type arguments
// that are written. A function may leave them all to be inferred.
func byArity(found *value, w want) *value {
	if !found.args[0].decl.u.Calls.Arity {
		return found
	}
	return anyOf(prefer(found.args, func(v *value) bool {
		if !v.is(symbol) {
			return true
		}
		infers := w.arity == 0 && !v.decl.symbol().Kind.IsType()
		return infers || len(v.decl.symbol().TypeParams) == w.arity
	})...)
}

// noneTakes reports whether a call has the wrong number of arguments for each of
// the functions, in a language where that number alone settles it.
func noneTakes(u *unit, functions []*value, call *facts.Expr) bool {
	return call != nil && u.Calls.By == binding.ByType &&
		!slices.ContainsFunc(functions, func(f *value) bool { return f.takes(call.N) })
}

// signatures returns, of a function that is described several times, the
// descriptions that take this many arguments. Any other stands for itself.
func signatures(f *value, call *facts.Expr) []*value {
	var found []*value
	for _, v := range f.choices() {
		first := f.choices()[0]
		if !v.is(symbol) || v.decl.u != first.decl.u || v.decl.symbol().Name != first.decl.symbol().Name || v.decl.u.Calls.Overloads() {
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

// takes is takes for the function f as it was reached.
func (f *value) takes(n int) bool {
	if !f.is(symbol) {
		return true
	}
	if n > 0 && f.takesReceiverFirst() {
		n--
	}
	return takes(f.decl.symbol(), n)
}

// takes reports whether a function can be called with n arguments; -1 is any number.
func takes(s *facts.Symbol, n int) bool {
	if n < 0 || !s.Kind.IsCallable() {
		return true
	}
	least, most := 0, len(s.Params)
	for _, p := range s.Params {
		if p.Variadic {
			most = math.MaxInt
		} else if !p.Optional {
			least++
		}
	}
	return least <= n && n <= most
}

// overloads narrows functions of one name to those that the call may mean. If
// several different ones are left, each is in doubt.
func (b *Binder) overloads(found *value, w want) *value {
	found = b.byLabels(found, w)
	if !found.is(union) || !found.args[0].is(symbol) || !found.args[0].decl.u.Calls.Overloads() {
		return found
	}
	found = byArity(found, w)
	if !found.is(union) || !all(found.args, (*value).isFunction) {
		return found
	}
	left := found.args
	if w.call != nil {
		// A declaration may have the default values that its definition leaves out.
		left = prefer(left, func(v *value) bool {
			return slices.ContainsFunc(found.args, func(o *value) bool { return o.takes(w.call.N) && b.same(o.decl, v.decl) })
		})
		left = b.ranked(left, w)
	} else if w.use == useCall { // an operator, whose const twin gives much the same
		left = prefer(left, func(v *value) bool { return !v.decl.symbol().Has(facts.Const) })
	}
	if !b.allSame(left) {
		return anyOf(left...).with(func(v *value) { v.doubt, v.overload = true, !v.doubt })
	}
	return anyOf(left...)
}

func (b *Binder) allSame(list []*value) bool {
	return all(list, func(v *value) bool { return b.same(v.decl, list[0].decl) })
}
