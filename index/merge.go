package index

import (
	"slices"
	"strings"

	"code-mcp/index/worktree"
)

// Each update adds a segment, and each segment adds to the cost of a query. So
// when segments of one size grow many, their files are indexed again as one
// batch. A file moves up a tier each time, so the work per update stays small.
var tiers = [...]struct {
	below int64 // live bytes
	limit int   // segments
}{
	{64 << 10, 4}, {256 << 10, 3}, {smallSegment, 3}, {batchBytes / 4, maxWorkers + 4},
}

const smallSegment = 1 << 20

// weight stands for the work of indexing a file.
func weight(size int64, skipped bool) int64 {
	const perFile = 1 << 10
	if skipped || size > MaxFileSize {
		return perFile
	}
	return perFile + size
}

func (m *member) totalWeight() (total int64) {
	for i := range m.files {
		total += weight(m.files[i].Size, m.files[i].Skipped != "")
	}
	return total
}

// addMerges moves the files of crowded tiers and of mostly dead segments from
// p.current to p.scan.
func (p *plan) addMerges(members []member, listing []worktree.Entry) {
	merged := toMerge(members, p.current)
	if len(merged) == 0 {
		return
	}
	p.current = slices.DeleteFunc(p.current, func(f *File) bool {
		if merged[f.segment] {
			at, _ := slices.BinarySearchFunc(listing, f.Path, func(e worktree.Entry, path string) int {
				return strings.Compare(e.Path, path)
			})
			p.scan = append(p.scan, job{listing[at], f})
		}
		return merged[f.segment]
	})
	slices.SortFunc(p.scan, func(a, b job) int { return strings.Compare(a.Path, b.Path) })
}

func toMerge(members []member, current []*File) map[*segment]bool {
	live := make(map[*segment]int64, len(members))
	for _, f := range current {
		live[f.segment] += weight(f.Size, f.Skipped != "")
	}
	merged := map[*segment]bool{}
	var byTier [len(tiers)][]*segment
	for _, m := range members {
		size := live[m.segment]
		if size == 0 {
			continue
		}
		if m.totalWeight() > max(4*size, smallSegment) {
			merged[m.segment] = true
		}
		for i, tier := range tiers {
			if size < tier.below {
				byTier[i] = append(byTier[i], m.segment)
				break
			}
		}
	}
	for i, segments := range byTier {
		for _, s := range segments {
			if len(segments) > tiers[i].limit {
				merged[s] = true
			}
		}
	}
	return merged
}
