// Package binding is how a language tells the binder what its names mean.
//
// A language's [Semantics] answer five questions, each by picking a named
// strategy:
//
//   - [Scopes]: which declarations can a bare name reach?
//   - [Members]: where are a type's members, and in what order are they found?
//   - [Calls]: which of several functions of one name does a call mean?
//   - [Subtypes]: when can a value of one type stand for another?
//   - [Library]: what do the standard collections hold and give?
//
// Its [Resolver] says where an import leads. The binder implements the
// strategies; what only one language needs is a function that this language
// supplies from its own folder. All of it is data and pure functions.
package binding

import (
	"strings"

	"code-mcp/lexers/facts"
)

// Semantics are one language's rules for binding names. The zero value of each
// strategy is the simplest one.
type Semantics struct {
	// Family is shared by the languages that can name each other's symbols.
	Family string
	// Resolver returns the import rules for one tree.
	Resolver func(Tree) Resolver

	Scopes   Scopes
	Members  Members
	Calls    Calls
	Subtypes Subtypes
	Library  Library
	// Objects is set if an object that is written in place can stand for a type.
	Objects *Objects

	// Spellings returns the other names by which this language's code may use a
	// symbol, which is foreign if it is of another language of the family: a Java
	// getter is a property to Kotlin. It may be nil.
	Spellings func(s *facts.Symbol, foreign bool) []string
	// Linked is code that is not scanned but can name this language's symbols.
	Linked Linked
}

// Linked is code such as assembly and linker scripts.
type Linked struct {
	Extensions string // with the dot, and spaces between them
	// Separator stands between a package and a name there, if that is a character
	// which the index takes for part of a word.
	Separator string
}

// Words returns such code with its names set apart as words.
func (l Linked) Words(text string) string {
	if l.Separator == "" {
		return text
	}
	return strings.ReplaceAll(text, l.Separator, " ")
}

// Matched returns the semantics of a language that has only a scanner. What its
// own file declares is exact, and any other symbol of a name is possible.
func Matched(family string) *Semantics {
	return &Semantics{
		Family:   family,
		Resolver: func(Tree) Resolver { return unresolved{} },
		Scopes:   Scopes{By: BySpelling},
	}
}

// unresolved cannot tell where any import leads.
type unresolved struct{ ByName }

func (unresolved) Resolve(string, facts.Import) Module { return Module{Missing: true} }

// Subtypes is when a value of one type can stand for another.
type Subtypes uint8

// The kinds of subtyping.
const (
	// Nominal types say what they extend and implement, as in Java.
	Nominal Subtypes = iota
	// Duck types say what they extend, but nothing enforces a written type, and
	// types are values like any other, as in Python and Ruby.
	Duck
	// ByShape types are nominal, and any value with the members of an interface
	// may also be passed for it, as in TypeScript.
	ByShape
	// ByMethods types never say what they implement: having the methods, with the
	// same parameters, is implementing. Embedding lends members but does not
	// dispatch, as in Go.
	ByMethods
	// ByTrait types implement a trait only in a block that says so, as in Rust.
	ByTrait
)

// IsStructural reports whether a type implements an interface without saying so.
func (s Subtypes) IsStructural() bool { return s == ByShape || s == ByMethods }
