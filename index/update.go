package index

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const (
	// batchBytes bounds a worker's memory, and what an interruption loses.
	batchBytes = 16 << 20
	maxWorkers = 8
	maxRetired = 16
)

// An update carries out a plan, under the store's lock. Workers take files from
// one queue, and each commits a segment whenever it has filled one.
type update struct {
	repo     *Repo
	options  Options
	jobs     []job
	progress *progress
	next     atomic.Int64 // the first job not yet taken
	changed  atomic.Int64

	mu       sync.Mutex
	manifest manifest
}

// apply stores what p asks for, and returns how many files had really changed.
func (r *Repo) apply(ctx context.Context, stored *state, p *plan, options Options, progress *progress) (int, error) {
	u := &update{repo: r, options: options, jobs: p.scan, progress: progress, manifest: stored.manifest}
	u.manifest.members = slices.Clone(stored.members)
	u.manifest.retired = slices.Clone(stored.retired)
	u.manifest.unfinished = true
	u.bury(p)
	progress.total.Store(int64(len(u.jobs)))

	workers, ctx := errgroup.WithContext(ctx)
	for range u.workerCount() {
		workers.Go(func() error { return u.work(ctx) })
	}
	if err := workers.Wait(); err != nil {
		return 0, err
	}
	u.manifest.unfinished = false
	if err := r.store.save(&u.manifest); err != nil {
		return 0, err
	}
	r.store.sweepSegments(&u.manifest)
	return int(u.changed.Load()) + len(p.removed), nil
}

// bury takes the files that p replaces or removes out of the manifest.
func (u *update) bury(p *plan) {
	dead := p.dead()
	for i := range u.manifest.members {
		m := &u.manifest.members[i]
		m.dead = m.dead.with(dead[m.segment])
		if p.checked != 0 {
			m.checked = p.checked
		}
	}
	u.manifest.members = slices.DeleteFunc(u.manifest.members, func(m member) bool {
		for range m.live {
			return false
		}
		if m.totalWeight() < smallSegment {
			u.manifest.retired = append(u.manifest.retired, m.id)
		}
		return true
	})
	u.manifest.retired = u.manifest.retired[max(0, len(u.manifest.retired)-maxRetired):]
}

// workerCount gives each worker enough to make more than a small segment.
func (u *update) workerCount() int {
	var total int64
	for i := range u.jobs {
		total += weight(u.jobs[i].Size, u.jobs[i].Skip != "")
	}
	return max(1, min(int(total/smallSegment*2/3), runtime.GOMAXPROCS(0), maxWorkers))
}

func (u *update) work(ctx context.Context) error {
	for int(u.next.Load()) < len(u.jobs) {
		if err := cmp.Or(u.addSegment(ctx), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// addSegment keeps what it has even when ctx ends, so that the next update resumes.
func (u *update) addSegment(ctx context.Context) (err error) {
	b, err := u.repo.store.newBuilder(u.options.Companion)
	if err != nil {
		return err
	}
	b.encoding = u.repo.encoding()
	defer func() {
		if problem := recover(); problem != nil { // no request is there to catch it
			err = fmt.Errorf("internal error: %v", problem)
		}
		if err != nil {
			b.abandon()
		}
	}()
	u.fill(ctx, b)
	if err := b.finish(); err != nil {
		return err
	}
	return u.commit(b.member)
}

func (u *update) fill(ctx context.Context, b *builder) {
	for b.weight < batchBytes && ctx.Err() == nil {
		at := int(u.next.Add(1)) - 1
		if at >= len(u.jobs) {
			return
		}
		j := &u.jobs[at]
		f := b.add(j, u.repo)
		cameOrWent := (f == nil) != (j.old == nil)
		edited := f != nil && j.old != nil && !f.sameContent(j.old)
		if cameOrWent || edited {
			u.changed.Add(1)
		}
		u.progress.done.Add(1)
	}
}

// commit adds a finished segment to the manifest. While files remain it is
// saved at once, for partial answers and for resuming after a kill.
func (u *update) commit(m member) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(m.files) == 0 {
		return nil
	}
	u.manifest.members = append(u.manifest.members, m)
	if len(m.files) == len(u.jobs) {
		return nil
	}
	return u.repo.store.save(&u.manifest)
}
