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
