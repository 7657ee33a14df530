// Package binding is how a language tells the binder what its names mean:
// which declarations a file can see, where an import leads, and what its
// standard collections hold. It is data and pure functions; the binder itself
// has no language in it.
package binding

import (
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/facts"
)

// Rules are one language's rules for binding names.
type Rules struct {
	// Family is shared by the languages that can name each other's symbols.
	Family string
	// Resolver returns the import rules for one tree.
	Resolver func(Tree) Resolver

	// Shared is set if files pour their symbols into common namespaces, as in
	// Go, Java or Ruby; otherwise each file is a module of its own. A symbol's
	// full name is then its file's [Resolver.Namespace] and its own name.
	Shared bool
	// Outward is set if the namespaces around a file's own are visible too, down
	// to the global one, as in C#, C++ and Ruby.
	Outward bool
	// Fallback is set if the global namespace is searched after a file's own, and
	// none between them, as in PHP.
	Fallback bool
	// Includes is set if a Shared declaration is seen only by the files that
	// import its own, at any depth, as in C. A prototype leads to its definition.
	Includes bool
	// Packages is set if a Shared name is reached only from its own folder or
	// through an import of it, and an unexported one only from there, as in Go.
	Packages bool
	// Everywhere is text that a file has if it has a [facts.Everywhere] import.
	Everywhere string
	// Private is set if a module's importers see only its exported symbols.
	Private bool

	// Members is where a type's members may be declared outside of its span.
	Members Reach
	// ImplicitSelf is set if a bare name inside a type can be one of its members.
	ImplicitSelf bool
	// SeparateCalls is set if a variable never hides a method or function of the
	// same name from a call, as in Java and PHP.
	SeparateCalls bool
	// Overloads is set if functions of one name differ by their parameters.
	// Otherwise a later one replaces an earlier one, or describes it.
	Overloads bool
	// Arity is set if types and functions of one name differ by their number of
	// type parameters, as in C#.
	Arity bool
	// Labels is set if overloads also differ by the names of their parameters.
	Labels bool
	// Paths is set if how a name is written tells its kind, as in Rust: a dot leads
	// to a field or a method, :: to anything else, and macros have names of their
	// own. A module then has what it imports, and a method implements a trait's
	// only inside a block that says so.
	Paths bool
	// Structural is set if a type implements an interface without saying so.
	Structural bool
	// Dynamic is set if nothing enforces the written types, and types are values.
	Dynamic bool
	// Metaclasses is set if a class does not have the methods and fields of its
	// instances, nor they its own, as in Ruby. A module's serve both.
	Metaclasses bool
	// ClassScope is set if the code directly in a class body, but not in its
	// methods, sees the class's names, as in Python.
	ClassScope bool
	// Linked are the extensions of files that are not scanned but can name this
	// language's symbols, as assembly does, with spaces between them.
	Linked string
	// New is the member of a class that constructs it, as in Ruby's Foo.new and
	// Rust's Vec::new.
	New string

	// Subscript is the member that indexing a value of the tree calls, and
	// Iterators are those that give what a loop over it or an arrow reaches into.
	Subscript, Iterators string

	// Library describes a type or function from outside the tree by its name,
	// which has no qualifier. It may be nil.
	Library func(name string) Shape
	// Method describes a member of a library collection or wrapper. It may be nil.
	Method func(name string) Result
	// Spellings returns the other names by which this language's code may use a
	// symbol, which is foreign if it is of another language of the family: a Java
	// getter is a property to Kotlin. It may be nil.
	Spellings func(s *facts.Symbol, foreign bool) []string
	// Opaque are the wrappers whose own members come before those of what they
	// wrap, such as Optional or only Promise.then, with spaces between them.
	Opaque string
	// Protocol are the names of methods that the language or its library calls
	// on any type that has them, such as toString, with spaces between them.
	Protocol string
	// MayBeInterface reports whether a type from outside the tree, given with
	// its import path, may be an interface that a Structural language's types
	// implement. It may be nil.
	MayBeInterface func(path, name string) bool
}

