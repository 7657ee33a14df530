package bind

// A binder sees only the tree, and what comes from outside is an external value.
// Where that leaves a name in doubt, it asks its twin, which is the same binder over
// the tree and its dependencies. The twin's answer counts only if it is certain. So
// a dependency is read only when it may help, and one whose types are beyond the
// binder makes no answer worse.

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// WithDependencies returns the binder's twin, whose answers may be symbols of
// dependencies. If the files are no snapshot, that is b.
func (b *Binder) WithDependencies() *Binder {
	snapshot, ok := b.source.(*index.Snapshot)
	if !ok {
		return b
	}
	if b.twin == nil {
		b.twin = New(withDependencies{snapshot, snapshot.Dependencies()})
		b.twin.twin, b.twin.reach = b, &reach{snapshot.Dependencies(), map[*facts.Import]string{}}
	}
	return b.twin
}

// A reach is what the twin has, and the first binder lacks.
type reach struct {
	*index.Dependencies
	packageNames map[*facts.Import]string
}

type withDependencies struct {
	Files
	dependencies *index.Dependencies
}

func (w withDependencies) File(path string) *index.File { return w.dependencies.File(path) }

// treeOf returns what the resolver of a family of languages sees.
func (b *Binder) treeOf(family string) binding.Tree {
	if b.reach == nil {
		return b.tree
	}
	return wideTree{b.tree, b.reach.Dependencies, family}
}

type wideTree struct {
	*tree
	dependencies *index.Dependencies
	family       string
}

func (t wideTree) Has(file string) bool { return t.dependencies.Has(file) }

func (t wideTree) HasDir(dir string) bool { return t.tree.HasDir(dir) || t.dependencies.HasDir(dir) }

func (t wideTree) Files(dir string) []string {
	if files := t.tree.Files(dir); files != nil {
		return files
	}
	files, _ := t.dependencies.List(dir)
	return files
}

func (t wideTree) Installed(from, name string) (folders []string) {
	for _, p := range t.dependencies.Imported(t.family, from, name) {
		folders = append(folders, p.Folders(name)...)
	}
	return folders
}

func (t wideTree) IsInstalled(path string) bool { return t.dependencies.Holds(path) }

// packageName returns the name that an import of a folder binds. To learn a dependency's
// takes reading it, so the usual name stands if the file uses that.
func (u *unit) packageName(imp *facts.Import) string {
	if u.b.reach == nil {
		return u.resolve(*imp).Name
	}
	name, ok := u.b.reach.packageNames[imp]
	if !ok {
		name = u.b.twin.unit(u.file).resolve(*imp).Name
		isUsed := func(ref facts.Ref) bool { return ref.Name == name && ref.Expr.Op == facts.Name }
		if !u.file.Installed() && u.scanDeep() && !slices.ContainsFunc(u.deep.Detail.Refs, isUsed) {
			name = u.resolve(*imp).Name
		}
		u.b.reach.packageNames[imp] = name
	}
	return name
}

// installedHomes returns the files of dependencies that declare a name in a shared namespace.
func (b *Binder) installedHomes(from *unit, namespace, name string) []*index.File {
	homes, ok := from.resolver.(binding.Homes)
	if !ok || b.reach == nil {
		return nil
	}
	return b.reach.Declaring(homes.Homes(from.file.Path, namespace, name), name)
}

// installedBeside returns the files of t's dependency that may give it a member of this name.
func (b *Binder) installedBeside(t decl, name string) []*index.File {
	if b.reach == nil || !t.u.file.Installed() {
		return nil
	}
	return b.reach.Declaring(b.reach.Beside(t.u.file, t.u.Members.Declared), name)
}

func isInstalledSymbol(v *value) bool { return v.is(symbol) && v.decl.u.file.Installed() }

