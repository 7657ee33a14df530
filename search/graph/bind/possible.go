package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// mayMean reports whether a name that gave v, which is not d, could still reach d.
func (m Meaning) mayMean(v *value, d decl) bool {
	b, s := m.b, d.symbol()
	isMember := !b.owner(d).is(null) || s.Has(facts.Unscoped) && (s.Parent >= 0 || s.Kind == facts.Method)
	switch {
	case s.Name == facts.Default: // every module has one, so the name alone says nothing
		return false
	case v.is(symbol):
		return isMember && !m.static && b.dispatches(v.decl, d)
	case v.is(outsider) && v.unbound:
		return isMember && m.from.rules.ImplicitSelf || !isMember && !s.Has(facts.Nested|facts.FileLocal) && !m.from.rules.Packages
	case !m.member:
		return (v == nil || v.form == missing || v.vague) && !isMember && !s.Has(facts.Nested)
	case v == nil || v.form == missing || v.vague:
		return isMember || !s.Has(facts.Nested) && (s.Has(facts.Exported) || !m.from.rules.Private) && m.mayHoldModule(d.u)
	case v.form == outsider && (v.of.is(foreign) || v.of.is(collection)), v.form == method:
		return isMember && b.mayImplement(d, v.of)
	}
	return false
}

// mayHoldModule reports whether an unknown receiver could be the module of a
// file: modules are values here, and this file loads that one.
func (m Meaning) mayHoldModule(u *unit) bool {
	return !m.from.rules.Shared && slices.ContainsFunc(m.from.facts().Imports, func(imp facts.Import) bool {
		files, _, missing := m.b.Files(m.from.file, imp)
		return missing || slices.Contains(files, u.file)
	})
}

// dispatches reports whether a use of the member base may run the member d.
func (b *Binder) dispatches(base, d decl) bool {
	if does, _ := b.overrides(d, base); does {
		return !d.u.rules.Packages || isContractMember(b, base) // embedding does not dispatch
	}
	// A type that embeds d's may have the interface's other methods.
	return d.u.rules.Structural && isContractMember(b, base) && d.symbol().Kind.IsCallable() && !isContractMember(b, d) &&
		base.symbol().ShortName() == d.symbol().ShortName() && (!d.u.rules.Packages || len(base.symbol().Params) == len(d.symbol().Params))
}

func isContractMember(b *Binder, m decl) bool {
	t, ok := b.ownerType(m)
	return ok && isContract(t)
}

// mayImplement reports whether the member d may be reached through a value of a
// type from outside the tree.
func (b *Binder) mayImplement(d decl, v *value) bool {
	if d.u.rules.Paths {
		return b.mayServe(d, v)
	}
	if may := d.u.rules.MayBeInterface; may != nil {
		return v.form == foreign && d.symbol().Kind.IsCallable() && !isContractMember(b, d) && may(v.of.of.qualified(), v.of.name)
	}
	t, ok := b.ownerType(d)
	if !ok {
		return true
	}
	if v.is(collection) && v.shape == binding.Closed && !d.u.rules.Dynamic { // no type of the tree is a string
		return false
	}
	_, outside := b.ancestry(t)
	return slices.ContainsFunc(outside, func(base *value) bool { return !base.is(record) && !base.is(both) })
}

// rulesOut reports whether the form of a reference shows that it is not to d.
func (m Meaning) rulesOut(d decl) bool {
	s := d.symbol()
	switch {
	case m.ref == nil || d.u.rules.Dynamic:
		return false
	case m.member && m.ref.Expr.X != nil && m.ref.Expr.X.Op == facts.TypeOf && !s.Has(facts.Static) && s.Kind != facts.Constructor && !s.Kind.IsType():
		return true
	case m.ref.Call != nil && d.u.rules.Labels && s.Kind == facts.Field: // only a closure is called, and without labels
		held := m.b.typeIn(d, nil)
		return held.is(collection) || slices.ContainsFunc(m.ref.Call.Args, func(x *facts.Expr) bool {
			return labelOf(x) != "" && (labelOf(x) != facts.Trailing || held.is(foreign))
		})
	}
	return !fits(d, m.ref.Call)
}
