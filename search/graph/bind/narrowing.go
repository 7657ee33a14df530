package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// tested returns the choices of a value that the outcome of the test x leaves. One
// is dropped only if it certainly has the other outcome.
func (b *Binder) tested(s scope, x *facts.Expr) *value {
	before := b.eval(s, x.X, asValue)
	if x.Name == "" {
		return b.byClass(before, b.testedType(s, x.Args[0]), x.Op == facts.Passed)
	}
	if !before.is(union) {
		return before
	}
	return anyOf(prefer(before.args, func(v *value) bool {
		own := b.tagsOf(s.u, v, x.Name)
		if x.Op == facts.Passed {
			return slices.ContainsFunc(own, func(tag *facts.Expr) bool {
				return slices.ContainsFunc(x.Args, func(wanted *facts.Expr) bool { same, known := compareTags(tag, wanted); return same || !known })
			})
		}
		return !all(own, func(tag *facts.Expr) bool {
			return slices.ContainsFunc(x.Args, func(wanted *facts.Expr) bool { same, _ := compareTags(tag, wanted); return same })
		})
	})...)
}

// testedType returns a value of the type that a test is for. A call is such a test
// if its function is a type guard; for any other the result is null.
func (b *Binder) testedType(s scope, test *facts.Expr) *value {
	if !isOp(test, facts.Call) {
		return b.eval(s, test, asValue)
	}
	return b.guardedBy(b.callees(s, test)[0])
}

// guardedBy returns a value of the type that the function f is a guard for, or null.
func (b *Binder) guardedBy(f *value) *value {
	var result *facts.Expr
	switch {
	case f.isFunction():
		result = f.decl.symbol().Type
	case f.is(function) && f.expr != nil:
		result = f.expr.X
	}
	if !isOp(result, facts.Builtin) || result.Name != facts.Scalar || len(result.Args) != 1 {
		return nullValue
	}
	return b.eval(scope{u: f.scope.u}, result.Args[0], asValue)
}

// filtered returns the sequence v as a method leaves it that is given a type guard.
func (b *Binder) filtered(v *value, given func() *value) *value {
	if given == nil || !v.hasShape(binding.Sequence) {
		return v
	}
	types := b.guardedBy(given())
	if types.is(null) {
		return v
	}
	return sequence(b.byClass(element(v), types, true))
}

// byClass returns what a value is, given whether it is of one of the types.
func (b *Binder) byClass(before, types *value, isOne bool) *value {
	left := filter(before.choices(), func(v *value) bool { return b.isOneOf(v, types) == isOne })
	switch {
	case types.is(null), !isOne && len(left) == 0:
		return before
	case !isOne:
		return anyOf(left...)
	}
	// A type that none of its choices is known to have may be a subtype of one.
	others := filter(types.choices(), func(t *value) bool {
		return len(left) == 0 || slices.ContainsFunc(before.choices(), func(v *value) bool { return v == nil || b.isOneOf(t, v) && !b.isOneOf(v, t) })
	})
	return anyOf(append(left, others...)...)
}

// isOneOf reports whether v is certainly a value of one of the types.
func (b *Binder) isOneOf(v, types *value) bool {
	return slices.ContainsFunc(types.choices(), func(t *value) bool {
		if v.is(collection) && t.is(collection) {
			return v.name != "" && v.name == t.name
		}
		return v.is(instance) && t.is(instance) && b.inherits(v.decl, t.decl)
	})
}

// tagsOf returns the types that a member of v is written to have. nil stands for any.
func (b *Binder) tagsOf(u *unit, v *value, name string) []*facts.Expr {
	var written *facts.Expr
	switch m := b.member(u, v, name, asValue); {
	case m.is(symbol):
		written = m.decl.symbol().Type
	case m.is(deferred):
		written = m.expr
	}
	if isOp(written, facts.Either) {
		return written.Args
	}
	return []*facts.Expr{written}
}

// compareTags compares two strings, or two members of one enum. Of anything else it
// is not known whether they are the same.
func compareTags(x, y *facts.Expr) (same, known bool) {
	p, isString := x.Tag()
	if q, alsoString := y.Tag(); isString && alsoString {
		return p == q, true
	}
	x, y = scan.Named(x), scan.Named(y)
	known = isOp(x, facts.Member) && isOp(y, facts.Member) && typeName(x.X) == typeName(y.X)
	return known && x.Name == y.Name, known
}
