package convention

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// An ImportWriter is how a language writes its imports. Reading them is the
// scanner's job: from an import's spans the editor can join a name to a
// statement, or drop one from it, in any language. Any field may be left out.
type ImportWriter struct {
	// Spell returns how a file imports a symbol of the tree, or false if it cannot
	// or that is not plain.
	Spell func(Wanted) (Spelling, bool)
	// Repath returns the path that means in the file to what path means in the file
	// from, or false. If nil, a path means the same everywhere.
	Repath func(path, from, to string) (string, bool)
	// Restate returns a statement for one import alone. If nil, that is its own
	// statement with the other names taken out.
	Restate func(imp facts.Import) string
	// Expand returns the statement that a shorthand stands for, or "". See
	// [QuotedPath].
	Expand func(shorthand string) string

	// Grouped is set if one statement may list whole modules, one to a line. A new
	// import then joins such a group.
	Grouped bool
	// Section returns the block of a file that an import belongs in. If nil, it is
	// [SectionByPath].
	Section func(imp facts.Import) Section
	// Last reports whether an import must stay below all those for which it is false.
	Last func(imp facts.Import) bool
	// SearchPath are the names by which code changes where modules are looked for,
	// with spaces between them. A new import goes below such code, unless IsStandard
	// knows the first part of its path.
	SearchPath string
	IsStandard func(module string) bool

	// Name returns the name that an import without an alias binds, or "".
	Name func(imp facts.Import) string
	// IsBuiltin reports whether a name needs no import.
	IsBuiltin func(name string) bool
	// Standard returns the statements that may bring a name from the standard
	// library. member is what follows it after a dot, or "".
	Standard func(name, member string) []string
	// Implicit is Standard for what a project may import into all of its files at
	// once. Such a statement is needed only where other files have it too.
	Implicit func(name, member string) []string
	// Offers reports whether a symbol that is not exported can be imported.
	Offers func(*facts.Symbol) bool
	// ModulesOnly is set if an import binds a module and never a symbol, and is an
	// error unless code uses that module.
	ModulesOnly bool
	// WorksUnnamed reports whether an import may be needed although no code names
	// it any more. text is the file's, from when some still did.
	WorksUnnamed func(imp facts.Import, file, text string) bool
}

// Wanted is a symbol that one file wants from another.
type Wanted struct {
	Importer, Declarer File
	// Symbol is at the top level of the declarer.
	Symbol *facts.Symbol
	// Read returns a file of the tree, such as a manifest, and whether there is one.
	Read func(path string) (string, bool)
}

// A File is one side of an import. Its Path is from the root, with slashes.
type File struct {
	Path, Text string
	*facts.File
}

// A Spelling is how an import is written, and how code then names the symbol.
type Spelling struct {
	// Statement is "" if the symbol is visible without one.
	Statement string
	// Qualifier is what must stand before the symbol's name, as "fmt." must.
	Qualifier string
}

// Namespace is the dotted package or namespace that the symbol is in.
func (w Wanted) Namespace() string {
	return strings.Trim(w.Declarer.Package+"."+w.Symbol.Qualifier(), ".")
}

// Nearest returns the folder of the closest file of this name above another, and
// its text.
func (w Wanted) Nearest(name, file string) (folder, text string, ok bool) {
	for folder = file; folder != "." && !ok; {
		folder = path.Dir(folder)
		text, ok = w.Read(path.Join(folder, name))
	}
	return folder, text, ok
}

// RelativePath returns the way from a file's folder to target. It starts with a dot.
func RelativePath(file, target string) string {
	folder, ups := path.Dir(file), ""
	for folder != "." && !strings.HasPrefix(target+"/", folder+"/") {
		folder, ups = path.Dir(folder), ups+"../"
	}
	if folder != "." {
		target = strings.TrimPrefix(target[len(folder):], "/")
	}
	return strings.TrimSuffix(cmp.Or(ups, "./")+strings.TrimPrefix(path.Clean("/"+target), "/"), "/")
}

// Listed returns the [ImportWriter.Standard] of a table, in which each line has
// a module, a colon and its names. format takes the module and the name.
func Listed(format, table string) func(name, member string) []string {
	return func(name, _ string) (statements []string) {
		for line := range strings.Lines(table) {
			module, names, _ := strings.Cut(strings.TrimSpace(line), ": ")
			if slices.Contains(strings.Fields(names), name) {
				statements = append(statements, fmt.Sprintf(format, module, name))
			}
		}
		return statements
	}
}

// NameOf returns the name that an import binds, or "".
func (w ImportWriter) NameOf(imp facts.Import) string {
	if imp.Alias != "" || w.Name == nil {
		return imp.Alias
	}
	return w.Name(imp)
}

// A Section is a block of imports. Files commonly list them in this order.
type Section uint8

// The sections.
const (
	System   Section = iota // <stdio.h>
	Plain                   // os
	Hosted                  // example.com/a
	Relative                // ./a
)

// Readings returns the statements that a caller may mean by text.
func (w ImportWriter) Readings(text string) []string {
	if w.Expand == nil || w.Expand(text) == "" {
		return []string{text}
	}
	return []string{text, w.Expand(text)}
}

// QuotedPath is the [ImportWriter.Expand] of a language that writes import "a".
func QuotedPath(shorthand string) string {
	if !strings.HasSuffix(shorthand, `"`) {
		return ""
	}
	return "import " + shorthand
}

// SectionOf returns the block that an import belongs in.
func (w ImportWriter) SectionOf(imp facts.Import) Section {
	if w.Section == nil {
		return SectionByPath(imp)
	}
	return w.Section(imp)
}

// SectionByPath tells an import's section from the look of its path.
func SectionByPath(imp facts.Import) Section {
	first, _, hasFolders := strings.Cut(imp.Path, "/")
	switch {
	case imp.Flags&facts.System != 0:
		return System
	case strings.HasPrefix(imp.Path, "."):
		return Relative
	case hasFolders && strings.Contains(first, "."):
		return Hosted
	}
	return Plain
}

// Compare orders the imports of a section: by module, and then by name.
func (w ImportWriter) Compare(a, b facts.Import) int {
	return strings.Compare(a.Path+" "+a.Name, b.Path+" "+b.Name)
}

// Affinity is 0 for imports of different sections, and otherwise grows with the
// whole parts that their paths start with in common.
func (w ImportWriter) Affinity(a, b facts.Import) int {
	if w.SectionOf(a) != w.SectionOf(b) || (a.Flags^b.Flags)&facts.Reexported != 0 {
		return 0
	}
	left, right, shared := pathParts(a.Path), pathParts(b.Path), 0
	for shared < min(len(left), len(right)) && left[shared] == right[shared] {
		shared++
	}
	return 1 + shared
}

func pathParts(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(`./:\`, r) })
}

// MayFollow reports whether imp may stand below other.
func (w ImportWriter) MayFollow(imp, other facts.Import) bool {
	return w.Last == nil || w.Last(imp) || !w.Last(other)
}
