package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

func (b *Binder) resolveMember(s scope, x *facts.Expr, w want) *value {
	if x.Form == facts.OfParam {
		return b.labelledField(s, x)
	}
	of := asValue
	if w.use == useType {
		of = asType
	}
	receiver := b.eval(s, x.X, of)
	found := b.member(s.u, receiver, x.Name, w)
	if x.Form != facts.Plain && x.Form != facts.Scoped && x.Form != facts.AsMacro {
		return b.byForm(s, x, w, receiver, found)
	}
	if receiver.is(null) { // something is assigned to it out of sight
		return nil
	}
	return found
}

// byForm narrows what a member of the receiver was found to be, to what can be
// written in the member's form.
func (b *Binder) byForm(s scope, x *facts.Expr, w want, receiver, found *value) *value {
	declared := only(found, func(decl) bool { return true })
	switch x.Form {
	case facts.OrName:
		if declared.is(null) && b.inside(receiver, func(v *value) *value { return v }) != nil {
			return b.lookup(s, x.Name, x.At, w)
		}
	case facts.Unwritten:
		if declared.is(null) {
			if function, ok := b.inFile(query{scope: s, want: w, name: x.Name, at: x.At, strict: true}); ok {
				return function
			}
		}
		return found
	case facts.AsLabel:
		if receiver == nil {
			return nil
		}
		return only(found, func(d decl) bool { return d.symbol().Has(facts.Parametric) })
	case facts.Assigned:
		return found.each(func(v *value) *value {
			if v.form == symbol && v.decl.symbol().Kind.IsCallable() {
				return nullValue
			}
			return v
		})
	}
	return declared // the other types of a union need not have it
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
		if slices.Contains(seen, t.decl) || u.rules.Dynamic && b.awaitsSubtype(t.decl, queue[1:]) {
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

// awaitsSubtype reports whether one of the waiting types inherits from t. The
// top of a diamond is searched after both of its sides.
func (b *Binder) awaitsSubtype(t decl, waiting []*value) bool {
	return slices.ContainsFunc(waiting, func(v *value) bool { return v.is(instance) && slices.Contains(b.lineage(v.decl)[1:], t) })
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
