package bind

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// qualified returns v with the qualifiers that its type is written with.
func qualified(v *value, qualifiers int) *value {
	if qualifiers&(facts.Nullable|facts.ReadOnly|facts.Copied) == 0 || v.is(null) {
		return v
	}
	return v.with(func(v *value) {
		v.nullable = v.nullable || qualifiers&facts.Nullable != 0
		v.readOnly = v.readOnly && qualifiers&facts.Copied == 0 || qualifiers&facts.ReadOnly != 0
	})
}

// An answer is to a question that the source may leave open.
type answer uint8

const (
	open answer = iota
	no
	yes
)

func answerOf(is bool) answer {
	if is {
		return yes
	}
	return no
}

// isReadOnly reports whether x may not be changed: its type says so, or that of what it is part of.
func (b *Binder) isReadOnly(s scope, x *facts.Expr) answer {
	if x == nil || !b.enter() {
		return open
	}
	defer b.leave()
	v := b.eval(s, x, asValue).plain()
	switch {
	case v == nil, v.is(union), v.is(external):
		return open
	case v.readOnly:
		return yes
	}
	switch x.Op {
	case facts.Self:
		return s.u.inReadOnlyMethod(x.At)
	case facts.Name, facts.Member:
		return b.isNameReadOnly(s, x)
	case facts.Each, facts.Index:
		return b.isElementReadOnly(s, x.X)
	case facts.Call:
		if isOp(x.X, facts.Member) && b.eval(s, x.X.X, asValue).plain().is(collection) {
			return b.isElementReadOnly(s, x.X.X)
		}
	case facts.Either, facts.Nth:
		if x.Qualifiers()&facts.Copied == 0 {
			return open
		}
	}
	return no
}

func (b *Binder) isNameReadOnly(s scope, x *facts.Expr) answer {
	switch found := b.resolve(s, x, asValue); {
	case found.is(deferred):
		return b.isReadOnly(found.scope, found.expr)
	case !found.is(symbol):
		return open
	case found.decl.symbol().Kind != facts.Field, found.decl.symbol().Has(facts.Static),
		found.decl.symbol().Type.Qualifiers()&(facts.Reference|facts.Mutable) != 0:
		return no
	case x.Op == facts.Member:
		return b.isReadOnly(s, x.X)
	}
	return s.u.inReadOnlyMethod(x.At)
}

// isElementReadOnly is isReadOnly for what a container holds, or a pointer points to.
func (b *Binder) isElementReadOnly(s scope, x *facts.Expr) answer {
	holder := b.eval(s, x, asValue).plain()
	switch {
	case !holder.is(collection):
		return open
	case holder.name == "", scan.Among(holder.name, s.u.Calls.Conversions.Handles):
		return no
	case s.u.Library.ShapeOf(holder.name) == binding.Unknown: // an iterator
		return open
	}
	return b.isReadOnly(s, x)
}

func (u *unit) inReadOnlyMethod(at int) answer {
	for i := u.facts().HolderAt(at); i >= 0; i = u.facts().Holder(i) {
		if s := &u.facts().Symbols[i]; s.Kind.IsCallable() {
			return answerOf(s.Has(facts.Const))
		}
	}
	return open
}

// isTemporary reports whether x is a value that nothing else holds.
func (b *Binder) isTemporary(s scope, x *facts.Expr) answer {
	switch {
	case x == nil:
		return open
	case x.Op == facts.Instance || x.Op == facts.Builtin:
		return answerOf(x.Qualifiers()&facts.Reference == 0)
	case x.Op == facts.Call && typeName(x.X) == "move":
		return yes
	case x.Op == facts.Call:
		if f := b.callees(s, x)[0]; f.is(symbol) && !f.doubt {
			return answerOf(f.decl.symbol().Type.Qualifiers()&facts.Reference == 0)
		}
	case x.Op == facts.Name, x.Op == facts.Member, x.Op == facts.Each, x.Op == facts.Self:
		return no
	}
	return open
}

// selfFit grades the receiver of a call for a method, by whether either is const.
func (t *trial) selfFit(call *facts.Expr) binding.Fit {
	callee, readOnly := scan.Named(call.X), open
	switch {
	case callee == nil:
	case callee.Op == facts.Member && callee.Form != facts.Scoped:
		readOnly = t.b.isReadOnly(t.in, callee.X)
	default:
		readOnly = t.in.u.inReadOnlyMethod(callee.At)
	}
	switch isConst := t.callee.symbol().Has(facts.Const); {
	case readOnly == open:
		return binding.Unsure
	case isConst == (readOnly == yes):
		return binding.Identical
	case isConst:
		return binding.Converts
	}
	return binding.Unfit
}

// referenced grades the argument x again for a parameter that is a reference.
func (t *trial) referenced(x *facts.Expr, s slot) slot {
	qualifiers := s.written.Qualifiers()
	if t.in.u.Calls.By == binding.ByType { // the argument says so too
		if s.written != nil && qualifiers&facts.Reference != unlabelled(x).Qualifiers()&facts.Reference {
			s.grade = binding.Unfit
		}
		return s
	}
	if qualifiers&(facts.Reference|facts.Expiring) == 0 || s.grade < binding.Coerced {
		return s
	}
	temporary, readOnly := yes, no
	if s.grade != binding.Coerced {
		temporary, readOnly = t.b.isTemporary(t.in, x), t.b.isReadOnly(t.in, x)
	}
	isDeduced := s.wanted.plain().isTypeParam()
	if qualifiers&facts.ReadOnly != 0 {
		s.addsConst = readOnly != yes
		return s
	}
	switch wantsTemporary := qualifiers&facts.Expiring != 0; {
	case isDeduced && wantsTemporary: // it takes any
	case temporary == answerOf(!wantsTemporary), readOnly == yes && !isDeduced:
		s.grade = binding.Unfit
	case temporary == open, readOnly == open:
		s.grade = binding.Unsure
	}
	s.mayChange = readOnly != yes
	return s
}
