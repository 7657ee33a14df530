package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"code-mcp/index/words"
)

// exactness is how nearly a name is the whole query. It outranks any score.
type exactness uint8

const (
	inexact   exactness = iota
	guessed             // the query may be half of it, or a typo for it
	respelt             // the same but for case and underscores
	identical           // the query is the name, or a tail of it
)

// A namer tells how exact a name is.
type namer struct {
	name, folded string
	likes        []string
	buffer       []byte
}

func (f *finder) namer() *namer {
	names := f.names()
	return &namer{name: f.name, folded: words.Fold(names[0]), likes: names[1:]}
}

func (n *namer) exactness(full, short string) exactness {
	if hasTail(full, n.name, '.') {
		return identical
	}
	n.buffer = words.AppendFolded(n.buffer[:0], full)
	if len(n.buffer) >= len(n.folded) && n.folded != "" && hasTail(string(n.buffer), n.folded, '.') {
		return respelt
	}
	if slices.Contains(n.likes, short) {
		return guessed
	}
	return inexact
}

func hasTail(text, tail string, separator byte) bool {
	rest, ok := strings.CutSuffix(text, tail)
	return ok && (rest == "" || rest[len(rest)-1] == separator)
}

// matchPart returns the concepts that one part of a word counts as.
func (p *phrase) matchPart(part string) (set conceptSet) {
	if !p.mayMatch(part) {
		return 0
	}
	set, known := p.matched[part]
	if !known {
		term := termOf(part)
		for i, c := range p.concepts {
			if slices.ContainsFunc(c.variants, func(v variant) bool { return v.term == term }) {
				set |= 1 << i
			}
		}
		p.matched[part] = set
	}
	return set
}

// mayMatch spares most parts the stemmer: no stem differs in its first letters.
func (p *phrase) mayMatch(part string) bool {
	if part[0] >= utf8.RuneSelf || len(part) > 1 && part[1] >= utf8.RuneSelf {
		return true
	}
	for _, c := range p.concepts {
		for _, v := range c.variants {
			if v.term[0] == part[0]|0x20 && (len(v.term) < 2 || len(part) < 2 || v.term[1] == part[1]|0x20) {
				return true
			}
		}
	}
	return false
}

// matchName returns the concepts in a name, and the share of its parts that
// are among them.
func (p *phrase) matchName(name string) (set conceptSet, precision float64) {
	var matched, total float64
	for part := range parts(name, true) {
		total++
		if found := p.matchPart(part); found != 0 {
			set |= found
			matched++
		}
	}
	for _, w := range p.words {
		if w.concepts&^set != 0 && (strings.EqualFold(name, w.text) || slices.Contains(w.likes, name)) {
			return set | w.concepts, 1
		}
	}
	return set, matched / max(total, 1)
}

// An occurrence is a place in a text that has some of the query.
type occurrence struct {
	at       int
	concepts conceptSet
}

// maxOccurrences bounds the work on one term in one file.
const maxOccurrences = 2000

// occurrences returns, in order, where text has the wanted concepts.
func (p *phrase) occurrences(text string, wanted conceptSet) []occurrence {
	p.lowered = appendLower(p.lowered[:0], text)
	var all []occurrence
	search := func(needle string, check func(at int) conceptSet) {
		for from, count := 0, 0; count < maxOccurrences; count++ {
			next := indexFrom(p.lowered, needle, from)
			if next < 0 {
				return
			}
			if set := check(next); set != 0 {
				all = append(all, occurrence{next, set})
			}
			from = next + len(needle)
		}
	}
	for i := range wanted.all() {
		for _, v := range p.concepts[i].variants {
			search(rootOf(v.term), func(at int) conceptSet { return p.matchAt(text, at) })
		}
	}
	for _, w := range p.words {
		for _, whole := range append([]string{w.text}, w.likes...) {
			if needle := string(appendLower(nil, whole)); w.concepts&wanted != 0 {
				search(needle, func(at int) conceptSet {
					if end := at + len(needle); at > 0 && isASCIIWordByte(text[at-1]) || end < len(text) && isASCIIWordByte(text[end]) {
						return 0
					}
					return w.concepts
				})
			}
		}
	}
	slices.SortFunc(all, func(a, b occurrence) int { return a.at - b.at })
	return all
}

func isASCIIWordByte(c byte) bool { return c < utf8.RuneSelf && words.IsWordByte(c) }

// matchAt returns the concepts of the part that starts at an offset, if one does.
func (p *phrase) matchAt(text string, at int) (set conceptSet) {
	class, size := classAt(text, at)
	if class == ideograph {
		_, next := utf8.DecodeRuneInString(text[at+size:])
		return p.matchPart(text[at:at+size]) | p.matchPart(text[at:at+size+next])
	}
	if at > 0 {
		_, before := utf8.DecodeLastRuneInString(text[:at])
		if previous, _ := classAt(text, at-before); previous != separator && partEnd(text, at-before) != at {
			return 0
		}
	}
	return p.matchPart(text[at:partEnd(text, at)])
}
