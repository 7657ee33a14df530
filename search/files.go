package search

import (
	"cmp"
	"slices"
)

// maxDeclared is how many symbols explain a file.
const maxDeclared = 2

// bestFiles returns the best files, and the concepts that they have.
func (f *finder) bestFiles(files []*candidate, unread int) (*Result, conceptSet) {
	for _, c := range files {
		slices.SortStableFunc(c.matches, func(a, b *match) int {
			return cmp.Or(cmp.Compare(b.exactness, a.exactness), cmp.Compare(b.score, a.score))
		})
		c.score *= (1 + passageWeight*c.matches[0].score) * popularity(f.importers(c.File))
	}
	slices.SortStableFunc(files, func(a, b *candidate) int {
		return cmp.Or(f.testsFirst(a.Test, b.Test), cmp.Compare(f.exactnessOf(b), f.exactnessOf(a)), cmp.Compare(b.score, a.score))
	})
	shown := files[:min(len(files), f.Limit)]
	result := &Result{More: len(files) - len(shown), Unread: unread}
	var found conceptSet
	for _, c := range shown {
		result.Hits = append(result.Hits, Hit{File: c.File, Why: f.why(c), Named: f.exactnessOf(c) == identical || f.isPath(c.Path)})
		found |= c.concepts() | c.matches[0].concepts()
	}
	return result, found
}

// exactnessOf is that of the file's best match. Words that happen to spell the
// name of a symbol say too little about a whole file.
func (f *finder) exactnessOf(c *candidate) exactness {
	if best := c.matches[0]; len(f.words) == 1 || best.exactness == identical || best.symbol == nil {
		return best.exactness
	}
	return inexact
}

func (f *finder) why(c *candidate) Why {
	why, explained := Why{Path: f.spell(c.has[inPath])}, c.has[inPath]
	for _, m := range c.matches {
		if m.symbol != nil && len(why.Declares) < maxDeclared && (m.inName&^explained != 0 || m.exactness != inexact && why.Declares == nil) {
			why.Declares = append(why.Declares, m.symbol.Name)
			explained |= m.inName | m.inOwner
		}
	}
	why.Mentions = f.spell(c.concepts() &^ explained)
	return why
}
