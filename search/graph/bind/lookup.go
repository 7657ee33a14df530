package bind

import (
	"slices"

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
	// counted passes over the types with another number of type parameters.
	counted bool
}

// lookup returns what a bare name means at an offset.
func (b *Binder) lookup(s scope, name string, at int, w want) *value {
	if w.call != nil && w.call.Name == facts.New {
		w.use = useType
	}
	q, u := query{scope: s, want: w, name: name, at: at}, s.u
	if u.Calls.Arity && slices.ContainsFunc(b.declarationsOf(u, name), isGeneric) {
		counted := query{scope: s, want: w, name: name, at: at, counted: true, strict: w.use == useType}
		if v, ok := b.find(counted); ok {
			return v
		}
	}
	wantsOnlyType := w.use == useType && u.Subtypes != binding.Duck
	if wantsOnlyType || u.Calls.OwnNames {
		q.strict = true
		if v, ok := b.findIncluded(q); ok {
			return v
		}
	}
	isGenericType := wantsOnlyType && u.Calls.Arity && w.arity > 0
	if !isGenericType && (w.use != useValue || !u.Calls.OwnNames) {
		q.strict = false
		if v, ok := b.findIncluded(q); ok {
			return v
		}
	}
	if w.use == useCall && u.hasImplicitSelf() && u.Library.ResultOf(name) != binding.Other {
		if inherited := b.member(u, b.self(s, at), name, w); inherited.is(method) { // of a library's collection
			return inherited
		}
	}
	if v, ok := b.besideArguments(q); ok {
		return v
	}
	if v, ok := b.global(q); ok {
		return v
	}
	return b.undeclared(q)
}

// undeclared returns the value of a name that no scope has.
func (b *Binder) undeclared(q query) *value {
	v := &value{form: external, name: q.name, scope: q.scope, unbound: true}
	if q.u.Scopes.Shared() {
		// It may be the first part of a namespace, of which there is no list.
		for _, namespace := range q.u.namespacesAt(q.at) {
			v.paths = append(v.paths, join(namespace, q.name))
		}
		v.paths = append(v.paths, q.name)
	}
	// A type that no shared namespace of the tree has is a library's.
	isType := startsUpper(q.name) || q.use == useType
	isLibraryType := q.u.Scopes.Shared() && isType && v.library() != binding.Placeholder
	isAccountedFor := isLibraryType || v.library() == binding.Closed
	// Where any file may open a class and include a module in it, a constant of that module can be meant.
	mayBeIncluded := q.u.hasMetaclasses() && isType && len(b.declarationsOf(q.u, q.name)) > 0
	v.untraced = !isAccountedFor || mayBeIncluded || b.missingWildcard(q.u)
	return v
}

// find walks out from the query's place, one enclosing symbol at a time. In each
// it tries the locals, the blocks that rebind self, the symbol's own scope and
// its imports.
func (b *Binder) find(q query) (*value, bool) {
	u := q.u
	local, receivers := q.local(q.name), u.receiversAt(q.at)
	if local != nil && q.use == useCall && u.Calls.SkipsData() {
		if v := b.eval(scope{u: u}, local.Value, asValue); v.is(collection) && v.shape != binding.Wrapper {
			local = nil // a number or a list cannot be called, and so hides no function
		}
	}
	for i, inner := u.facts().HolderAt(q.at), -1; ; i, inner = u.stored.Holder(i), i {
		start := 0
		if i >= 0 {
			start = u.stored.Symbols[i].Start
		}
		if local != nil && local.Scope.Start >= start {
			return b.localValue(q, local), true
		}
		for ; len(receivers) > 0 && receivers[0].Scope.Start >= start && u.hasImplicitSelf(); receivers = receivers[1:] {
			if v, ok := b.implicitMember(q, b.eval(scope{u: u}, receivers[0].Value, asValue)); ok {
				return v, true
			}
		}
		if i < 0 {
			v, ok := b.inFile(q)
			if ok && b.lacksReceiver(q, v) {
				v = anyOf(doubted(v), b.undeclared(q))
			}
			return v, ok
		}
		if v, ok := b.inSymbol(q, decl{u, i}, inner); ok {
			return v, true
		}
		isInside := func(imp *facts.Import) bool { return !imp.Scope.Empty() && imp.Scope.Start >= start }
		if v, ok := b.importedName(q, isInside); ok {
			return v, true
		}
		// With includes, such names join the namespace around them and hide nothing.
		if !u.scopesBy(binding.ByInclude) {
			if v, ok := b.wildcards(q, u.importsThat(isInside)); ok {
				return v, true
			}
		}
	}
}

