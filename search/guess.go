package search

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"code-mcp/index/words"
	"code-mcp/lexers/facts"
)

const (
	maxCompletions = 6
	maxLikes       = 8
	maxNearest     = 5
	maxFarEdits    = 6
)

// addCompletions lets a part stand for the longer ones that it begins. In a
// longer query that is mostly noise, unless the part itself occurs nowhere.
func (f *finder) addCompletions(c *concept) {
	if len(c.part) < 3 || c.found && len(f.concepts) > 2 {
		return
	}
	terms := f.reader.completions(strings.ToLower(c.part))
	slices.SortFunc(terms, shortestFirst)
	for _, term := range slices.Compact(terms) {
		if len(c.variants) <= maxCompletions && term != c.variants[0].term && len(f.reader.postings(inNames, term)) > 0 {
			c.variants = append(c.variants, variant{term, completionWeight})
		}
	}
}

func shortestFirst(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// guess looks for what was meant by words that occur nowhere: first among whole
// names, then part by part among all terms.
func (f *finder) guess(unknown []*word) {
	f.findLikes(unknown)
	for _, w := range unknown {
		for _, name := range w.likes {
			f.scoreWhole(&word{text: name, concepts: w.concepts, compound: true}, typoWeight)
		}
		for i := range w.concepts.all() {
			f.correct(i)
		}
		if reading := f.reading(w); reading != "" {
			f.readAs[w.text] = reading
		}
	}
}

// reading says what was sought in place of an unknown word, if anything.
func (f *finder) reading(w *word) string {
	if len(w.likes) > 0 {
		return w.likes[0]
	}
	var found []string
	for i := range w.concepts.all() {
		switch c := f.concepts[i]; {
		case c.part[0] >= utf8.RuneSelf && c.found && w.compound:
			return "" // ideographs have no words to miss
		case c.found:
			found = append(found, c.part)
		case len(c.variants) > 1:
			found = append(found, rootOf(c.variants[1].term)+"*")
		}
	}
	return strings.Join(found, " ")
}

// allowedEdits is the size of a small typo in a word.
func allowedEdits(word string) int {
	switch length := utf8.RuneCountInString(word); {
	case length < 4 || length != len(word) && length < 6 || isNoise(word):
		return 0
	case length < 9:
		return 1
	}
	return 2
}

// findLikes gives each word the names that hold it or are a small typo away.
func (f *finder) findLikes(unknown []*word) {
	unknown = slices.DeleteFunc(slices.Clone(unknown), func(w *word) bool { return len(words.Fold(w.text)) < 4 })
	if len(unknown) == 0 {
		return
	}
	rulers := make([]ruler, len(unknown))
	for i, w := range unknown {
		rulers[i] = ruler{word: words.AppendFolded(nil, w.text), limit: allowedEdits(w.text)}
	}
	var folded []byte
	names := f.snapshot.Names(func(name string) bool {
		folded = words.AppendFolded(folded[:0], name)
		for i := range rulers {
			if rulers[i].resembles(folded) {
				return true
			}
		}
		return false
	})
	for i, w := range unknown {
		like := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !rulers[i].resembles(words.AppendFolded(nil, name))
		})
		w.likes = rulers[i].closest(like, maxLikes)
	}
}

// correct lets a concept that occurs nowhere stand for the commonest term that
// is a small typo away.
func (f *finder) correct(i int) {
	c := f.concepts[i]
	edits := allowedEdits(c.part)
	if c.found || edits == 0 || len(c.variants) > 1 {
		return
	}
	term, part := c.variants[0].term, strings.ToLower(c.part)
	terms := append(f.reader.neighbours(inText, term, edits), f.reader.neighbours(inPath, term, edits)...)
	for at := max(1, len(part)-5); at < len(part); at++ { // a typo in the ending spoils the stem
		terms = append(terms, termOf(part[:at]+part[at+1:]), termOf(part[:at-1]+part[at:at+1]+part[at-1:at]+part[at+1:]))
	}
	slices.Sort(terms)
	var best [fieldCount][]posting
	for _, term := range slices.Compact(terms) {
		if all := f.postings(term); len(term) > 2 && len(all[inText])+len(all[inPath]) > len(best[inText])+len(best[inPath]) {
			best, c.variants = all, append(c.variants[:1], variant{term, typoWeight})
		}
	}
	if len(c.variants) > 1 {
		c.rarity = f.corpus.rarity(len(best[inText]))
	}
	for in, postings := range best {
		f.scorePostings(i, field(in), postings, typoWeight*f.corpus.rarity(len(postings)))
	}
}

// nearestNames is the last resort, with a far wider idea of a typo.
func (f *finder) nearestNames() []string {
	r := ruler{word: []byte(facts.ShortNames(f.folded)[0])}
	r.limit = min(len(r.word)/2, maxFarEdits)
	var folded []byte
	names := f.snapshot.Names(func(name string) bool {
		if len(name) > 2*len(r.word)+r.limit { // too long even if half is underscores
			return false
		}
		folded = words.AppendFolded(folded[:0], name)
		return r.distance(folded) <= r.limit
	})
	return r.closest(names, maxNearest)
}

// A ruler measures how far folded names are from one folded word.
type ruler struct {
	word  []byte
	limit int
	rows  []int
}

func (r *ruler) resembles(name []byte) bool {
	return bytes.Contains(name, r.word) || r.distance(name) <= r.limit
}

// closest returns the first count names by distance, then by length.
func (r *ruler) closest(names []string, count int) []string {
	distances := make(map[string]int, len(names))
	for _, name := range names {
		distances[name] = r.distance(words.AppendFolded(nil, name))
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), shortestFirst(a, b))
	})
	return names[:min(count, len(names))]
}

// distance counts the insertions, deletions, replacements and swaps between the
// word and name, up to limit+1. It runs on every name of a project, so it gives
// up early and allocates nothing.
func (r *ruler) distance(name []byte) int {
	width, far := len(r.word)+1, r.limit+1
	if len(name) > len(r.word)+r.limit || len(name) < len(r.word)-r.limit {
		return far
	}
	if r.rows == nil {
		r.rows = make([]int, 3*width)
	}
	before, above, row := r.rows[:width], r.rows[width:2*width], r.rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i, c := range name {
		before, above, row = above, row, before
		row[0] = i + 1
		least := row[0]
		for j, w := range r.word {
			cost := above[j]
			if c != w {
				cost = 1 + min(cost, above[j+1], row[j])
			}
			if i > 0 && j > 0 && c == r.word[j-1] && name[i-1] == w {
				cost = min(cost, before[j-1]+1)
			}
			row[j+1], least = cost, min(least, cost)
		}
		if least >= far {
			return far
		}
	}
	return min(row[width-1], far)
}
