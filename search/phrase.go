package search

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"code-mcp/index/words"
	"code-mcp/internal/fault"
)

// The limits of a query.
const (
	maxQueryBytes = 2000
	maxConcepts   = 64
)

// A phrase is a query's text, taken apart.
type phrase struct {
	// name is the text read as a symbol's name, with dots between its owners.
	name     string
	folded   string  // the same without case, blanks, hyphens and underscores
	isName   bool    // the text is in one piece, so not a sentence
	words    []*word // without fillers, unless there is nothing else
	concepts []*concept
	// joined are neighbouring words run together, as a name would have them.
	joined []*word
}

// A word is an identifier in the query.
type word struct {
	text     string
	concepts conceptSet
	compound bool     // it has several parts, or none
	likes    []string // if it occurs nowhere, the names that it may stand for
}

// A concept is one part of a word, with the terms that count as it.
type concept struct {
	part     string
	variants []variant
	rarity   float64
	found    bool // in some file
}

type variant struct {
	term   string
	weight float64
}

// A conceptSet has a bit for each of a phrase's concepts.
type conceptSet uint64

func (s conceptSet) count() int { return bits.OnesCount64(uint64(s)) }

func (s conceptSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; s != 0 && yield(bits.TrailingZeros64(uint64(s))); s &= s - 1 {
		}
	}
}

func parsePhrase(text string) (*phrase, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, fault.New(fault.BadArgument, "the query is empty")
	}
	if len(text) > maxQueryBytes {
		return nil, fault.New(fault.BadArgument, "the query has %d bytes, over the limit of %d", len(text), maxQueryBytes)
	}
	p := &phrase{
		name:   asName(text),
		isName: !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r >= utf8.RuneSelf }),
	}
	p.folded = words.Fold(strings.NewReplacer(" ", "", "-", "").Replace(p.name))
	if p.addWords(text, p.isName); len(p.words) == 0 {
		p.addWords(text, true)
	}
	if len(p.concepts) > maxConcepts {
		return nil, fault.New(fault.BadArgument, "the query has %d words, over the limit of %d", len(p.concepts), maxConcepts)
	}
	return p, nil
}

// asName drops quotes and call brackets, and puts dots between a name's owners.
// A # that starts a name is part of it.
func asName(text string) string {
	name := strings.TrimSuffix(strings.Trim(text, "`\"'"), "()")
	if strings.HasPrefix(name, "#") {
		return name
	}
	return strings.NewReplacer("::", ".", ".#", ".#", "#", ".", "->", ".").Replace(name)
}

func (p *phrase) addWords(text string, withFillers bool) {
	var previous *word
	for _, text := range words.All(text) {
		w := &word{text: text}
		if withFillers || !isFiller(strings.ToLower(text)) {
			p.add(w)
		}
		if previous != nil && previous.concepts|w.concepts != 0 {
			p.joined = append(p.joined, &word{text: previous.text + text, concepts: previous.concepts | w.concepts, compound: true})
		}
		previous = w
	}
}

func (p *phrase) add(w *word) {
	var all []string
	if !isNoise(w.text) {
		all = slices.Collect(parts(w.text, false))
	}
	w.compound = len(all) != 1
	if len(all) == 0 {
		all = []string{w.text}
	}
	for _, part := range all {
		term := termOf(part)
		at := slices.IndexFunc(p.concepts, func(c *concept) bool { return c.variants[0].term == term })
		if at < 0 {
			at = len(p.concepts)
			p.concepts = append(p.concepts, &concept{part: part, variants: []variant{{term, 1}}})
		}
		w.concepts |= 1 << at
	}
	if !slices.ContainsFunc(p.words, func(known *word) bool { return known.text == w.text }) {
		p.words = append(p.words, w)
	}
}

// likes returns the names that the whole query may stand for.
func (p *phrase) likes() []string {
	if len(p.words) != 1 {
		return nil
	}
	return p.words[0].likes
}

// share is the part of the query that a set of concepts makes up, from 0 to 1.
// Rare concepts count more.
func (p *phrase) share(set conceptSet) float64 {
	if set == 0 {
		return 0
	}
	return p.rarity(set) / p.rarity(1<<len(p.concepts)-1)
}

func (p *phrase) rarity(set conceptSet) (sum float64) {
	for i := range set.all() {
		sum += p.concepts[i].rarity
	}
	return sum
}

// missing spells what found lacks. A pair of ideographs that overlaps a found
// one only straddles two words, and is not missed.
func (p *phrase) missing(found conceptSet) []string {
	var covered string
	for i, c := range p.concepts {
		if class, _ := classAt(c.part, 0); class == ideograph && found&(1<<i) != 0 {
			covered += c.part
		}
	}
	for i, c := range p.concepts {
		if strings.ContainsAny(c.part, covered) {
			found |= 1 << i
		}
	}
	return p.spell(^found)
}

// spell returns the words of the query that a set has, or the parts of a word
// that it has only in part.
func (p *phrase) spell(set conceptSet) (spelt []string) {
	for _, w := range p.words {
		if w.concepts&^set == 0 {
			spelt = append(spelt, w.text)
			continue
		}
		for i := range (w.concepts & set).all() {
			if part := p.concepts[i].part; !slices.Contains(spelt, part) {
				spelt = append(spelt, part)
			}
		}
	}
	return spelt
}
