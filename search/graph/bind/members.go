package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// resolveMember returns the declaration that x, a member of a receiver, names.
func (b *Binder) resolveMember(s scope, x *facts.Expr, w want) *value {
	if x.Form == facts.OfParam && isOp(x.X, facts.Super) {
		return b.superParameter(s, x)
	}
	if x.Form == facts.OfParam {
		return b.labelledField(s, x)
	}
	of := asValue
	if w.use == useType || x.Form == facts.Scoped {
		of = asType
	}
	receiver := b.eval(s, x.X, of)
	found := b.member(s.u, receiver, x.Name, w)
	if x.Form != facts.Plain && x.Form != facts.Scoped {
		return b.byForm(s, x, w, receiver, found)
	}
	if s.u.Objects != nil && found.is(union) && exists(found) { // a test has ruled out the types that lack it
		found = anyOf(filter(found.choices(), func(v *value) bool { return !v.is(missing) && !s.u.isLacking(v) })...)
	}
	if receiver.is(null) { // something is assigned to it out of sight
		return nil
	}
	return b.orExtension(s.u, receiver, found, x.Name, w)
}

// externalMember returns a member of something from outside the tree. That may
// still be a namespace which the tree has, or a type which it adds to.
func (b *Binder) externalMember(u *unit, v *value, name string, w want) *value {
	if v.form == externalValue && v.of.library() == binding.Callback && u.Library.ResultOf(name) == binding.Invokes {
		return v
	}
	// A field of an external value has a type that we cannot see.
	next := &value{form: external, name: name, of: v, scope: scope{u: u}, untraced: v.untraced || v.isLibraryMember()}
	for _, namespace := range v.paths {
		if found, ok := b.visible(query{scope: scope{u: u}, want: w}, b.inNamespace(u, namespace, name)); ok {
			return found
		}
		next.paths = append(next.paths, join(namespace, name))
	}
	if v.module != nil && u.scopesBy(binding.ByFolder) { // a package of the tree, which lacks it
		return missingValue
	}
	if extension := b.extension(u, v, name, w); extension != nil {
		return extension
	}
	if v.form == external && v.library().IsType() && scan.Among(name, u.Library.New) {
		return v // Vec::new is called as Vec would be
	}
	return next
}

// byForm narrows what a member of the receiver was found to be, to what can be
// written in the member's form.
func (b *Binder) byForm(s scope, x *facts.Expr, w want, receiver, found *value) *value {
	declared := declarations(found)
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
			if v.isFunction() {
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
	if isMerged(v) {
		return b.memberOfAny(u, v.args, name, w)
	}
	return v.each(func(v *value) *value {
		switch v.form {
		case instance:
			return b.typeMember(u, v, name, w, false)
		case symbol:
			return b.staticMember(u, v, name, w)
		case module:
			return b.moduleMember(v, name, w)
		case collection:
			return b.collectionMember(u, v, name, w)
		case tuple:
			if u.Library.ResultOf(name).IsPart() {
				return &value{form: method, result: u.Library.ResultOf(name), of: v, name: name}
			}
			if extension := b.extension(u, v, name, w); exists(extension) && !extension.choices()[0].doubt {
				return extension
			}
			return b.collectionMember(u, sequence(anyOf(v.args...)), name, w)
		case record:
			return b.entry(v, name, w)
		case intersection:
			return b.memberOfAny(u, v.args, name, w)
		case external, externalValue:
			return b.externalMember(u, v, name, w)
		case method:
			return missingValue
		}
		return nil
	})
}

// isMerged reports whether v is a namespace together with the type or function of its name.
func isMerged(v *value) bool {
	isNamespace := func(v *value) bool {
		return v.decl.symbol().Kind == facts.Module && v.decl.u.Subtypes == binding.ByShape
	}
	isNamesake := func(other *value) bool {
		return other.is(symbol) && other.decl.symbol().Name == v.args[0].decl.symbol().Name
	}
	return v.is(union) && all(v.args, isNamesake) && slices.ContainsFunc(v.args, isNamespace)
}

// memberOfAny returns the member from the first of the values that has it.
func (b *Binder) memberOfAny(u *unit, values []*value, name string, w want) *value {
	fallback := missingValue
	for _, v := range values {
		found := b.member(u, v, name, w)
		if exists(found) {
			return found
		}
		isVaguer := fallback.is(method) && found.is(external)
		if fallback != nil && !found.is(missing) && !found.is(null) && !isVaguer {
			fallback = found
		}
	}
	return fallback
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
			found.untraced, found.embedded = isOp(entry.X, facts.Func), entry.Form == facts.Unwritten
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
	case d.hasMembers() && u.hasLabels() && name == u.Members.New:
		return b.initializer(v, w)
	case d.hasMembers():
		return b.instanceOf(v).each(func(t *value) *value {
			if t.form != instance {
				return b.member(u, t, name, w)
			}
			found := b.typeMember(u, t, name, w, true)
			if exists(found) {
				return found
			}
			if query := b.modelMember(u, t, name, w); query != nil {
				return query
			}
			switch {
			case name == u.Members.New:
				return b.constructorFor(v, w)
			case u.hasMetaclasses() && w.use != useCall: // the B of A::B::C need not be declared
				return &value{form: external, name: name, scope: scope{u: u}, paths: []string{join(d.fullName(), name)}, untraced: true}
			}
			return found
		})
	case s.Kind == facts.Module && d.u.Scopes.Shared():
		return b.externalMember(u, &value{form: external, name: s.ShortName(), paths: []string{d.fullName()}}, name, w)
	}
	members := filter(b.declaredMembers(d, name), func(m decl) bool { return m.symbol().Has(facts.Nested) == s.Has(facts.Nested) })
	own, _ := b.choose(query{want: w}, members)
	if s.Kind == facts.Module {
		own, _ = b.reexport(d.u, s.Body, name, w, own)
	}
	return own
}

// byOperator returns what the first of these members that v has gives when called.
func (b *Binder) byOperator(u *unit, v *value, names []string) (*value, bool) {
	for _, name := range names {
		if !v.is(instance) {
			break
		}
		if f := b.member(u, v, name, want{use: useCall}); exists(f) {
			return agreed(f, b.returned), true
		}
	}
	return nil, false
}
