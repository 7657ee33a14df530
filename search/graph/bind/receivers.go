package bind

import (
	"slices"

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
		isLambda := isOp(local.Value, facts.Parameter) && local.Value.N == facts.Context
		if !isLambda || b.eval(s, local.Value, asValue) != nil {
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

// componentAccessor returns a record's field, or an encapsulated one, as the method that reads it, in a
// language where no field can be called. Anything else stays as it is.
func componentAccessor(v *value, call *facts.Expr) *value {
	if v.form != symbol || !v.decl.u.Calls.OwnNames || !v.decl.symbol().Has(facts.Parametric|facts.Encapsulated) {
		return v
	}
	if call.N > 0 { // a setter, which may give its receiver back
		return nil
	}
	return &value{form: function, expr: &facts.Expr{Op: facts.Func, X: v.decl.symbol().Type}, scope: v.scope}
}

// orItsType returns the type of the variable v, if it has that type's name and the
// member that follows belongs to the type and not to a value. Otherwise it returns v.
func (b *Binder) orItsType(u *unit, v *value, ref *facts.Ref) *value {
	held := b.content(v)
	if !held.is(instance) || held.decl.symbol().ShortName() != ref.Name {
		return v
	}
	member := b.member(u, held, ref.Member, asValue).choices()[0]
	if !member.is(symbol) || member.decl.isExtension() {
		return v
	}
	if s := member.decl.symbol(); s.Has(facts.Static) || s.Kind.IsType() {
		return typeOf(held)
	}
	return v
}

// self returns the receiver of the method around an offset.
func (b *Binder) self(s scope, at int) *value {
	if receiver := s.env.receiver(); receiver != nil {
		return receiver
	}
	local := b.receiverAt(s, at)
	for i := s.u.facts().HolderAt(at); i >= 0; i = s.u.stored.Holder(i) {
		d := decl{s.u, i}
		if local != nil && local.Scope.Start >= d.symbol().Start {
			break
		}
		isQualifiedType := d.isOutOfLine() && d.hasMembers() // class A::B {…}
		switch {
		case d.symbol().Owner != nil && !isQualifiedType:
			return b.owner(d)
		case d.hasMembers():
			return &value{form: instance, decl: d}
		}
	}
	if local == nil {
		return nil
	}
	return b.eval(s, local.Value, asValue)
}

func (b *Binder) super(s scope, at int) *value {
	return b.self(scope{u: s.u}, at).each(func(self *value) *value {
		if self.form != instance {
			return nil
		}
		return allOf(b.supertypes(self)...)
	})
}
