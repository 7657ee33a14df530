package bind

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

func (b *Binder) resolveMember(s scope, x *facts.Expr, w want) *value {
	if x.N == facts.OfParam {
		return b.labelledField(s, x)
	}
	of := asValue
	if w.use == useType {
		of = asType
	}
	receiver := b.eval(s, x.X, of)
	found := b.member(s.u, receiver, x.Name, w)
	switch isField := slices.ContainsFunc(found.choices(), func(v *value) bool { return v.is(symbol) }); {
	case x.N == facts.OrName && !isField && b.inside(receiver, func(v *value) *value { return v }) != nil:
		return b.lookup(s, x.Name, x.At, w)
	case x.N == facts.Unwritten && !isField:
		if function, ok := b.inFile(query{scope: s, want: w, name: x.Name, at: x.At, strict: true}); ok {
			return function
		}
	case x.N == facts.AsLabel && receiver != nil:
		return anyOf(slices.DeleteFunc(slices.Clone(found.choices()), func(v *value) bool {
			return !v.is(symbol) || !v.decl.symbol().Has(facts.Parametric)
		})...)
	case x.N == facts.AsLabel:
		return nil
	case x.N == facts.Assigned:
		return found.each(func(v *value) *value {
			if v.form == symbol && v.decl.symbol().Kind.IsCallable() {
				return nullValue
			}
			return v
		})
	case x.N != 0 && !isField:
		return nullValue
	case x.N == facts.AsKey: // the other types of a union need not have it
		return anyOf(slices.DeleteFunc(slices.Clone(found.choices()), func(v *value) bool { return !v.is(symbol) })...)
	case receiver.is(null): // something is assigned to it out of sight
		return nil
	}
	return found
}

// member returns the member of v that a file names.
func (b *Binder) member(u *unit, v *value, name string, w want) *value {
	if !b.enter() {
		return nil
	}
	defer b.leave()
	return v.each(func(v *value) *value {
		switch v.form {
		case instance:
			return b.typeMember(u, v, name, w, false)
		case symbol:
			return b.staticMember(u, v, name, w)
		case loaded:
			return b.moduleMember(v, name, w)
		case collection:
			return b.collectionMember(u, v, name, w)
		case tuple:
			if u.rules.Method != nil && u.rules.Method(name).IsPart() {
				return &value{form: method, result: u.rules.Method(name), of: v, name: name}
			}
			return b.collectionMember(u, sequence(anyOf(v.args...)), name, w)
		case record:
			return b.entry(v, name, w)
		case both:
			return b.memberOfAny(u, v.args, name, w)
		case outsider, foreign:
			return b.outsideMember(u, v, name, w)
		case method:
			return missingValue
		}
		return nil
	})
}

// memberOfAny returns the member from the first of the values that has it.
func (b *Binder) memberOfAny(u *unit, values []*value, name string, w want) *value {
	fallback := missingValue
	for _, v := range values {
		found := b.member(u, v, name, w)
		if exists(found) {
			return found
		}
		if fallback != nil && !found.is(missing) && !found.is(null) {
			fallback = found
		}
	}
	return fallback
}

func (b *Binder) outsideMember(u *unit, v *value, name string, w want) *value {
	if v.form == foreign && v.of.library() == binding.Callback && u.rules.Method != nil && u.rules.Method(name) == binding.Invokes {
		return v
	}
	// A field of an outside value has a type that we cannot see.
	vague := v.vague || v.form == outsider && (v.of.is(foreign) || v.of.is(collection))
	next := &value{form: outsider, name: name, of: v, scope: scope{u: u}, vague: vague}
	for _, namespace := range v.paths {
		if found, ok := b.visible(query{scope: scope{u: u}, want: w}, b.inNamespace(u, namespace, name)); ok {
			return found
		}
		next.paths = append(next.paths, join(namespace, name))
	}
	if v.module != nil && u.rules.Packages { // a package of the tree, which lacks it
		return missingValue
	}
	if extension := b.extension(u, v, name, w); extension != nil {
		return extension
	}
	if v.form == outsider && v.library() != binding.Unknown && v.library() <= binding.Identity && name == u.rules.New {
		return v // Vec::new is called as Vec would be
	}
	return next
}

func (b *Binder) entry(v *value, name string, w want) *value {
	for _, entry := range slices.Backward(v.expr.Args) {
		if entry.Name != name {
			continue
		}
		found := b.named(v.scope, entry.X, w)
		switch {
		case found.is(deferred):
			// A method of an anonymous type stands for that of any class.
			found.vague = entry.X != nil && entry.X.Op == facts.Func
		case entry.X.Op != facts.Declared:
			found = doubted(aliased(found)) // the entry may be given another value
		}
		return found
	}
	return missingValue
}

