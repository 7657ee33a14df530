package search

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// A match is how one symbol has the query. With no symbol it stands for the
// file's path and the text outside of all symbols.
type match struct {
	file      *candidate
	symbol    *facts.Symbol
	exactness exactness
	precision float64 // the share of the name that is in the query
	score     float64

	inName, inOwner conceptSet
	inHead, inBody  conceptSet // the head is the doc comment and the signature
	line            bestLine
}

func (m *match) own() conceptSet { return m.inName | m.inHead | m.inBody }

func (m *match) concepts() conceptSet { return m.own() | m.inOwner | m.file.has[inPath] }

func (m *match) isTest() bool { return m.file.Test || m.symbol != nil && m.symbol.Has(facts.Test) }

// examine reads a file and sets its matches.
func (f *finder) examine(c *candidate, m *matcher) {
	c.source = &index.Source{Path: c.Path}
	if c.Skipped == "" {
		var err error
		if c.source, err = f.snapshot.Source(c.File); err != nil {
			return // it vanished since the refresh, which marks the snapshot
		}
	}
	c.matches = f.matchesIn(c, m)
	if f.isName && !f.Files {
		c.matches = slices.DeleteFunc(c.matches, f.strays)
	}
	for _, found := range c.matches {
		found.score = f.matchScore(found)
	}
	f.thinTitles(c)
}

// matchesIn gives each occurrence to the innermost symbol that holds it.
func (f *finder) matchesIn(c *candidate, m *matcher) []*match {
	file, outside := f.symbolsOf(c), &match{file: c}
	bySymbol := make([]*match, len(file.Symbols))
	for i := range file.Symbols {
		if found := f.matchSymbol(c, &file.Symbols[i], m); found.exactness != inexact || found.inName != 0 {
			bySymbol[i] = new(found)
		}
	}
	m.occurrences(c.source.Text, func(o occurrence) {
		holder := outside
		if i := file.Enclosing(o.at); i >= 0 {
			if bySymbol[i] == nil {
				bySymbol[i] = new(f.matchSymbol(c, &file.Symbols[i], m))
			}
			holder = bySymbol[i]
		}
		holder.note(f.phrase, c.source.Text, o)
	})
	matches := slices.DeleteFunc(bySymbol, func(m *match) bool { return m == nil || !f.wantsKind(m.symbol) })
	outside.inName, outside.precision = m.matchName(moduleName(c.Path))
	if f.isPath(c.Path) {
		outside.exactness = respelt
	}
	if len(f.Kinds) == 0 && outside.addsTo(matches) {
		matches = append(matches, outside)
	}
	return matches
}

// strays reports whether a match has too little to do with a query that is one
// name: less than all of it if that name is declared, else less than half.
func (f *finder) strays(m *match) bool {
	named := m.inName | m.inOwner
	switch {
	case m.exactness != inexact:
		return false
	case f.declared:
		return (named|m.line.whole).count() < len(f.concepts) && (m.inName == 0 || (named|m.file.has[inPath]).count() < len(f.concepts))
	}
	return 2*(named|m.line.concepts|m.file.has[inPath]).count() < len(f.concepts)
}

// matchSymbol compares the query with a symbol's name alone.
func (f *finder) matchSymbol(c *candidate, s *facts.Symbol, m *matcher) match {
	found, short := match{file: c, symbol: s}, s.ShortName()
	if f.mayBeNamed(c, s) {
		found.exactness = m.exactness(c.File, s)
	}
	found.inName, found.precision = m.matchName(short)
	if len(short) < len(s.Name) && len(f.words) > 1 {
		found.inOwner, _ = m.matchName(s.Name[:len(s.Name)-len(short)-1])
	}
	return found
}

// addsTo reports whether the file itself is a hit beside its symbols: when its
// name, or a line outside of them, has something that none of them has.
func (m *match) addsTo(symbols []*match) bool {
	covered := func(set conceptSet) bool {
		return set == 0 || slices.ContainsFunc(symbols, func(s *match) bool { return set&^(s.own()|s.inOwner) == 0 })
	}
	return m.exactness != inexact || len(symbols) == 0 && m.file.concepts() != 0 || !covered(m.inName) || !covered(m.line.concepts)
}

func (m *match) note(p *phrase, text string, o occurrence) {
	if m.symbol != nil && o.at < m.symbol.HeadEnd {
		m.inHead |= o.concepts
	} else {
		m.inBody |= o.concepts
	}
	m.line.note(p, text, o)
}

// A bestLine follows occurrences in order, and keeps the line that has most.
type bestLine struct {
	occurrence            // the first on the best line, with all of that line's concepts
	current    occurrence // the same for the line of the latest occurrence
	latest     int
}

func (l *bestLine) note(p *phrase, text string, o occurrence) {
	if l.current.concepts == 0 || o.at < l.latest || o.at-l.current.at > excerptWidth || strings.Contains(text[l.latest:o.at], "\n") {
		l.current = occurrence{at: o.at}
	}
	l.current.concepts |= o.concepts
	l.current.whole |= o.whole
	l.latest = o.at
	if l.current.concepts == l.concepts && l.current.whole&^l.whole == 0 {
		return
	}
	if l.concepts == 0 || p.lineScore(l.current, 0) > p.lineScore(l.occurrence, 0) {
		l.occurrence = l.current
	}
}

// lineScore counts the concepts in a symbol's name as if they were on the line.
func (p *phrase) lineScore(line occurrence, inName conceptSet) float64 {
	return lineWeight*p.share(line.concepts|inName) + verbatimWeight*p.share(line.whole|inName)
}
