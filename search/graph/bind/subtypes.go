package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// overrides reports whether the member m takes the place of the member base in
// values of m's type, and whether that is certain.
func (b *Binder) overrides(m, base decl) (does, certain bool) {
	p, q := m.symbol(), base.symbol()
	if m.u.Subtypes == binding.ByTrait {
		block, _ := m.parent()
		trait, ok := base.parent()
		alike := p.ShortName() == q.ShortName() && p.Kind == q.Kind
		if !ok || !alike || !isContract(trait) || !m.implementsTrait() {
			return false, false
		}
		certain = b.declaresBase(block, trait)
		written := block.symbol().Bases[0]
		isUnresolved := typeName(written) == trait.symbol().ShortName() && b.eval(scope{u: m.u}, written, asType).isUntraced()
		return certain || isUnresolved, certain
	}
	if !b.couldReplace(m, base) {
		return false, false
	}
	t, ok := b.ownerType(m)
	ancestor, alsoOK := b.ownerType(base)
	switch {
	case !alsoOK, m.u.hasMetaclasses() && ancestor.symbol().Kind == facts.Class && p.Has(facts.Static) != q.Has(facts.Static):
		return false, false
	case !ok: // a block that adds a contract to a type from outside
		block, nested := m.parent()
		return nested && block.symbol().Has(facts.Reopens) && b.declaresBase(block, ancestor), true
	case b.same(t, ancestor):
		return false, false
	case b.inherits(t, ancestor):
		return true, true
	case isContract(ancestor) && m.u.Subtypes.IsStructural():
		does, certain = b.satisfies(t, ancestor)
		return does, certain && m.u.Subtypes == binding.ByMethods
	}
	return false, false
}

// couldReplace reports whether m would override base if its type were a subtype.
func (b *Binder) couldReplace(m, base decl) bool {
	p, q := m.symbol(), base.symbol()
	switch {
	case p.ShortName() != q.ShortName(), m.u.Family != base.u.Family,
		p.Kind == facts.Constructor, p.Kind.IsType(), m.isExtension(), base.isExtension(),
		m.u.Calls.OwnNames && p.Kind.IsCallable() != q.Kind.IsCallable(),
		m.u.Calls.OwnNames && m.u.Calls.Overloads() && p.Kind.IsValue(): // it hides, and does not override
		return false
	}
	return !b.same(m, base) && takesPlaceOf(m, base)
}

// dispatches reports whether a use of the member base may run the member d.
func (b *Binder) dispatches(base, d decl) bool {
	if d.symbol().Has(facts.Static) && d.u.Calls.By == binding.ByType { // it hides, and does not override
		return false
	}
	byMethods := d.u.Subtypes == binding.ByMethods
	if does, _ := b.overrides(d, base); does {
		return !byMethods || b.isContractMember(base) // embedding does not dispatch
	}
	// A type that embeds d's may have the interface's other methods.
	p, q := d.symbol(), base.symbol()
	paramsFit := !byMethods || !b.signaturesDiffer(d, base)
	return d.u.Subtypes.IsStructural() && b.isContractMember(base) && p.Kind.IsCallable() && !b.isContractMember(d) &&
		p.ShortName() == q.ShortName() && paramsFit
}

func (b *Binder) isContractMember(m decl) bool {
	t, ok := b.ownerType(m)
	return ok && isContract(t)
}

// mayImplement reports whether the member d may be reached through v, a value of
// a type from outside the tree.
func (b *Binder) mayImplement(d decl, v *value) bool {
	t, inTree := b.ownerType(d)
	switch {
	case d.u.Subtypes == binding.ByTrait: // only a trait reaches values of other types
		mayBeTraitObject := v.is(externalValue) && d.implementsTrait()
		return !inTree || isContract(t) || mayBeTraitObject
	case d.u.Subtypes == binding.ByMethods:
		return v.form == externalValue && d.symbol().Kind.IsCallable() && !b.isContractMember(d) &&
			d.u.Library.MayBeInterface(v.of.of.qualified(), v.of.name)
	case !inTree:
		return true
	case v.hasShape(binding.Closed) && d.u.Subtypes != binding.Duck: // no type of the tree is a string
		return false
	}
	_, outside := b.ancestry(t)
	if v.hasShape(binding.Closed) { // unless it extends one
		return slices.ContainsFunc(outside, func(base *value) bool { return base == nil || base.hasShape(binding.Closed) })
	}
	return slices.ContainsFunc(outside, func(base *value) bool { return !base.is(record) && !base.is(intersection) })
}