// lacksReceiver reports whether v is an extension that no known receiver led to. It
// is meant only if an unknown one fits it, and that may have a namesake instead.
func (b *Binder) lacksReceiver(q query, v *value) bool {
	isExtension := func(v *value) bool { return v.is(symbol) && v.decl.isExtension() && !v.decl.symbol().Has(facts.Static) }
	return q.u.hasImplicitSelf() && slices.ContainsFunc(v.choices(), isExtension) && len(b.declarationsOf(q.u, q.name)) > 1
}

// local returns the local of this name that is visible to the query.
func (q query) local(name string) *facts.Local {
	for _, local := range slices.Backward(q.u.locals[name]) {
		if !local.Scope.Holds(q.at) || local.Narrows && q.declared {
			continue
		}
		declares := local.IsType || isOp(local.Value, facts.Declared)
		if !q.strict || q.use == useValue || declares || name == facts.Receiver {
			return local
		}
	}
	return nil
}

func (b *Binder) localValue(q query, local *facts.Local) *value {
	x, here := local.Value, scope{u: q.u}
	if isOp(x, facts.Self) || q.env.supposesOf(local) { // a parameter that is the receiver may be of a subtype
		here = q.scope
	}
	if isOp(x, facts.Declared) && !local.Narrows {
		if v := q.u.declaredAt(x.At); v != nil {
			return v
		}
	}
	// After a branch that assigned to it, the name may still be a function's.
	isMerge := isOp(x, facts.Either) && len(x.Args) == 2
	if isMerge && isOp(x.Args[1], facts.Name) && x.Args[1].Name == local.Name {
		assigned := &value{form: deferred, expr: x.Args[0], scope: here}
		if isOp(x.Args[0], facts.Declared) {
			assigned = q.u.declaredAt(x.Args[0].At)
		}
		merged := anyOf(assigned, b.named(here, x.Args[1], q.want))
		if !only(merged, func(d decl) bool { return d.symbol().Has(facts.Nested) }).is(null) {
			return merged
		}
	}
	return &value{form: deferred, expr: x, scope: here}
}

// inSymbol looks in the scope that the symbol d opens. inner is the symbol
// inside d that the query comes from, or -1.
func (b *Binder) inSymbol(q query, d decl, inner int) (*value, bool) {
	if v, ok := b.visibleTypeParam(q, d); ok {
		return allOf(v), true
	}
	s, u := d.symbol(), q.u
	switch {
	case d.isExtension() && s.Has(facts.Static): // its receiver is a parameter like any other
	case d.isOutOfLine() && q.at > s.NameAt:
		return b.inQualifiers(q, d)
	case d.isOutOfLine():
	case s.Owner != nil && u.hasImplicitSelf() && !namesOwner(s, q.at):
		return b.implicitMember(q, b.owner(d))
	case d.hasMembers() && u.hasImplicitSelf() && isAmongParams(s, q.at):
		nested := filter(b.declaredMembers(d, q.name), func(m decl) bool { return m.symbol().Kind.IsType() })
		return b.choose(q, nested)
	case q.at < s.Body.Start && s.Kind != facts.Module: // its head, where its bases are named
	case d.hasMembers() && u.hasImplicitSelf():
		return b.implicitMember(q, &value{form: instance, decl: d})
	case s.Kind == facts.Module && u.Scopes.Shared():
		// `namespace a.b` opens a as well.
		for name := d.fullName(); len(name) > len(u.namespace); name = qualifier(name) {
			if v, ok := b.visible(q, b.inNamespace(u, name, q.name)); ok {
				return v, true
			}
		}
	case s.Kind == facts.Module, s.Kind == facts.Enum && u.scopesBy(binding.ByExport):
		return b.choose(q, u.scoped(join(s.Name, q.name)))
	case s.Kind == facts.Class && u.Members.Bare == binding.InClassBody:
		if inMethod := inner >= 0 && u.stored.Symbols[inner].Body.Holds(q.at); inMethod {
			break
		}
		// Only what the class body has defined so far.
		return b.choose(q, slices.DeleteFunc(b.declaredMembers(d, q.name), func(m decl) bool {
			return m.symbol().Parent != d.i || m.symbol().End > q.at
		}))
	}
	return nil, false
}

// isAmongParams reports whether an offset is in the parameters of a class's head, which see its nested types.
func isAmongParams(class *facts.Symbol, at int) bool {
	isBeforeBases := len(class.Bases) == 0 || at < class.Bases[0].Offset()
	return len(class.Params) > 0 && class.NameAt < at && at < class.Body.Start && isBeforeBases
}

