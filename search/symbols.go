package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// maxRead bounds the files that are read to fill the limit.
const maxRead = 400

// A symbolMatch is how one symbol has the query. With no symbol it stands for
// the file's path and the text outside of all symbols.
type symbolMatch struct {
	file      *candidate
	symbol    *facts.Symbol
	exactness exactness
	precision float64 // the share of the name that is in the query
	score     float64

	inName, inOwner conceptSet
	inHead, inBody  conceptSet // the head is the doc comment and the signature
	line            bestLine
	source          *index.Source // nil until the file is read
}

func (m *symbolMatch) matches() bool {
	return m.exactness != inexact || m.inName|m.inHead|m.inBody != 0
}

func (m *symbolMatch) concepts() conceptSet {
	return m.inName | m.inOwner | m.inHead | m.inBody | m.file.has[inPath]
}

func (m *symbolMatch) isTest() bool {
	return m.file.Test || m.symbol != nil && m.symbol.Has(facts.Test)
}

func (f *finder) bySymbolRank(a, b *symbolMatch) int {
	return cmp.Or(f.testsFirst(a.isTest(), b.isTest()), cmp.Compare(b.exactness, a.exactness), cmp.Compare(b.score, a.score))
}

func (f *finder) bestSymbols(ctx context.Context, ranked []*candidate) (*Result, conceptSet) {
	var matches []*symbolMatch
	namer, read := f.namer(), 0
	next, rest := f.shortlist(ranked)
	for len(next) > 0 && ctx.Err() == nil {
		for _, c := range next {
			matches = append(matches, f.matchSymbols(c, namer, c.score/ranked[0].score)...)
		}
		read += len(next)
		if next = nil; len(matches) < f.Limit && read < maxRead {
			next, rest = f.shortlist(rest)
		}
	}
	slices.SortStableFunc(matches, f.bySymbolRank)
	f.favourUsed(matches[:min(len(matches), 2*f.Limit)])

	shown := matches[:min(len(matches), f.Limit)]
	result := &Result{More: len(matches) - len(shown), Unread: len(rest)}
	var found conceptSet
	for _, m := range shown {
		result.Hits = append(result.Hits, f.hit(m))
		if found |= m.concepts(); m.exactness != inexact {
			found = ^conceptSet(0)
		}
	}
	return result, found
}

// favourUsed reorders the best matches by how many files use each.
func (f *finder) favourUsed(matches []*symbolMatch) {
	for _, m := range matches {
		m.score *= popularity(f.importers(m.file.File))
		// A member's name says little about who uses that member.
		if m.symbol != nil && m.symbol.Kind != facts.Field && !m.symbol.Has(facts.Nested) {
			m.score *= popularity(f.snapshot.MentionCount(m.symbol.ShortName()) - 1)
		}
	}
	slices.SortStableFunc(matches, f.bySymbolRank)
}

// matchSymbol compares the query with a symbol's name alone.
func (f *finder) matchSymbol(c *candidate, s *facts.Symbol, namer *namer) symbolMatch {
	m := symbolMatch{file: c, symbol: s}
	if !f.wantsKind(s) {
		return m
	}
	short := s.ShortName()
	if c.named {
		m.exactness = namer.exactness(s.Name, short)
	}
	m.inName, m.precision = f.matchName(short)
	if len(short) < len(s.Name) && len(f.concepts) > 1 {
		m.inOwner, _ = f.matchName(s.Name[:len(s.Name)-len(short)-1])
	}
	return m
}

