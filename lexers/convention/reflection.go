package convention

// Reflection is how a program reaches its own symbols by text as it runs. Where a language
// has this, a string is a mention only if one of these ways is open to it.
type Reflection struct {
	// Listers are the functions that list the members of an object.
	Listers string
	// Functions, with spaces between them.

	Namers     string // take an object and then the name of a member
	Testers    string // those of them that only ask whether it is there
	Pickers    string // take the name alone, for any object
	Patchers   string // take the whole path of a symbol, with its module
	Keyed      string // methods of a map that take a key
	Wrappers   string // let a decorator describe its wrapper
	Parameters string // annotations whose first argument names parameters
	Makers     string // make members of the names and labels that they are given
	Fakers     string // those of them with which a test stands something in for a real object

	// Methods that the runtime calls.

	Describers string // have a type spell out its own name for a reader
	NameHook   string // tells the value of a field its name
	Fallback   string // answers for the members that an object lacks

	// IsMangled reports whether a member's name, in a class, stands for one with the class's name in it.
	IsMangled func(name string) bool

	// Regular expressions for code that does something.

	Lists      string // gets at the members of an object as data
	Takes      string // the part of Lists that gets their values
	Globals    string // gets at a module by its name, or at its variables as data
	OwnGlobals string // takes values from those of its own module
	Makes      string // gives an object members whose names come from elsewhere
	Options    string // declares an option of a command, which becomes a member
	Runs       string // runs a text
	Names      string // reads the name of a function or a type

	// Regular expressions for what comes before a string.

	Affixes   string // it is what a name may start or end with
	Unrelated string // it names a label or the group of a pattern, or is the text of an error

	// Regular expressions for the heading of a class.

	Protocol    string // any other class with its members can stand for it
	Enumeration string // it gives a member by name where ByName follows its own
	ByName      string
}
