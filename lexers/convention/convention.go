// Package convention is how a language answers the questions of the tools that
// change and review code: what may be a name, how a file is imported, what a
// rename can break. What names mean is the binder's business, and is not here.
//
// The zero [Conventions] suits a plain language, so a language states only
// where it differs. What several languages need is a named strategy in this
// package; what one needs is a function in its own conventions.go.
package convention

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// Conventions are one language's answers. Any of them may be left out.
type Conventions struct {
	Files   Files
	Names   Names
	Types   Types
	Entry   Entry
	Rename  Rename
	Imports ImportWriter
	// Signature is nil if parameters cannot be changed.
	Signature *Signature
	// Move is nil if code cannot be moved.
	Move *Move

	Directives Directives
	Numbering  Numbering
	// Format returns source as the language's formatter writes it, with LF.
	Format func(source string) (string, error)
	// Epilogue returns the offset of what must stay at the end of a file, or the
	// length of its code, in which comments are spaces and strings are quotes.
	Epilogue func(code string) int

	// Modifiers are the words of a signature that change nothing for those who
	// already call it, with spaces between them.
	Modifiers string
	// StartsWithDocstring reports whether a body opens with its documentation.
	// It is given the code from the body's first token on, with every byte of a
	// string turned into a double quote.
	StartsWithDocstring func(code string) bool
}

// Files is how files find each other. Paths are from the root, with slashes.
type Files struct {
	// Module returns the path that a file is imported by. If nil, that is its own
	// without the extension. See [FolderOf] and [FolderFor].
	Module func(file string) string
	// Sees reports whether the code in one file can name what another declares
	// with no import. If nil, it never can. See [AnyFile] and [SameFolder].
	Sees func(user, declarer string) bool
	// LoadInOrder is set if an import loads its file before the importer runs.
	// A cycle can then break, and no code reaches a file that nothing imports.
	LoadInOrder bool
	// NamedAfter reports whether a file has its name from one of its symbols, so
	// that the two go together. See [AfterPublicType].
	NamedAfter func(file string, s *facts.Symbol) bool
	// Described pairs the ending of a source's path with that of the file which gives its types.
	Described [][2]string
}

// Companions returns the paths that may describe a file, or that it may describe.
func (f Files) Companions(file string) (paths []string) {
	for _, pair := range f.Described {
		for i, ending := range pair {
			if base, ok := strings.CutSuffix(file, ending); ok {
				paths = append(paths, base+pair[1-i])
			}
		}
	}
	return paths
}

// ModuleOf returns the path that a file is imported by.
func (f Files) ModuleOf(file string) string {
	if f.Module == nil {
		return stem(file)
	}
	return f.Module(file)
}

// NeedsImport reports whether user must import declarer to name its symbols.
func (f Files) NeedsImport(user, declarer string) bool {
	return f.Sees == nil || !f.Sees(user, declarer)
}

// IsNamedAfter reports whether a file has its name from the symbol.
func (f Files) IsNamedAfter(file string, s *facts.Symbol) bool {
	return f.NamedAfter != nil && f.NamedAfter(file, s)
}

// FolderOf is the [Files.Module] of a language that imports whole folders.
func FolderOf(file string) string {
	if folder := path.Dir(file); folder != "." {
		return folder
	}
	return stem(file)
}

// FolderFor returns the [Files.Module] of a language in which the file of this
// name, such as "index", stands for its folder.
func FolderFor(name string) func(file string) string {
	return func(file string) string {
		if path.Base(stem(file)) == name {
			return FolderOf(file)
		}
		return stem(file)
	}
}

// AnyFile is the [Files.Sees] of a language whose files share their namespaces.
func AnyFile(_, _ string) bool { return true }

// SameFolder is the [Files.Sees] of a language in which a folder is a package.
func SameFolder(user, declarer string) bool { return path.Dir(user) == path.Dir(declarer) }

// AfterPublicType is the [Files.NamedAfter] of a language that keeps the public
// type User in a file of that name.
func AfterPublicType(file string, s *facts.Symbol) bool {
	return s.Kind.IsType() && s.Parent < 0 && s.Has(facts.Exported) && path.Base(stem(file)) == s.ShortName()
}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// Types is what written types oblige code to do.
type Types struct {
	// Unenforced is set if a program runs whatever its written types say.
	Unenforced bool
	// Structural is nil unless a type implements an interface without saying so.
	Structural *Structural
}

// Structural is who may implement an interface unseen.
type Structural struct {
	// Literals is set if an object written in place does, by having the keys.
	Literals bool
	// IsKnown reports whether the binder knows the interfaces of a module from
	// outside the tree, as it may a standard library's. It may be nil.
	IsKnown func(importPath string) bool
}

// IsThirdParty reports whether a module's interfaces cannot be seen.
func (s *Structural) IsThirdParty(importPath string) bool {
	return s.IsKnown == nil || !s.IsKnown(importPath)
}

// IsModifier reports whether the word is one of the Modifiers.
func (c *Conventions) IsModifier(word string) bool {
	return slices.Contains(strings.Fields(c.Modifiers), word)
}
