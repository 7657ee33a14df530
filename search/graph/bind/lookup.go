package bind

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A query is one bare name on its way out through the scopes.
type query struct {
	scope
	want
	name string
	at   int
	// strict passes over what is not of the wanted kind: a variable that has
	// the name of a type, or of a method.
	strict bool
	// included passes over what the file has not included.
	included bool
}

// lookup returns what a bare name means at an offset.
func (b *Binder) lookup(s scope, name string, at int, w want) *value {
	q, rules := query{scope: s, want: w, name: name, at: at}, s.u.rules
	if q.strict = w.use == useType && !rules.Dynamic || rules.SeparateCalls; q.strict {
		if v, ok := b.findIncluded(q); ok {
			return v
		}
	}
	if q.strict = false; w.use != useValue || !rules.SeparateCalls {
		if v, ok := b.findIncluded(q); ok {
			return v
		}
	}
	v := &value{form: outsider, name: name, scope: s, unbound: true}
	if rules.Shared {
		// It may be the first part of a namespace, of which there is no list.
		for _, namespace := range s.u.namespacesAt(at) {
			v.paths = append(v.paths, join(namespace, name))
		}
		v.paths = append(v.paths, name)
	}
	isType := name != "" && name[0]-'A' < 26 || w.use == useType
	v.vague = v.library() != binding.Closed && (!rules.Shared || !isType || v.library() == binding.Placeholder) || b.missingWildcard(s.u)
	return v
}

func (b *Binder) find(q query) (*value, bool) {
	u := q.u
	local, receivers := q.local(q.name), u.receiversAt(q.at)
	if local != nil && q.use == useCall && u.rules.Overloads && !u.rules.Includes {
		// A number or a list cannot be called, and so hides no function.
		if v := b.eval(scope{u: u}, local.Value, asValue); v.is(collection) && v.shape != binding.Wrapper {
			local = nil
		}
	}
	for i, inner := u.facts().Enclosing(q.at), -1; ; i, inner = u.stored.Symbols[i].Parent, i {
		start := 0
		if i >= 0 {
			start = u.stored.Symbols[i].Start
		}
		if local != nil && local.Scope.Start >= start {
			return b.localValue(q, local), true
		}
		for ; len(receivers) > 0 && receivers[0].Scope.Start >= start && u.rules.ImplicitSelf; receivers = receivers[1:] {
			if v, ok := b.implicitMember(q, b.eval(scope{u: u}, receivers[0].Value, asValue)); ok {
				return v, true
			}
		}
		if i < 0 {
			return b.inFile(q)
		}
		if v, ok := b.inSymbol(q, decl{u, i}, inner); ok {
			return v, true
		}
		if v, ok := b.importedName(q, func(imp *facts.Import) bool { return !imp.Scope.Empty() && imp.Scope.Start >= start }); ok {
			return v, true
		}
	}
}

// local returns the local of this name that is visible to the query.
func (q query) local(name string) *facts.Local {
	for _, local := range slices.Backward(q.u.locals[name]) {
		if !local.Scope.Holds(q.at) || local.Narrows && q.declared && q.u.rules.ImplicitSelf {
			continue
		}
		declares := local.IsType || local.Value != nil && local.Value.Op == facts.Declared
		if !q.strict || q.use == useValue || declares || name == facts.Receiver {
			return local
		}
	}
	return nil
}

func (b *Binder) localValue(q query, local *facts.Local) *value {
	if local.Value != nil && local.Value.Op == facts.Declared && !local.Narrows {
		if v := q.u.declaredAt(local.Value.At); v != nil {
			return v
		}
	}
	// After a branch that assigned to it, the name may still be a function's.
	if x := local.Value; x != nil && x.Op == facts.Either && len(x.Args) == 2 && x.Args[1] != nil && x.Args[1].Op == facts.Name && x.Args[1].Name == local.Name {
		assigned := &value{form: deferred, expr: x.Args[0], scope: scope{u: q.u}}
		if x.Args[0] != nil && x.Args[0].Op == facts.Declared {
			assigned = q.u.declaredAt(x.Args[0].At)
		}
		merged := anyOf(assigned, b.named(scope{u: q.u}, x.Args[1], q.want))
		if !only(merged, func(d decl) bool { return d.symbol().Has(facts.Nested) }).is(null) {
			return merged
		}
	}
	return &value{form: deferred, expr: local.Value, scope: scope{u: q.u}}
}

// inSymbol looks in the scope that the symbol d opens. inner is the symbol
// inside d that the query comes from, or -1.
func (b *Binder) inSymbol(q query, d decl, inner int) (*value, bool) {
	if v, ok := b.typeParam(q.scope, d, q.name); ok {
		return &value{form: both, args: []*value{v}}, true
	}
	s, rules := d.symbol(), q.u.rules
	if s.Has(facts.Reopens) && rules.ImplicitSelf && s.Body.Holds(q.at) { // an extension sees its type's parameters
		if t, ok := b.ownerType(d); ok {
			if v, ok := b.typeParam(q.scope, t, q.name); ok {
				return &value{form: both, args: []*value{v}}, true
			}
		}
	}
	switch {
	case d.isExtension() && s.Has(facts.Static): // its receiver is a parameter like any other
	case d.isOutOfLine() && q.at > s.NameAt:
		return b.inQualifiers(q, d)
	case d.isOutOfLine():
	case s.Owner != nil && rules.ImplicitSelf && (q.at > s.NameAt || !s.Holds(s.Owner.Offset())) && q.at != s.Owner.Offset():
		return b.implicitMember(q, b.owner(d))
	case q.at < s.Body.Start && s.Kind != facts.Module: // its head, where its bases are named
	case d.hasMembers() && rules.ImplicitSelf:
		return b.implicitMember(q, &value{form: instance, decl: d})
	case s.Kind == facts.Module && rules.Shared:
		// `namespace a.b` opens a as well.
		for name := d.fullName(); len(name) > len(q.u.namespace); name = qualifier(name) {
			if v, ok := b.visible(q, b.inNamespace(q.u, name, q.name)); ok {
				return v, true
			}
		}
	case s.Kind == facts.Module:
		return b.choose(q, q.u.scoped(join(s.Name, q.name)))
	case s.Kind == facts.Class && rules.ClassScope:
		if inner >= 0 && q.u.stored.Symbols[inner].Body.Holds(q.at) {
			break
		}
		// Only what the class body has defined so far.
		return b.choose(q, slices.DeleteFunc(b.declaredMembers(d, q.name), func(m decl) bool {
			return m.symbol().Parent != d.i || m.symbol().End > q.at
		}))
	}
	return nil, false
}

