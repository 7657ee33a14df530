package search

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

const (
	// extraFiles is how many files beyond the limit are examined at once.
	extraFiles = 4
	// maxExamined bounds the further files that are read to fill the limit.
	maxExamined = 400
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

// examineBest examines the best of ranked until enough says so, and returns the
// files that have a match, and how many were left unread.
func (f *finder) examineBest(ctx context.Context, ranked []*candidate, enough func([]*candidate) bool) (found []*candidate, unread int) {
	next, rest := f.shortlist(ranked)
	for examined := len(next); ; examined += len(next) {
		f.examineAll(ctx, next)
		found = append(found, slices.DeleteFunc(next, func(c *candidate) bool { return len(c.matches) == 0 })...)
		if len(rest) == 0 || enough(found) || f.exhausted(examined, len(found)) || ctx.Err() != nil {
			return found, len(rest)
		}
		count := min(len(rest), f.Limit+extraFiles)
		next, rest = rest[:count], rest[count:]
	}
}

// exhausted reports whether to stop reading files although the limit is not
// filled. The best matches for a name are in the first files, unless a kind
// rules them out.
func (f *finder) exhausted(examined, found int) bool {
	return examined >= f.Limit+maxExamined || f.isName && len(f.Kinds) == 0 && found > 0 && examined >= f.Limit
}

// shortlist picks the files to examine first: those that the query names, or
// that declare it, then the best of the others.
func (f *finder) shortlist(ranked []*candidate) (first, rest []*candidate) {
	var named [identical + 1]int
	size, m := f.Limit+extraFiles, f.matcher()
	picked := map[*candidate]bool{}
	for _, c := range ranked {
		if named[identical] >= size {
			break
		}
		if exact := f.fileExactness(c, m); exact != inexact && named[exact] < size {
			named[exact]++
			picked[c] = true
		}
	}
	f.declared = f.isName && len(picked) > 0
	for _, c := range ranked {
		switch {
		case picked[c]:
			first = append(first, c)
		case !f.declared || c.named || c.concepts().count() == len(f.concepts):
			rest = append(rest, c)
		}
	}
	others := max(0, min(len(rest), size-len(first)))
	first, rest = append(first, rest[:others]...), rest[others:]
	return first, rest
}

// fileExactness goes by the stored facts, and so reads no source.
func (f *finder) fileExactness(c *candidate, m *matcher) (best exactness) {
	if f.isPath(c.Path) {
		return respelt
	}
	if !c.named {
		return inexact
	}
	symbols := f.snapshot.Facts(c.File).Symbols
	for i := range symbols {
		if s := &symbols[i]; f.wantsKind(s) {
			best = max(best, m.exactness(c.File, s))
		}
	}
	return best
}

// isPath reports whether the query is the end of this path.
func (f *finder) isPath(path string) bool {
	return hasTail(path, strings.TrimPrefix(f.name, "./"), '/')
}

func (f *finder) examineAll(ctx context.Context, files []*candidate) {
	var taken atomic.Int64
	work := func() {
		m := f.matcher()
		for at := int(taken.Add(1)); at <= len(files) && ctx.Err() == nil; at = int(taken.Add(1)) {
			f.examine(files[at-1], m)
		}
	}
	var helpers sync.WaitGroup
	var problem atomic.Value
	for range min(runtime.GOMAXPROCS(0), len(files)/3) - 1 {
		helpers.Go(func() {
			defer func() {
				if r := recover(); r != nil {
					problem.Store([1]any{r})
				}
			}()
			work()
		})
	}
	work()
	if helpers.Wait(); problem.Load() != nil {
		panic(problem.Load()) // on the request's goroutine, where it ends only the request
	}
}

// examine reads a file and sets its matches.
func (f *finder) examine(c *candidate, m *matcher) {
	c.source = &index.Source{Path: c.Path}
	if c.Skipped == "" {
		var err error
		if c.source, err = f.snapshot.Source(c.File); err != nil {
			return // it vanished since the refresh, which marks the snapshot
		}
	}
	file := c.source.Facts()
	outside := &match{file: c}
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
	c.matches = slices.DeleteFunc(bySymbol, func(m *match) bool { return m == nil || !f.wantsKind(m.symbol) })
	outside.inName, outside.precision = m.matchName(moduleName(c.Path))
	if f.isPath(c.Path) {
		outside.exactness = respelt
	}
	if len(f.Kinds) == 0 && outside.addsTo(c.matches) {
		c.matches = append(c.matches, outside)
	}
	if f.isName && !f.Files {
		c.matches = slices.DeleteFunc(c.matches, f.strays)
	}
	for _, found := range c.matches {
		found.score = f.matchScore(found)
	}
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
	if c.named {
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
