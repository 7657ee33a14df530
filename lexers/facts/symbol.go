package facts

import "strings"

// Kind is what a symbol is.
type Kind uint8

// The kinds of symbol.
const (
	Function Kind = iota
	Method
	Constructor
	Class
	Struct
	Interface
	Trait
	Enum
	Type
	Module
	Constant
	Variable
	Field
	Macro
	TestBlock // a block that a test framework names by a string
	Section   // a heading with all that is under it, a template's block, a notebook's cell
	DataKey   // an entry of a data file
	Table     // an SQL table or view; its columns are fields
	Route     // a method and a URL pattern
)

// KindNames are the names of the kinds, in their order.
var KindNames = []string{
	"function", "method", "constructor", "class", "struct", "interface", "trait",
	"enum", "type", "module", "constant", "variable", "field", "macro",
	"test", "section", "key", "table", "route",
}

func (k Kind) String() string { return KindNames[k] }

// IsCallable reports whether the kind has parameters and runs code.
func (k Kind) IsCallable() bool { return k == Function || k == Method || k == Constructor }

// IsType reports whether the kind names a type.
func (k Kind) IsType() bool {
	return k == Class || k == Struct || k == Interface || k == Trait || k == Enum || k == Type
}

// IsValue reports whether the kind holds a value, which is read and not called.
func (k Kind) IsValue() bool { return k == Constant || k == Variable || k == Field }

// IsValueOrMacro reports whether the kind is a name for what is written after it.
func (k Kind) IsValueOrMacro() bool { return k.IsValue() || k == Macro }

// IsTitle reports whether the kind is named by free text: a title or a key. Such
// a name declares nothing, and yields to code of the same name.
func (k Kind) IsTitle() bool { return k == TestBlock || k == Section || k == DataKey }

// IsIdentifier reports whether code refers to the kind by a name, and not by a
// title, a key or a URL.
func (k Kind) IsIdentifier() bool { return !k.IsTitle() && k != Route }

// Flags qualify a [Symbol].
type Flags uint32

// The qualities of a symbol.
const (
	Exported     Flags = 1 << iota // visible outside its file, package or class
	Static                         // belongs to the type, not to an instance
	Prototype                      // has no body here: a C declaration, an overload signature
	Abstract                       // left to a subtype to implement
	Nested                         // declared inside a function
	Test                           // a test, or inside a test module
	Reopens                        // adds members to the type that Owner names: impl, extension
	Accessor                       // a function that is read like a field: a getter, a property
	Alias                          // a type that is another name for Type
	Embedded                       // a field that is named after its type
	Listed                         // one of a comma-separated list; its span has no comma
	Open                           // its members are also visible beside it: a C enum
	FileLocal                      // no other file can name it: static in C
	Unscoped                       // reached only as a member, never by its bare name
	Parametric                     // a field that is also a parameter of its constructor
	Implicit                       // the runtime or a framework calls it without naming it
	Item                           // a key that is a position in a list
	Specializes                    // a type that takes the place of its namesake for the type arguments in its Params
	Expands                        // a function that is used as a macro
	Encapsulated                   // a field whose accessors the build writes
	Forwards                       // a type that passes the members which it lacks on to its Type
	Const                          // a method that leaves its receiver as it is
	Explicit                       // a constructor that converts nothing
	Optional                       // a member that a value of its type may lack
)

// A Symbol is one declaration.
//
//	// Doc.       ← Start
//	@decorator    ← Decorators
//	def f(x):     ← Head … HeadEnd
//	    return x  ← Body, End
type Symbol struct {
	// Name is qualified by its owners with dots, as in "Client.Do". Ask
	// [Symbol.Parts] and its like for the parts.
	Name string
	// InnerDots are the offsets of the dots in Name that lie inside a part.
	InnerDots []int

	Kind  Kind
	Flags Flags
	// Parent is the index of the symbol whose span holds this one, or -1. It
	// need not be the owner: a Go method has none.
	Parent int

	Span           // what slice shows and edit replaces
	Decorators int // the first byte after the doc comment
	Head       int // the first byte after the decorators and attributes
	HeadEnd    int // the end of the signature
	NameAt     int
	// Body is the inside of the braces or the indented block. Its Start is 0
	// when there is none.
	Body Span

	Line, StartLine, EndLine int // of the name, and of the span

	// Summary stands in for the signature's bytes when they hold comments.
	Summary string

	// Type is the value that a variable or field holds, that a function
	// returns, or that a type is defined as. It is nil when unknown.
	Type *Expr
	// Owner is the type that a member declared outside of it belongs to.
	Owner *Expr
	// Bases are the types that it extends, implements, mixes in or embeds.
	Bases      []*Expr
	Params     []Param // without the receiver
	TypeParams []Param // Type is the bound
}

// A Param is a parameter or a type parameter.
type Param struct {
	Name     string
	Type     *Expr // the written type, or nil
	Optional bool
	Variadic bool
	Borrowed bool // a type parameter whose name is a variable's, as a TypeVar is
}

// Has reports whether any of the flags is set.
func (s *Symbol) Has(flags Flags) bool { return s.Flags&flags != 0 }

// Signature is the declaration's head on one line. src is the scanned source.
func (s *Symbol) Signature(src string) string {
	text := s.Summary
	if text == "" {
		text = src[s.Head:s.HeadEnd]
	}
	if !strings.ContainsAny(text, "\r\n\t") && !strings.Contains(text, "  ") {
		return text
	}
	// A < that ends its line opens type parameters; any other may be a comparison.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r", ""), "<\n", "<\x00")
	return tighten.Replace(strings.Join(strings.Fields(text), " "))
}

var tighten = strings.NewReplacer("<\x00 ", "<", "<\x00", "<", "( ", "(", ", )", ")", " )", ")", "[ ", "[", ", ]", "]", " ]", "]", ", }", " }", ", >", ">")
