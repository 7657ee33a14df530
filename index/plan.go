package index

import (
	"time"

	"code-mcp/index/worktree"
)

// A plan is the difference between a state and the disk.
type plan struct {
	current []*File // stored and still true, sorted by path
	scan    []job   // sorted by path
	removed []*File
	// checked is the time before any content was compared. It is 0 unless
	// storing it would spare a later plan such a comparison.
	checked int64
}

// A job is a file to index.
type job struct {
	worktree.Entry
	old *File // the record that it replaces, if any
}

func (p *plan) empty() bool { return len(p.scan)+len(p.removed) == 0 }

// dead returns the numbers of the files that p replaces or removes.
func (p *plan) dead() map[*segment][]int {
	dead := map[*segment][]int{}
	for _, f := range p.removed {
		dead[f.segment] = append(dead[f.segment], f.number)
	}
	for _, j := range p.scan {
		if j.old != nil {
			dead[j.old.segment] = append(dead[j.old.segment], j.old.number)
		}
	}
	return dead
}

// compare finds what it takes to bring stored in step with listing.
func (r *Repo) compare(stored *state, listing []worktree.Entry, needCompanion bool) *plan {
	members := make(map[*segment]*member, len(stored.members))
	for i := range stored.members {
		members[stored.members[i].segment] = &stored.members[i]
	}
	p := &plan{current: make([]*File, 0, len(stored.files))}
	files, now, encoding := stored.files, time.Now().UnixNano(), r.encoding()
	for i := range listing {
		entry := &listing[i]
		for len(files) > 0 && files[0].Path < entry.Path {
			p.removed, files = append(p.removed, files[0]), files[1:]
		}
		if len(files) == 0 || files[0].Path != entry.Path {
			p.scan = append(p.scan, job{Entry: *entry})
			continue
		}
		f, m := files[0], members[files[0].segment]
		files = files[1:]
		mayHaveChangedUnseen := f.Skipped == unreadable || f.racy(m.checked)
		doubtful := entry.Skip == "" && mayHaveChangedUnseen
		lacksCompanion := needCompanion && !m.companion
		stale := !f.describes(entry) || lacksCompanion || m.encoding != encoding
		if !stale && doubtful {
			stale = !r.stillHolds(f)
		}
		if stale {
			p.scan = append(p.scan, job{*entry, f})
			continue
		}
		p.current = append(p.current, f)
		if doubtful && f.Skipped != unreadable && !f.racy(now) {
			p.checked = now
		}
	}
	p.removed = append(p.removed, files...)
	return p
}

// stillHolds reads f again, for when its size and times cannot be trusted.
func (r *Repo) stillHolds(f *File) bool {
	source, err := r.readSource(f.Path)
	if err != nil {
		return !isMissing(err) && skipReason(err) == f.Skipped
	}
	return source.hash() == f.hash
}
