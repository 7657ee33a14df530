package search

import (
	"cmp"
	"slices"

	"code-mcp/lexers/facts"
)

// extraMatches is how many matches beyond the limit may still rise into it.
const extraMatches = 30

// bestSymbols returns the best matches, and the concepts that they have.
func (f *finder) bestSymbols(files []*candidate, unread int) (*Result, conceptSet) {
	var best float64
	for _, c := range files {
		best = max(best, c.score)
	}
	matches := allMatches(files)
	for _, m := range matches {
		m.score = (m.score + relevanceWeight*m.file.score/best) * symbolStanding(m.symbol) * f.standing(m.file.File, m.isTest())
	}
	slices.SortStableFunc(matches, f.byRank)
	f.favourUsed(matches[:min(len(matches), f.Limit+extraMatches)])

	shown := matches[:min(len(matches), f.Limit)]
	result := &Result{More: len(matches) - len(shown), Unread: unread}
	var found conceptSet
	matcher := f.matcher()
	for _, m := range shown {
		result.Hits = append(result.Hits, matcher.hit(m))
		if found |= m.concepts(); m.exactness != inexact {
			found = ^conceptSet(0)
		}
	}
	return result, found
}

func allMatches(files []*candidate) (all []*match) {
	for _, c := range files {
		all = append(all, c.matches...)
	}
	return all
}

func (f *finder) byRank(a, b *match) int {
	return cmp.Or(f.testsFirst(a.isTest(), b.isTest()), cmp.Compare(b.exactness, a.exactness), cmp.Compare(b.score, a.score))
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

// favourUsed reorders the best matches by how many files use each, or could.
func (f *finder) favourUsed(matches []*match) {
	mentions := map[string]int{}
	for _, m := range matches {
		m.score *= popularity(f.importers(m.file.File))
		if hasPrivateOwner(m) {
			m.score *= privateFactor
		}
		// A member's name says little about who uses that member.
		if s := m.symbol; s != nil && !s.Kind.IsTitle() && s.Kind != facts.Field && s.Kind != facts.Method && !s.Has(facts.Nested) {
			name := s.ShortName()
			if mentions[name] == 0 {
				mentions[name] = max(1, f.snapshot.MentionCount(name))
			}
			m.score *= popularity(mentions[name] - 1)
		}
	}
	slices.SortStableFunc(matches, f.byRank)
}

func hasPrivateOwner(m *match) bool {
	if m.symbol == nil || !m.symbol.Has(facts.Exported) || m.symbol.Kind.IsTitle() {
		return false
	}
	owner, isMember := m.symbol.Parts()[0], m.symbol.IsQualified()
	symbols := m.file.source.Facts().Symbols
	at := slices.IndexFunc(symbols, func(s facts.Symbol) bool { return s.Name == owner && !s.Has(facts.Reopens) })
	return isMember && at >= 0 && !symbols[at].Has(facts.Exported)
}

// matchScore favours a name that is all of the query and nothing else, and a
// symbol that has all of it, best in its head or on one line.
func (f *finder) matchScore(m *match) float64 {
	all := f.share(m.concepts())
	return nameWeight*(f.share(m.inName)*(1+m.precision)+f.share(m.inOwner&^m.inName))/2 +
		coverWeight*all*all + headWeight*f.share(m.inHead|m.inName) + f.lineScore(m.line.occurrence, m.inName)
}

// symbolStanding is how likely a symbol of its sort is to be the one sought.
func symbolStanding(s *facts.Symbol) float64 {
	factor := 1.0
	switch {
	case s == nil || s.Kind.IsTitle():
		return outsideFactor
	case s.Kind == facts.Field || s.Kind == facts.Constructor || s.Has(facts.Nested):
		factor = memberFactor
	case s.Kind == facts.Variable || s.Kind == facts.Constant || s.Kind == facts.Module:
		factor = valueFactor
	}
	if !s.Has(facts.Exported) {
		factor *= privateFactor
	}
	if s.Has(facts.Prototype | facts.Reopens) {
		factor *= prototypeFactor
	}
	return factor
}
