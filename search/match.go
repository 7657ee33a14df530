package search

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// exactness is how nearly a name is the whole query. It outranks any score.
type exactness uint8

const (
	inexact   exactness = iota
	guessed             // the query may be half of it, or a typo for it
	respelt             // the same but for case and underscores
	identical           // the query is the name, or a tail of it
)

// A matcher finds a phrase in names and in text. It is for one goroutine.
type matcher struct {
	*phrase
	sieve  sieve
	seen   map[string]conceptSet // by part
	buffer []byte
}

// matcher must be called after the phrase has all its variants.
func (p *phrase) matcher() *matcher {
	m := &matcher{phrase: p, seen: map[string]conceptSet{}}
	for _, c := range p.concepts {
		for _, v := range c.variants {
			m.sieve.add(rootOf(v.term))
		}
	}
	for _, w := range p.words {
		m.sieve.add(w.text)
		for _, like := range w.likes {
			m.sieve.add(like)
		}
	}
	return m
}

// A sieve passes the places in a text where one of some strings may start, in
// any case, going by their first bytes. Each string has a bit in the masks.
type sieve struct {
	masks [3][256]uint64
	count int
}

func (s *sieve) add(text string) {
	bit := uint64(1) << (s.count % 64)
	s.count++
	for _, form := range []string{strings.ToLower(text), strings.ToUpper(text)} {
		for at := range s.masks {
			if at < len(form) {
				s.masks[at][form[at]] |= bit
				continue
			}
			for c := range s.masks[at] {
				s.masks[at][c] |= bit
			}
		}
	}
}

// next returns the first place that passes, from an offset on, or len(text).
// The last two bytes always pass.
func (s *sieve) next(text string, at int) int {
	for ; at+2 < len(text); at++ {
		if s.masks[0][text[at]]&s.masks[1][text[at+1]]&s.masks[2][text[at+2]] != 0 {
			break
		}
	}
	return at
}

func (m *matcher) exactness(file *index.File, s *facts.Symbol) exactness {
	if s.HasTail(m.name) {
		return identical
	}
	if hasTail(m.name, s.Name, '.') && isModule(file, m.name[:len(m.name)-len(s.Name)-1]) {
		return identical
	}
	m.buffer = words.AppendFolded(m.buffer[:0], s.Name)
	if rest := len(m.buffer) - len(m.folded); m.folded != "" && rest >= 0 &&
		string(m.buffer[rest:]) == m.folded && (rest == 0 || m.buffer[rest-1] == '.') {
		return respelt
	}
	if slices.Contains(m.likes(), s.ShortName()) {
		return guessed
	}
	return inexact
}

// isModule reports whether qualifier names the file's package, module or folder.
func isModule(file *index.File, qualifier string) bool {
	dotted := strings.ReplaceAll(qualifier, "/", ".")
	return slices.ContainsFunc([]string{file.Package, strings.TrimSuffix(file.Path, path.Ext(file.Path)), path.Dir(file.Path)},
		func(module string) bool { return hasTail(strings.ReplaceAll(module, "/", "."), dotted, '.') })
}

func hasTail(text, tail string, separator byte) bool {
	rest, ok := strings.CutSuffix(text, tail)
	return ok && (rest == "" || rest[len(rest)-1] == separator)
}

// matchPart returns the concepts that one part of a word counts as.
func (m *matcher) matchPart(part string) conceptSet {
	if m.sieve.next(part[:min(len(part), 3)], 0) > 0 {
		return 0
	}
	set, known := m.seen[part]
	if !known {
		term := termOf(part)
		for i, c := range m.concepts {
			if slices.ContainsFunc(c.variants, func(v variant) bool { return v.term == term }) {
				set |= 1 << i
			}
		}
		m.seen[part] = set
	}
	return set
}

// matchWhole returns the concepts of the query's words that text is, whole.
func (m *matcher) matchWhole(text string) (set conceptSet) {
	for _, w := range m.words {
		if len(text) == len(w.text) && strings.EqualFold(text, w.text) || slices.Contains(w.likes, text) {
			set |= w.concepts
		}
	}
	return set
}

// matchName returns the concepts in a name, and the share of its parts that
// are among them.
func (m *matcher) matchName(name string) (set conceptSet, precision float64) {
	var matched, total float64
	for part := range parts(name, true) {
		total++
		if found := m.matchPart(part); found != 0 {
			set |= found
			matched++
		}
	}
	if whole := m.matchWhole(name); whole != 0 {
		return set | whole, 1
	}
	return set, matched / max(total, 1)
}

// An occurrence is a place in a text that has some of the query.
type occurrence struct {
	at       int
	concepts conceptSet
	whole    conceptSet // those that it has as a whole word of the query
}

// occurrences visits, in order, the places where text has some of the query;
// then those that have it in a legacy encoding.
func (m *matcher) occurrences(text string, visit func(occurrence)) {
	for at := m.sieve.next(text, 0); at < len(text); at = m.sieve.next(text, at+1) {
		if part, whole := m.matchAt(text, at); part|whole != 0 {
			visit(occurrence{at, part | whole, whole})
		}
	}
	if utf8.RuneCountInString(m.name) == len(m.name) || utf8.ValidString(text) {
		return
	}
	format := textfile.Detect(text)
	for at, word := range words.All(text) {
		if !utf8.ValidString(word) {
			if set, _ := m.matchName(format.Decode(word)); set != 0 {
				visit(occurrence{at: at, concepts: set})
			}
		}
	}
}

// matchAt returns the concepts of the part and of the word that start at an offset.
func (m *matcher) matchAt(text string, at int) (part, whole conceptSet) {
	const reach = 200 // keeps the work linear in an endless word
	text = text[:min(len(text), at+reach)]
	class, size := classAt(text, at)
	if class == ideograph {
		_, next := utf8.DecodeRuneInString(text[at+size:])
		return m.matchPart(text[at:at+size]) | m.matchPart(text[at:at+size+next]), 0
	}
	if at == 0 || !words.IsWordByte(text[at-1]) {
		end := at
		for end < len(text) && words.IsWordByte(text[end]) {
			end++
		}
		whole = m.matchWhole(text[at:end])
	} else if !startsPart(text, at) {
		return 0, 0
	}
	return m.matchPart(text[at:partEnd(text, at)]), whole
}
