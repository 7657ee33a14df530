package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// construction returns the constructors that make a value of the type t, or t
// if it has none.
func (b *Binder) construction(t *value) *value {
	for _, d := range b.lineage(t.decl) {
		if constructors := b.constructors(d); len(constructors) > 0 {
			return symbols(constructors, nil).with(func(v *value) { v.of, v.aliased, v.doubt = t, true, t.doubt })
		}
	}
	return aliased(t)
}

func (b *Binder) constructors(t decl) []decl {
	var list []decl
	for _, part := range b.parts(t) {
		// A static one is called by a name of its own, or not at all.
		list = append(list, filter(part.children(), func(d decl) bool {
			return d.symbol().Kind == facts.Constructor && !d.symbol().Has(facts.Static)
		})...)
	}
	if t.u.Members.Declared == binding.OutOfLine && len(list) > 0 {
		return b.declaredMembers(t, list[0].symbol().ShortName())
	}
	return list
}

// constructorFor returns the constructors that a call of the type t may run. One
// that is written in the type's head is no symbol, and may be the one.
func (b *Binder) constructorFor(t *value, w want) *value {
	found := b.construction(t)
	if w.call == nil || t.decl.u.Calls.By != binding.ByType {
		return b.overloads(found, w)
	}
	w.arity = 0
	found = b.overloads(found, w).each(func(v *value) *value {
		if v.form == symbol && !takes(v.decl.symbol(), w.call.N) {
			return nullValue
		}
		return v
	})
	primary := facts.Symbol{Params: t.decl.symbol().Params}
	if len(primary.Params) == 0 || !takes(&primary, w.call.N) {
		return found
	}
	sameTypeName := func(p, q facts.Param) bool { return typeName(p.Type) == typeName(q.Type) }
	return found.with(func(v *value) {
		if v.form == symbol && !slices.EqualFunc(v.decl.symbol().Params, primary.Params, sameTypeName) {
			v.doubt = true
		}
	})
}

// initializer returns the constructor that the labels of a call of the type t
// choose, or t if that one is not written.
func (b *Binder) initializer(t *value, w want) *value {
	switch {
	case t.form != symbol || !t.decl.hasMembers():
		return t
	case t.decl.u.Objects != nil && len(b.constructors(t.decl)) != 1: // it is inherited, or has several descriptions
		return b.construction(t).with(func(c *value) { c.doubt, c.aliased = t.doubt, t.aliased })
	case !t.decl.u.hasLabels():
		return t
	}
	return b.overloads(b.construction(t), w)
}

// addedInitializer returns the constructors that the tree adds to the external
// type t and that the call fits, or else t.
func (b *Binder) addedInitializer(u *unit, t *value, w want) *value {
	if found := b.extension(u, t, u.Members.New, w); exists(found) {
		return aliased(found)
	}
	return t
}
