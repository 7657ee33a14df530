package bind

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// extension returns the members of this name that the tree adds to the external
// type of v, or nil.
func (b *Binder) extension(u *unit, v *value, name string, w want) *value {
	if !u.Members.Declared.AddsToAnyType() {
		return nil
	}
	if u.Calls.Conversions != nil {
		return b.convertingExtension(u, v, name, w)
	}
	var sure, similar, provided, doubtful []decl
	receiver := externalName(v)
	for _, m := range b.declarationsOf(u, name) {
		switch owner := b.owner(m); {
		case owner.is(instance) && b.lendsTo(u, owner.decl, v):
			provided = append(provided, m)
		case owner.is(null) || owner.is(instance) || m.symbol().Has(facts.Reopens): // it adds to no external type
		case tupleSize(owner) > 0 && (v.form == tuple || v.form == collection):
			if tupleSize(owner) == tupleSize(v) {
				sure = append(sure, m)
			}
		case receiver != "" && externalName(owner) == receiver:
			sure = append(sure, m)
		case v.form == collection && owner.hasShape(v.shape) && v.shape != binding.Closed:
			similar = append(similar, m) // a list, for what is added to every sequence
		case receiver != "" && owner.hasShape(binding.Closed): // nothing else is a string
		case v.form != external:
			doubtful = append(doubtful, m)
		}
	}
	for _, decls := range [][]decl{sure, similar, provided} {
		if found, ok := b.choose(query{want: w}, u.nearest(b.inReach(u, decls))); ok {
			if u.mayHaveOwn(name, w) {
				return doubted(found)
			}
			return found
		}
	}
	found, _ := b.choose(query{want: w}, b.inReach(u, doubtful))
	return doubted(found)
}

// mayHaveOwn reports whether a type from outside may have a method of its own that comes
// before an added one: the standard library has the name, or the added one seems to call itself.
func (u *unit) mayHaveOwn(name string, w want) bool {
	if u.Library.Declares == nil {
		return false
	}
	around := -1
	if w.call != nil {
		around = u.facts().HolderAt(w.call.Offset())
	}
	return u.Library.Declares(name) || around >= 0 && u.facts().Symbols[around].ShortName() == name
}

// convertingExtension is extension where the receiver, which may be any value, is
// passed as an argument is.
func (b *Binder) convertingExtension(u *unit, v *value, name string, w want) *value {
	if w.use == useType {
		return nil
	}
	var sure, doubtful []decl
	isStatic := v.is(external) && v.root().unbound && !v.isLibraryMember() && !v.untraced && v.of == nil
	for _, m := range b.inReach(u, filter(b.declarationsOf(u, name), decl.isExtension)) {
		p, owner := passing{b: b, in: scope{u: u}, callee: m}, b.owner(m).plain()
		if w.call != nil {
			p.at = w.call.X.Offset()
		}
		takesAny := owner.libraryName() == u.Calls.Conversions.Top
		switch grade := p.fit(v, owner); {
		case isStatic && v.name == externalName(owner):
			sure = append(sure, m)
		case isStatic, grade == binding.Unfit:
		case w.use != useCall && m.symbol().Kind.IsCallable() && !v.is(instance): // a library's property may have its name
			doubtful = append(doubtful, m)
		case grade >= binding.Converts, takesAny, v.libraryName() != "" && v.libraryName() == owner.libraryName():
			sure = append(sure, m)
		default:
			doubtful = append(doubtful, m)
		}
	}
	if len(sure)+len(doubtful) == 0 {
		return nil
	}
	found := b.overloads(b.received(symbols(u.nearest(append(doubtful, sure...)), nil), v), w)
	if exists(only(found, func(m decl) bool { return slices.Contains(sure, m) })) {
		return found
	}
	return doubted(found)
}

// received gives the extensions among found their receiver, and the type arguments that it implies.
func (b *Binder) received(found, receiver *value) *value {
	return found.with(func(f *value) {
		if f.form != symbol || !f.decl.isExtension() {
			return
		}
		s := f.decl.symbol()
		f.received, f.of, f.args = true, receiver, make([]*value, len(s.TypeParams))
		for k, p := range s.TypeParams {
			f.args[k] = b.infer(f.decl.u, s.Owner, p.Name, receiver)
		}
	})
}

// orExtension returns the member that a value's types gave, unless the call does not fit
// that and fits an extension of whatever the value passes for.
func (b *Binder) orExtension(u *unit, receiver, found *value, name string, w want) *value {
	if u.Calls.Conversions == nil || !u.Members.Declared.AddsToAnyType() || w.use == useType || receiver.is(symbol) {
		return found
	}
	own := only(found, func(m decl) bool { return !m.isExtension() })
	if exists(own) && !noneTakes(u, own.choices(), w.call) {
		return found
	}
	isMember := func(m decl) bool { return !m.isExtension() }
	if receiver == nil && slices.ContainsFunc(b.declarationsOf(u, name), isMember) {
		return found
	}
	extension := b.convertingExtension(u, receiver, name, w)
	if !exists(extension) || receiver == nil && extension.choices()[0].doubt || exists(own) && noneTakes(u, extension.choices(), w.call) {
		return found
	}
	return extension
}

// tupleSize returns how many parts v has by position, as a tuple or a record does.
func tupleSize(v *value) int {
	if v.is(intersection) {
		v = v.arg(-1)
	}
	if !v.is(tuple) {
		return 0
	}
	return len(v.args)
}

func externalName(v *value) string {
	switch {
	case v == nil:
		return ""
	case v.form == externalValue:
		return v.of.name
	}
	return v.name
}

// isExtension reports whether d is called as a member of a type without being
// one: it is not named after that type, and takes no part in overriding.
func (d decl) isExtension() bool {
	s := d.symbol()
	if s.Owner == nil || s.Has(facts.Reopens) || d.u.Members.Declared != binding.InExtensions {
		return false
	}
	owner := typeName(s.Owner)
	return owner == "" || !strings.HasSuffix("."+s.Qualifier(), "."+owner)
}

// inReach narrows members of one name to those that the file can mean: none
// that is private to another file, and where an extension has to be imported,
// those that its imports lead to.
func (b *Binder) inReach(u *unit, members []decl) []decl {
	members = slices.DeleteFunc(members, func(m decl) bool { return m.u != u && m.symbol().Has(facts.FileLocal) })
	importsExtensions := u.scopesBy(binding.ByExport) && u.Members.Declared.AddsToAnyType()
	if len(members) < 2 || !importsExtensions {
		return members
	}
	members = prefer(members, func(m decl) bool { return m.symbol().Owner == nil })
	return prefer(members, func(m decl) bool { return b.includes(u).has(m.u) })
}

// withoutReceiver returns the call of an extension that is given its receiver as
// its first argument, without that argument.
func withoutReceiver(call *facts.Expr) *facts.Expr {
	if call == nil || call.N < 1 || len(call.Args) == 0 {
		return call
	}
	return &facts.Expr{Op: facts.Call, X: call.X, N: call.N - 1, Args: call.Args[1:]}
}
