package bind

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// A Meaning is what one name in the source was found to stand for.
type Meaning struct {
	b      *Binder
	from   *unit
	found  *value
	static bool       // the receiver is super, so no override can be meant
	member bool       // the name follows a receiver
	ref    *facts.Ref // nil for the name of an import
}

// A Target is a declaration that a name stands for.
type Target struct {
	index.Decl
	Exact bool
	// Aliased is set if the name is not the declaration's own, though it may be
	// spelt the same.
	Aliased bool
}

// Ref returns the meaning of a reference in f.
func (b *Binder) Ref(f *index.File, ref *facts.Ref) Meaning {
	s := scope{u: b.turnTo(f)}
	s.u.scanDeep()
	w := wantedBy(s, ref)
	m := Meaning{b: b, from: s.u, ref: ref, found: b.resolve(s, ref.Expr, w), member: ref.Expr.Op == facts.Member}
	m.found = b.orStandardMember(s, ref.Expr, m.found)
	if ref.Flags&facts.Uncertain != 0 {
		m.found = doubted(m.found)
	}
	if ref.Flags&facts.Derives != 0 {
		if macro := only(b.resolve(s, ref.Expr, asValue), decl.expands); exists(macro) {
			m.found = anyOf(only(m.found, isContract), macro)
		}
	}
	m.static = m.member && isOp(ref.Expr.X, facts.Super)
	m.found = b.standIn(m.found)
	if ref.Member != "" && !m.member {
		m.found = m.found.each(func(v *value) *value { return b.orItsType(s.u, v, ref) })
	}
	if w.use == useCall {
		m.found = m.found.each(func(v *value) *value {
			switch {
			case v.form == symbol && v.decl.hasMembers():
				return anyOf(v, b.constructorFor(v, w))
			case v.form == external && s.u.hasLabels() && startsUpper(ref.Name):
				return b.addedInitializer(s.u, v, w)
			}
			return v
		})
	}
	return m
}

// wantedBy returns what a reference must be, by where it stands.
func wantedBy(s scope, ref *facts.Ref) want {
	w := asValue
	switch {
	case ref.Call != nil || ref.Relation == facts.AsCall:
		w = want{use: useCall, call: ref.Call, in: s}
	case ref.Relation == facts.AsType || ref.Relation == facts.Extends || ref.Relation == facts.Implements:
		w = asType
	}
	w.arity, w.declared = ref.Arity, true
	return w
}

// Import returns the meaning of the name that an import in f takes.
func (b *Binder) Import(f *index.File, imp facts.Import) Meaning {
	u := b.turnTo(f)
	if imp.Name != facts.Default {
		imp.Alias, imp.Item.End = imp.Name, imp.Item.Start // it is the name that is asked about, not the alias
	}
	// A type and a value may share the name, and the import takes both.
	found := anyOf(b.importValue(u, imp, asValue), b.importValue(u, imp, asType), b.importValue(u, imp, want{use: useCall}))
	return Meaning{b: b, from: u, found: b.standIn(found).with(func(v *value) { v.doubt = false })} // and every overload
}

// Export returns the meaning of what f offers under a name.
func (b *Binder) Export(f *index.File, name string) Meaning {
	b.steps = 0
	found, _ := b.export(b.unit(f), name, asValue)
	return Meaning{b: b, from: b.unit(f), found: found}
}

// Name returns the meaning that a bare name would have at an offset of f.
func (b *Binder) Name(f *index.File, name string, at int) Meaning {
	return b.Ref(f, &facts.Ref{Expr: &facts.Expr{Name: name, At: at}})
}

// Targets returns the declarations in the tree that the name stands for.
func (m Meaning) Targets() []Target {
	var targets []Target
	for _, v := range m.found.choices() {
		if v.is(symbol) && !slices.ContainsFunc(targets, func(t Target) bool { return t.Decl == v.decl.public() }) {
			targets = append(targets, Target{v.decl.public(), m.isExact(v), v.aliased})
		}
	}
	return targets
}

