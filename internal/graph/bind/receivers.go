package bind

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// receiversAt returns the blocks around an offset that give self a new value,
// the innermost first.
func (u *unit) receiversAt(at int) []*facts.Local {
	var list []*facts.Local
	for _, local := range slices.Backward(u.locals[facts.Receiver]) {
		if local.Scope.Holds(at) {
			list = append(list, local)
		}
	}
	return list
}

// receiverAt returns the innermost of them, or nil. A lambda counts only if the
// function that takes it is known to give it a receiver.
func (b *Binder) receiverAt(s scope, at int) *facts.Local {
	for _, local := range s.u.receiversAt(at) {
		if x := local.Value; x == nil || x.Op != facts.Parameter || x.N != facts.Context || b.eval(s, x, asValue) != nil {
			return local
		}
	}
	return nil
}

// context returns the self of a function of the type f, or nil if it has none.
func (b *Binder) context(f *value) *value {
	if f.expr == nil || f.expr.N != facts.Context {
		return nil
	}
	return b.eval(f.scope, f.expr.Args[len(f.expr.Args)-1], asValue)
}

// isExtension reports whether d is called as a member of a type without being
// one: it is not named after that type, and takes no part in overriding.
func (d decl) isExtension() bool {
	s := d.symbol()
	if s.Owner == nil || s.Has(facts.Reopens) || !d.u.rules.Overloads || d.u.rules.Includes {
		return false
	}
	owner := typeName(s.Owner)
	return owner == "" || !strings.HasSuffix("."+qualifier(s.Name), "."+owner)
}

// componentAccessor returns a record's field as the method that reads it, in a
// language where no field can be called. Anything else stays as it is.
func componentAccessor(v *value) *value {
	if v.form != symbol || !v.decl.u.rules.SeparateCalls || !v.decl.symbol().Has(facts.Parametric) {
		return v
	}
	return &value{form: function, expr: &facts.Expr{Op: facts.Func, X: v.decl.symbol().Type}, scope: v.scope}
}

// withoutReceiver returns the call of an extension that is given its receiver as
// its first argument, without that argument.
func withoutReceiver(call *facts.Expr) *facts.Expr {
	if call == nil || call.N < 1 || len(call.Args) == 0 {
		return call
	}
	return &facts.Expr{Op: facts.Call, X: call.X, N: call.N - 1, Args: call.Args[1:]}
}

// orItsType returns the type of the variable v, if it has that type's name and the
// member that follows belongs to the type and not to a value. Otherwise it returns v.
func (b *Binder) orItsType(u *unit, v *value, ref *facts.Ref) *value {
	held := b.content(v)
	if !held.is(instance) || held.decl.symbol().ShortName() != ref.Name {
		return v
	}
	member := b.member(u, held, ref.Member, asValue).choices()[0]
	if member.is(symbol) && !member.decl.isExtension() && (member.decl.symbol().Has(facts.Static) || member.decl.symbol().Kind.IsType()) {
		return typeOf(held)
	}
	return v
}
