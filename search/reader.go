package search

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"

	"code-mcp/index"
)

// A reader presents the Bleve indexes of a snapshot's segments as one, without
// the files that were replaced. It is for one goroutine. A segment that cannot
// be read is discarded, which sets the snapshot's error.
type reader struct{ shards []*shard }

type shard struct {
	part   *index.Part
	engine bleve.Index
	reader bleve.IndexReader
	// numbers turn Bleve's own document numbers into those of the files, plus
	// one. They are looked up as they are met.
	numbers []int32
	failed  bool
}

// A posting says how often a field of a file has a term.
type posting struct {
	file  *index.File
	count int
}

func openReader(snapshot *index.Snapshot) *reader {
	r := &reader{}
	for _, part := range snapshot.Parts() {
		r.shards = append(r.shards, &shard{part: part, numbers: make([]int32, part.Len())})
	}
	r.each((*shard).open)
	return r
}

func (s *shard) open() error {
	dir, err := s.part.CompanionDir()
	if err != nil {
		return err
	}
	engine, err := scorch.NewScorch(scorch.Name, map[string]any{"path": dir, "read_only": true}, nil)
	if err != nil {
		return err
	}
	if err := engine.Open(); err != nil {
		return err
	}
	s.engine = engine
	if s.reader, err = engine.Reader(); err != nil {
		return err
	}
	// Bleve opens a damaged index as an empty one.
	if count, err := s.reader.DocCount(); err != nil || int(count) != s.part.Len() {
		return errors.New("the search index lacks files")
	}
	return nil
}

func (r *reader) close() {
	for _, s := range r.shards {
		if s.reader != nil {
			_ = s.reader.Close()
		}
		if s.engine != nil {
			_ = s.engine.Close()
		}
	}
}

func (r *reader) each(read func(*shard) error) {
	for _, s := range r.shards {
		if s.failed {
			continue
		}
		if err := s.guard(read); err != nil {
			s.failed = true
			s.part.Discard(err)
		}
	}
}

// guard turns a panic into an error. Bleve maps its files into memory and trusts
// them, so damage shows as a bad index or a memory fault.
func (s *shard) guard(read func(*shard) error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("the search index is damaged: %v", problem)
		}
	}()
	return read(s)
}

// postings returns the files that have a term in a field.
func (r *reader) postings(in field, term string) (all []posting) {
	r.each(func(s *shard) error {
		docs, err := s.reader.TermFieldReader(context.Background(), []byte(term), in.String(), true, false, false)
		if err != nil {
			return err
		}
		defer func() { _ = docs.Close() }()
		for reused := new(bleve.TermFieldDoc); ; {
			doc, err := docs.Next(reused.Reset())
			if doc == nil {
				return err
			}
			file, err := s.file(doc.ID)
			if err != nil {
				return err
			}
			if file != nil {
				all = append(all, posting{file, int(doc.Freq)})
			}
		}
	})
	return all
}

func (s *shard) file(id bleve.IndexInternalID) (*index.File, error) {
	number := &s.numbers[id.Value()]
	if *number == 0 {
		external, err := s.reader.ExternalID(id)
		if err != nil {
			return nil, err
		}
		parsed, err := strconv.Atoi(external)
		if err != nil {
			return nil, err
		}
		*number = int32(parsed) + 1
	}
	return s.part.File(int(*number) - 1), nil
}

// completions returns the terms of names that start with prefix.
func (r *reader) completions(prefix string) []string {
	return r.terms(func(s *shard) (bleve.FieldDict, error) {
		return s.reader.FieldDictPrefix(inNames.String(), []byte(prefix))
	})
}

// neighbours returns the terms of a field that are within some edits of term.
func (r *reader) neighbours(in field, term string, edits int) []string {
	return r.terms(func(s *shard) (bleve.FieldDict, error) {
		return s.reader.(bleve.IndexReaderFuzzy).FieldDictFuzzy(in.String(), term, edits, "")
	})
}

// terms may give one term several times, and some that only replaced files had.
func (r *reader) terms(open func(*shard) (bleve.FieldDict, error)) (all []string) {
	r.each(func(s *shard) error {
		dictionary, err := open(s)
		if err != nil {
			return err
		}
		defer func() { _ = dictionary.Close() }()
		for {
			entry, err := dictionary.Next()
			if entry == nil {
				return err
			}
			all = append(all, entry.Term)
		}
	})
	return all
}
