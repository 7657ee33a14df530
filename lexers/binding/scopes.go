package binding

import "code-mcp/lexers/facts"

// Scopes is which declarations a name can reach.
type Scopes struct {
	By Scoping
	// Fallback returns the namespaces that are searched after a file's own, for
	// [ByPackage]. It may be nil.
	Fallback func(namespace string) []string
	// Values reports whether a name that is neither called nor a type can mean the
	// symbol. If nil, it can mean any. See [ExceptFunctions] and [ExceptInterfaces].
	Values func(*facts.Symbol) bool
	// Reaches reports whether a name that is written as x can mean the symbol,
	// where how it is written tells its kind. It may be nil.
	Reaches func(x *facts.Expr, called bool, s *facts.Symbol) bool
	// Everywhere is text that a file has if it has a [facts.Everywhere] import.
	Everywhere string
}

// Scoping is how a name is found outside the declarations around it.
type Scoping uint8

// The kinds of scoping. In the first four a file is a module of its own; in the
// rest, files pour their symbols into common namespaces.
const (
	// ByModule lets an importer see all that a file declares, as in Python.
	ByModule Scoping = iota
	// ByExport lets it see only the exported symbols, as in JavaScript and Dart.
	ByExport
	// ByPath lets it see what a module imports too. A path leads through modules
	// and types, and macros have names of their own, as in Rust.
	ByPath
	// BySpelling knows nothing beyond the file. See [Matched].
	BySpelling
	// ByFolder reaches a name only from its folder or through an import of that,
	// and an unexported one only from there, as in Go.
	ByFolder
	// ByPackage sees the package that the file declares, as in Java.
	ByPackage
	// ByNamespace also sees the namespaces around that, out to the global one, as
	// in C# and Ruby.
	ByNamespace
	// ByInclude is ByNamespace, but a declaration is seen only by the files that
	// include its own, at any depth. A prototype leads to its definition, as in C.
	ByInclude
)

// Shared reports whether files pour their symbols into common namespaces. A
// symbol's full name is then its file's [Resolver.Namespace] and its own name.
func (s *Scopes) Shared() bool { return s.By == ByFolder || s.By == ByPackage || s.Outward() }

// Outward reports whether the namespaces around a file's own are visible too.
func (s *Scopes) Outward() bool { return s.By == ByNamespace || s.By == ByInclude }

// Offers reports whether those who import a file can see this symbol of it.
func (s *Scopes) Offers(symbol *facts.Symbol) bool {
	return s.By != ByExport || symbol.Has(facts.Exported)
}

// IsValue reports whether a name that is neither called nor a type can mean the symbol.
func (s *Scopes) IsValue(symbol *facts.Symbol) bool { return s.Values == nil || s.Values(symbol) }

// CanReach reports whether a name that is written as x can mean the symbol.
func (s *Scopes) CanReach(x *facts.Expr, called bool, symbol *facts.Symbol) bool {
	return s.Reaches == nil || s.Reaches(x, called, symbol)
}

// ExceptFunctions is the [Scopes.Values] of a language in which a variable and a
// function may share a name.
func ExceptFunctions(s *facts.Symbol) bool { return !s.Kind.IsCallable() || s.Has(facts.Accessor) }

// ExceptInterfaces is the [Scopes.Values] of a language in which a variable may
// share its name with a type that does not exist at run time.
func ExceptInterfaces(s *facts.Symbol) bool { return s.Kind != facts.Interface && s.Kind != facts.Type }
