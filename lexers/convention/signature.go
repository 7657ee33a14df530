package convention

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// Signature is how a language declares parameters and passes arguments. Any part
// may be left out: arguments then go by position alone.
type Signature struct {
	// Label stands between a parameter's name and its argument, where a call may name it.
	Label string
	// Omitted is the argument that counts as none. Where there is one, a call may
	// also give fewer arguments than a function takes, and a function take fewer
	// than it is given.
	Omitted string
	// LabelsFrom is the divider after which arguments must have labels, and
	// PositionsUntil the one before which they cannot.
	LabelsFrom, PositionsUntil string
	// LabelRest starts the parameter that takes all other labelled arguments.
	LabelRest string
	// DefaultsLast is set if no positional parameter without a default may follow one with.
	DefaultsLast bool
	// SharedTypes is set if a bare name has the type of the next parameter: a, b int.
	SharedTypes bool
	// UnusedIsError is set if a variable that nothing reads may fail a build.
	UnusedIsError bool

	// PassesReceiver reports whether a call gives s its receiver as the first
	// argument. onType is set if callee is a member of a type's name.
	PassesReceiver func(s Declaration, callee *facts.Expr, onType bool) bool
	// Receiver starts a first parameter that a call writes before the dot.
	Receiver string
	// WithoutDefault returns how s declares a parameter if it may not state its
	// default, or else "". head is the parameter up to the equals sign.
	WithoutDefault func(s Declaration, name, head string) string

	// Effects are the words and signs that make an expression do something, other
	// than a call, with spaces between them.
	Effects string
	// Comprehension is the word of an expression that needs no brackets of its own
	// while it is the only argument.
	Comprehension string
	// Reflective are the names by which a body reads its arguments without naming them.
	Reflective string
	// OwnClass is a regular expression for how a class's code speaks of the class
	// without naming it.
	OwnClass string
	// ReadsReferences is set if passing a variable gives an object, and no copy of it,
	// and nothing can hold the variable's address.
	ReadsReferences bool
	// OrdersOnlyActs is set if the language leaves open when a variable among the arguments is
	// read, before the calls in the others or after.
	OrdersOnlyActs bool
	// Inspectors are the functions and operators that take a class without constructing it.
	Inspectors string
	// Examiners are the functions that never call what they are given, and the members of a
	// function that do not. ExaminersOfFirst are those that may call a later argument.
	Examiners, ExaminersOfFirst string
	// Constructs reports whether a base from outside the tree may call the constructor of a
	// subclass. It is given as it is qualified, or as "" if it is unknown.
	// isCopied is set if some code matches the regular expression Copies.
	Constructs func(base string, isCopied bool) bool
	Copies     string
	// Forwarders are the library's functions that call one of their arguments with all those after
	// it, each with the position of that one.
	Forwarders map[string]int
	// Enrols reports whether a class has each of its subclasses handed to some code, and
	// ListsSubclasses is a regular expression for code that asks for them.
	Enrols          func(class Declaration) bool
	ListsSubclasses string
	// Rebinds is the only word by which a function can assign to a variable of the one around it.
	Rebinds string
	// Mismatch is the error of a call that the parameters do not take, where that is found
	// only as it runs.
	Mismatch string
	// Doubt says what may break unseen if the parameters of s change, or gives "".
	Doubt func(s Declaration) string
}

// OnType is the [Signature.PassesReceiver] of a language in which T.m(x) is x.m().
func OnType(s Declaration, callee *facts.Expr, onType bool) bool {
	return onType && s.IsQualified() && !s.Has(facts.Static) && callee.Name == s.ShortName()
}

// IsInspector reports whether a word is one of the Inspectors.
func (s *Signature) IsInspector(word string) bool {
	return slices.Contains(strings.Fields(s.Inspectors), word)
}
