package typed

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Words are the modifiers of a declaration, or the names of its annotations.
type Words []string

// Has reports whether any of these is among the words.
func (w Words) Has(wanted ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(wanted, word) })
}

// A Lead is what comes before a declaration's type or keyword.
type Lead struct {
	Start                  scan.Cursor
	Head                   scan.Cursor // past the annotations
	Annotations, Modifiers Words
}

// Lead reads annotations, and then the words that isModifier accepts.
func (g *Grammar) Lead(c *scan.Cursor, isModifier func(scan.Cursor) bool) Lead {
	l := Lead{Start: *c}
	l.Annotations = g.Dialect.Annotations(c)
	for l.Head = *c; isModifier(*c); c.Skip() {
		l.Modifiers = append(l.Modifiers, c.Text())
	}
	return l
}

// InInterface reports whether d is a member of an interface.
func InInterface(d *scan.Decl) bool { return d.Outer != nil && d.Outer.Kind == facts.Interface }