func (b *Binder) implicitMember(q query, self *value) (*value, bool) {
	found := b.member(q.u, self, q.name, q.want)
	ok := slices.ContainsFunc(found.choices(), func(v *value) bool {
		return v.is(symbol) && v.decl.symbol().Kind != facts.Constructor && (!q.strict || suits(v.decl, q.use))
	})
	return found, ok
}

// scoped returns the symbols of a qualified name that a bare name can reach.
func (u *unit) scoped(name string) []decl {
	var found []decl
	for _, i := range u.named(name) {
		if !u.stored.Symbols[i].Has(facts.Nested | facts.Unscoped | facts.Reopens) {
			found = append(found, decl{u, i})
		}
	}
	return found
}

// suits reports whether a symbol is of the kind that a use wants.
func suits(d decl, u use) bool {
	kind := d.symbol().Kind
	if u == useMacro || kind == facts.Macro && d.u.rules.Paths {
		return u == useMacro && kind == facts.Macro
	}
	switch u {
	case useType:
		return kind.IsType() || kind == facts.Module
	case useCall:
		return kind.IsCallable() || kind == facts.Macro || kind == facts.Class || kind == facts.Struct
	}
	if (d.u.rules.SeparateCalls || d.u.rules.Overloads) && kind.IsCallable() && !d.symbol().Has(facts.Accessor) {
		return false
	}
	return kind != facts.Interface && kind != facts.Type || !d.u.rules.Private
}

// choose returns those of the declarations that the query may mean, if any.
func (b *Binder) choose(q query, decls []decl) (*value, bool) {
	decls = keep(decls, func(d decl) bool { return suits(d, q.use) })
	if len(decls) == 0 || q.strict && !suits(decls[0], q.use) {
		return nil, false
	}
	return b.overloads(symbols(decls, nil), q.want), true
}

// inFile looks at the top level: the file's own symbols, its imports, its
// namespace, and what it imports wholesale.
func (b *Binder) inFile(q query) (*value, bool) {
	u := q.u
	own, isOwn := b.choose(q, u.scoped(q.name))
	named, isImported := b.importedName(q, func(*facts.Import) bool { return true })
	switch {
	case isOwn && isImported: // one stands in when the other fails
		return anyOf(own, named), true
	case isImported:
		return named, true
	case isOwn && !u.rules.Overloads && !u.rules.Includes:
		return own, true
	}
	if v, ok := b.inLibrary(q); ok {
		return v, true
	}
	for _, namespace := range u.namespacesAt(-1) {
		if v, ok := b.visible(q, b.inNamespace(u, namespace, q.name)); ok {
			return v, true
		}
	}
	if v, ok := b.wildcards(q); ok {
		return v, true
	}
	if global, ok := u.resolver.(binding.Globals); ok {
		if imp, ok := global.Global(u.file.Path, q.name); ok {
			return b.importValue(u, imp, q.want), true
		}
	}
	return own, isOwn
}

// namespacesAt returns the shared namespaces that are open at an offset, the
// innermost first. With -1 it leaves out those that are symbols.
func (u *unit) namespacesAt(at int) []string {
	if !u.rules.Shared {
		return nil
	}
	name := u.namespace
	if u.rules.Fallback && name != "" {
		return []string{name, ""}
	}
	if !u.rules.Outward {
		return []string{name}
	}
	if i := u.facts().Enclosing(at); i >= 0 {
		name = decl{u, i}.fullName()
	}
	list := []string{name}
	for name != "" {
		name = qualifier(name)
		list = append(list, name)
	}
	return list
}

type namespaceKey struct{ family, namespace, name string }

// inNamespace returns the symbols that a shared namespace has under a name.
func (b *Binder) inNamespace(from *unit, namespace, name string) []decl {
	key := namespaceKey{from.rules.Family, namespace, name}
	found, ok := b.namespaces[key]
	if !ok {
		for _, f := range b.filesDeclaring(name) {
			u := b.unit(f)
			rest, within := strings.CutPrefix(namespace, u.namespace)
			if u.rules.Family == key.family && within && (rest == "" || u.namespace == "" || rest[0] == '.') {
				found = append(found, u.scoped(join(strings.TrimPrefix(rest, "."), name))...)
			}
		}
		b.namespaces[key] = found
	}
	// A file's own private symbol hides all others; another file's is not seen,
	// unless that file is included.
	if own := slices.DeleteFunc(slices.Clone(found), func(d decl) bool { return d.u != from || !d.symbol().Has(facts.FileLocal) }); len(own) > 0 {
		return own
	}
	return from.nearest(slices.DeleteFunc(slices.Clone(found), func(d decl) bool {
		return d.symbol().Has(facts.FileLocal) && (!from.rules.Includes || !b.together(from, d.u))
	}))
}
