package binding

import "code-mcp/lexers/facts"

// Objects is what it takes to follow an object from one shape to another. A language
// that has it notes its [facts.Flow]s.
type Objects struct {
	// Treats says what a function from outside the tree does with objects.
	Treats func(callee *facts.Expr) Treatment
	// Members are those of the language's own strings, collections and functions, and
	// Loose the wrappers that need not have all the members of what they wrap. Both
	// have spaces between them.
	Members, Loose string
	// Plain has all the members of the types that are often extended, and Shapely are the
	// collections that an object can stand for by its shape.
	Plain   map[string]string
	Shapely string
	// IsBuiltIn reports whether a global name is the language's own, and leads to none of the tree's.
	IsBuiltIn func(name string) bool
	// Untyped is the name of the dialect in which no types are written.
	Untyped string
	// Steps are the methods that the language calls only on an iterator, and Iterates is a
	// text that a file has if it makes one.
	Steps, Iterates string
	// Encoder is the method by which an object says what of it is encoded.
	Encoder string
}

// A Treatment is what a function does with the objects that it takes or gives.
type Treatment uint8

// The treatments.
const (
	Reads      Treatment = iota // it may ask for any member by its name
	Keeps                       // it knows no names, and may hand the object back
	Shows                       // it prints or compares the data
	Enumerates                  // it takes or gives the names as strings
	Encodes                     // it sends or stores the data under its names
	Decodes                     // it gives data that was sent or stored
)
