package index

import (
	"context"
	"errors"
	"io/fs"
	"sync/atomic"
	"time"

	"code-mcp/index/worktree"
)

// Options shape one [Repo.Refresh].
type Options struct {
	// Rebuild discards what is stored.
	Rebuild bool
	// Progress is called now and then during a long update, on the caller's
	// goroutine, with counts of files.
	Progress func(done, total int)
	// Deadline, if set, is when to answer with a partial snapshot. The update
	// then outlives the call and its context, until done or [Repo.Close].
	Deadline time.Time
	// Companion, if set, starts the second index of each new segment. Segments
	// that were built without one are built again.
	Companion func() Companion
}

const (
	progressInterval = 100 * time.Millisecond
	// maxAttempts bounds an update whose folder keeps being removed under it.
	maxAttempts = 3
)

type progress struct{ done, total atomic.Int64 }

// A refresh is one call of [Repo.Refresh].
type refresh struct {
	*Repo
	options  Options
	listing  []worktree.Entry
	progress progress
}

type outcome struct {
	snapshot *Snapshot
	err      error
}

// Refresh brings the index in step with the disk and returns it. When nothing
// has changed it waits for no one and needs no right to write.
func (r *Repo) Refresh(ctx context.Context, options Options) (*Snapshot, error) {
	loaded := make(chan *Snapshot, 1)
	go func() { loaded <- r.snapshot() }()
	listing, err := r.list(ctx)
	snapshot := <-loaded
	if err != nil {
		snapshot.Close()
		return nil, err
	}
	if !options.Rebuild && snapshot.state.intact && !snapshot.state.unfinished {
		if p := r.compare(snapshot.state, listing, options.Companion != nil); p.empty() {
			r.noteChecked(snapshot.state, p.checked)
			return snapshot, nil
		}
	}
	snapshot.Close()
	call := &refresh{Repo: r, options: options, listing: listing}
	return call.await(ctx, snapshot.state)
}

// Stored returns the index as it was last written, without a look at the
// project's files. It returns false if there is none.
func (r *Repo) Stored() (*Snapshot, bool) {
	snapshot := r.snapshot()
	if !snapshot.state.intact {
		snapshot.Close()
		return nil, false
	}
	snapshot.Partial = snapshot.state.unfinished
	return snapshot, true
}

// noteChecked stores when the content of racy files was found unchanged, if it
// can do so without waiting, so that they need not be read again.
func (r *Repo) noteChecked(seen *state, checked int64) {
	if checked == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	unlock, err := r.store.lock(ctx)
	if err != nil {
		return
	}
	defer unlock()
	now := r.snapshot()
	defer now.Close()
	if now.state.raw == seen.raw {
		_, _ = r.apply(context.Background(), now.state, &plan{checked: checked}, Options{}, &progress{})
	}
}

// await starts an update as soon as this process runs no other, and waits for
// its end or for the deadline.
func (c *refresh) await(ctx context.Context, seen *state) (*Snapshot, error) {
	var deadline <-chan time.Time
	if !c.options.Deadline.IsZero() {
		deadline = time.After(time.Until(c.options.Deadline))
	}
	tick := time.Tick(progressInterval)
	turn, finished, gone := c.writing, make(chan outcome), make(chan struct{})
	defer close(gone)
	for {
		select {
		case turn <- struct{}{}:
			turn = nil
			c.start(ctx, seen, finished, gone)
		case result := <-finished:
			return result.snapshot, result.err
		case <-tick:
			if total := c.progress.total.Load(); total > 0 && c.options.Progress != nil {
				c.options.Progress(int(c.progress.done.Load()), int(total))
			}
		case <-deadline:
			return c.partial(), nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// start runs the update and hands over its outcome, unless the caller is gone.
func (c *refresh) start(ctx context.Context, seen *state, finished chan<- outcome, gone <-chan struct{}) {
	if !c.options.Deadline.IsZero() {
		ctx = context.WithoutCancel(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	c.mu.Lock()
	c.stopUpdate = cancel
	c.mu.Unlock()
	go func() {
		defer cancel()
		snapshot, err := c.update(ctx, seen)
		for attempt := 1; errors.Is(err, fs.ErrNotExist) && attempt < maxAttempts; attempt++ {
			snapshot, err = c.update(ctx, seen)
		}
		<-c.writing
		select {
		case finished <- outcome{snapshot, err}:
		case <-gone:
			if snapshot != nil {
				snapshot.Close()
			}
		}
	}()
}

// update makes the store true to the disk. seen is the state that was loaded
// beside the listing.
func (c *refresh) update(ctx context.Context, seen *state) (*Snapshot, error) {
	unlock, err := c.store.lock(ctx)
	if err != nil {
		return nil, c.failure(ctx, err)
	}
	defer unlock()
	before := c.snapshot()
	before.Close()
	stored, listing := before.state, c.listing
	if stored.raw != seen.raw { // another writer came first, and may know newer files
		if listing, err = c.list(ctx); err != nil {
			return nil, err
		}
	}
	if c.options.Rebuild {
		stored = &state{}
	}
	changed := 0
	if p := c.compare(stored, listing, c.options.Companion != nil); !p.empty() || !stored.intact || stored.unfinished {
		c.store.sweepIndexes(len(stored.members) == 0)
		c.store.sweepSegments(&before.state.manifest)
		p.addMerges(stored.members, listing)
		if changed, err = c.apply(ctx, stored, p, c.options, &c.progress); err != nil {
			return nil, c.failure(ctx, err)
		}
	}
	after := c.snapshot()
	if !after.state.intact || after.state.unfinished {
		after.Close()
		return nil, c.store.writeError(fs.ErrNotExist)
	}
	after.Changed = changed
	return after, nil
}

func (c *refresh) failure(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return c.store.writeError(err)
}

// partial returns those stored files that are true to the listing.
func (c *refresh) partial() *Snapshot {
	snapshot := c.snapshot()
	p := c.compare(snapshot.state, c.listing, c.options.Companion != nil)
	snapshot.hide(p)
	snapshot.Pending = len(p.scan)
	snapshot.Partial = snapshot.Pending > 0
	return snapshot
}
