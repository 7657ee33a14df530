package binding

import (
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/facts"
)

// Library is as much of a standard library as it takes to follow a value through
// it: what `for x in list` yields, or what `users.first()` gives. Lists of names
// have spaces between them, and any field may be left out.
type Library struct {
	// Shapes describes a type or function by its name, which has no qualifier.
	Shapes func(name string) Shape
	// Results describes a member of a collection or wrapper.
	Results func(name string) Result
	// Opaque are the wrappers whose own members come before those of what they
	// wrap, such as Optional or only Promise.then.
	Opaque string
	// Plain returns what a method of a [Closed] value gives, or a value of the type that
	// it gives, by the name of either; or nil.
	Plain func(name string) *facts.Expr
	// Declares reports whether some type of it has a method of this name, which comes
	// before one that the tree adds to that type.
	Declares func(method string) bool
	// New are the members by which its types are constructed, as in Vec::new.
	New string
	// Derived are the functions of a type that a macro writes, and that give a value of it.
	Derived string
	// Protocol are the methods that the language or its library calls on any type
	// that has them, such as toString.
	Protocol string
	// Models are the base types, with their qualifiers, whose subclasses can be
	// queried as a sequence of their own instances: User.first.
	Models string
	// ClosedGivesClosed is set if no method of a [Closed] type gives a value of the tree.
	ClosedGivesClosed bool
	// KeysAreMembers is set if table.key means table["key"].
	KeysAreMembers bool
	// Pointers is set if the language's own list is a pointer, which an overload
	// takes or refuses by what it points to.
	Pointers bool
	// MayBeInterface reports whether a type from outside the tree, given with its
	// import path, may be an interface. [ByMethods] needs it.
	MayBeInterface func(path, name string) bool
}

// ShapeOf returns what is known of the type or function of this name.
func (l *Library) ShapeOf(name string) Shape {
	if l.Shapes == nil {
		return Unknown
	}
	return l.Shapes(name)
}

// ResultOf returns what the member of this name gives.
func (l *Library) ResultOf(name string) Result {
	if l.Results == nil {
		return Other
	}
	return l.Results(name)
}

// IsOpaque reports whether Opaque has the wrapper, or this member of it.
func (l *Library) IsOpaque(wrapper, member string) bool {
	opaque := strings.Fields(l.Opaque)
	return slices.Contains(opaque, wrapper) || slices.Contains(opaque, wrapper+"."+member)
}

// InProtocol reports whether library code may call any method of this name.
func (l *Library) InProtocol(method string) bool {
	return slices.Contains(strings.Fields(l.Protocol), method)
}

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
	Yields            // an iterator over its type argument, or over pairs of two: Iter
	Adapts            // an iterator over what its type argument yields: Peekable
)

// IsCollection reports whether the shape is a type whose values the binder models.
func (s Shape) IsCollection() bool { return s == Closed || s == Sequence || s.IsMap() || s == Wrapper }

// IsMap reports whether the shape maps keys to values.
func (s Shape) IsMap() bool { return s == Table || s == Pairs }

// IsType reports whether the shape may be a type's. Identity is a smart pointer's.
func (s Shape) IsType() bool { return s.IsCollection() || s == Callback || s == Identity }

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
	Stores                  // nothing of interest, and it is given elements: push
	Folds                   // nothing that is known, and its function receives the element second: reduce
	Found                   // as Element, but of a collection in an optional, whose own members come first
	Printed                 // of any value that has no such member: a string
	Plainly                 // what [Library.Plain] says
	Iterates                // a sequence of what a loop over it yields
)

// IsProperty reports whether some language gives the result without a call.
func (r Result) IsProperty() bool {
	return r == Element || r == Same || r == Keys || r == Values || r == Entries || r.IsPart()
}

// IsPart reports whether the result is one half of a pair.
func (r Result) IsPart() bool { return r == First || r == Second }

// Lookup returns a function that finds a name in lists of names with spaces
// between them. It suits [Library.Shapes] and [Library.Results], and does no work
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
