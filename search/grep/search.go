package grep

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"code-mcp/index"
	"code-mcp/index/words"
)

// minFragment is the length below which part of a word narrows nothing.
const minFragment = 3

// A Count is what a search found in one file.
type Count struct {
	File    *index.File
	Lines   int    // that match
	Skipped string // why it was not searched, or ""
}

// Search counts the matching lines in the files that are wanted. It returns,
// by path, those that have some or could not be searched. It keeps no line, so
// that a pattern which matches everything costs no memory.
func (p *Pattern) Search(ctx context.Context, snapshot *index.Snapshot, wanted func(*index.File) bool) ([]Count, error) {
	var counts []Count
	for _, f := range snapshot.MayHold(p.needs.fragments()) {
		if wanted(f) {
			counts = append(counts, Count{File: f})
		}
	}
	var taken atomic.Int64
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), len(counts)) {
		workers.Go(func() (err error) {
			defer func() {
				if problem := recover(); problem != nil { // or it would end the server
					err = fmt.Errorf("internal error: %v", problem)
				}
			}()
			reader := index.TextReader{Repo: snapshot.Repo()}
			for at := int(taken.Add(1)); at <= len(counts) && ctx.Err() == nil; at = int(taken.Add(1)) {
				p.count(ctx, &reader, &counts[at-1])
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(counts, func(c Count) bool { return c.Lines == 0 && c.Skipped == "" }), nil
}

func (p *Pattern) count(ctx context.Context, reader *index.TextReader, c *Count) {
	c.Lines, c.Skipped = reader.Sum(c.File, func(text string) (n int) {
		for range p.Lines(ctx, text) {
			n++
		}
		return n
	})
}

// fragments turns the needs into parts of words, for [index.Snapshot.MayHold].
func (n needs) fragments() (lists [][]string) {
	var all []choice
	for _, literals := range n.choices {
		all = append(all, wordChoices(literals)...)
	}
	slices.SortStableFunc(all, byWeight)
	for _, fragments := range all {
		if n.anyCase {
			fragments = append(fragments, oddCases...)
		}
		lists = append(lists, fragments)
	}
	return lists
}

// wordChoices needs every fragment of a lone literal. Of several, it needs the
// longest fragment of one.
func wordChoices(literals choice) []choice {
	if len(literals) == 1 {
		return fragmentsOf(literals[0])
	}
	var either choice
	for _, literal := range literals {
		fragments := fragmentsOf(literal)
		if len(fragments) == 0 {
			return nil
		}
		either = append(either, slices.MinFunc(fragments, byWeight)...)
	}
	return []choice{either}
}

// fragmentsOf keeps to ASCII, which is stored alike in every indexed encoding.
func fragmentsOf(literal string) (all []choice) {
	parts := func(r rune) bool { return r >= utf8.RuneSelf || !words.IsWordByte(byte(r)) }
	for fragment := range strings.FieldsFuncSeq(literal, parts) {
		if fragment = words.Fold(fragment); len(fragment) >= minFragment {
			all = append(all, choice{fragment})
		}
	}
	return all
}