// implementsTrait reports whether d is in a block that implements something.
func (d decl) implementsTrait() bool {
	block, ok := d.parent()
	return ok && block.symbol().Has(facts.Reopens) && len(block.symbol().Bases) > 0
}

func (b *Binder) declaresBase(block, ancestor decl) bool {
	return slices.ContainsFunc(block.symbol().Bases, func(x *facts.Expr) bool {
		return slices.ContainsFunc(b.instanceOf(b.eval(scope{u: block.u}, x, asType)).choices(), func(v *value) bool {
			return v.is(instance) && b.same(v.decl, ancestor)
		})
	})
}

// satisfies reports whether t has every method of the interface, by name and,
// where the language insists, by the number of parameters; and whether their
// types agree too.
func (b *Binder) satisfies(t, contract decl) (does, certain bool) {
	self, methods, alike := &value{form: instance, decl: t}, 0, true
	for _, part := range b.lineage(contract) {
		for _, m := range b.allChildren(part) {
			if m.symbol().Kind != facts.Method {
				continue
			}
			methods++
			switch found := b.member(t.u, self, m.symbol().ShortName(), want{use: useCall}).choices()[0]; {
			case found.is(missing):
				return false, false
			case !found.is(symbol): // a type from outside may have it
				alike = false
			case t.u.Subtypes == binding.ByMethods && b.signaturesDiffer(found.decl, m):
				return false, false
			default:
				alike = alike && writtenAlike(found.decl, m)
			}
		}
	}
	return methods > 0, alike
}

// allChildren returns the symbols in every part of t.
func (b *Binder) allChildren(t decl) []decl {
	var children []decl
	for _, part := range b.parts(t) {
		children = append(children, part.children()...)
	}
	return children
}

// writtenAlike reports whether two functions name the same types for their
// parameters and results. Those that do not may still match through an alias.
func writtenAlike(x, y decl) bool {
	return slices.EqualFunc(signatureTypes(x), signatureTypes(y), func(s, t *facts.Expr) bool {
		return typeName(s) == "" || typeName(t) == "" || sameType(x, y, s, t, true)
	})
}

// signaturesDiffer reports whether two functions surely take or give different types.
func (b *Binder) signaturesDiffer(x, y decl) bool {
	s, t := signatureTypes(x), signatureTypes(y)
	if len(x.symbol().Params) != len(y.symbol().Params) || len(s) != len(t) {
		return true
	}
	for i := range s {
		if x.isTypeParam(typeName(s[i])) || y.isTypeParam(typeName(t[i])) {
			continue
		}
		if b.typesDiffer(b.eval(scope{u: x.u}, s[i], asValue), b.eval(scope{u: y.u}, t[i], asValue)) {
			return true
		}
	}
	return false
}

func (b *Binder) typesDiffer(p, q *value) bool {
	switch {
	case p.is(instance) && q.is(instance):
		return !b.same(p.decl, q.decl)
	case p.is(collection) && q.is(collection):
		return p.shape != q.shape
	}
	return p.is(instance) && q.is(collection) || p.is(collection) && q.is(instance)
}

func signatureTypes(d decl) []*facts.Expr {
	var types []*facts.Expr
	s := d.symbol()
	for _, p := range s.Params {
		types = append(types, p.Type)
	}
	if isOp(s.Type, facts.Tuple) {
		return append(types, s.Type.Args...)
	}
	return append(types, s.Type)
}
