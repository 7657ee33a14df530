package bind

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// Related reports whether one of two members of one name stands for the other in
// some value, and whether that is certain. Either overrides or replaces the other, or
// they meet in a subtype, as a base's method and an interface's do in a class that
// has both, or one is the other for a const value. subtypes lists those of a type.
func (b *Binder) Related(x, y index.Decl, subtypes func(index.Decl) []index.Decl) (related, certain bool) {
	p, q := b.decl(x), b.decl(y)
	flags := p.symbol().Flags | q.symbol().Flags
	if flags&facts.Static != 0 && flags&facts.Abstract == 0 && p.u.Calls.By == binding.ByType {
		return false, false // it hides, and does not override
	}
	for _, pair := range [][2]index.Decl{{x, y}, {y, x}} {
		if _, exact, ok := b.Overrides(pair[0], pair[1]); ok {
			return true, exact
		}
		if does, surely := b.replaces(b.decl(pair[0]), b.decl(pair[1])); does {
			return true, surely
		}
	}
	pType, ok := b.ownerType(p)
	qType, alsoOK := b.ownerType(q)
	switch {
	case !ok || !alsoOK:
		return false, false
	case b.same(pType, qType):
		areTwins := differInConst(p, q) && takeSameTypes(p, q)
		return areTwins, areTwins
	case !b.mayStandFor(p, q):
		return false, false
	}
	if isContract(pType) {
		pType, qType = qType, pType
	}
	for _, heir := range append([]index.Decl{pType.public()}, subtypes(pType.public())...) {
		b.steps = 0
		if b.inherits(b.decl(heir), qType) {
			return true, true
		}
		if isContract(qType) && p.u.Subtypes.IsStructural() {
			if does, alike := b.satisfies(b.decl(heir), qType); does {
				return true, alike && p.u.Subtypes == binding.ByMethods
			}
		}
	}
	return false, false
}

// replaces reports whether the function p is assigned over the member q, as in
// pen.draw = f or Pen.prototype.draw = f, and whether that is certain.
func (b *Binder) replaces(p, q decl) (does, certain bool) {
	s := p.symbol()
	t, isMember := b.ownerType(q)
	if s.Owner == nil || !s.Has(facts.Unscoped) || !isMember || q.symbol().Has(facts.Static) {
		return false, false
	}
	b.steps = 0
	holder := b.owner(p)
	if s.Has(facts.Static) { // of one value, and not of all of its type
		holder = b.eval(scope{u: p.u}, s.Owner, asValue).plain()
	}
	for _, v := range holder.choices() {
		if v.is(instance) && b.inherits(v.decl, t) {
			return true, true
		}
		does = does || s.Has(facts.Static) && v.isUntraced()
	}
	return does, false
}

// mayStandFor reports whether two members could be one in a type that had both.
func (b *Binder) mayStandFor(p, q decl) bool {
	if p.u.Subtypes == binding.ByTrait || p.isExtension() || q.isExtension() || !sameParams(p, q) {
		return false
	}
	// A record's component is also the method that reads it.
	isRead := func(d decl) bool { return d.symbol().Kind.IsCallable() || d.symbol().Has(facts.Parametric) }
	if isRead(p) && isRead(q) {
		return true
	}
	return !p.u.Calls.OwnNames && p.u.Subtypes != binding.ByMethods
}

// HasOutside reports whether the name stands for something from outside the tree,
// if for declarations too, as it does after an import that has a fallback.
func (m Meaning) HasOutside() bool {
	return slices.ContainsFunc(m.found.choices(), func(v *value) bool { return v.is(external) && !v.unbound && !v.untraced })
}

// Overloads returns the functions that a call may mean, if the only doubt is which of them.
func (m Meaning) Overloads() []Target {
	if !all(m.found.choices(), func(v *value) bool { return v.is(symbol) && v.overload }) {
		return nil
	}
	return m.Targets()
}

// NeedsOverride reports whether the name can reach the member d only if d overrides
// one from outside the tree: it follows a value of a library's type, and neither an
// extension nor the language's laxness lets that have other members.
func (m Meaning) NeedsOverride(d index.Decl) bool {
	member := m.b.decl(d)
	block, isNested := member.parent()
	isInBlock := isNested && block.symbol().Has(facts.Reopens)
	isAdded := member.symbol().Owner != nil || isInBlock
	owner, inTree := m.b.ownerType(member)
	isLent := inTree && isContract(owner) && member.u.Members.Declared.AddsToAnyType() // a library's type may be made to conform
	isChecked := m.from.Subtypes == binding.Nominal || m.from.Subtypes == binding.ByShape
	return isChecked && inTree && !isAdded && !isLent && all(m.found.choices(), func(v *value) bool {
		isOfLibrary := v.isLibraryMember() || v.is(method)
		return isOfLibrary && !v.untraced
	})
}

// IsOfUnknownValue reports whether the name follows a value of which nothing is known.
func (m Meaning) IsOfUnknownValue() bool {
	isOfNoLibrary := func(v *value) bool { return v == nil || v.form == missing || v.form == symbol }
	return m.member && all(m.found.choices(), isOfNoLibrary)
}

// takesNameFrom reports whether v is no symbol and yet has its name from d: the
// field that a type gives to an anonymous struct, or a module that d declares and
// another file holds.
func (b *Binder) takesNameFrom(v *value, d decl) bool {
	if v.is(deferred) && v.embedded {
		held := b.content(v)
		return held.is(instance) && b.same(held.decl, d)
	}
	if !v.is(module) || d.symbol().Kind != facts.Module {
		return false
	}
	return slices.ContainsFunc(d.u.facts().Imports, func(imp facts.Import) bool {
		return imp.Item.Start == d.symbol().NameAt && slices.ContainsFunc(d.u.resolve(imp).Files, func(file string) bool {
			return slices.Contains(v.module.Files, file)
		})
	})
}
