package bind

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A loadedModule is where one import has led.
type loadedModule struct {
	binding.Module
	from *unit
	imp  facts.Import
}

type moduleKey struct {
	path string
	at   int
}

// resolve returns where one of the unit's imports leads.
func (u *unit) resolve(imp facts.Import) binding.Module {
	key := moduleKey{imp.Path, imp.Item.Start}
	m, ok := u.modules[key]
	if !ok {
		if u.modules == nil {
			u.modules = map[moduleKey]binding.Module{}
		}
		m = u.resolver.Resolve(u.file.Path, imp)
		u.modules[key] = m
	}
	return m
}

func isInTree(m binding.Module) bool { return m.Files != nil || m.Folder }

// load returns the module, namespace or type at an import's path.
func (b *Binder) load(u *unit, imp facts.Import) *value {
	m := u.resolve(imp)
	switch {
	case m.Namespace != "" && m.Files != nil:
		return &value{form: external, name: imp.Path, scope: scope{u: u}, paths: []string{m.Namespace}, module: &loadedModule{m, u, imp}}
	case m.Namespace != "":
		return b.namespace(u, m.Namespace, imp.Item.Start)
	case !isInTree(m):
		return &value{form: external, name: imp.Path, scope: scope{u: u}, untraced: m.Missing}
	}
	v := &value{form: module, module: &loadedModule{m, u, imp}}
	if m.Inside != "" {
		for name := range strings.SplitSeq(m.Inside, ".") {
			v = b.content(b.member(u, v, name, asType))
		}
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
	isOwnDefault := imp.Name == facts.Default && all(v.choices(), isInstalledSymbol) // declare module "fs"
	if imp.Name == "" || imp.Name == facts.All || isOwnDefault {
		return v
	}
	v = b.member(u, v, imp.Name, w)
	if imp.Name == facts.Default {
		v = v.with(func(v *value) {
			if v.form == external {
				v.name = imp.Alias
			}
		})
	}
	if imp.Name != imp.Alias {
		return aliased(v)
	}
	return v
}

// alias returns the name that an import binds in its file. A folder is imported
// under the name that its own files declare.
func (u *unit) alias(imp *facts.Import) string {
	if imp.Alias == "" && imp.Name == "" && u.scopesBy(binding.ByFolder) {
		return u.packageName(imp)
	}
	return imp.Alias
}

// importedName returns what the imports that pass bind the name to.
func (b *Binder) importedName(q query, pass func(*facts.Import) bool) (*value, bool) {
	var found []*value
	for i := range q.u.facts().Imports {
		imp := &q.u.stored.Imports[i]
		if q.sees(imp) && q.u.alias(imp) == q.name && pass(imp) {
			if v := b.importValue(q.u, *imp, q.want); q.admits(v) {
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
	inScope := imp.Scope.Empty() || imp.Scope.Holds(q.at)
	return inScope && imp.Flags&facts.Unbound == 0
}

// An imported is an import and the file that has it.
type imported struct {
	u *unit
	*facts.Import
}

// importsThat returns those of the file's own imports that pass.
func (u *unit) importsThat(pass func(*facts.Import) bool) []imported {
	var list []imported
	for i := range u.facts().Imports {
		if imp := &u.stored.Imports[i]; pass(imp) {
			list = append(list, imported{u, imp})
		}
	}
	return list
}

// importsInForce returns a file's own imports, and those that its project gives it.
func (b *Binder) importsInForce(u *unit) []imported {
	list := append(u.importsThat(func(*facts.Import) bool { return true }), b.importsEverywhere(u)...)
	if preludes, ok := u.resolver.(binding.Preludes); ok {
		prelude := preludes.Prelude(u.file.Path)
		for i := range prelude {
			list = append(list, imported{u, &prelude[i]})
		}
	}
	return list
}

// wildcards looks in the modules and namespaces that are imported wholesale.
func (b *Binder) wildcards(q query, list []imported) (*value, bool) {
	if len(list) == 0 {
		return nil, false
	}
	// A shared namespace holds only what some file declares.
	absent := q.u.Scopes.Shared() && len(b.filesDeclaring(q.name)) == 0
	var found []*value
	for _, imp := range list {
		switch isOwn := imp.Flags&facts.Everywhere == 0; {
		case !isOwn && imp.Alias == q.name:
			return b.importValue(imp.u, *imp.Import, q.want), true
		case absent, imp.Name != facts.All, isOwn && !q.sees(imp.Import), imp.u.hides(*imp.Import, q.name):
			continue
		}
		if v := b.member(q.u, b.load(imp.u, *imp.Import), q.name, q.want); exists(v) && q.admits(v) {
			found = append(found, v)
		}
	}
	if found == nil {
		return nil, false
	}
	return b.overloads(anyOf(found...), q.want), true
}

func (b *Binder) missingWildcard(u *unit) bool {
	return slices.ContainsFunc(u.facts().Imports, func(imp facts.Import) bool { return imp.Name == facts.All && u.resolve(imp).Missing })
}

func (b *Binder) files(m binding.Module) []*index.File {
	var files []*index.File
	for _, path := range m.Files {
		if f := b.source.File(path); f != nil {
			files = append(files, f)
		}
	}
	return files
}

// hides reports whether the statement of an import leaves the name out.
func (u *unit) hides(imp facts.Import, name string) bool {
	return slices.ContainsFunc(u.facts().Imports, func(other facts.Import) bool {
		return other.Flags&facts.Hidden != 0 && other.Statement == imp.Statement && other.Name == name
	})
}
