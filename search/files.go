package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

const (
	// extraFiles is how many files beyond the limit get a closer look.
	extraFiles = 10
	// maxNamed bounds the files that are opened for declaring a common name.
	maxNamed    = 200
	maxDeclared = 2
)

// A fileMatch is a candidate whose symbols were looked at.
type fileMatch struct {
	*candidate
	exactness exactness
	symbols   []*symbolMatch // the best few
}

// shortlist splits ranked into the files to look at first and the rest.
func (f *finder) shortlist(ranked []*candidate) (first, rest []*candidate) {
	named := 0
	for i, c := range ranked {
		if c.named {
			named++
		}
		if i < f.Limit+extraFiles || c.named && named <= maxNamed+f.Limit || f.isPath(c.Path) {
			first = append(first, c)
		} else {
			rest = append(rest, c)
		}
	}
	return first, rest
}

// isPath reports whether the query is the end of this path.
func (f *finder) isPath(path string) bool {
	return hasTail(path, strings.TrimPrefix(f.name, "./"), '/')
}

func (f *finder) bestFiles(ctx context.Context, ranked []*candidate) (*Result, conceptSet) {
	var matches []*fileMatch
	namer := f.namer()
	next, rest := f.shortlist(ranked)
	for len(next) > 0 && ctx.Err() == nil {
		for _, c := range next {
			if m := f.matchFile(c, namer); m != nil {
				matches = append(matches, m)
			}
		}
		if next = nil; len(matches) < f.Limit {
			next, rest = f.shortlist(rest)
		}
	}
	slices.SortStableFunc(matches, func(a, b *fileMatch) int {
		return cmp.Or(f.testsFirst(a.Test, b.Test), cmp.Compare(b.exactness, a.exactness), cmp.Compare(b.score, a.score))
	})
	shown := matches[:min(len(matches), f.Limit)]
	result := &Result{More: len(matches) - len(shown) + len(rest)}
	var found conceptSet
	for _, m := range shown {
		result.Hits = append(result.Hits, Hit{File: m.File, Why: f.why(m)})
		found |= m.concepts()
	}
	return result, found
}

func (f *finder) testsFirst(a, b bool) int {
	switch {
	case !f.Tests || a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// matchFile adds what the file's symbols and users say to its score. It returns
// nil if the file has no symbol of the wanted kind.
func (f *finder) matchFile(c *candidate, namer *namer) *fileMatch {
	m := &fileMatch{candidate: c}
	symbols := f.snapshot.Facts(c.File).Symbols
	if len(f.Kinds) > 0 && !slices.ContainsFunc(symbols, func(s facts.Symbol) bool { return f.wantsKind(&s) }) {
		return nil
	}
	for i := range symbols {
		if s := f.matchSymbol(c, &symbols[i], namer); s.matches() {
			s.score = f.nameScore(&s) * symbolStanding(s.symbol)
			m.symbols = append(m.symbols, &s)
		}
	}
	slices.SortStableFunc(m.symbols, f.bySymbolRank)
	if len(m.symbols) > 0 {
		best := m.symbols[0]
		c.score *= 1 + symbolWeight*best.score
		// Words that happen to spell a name say too little about a whole file.
		if len(f.words) == 1 || best.exactness == identical {
			m.exactness = best.exactness
		}
	}
	if f.isPath(c.Path) {
		m.exactness = identical
	}
	c.score *= popularity(f.importers(c.File))
	return m
}

func (f *finder) why(m *fileMatch) Why {
	why, explained := Why{Path: f.spell(m.has[inPath])}, m.has[inPath]
	for _, s := range m.symbols {
		if has := s.inName | s.inOwner; len(why.Declares) == 0 || has&^explained != 0 && len(why.Declares) < maxDeclared {
			why.Declares = append(why.Declares, s.symbol.Name)
			explained |= has
		}
	}
	why.Mentions = f.spell(m.concepts() &^ explained)
	return why
}
