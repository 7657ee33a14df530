package convention

import (
	"strings"

	"code-mcp/lexers/facts"
)

// An ImportWriter is how a language writes its imports. Reading them is the
// scanner's job: from an import's spans the editor can join a name to a
// statement, or drop one from it, in any language.
type ImportWriter struct {
	// Expand returns the statement that a shorthand stands for, or "". It may be
	// nil. See [QuotedPath].
	Expand func(shorthand string) string
	// Grouped is set if one statement may list whole modules, one to a line. A new
	// import then joins such a group.
	Grouped bool
	// Section returns the block of a file that an import belongs in. If nil, it is
	// [SectionByPath].
	Section func(imp facts.Import) Section
	// Last reports whether an import must stay below all those for which it is
	// false. It may be nil.
	Last func(imp facts.Import) bool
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