// staticMember returns a member of a type, module, function or enum case itself.
func (b *Binder) staticMember(u *unit, v *value, name string, w want) *value {
	d, s := v.decl, v.decl.symbol()
	switch {
	case d.hasMembers() && u.rules.Labels && name == u.rules.New:
		return b.initializer(v, w)
	case d.hasMembers():
		return b.instanceOf(v).each(func(t *value) *value {
			if t.form != instance {
				return b.member(u, t, name, w)
			}
			found := b.typeMember(u, t, name, w, true)
			if name == u.rules.New && (u.rules.Dynamic || u.rules.Overloads) && !exists(found) {
				return b.constructorFor(v, w)
			}
			if u.rules.Metaclasses && w.use != useCall && !exists(found) { // the B of A::B::C need not be declared
				return &value{form: outsider, name: name, scope: scope{u: u}, paths: []string{join(d.fullName(), name)}, vague: true}
			}
			return found
		})
	case s.Kind == facts.Module && d.u.rules.Shared:
		return b.outsideMember(u, &value{form: outsider, name: s.ShortName(), paths: []string{d.fullName()}}, name, w)
	}
	members := slices.DeleteFunc(b.declaredMembers(d, name), func(m decl) bool { return m.symbol().Has(facts.Nested) != s.Has(facts.Nested) })
	own, _ := b.choose(query{want: w}, members)
	if s.Kind == facts.Module {
		own, _ = b.reexport(d.u, s.Body, name, w, own)
	}
	return own
}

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

// typeMember looks in a type and then in its supertypes, the nearest first.
func (b *Binder) typeMember(u *unit, self *value, name string, w want, static bool) *value {
	var found, others []*value
	var seen []decl
	for queue := []*value{self}; len(queue) > 0 && len(seen) < maxLineage; queue = queue[1:] {
		t := queue[0]
		if !t.is(instance) {
			others = append(others, t)
			continue
		}
		if slices.Contains(seen, t.decl) {
			continue
		}
		seen = append(seen, t.decl)
		found = b.addMembers(u, found, self, t, name, w, static)
		if len(found) > 0 && !b.hidesNothing(u, found, w) {
			break
		}
		if u.rules.Dynamic { // depth first, as their method resolution mostly is
			queue = slices.Insert(queue, 1, b.supertypes(t)...)
		} else {
			queue = append(queue, b.supertypes(t)...)
		}
	}
	if len(found) > 0 {
		if holder, _ := found[0].decl.parent(); found[0].decl.isExtension() && holder == self.decl && found[0].decl.symbol().Has(facts.Static) {
			w.call = withoutReceiver(w.call)
		}
		chosen := b.overloads(anyOf(keep(found, func(v *value) bool { return suits(v.decl, w.use) })...), w)
		if (len(others) > 0 || u.rules.SeparateCalls) && noneTakes(u, found, w.call) {
			return doubted(chosen) // an overload that is inherited from outside the tree
		}
		return chosen
	}
	// What an outside base has is not known, but it may be a subtype that is meant.
	return b.memberOfAny(u, others, name, w).with(func(v *value) { v.vague = v.form == outsider })
}

// hidesNothing reports whether a supertype may still have the member that is meant.
func (b *Binder) hidesNothing(u *unit, found []*value, w want) bool {
	last := found[len(found)-1].decl
	return u.rules.Overloads && last.symbol().Kind.IsCallable() && last.symbol().Kind != facts.Constructor ||
		u.rules.SeparateCalls && !suits(last, w.use)
}

// addMembers adds those of t that none of the members found so far overrides.
func (b *Binder) addMembers(u *unit, found []*value, self, t *value, name string, w want, static bool) []*value {
	members := b.declaredMembers(t.decl, name)
	if !u.rules.Includes { // what is private to another file hides nothing
		members = b.inReach(u, members)
	}
	if t.decl.u.rules.Metaclasses && t.decl.symbol().Kind == facts.Class {
		members = slices.DeleteFunc(members, func(m decl) bool {
			s := m.symbol()
			return (s.Kind.IsCallable() || s.Kind == facts.Field) && s.Has(facts.Static) != static
		})
	}
	if len(members) == 0 {
		return found
	}
	members = keep(members, func(m decl) bool { return suits(m, w.use) })
	if !t.decl.u.rules.Overloads || t.decl.u.rules.Labels {
		members = keep(members, func(m decl) bool { return m.symbol().Has(facts.Static) == static })
	}
	e := newEnv(t.decl, t.args, nil)
	if e != nil || self != t {
		e = &env{outer: e, self: self}
	}
	before := found
	for _, m := range members {
		if !slices.ContainsFunc(before, func(v *value) bool { return v.decl.symbol().Kind == m.symbol().Kind && b.sameParams(v.decl, m) }) {
			found = append(found, &value{form: symbol, decl: m, scope: scope{m.u, e}})
		}
	}
	return found
}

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
		if p.symbol().Name == t.symbol().Name {
			if p.symbol().Has(facts.Reopens) && t.u.rules.Paths { // impl Trait for other::Name
				return b.isOwner(t, p)
			}
			return p.symbol().Has(facts.Reopens) || b.same(p, t) || !p.symbol().Has(facts.Nested) && !t.u.rules.Dynamic && !t.u.rules.Arity
		}
	}
	// A test may be named after its suite, and be no member of it.
	return !t.symbol().Has(facts.Nested) && (!t.u.rules.Includes || !m.symbol().Has(facts.Unscoped))
}

