// Package facts is the vocabulary that scanners write and every tool reads:
// what one source file says about itself, without looking at any other.
//
// Offsets count bytes of the file as stored, from 0. Lines count from 1.
package facts

// A Span is the bytes from Start up to, not including, End.
type Span struct{ Start, End int }

// Holds reports whether the byte at offset lies in the span.
func (s Span) Holds(offset int) bool { return s.Start <= offset && offset < s.End }

// Contains reports whether all of inner lies in the span.
func (s Span) Contains(inner Span) bool {
	return s.Start <= inner.Start && inner.Start <= inner.End && inner.End <= s.End
}

// Empty reports whether the span has no bytes.
func (s Span) Empty() bool { return s.End <= s.Start }

// File is the result of scanning one source file.
type File struct {
	Language string
	// Package is the package or namespace that the file declares for all of
	// its symbols, with dots between the parts. Many languages have none.
	Package string
	// Problem is the first place where the source does not scan. The other
	// fields then hold what could still be found, and the file is "partial".
	Problem *Problem
	// Symbols are in source order, each parent before its children.
	Symbols []Symbol
	Imports []Import
	Exports []Export
	// Detail is nil unless the scan was deep. The index does not store it.
	Detail *Detail
}

// A Problem is a bracket, string, comment or indentation that does not close.
type Problem struct {
	Line    int
	Message string
}

// Enclosing returns the index of the innermost symbol that holds offset, or -1.
func (f *File) Enclosing(offset int) int {
	low, high := 0, len(f.Symbols)
	for low < high {
		if mid := (low + high) / 2; f.Symbols[mid].Start <= offset {
			low = mid + 1
		} else {
			high = mid
		}
	}
	at := low - 1
	for at >= 0 && !f.Symbols[at].Holds(offset) {
		at = f.Symbols[at].Parent
	}
	return at
}

// Running is [File.Enclosing] for code. An assignment in a method may declare a
// field, but it is the method that runs.
func (f *File) Running(offset int) int {
	at := f.Enclosing(offset)
	if at < 0 || !f.Symbols[at].Kind.IsValueOrMacro() {
		return at
	}
	if parent := f.Symbols[at].Parent; parent >= 0 && f.Symbols[parent].Kind.IsCallable() {
		return parent
	}
	return at
}

// Names with a meaning of their own in an [Import] or an [Export].
const (
	All     = "*"       // every name of the module
	Default = "default" // the module's default export
	Whole   = "="       // the value that stands for the module itself
)

// An Import takes one name, or a whole module, from elsewhere. A statement
// that takes several names gives one Import each.
type Import struct {
	Path  string // the module as written, without quotes
	Name  string // the name taken; "" for the module itself, or All, or Default
	Alias string // the name that it goes by here; "" if it binds none
	Flags ImportFlags
	Line  int
	// NameAt is the offset of Name in the source, or 0 if it is not written.
	NameAt    int
	Item      Span // this import alone: `a as b`, or one line of a Go group
	Statement Span // the whole statement
	Scope     Span // where Alias is visible; empty for the whole file
}

// ImportFlags qualify an [Import].
type ImportFlags uint16

// The qualities of an import.
const (
	Reexported ImportFlags = 1 << iota // importers of this file see it too
	Unbound                            // this file itself does not: export { a } from "b"
	TypeOnly                           // gone at run time, so never part of a cycle
	Lazy                               // loaded when its code runs: import("a")
	System                             // #include <a>
	Rooted                             // Alias names only the first part of Path: import a.b
	Commented                          // written in a comment, for types alone: JSDoc
	Everywhere                         // applies to every file of the project: global using
	Hidden                             // the rest of its statement leaves Name out: import "a" hide b
	HasPart                            // the file is a part of this one's library, and shares its private names
	PartOf                             // this file is such a part of that one, and shares its imports too
	Template                           // Path is the name of a template or a layout, and not of a module
)

// An Export offers a value under a name that no exported symbol carries:
// `export { a as b }`, `export default a`, `module.exports = a`.
type Export struct {
	Name  string
	Value *Expr
}

// Outermost returns the top-level symbol around an offset, or -1.
func (f *File) Outermost(offset int) int {
	i := f.Enclosing(offset)
	for i >= 0 && f.Symbols[i].Parent >= 0 {
		i = f.Symbols[i].Parent
	}
	return i
}
