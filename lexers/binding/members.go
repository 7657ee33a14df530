package binding

// Members is where a type's members are, and how they are found.
type Members struct {
	Declared Placement
	Bare     BareMembers
	Order    Order
	Statics  Statics
	// New is the member of a class that runs its constructor, as in Foo.new.
	New string
	// Subscript is the member that indexing a value calls, and Iterators are those
	// that give what a loop over it or an arrow reaches into, with spaces between.
	Subscript, Iterators string
	// Behind returns the names of the members that may answer to a name which a type
	// lacks. It undoes [Semantics.Spellings], which decides. It may be nil.
	Behind func(name string) []string
	// Standard reports whether a type, as it is qualified, is the standard library's. It is
	// nil unless every expression has a static type, as it has in a file without the word Untyped.
	Standard func(name string) bool
	Untyped  string
	// Universal are the methods of every value that give a standard one, with spaces between.
	Universal string
}

// Placement is where a type's members may be declared.
type Placement uint8

// The placements.
const (
	InType       Placement = iota // in its own file
	InPackage                     // in any file of its namespace, as Go's methods are
	InBlocks                      // in any block that reopens it: impl, class, extension
	InExtensions                  // the same, and as functions that only look like members
	OutOfLine                     // declared in it, and defined anywhere: void A::f() {}
)

// IsAnywhere reports whether any file of the tree may declare members.
func (p Placement) IsAnywhere() bool { return p.AddsToAnyType() || p == OutOfLine }

// AddsToAnyType reports whether the tree may add members to a type from outside it.
func (p Placement) AddsToAnyType() bool { return p == InBlocks || p == InExtensions }

// BareMembers is where a name with no receiver can be a member.
type BareMembers uint8

// The places.
const (
	Nowhere      BareMembers = iota
	InClassBody              // in the code directly in a class, but not in its methods
	ImplicitSelf             // anywhere inside the type
)

// Order is the order in which supertypes are searched.
type Order uint8

// The orders.
const (
	NearestFirst Order = iota
	DepthFirst         // but the top of a diamond after both of its sides
)

// Statics is how a class's own members stand to those of its instances.
type Statics uint8

// The two ways.
const (
	// Alongside lets either be reached through the other.
	Alongside Statics = iota
	// InMetaclass keeps them apart. A module is mixed in, and its members serve both.
	InMetaclass
)
