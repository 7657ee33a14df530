package index

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"code-mcp/index/codec"
	"code-mcp/index/words"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// A Companion builds a second index of one segment's files, in the same pass.
// What it writes is committed and dropped together with the segment, so the two
// can never disagree. [Snapshot.Parts] leads back to it.
type Companion interface {
	// Add takes the files in the order of their numbers, from 0. The words are
	// valid only during the call, and their IDs hold for the whole segment.
	Add(f *File, vocabulary *words.Vocabulary, uses []words.Use)
	// Write creates the folder dir.
	Write(dir string) error
}

// A builder writes one segment.
type builder struct {
	member
	dir       string
	data      *os.File
	out       *codec.BlockWriter
	batch     *words.Batch
	companion Companion // may be nil
	weight    int64
	scratch   []byte
}

func (s *store) newBuilder(newCompanion func() Companion) (*builder, error) {
	b := &builder{batch: words.NewBatch()}
	b.member = member{id: fmt.Sprintf("%016x", rand.Uint64()), checked: time.Now().UnixNano(), segment: &segment{}}
	if newCompanion != nil {
		b.companion, b.member.companion = newCompanion(), true
	}
	b.dir = s.segmentDir(b.id)
	if err := os.Mkdir(b.dir, 0o700); err != nil {
		return nil, err
	}
	data, err := os.Create(filepath.Join(b.dir, dataName))
	b.data, b.out = data, codec.NewBlockWriter(data)
	return b, err
}

// add indexes a file and returns its record, or nil if it has vanished.
func (b *builder) add(j *job, repo *Repo) *File {
	f := File{
		Path: j.Path, Skipped: j.Skip, Size: j.Size, Test: lexers.IsTest(j.Path),
		modTime: j.ModTime, changeTime: j.ChangeTime,
	}
	if f.Skipped == "" {
		if source, err := repo.readSource(j.Path); isMissing(err) {
			return nil
		} else if err != nil {
			f.Skipped = skipReason(err)
		} else {
			b.addSource(&f, source)
		}
	}
	b.weight += weight(f.Size, f.Skipped != "")
	b.files = append(b.files, f)
	uses := b.batch.EndFile()
	if b.companion != nil {
		b.companion.Add(&f, b.batch.Vocabulary, uses)
	}
	return &f
}

func skipReason(err error) string {
	if reason, ok := errors.AsType[notText](err); ok {
		return string(reason)
	}
	return unreadable
}

func (b *builder) addSource(f *File, source *Source) {
	text := source.Text
	f.hash = source.hash()
	if f.Skipped = whyBuildOutput(f.Path, text); f.Skipped != "" {
		return
	}
	if source.Language.IsIndexed() {
		scanned := scanOrNil(source)
		if scanned == nil {
			f.Skipped = unscanned
			return
		}
		f.Language = source.Language.Name
		b.addFacts(f, scanned)
	}
	if text != "" {
		f.Lines = textfile.LineAt(text, len(text)-1)
	}
	f.Generated = isGenerated(f.Path, text)
	f.Words = b.batch.Mention(strings.TrimPrefix(text, textfile.BOM))
	if !utf8.ValidString(text) {
		b.mentionDecoded(text)
	}
}

// mentionDecoded lets a query, which is UTF-8, meet words in a legacy encoding.
func (b *builder) mentionDecoded(text string) {
	format := textfile.Detect(text)
	for _, word := range words.All(text) {
		if !utf8.ValidString(word) {
			b.batch.Mention(format.Decode(word))
		}
	}
}

// scanOrNil keeps a fault in a scanner from stopping the index.
func scanOrNil(source *Source) *facts.File {
	defer func() { _ = recover() }()
	return source.Facts()
}

func (b *builder) addFacts(f *File, scanned *facts.File) {
	f.Package = strings.Clone(scanned.Package) // or it would keep the whole text alive
	f.Symbols, f.Partial = len(scanned.Symbols), scanned.Problem != nil
	b.scratch = codec.AppendFacts(b.scratch[:0], scanned)
	f.facts = b.out.Write(b.scratch)
	for i := range scanned.Symbols {
		if symbol := &scanned.Symbols[i]; !symbol.Kind.IsTitle() {
			b.batch.Mark(symbol.ShortName(), words.Declared)
		}
	}
	for _, imported := range scanned.Imports {
		for _, word := range wordsOf(imported.Path) {
			b.batch.Mark(word, words.Imported)
		}
		for _, word := range words.All(imported.Name) {
			b.batch.Mark(word, words.Imported)
		}
	}
}

// wordsOf returns the words of text, or the empty word if it has none.
func wordsOf(text string) []string {
	var all []string
	for _, word := range words.All(text) {
		all = append(all, word)
	}
	if all == nil {
		return []string{""}
	}
	return all
}

// finish completes the segment on disk. No manifest names it yet.
func (b *builder) finish() (err error) {
	b.words = b.batch.Write(b.out)
	b.batch = nil // the companion is about to need the memory
	b.table = b.writeTable(b.out)
	if err := errors.Join(b.out.Flush(), b.data.Close()); err != nil {
		return err
	}
	if b.companion != nil {
		if err := b.companion.Write(filepath.Join(b.dir, companionName)); err != nil {
			return err
		}
	}
	b.seals, err = sealFolder(b.dir)
	return err
}

// abandon gives back the space of a segment that could not be finished.
func (b *builder) abandon() {
	_ = b.data.Close()
	_ = os.RemoveAll(b.dir)
}
