package search

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/lexers/facts"
)

// A candidate is a file that matches some of the query.
type candidate struct {
	*index.File
	score float64
	has   [fieldCount]conceptSet
	// named is the most that its symbols' exactness can be.
	named exactness

	turn int     // which field of which concept was last scored
	best float64 // what that has added so far

	// These are set once the file is examined.
	source  *index.Source
	matches []*match
}

func (c *candidate) concepts() conceptSet { return c.has[inText] | c.has[inNames] | c.has[inPath] }

// corpus is what BM25 needs to know of all files.
type corpus struct{ files, meanWords, meanSymbols float64 }

func measure(files []*index.File) corpus {
	var sources, words, symbols int
	for _, f := range files {
		if f.Language != "" {
			sources, words, symbols = sources+1, words+f.Words, symbols+f.Symbols
		}
	}
	return corpus{float64(len(files)), float64(words+1) / float64(sources+1), float64(symbols+1) / float64(sources+1)}
}

// rarity is BM25's inverse document frequency.
func (c corpus) rarity(files int) float64 {
	return math.Log(1 + (c.files-float64(files)+0.5)/(float64(files)+0.5))
}

// strength is BM25's term frequency, times the field's weight.
func (c corpus) strength(in field, p posting) float64 {
	weight, length := pathWeight, 1.0
	switch in {
	case inText:
		weight, length = 1, 1-textLength+textLength*float64(p.file.Words)/c.meanWords
	case inNames:
		weight, length = namesWeight, 1-namesLength+namesLength*float64(p.file.Symbols)/c.meanSymbols
	}
	count := float64(p.count)
	return weight * count * (saturation + 1) / (count + saturation*length)
}

func (f *finder) candidate(file *index.File) *candidate {
	c := f.files[file]
	if c == nil {
		c = &candidate{File: file}
		f.files[file] = c
	}
	return c
}

// rankFiles returns the matching files in scope, best first.
func (f *finder) rankFiles() []*candidate {
	for i := range f.concepts {
		f.scoreConcept(i)
	}
	f.scoreWords()
	f.markNamed()
	f.creditTested()
	matcher := f.matcher()
	ranked := make([]*candidate, 0, len(f.files))
	for _, c := range f.files {
		if f.inScope(c.Path) {
			c.score = (c.score + f.nameBonus(c, matcher)) * f.standing(c.File, c.Test)
			ranked = append(ranked, c)
		}
	}
	slices.SortFunc(ranked, func(a, b *candidate) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return strings.Compare(a.Path, b.Path)
	})
	return ranked
}

// scoreConcept adds, to each file, its best variant of the concept in each field.
func (f *finder) scoreConcept(i int) {
	c := f.concepts[i]
	own := f.postings(c.variants[0].term)
	c.found = len(own[inText])+len(own[inPath]) > 0
	c.rarity = f.corpus.rarity(len(own[inText]))
	f.addCompletions(c)
	for in := range fieldCount {
		rarest := f.corpus.rarity(len(own[in]))
		for n, v := range c.variants {
			postings := own[in]
			if n > 0 {
				postings = f.reader.postings(in, v.term)
			}
			f.scorePostings(i, in, postings, v.weight*min(rarest, f.corpus.rarity(len(postings))))
		}
	}
}

func (f *finder) postings(term string) (all [fieldCount][]posting) {
	for in := range fieldCount {
		all[in] = f.reader.postings(in, term)
	}
	return all
}

func (f *finder) scorePostings(concept int, in field, postings []posting, weight float64) {
	turn := 1 + concept*int(fieldCount) + int(in)
	for _, p := range postings {
		c := f.candidate(p.file)
		if c.turn != turn {
			c.turn, c.best = turn, 0
		}
		if score := weight * f.corpus.strength(in, p); score > c.best {
			c.score, c.best = c.score+score-c.best, score
		}
		c.has[in] |= 1 << concept
	}
}

// scoreWords rewards the files that have a word whole, or declare it. Whole
// words are in the index's own table, which spares Bleve most distinct terms.
func (f *finder) scoreWords() {
	var unknown []*word
	for _, w := range f.words {
		mentioned := f.scoreWhole(w, wholeWeight)
		if !mentioned && (w.compound || !f.allFound(w.concepts)) {
			unknown = append(unknown, w)
		}
	}
	for _, w := range f.joined {
		f.scoreWhole(w, joinedWeight)
	}
	f.guess(unknown)
}

func (f *finder) allFound(set conceptSet) bool {
	for i := range set.all() {
		if !f.concepts[i].found {
			return false
		}
	}
	return true
}

