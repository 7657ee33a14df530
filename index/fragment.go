package index

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"code-mcp/index/words"
)

// MayHold returns, sorted by path, the files that may have a fragment of every
// list inside some word, whatever its case and underscores. It errs only toward
// more files, and includes those whose words are not indexed. The most telling
// list should come first.
func (s *Snapshot) MayHold(lists [][]string) []*File {
	if len(lists) == 0 {
		return s.files
	}
	found := make([][]*File, len(s.parts))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, part := range s.parts {
		workers.Go(func() error {
			found[i] = part.mayHold(lists)
			return nil
		})
	}
	_ = workers.Wait() // damage is noted in the snapshot
	return slices.SortedFunc(slices.Values(slices.Concat(found...)), byPath)
}

func (p *Part) mayHold(lists [][]string) (files []*File) {
	spellings, err := p.words.ReadSpellings(p.data)
	if err != nil {
		p.Discard(err)
		return nil
	}
	for number := range p.files {
		if f := p.File(number); f != nil {
			files = append(files, f)
		}
	}
	for _, fragments := range lists {
		if indexedBytes(files) < int64(len(spellings)) {
			break // reading them costs less than narrowing further
		}
		if holds := p.holdingAny(spellings, fragments, len(files)); holds != nil {
			files = slices.DeleteFunc(files, func(f *File) bool { return f.Words > 0 && !holds[f.number] })
		}
	}
	return files
}

func indexedBytes(files []*File) (total int64) {
	for _, f := range files {
		if f.Words > 0 {
			total += f.Size
		}
	}
	return total
}

// holdingAny tells, by number, the files that have one of the fragments. It
// gives up and returns nil if they are in more than limit words.
func (p *Part) holdingAny(spellings words.Spellings, fragments []string, limit int) []bool {
	var whole []string
	for _, fragment := range fragments {
		for word := range spellings.Containing(fragment) {
			if whole = append(whole, word); len(whole) > limit {
				return nil
			}
		}
	}
	holds := make([]bool, len(p.files))
	for _, word := range whole {
		p.each(words.Query{Word: word, Role: words.Mentioned, AnySpelling: true}, func(f *File) { holds[f.number] = true })
	}
	return holds
}
