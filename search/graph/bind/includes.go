package bind

import (
	"path"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A unitSet has a bit for each unit. A C file includes a thousand headers, and a
// search may ask about as many files.
type unitSet []uint64

func (s unitSet) has(u *unit) bool { return u.id/64 < len(s) && s[u.id/64]>>(u.id%64)&1 != 0 }

func (s *unitSet) add(u *unit) {
	if short := u.id/64 + 1 - len(*s); short > 0 {
		*s = append(*s, make(unitSet, short)...)
	}
	(*s)[u.id/64] |= 1 << (u.id % 64)
}

// includes returns the file itself and all that it includes, at any depth.
func (b *Binder) includes(u *unit) unitSet {
	if u.included == nil {
		u.included.add(u)
		for stack := []*unit{u}; len(stack) > 0; {
			last := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, next := range b.includesDirectly(last) {
				if !u.included.has(next) {
					u.included.add(next)
					stack = append(stack, next)
				}
			}
		}
	}
	return u.included
}

func (b *Binder) includesDirectly(u *unit) []*unit {
	if u.direct == nil {
		u.direct = []*unit{}
		for _, imp := range u.facts().Imports {
			for _, f := range b.files(u.resolve(imp)) {
				u.direct = append(u.direct, b.unit(f))
			}
		}
	}
	return u.direct
}

// together reports whether either file includes the other.
func (b *Binder) together(x, y *unit) bool { return b.includes(x).has(y) || b.includes(y).has(x) }

// findIncluded is find, but where files include each other, what the file has
// included comes before a nearer declaration that it has not.
func (b *Binder) findIncluded(q query) (*value, bool) {
	if q.u.scopesBy(binding.ByInclude) {
		q.included = true
		if v, ok := b.find(q); ok {
			return v, true
		}
	}
	q.included = false
	return b.find(q)
}

// visible is choose for the declarations of a namespace, which may have to be
// included to be seen. A definition elsewhere is reached through its prototype.
func (b *Binder) visible(q query, decls []decl) (*value, bool) {
	if !q.u.scopesBy(binding.ByInclude) || len(decls) == 0 {
		return b.choose(q, decls)
	}
	included := b.includes(q.u)
	if q.use == useType {
		decls = prefer(decls, func(d decl) bool { return suits(d, useType) })
	}
	seen := filter(decls, func(d decl) bool { return included.has(d.u) })
	if len(seen) == 0 {
		v, ok := b.choose(q, decls)
		if announced := b.announced(q.u, decls); ok && len(announced) == 1 {
			return b.choose(q, announced)
		}
		if all(decls, func(d decl) bool { return d.symbol().Kind == facts.Module }) { // a library may open it too: std
			return v, ok && !q.included
		}
		return doubted(v), ok && !q.included
	}
	for _, d := range decls {
		if !included.has(d.u) && b.completes(q.u, d, seen) {
			seen = append(seen, d)
		}
	}
	// The members of a type are in its definition.
	return b.choose(q, prefer(seen, func(d decl) bool { return !d.symbol().Kind.IsType() || !d.symbol().Has(facts.Prototype) }))
}

// completes reports whether d defines something that u has seen only the
// prototype of. A stub that another file has in its place does not count.
func (b *Binder) completes(u *unit, d decl, seen []decl) bool {
	announced := false
	for _, s := range seen {
		switch {
		case d.symbol().Has(facts.Prototype) || !b.same(s, d):
		case s.symbol().Has(facts.Prototype):
			announced = true
		case s.u == u:
			return false
		}
	}
	hasOwnType := d.symbol().Kind.IsType() && slices.ContainsFunc(seen, func(s decl) bool {
		return s.symbol().Kind.IsType() && !s.symbol().Has(facts.Prototype) && b.includes(u).has(s.u)
	})
	return announced && !hasOwnType
}

// announced returns those of some types of one name that u may mean without having
// included them. One that others include comes before one that a single file has.
func (b *Binder) announced(u *unit, decls []decl) []decl {
	const most = 8
	if len(decls) > most {
		return nil
	}
	return prefer(filter(decls, func(t decl) bool { return b.isAnnounced(u, t) }), func(t decl) bool {
		return slices.ContainsFunc(b.source.Mentioning(path.Base(t.u.file.Path)), func(f *index.File) bool {
			return slices.Contains(b.includesDirectly(b.unit(f)), t.u)
		})
	})
}

// besideArguments looks for a function in the namespaces of its arguments' types.
func (b *Binder) besideArguments(q query) (*value, bool) {
	if q.call == nil || !q.u.scopesBy(binding.ByInclude) || q.u.Calls.Conversions == nil || len(b.filesDeclaring(q.name)) == 0 {
		return nil, false
	}
	for _, x := range q.call.Args {
		v := b.argument(q.in, x).plain()
		if v.libraryName() == facts.List {
			v = v.arg(0).plain()
		}
		if v.is(instance) && !v.doubt {
			if found, ok := b.visible(q, b.inNamespace(q.u, qualifier(v.decl.fullName()), q.name)); ok {
				return found, true
			}
		}
	}
	return nil, false
}

// isAnnounced reports whether u means the type t without having included it, as
// after `struct t;`. It does if it includes a file with that name in it which is
// somewhere compiled together with t.
func (b *Binder) isAnnounced(u *unit, t decl) bool {
	const tries = 20
	if !t.symbol().Kind.IsType() {
		return false
	}
	files := b.source.Mentioning(t.symbol().ShortName())
	announcers := filter(files, func(f *index.File) bool { return b.includes(u).has(b.unit(f)) })
	// A file may include both and use a value of the type without naming it.
	includers := b.source.Mentioning(path.Base(u.file.Path) + " " + path.Base(t.u.file.Path))
	users := b.source.Mentioning(path.Base(u.file.Path))
	candidates := []*index.File{t.u.file}
	for _, list := range [][]*index.File{files, includers, users} {
		candidates = append(candidates, list[:min(len(list), tries)]...)
	}
	return slices.ContainsFunc(candidates, func(f *index.File) bool {
		together := b.includes(b.unit(f))
		return together.has(t.u) && slices.ContainsFunc(announcers, func(f *index.File) bool { return together.has(b.unit(f)) })
	})
}

// linked reports whether two symbols that have one full name declare one thing.
// Separate programs in a tree may each define a name, so it takes a prototype to
// join two definitions.
func (b *Binder) linked(x, y decl) bool {
	p, q := x.symbol(), y.symbol()
	switch {
	case x.u == y.u, p.Kind == facts.Module && q.Kind == facts.Module:
		return true
	case p.Kind == facts.Macro || q.Kind == facts.Macro:
		return false
	case b.owner(x).choices()[0].is(instance) && b.owner(y).choices()[0].is(instance):
		return b.shareOwner(x, y)
	case p.Has(facts.Prototype) || q.Has(facts.Prototype):
		return true
	}
	return !p.Kind.IsType() && slices.ContainsFunc(b.inNamespace(x.u, qualifier(x.fullName()), p.ShortName()), func(d decl) bool {
		return d.symbol().Has(facts.Prototype) && b.includes(x.u).has(d.u) && b.includes(y.u).has(d.u)
	})
}

// isOutOfLine reports whether d is defined outside of the scope that it is named in.
func (d decl) isOutOfLine() bool {
	return d.u.Members.Declared == binding.OutOfLine && d.symbol().Owner != nil
}

// inQualifiers looks in d, and in the types and namespaces that it is named in
// although it stands outside of them.
func (b *Binder) inQualifiers(q query, d decl) (*value, bool) {
	if d.hasMembers() && q.at >= d.symbol().Body.Start {
		if v, ok := b.implicitMember(q, &value{form: instance, decl: d}); ok {
			return v, true
		}
	}
	scope, owner := qualifier(d.fullName()), b.owner(d)
	if v, ok := b.implicitMember(q, owner); ok {
		return v, true
	}
	if t := owner.choices()[0]; t.is(instance) {
		scope = qualifier(t.decl.fullName())
	}
	for ; scope != ""; scope = qualifier(scope) {
		if v, ok := b.visible(q, b.inNamespace(q.u, scope, q.name)); ok {
			return v, true
		}
	}
	return nil, false
}
