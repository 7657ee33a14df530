package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// maxLineage bounds how many supertypes of one type are followed.
const maxLineage = 100

// A base is a supertype as one part of a type writes it.
type base struct {
	part decl
	expr *facts.Expr
	// known is its value without type arguments, where finding that took a deep scan.
	known *value
}

// parts returns t and the other declarations that add to it: partial classes,
// reopened ones, extensions and impl blocks.
func (b *Binder) parts(t decl) []decl {
	parts, name := []decl{t}, t.symbol().ShortName()
	candidates := b.elsewhere(t, name)
	if t.u.Members.Declared == binding.InType && !t.symbol().Has(facts.Nested) {
		candidates = t.u.scoped(t.symbol().Name)
	}
	reopens := func(d decl) bool { return d.symbol().Has(facts.Reopens) && b.isOwner(t, d) }
	for _, d := range candidates {
		if d == t {
			continue
		}
		if b.same(d, t) || reopens(d) {
			parts = append(parts, d)
		}
	}
	return parts
}

// supertypes returns the values that an instance also is: one for each base of
// its type, and what that type is defined as.
func (b *Binder) supertypes(v *value) []*value {
	t := v.decl
	bases, ok := b.bases[t]
	if !ok {
		b.bases[t] = nil
		for _, part := range b.parts(t) {
			for _, x := range part.symbol().Bases {
				bases = append(bases, base{part: part, expr: x})
			}
		}
		b.bases[t] = bases
	}
	key := visit{t.u, ":", t.i}
	if b.visiting[key] { // finding a base asked for the type's members
		return nil
	}
	b.visiting[key] = true
	defer delete(b.visiting, key)

	e := newEnv(t, v.args, nil)
	var list []*value
	for i := range bases {
		list = append(list, b.baseIn(&bases[i], e).choices()...)
	}
	if t.symbol().Type != nil && t.hasMembers() && !t.symbol().Has(facts.Forwards) {
		list = append(list, b.typeIn(t, e))
	}
	return list
}

// baseIn returns an instance of a base. That of a nested type may name a local.
func (b *Binder) baseIn(base *base, e *env) *value {
	if base.known != nil && e == nil {
		return base.known
	}
	u, isNested := base.part.u, base.part.symbol().Has(facts.Nested)
	if isNested && u.deep == nil && u.scanDeep() {
		b.borrowed += u.file.Size
	}
	v := b.instanceOf(b.eval(scope{u, e}, base.expr, asType))
	if isNested && e == nil && b.steps <= maxSteps {
		base.known = v
	}
	return v
}

// ancestry returns t and its supertypes in the tree, the nearest first, and its
// supertypes that are not in the tree or cannot be told.
func (b *Binder) ancestry(t decl) (known []decl, outside []*value) {
	known = []decl{t}
	for i := 0; i < len(known) && i < maxLineage; i++ {
		for _, v := range b.supertypes(&value{form: instance, decl: known[i]}) {
			if !v.is(instance) {
				outside = append(outside, v)
			} else if !slices.Contains(known, v.decl) {
				known = append(known, v.decl)
			}
		}
	}
	return known, outside
}

func (b *Binder) lineage(t decl) []decl {
	known, _ := b.ancestry(t)
	return known
}

// inherits reports whether t is ancestor or one of its subtypes.
func (b *Binder) inherits(t, ancestor decl) bool {
	return slices.ContainsFunc(b.lineage(t), func(d decl) bool { return b.same(d, ancestor) })
}
