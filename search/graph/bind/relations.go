package bind

import (
	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// Same reports whether two symbols declare one thing.
func (b *Binder) Same(x, y index.Decl) bool { return b.same(b.decl(x), b.decl(y)) }

// Declarations returns every symbol of this short name in the family of f's language.
func (b *Binder) Declarations(f *index.File, name string) []index.Decl {
	var list []index.Decl
	for _, d := range b.declarationsOf(b.unit(f), name) {
		list = append(list, d.public())
	}
	return list
}

// Owner returns the type that d is a member of, or that it reopens.
func (b *Binder) Owner(d index.Decl) (index.Decl, bool) {
	b.steps = 0
	if t, ok := b.ownerType(b.decl(d)); ok {
		return t.public(), true
	}
	return index.Decl{}, false
}

// Overrides reports whether the member m overrides or implements the member
// base, and if so how, and whether that is certain.
func (b *Binder) Overrides(m, base index.Decl) (relation facts.Relation, exact, ok bool) {
	b.turnToTypes()
	ok, exact = b.overrides(b.decl(m), b.decl(base))
	if ok && b.isContractMember(b.decl(base)) {
		return facts.Implements, exact, true
	}
	return facts.Overrides, exact, ok
}

// Satisfies reports whether the type t has the methods of the interface, and
// whether that is certain.
func (b *Binder) Satisfies(t, contract index.Decl) (does, certain bool) {
	b.steps = 0
	if isContract(b.decl(t)) {
		return false, false
	}
	return b.satisfies(b.decl(t), b.decl(contract))
}

// HasMethodsOf is [Binder.Satisfies] for a type that may be an interface itself, and
// whose methods must all be in sight.
func (b *Binder) HasMethodsOf(t, contract index.Decl) bool {
	b.steps = 0
	does, _ := b.satisfies(b.decl(t), b.decl(contract))
	return does && all(b.decl(contract).children(), func(m decl) bool {
		return m.symbol().Kind != facts.Method || exists(b.Member(t, m.symbol().ShortName()).found)
	})
}

// OutsideBases returns the names of the types outside the tree that the owner of
// the member d inherits from; "" stands for one that cannot be told.
func (b *Binder) OutsideBases(d index.Decl) []string {
	b.steps = 0
	m := b.decl(d)
	var outside []*value
	if block, ok := m.parent(); ok && block.symbol().Has(facts.Reopens) && !m.u.Calls.Overloads() {
		for _, x := range block.symbol().Bases { // an impl block says what it implements
			outside = append(outside, b.instanceOf(b.eval(scope{u: m.u}, x, asType)))
		}
	} else if t, ok := b.ownerType(m); ok && m.u.Subtypes != binding.ByTrait { // a trait's methods are its own
		_, outside = b.ancestry(t)
	}
	var names []string
	for _, v := range outside {
		// `type ID string` inherits nothing, where `class Users(list)` does.
		extendsCollection := v.is(collection) && v.name != "" && m.u.Subtypes != binding.ByMethods
		if v == nil || v.form == externalValue || extendsCollection {
			names = append(names, v.qualified())
		}
	}
	return names
}

// Member returns the meaning that name would have as a member of the type t.
func (b *Binder) Member(t index.Decl, name string) Meaning {
	b.steps = 0
	d := b.decl(t)
	return Meaning{b: b, from: d.u, member: true, found: b.member(d.u, &value{form: instance, decl: d}, name, asValue)}
}

// Inherits reports whether t is ancestor or one of its subtypes.
func (b *Binder) Inherits(t, ancestor index.Decl) bool {
	b.turnToTypes()
	return b.inherits(b.decl(t), b.decl(ancestor))
}

// Lineage returns t and its supertypes in the tree.
func (b *Binder) Lineage(t index.Decl) (types []index.Decl) {
	b.turnToTypes()
	for _, d := range b.lineage(b.decl(t)) {
		types = append(types, d.public())
	}
	return types
}

// ConstructorOf returns the first constructor that t has or inherits, or no symbol.
func (b *Binder) ConstructorOf(t index.Decl) index.Decl {
	b.turnToTypes()
	if first := b.construction(symbols([]decl{b.decl(t)}, nil)).choices()[0].decl; first.symbol().Kind == facts.Constructor {
		return first.public()
	}
	return index.Decl{}
}

// TypesOf returns the types that an expression of f is, or has a value of, if all are of the
// tree, with all their bases.
func (b *Binder) TypesOf(f *index.File, x *facts.Expr) (types []index.Decl) {
	for _, v := range b.instanceOf(b.eval(scope{u: b.turnTo(f)}, x, asValue)).choices() {
		if !v.is(instance) || v.doubt || !v.decl.hasMembers() {
			return nil
		}
		if _, outside := b.ancestry(v.decl); len(outside) > 0 {
			return nil
		}
		types = append(types, v.decl.public())
	}
	return types
}

// Files returns the files that an import of f loads, or else the namespace that
// it opens. missing is set if it should lead into the tree and does not.
func (b *Binder) Files(f *index.File, imp facts.Import) (files []*index.File, namespace string, missing bool) {
	u := b.turnTo(f)
	m := u.resolve(imp)
	if m.Namespace != "" && m.Files == nil {
		return nil, m.Namespace, false
	}
	if imp.Name != "" && imp.Name != facts.All && isInTree(m) {
		if sub, ok := b.submodule(&loadedModule{m, u, imp}, imp.Name); ok {
			m = u.resolve(sub)
		}
	}
	return b.files(m), "", m.Missing
}

// Words returns what an import of f may say in place of its name.
func (b *Binder) Words(f *index.File) []string { return b.unit(f).resolver.Words(f.Path) }

// Includes reports whether either file includes the other, at any depth.
func (b *Binder) Includes(f, other *index.File) bool { return b.together(b.unit(f), b.unit(other)) }

// Namespace returns the namespace that a file pours its symbols into, and
// whether its language has such.
func (b *Binder) Namespace(f *index.File) (string, bool) {
	u := b.unit(f)
	return u.namespace, u.Scopes.Shared()
}