// elsewhere returns the symbols of this name that might be members of t although
// they are declared outside of it.
func (b *Binder) elsewhere(t decl, name string) []decl {
	reach := t.u.rules.Members
	if reach == binding.SameFile || t.symbol().Has(facts.Nested) {
		return nil
	}
	files := b.filesDeclaring(name)
	const few = 4
	if reach == binding.Anywhere && len(files) > few {
		files = b.snap.Mentioning(t.symbol().ShortName() + " " + name)
	}
	var found []decl
	for _, f := range files {
		if u := b.unit(f); u.rules.Family == t.u.rules.Family && (reach == binding.Anywhere || u.namespace == t.u.namespace) {
			found = append(found, u.shortNamed(name)...)
		}
	}
	return found
}

func (b *Binder) isOwner(t, m decl) bool {
	// Evaluating an owner may read other files, so first look at its name.
	owner := qualifier(m.symbol().Name)
	if m.u.rules.Metaclasses && !m.symbol().Has(facts.Nested|facts.Unscoped) && qualifier(m.fullName()) == t.fullName() {
		return true // `class A::B` need not stand inside A
	}
	if !strings.HasSuffix(owner, t.symbol().ShortName()) && m.symbol().Owner == nil {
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
	case nested && p.symbol().Has(facts.Reopens):
		v = b.owner(p)
	case nested && p.hasMembers():
		v = &value{form: instance, decl: p}
	}
	b.owners[d] = v
	return v
}

// extension returns the members of this name that the tree adds to the outside
// type of v, or nil.
func (b *Binder) extension(u *unit, v *value, name string, w want) *value {
	if u.rules.Members != binding.Anywhere || u.rules.Includes {
		return nil
	}
	var sure, similar, doubtful []decl
	for _, f := range b.filesDeclaring(name) {
		if other := b.unit(f); other.rules.Family == u.rules.Family {
			for _, m := range other.shortNamed(name) {
				switch owner := b.owner(m); {
				case owner.is(null) || owner.is(instance) || m.symbol().Has(facts.Reopens):
				case outsideName(owner) == outsideName(v) && outsideName(v) != "":
					sure = append(sure, m)
				case owner.is(collection) && v.form == collection && owner.shape == v.shape && v.shape != binding.Closed:
					similar = append(similar, m) // a list, for what is added to every sequence
				case owner.is(collection) && owner.shape == binding.Closed && outsideName(v) != "":
				case v.form != outsider:
					doubtful = append(doubtful, m)
				}
			}
		}
	}
	for _, decls := range [][]decl{sure, similar} {
		if found, ok := b.choose(query{want: w}, u.nearest(b.inReach(u, decls))); ok {
			return found
		}
	}
	found, _ := b.choose(query{want: w}, b.inReach(u, doubtful))
	return doubted(found)
}

func outsideName(v *value) string {
	switch {
	case v == nil:
		return ""
	case v.form == foreign:
		return v.of.name
	}
	return v.name
}

func (d decl) children() []decl {
	var list []decl
	all := d.u.facts().Symbols
	for i := d.i + 1; i < len(all) && all[i].Start < all[d.i].End; i++ {
		if all[i].Parent == d.i {
			list = append(list, decl{d.u, i})
		}
	}
	return list
}

func (b *Binder) constructors(t decl) []decl {
	var list []decl
	for _, part := range b.parts(t) {
		// A static one is called by a name of its own, or not at all.
		list = append(list, slices.DeleteFunc(part.children(), func(d decl) bool {
			return d.symbol().Kind != facts.Constructor || d.symbol().Has(facts.Static)
		})...)
	}
	if t.u.rules.Includes && len(list) > 0 { // defined outside of the class
		return b.declaredMembers(t, list[0].symbol().ShortName())
	}
	return list
}
