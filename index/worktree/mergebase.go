package worktree

import (
	"context"
	"slices"

	"github.com/go-git/go-git/v6/plumbing"
	"github.com/go-git/go-git/v6/plumbing/object"
)

// The marks that mergeBase spreads from commits to their parents.
const (
	fromOurs = 1 << iota
	fromTheirs
	superseded // an ancestor of a common commit
)

// mergeBase returns the newest common ancestor of two commits, or nil. Unlike
// go-git's MergeBase it stops where the lines meet instead of reading all of
// history, and so also works in a shallow clone.
func (h *history) mergeBase(ctx context.Context, ours, theirs *object.Commit) (*object.Commit, error) {
	shallow, err := h.store.Shallow()
	if err != nil {
		return nil, err
	}
	marks := map[plumbing.Hash]int{ours.Hash: fromOurs}
	marks[theirs.Hash] |= fromTheirs
	isLive := func(c *object.Commit) bool { return marks[c.Hash]&superseded == 0 }

	var common []*object.Commit
	for queue := enqueue([]*object.Commit{ours}, theirs); slices.ContainsFunc(queue, isLive); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c := queue[0]
		queue = queue[1:]
		mark := marks[c.Hash]
		if mark == fromOurs|fromTheirs {
			common, mark = append(common, c), mark|superseded
		}
		for _, id := range c.ParentHashes {
			if marks[id]&mark == mark || slices.Contains(shallow, c.Hash) {
				continue
			}
			parent, err := h.commit(id)
			if err != nil {
				return nil, err
			}
			marks[id] |= mark
			queue = enqueue(queue, parent)
		}
	}
	return newest(slices.DeleteFunc(common, func(c *object.Commit) bool { return !isLive(c) }))
}

// enqueue keeps the queue newest first.
func enqueue(queue []*object.Commit, c *object.Commit) []*object.Commit {
	at := 0
	for at < len(queue) && !queue[at].Committer.When.Before(c.Committer.When) {
		at++
	}
	return slices.Insert(queue, at, c)
}

// newest picks among common ancestors. Equal or skewed dates can leave one
// that is only the ancestor of another.
func newest(common []*object.Commit) (*object.Commit, error) {
	best, err := object.Independents(common)
	if err != nil || len(best) == 0 {
		return nil, err
	}
	return best[0], nil
}
