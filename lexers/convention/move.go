package convention

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// Move is what ties code to the file that it stands in. Any part may be left out.
type Move struct {
	// Package returns the package that a file would declare at another path, where
	// no neighbour tells. It is nil if files declare none. See [PackageByFolder].
	Package func(f File, to string) string
	// Joins returns the package of a file that comes into a folder whose files
	// declare theirs. If nil, that is theirs.
	Joins func(f File, to, theirs string) string
	// Clause is the keyword before a file's package.
	Clause string
	// Separator parts the names of a full name, and Root starts one. With a
	// Separator a qualified use stays qualified, and needs no import.
	Separator, Root string
	// Frame returns what goes above and below code that leaves f for a new file.
	Frame func(f File, pkg string) (head, foot string)
	// Parent returns the file that must exist, and what it must say, for a new one
	// to be found. Either may be "".
	Parent func(file string, read func(string) (string, bool)) (parent, statement string)
	// Retarget returns an import's path once the file that it leads to is elsewhere,
	// or false.
	Retarget func(Retargeting) (string, bool)
	// ForTypes returns the statements that make an import for types alone, if its
	// own statement does not say so: an import that they need, and then themselves.
	ForTypes func(statement string) (needs, guarded string)
	// Remnant is a regular expression for what is left of those once their imports are gone.
	Remnant string
	// Reexport turns an import into a statement that passes it on. If nil, it does already.
	Reexport func(statement string) string
	// Whole turns a statement that makes one import into that of its module, and gives its name.
	Whole func(statement string, imp facts.Import) (whole, name string)
	// Gather returns the text for the several statements that a file without any needs.
	Gather func(file string, statements []string) string

	// Reaches reports whether code at user may name a symbol that is declared at home.
	// If nil, it may. derives is set if that code is in a subtype of the symbol's owner.
	Reaches func(s Declaration, home, user Site, derives bool) bool
	// NeedsOwnPackage reports whether the use of s at an offset of f is sound only in s's package.
	NeedsOwnPackage func(s *facts.Symbol, f File, at int) bool
	// Expose returns the splice that lets other files import s, which has come from
	// source into f. Its text is "" if they can already.
	Expose func(source, f File, s *facts.Symbol) (at int, text string)
	// Cycles says what a cycle of imports through f does. If nil, nothing.
	Cycles func(f File) Cycles
	// Initializer is the file of a folder that runs before any other in it.
	Initializer string
	// Evaluates reports whether a name is looked up when the code around it runs. If nil,
	// all but types are.
	Evaluates func(f File, ref facts.Ref) bool
	// Defer returns how a file can do without some imports from one module while it
	// loads, given their uses, or false. typesAreRead says that the tree has TypeReaders.
	Defer func(f File, imports []facts.Import, uses []facts.Ref, typesAreRead bool) (Deferral, bool)
	// TypeReaders are the functions that evaluate annotations, ClassTests those that ask
	// if a value is of a class, and Hooks the words by which a class learns of its subclasses.
	TypeReaders, ClassTests, Hooks string
	// Declarers are the keywords before a list or a group of declarations.
	Declarers string
	// Pure are the functions and methods that change nothing, and whose results cannot be changed.
	Pure string
	// Loaders is a regular expression for code that gets a module by its name as a string,
	// and Listers are the functions that go through the modules of a folder.
	Loaders, Listers string
	// OwnScope is a regular expression for code that takes all the names of its module.
	OwnScope string
	// CopiesValues is set if an imported variable cannot be assigned to.
	CopiesValues bool
	// Locators are the words by which code asks where its file is, and Namers those
	// by which it asks what it is called, with spaces between them.
	Locators, Namers string
	// Home follows a value to ask for the name of the module that declares it.
	Home string
	// Unbinds is the keyword of a statement that makes names unknown again.
	Unbinds string
	// Counter is the word that gives a constant its place in its group, and Above the
	// one for the module around a file's own.
	Counter, Above string
	// Manifests are patterns for the names of the files that bound a unit of the build.
	Manifests string
	// List returns what to insert, and where, in the text of a manifest that names each
	// package, for a new folder. It gives "" for any other, and may be nil.
	List func(manifest, folder string) (at int, entry string)
	// Guard is a regular expression for a text that ends inside a block for types alone.
	Guard string
	// Forbids returns the setting under which a symbol cannot be exported as it is
	// written, or "". It may be nil.
	Forbids func(Declaration) (setting string)
	// Doubt says what may break if code goes from one file to another, or gives "".
	// A file that is itself moved has the same text in both.
	Doubt func(from, to File) string
}

