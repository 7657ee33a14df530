package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// typeMember looks in a type and then in its supertypes, in the language's order.
func (b *Binder) typeMember(u *unit, self *value, name string, w want, static bool) *value {
	var found, outside []*value
	var seen []decl
	depthFirst := u.Members.Order == binding.DepthFirst
	for queue := []*value{self}; len(queue) > 0 && len(seen) < maxLineage; queue = queue[1:] {
		t := queue[0]
		switch {
		case !t.is(instance):
			outside = append(outside, t)
			continue
		case slices.Contains(seen, t.decl), depthFirst && b.awaitsSubtype(t.decl, queue[1:]):
			continue
		}
		seen = append(seen, t.decl)
		found = b.addMembers(u, found, self, t, name, w, static)
		if len(found) > 0 && hidesInherited(u, found[len(found)-1].decl, w) {
			break
		}
		if depthFirst {
			queue = slices.Insert(queue, 1, b.supertypes(t)...)
		} else {
			queue = append(queue, b.supertypes(t)...)
		}
	}
	if len(found) == 0 {
		if indirect := b.indirectMember(u, self, seen, name, w); indirect != nil {
			return indirect
		}
		if len(seen) == maxLineage || self.decl.symbol().Kind.IsCallable() { // not all of its members are known
			return nil
		}
		if i := slices.IndexFunc(outside, func(base *value) bool { return base.hasShape(binding.Closed) }); i >= 0 && u.Subtypes == binding.ByTrait {
			return b.member(u, outside[i], name, w) // it passes names on to one type only
		}
		// What an external base has is not known, but it may be a subtype that is meant.
		return b.memberOfAny(u, outside, name, w).with(func(v *value) { v.untraced = v.form == external })
	}
	isStaticCall := slices.ContainsFunc(found, func(f *value) bool {
		holder, ok := f.decl.parent()
		return ok && f.decl.isExtension() && b.same(holder, self.decl)
	})
	chosen := anyOf(prefer(found, func(v *value) bool { return suits(v.decl, w.use) })...)
	if u.Calls.Conversions != nil && !isStaticCall {
		chosen = b.received(chosen, self)
	}
	chosen = b.overloads(chosen, w)
	mayInheritOverload := len(outside) > 0 || u.Calls.OwnNames
	if mayInheritOverload && noneTakes(u, chosen.choices(), w.call) {
		return doubted(chosen)
	}
	return chosen
}

// hidesInherited reports whether the search ends at the member m. It goes on if a
// supertype may have another overload, or a method of a field's name.
func hidesInherited(u *unit, m decl, w want) bool {
	kind := m.symbol().Kind
	mayBeOverloaded := u.Calls.Overloads() && kind.IsCallable() && kind != facts.Constructor
	isOtherKind := u.Calls.OwnNames && !suits(m, w.use)
	return !mayBeOverloaded && !isOtherKind
}

// addMembers adds those of t that none of the members found so far overrides.
func (b *Binder) addMembers(u *unit, found []*value, self, t *value, name string, w want, static bool) []*value {
	members, home := b.declaredMembers(t.decl, name), t.decl.u
	if !u.scopesBy(binding.ByInclude) { // what is private to another file hides nothing
		members = b.inReach(u, members)
	}
	onSide := func(m decl) bool { return m.symbol().Has(facts.Static) == static }
	if home.hasMetaclasses() && t.decl.symbol().Kind == facts.Class {
		members = filter(members, func(m decl) bool {
			hasSide := m.symbol().Kind.IsCallable() || m.symbol().Kind == facts.Field
			return !hasSide || onSide(m)
		})
	}
	if len(members) == 0 {
		return found
	}
	members = prefer(members, func(m decl) bool { return suits(m, w.use) })
	if !home.Calls.Overloads() || home.hasLabels() {
		members = prefer(members, onSide)
	}
	e := newEnv(t.decl, t.args, nil)
	if e != nil || self != t {
		e = &env{outer: e, self: self}
	}
	nearer := found
	for _, m := range members {
		overrides := func(v *value) bool { return v.decl.symbol().Kind == m.symbol().Kind && takesPlaceOf(v.decl, m) }
		if !slices.ContainsFunc(nearer, overrides) {
			found = append(found, &value{form: symbol, decl: m, scope: scope{m.u, e}})
		}
	}
	return found
}

// takesPlaceOf reports whether m has the parameters of base, a member of a supertype.
// It may name a type where that has a type parameter, but not the other way round.
func takesPlaceOf(m, base decl) bool {
	return sameParams(m, base) && (m.u.Calls.Conversions == nil || slices.EqualFunc(m.symbol().Params, base.symbol().Params, func(p, q facts.Param) bool {
		return !m.isTypeParam(typeName(p.Type)) || base.isTypeParam(typeName(q.Type))
	}))
}

// awaitsSubtype reports whether one of the waiting types inherits from t. The
// top of a diamond is searched after both of its sides.
func (b *Binder) awaitsSubtype(t decl, waiting []*value) bool {
	return slices.ContainsFunc(waiting, func(v *value) bool { return v.is(instance) && slices.Contains(b.lineage(v.decl)[1:], t) })
}
