package bind

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A module is where one import has led.
type module struct {
	binding.Module
	from *unit
	imp  facts.Import
}

type moduleKey struct {
	path string
	at   int
}

func (u *unit) resolve(imp facts.Import) binding.Module {
	key := moduleKey{imp.Path, imp.Item.Start}
	m, ok := u.modules[key]
	if !ok {
		if m = u.resolver.Resolve(u.file.Path, imp); u.modules == nil {
			u.modules = map[moduleKey]binding.Module{}
		}
		u.modules[key] = m
	}
	return m
}

// load returns the module, namespace or type at an import's path.
func (b *Binder) load(u *unit, imp facts.Import) *value {
	m := u.resolve(imp)
	switch {
	case m.Namespace != "" && m.Files != nil:
		return &value{form: outsider, name: imp.Path, scope: scope{u: u}, paths: []string{m.Namespace}, module: &module{m, u, imp}}
	case m.Namespace != "":
		return b.namespace(u, m.Namespace, imp.Item.Start)
	case m.Files == nil && !m.Folder:
		return &value{form: outsider, name: imp.Path, scope: scope{u: u}, vague: m.Missing}
	}
	v := &value{form: loaded, module: &module{m, u, imp}}
	if m.Inside != "" {
		for name := range strings.SplitSeq(m.Inside, ".") {
			v = b.content(b.member(u, v, name, asType))
		}
	}
	return v
}

// namespace returns the dotted namespace, or the type, that is named at an offset.
func (b *Binder) namespace(u *unit, name string, at int) *value {
	v := &value{form: outsider, scope: scope{u: u}, paths: []string{""}}
	if u.rules.Outward {
		v.paths = u.namespacesAt(at)
	}
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' }) {
		v = b.member(u, v, part, asType)
	}
	return v
}

// importValue returns what an import binds its alias to.
func (b *Binder) importValue(u *unit, imp facts.Import, w want) *value {
	if !b.enter() {
		return nil
	}
	defer b.leave()
	if imp.Flags&facts.Rooted != 0 {
		imp.Path = imp.Alias
	}
	v := b.load(u, imp)
	if imp.Name == "" || imp.Name == facts.All {
		return v
	}
	v = b.member(u, v, imp.Name, w)
	if imp.Name == facts.Default {
		v = v.with(func(v *value) {
			if v.form == outsider {
				v.name = imp.Alias
			}
		})
	}
	// `a as a` spells the alias out, and so keeps it when a is renamed.
	if imp.Name != imp.Alias || imp.Item.End > imp.NameAt+len(imp.Name) && imp.Item.End < imp.Statement.End && imp.Item.Start == imp.NameAt {
		return aliased(v)
	}
	return v
}

// alias returns the name that an import binds in its file.
func (u *unit) alias(imp *facts.Import) string {
	if imp.Alias == "" && imp.Name == "" && u.rules.Packages {
		return u.resolve(*imp).Name
	}
	return imp.Alias
}

// importedName returns what the imports that pass the filter bind the name to.
func (b *Binder) importedName(q query, filter func(*facts.Import) bool) (*value, bool) {
	var found []*value
	for i := range q.u.facts().Imports {
		imp := &q.u.stored.Imports[i]
		if q.sees(imp) && q.u.alias(imp) == q.name && filter(imp) {
			v := b.importValue(q.u, *imp, q.want)
			if !q.strict || !v.is(symbol) || suits(v.decl, q.use) {
				found = append(found, v)
			}
		}
	}
	if found == nil {
		return nil, false
	}
	return anyOf(found...), true
}

func (q query) sees(imp *facts.Import) bool {
	return imp.Flags&facts.Unbound == 0 && (imp.Scope.Empty() || imp.Scope.Holds(q.at))
}

// An imported is an import and the file that has it.
type imported struct {
	u *unit
	*facts.Import
}

// wildcards looks in the modules and namespaces that are imported wholesale.
func (b *Binder) wildcards(q query) (*value, bool) {
	var list []imported
	for i := range q.u.facts().Imports {
		list = append(list, imported{q.u, &q.u.stored.Imports[i]})
	}
	// A shared namespace holds only what some file declares.
	absent := q.u.rules.Shared && len(b.filesDeclaring(q.name)) == 0
	var found []*value
	for _, imp := range append(list, b.importsEverywhere(q.u)...) {
		if imp.u != q.u && imp.Alias == q.name {
			return b.importValue(imp.u, *imp.Import, q.want), true
		}
		if absent || imp.Name != facts.All || imp.u == q.u && !q.sees(imp.Import) || imp.u.hides(*imp.Import, q.name) {
			continue
		}
		v := b.member(q.u, b.load(imp.u, *imp.Import), q.name, q.want)
		if exists(v) && (!v.is(symbol) || !q.strict || suits(v.decl, q.use)) {
			found = append(found, v)
		}
	}
	if found == nil {
		return nil, false
	}
	return b.overloads(anyOf(found...), q.want), true
}

// exists reports whether looking for a name in a module found something in the tree.
func exists(v *value) bool {
	return slices.ContainsFunc(v.choices(), func(v *value) bool { return v.is(symbol) || v.is(loaded) || v.is(deferred) })
}

func (b *Binder) missingWildcard(u *unit) bool {
	return slices.ContainsFunc(u.facts().Imports, func(imp facts.Import) bool { return imp.Name == facts.All && u.resolve(imp).Missing })
}

// A projectKey is the files of one language that are built together.
type projectKey struct {
	rules  *binding.Rules
	folder string
}