// A Deferral is what takes the place of some imports at the top of a file.
type Deferral struct {
	// Insertions are texts by offset, with LF.
	Insertions map[int]string
	// Functions get imports of their own, and ForTypes are the names that checkers still need.
	Functions, ForTypes []string
}

// A Site is where code stands.
type Site struct{ Path, Package string }

// Cycles is what a cycle of imports does.
type Cycles uint8

// The effects of a cycle.
const (
	Harmless  Cycles = iota
	AtLoad           // it breaks the code that uses an import while its file loads
	InOrder          // an import runs where it stands, and fails if its name is not bound by then
	Forbidden        // it does not build, or does not load
)

// Always returns the [Move.Cycles] that is the same for any file.
func Always(c Cycles) func(File) Cycles { return func(File) Cycles { return c } }

// A Retargeting is an import whose file moves. Paths are from the root.
type Retargeting struct {
	// Written is the import's path, and Importer where its file will be.
	Written, Importer string
	From, To          string
}

// Rebase returns the name that is to the path to as name is to the path from. The
// parts of a name have separator between them, and its last ones are those of from.
// It also returns how many those are, and false if to is not below the same folder.
func Rebase(name, separator, from, to string) (rebased string, shared int, ok bool) {
	parts, folders := strings.Split(name, separator), strings.Split(from, "/")
	if from == "." {
		folders = nil
	}
	for len(parts) > 0 && len(folders) > 0 && strings.EqualFold(parts[len(parts)-1], folders[len(folders)-1]) {
		parts, folders, shared = parts[:len(parts)-1], folders[:len(folders)-1], shared+1
	}
	rest := strings.Split(to, "/")
	if to == "." {
		rest = nil
	}
	if len(rest) < len(folders) || !slices.Equal(rest[:len(folders)], folders) {
		return name, shared, false
	}
	return strings.Join(append(parts, rest[len(folders):]...), separator), shared, true
}

// PackageByFolder is the [Move.Package] of a language whose packages follow their folders.
// In a folder that does not follow from the file's own, it looks for the package's first part.
func PackageByFolder(f File, to string) string {
	folder := path.Dir(to)
	pkg, _, ok := Rebase(f.Package, ".", path.Dir(f.Path), folder)
	first, _, _ := strings.Cut(f.Package, ".")
	if at := strings.Index("/"+folder+"/", "/"+first+"/"); !ok && at >= 0 {
		pkg = strings.ReplaceAll(folder[at:], "/", ".")
	}
	if f.Package == "" || !regexp.MustCompile(`^[\pL\pN_.]*$`).MatchString(pkg) {
		return f.Package
	}
	return pkg
}

// PackageLine returns the [Move.Frame] that writes a package between two texts.
func PackageLine(before, after string) func(File, string) (string, string) {
	return func(_ File, pkg string) (head, foot string) {
		if pkg == "" {
			return "", ""
		}
		return before + pkg + after + "\n", ""
	}
}

// InOwnFile is the [Move.Reaches] of a language that hides only what is private to a file.
func InOwnFile(s Declaration, home, user Site, _ bool) bool {
	return !s.Has(facts.FileLocal) || home.Path == user.Path
}
