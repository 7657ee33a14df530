package binding

import "code-mcp/lexers/facts"

// Calls is how a call finds its function.
type Calls struct {
	By Overloading
	// Place returns the parameter that takes each argument, or fails if they do
	// not fit. [ByLabel] needs it.
	Place func(params []facts.Param, args []*facts.Expr) (positions []int, fits bool)
	// OwnNames is set if a variable never hides a function of its name from a
	// call, as in Java and PHP.
	OwnNames bool
	// Arity is set if types and functions of one name also differ by their number
	// of type parameters: Task and Task<T>.
	Arity bool
	// Conversions ranks the overloads that a call fits. If nil, one is chosen only
	// where the arguments are of its very types, or fit no other.
	Conversions *Conversions
}

// Overloading is what tells functions of one name apart.
type Overloading uint8

// The kinds of overloading.
const (
	// ByNothing has a later function replace an earlier one, or describe it.
	ByNothing Overloading = iota
	// ByType goes by the number and the types of the arguments, as in Java.
	ByType
	// ByConversion is ByType, but a count that does not fit proves nothing: default
	// values are declared elsewhere, and any value may be callable, as in C++.
	ByConversion
	// ByLabel goes by the labels of the arguments first, as in Swift.
	ByLabel
)

// Overloads reports whether functions of one name differ by their parameters.
func (c *Calls) Overloads() bool { return c.By != ByNothing }

// SkipsData reports whether a call passes over a variable that holds plain data,
// to a function of its name further out.
func (c *Calls) SkipsData() bool { return c.By == ByType || c.By == ByLabel }

// LabelOf returns the label of an argument, or "".
func LabelOf(argument *facts.Expr) string {
	if argument == nil || argument.Op != facts.Entry {
		return ""
	}
	return argument.Name
}