func (b *Binder) importsEverywhere(from *unit) []imported {
	if from.rules.Everywhere == "" {
		return nil
	}
	key := projectKey{from.rules, from.project()}
	list, ok := b.everywhere[key]
	if ok {
		return list
	}
	for _, f := range b.snap.Mentioning(key.rules.Everywhere) {
		for u, i := b.unit(f), 0; u.rules == key.rules && u.project() == key.folder && i < len(u.facts().Imports); i++ {
			if imp := &u.stored.Imports[i]; imp.Flags&facts.Everywhere != 0 {
				list = append(list, imported{u, imp})
			}
		}
	}
	b.everywhere[key] = list
	return list
}

func (b *Binder) files(m binding.Module) []*index.File {
	var files []*index.File
	for _, path := range m.Files {
		if f := b.snap.File(path); f != nil {
			files = append(files, f)
		}
	}
	return files
}

// moduleMember returns what a module offers under a name.
func (b *Binder) moduleMember(v *value, name string, w want) *value {
	m, open := v.module, false
	for _, f := range b.files(m.Module) {
		found, more := b.export(b.unit(f), name, w)
		if found != nil {
			return found
		}
		open = open || more || f.Language == "" || f.Skipped != "" || f.Partial
	}
	if sub, ok := b.submodule(m, name); ok {
		return b.load(m.from, sub)
	}
	if m.from.rules.Paths {
		if found := b.exportedMacro(m, name); exists(found) {
			return found
		}
	} else if name == facts.Default { // a CommonJS module is its own default
		return v
	}
	if whole := b.whole(v); whole != nil {
		return b.member(m.from, b.content(whole), name, w).with(func(v *value) { v.doubt = false })
	}
	if open {
		return nil
	}
	return missingValue
}

func (b *Binder) submodule(m *module, name string) (facts.Import, bool) {
	nested, ok := m.from.resolver.(binding.Nested)
	if !ok {
		return facts.Import{}, false
	}
	sub := facts.Import{Path: nested.Submodule(m.imp.Path, name), Item: m.imp.Item}
	found := m.from.resolve(sub)
	return sub, found.Inside == "" && (found.Files != nil || found.Folder)
}

// whole returns the value that a module has put in its own place, or nil.
func (b *Binder) whole(v *value) *value {
	for _, f := range b.files(v.module.Module) {
		if found := b.exportedValue(b.unit(f), facts.Whole, asValue); found != nil {
			return found
		}
	}
	return nil
}

// export returns what one file offers under a name, or nil. open is set if it
// passes on all of a module that cannot be seen into.
func (b *Binder) export(u *unit, name string, w want) (v *value, open bool) {
	key := visit{u, name, -1}
	if b.visiting[key] {
		return nil, false
	}
	b.visiting[key] = true
	defer delete(b.visiting, key)

	if v := b.exportedValue(u, name, w); v != nil {
		return v, false
	}
	// A module that is replaced as a whole offers its symbols only through that value.
	replaced := slices.ContainsFunc(u.stored.Exports, func(e facts.Export) bool { return e.Name == facts.Whole })
	var decls []decl
	for _, i := range u.named(name) {
		s := &u.stored.Symbols[i]
		offered := s.Has(facts.Exported) && (!replaced || s.Has(facts.Unscoped)) || !u.rules.Private && !s.Has(facts.Unscoped)
		if offered && !s.Has(facts.Nested|facts.Reopens) {
			decls = append(decls, decl{u, i})
		}
	}
	own, _ := b.choose(query{want: w}, decls)
	return b.reexport(u, facts.Span{}, name, w, own)
}

// reexport adds to own what the imports with this scope pass on under a name.
func (b *Binder) reexport(u *unit, within facts.Span, name string, w want, own *value) (v *value, open bool) {
	var found []*value
	if own != nil {
		found = append(found, own)
	}
	passes := func(imp facts.Import) bool {
		if u.rules.Paths {
			return imp.Scope == within
		}
		return imp.Flags&facts.Reexported != 0 && (imp.Scope.Empty() && within.Empty() || !imp.Scope.Empty() && within.Holds(imp.Scope.Start))
	}
	for _, imp := range u.facts().Imports {
		if imp.Alias == name && passes(imp) {
			found = append(found, b.importValue(u, imp, w))
		}
	}
	for _, imp := range u.stored.Imports {
		if imp.Name == facts.All && passes(imp) && (name != facts.Default || u.rules.Paths) && len(found) == 0 && !u.hides(imp, name) {
			if v := b.member(u, b.load(u, imp), name, w); exists(v) {
				found = append(found, v)
			} else {
				open = open || !v.is(missing)
			}
		}
	}
	if found == nil {
		return nil, open
	}
	return anyOf(found...), true
}

// exportedValue returns the value of the file's Export of this name, or nil.
func (b *Binder) exportedValue(u *unit, name string, w want) *value {
	for i, export := range slices.Backward(u.facts().Exports) {
		if export.Name != name {
			continue
		}
		x := export.Value
		if x != nil && x.Op == facts.Inferred && u.scanDeep() && i < len(u.deep.Exports) {
			x = u.deep.Exports[i].Value
		}
		return aliased(b.named(scope{u: u}, x, w))
	}
	return nil
}

// named returns the declaration that x names, or else x as a value that is not
// yet evaluated. It is never nil.
func (b *Binder) named(s scope, x *facts.Expr, w want) *value {
	if x != nil && (x.Op == facts.Name || x.Op == facts.Member || x.Op == facts.Declared) && b.enter() {
		defer b.leave()
		if v := b.resolve(s, x, w); v != nil {
			return v
		}
	}
	return &value{form: deferred, expr: x, scope: s}
}
