package bind

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// namespacesAt returns the shared namespaces that are open at an offset, the
// innermost first. With -1 it leaves out those that are symbols.
func (u *unit) namespacesAt(at int) []string {
	name := u.namespace
	switch {
	case !u.Scopes.Shared():
		return nil
	case u.Scopes.Fallback != nil:
		return append([]string{name}, u.Scopes.Fallback(name)...)
	case !u.Scopes.Outward():
		return []string{name}
	}
	if i := u.facts().HolderAt(at); i >= 0 {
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
	key := namespaceKey{from.Family, namespace, name}
	found, ok := b.namespaces[key]
	if !ok {
		for _, f := range append(b.installedHomes(from, namespace, name), b.filesDeclaring(name)...) {
			u := b.unit(f)
			if inner, ok := below(namespace, u.namespace); ok && u.Family == from.Family {
				found = append(found, u.scoped(join(inner, name))...)
			}
		}
		key.name = strings.Clone(name) // or it would hold the text that it was cut from
		b.namespaces[key] = found
	}
	// A file's own private symbol hides all others but its overloads; another file's is not seen,
	// unless that file is included.
	if own := filter(found, func(d decl) bool { return d.u == from && d.symbol().Has(facts.FileLocal) }); len(own) > 0 {
		isOverload := func(d decl) bool {
			differs := func(o decl) bool { return o.symbol().Kind.IsCallable() && !sameParams(o, d) }
			return from.scopesBy(binding.ByInclude) && !d.symbol().Has(facts.FileLocal) && d.symbol().Kind.IsCallable() && all(own, differs)
		}
		return append(own, filter(found, isOverload)...)
	}
	return from.nearest(filter(found, func(d decl) bool {
		if !d.symbol().Has(facts.FileLocal) {
			return true
		}
		return from.scopesBy(binding.ByInclude) && b.together(from, d.u)
	}))
}

// below returns what a dotted name adds to outer, if it is outer or lies in it.
func below(name, outer string) (inner string, ok bool) {
	rest, ok := strings.CutPrefix(name, outer)
	atDot := rest == "" || outer == "" || rest[0] == '.'
	return strings.TrimPrefix(rest, "."), ok && atDot
}

// namespace returns the dotted namespace, or the type, that is named at an offset.
func (b *Binder) namespace(u *unit, name string, at int) *value {
	v := &value{form: external, scope: scope{u: u}, paths: []string{""}}
	if u.Scopes.Outward() {
		v.paths = u.namespacesAt(at)
	}
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' }) {
		v = b.member(u, v, part, asType)
	}
	return v
}

// project returns the folder of the file's project, or "" if that is not known.
func (u *unit) project() string {
	if projects, ok := u.resolver.(binding.Projects); ok {
		return projects.Project(u.file.Path)
	}
	return ""
}

// nearest returns those of the declarations that are in the file's own project,
// or all of them if none is.
func (u *unit) nearest(decls []decl) []decl {
	if len(decls) < 2 {
		return decls
	}
	own := u.project()
	return prefer(decls, func(d decl) bool { return d.u.project() == own })
}

// A projectKey is the files of one language that are built together.
type projectKey struct {
	language *binding.Semantics
	folder   string
}

// importsEverywhere returns the imports that hold in every file of a project.
func (b *Binder) importsEverywhere(from *unit) []imported {
	if from.Scopes.Everywhere == "" {
		return nil
	}
	key := projectKey{from.Semantics, from.project()}
	list, ok := b.everywhere[key]
	if ok {
		return list
	}
	for _, f := range b.source.Mentioning(from.Scopes.Everywhere) {
		u := b.unit(f)
		if u.Semantics != key.language || u.project() != key.folder {
			continue
		}
		for i := range u.facts().Imports {
			if imp := &u.stored.Imports[i]; imp.Flags&facts.Everywhere != 0 {
				list = append(list, imported{u, imp})
			}
		}
	}
	b.everywhere[key] = list
	return list
}