// scoreWhole reports whether any file has the word.
func (f *finder) scoreWhole(w *word, weight float64) bool {
	mentioning := f.lookup(w.text, words.Mentioned)
	if len(mentioning) == 0 {
		return false
	}
	rarity := f.corpus.rarity(len(mentioning))
	for _, file := range mentioning {
		c := f.candidate(file)
		if w.compound || c.has[inText]&w.concepts == 0 {
			c.score += weight * rarity
		}
		c.has[inText] |= w.concepts
	}
	for _, file := range f.lookup(w.text, words.Declared) {
		f.candidate(file).score += weight * namedWeight * rarity
	}
	return true
}

func (f *finder) lookup(word string, role words.Role) []*index.File {
	return f.snapshot.Lookup(words.Query{Word: word, Role: role, AnySpelling: true})
}

// markNamed marks the files that declare the query, read as one name.
func (f *finder) markNamed() {
	mark := func(files []*index.File, exact exactness) {
		for _, file := range files {
			c := f.candidate(file)
			c.named, c.score = max(c.named, exact), max(c.score, 0.01) // an operator has no words to score
		}
	}
	for _, short := range facts.ShortNames(f.name) {
		mark(f.snapshot.Declaring(short), identical)
	}
	mark(f.lookup(facts.ShortNames(f.folded)[0], words.Declared), respelt)
	for _, like := range f.likes() {
		mark(f.snapshot.Declaring(like), guessed)
	}
}

// creditTested gives each file a share of the score of the tests that are named
// after it, because tests say in words what the code does.
func (f *finder) creditTested() {
	if f.Tests || f.isName {
		return
	}
	tested := map[string]float64{}
	for _, c := range f.files {
		if c.Test {
			name := testedName(c.Path)
			tested[name] = max(tested[name], c.score)
		}
	}
	for _, c := range f.files {
		if !c.Test {
			c.score += testedWeight * (max(c.score, tested[moduleName(c.Path)]) - c.score)
		}
	}
}

// testedName is the moduleName of the file that a test is likely to be about.
func testedName(test string) string {
	name := strings.TrimPrefix(moduleName(test), "test_")
	for _, ending := range []string{"_test", "_spec", "Tests", "Test", "Spec"} {
		name = strings.TrimSuffix(name, ending)
	}
	return name
}

// nameBonus rewards a file for how much of its own name the query has.
func (f *finder) nameBonus(c *candidate, m *matcher) float64 {
	if c.has[inPath] == 0 {
		return 0
	}
	name := moduleName(c.Path)
	set, precision := m.matchName(name)
	bonus := stemWeight * precision * f.rarity(set)
	if m.matchWhole(name) != 0 {
		bonus += calledBonus
	}
	return bonus
}

// moduleName is the name by which other files know this one.
func moduleName(file string) string {
	dir, base := path.Split(file)
	name, _, _ := strings.Cut(strings.TrimLeft(base, "."), ".")
	if dir != "" && (name == "index" || name == "__init__" || name == "mod") {
		return path.Base(dir)
	}
	return name
}

// standing is how likely a file of its sort is to be the one that is sought.
func (f *finder) standing(file *index.File, test bool) float64 {
	factor := 1.0
	switch {
	case f.Tests && !test:
		factor = testFactor * testFactor
	case !f.Tests && test:
		factor = testFactor
	case isAside(file.Path):
		factor = asideFactor
	}
	if file.Generated || file.Skipped != "" {
		factor *= generatedFactor
	}
	if !file.IsProgram() {
		factor *= proseFactor
	}
	if slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".pyi"}, path.Ext(file.Path)) || strings.HasSuffix(file.Path, ".d.ts") {
		factor *= headerFactor
	}
	return factor
}

// isAside reports whether a file lies beside the project's own code.
func isAside(file string) bool {
	dir, _ := path.Split(file)
	for folder := range strings.SplitSeq(dir, "/") {
		switch folder {
		case "vendor", "third_party", "node_modules", "_vendor", "examples", "example", "samples", "docs", "doc",
			"benchmarks", "bench", "testdata", "fixtures", "testing", "mocks":
			return true
		}
	}
	return false
}

// popularity is a factor of 1 or more for something that many files use.
func popularity(files int) float64 { return 1 + usedWeight*math.Log2(1+float64(min(files, 255))) }

// importers estimates how many files import this one, from the words of imports.
func (f *finder) importers(file *index.File) int {
	if file.Language == "" {
		return 0
	}
	name := moduleName(file.Path)
	if file.Package == path.Base(path.Dir(file.Path)) { // the folder is what is imported
		name = file.Package
	}
	return len(f.snapshot.Importing(name))
}