// matchSymbols reads a file and scores what matches in it. relevance is the
// file's score as a share of the best file's.
func (f *finder) matchSymbols(c *candidate, namer *namer, relevance float64) (matches []*symbolMatch) {
	source := &index.Source{Path: c.Path}
	if c.Skipped == "" {
		var err error
		if source, err = f.snapshot.Source(c.File); err != nil {
			return nil // it vanished since the refresh, which marks the snapshot
		}
	}
	file := source.Facts()
	all := make([]symbolMatch, 1+len(file.Symbols))
	all[0] = symbolMatch{file: c}
	for i := range file.Symbols {
		all[1+i] = f.matchSymbol(c, &file.Symbols[i], namer)
	}
	for _, o := range f.occurrences(source.Text, c.has[inText]) {
		f.noteOccurrence(&all[1+file.Enclosing(o.at)], source.Text, o)
	}
	for i := range file.Symbols {
		if m := &all[1+i]; m.matches() && f.wantsKind(m.symbol) {
			m.score = symbolStanding(m.symbol)
			matches = append(matches, m)
		}
	}
	if len(f.Kinds) == 0 && f.matchOutside(&all[0], matches) {
		matches = append(matches, &all[0])
	}
	for _, m := range matches {
		m.source = source
		m.score *= (f.nameScore(m) + f.textScore(m) + relevance/4) * f.standing(c.File, m.isTest())
	}
	return matches
}

// matchOutside reports whether the file itself is a hit: when its path, or the
// text outside of its symbols, has something that no symbol has.
func (f *finder) matchOutside(m *symbolMatch, symbols []*symbolMatch) bool {
	m.inName, m.precision = f.matchName(moduleName(m.file.Path))
	m.score = 0.6
	if f.isPath(m.file.Path) {
		m.exactness = respelt
		return true
	}
	own := m.concepts()
	for _, s := range symbols {
		own &^= s.inName | s.inHead | s.inBody
	}
	return own != 0 || len(symbols) == 0 && m.file.concepts() != 0 ||
		m.line.concepts != 0 && !slices.ContainsFunc(symbols, func(s *symbolMatch) bool { return m.line.concepts&^s.concepts() == 0 })
}

func (f *finder) noteOccurrence(m *symbolMatch, text string, o occurrence) {
	if m.symbol != nil && o.at < m.symbol.HeadEnd {
		m.inHead |= o.concepts
	} else {
		m.inBody |= o.concepts
	}
	m.line.note(f.phrase, text, o)
}

// nameScore is near 1 for a name that has all of the query and nothing else.
func (f *finder) nameScore(m *symbolMatch) float64 {
	return f.share(m.inName)*(0.5+0.5*m.precision) + 0.5*f.share(m.inOwner&^m.inName)
}

// textScore favours a symbol that has all of the query, best on one line.
func (f *finder) textScore(m *symbolMatch) float64 {
	all := f.share(m.concepts())
	return all*all + 0.3*f.share(m.inHead|m.inName) + 0.5*f.share(m.line.concepts|m.inName)
}

// symbolStanding is how likely a symbol of its sort is to be the one sought.
func symbolStanding(s *facts.Symbol) float64 {
	factor := 1.0
	switch {
	case s.Kind == facts.Field || s.Has(facts.Nested):
		factor = 0.75
	case s.Kind == facts.Variable || s.Kind == facts.Constant || s.Kind == facts.Module:
		factor = 0.9
	}
	if !s.Has(facts.Exported) {
		factor *= 0.85
	}
	if s.Has(facts.Prototype | facts.Reopens) {
		factor *= 0.7
	}
	return factor
}

// A bestLine follows occurrences in order, and keeps the line that has most.
type bestLine struct {
	occurrence            // the first on the best line, with all of that line's concepts
	current    occurrence // the same for the line of the latest occurrence
	latest     int
}

func (l *bestLine) note(p *phrase, text string, o occurrence) {
	if l.current.concepts == 0 || o.at-l.current.at > excerptWidth || strings.Contains(text[l.latest:o.at], "\n") {
		l.current = occurrence{at: o.at}
	}
	l.current.concepts, l.latest = l.current.concepts|o.concepts, o.at
	if l.current.concepts != l.concepts && (l.concepts == 0 || p.share(l.current.concepts) > p.share(l.concepts)) {
		l.occurrence = l.current
	}
}
