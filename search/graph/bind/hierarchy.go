package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// maxLineage bounds how many supertypes of one type are followed.
const maxLineage = 100

// A base is a supertype as one part of a type writes it.
type base struct {
	part decl
	expr *facts.Expr
}

// parts returns t and the other declarations that add to it: partial classes,
// reopened ones, extensions and impl blocks.
func (b *Binder) parts(t decl) []decl {
	parts, name := []decl{t}, t.symbol().ShortName()
	candidates := b.elsewhere(t, name)
	if t.u.rules.Members == binding.SameFile && !t.symbol().Has(facts.Nested) {
		candidates = t.u.scoped(t.symbol().Name)
	}
	for _, d := range candidates {
		if d != t && (b.same(d, t) || d.symbol().Has(facts.Reopens) && b.isOwner(t, d)) {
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
				bases = append(bases, base{part, x})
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
	for _, base := range bases {
		if base.part.symbol().Has(facts.Nested) {
			base.part.u.scanDeep()
		}
		list = append(list, b.instanceOf(b.eval(scope{base.part.u, e}, base.expr, asType)).choices()...)
	}
	if t.symbol().Type != nil && t.hasMembers() {
		list = append(list, b.typeIn(t, e))
	}
	return list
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

// same reports whether two symbols declare one thing: a prototype and its
// definition, the parts of a class, or one function for each platform.
func (b *Binder) same(x, y decl) bool {
	if x == y {
		return true
	}
	p, q, rules := x.symbol(), y.symbol(), x.u.rules
	switch {
	case p.ShortName() != q.ShortName(), rules.Family != y.u.rules.Family, (p.Flags|q.Flags)&facts.Reopens != 0,
		p.Kind.IsCallable() != q.Kind.IsCallable(), p.Kind.IsType() != q.Kind.IsType(),
		(p.Flags|q.Flags)&facts.Nested != 0 && p.Name != q.Name,
		(p.Flags|q.Flags)&facts.FileLocal != 0 && x.u != y.u,
		p.Kind.IsType() && p.Flags&q.Flags&facts.Unscoped != 0, // anonymous classes
		rules.Arity && !sameArity(x, y),
		(x.isExtension() || y.isExtension()) && typeName(p.Owner) != typeName(q.Owner),
		p.Kind.IsCallable() && rules.Overloads && y.u.rules.Overloads && !b.sameParams(x, y):
		return false
	case x.u == y.u && p.Name == q.Name && (p.Flags|q.Flags)&(facts.Nested|facts.Unscoped) != 0:
		// Only a function and its overloads, or members of one class or object; two locals may share a name.
		return p.Parent == q.Parent && p.Flags&facts.Static == q.Flags&facts.Static &&
			((p.Flags|q.Flags)&facts.Prototype != 0 || p.Parent >= 0 && !x.u.stored.Symbols[p.Parent].Kind.IsCallable())
	case x.u == y.u && p.Name == q.Name, rules.Shared && x.fullName() == y.fullName():
		if rules.Includes {
			return b.linked(x, y)
		}
		return p.Flags&facts.Static == q.Flags&facts.Static && b.sameBlock(x, y) && x.u.project() == y.u.project()
	case (p.Flags|q.Flags)&facts.Prototype == 0 || p.Owner == nil && q.Owner == nil:
		return false
	}
	return b.shareOwner(x, y)
}

// sameBlock is false for the members of two impl blocks that implement
// different things, where the language cannot overload.
func (b *Binder) sameBlock(x, y decl) bool {
	p, ok := x.parent()
	q, alsoOK := y.parent()
	if !ok || !alsoOK || !p.symbol().Has(facts.Reopens) || x.u.rules.Overloads {
		return true
	}
	return p == q || len(p.symbol().Bases)+len(q.symbol().Bases) == 0
}

// sameParams reports whether two functions take the same types, by the last
// part of their names. A type parameter stands for any.
func (b *Binder) sameParams(x, y decl) bool {
	if !x.u.rules.Overloads {
		return true
	}
	generic := x.u != y.u || x.symbol().Parent != y.symbol().Parent
	return slices.EqualFunc(x.symbol().Params, y.symbol().Params, func(p, q facts.Param) bool {
		return sameType(x, y, p.Type, q.Type, generic) && (!x.u.rules.Labels || p.Name == q.Name)
	})
}

func typeName(x *facts.Expr) string {
	if named := scan.Named(x); named != nil {
		return named.Name
	}
	if x != nil && x.Op == facts.Builtin {
		if len(x.Args) > 0 {
			return x.Name + typeName(x.Args[0])
		}
		return x.Name
	}
	return ""
}

func (d decl) isTypeParam(name string) bool {
	for ok := true; ok; d, ok = d.parent() {
		if slices.ContainsFunc(d.symbol().TypeParams, func(p facts.Param) bool { return p.Name == name }) {
			return true
		}
	}
	return false
}

// overrides reports whether the member m takes the place of the member base in
// values of m's type, and whether that is certain.
func (b *Binder) overrides(m, base decl) (does, certain bool) {
	p, q := m.symbol(), base.symbol()
	if m.u.rules.Paths {
		block, _ := m.parent()
		trait, ok := base.parent()
		return ok && p.ShortName() == q.ShortName() && p.Kind == q.Kind && isContract(trait) && m.implementsTrait() && b.declaresBase(block, trait), true
	}
	if p.ShortName() != q.ShortName() || p.Kind == facts.Constructor || p.Kind.IsType() || m.isExtension() || base.isExtension() ||
		m.u.rules.Family != base.u.rules.Family ||
		p.Kind.IsCallable() != q.Kind.IsCallable() && m.u.rules.SeparateCalls || b.same(m, base) || !b.sameParams(m, base) {
		return false, false
	}
	t, ok := b.ownerType(m)
	ancestor, alsoOK := b.ownerType(base)
	switch {
	case !alsoOK, m.u.rules.Metaclasses && ancestor.symbol().Kind == facts.Class && p.Has(facts.Static) != q.Has(facts.Static):
		return false, false
	case !ok: // impl Trait for a type from outside
		block, nested := m.parent()
		return nested && block.symbol().Has(facts.Reopens) && b.declaresBase(block, ancestor), true
	case b.same(t, ancestor):
		return false, false
	case b.inherits(t, ancestor):
		return true, true
	case !isContract(ancestor):
		return false, false
	case m.u.rules.Structural:
		does, certain = b.satisfies(t, ancestor)
		return does, certain && m.u.rules.Packages
	}
	return false, false
}

func (b *Binder) declaresBase(block, ancestor decl) bool {
	return slices.ContainsFunc(block.symbol().Bases, func(x *facts.Expr) bool {
		v := b.instanceOf(b.eval(scope{u: block.u}, x, asType))
		return v.is(instance) && b.same(v.decl, ancestor)
	})
}

// isContract reports whether a type is there to be implemented.
func isContract(t decl) bool {
	kind := t.symbol().Kind
	return kind == facts.Interface || kind == facts.Trait || kind == facts.Type && t.symbol().Body.Start > 0
}
