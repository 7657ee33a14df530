package convention

// Reflection is how a program reaches its own symbols by text as it runs. Where a language
// has this, a string is a mention only if one of these ways is open to it. Lists of names
// have spaces between them.
type Reflection struct {
	// Namers are the functions that take an object and then the name of a member, and
	// Testers those of them that only ask whether it is there. Pickers take the name alone.
	Namers, Testers, Pickers string
	// Patchers are the functions that take the whole path of a symbol, with its module.
	Patchers string
	// Keyed are the methods of a map that take a key.
	Keyed string
	// Describers are the methods in which a type spells out its own name for a reader.
	Describers string
	// Wrappers are the functions and members by which a decorator describes its wrapper.
	Wrappers string
	// Parameters are the annotations whose first argument names parameters.
	Parameters string
	// Makers are the functions that make members of the names and labels that they are given.
	Makers string
	// Fakers are those of them with which a test stands something in for a real object.
	Fakers string
	// IsMangled reports whether a member's name, in a class, stands for one with the class's name in it.
	IsMangled func(name string) bool
	// NameHook is the method by which the value of a field is told its name.
	NameHook string
	// Fallback is the method that answers for the members that an object lacks.
	Fallback string

	// The rest are regular expressions for code.

	// Lists is code that gets at the members of an object as data, and Globals at those of a module.
	// Takes is the part of Lists that gets their values, and OwnGlobals does so in its own module.
	Lists, Takes, Globals, OwnGlobals string
	// Makes is code that gives an object members whose names come from elsewhere, and Options
	// code that declares an option of a command, which becomes one.
	Makes, Options string
	// Affixes is what comes before a string that the start or the end of a name is tested for.
	Affixes string
	// Protocol is the heading of a class that any other with its members can stand for, and
	// Enumeration that of one which can be asked for a member by name, with ByName after it.
	Protocol, Enumeration, ByName string
	// Unrelated is what comes before a string that names a label or a group of a pattern, or is the text of an error.
	Unrelated string
	// Runs is code that runs a text.
	Runs string
	// Names is code that reads the name of a function or a type.
	Names string
}
