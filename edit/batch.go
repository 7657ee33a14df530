package edit

import (
	"context"
	"errors"
	"fmt"

	"code-mcp/edit/refactor"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/search/locate"
)

// planner returns that of an op that reaches across files, or nil for one that changes one file.
func (b *batch) planner(op Op) refactor.Planner {
	return map[Op]refactor.Planner{Rename: refactor.Rename, Signature: refactor.Signature, Move: b.moves.Add}[op]
}

// A batch is one attempt at some edits.
type batch struct {
	*workspace.Workspace
	editor Editor
	ctx    context.Context
	// retry is set once an earlier attempt found the files changed.
	retry bool
	steps []*step
	moves refactor.Moves

	snapshot *index.Snapshot
	// own are the snapshots that the batch has to close.
	own []*index.Snapshot
}

func (e Editor) newBatch(ctx context.Context) *batch {
	b := &batch{editor: e, ctx: ctx}
	b.Workspace = &workspace.Workspace{Repo: e.Repo, Index: b.index}
	return b
}

func (b *batch) close() {
	for _, snapshot := range b.own {
		snapshot.Close()
	}
}

// index returns the fresh index.
func (b *batch) index() (*index.Snapshot, error) {
	if b.snapshot != nil {
		return b.snapshot, nil
	}
	var err error
	if !b.retry {
		b.snapshot, err = b.editor.Snapshot()
	} else if b.snapshot, err = b.Repo.Refresh(b.ctx, index.Options{Companion: b.editor.Companion}); err == nil {
		b.own = append(b.own, b.snapshot)
	}
	return b.snapshot, err
}

// plan makes the edits in memory and checks the result. It goes on past a bad
// edit, so that one refusal names them all.
func (b *batch) plan(edits []Edit) (*Result, error) {
	var refusals []error
	var named []*workspace.Draft // the files of those refusals
	for i, e := range edits {
		checkpoint := b.Checkpoint()
		s, err := b.make(e)
		switch {
		case b.ctx.Err() != nil:
			return nil, b.ctx.Err()
		case err == nil:
			if b.steps = append(b.steps, s); e.Tidy {
				s.untidy = checkpoint.Changed()
			}
		case len(edits) == 1 || errors.Is(err, workspace.ErrStale):
			return nil, err
		default:
			named = append(named, checkpoint.Changed()...)
			checkpoint.Restore()
			refusals = append(refusals, fmt.Errorf("edit %d of %d: %w", i+1, len(edits), err))
		}
	}
	if refusals = append(refusals, b.Check(named...)...); len(refusals) > 0 {
		return nil, joinRefusals(refusals)
	}
	if err := b.tidy(); err != nil {
		return nil, err
	}
	if err := b.moves.Finish(b.ctx, b.Workspace); err != nil {
		return nil, err
	}
	if refusals = b.Check(); len(refusals) > 0 {
		return nil, joinRefusals(refusals)
	}
	return b.result(), nil
}

// joinRefusals puts each on a line of its own, under the code of the first.
func joinRefusals(refusals []error) error {
	if len(refusals) == 1 {
		return refusals[0]
	}
	return fault.New(fault.Code(refusals[0]), "%w\nnothing was written", errors.Join(refusals...))
}

// make applies one edit to the workspace.
func (b *batch) make(e Edit) (*step, error) {
	r, err := newRequest(e)
	if err != nil {
		return nil, err
	}
	at, err := b.locate(r)
	if err != nil {
		return nil, err
	}
	switch planner := b.planner(r.op); {
	case planner != nil:
		return b.refactor(at, planner, r)
	case at.Form == locate.Folder:
		return b.replaceInFolder(at.Path, r)
	}
	made, err := at.make(r)
	return &step{files: []*fileEdit{made}, counts: r.everywhere != nil}, err
}

// refactor hands a request to its planner.
func (b *batch) refactor(at target, planner refactor.Planner, r request) (*step, error) {
	if at.Draft != nil {
		if at.seen != at.Original {
			return nil, refuse("%s needs a symbol that is on disk, and %s is none", r.op, at.Match)
		}
		if _, _, err := at.now(r); err != nil {
			return nil, err
		}
	}
	plan, err := planner(b.ctx, b.Workspace, refactor.Request{Target: at.Match, Draft: at.Draft, Text: r.text, Possible: r.possible, Fill: r.fill})
	return &step{plan: plan}, err
}
