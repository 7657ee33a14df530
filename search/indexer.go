package search

import (
	"path/filepath"
	"strconv"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"

	"code-mcp/index"
	"code-mcp/index/words"
)

// A field is one view of a file in Bleve.
type field uint8

const (
	inText  field = iota // every word
	inNames              // the names that it declares
	inPath
	fieldCount
)

func (f field) String() string { return [fieldCount]string{"text", "names", "path"}[f] }

// An indexer makes the Bleve index of one segment: a document for each file,
// whose ID is the file's number. The index has already counted the file's
// words, so each distinct word is split and stemmed once for the segment.
type indexer struct {
	documents []*document.Document

	parts     *words.Vocabulary // as written
	terms     *words.Vocabulary
	partTerms []words.ID // by part
	wordTerms []words.ID // the terms of each word, end to end
	wordEnds  []uint32   // by word

	tallies     [fieldCount]tally
	frequencies map[uint32]*bleve.TokenFreq
}

// NewIndexer is the [index.Options] Companion that [Find] needs.
func NewIndexer() index.Companion {
	return &indexer{
		parts: words.NewVocabulary(), terms: words.NewVocabulary(),
		wordEnds: []uint32{0}, frequencies: map[uint32]*bleve.TokenFreq{},
	}
}

// A tally counts the terms of one field of one file.
type tally struct {
	counts []uint32 // by term
	seen   []words.ID
}

func (t *tally) add(term words.ID, count uint32) {
	for int(term) >= len(t.counts) {
		t.counts = append(t.counts, 0)
	}
	if t.counts[term] == 0 {
		t.seen = append(t.seen, term)
	}
	t.counts[term] += count
}

func (x *indexer) Add(f *index.File, vocabulary *words.Vocabulary, uses []words.Use) {
	for id := len(x.wordEnds) - 1; id < vocabulary.Len(); id++ {
		if word := vocabulary.Word(words.ID(id)); !isNoise(word) {
			x.wordTerms = x.appendTerms(x.wordTerms, word)
		}
		x.wordEnds = append(x.wordEnds, uint32(len(x.wordTerms)))
	}
	for _, use := range uses {
		for _, term := range x.wordTerms[x.wordEnds[use.Word]:x.wordEnds[use.Word+1]] {
			if use.Count > 0 {
				x.tallies[inText].add(term, use.Count)
			}
			if use.Roles&words.Declared != 0 {
				x.tallies[inNames].add(term, 1)
			}
		}
	}
	for _, term := range x.appendTerms(nil, f.Path) {
		x.tallies[inPath].add(term, 1)
	}
	doc := document.NewDocument(strconv.Itoa(len(x.documents)))
	for name := range fieldCount {
		doc.AddField(x.takeField(name))
	}
	x.documents = append(x.documents, doc)
}

func (x *indexer) appendTerms(to []words.ID, text string) []words.ID {
	for part := range parts(text, true) {
		id := x.parts.Add(part)
		if int(id) == len(x.partTerms) {
			x.partTerms = append(x.partTerms, x.terms.Add(termOf(part)))
		}
		to = append(to, x.partTerms[id])
	}
	return to
}

// takeField empties a tally into a field.
func (x *indexer) takeField(name field) *analyzedField {
	t := &x.tallies[name]
	analyzed := &analyzedField{name: name, terms: make(bleve.TokenFrequencies, len(t.seen))}
	for _, term := range t.seen {
		analyzed.terms[x.terms.Word(term)] = x.frequency(t.counts[term])
		analyzed.length += int(t.counts[term])
		t.counts[term] = 0
	}
	t.seen = t.seen[:0]
	return analyzed
}

// frequency shares one value among all the terms of a count, since Bleve takes
// a term from the map's key.
func (x *indexer) frequency(count uint32) *bleve.TokenFreq {
	shared := x.frequencies[count]
	if shared == nil {
		shared = &bleve.TokenFreq{}
		shared.SetFrequency(int(count))
		x.frequencies[count] = shared
	}
	return shared
}

func (x *indexer) Write(dir string) error {
	if len(x.documents) == 0 {
		return nil
	}
	builder, err := scorch.NewBuilder(map[string]any{
		"path": dir, "buildPathPrefix": filepath.Dir(dir),
		"batchSize": len(x.documents) + 1, // one Bleve segment, and no merge
	})
	if err != nil {
		return err
	}
	for _, doc := range x.documents {
		if err := builder.Index(doc); err != nil {
			return err
		}
	}
	*x = indexer{}
	return builder.Close()
}

// An analyzedField gives Bleve terms that are already counted. Nothing else is
// kept: no text, no positions, no doc values.
type analyzedField struct {
	name   field
	terms  bleve.TokenFrequencies
	length int
}

func (f *analyzedField) Name() string                                     { return f.name.String() }
func (f *analyzedField) Options() bleve.FieldIndexingOptions              { return bleve.IndexField }
func (f *analyzedField) AnalyzedLength() int                              { return f.length }
func (f *analyzedField) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.terms }
func (f *analyzedField) Analyze()                                         {}
func (f *analyzedField) Value() []byte                                    { return nil }
func (f *analyzedField) ArrayPositions() []uint64                         { return nil }
func (f *analyzedField) EncodedFieldType() byte                           { return 't' }
func (f *analyzedField) NumPlainTextBytes() uint64                        { return 0 }
func (f *analyzedField) Size() int                                        { return 0 }