// keepsTypeToItself reports whether d is a dependency's, and what its code gives is no
// promise: untyped code in a library often hands back what its user put there.
func (d decl) keepsTypeToItself() bool {
	isUntyped := d.u.Subtypes == binding.Duck || d.u.Subtypes == binding.ByShape && d.symbol().Kind.IsCallable()
	return d.u.file.Installed() && isUntyped
}

// IsOfLibrary reports whether the name is a member of some value from outside the tree.
func (m Meaning) IsOfLibrary() bool { return m.found.isLibraryMember() }

// Followed returns the meaning of a reference with dependencies read, if that leaves
// no doubt about it.
func (m Meaning) Followed() (Meaning, bool) {
	twin := m.b.WithDependencies()
	if m.ref == nil || twin == m.b || !twin.reach.Serves(m.from.Family) {
		return m, false
	}
	twin.Use(m.from.file, m.from.deep)
	followed := twin.Ref(m.from.file, m.ref)
	isSettled := all(followed.found.choices(), func(v *value) bool {
		return !v.isUntraced() && !v.unbound && v.form != null && (!v.doubt || v.overload)
	})
	if !isSettled || twin.reach.Exhausted() {
		return m, false
	}
	return followed, true
}

// Means reports whether the name may stand for d, and how.
func (m Meaning) Means(d index.Decl) (Target, bool) {
	target, ok := m.means(d)
	if ok && !target.Exact {
		if followed, settles := m.Followed(); settles {
			return followed.means(d)
		}
	}
	return target, ok
}

// Imported returns what the file from would get by importing a path and taking these
// members of it in turn: symbols, or else the files of a module.
func (b *Binder) Imported(from *index.File, path string, members []string) ([]Target, []*index.File) {
	b.steps = 0
	u, imp := b.unit(from), facts.Import{Path: path}
	if u.scopesBy(binding.ByPackage) && len(members) > 0 { // a namespace is imported only by its names
		imp.Name = members[0]
	}
	v := b.load(u, imp)
	for i, name := range members {
		if v = b.member(u, b.content(v), name, asValue); !exists(v) && i == 0 && b.namesDefault(path, name) {
			v = b.importValue(u, facts.Import{Path: path, Name: facts.Default, Alias: name}, asValue)
		}
	}
	if v != nil && v.module != nil && (len(members) == 0 || !b.standIn(v).is(symbol)) {
		return nil, b.files(v.module.Module)
	}
	return Meaning{b: b, from: u, found: b.standIn(v)}.Targets(), nil
}

// namesDefault reports whether some file gives this name to the default export of a module.
func (b *Binder) namesDefault(path, name string) bool {
	return slices.ContainsFunc(b.source.Mentioning(name), func(f *index.File) bool {
		return slices.ContainsFunc(b.source.Facts(f).Imports, func(imp facts.Import) bool {
			return imp.Name == facts.Default && imp.Alias == name && imp.Path == path
		})
	})
}

// InstalledBases returns the types of dependencies that the member d's type inherits
// from, or that its block implements. They are sealed if they can call nothing on it
// that they do not declare.
func (b *Binder) InstalledBases(d index.Decl) (bases []index.Decl, sealed bool) {
	b.steps = 0
	m := b.decl(d)
	var ancestors []decl
	if block, _ := m.parent(); m.implementsTrait() && m.u.Subtypes == binding.ByTrait {
		for _, x := range block.symbol().Bases {
			if v := b.instanceOf(b.eval(scope{u: m.u}, x, asType)); v.is(instance) {
				ancestors = append(ancestors, v.decl)
			}
		}
	} else if t, ok := b.ownerType(m); ok && m.u.Subtypes != binding.ByTrait {
		ancestors = b.lineage(t)
	}
	sealed = true
	for _, t := range ancestors {
		if t.u.file.Installed() {
			bases = append(bases, t.public())
			sealed = sealed && !t.u.file.Partial && (isContract(t) || t.u.Subtypes.IsStructural())
		}
	}
	return bases, sealed
}
