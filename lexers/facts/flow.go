package facts

// A Flow is a place where an object is made, or goes from one type to another. Where
// types match by their shapes, only the flows show which of them stand for each other.
type Flow struct {
	Kind          FlowKind
	At            int
	Value, Wanted *Expr
}

// FlowKind is what happens in a [Flow].
type FlowKind uint8

// The kinds of flow.
const (
	Given        FlowKind = iota // Value goes where Wanted is: as an argument, a result, or by assignment
	Asserted                     // Value is said to be a Wanted, which may be the narrower type
	Keyed                        // At is a key of the object Value, which is written where Wanted is, if that is not nil
	Described                    // At is a member of Value, a type without a name
	Picked                       // the members of Value are asked for by computed names; Wanted, if not nil, is one
	Tagged                       // At is a string that is a type, or the value of an enum
	Matched                      // the type Value is a pattern that any other may be held against
	Instantiated                 // Value is a Generic, whose arguments go where their bounds are
)
