package bind

import (
	"slices"

	"code-mcp/lexers/facts"
)

// areRivals reports whether two types of one name each have members of their own,
// because one specializes the other.
func areRivals(x, y decl) bool { return x != y && eitherHas(x, y, facts.Specializes) }

// bySpecialization narrows a template and its specializations to the one that the
// written type arguments choose. If they leave several, each is in doubt.
func (b *Binder) bySpecialization(s scope, found *value, args []*facts.Expr) *value {
	isSpecial := func(v *value) bool { return v.is(symbol) && v.decl.symbol().Has(facts.Specializes) }
	if !found.is(union) || !slices.ContainsFunc(found.args, isSpecial) {
		return found
	}
	var left []*value
	for _, v := range found.args {
		if isSpecial(v) {
			may, certain := b.matches(s, v.decl, args)
			if certain {
				return v
			}
			if !may {
				continue
			}
		}
		left = append(left, v)
	}
	if len(left) == 1 {
		return left[0]
	}
	return doubted(anyOf(left...).known())
}

// matches reports whether the type arguments may be those that t is specialized for.
func (b *Binder) matches(s scope, t decl, args []*facts.Expr) (may, certain bool) {
	patterns := t.symbol().Params
	certain = len(patterns) == len(args) && len(t.symbol().TypeParams) == 0
	for i, arg := range args[:min(len(args), len(patterns))] {
		pattern := patterns[i].Type
		wanted, given := b.eval(scope{u: t.u}, pattern, asValue), b.eval(s, arg, asValue)
		switch {
		case t.isTypeParam(typeName(pattern)), !isConcrete(wanted), !isConcrete(given):
			certain = false
		case wanted.form != given.form, wanted.name != given.name, wanted.is(instance) && !b.same(wanted.decl, given.decl):
			return false, false
		case !alike(wanted, given):
			certain = false
		}
	}
	return true, certain
}

func isConcrete(v *value) bool { return v.is(instance) || v.is(collection) }
