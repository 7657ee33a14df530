package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// pathMember is resolveMember for [binding.ByPath].
func (b *Binder) pathMember(s scope, x *facts.Expr, w want) *value {
	of := asValue
	if x.Form != facts.Plain {
		of = asType
	}
	if x.Form == facts.AsMacro {
		w = want{use: useMacro}
	}
	result := s.u.Library.ResultOf(x.Name)
	receivers := b.eval(s, x.X, of)
	if receivers == nil && result == binding.Printed && len(b.declarationsOf(s.u, x.Name)) == 0 {
		return &value{form: method, result: result, of: scalar, name: x.Name}
	}
	return receivers.each(func(receiver *value) *value {
		found := b.member(s.u, receiver, x.Name, w).each(func(v *value) *value {
			if v.form == symbol && !s.u.Scopes.CanReach(x, w.use == useCall, v.decl.symbol()) {
				return nullValue
			}
			return v
		})
		anyValueHasIt := result == binding.Itself || result == binding.Unwrapped || result == binding.Printed
		switch {
		case exists(found):
			return b.oneImplementation(found)
		case w.use == useCall && anyValueHasIt && receiver.form != module:
			return &value{form: method, result: result, of: b.instanceOf(receiver), name: x.Name}
		case w.use == useCall && b.instanceOf(receiver).is(instance) && receiver.form == symbol && scan.Among(x.Name, s.u.Library.Derived):
			return &value{form: method, result: binding.Itself, of: b.instanceOf(receiver), name: x.Name}
		case w.use == useMacro && receiver.form == module:
			return b.exportedMacro(receiver.module, x.Name)
		case found.is(null):
			return missingValue
		}
		return found
	}).known()
}

// oneImplementation chooses among the members that several impl blocks give one
// type. The type's own comes first; which trait's is meant cannot be told.
func (b *Binder) oneImplementation(found *value) *value {
	if !found.is(union) || slices.ContainsFunc(found.args, func(v *value) bool { return !v.is(symbol) }) {
		return found
	}
	left := prefer(found.args, func(v *value) bool { return !v.decl.implementsTrait() })
	if left[0].decl.implementsTrait() && !b.allSame(left) {
		return anyOf(left...).with(func(v *value) { v.doubt, v.overload = true, !v.doubt })
	}
	return anyOf(left...)
}
