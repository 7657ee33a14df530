package binding

// Conversions is how a language that ranks its overloads passes one type for
// another. In such a language a function's type parameter stands for the type of
// its argument, and so fits better than any supertype does.
type Conversions struct {
	// Between grades two types from outside the tree by their names, which differ.
	// A list is [facts.List], and null is [facts.Null].
	Between func(from, to string) Fit
	// Gives returns the type of a library type's member, or of its result, or "".
	// The owner is "" if it is not known.
	Gives func(owner, member string) string
	// Top is the type that takes any value.
	Top string
	// Unwraps is the member that gives the T of a T?.
	Unwraps string
	// Part, with a number from 1, names the members of a library's tuple.
	Part string
	// Handles are the library types whose content may change although they may
	// not, with spaces between them.
	Handles string
	// Procedures are the [Callback] types whose type arguments name no result,
	// with spaces between them.
	Procedures string
}

// What [Conversions.Between] is told of a type of the tree, of a function, and of a
// literal that makes whatever collection is wanted.
const (
	Own      = "<own>"
	Lambda   = "<lambda>"
	Elements = "<elements>"
)

// Text is what [Conversions.Gives] calls a pointer to characters.
const Text = "<text>"

// Fit is how well a value passes for a type.
type Fit uint8

// The grades, from the worst.
const (
	Unfit     Fit = iota
	Unsure        // anything may be so, even that it is of that type
	MayCoerce     // it is of another type, and passes at best as Coerced does
	Differs       // it is of another type, and may or may not pass
	Coerced       // it passes through a function that converts it
	Converts      // it passes as a subtype or a wider number does
	Identical
)
