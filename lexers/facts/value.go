package facts

// A Value is an expression seen as data: the same few shapes in every language.
// Where an [Expr] leads to a declaration, a Value says what is written.
type Value struct {
	Span
	Shape Shape
	// Key is the label or key before it, without quotes: k = v, k: v, "k" => v.
	Key string
	// Text is the inside of a Literal with its escapes as they are, or the last
	// name of a Path or of a Result's callee.
	Text  string
	At    int       // of that name
	Call  *CallSite // of a Result
	Parts []Value   // of a Joined or a Choice, in order
}

// Shape is what a [Value] is.
type Shape uint8

// The shapes of a value.
const (
	Absent     Shape = iota
	Computed         // none of the others: a number, a comparison
	Literal          // a string without interpolations, or a symbol
	Joined           // interpolated or concatenated: "a${b}", "a" + b
	Path             // a name or a member: a, a.b, f().b
	Result           // a call: f(), a.f(b), new T()
	Collection       // a list, tuple, map or object, which has items
	Lambda           // a function or a block that is written in place
	Choice           // one of two Parts: c ? a : b
)

// Values reads the values of one file. It does the work when it is asked, so a
// deep scan pays nothing for it, and is safe for concurrent use.
type Values interface {
	// In returns the value that fills a span, such as an argument's.
	In(span Span) Value
	// Items returns the items of a Collection, and nil for any other value.
	Items(v Value) []Value
	// Receiver returns the last link of what the name at an offset is a member of.
	Receiver(at int) Value
	// Assigned returns what the name at an offset is set to there.
	Assigned(at int) Value
	// Returned returns what a function is seen to return.
	Returned(function *Symbol) []Value
	// Loops returns the loops over a list, each before those inside it.
	Loops() []Loop
}

// A Loop runs its Body for each item of a List.
type Loop struct {
	List Value
	Body Span
	// Key and Item name the item's key and the item. Parts name what it is unpacked into.
	Key, Item string
	Parts     []string
}