// Held returns the meaning of what a variable holds, as if that stood in its place.
func (m Meaning) Held() Meaning {
	m.found = m.b.content(m.found).each(func(v *value) *value {
		if v.form == symbol && v.decl.hasMembers() && m.ref != nil && m.ref.Call != nil {
			return anyOf(v, m.b.construction(v))
		}
		return v
	})
	return m
}

// isExact reports whether the name certainly stands for v, if for others too.
func (m Meaning) isExact(v *value) bool {
	receiverMayDiffer := m.member && slices.Contains(m.found.choices(), nil)
	return !v.doubt && !receiverMayDiffer
}

// IsUnbound reports whether the name is known to be declared nowhere in the
// tree that it could reach, and is not imported. It may still be built in.
func (m Meaning) IsUnbound() bool {
	undeclared := m.found.is(external) && m.found.unbound
	return undeclared || m.found.is(missing)
}

// IsUnknown reports whether the name may stand for something that was not found.
func (m Meaning) IsUnknown() bool {
	return slices.ContainsFunc(m.found.choices(), func(v *value) bool { return v.isUntraced() || v.unbound })
}

// External returns the name of the thing outside the tree that is meant, or "".
func (m Meaning) External() string {
	if v := m.found; v.is(external) && !v.unbound && !v.untraced && v.module == nil && !v.of.is(collection) && v.root().name != anyType {
		return v.qualified()
	}
	return ""
}

// root returns what a chain of external members starts from.
func (v *value) root() *value {
	for v.of != nil {
		v = v.of
	}
	return v
}

func (v *value) qualified() string {
	if v == nil {
		return ""
	}
	return join(v.of.qualified(), v.name)
}

// means is [Meaning.Means] by what its own binder sees.
func (m Meaning) means(target index.Decl) (Target, bool) {
	b, d := m.b, m.b.decl(target)
	b.steps = 0
	best, ok := Target{Decl: target}, false
	if m.ref != nil && !m.from.Scopes.CanReach(m.ref.Expr, m.ref.Relation == facts.AsCall, d.symbol()) {
		return best, false
	}
	for _, v := range m.found.choices() {
		switch {
		case v.is(symbol) && (b.standsFor(v.decl, d) || b.meetsInReceiver(v, d)):
			if !best.Exact {
				best.Exact, best.Aliased, ok = m.isExact(v), v.aliased, true
			}
		case b.takesNameFrom(v, d), d.describes(v):
			best.Exact, best.Aliased, ok = !v.doubt, v.aliased, true
		case !ok:
			ok = m.mayMean(v, d) && !m.rulesOut(d)
		}
	}
	return best, ok
}

// standsFor reports whether a use of the symbol found is a use of d.
func (b *Binder) standsFor(found, d decl) bool {
	return b.same(found, d) || b.embeds(found, d) || b.reassigns(found, d)
}

// embeds reports whether field takes its name from the type t.
func (b *Binder) embeds(field, t decl) bool {
	if !field.symbol().Has(facts.Embedded) {
		return false
	}
	v := b.typeIn(field, nil)
	return v.is(instance) && b.same(v.decl, t)
}

// Types returns the types that the name is, holds a value of, or as a function returns.
func (m Meaning) Types() (types []index.Decl) {
	held := m.b.content(m.found)
	for _, v := range anyOf(held, m.b.returned(held)).choices() {
		for _, part := range append([]*value{v}, v.parts()...) {
			if part.is(instance) {
				types = append(types, part.decl.public())
			}
		}
	}
	return types
}

// parts returns the values that a tuple has side by side.
func (v *value) parts() []*value {
	if !v.is(tuple) {
		return nil
	}
	return v.args
}

// Gives reports whether one of the name's [Meaning.Types] is t or inherits from it.
func (m Meaning) Gives(t index.Decl) bool {
	return slices.ContainsFunc(m.Types(), func(own index.Decl) bool { return m.b.inherits(m.b.decl(own), m.b.decl(t)) })
}
