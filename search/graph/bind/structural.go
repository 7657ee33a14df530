package bind

import (
	"slices"

	"code-mcp/lexers/facts"
)

// satisfies reports whether t has every method of the interface, by name and,
// where the language insists, by the number of parameters; and whether their
// types agree too.
func (b *Binder) satisfies(t, contract decl) (does, certain bool) {
	self, methods, alike := &value{form: instance, decl: t}, 0, true
	for _, part := range b.lineage(contract) {
		for _, m := range part.children() {
			if m.symbol().Kind != facts.Method {
				continue
			}
			methods++
			found := b.member(t.u, self, m.symbol().ShortName(), want{use: useCall}).choices()[0]
			if found.is(missing) || found.is(symbol) && t.u.rules.Packages && len(found.decl.symbol().Params) != len(m.symbol().Params) {
				return false, false
			}
			alike = alike && (!found.is(symbol) || writtenAlike(found.decl, m))
		}
	}
	return methods > 0, alike
}

// writtenAlike reports whether two functions name the same types for their
// parameters and results. Those that do not may still match through an alias.
func writtenAlike(x, y decl) bool {
	return slices.EqualFunc(signatureTypes(x), signatureTypes(y), func(s, t *facts.Expr) bool {
		return typeName(s) == "" || typeName(t) == "" || sameType(x, y, s, t, true)
	})
}

func signatureTypes(d decl) []*facts.Expr {
	var types []*facts.Expr
	s := d.symbol()
	for _, p := range s.Params {
		types = append(types, p.Type)
	}
	if s.Type != nil && s.Type.Op == facts.Tuple {
		return append(types, s.Type.Args...)
	}
	return append(types, s.Type)
}
