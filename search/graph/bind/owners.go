package bind

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

type memberKey struct {
	owner decl
	name  string
}

// declaredMembers returns the members of this name that t itself has.
func (b *Binder) declaredMembers(t decl, name string) []decl {
	key := memberKey{t, name}
	found, ok := b.members[key]
	if ok {
		return slices.Clone(found)
	}
	key.name = strings.Clone(name) // or it would hold the text that it was cut from
	b.members[key] = nil
	for _, i := range t.u.named(join(t.symbol().Name, name)) {
		if m := (decl{t.u, i}); !m.symbol().Has(facts.Reopens) && b.mayBelongTo(m, t) {
			found = append(found, m)
		}
	}
	for _, m := range b.elsewhere(t, name) {
		if !slices.Contains(found, m) && !m.symbol().Has(facts.Reopens) && b.isOwner(t, m) {
			found = append(found, m)
		}
	}
	b.members[key] = found
	return slices.Clone(found)
}

// mayBelongTo reports whether m, which is named as a member of t, is not in
// fact inside another symbol that has t's name.
func (b *Binder) mayBelongTo(m, t decl) bool {
	for p, ok := m.parent(); ok; p, ok = p.parent() {
		switch holder := p.symbol(); {
		case holder.Name != t.symbol().Name:
		case holder.Has(facts.Reopens): // it may be impl Trait for other::Name
			return t.u.Subtypes != binding.ByTrait || b.isOwner(t, p)
		default:
			mayBeAnother := holder.Has(facts.Nested) || t.u.Subtypes == binding.Duck || t.u.Calls.Arity
			isOwn := b.same(p, t) || !mayBeAnother
			return isOwn && !areRivals(p, t)
		}
	}
	// A test may be named after its suite, and be no member of it.
	onlyNamedAfter := t.u.Members.Declared == binding.OutOfLine && m.symbol().Has(facts.Unscoped)
	return !t.symbol().Has(facts.Nested) && !onlyNamedAfter
}

// elsewhere returns the symbols of this name that might be members of t although
// they are declared outside of it.
func (b *Binder) elsewhere(t decl, name string) []decl {
	placement := t.u.Members.Declared
	if placement == binding.InType || t.symbol().Has(facts.Nested) {
		return nil
	}
	files := b.filesDeclaring(name)
	const few = 4
	if placement.IsAnywhere() && len(files) > few {
		files = b.source.Mentioning(t.symbol().ShortName() + " " + name)
	}
	var found []decl
	for _, f := range append(b.installedBeside(t, name), files...) {
		u := b.unit(f)
		mayAdd := placement.IsAnywhere() || u.namespace == t.u.namespace
		if mayAdd && u.Family == t.u.Family {
			found = append(found, u.shortNamed(name)...)
		}
	}
	return found
}

func (b *Binder) isOwner(t, m decl) bool {
	// Evaluating an owner may read other files, so first look at its name.
	owner := m.symbol().Qualifier()
	if m.u.hasMetaclasses() && !m.symbol().Has(facts.Nested|facts.Unscoped) && qualifier(m.fullName()) == t.fullName() {
		return true // `class A::B` need not stand inside A
	}
	isAlias := func(d decl) bool { return d.symbol().Has(facts.Alias) }
	if !strings.HasSuffix(owner, t.symbol().ShortName()) && m.symbol().Owner == nil && !slices.ContainsFunc(m.u.scoped(owner), isAlias) {
		return false
	}
	if holder, ok := m.parent(); ok && areRivals(holder, t) && holder.hasMembers() {
		return false
	}
	return slices.ContainsFunc(b.owner(m).choices(), func(v *value) bool { return v.is(instance) && b.same(v.decl, t) })
}

// owner returns a value of the type that d is a member of, or that it reopens.
// It is null if d is no member.
func (b *Binder) owner(d decl) *value {
	if v, ok := b.owners[d]; ok {
		return v
	}
	b.owners[d] = nil
	v, s := nullValue, d.symbol()
	p, nested := d.parent()
	for nested && p.symbol().Kind.IsCallable() && !strings.HasPrefix(s.Name, p.symbol().Name+".") {
		p, nested = p.parent() // a field that a method declares
	}
	switch {
	case s.Owner != nil:
		v = b.instanceOf(b.eval(scope{u: d.u}, s.Owner, asType))
		for d.isExtension() && v.is(intersection) && len(v.args) == 1 && !v.isTypeParam() { // of a type parameter, and so of its bound
			v = v.args[0]
		}
	case nested && p.symbol().Has(facts.Reopens):
		v = b.owner(p)
	case nested && p.hasMembers():
		v = &value{form: instance, decl: p}
	}
	b.owners[d] = v
	return v
}

// ownerType returns the type in the tree that d is a member of.
func (b *Binder) ownerType(d decl) (decl, bool) {
	if v := b.owner(d).choices()[0]; v.is(instance) {
		return v.decl, true
	}
	return decl{}, false
}
