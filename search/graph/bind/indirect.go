package bind

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// indirectMember returns what answers to a name that none of a value's types
// declares, or nil: a member that goes by another name too, or one of the type
// that the value forwards to.
func (b *Binder) indirectMember(u *unit, self *value, types []decl, name string, w want) *value {
	if u.Members.Behind != nil && w.use != useType {
		var found []*value
		for _, declared := range u.Members.Behind(name) {
			for _, t := range types {
				if members := b.respelt(u, t, declared, name); len(members) > 0 {
					found = append(found, symbols(members, newEnv(self.decl, self.args, nil)))
					break
				}
			}
		}
		if found != nil {
			return aliased(anyOf(found...))
		}
	}
	for _, t := range types {
		if key := (visit{t.u, "...", t.i}); t.symbol().Has(facts.Forwards) && !b.visiting[key] {
			b.visiting[key] = true
			found := b.member(u, b.typeIn(t, nil), name, w)
			if delete(b.visiting, key); exists(found) {
				return found
			}
		}
	}
	return nil
}

// respelt returns the members of t that are declared under one name, and that u
// may use by another.
func (b *Binder) respelt(u *unit, t decl, declared, used string) []decl {
	return filter(b.declaredMembers(t, declared), func(m decl) bool {
		return slices.Contains(u.Spellings(m.symbol(), m.u.Semantics != u.Semantics), used)
	})
}

// modelMember returns a method that the class of t has as the sequence of its records, or nil.
func (b *Binder) modelMember(u *unit, t *value, name string, w want) *value {
	if u.Library.Models == "" || u.Library.ResultOf(name) == binding.Other {
		return nil
	}
	_, outside := b.ancestry(t.decl)
	models := strings.Fields(u.Library.Models)
	if !slices.ContainsFunc(outside, func(base *value) bool { return slices.Contains(models, base.qualified()) }) {
		return nil
	}
	return b.collectionMember(u, sequence(t), name, w)
}

// isAssigned reports whether d is a field only because a method assigns to it.
func (d decl) isAssigned() bool {
	holder, ok := d.parent()
	return ok && d.symbol().Kind == facts.Field && holder.symbol().Kind.IsCallable() && !d.symbol().Has(facts.Parametric|facts.Listed)
}

// isUntyped reports whether d is a field that has its type only from its value.
func (d decl) isUntyped() bool {
	return d.symbol().Kind == facts.Field && isOp(d.symbol().Type, facts.Inferred)
}

// reassigns reports whether field is the inherited one that its class assigns again:
// in a method, or in its body where the base has declared the type.
func (b *Binder) reassigns(field, inherited decl) bool {
	holdsValue := inherited.symbol().Kind == facts.Field || inherited.symbol().Has(facts.Accessor)
	fillsIn := field.u.Subtypes == binding.Duck && field.isUntyped() && !inherited.isUntyped() && !inherited.isAssigned()
	if !holdsValue || !field.isAssigned() && !fillsIn {
		return false
	}
	does, certain := b.overrides(field, inherited)
	return does && certain
}

// meetsInReceiver reports whether the field v, which a mixin assigns, is the field d
// that another base of its receiver declares.
func (b *Binder) meetsInReceiver(v *value, d decl) bool {
	s, receiver := d.symbol(), v.scope.env.receiver()
	isDeclared := s.Kind == facts.Field && !d.isAssigned() && s.ShortName() == v.decl.symbol().ShortName()
	if !isDeclared || !v.decl.isAssigned() || !receiver.is(instance) {
		return false
	}
	owner, ok := b.ownerType(d)
	return ok && b.inherits(receiver.decl, owner)
}

// isConstructorFunction reports whether the function d is a class: its file gives
// methods to the values that it makes.
func (d decl) isConstructorFunction() bool {
	s := d.symbol()
	if s.Kind != facts.Function || d.u.Subtypes != binding.ByShape || !startsUpper(s.Name) {
		return false
	}
	return slices.ContainsFunc(d.u.facts().Symbols, func(m facts.Symbol) bool {
		return m.Owner != nil && !m.Has(facts.Static) && m.Qualifier() == s.Name
	})
}