// IsOpaque reports whether Opaque has the wrapper, or this member of it.
func (r *Rules) IsOpaque(wrapper, member string) bool {
	return slices.ContainsFunc(strings.Fields(r.Opaque), func(name string) bool { return name == wrapper || name == wrapper+"."+member })
}

// Reach is a set of files.
type Reach uint8

// Where members may be declared.
const (
	SameFile      Reach = iota
	SameNamespace       // Go methods, partial classes
	Anywhere            // extensions, impl blocks, reopened classes
)

// Shape is what the binder knows about something from outside the tree.
type Shape uint8

// The shapes.
const (
	Unknown     Shape = iota
	Closed            // a type whose members are all its own: string, int
	Sequence          // holds values of its first type argument
	Table             // maps keys to values; a loop yields the keys
	Pairs             // maps keys to values; a loop yields both
	Wrapper           // stands for its first type argument: Promise, Box, Optional
	Callback          // a function type: its type arguments are its parameters, then its result
	Identity          // a function that gives its first argument back: memo(f), make(T)
	Produces          // a function that gives what its first argument returns: useMemo
	Collects          // a function that gives a sequence of its argument's elements: sorted
	Stateful          // a function that gives a pair whose first part is its argument: useState
	Numbers           // a function that gives pairs of a position and an element: enumerate
	Placeholder       // a type parameter of a library type, as its extensions name it: Element
)

// Result is what a member of a collection or wrapper gives, whether it is
// called or read. A function passed to any of them receives the elements.
type Result uint8

// The results.
const (
	Other     Result = iota // not a member that the binder knows
	Nothing                 // nothing of interest: forEach, any
	KeyFirst                // as Nothing, and of a map its function receives a key and its element
	KeyLast                 // the same, the element first
	Compares                // as Same, and its function receives two elements: sort
	Element                 // get, pop, unwrap
	Same                    // filter, clone, iter
	Keys                    // a sequence of the keys
	Values                  // a sequence of the elements
	Entries                 // a sequence of key and element pairs
	Mapped                  // the same shape, holding what its function returns
	Computed                // what its function returns
	First                   // of a pair or an entry: getKey
	Second                  // of a pair or an entry: getValue
	Itself                  // of any value that has no such member: that value, as clone gives
	Unwrapped               // the same, but of a wrapper what it holds
	Invokes                 // of a Callback: calls it
)

// IsProperty reports whether some language gives the result without a call.
func (r Result) IsProperty() bool {
	return r == Element || Same <= r && r <= Entries || r.IsPart()
}

// IsPart reports whether the result is one half of a pair.
func (r Result) IsPart() bool { return r == First || r == Second }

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
}

// A Resolver applies one language's import rules to one tree. It may cache, and
// is used from one goroutine.
type Resolver interface {
	// Resolve returns where the Path of an import in the file from leads.
	Resolve(from string, imp facts.Import) Module
	// Namespace returns the dotted namespace of a file's symbols, given the
	// package that it declares. Only a Shared language is asked.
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

// Globals is a Resolver that knows names which need no import, such as those of
// the other crates in a workspace.
type Globals interface {
	// Global returns the import that the name in the file from is as good as.
	Global(from, name string) (facts.Import, bool)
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

// Lookup returns a function that finds a name in lists of names with spaces
// between them. It suits [Rules.Library] and [Rules.Method], and does no work
// until it is called.
func Lookup[T comparable](lists func() map[T]string) func(name string) T {
	table := sync.OnceValue(func() map[string]T {
		table := map[string]T{}
		for value, names := range lists() {
			for name := range strings.FieldsSeq(names) {
				table[name] = value
			}
		}
		return table
	})
	return func(name string) T { return table()[name] }
}
