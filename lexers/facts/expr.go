package facts

// An Expr is as much of an expression or a written type as it takes to follow
// a name to its declaration. A nil *Expr is one of which nothing is known.
//
// Types and values share the form: a name that stands for a type evaluates to
// that type, and [Instance] turns a type into a value of it.
type Expr struct {
	Op   Op
	Form Form
	Name string
	At   int // the offset where Name is looked up
	N    int
	X    *Expr
	Args []*Expr
}

// Op is the operation of an [Expr].
type Op uint8

// The operations. Each comment gives the fields in use.
const (
	Name      Op = iota // Name, looked up at At; Args may hold what is expected of it
	Member              // X.Name
	Call                // X(Args); N is the number of arguments, or -1 if spread
	Index               // X[Args]: an element, or a generic type's instance; Name is the index if that is a number
	Generic             // X<Args>
	Instance            // a value of the type X
	Self                // the receiver of the method around At
	SelfType            // the type of that receiver
	Super               // that receiver, seen as its base types; Name, if any, is the one whose constructor it calls
	Root                // the global namespace, as in ::a or \A
	Imported            // the module whose import path is Name
	Builtin             // the language's own type Name, with the type arguments Args
	Func                // a function of the parameter types Args that gives the value X
	Tuple               // Args side by side
	Record              // an object or its type; Args are Entry expressions
	Entry               // the value X under the Name of a Record's field or an argument's label
	Nth                 // part N of the tuple X
	Each                // what a loop over X yields
	Key                 // the keys or indexes of the collection X
	Either              // any one of Args
	Both                // all of Args at once
	TypeOf              // the type of the value X
	Argument            // what the call X expects as its argument N
	Parameter           // what the function X receives as its parameter N
	Declared            // the symbol whose name is at At
	Inferred            // known only to a deep scan of the file
	Operation           // Args with operators between or before them; Name is the one that decides its type
	Passed              // the value X, if its member Name has one of the tags Args; or with no Name, if it is like Args[0] or passes that Call
	Failed              // the value X, if that test has failed
)

// Form is how a Name or a Member is written, where that limits what it can mean.
type Form uint8

// The forms of a name.
const (
	Plain     Form = iota
	OrName         // a key that is a plain Name if X proves to be a collection: T{key: value}
	AsKey          // a key that refers to nothing unless X has it: { key: value }, which Args may hold; a Name that is only a guess
	AsLabel        // an argument's label, which can mean only a Parametric field of X
	OfParam        // the label of the Argument X, which means a field if that parameter's Type is one; after Super, a parameter that is passed up
	Unwritten      // X is not written, so it may also be a function of the top level; an Entry is named after its type
	Assigned       // it is assigned to, which calls no method of this name
	Scoped         // a member of a module or a type, and not of a value: X::Name
	AsMacro        // a macro's name: Name!
)

// Labels that are no names. An argument that has a label is an Entry.
const (
	NoLabel  = "_" // the Name of a Param that takes none, where labels tell overloads apart
	Trailing = "{" // the label of a closure that follows its call without one
)

// Positions that are no index.
const (
	// Last is the N of the Argument that is a trailing lambda.
	Last = -1
	// Context is the N of the Parameter that a function has as its self. A Func
	// with this N has that receiver as the last of its Args.
	Context = -2
)

// Builtin types that the binder knows in every language.
const (
	List   = "[]"  // Args: the element
	Map    = "map" // Args: the key and the element
	Scalar = "lit" // a number, a string or the like
	KeyOf  = "key" // Args: the type of which it names a member
	Null   = "nil" // adds nothing to an Either
)

// Offset returns where the last name of x is written, or 0.
func (x *Expr) Offset() int {
	for x != nil && x.At == 0 {
		x = x.X
	}
	if x == nil {
		return 0
	}
	return x.At
}

// IsTest reports whether the [Operation] x compares, or combines truth values.
func (x *Expr) IsTest() bool {
	switch x.Name {
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||", "!":
		return true
	}
	return false
}

// Wrap returns the expression op of x. Nothing is known of the unknown.
func Wrap(op Op, x *Expr) *Expr {
	if x == nil {
		return nil
	}
	return &Expr{Op: op, X: x}
}

// Part returns the expression op of x, for an op that takes a position.
func Part(op Op, x *Expr, n int) *Expr {
	if x == nil {
		return nil
	}
	return &Expr{Op: op, X: x, N: n}
}

// BuiltinType returns one of the language's own types.
func BuiltinType(name string, args ...*Expr) *Expr {
	return &Expr{Op: Builtin, Name: name, Args: args}
}
