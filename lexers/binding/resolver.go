package binding

import (
	"code-mcp/lexers/facts"
)

// A Tree is the set of files that imports may lead to. Paths are relative to
// its root, with slashes; the root itself is ".".
type Tree interface {
	// Has reports whether the file exists.
	Has(path string) bool
	// HasDir reports whether any file lies below the folder.
	HasDir(dir string) bool
	// Files returns the files directly in a folder.
	Files(dir string) []string
	// Named returns every file with this base name.
	Named(base string) []string
	// Read returns a file's text, or "".
	Read(path string) string
	// Package returns the package that a file declares, or "".
	Package(path string) string
	// Facts returns a file's stored facts, or nil.
	Facts(path string) *facts.File
	// Installed returns the folders of the dependencies that the file from knows by
	// a name: a module's path, a package, a crate, a namespace. There are none unless
	// the binder is reading dependencies. The methods above then see into them, but
	// for Named.
	Installed(from, name string) []string
	// IsInstalled reports whether a path lies in such a folder.
	IsInstalled(path string) bool
}

// A Resolver applies one language's import rules to one tree. It may cache, and
// is used from one goroutine.
type Resolver interface {
	// Resolve returns where the Path of an import in the file from leads.
	Resolve(from string, imp facts.Import) Module
	// Namespace returns the dotted namespace of a file's symbols, given the
	// package that it declares. It is asked only if [Scopes.Shared].
	Namespace(path, pkg string) string
	// Words returns what an import that leads to the file may say in place of
	// the file's name or its folder's, such as the name of a workspace package.
	Words(path string) []string
}

// Global is the [Module.Namespace] of the global namespace.
const Global = "."

// A Module is where an import leads. The zero Module is outside the tree.
type Module struct {
	// Files are the files that it loads.
	Files []string
	// Variants is set if each of the files is the whole module on some platform,
	// so that a name means its declaration in every one.
	Variants bool
	// Namespace is set if its names are looked up in that dotted namespace
	// and not in Files. If it has none, the import is from outside the tree.
	Namespace string
	// Inside is the dotted name of a symbol in Files that the path goes on into.
	Inside string
	// Folder is set for a package that is only a folder: it has no files or
	// names of its own, but has modules.
	Folder bool
	// Name is the name that an import without an alias binds, if that is not
	// known from the importing file alone.
	Name string
	// Missing is set if it should be in the tree and is not, or cannot be
	// told; names from it are then possible references and not external ones.
	Missing bool
}

// Nested is a Resolver whose modules have modules as members, as in Python and Rust.
type Nested interface {
	// Submodule returns the import path of the member name of the module path.
	Submodule(path, name string) string
}

// Crates is a Resolver whose modules form trees, each built from declared dependencies.
type Crates interface {
	// Encloses reports whether a file may see what is private to the file outer.
	Encloses(outer, file string) bool
	// UsesThirdParty reports whether a file may have values of a library other than
	// the tree's own and the standard one.
	UsesThirdParty(file string) bool
	// Generates reports whether a file runs during the build, and may write code for another.
	Generates(file string) bool
}

// Globals is a Resolver that knows names which need no import, such as those of
// the other crates in a workspace.
type Globals interface {
	// Global returns the import that the name in the file from is as good as.
	Global(from, name string) (facts.Import, bool)
}

// Preludes is a Resolver that reads imports from the files that describe a build.
type Preludes interface {
	// Prelude returns the imports that hold in a file although no source has them.
	Prelude(from string) []facts.Import
}

// Homes is a Resolver that knows where a dependency keeps the names of a shared
// namespace, of which there is no index.
type Homes interface {
	// Homes returns the files that may declare a name which the file from looks for.
	Homes(from, namespace, name string) []string
}

// Macros is a Resolver whose macros can be seen without an import.
type Macros interface {
	// Macro returns the modules that define one that the file from may see.
	Macro(from, name string) []Module
}

// Projects is a Resolver that knows which files are built together. Two projects
// may each declare a name in one namespace, and an [facts.Everywhere] import
// holds only in its own.
type Projects interface {
	// Project returns the folder of the project that a file belongs to, or "".
	Project(path string) string
}

// ByName is the part of a Resolver that most languages share: a file's
// namespace is the package that it declares, an import path is a namespace, and
// no other words lead to a file.
type ByName struct{}

// Resolve takes the path as a namespace.
func (ByName) Resolve(_ string, imp facts.Import) Module { return Module{Namespace: imp.Path} }

// Namespace returns the declared package.
func (ByName) Namespace(_, pkg string) string { return pkg }

// Words returns none.
func (ByName) Words(string) []string { return nil }
