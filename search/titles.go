package search

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// Tests' titles, sections and keys are many, and made of the same words as the
// code that they are about. These rules keep them from crowding it out.

// titlesPerFile is how many of them one file may add to an answer.
const titlesPerFile = 2

// asksForTitles reports whether the query names their kind, or this very file.
func (f *finder) asksForTitles(file *index.File) bool {
	return f.written == file.Path || slices.ContainsFunc(f.Kinds, facts.Kind.IsTitle)
}

// symbolsOf returns the facts to match in a file. Of bulk data that was not asked
// for, and of secrets, there are none: the file is then a hit as a whole.
func (f *finder) symbolsOf(c *candidate) *facts.File {
	isSecret := c.Language == "" && f.hides(c.Path, c.source.Text)
	isBulk := c.IsBulk() && !f.asksForTitles(c.File)
	if isSecret || isBulk {
		return &facts.File{}
	}
	return c.source.Facts()
}

// mayBeNamed reports whether the query may be the very name of a symbol, which
// puts that first. A title must be asked for, or be spelt as no code is: a key by
// its dotted path, a test or a section by a sentence.
func (f *finder) mayBeNamed(c *candidate, s *facts.Symbol) bool {
	switch {
	case !s.Kind.IsTitle():
		return c.named != inexact
	case f.asksForTitles(c.File):
		return true
	case s.Kind == facts.DataKey:
		return !f.declared && strings.Contains(f.name, ".")
	}
	return len(strings.Fields(f.Text)) > 2
}

// thinTitles keeps a file's best titles, and all its other matches.
func (f *finder) thinTitles(c *candidate) {
	isTitle := func(m *match) bool { return m.symbol != nil && m.symbol.Kind.IsTitle() }
	isWantedTest := f.Tests && c.Test
	if isWantedTest || f.asksForTitles(c.File) {
		return
	}
	titles := slices.DeleteFunc(slices.Clone(c.matches), func(m *match) bool { return !isTitle(m) })
	slices.SortStableFunc(titles, func(a, b *match) int {
		return cmp.Or(cmp.Compare(b.exactness, a.exactness), cmp.Compare(b.score, a.score))
	})
	c.matches = append(slices.DeleteFunc(c.matches, isTitle), titles[:min(len(titles), titlesPerFile)]...)
}