// visibleTypeParam looks among the type parameters of d, and of the type that d extends.
func (b *Binder) visibleTypeParam(q query, d decl) (*value, bool) {
	isBorrowed := func(p facts.Param) bool { return p.Borrowed && p.Name == q.name }
	if q.declared && slices.ContainsFunc(d.symbol().TypeParams, isBorrowed) {
		return nil, false
	}
	if v, ok := b.typeParam(q.scope, d, q.name); ok {
		if self := q.env.receiver(); self != nil && d.isExtension() && typeName(d.symbol().Owner) == q.name {
			return self, true // fun <T> T.with(): T
		}
		return v, true
	}
	if s := d.symbol(); s.Has(facts.Reopens) && q.u.hasImplicitSelf() && s.Body.Holds(q.at) {
		if t, ok := b.ownerType(d); ok {
			return b.typeParam(q.scope, t, q.name)
		}
	}
	return nil, false
}

// namesOwner reports whether an offset is where s says whose member it is, as the
// String of `fun String.shout()`. That name cannot be one of those members.
func namesOwner(s *facts.Symbol, at int) bool {
	beforeName := at <= s.NameAt && s.Holds(s.Owner.Offset())
	return beforeName || at == s.Owner.Offset()
}

// implicitMember looks for a bare name among the members of self.
func (b *Binder) implicitMember(q query, self *value) (*value, bool) {
	found := b.member(q.u, self, q.name, q.want)
	ok := slices.ContainsFunc(found.choices(), func(v *value) bool {
		return v.is(symbol) && v.decl.symbol().Kind != facts.Constructor && q.admits(v)
	})
	return found, ok
}

// admits reports whether the query may stop at v.
func (q query) admits(v *value) bool { return !q.strict || !v.is(symbol) || suits(v.decl, q.use) }

// suits reports whether a symbol is of the kind that a use wants.
func suits(d decl, u use) bool {
	kind := d.symbol().Kind
	switch {
	case u == useMacro:
		return kind == facts.Macro || d.expands()
	case kind == facts.Macro && d.u.scopesBy(binding.ByPath):
		return false
	case u == useType:
		return kind.IsType() || kind == facts.Module
	case u == useCall:
		mayHoldFunction := kind == facts.Variable && d.u.Subtypes == binding.Duck
		return kind.IsCallable() || mayHoldFunction || kind == facts.Macro || kind == facts.Class || kind == facts.Struct
	}
	return d.u.Scopes.IsValue(d.symbol())
}

func isGeneric(d decl) bool { return d.symbol().Kind.IsType() && len(d.symbol().TypeParams) > 0 }

// fitsArity is false for a type that the query passes over for its number of type parameters.
func (q query) fitsArity(d decl) bool {
	return !q.counted || !d.symbol().Kind.IsType() || len(d.symbol().TypeParams) == q.arity
}

// choose returns those of the declarations that the query may mean, if any.
func (b *Binder) choose(q query, decls []decl) (*value, bool) {
	decls = prefer(filter(decls, q.fitsArity), func(d decl) bool { return suits(d, q.use) })
	if len(decls) == 0 {
		return nil, false
	}
	if q.use == useCall && decls[0].u.scopesBy(binding.ByInclude) { // a function hides a struct of its name
		decls = prefer(decls, func(d decl) bool { return !d.symbol().Kind.IsType() })
	}
	if q.strict && !suits(decls[0], q.use) {
		return nil, false
	}
	return b.overloads(symbols(decls, nil), q.want), true
}

// inFile looks at the top level: the file's own symbols, its imports, its
// namespace, and what it imports wholesale.
func (b *Binder) inFile(q query) (*value, bool) {
	u := q.u
	declared := u.scoped(q.name)
	if u.scopesBy(binding.ByPath) { // a macro hides nothing but a macro
		declared = filter(declared, func(d decl) bool { return d.symbol().Kind != facts.Macro || q.use == useMacro })
	}
	own, isOwn := b.choose(q, declared)
	named, isImported := b.importedName(q, func(*facts.Import) bool { return true })
	othersMayDeclareIt := u.Calls.Overloads() || u.scopesBy(binding.ByInclude)
	switch {
	case isOwn && isImported: // one stands in when the other fails
		return anyOf(own, named), true
	case isImported:
		return named, true
	case isOwn && !othersMayDeclareIt:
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
	if v, ok := b.wildcards(q, b.importsInForce(u)); ok {
		return v, true
	}
	if global, ok := u.resolver.(binding.Globals); ok {
		if imp, ok := global.Global(u.file.Path, q.name); ok {
			return b.importValue(u, imp, q.want), true
		}
	}
	return own, isOwn
}
