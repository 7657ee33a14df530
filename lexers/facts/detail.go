package facts

// Detail is what only a deep scan gives: the inside of function bodies.
// Every list is in source order.
type Detail struct {
	Refs     []Ref
	Locals   []Local
	Comments []Span
	// Groups are the pairs of brackets, each before those inside it.
	Groups     []Group
	Calls      []CallSite
	ParamLists []ParamList
	// Flows are in no order, and only some languages note them.
	Flows []Flow
	// Values reads arguments and other expressions as data.
	Values Values
	// Strings are literal text, whose bytes must not be re-indented. A string
	// with interpolations gives one span for each piece of text.
	Strings []Span
	// Statements are the offsets of the statements that begin a line.
	Statements []int
	// Preamble is the end of what must stay above the first import: a package
	// clause, a module's docstring, a directive.
	Preamble int

	// Deprecated: no scan fills it. Package bridge finds the ends, across files.
	Bridges []Bridge
}

// A Ref is one use of a name. Declarations and imports are not Refs.
type Ref struct {
	Name     string
	At       int
	Line     int
	Expr     *Expr // a Name or a Member
	Relation Relation
	Flags    RefFlags
	// Call is the call that this name is the callee of, or nil.
	Call *Expr
	// Arity is the number of type arguments that follow the name.
	Arity int
	// Member is the name after the dot that follows, where a variable may have the
	// name of its type and this decides between them: Color.Red.
	Member string
}

// RefFlags qualify a [Ref].
type RefFlags uint8

// The qualities of a reference.
const (
	Shorthand    RefFlags = 1 << iota // also a key: {a} means {a: a}
	Destructured                      // also declares a local: const {a} = b
	Echo                              // is no use in itself: a closing tag, a Go receiver
	Uncertain                         // at best possible: a string or symbol that looks like a name
	Aliased                           // set by the binder: reached under a name of its own, which a rename leaves
	Quoted                            // written in a string or respelt: __all__ = ["a"], <my-tag>
	Derives                           // names both a trait and the macro that implements it
	Offered                           // passed on like an import, but by an expression: export default a
)

// Relation is how a reference uses its target.
type Relation uint8

// The relations.
const (
	AsValue Relation = iota
	AsCall
	AsType
	AsImport
	Extends
	Implements
	Overrides
	AsBridge
)

func (r Relation) String() string {
	return [...]string{"value", "call", "type", "import", "extends", "implements", "overrides", "bridge"}[r]
}

// A Local is a variable, a parameter or a local type. Of several with one name
// in scope, the one whose Scope starts last hides the others.
type Local struct {
	Name  string
	At    int
	Scope Span
	Value *Expr
	// Narrows marks a name that is declared elsewhere and only known better
	// within Scope, as after `if (a instanceof B)`.
	Narrows bool
	// IsType marks a local type; Value is then a value of that type.
	IsType bool
}

// Receiver is the name of a Local that gives self a new value within its scope.
const Receiver = "<self>"

// A Bridge is one end of a link that a string makes between two languages.
type Bridge struct {
	Role BridgeRole
	Name string // the command or event
	At   int    // the string, or the name of the command's function
	Line int
}

// BridgeRole is the end of a [Bridge].
type BridgeRole uint8

// The ends of the two kinds of bridge.
const (
	Command BridgeRole = iota
	Invoke
	Emit
	Listen
	Plugin // no end: it names the plugin whose commands are registered after it
)
