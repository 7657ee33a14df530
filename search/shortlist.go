package search

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"code-mcp/lexers/facts"
)

const (
	// extraFiles is how many files beyond the limit are examined at once.
	extraFiles = 4
	// maxExamined bounds the further files that are read to fill the limit.
	maxExamined = 400
	// maxDecodedForMajor bounds the search for a function among same-named fields.
	maxDecodedForMajor = 100
)

// examineBest examines the best of ranked until they fill the limit. It returns the
// files that have a match, and how many were left unread.
func (f *finder) examineBest(ctx context.Context, ranked []*candidate) (found []*candidate, unread int, err error) {
	next, rest := f.shortlist(ranked)
	for examined := len(next); ; examined += len(next) {
		if err := f.examineAll(ctx, next); err != nil {
			return nil, 0, err
		}
		found = append(found, slices.DeleteFunc(next, func(c *candidate) bool { return len(c.matches) == 0 })...)
		// The best matches for a name are in the first files, unless a kind rules them out.
		settled := f.isName && !f.Files && len(f.Kinds) == 0 && len(found) > 0
		if len(rest) == 0 || settled || f.fills(found) || examined >= f.Limit+maxExamined {
			return found, len(rest), nil
		}
		count := min(len(rest), f.Limit+extraFiles)
		next, rest = rest[:count], rest[count:]
	}
}

func (f *finder) fills(found []*candidate) bool {
	return len(found) >= f.Limit || !f.Files && len(allMatches(found)) >= f.Limit
}

// shortlist picks the files to examine first: those that the query names, or
// that declare it, then the best of the others.
func (f *finder) shortlist(ranked []*candidate) (first, rest []*candidate) {
	size := f.Limit + extraFiles
	named := f.namedFiles(ranked, size)
	f.declared = f.isName && len(named) > 0
	for _, c := range ranked {
		switch {
		case named[c]:
			first = append(first, c)
		case !f.declared || c.named != inexact || c.concepts().count() == len(f.concepts):
			rest = append(rest, c)
		}
	}
	others := max(0, min(len(rest), size-len(first)))
	return append(first, rest[:others]...), rest[others:]
}

// A tier orders the files that are named by a query: by exactness, and then by
// whether the name is more than a field or a prototype there.
type tier int

func tierOf(exact exactness, minor bool) tier {
	if exact == inexact {
		return 0
	} else if minor {
		return 2*tier(exact) - 1
	}
	return 2 * tier(exact)
}

// namedFiles returns the best files of each tier, until a higher one has size
// of them. It goes by the stored facts, and so reads no source.
func (f *finder) namedFiles(ranked []*candidate, size int) map[*candidate]bool {
	var counts [2*identical + 1]int
	wanted := func(t tier) bool { return t > 0 && slices.Max(counts[t:]) < size }
	named, m, decoded := map[*candidate]bool{}, f.matcher(), 0
	for _, c := range ranked {
		var best tier
		if f.isPath(c.Path) {
			best = tierOf(respelt, false)
		}
		if wanted(tierOf(c.named, decoded >= size+maxDecodedForMajor)) && decoded < size+maxExamined {
			decoded++
			symbols := f.snapshot.Facts(c.File).Symbols
			for i := range symbols {
				if s := &symbols[i]; f.wantsKind(s) {
					best = max(best, tierOf(m.exactness(c.File, s), s.Kind == facts.Field || s.Has(facts.Prototype|facts.Nested)))
				}
			}
		}
		if wanted(best) {
			counts[best]++
			named[c] = true
		}
	}
	return named
}

// isPath reports whether the query is the end of this path.
func (f *finder) isPath(path string) bool {
	return hasTail(path, strings.TrimPrefix(f.name, "./"), '/')
}

func (f *finder) examineAll(ctx context.Context, files []*candidate) error {
	var taken atomic.Int64
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), 1+len(files)/3) {
		workers.Go(func() (err error) {
			defer func() {
				if problem := recover(); problem != nil { // or it would end the server
					err = fmt.Errorf("internal error: %v", problem)
				}
			}()
			m := f.matcher()
			for at := int(taken.Add(1)); at <= len(files) && ctx.Err() == nil; at = int(taken.Add(1)) {
				f.examine(files[at-1], m)
			}
			return ctx.Err()
		})
	}
	return workers.Wait()
}
