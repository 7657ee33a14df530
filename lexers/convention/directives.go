package convention

import (
	"slices"
	"strings"
)

// Directives are the comments that a tool obeys. Each list has the starts of their
// words, without the signs of the comment and with spaces between them.
type Directives struct {
	// File are those that hold for a whole file, and only at its top.
	File string
	// Next are those that hold for the declaration below them.
	Next string
}

// OfFile reports whether a comment holds for its whole file.
func (d Directives) OfFile(comment string) bool {
	return directiveIn(comment, d.File) != "" && directiveIn(comment, d.Next) == ""
}

// In returns the word that makes a line of a comment a directive, or "".
func (d Directives) In(line string) string { return directiveIn(line, d.Next+" "+d.File) }

// directiveIn looks at the first word of each line.
func directiveIn(comment, starts string) string {
	for line := range strings.Lines(comment) {
		word, _, _ := strings.Cut(strings.TrimSpace(strings.TrimLeft(line, "/#* \t")), " ")
		if slices.ContainsFunc(strings.Fields(starts), func(start string) bool { return strings.HasPrefix(word, start) }) {
			return word
		}
	}
	return ""
}

// Numbering is how a constant that is given no value gets one.
type Numbering uint8

// The numberings.
const (
	Unnumbered Numbering = iota
	Counted              // one more than the constant before it, as in a C enum
	Repeated             // by the expression before it, as with Go's iota
)
