package edit

import (
	"context"

	"code-mcp/edit/refactor"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/internal/fault"
)

// planners are the ops that reach across files. Any other changes one file.
var planners = map[Op]refactor.Planner{
	Rename: refactor.Rename,
}

// A batch is one attempt at some edits.
type batch struct {
	*workspace.Workspace
	editor Editor
	ctx    context.Context
	// retry is set once an earlier attempt found the files changed.
	retry bool
	steps []*step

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

// plan makes the edits in memory and checks the result.
func (b *batch) plan(edits []Edit) (*Result, error) {
	for i, e := range edits {
		if err := b.ctx.Err(); err != nil {
			return nil, err
		}
		if err := b.make(e); err != nil && len(edits) > 1 {
			return nil, fault.New(fault.Code(err), "edit %d of %d: %w", i+1, len(edits), err)
		} else if err != nil {
			return nil, err
		}
	}
	if err := b.Check(); err != nil {
		return nil, err
	}
	return b.result(), nil
}

// make applies one edit to the workspace.
func (b *batch) make(e Edit) error {
	r, err := newRequest(e)
	if err != nil {
		return err
	}
	at, err := b.locate(r)
	if err != nil {
		return err
	}
	s := &step{target: at, op: r.op}
	b.steps = append(b.steps, s)
	if planner := planners[r.op]; planner != nil {
		return b.refactor(s, planner, r)
	}
	return s.make(r)
}

// refactor hands a request to its planner.
func (b *batch) refactor(s *step, planner refactor.Planner, r request) (err error) {
	if s.Draft != nil {
		if s.seen != s.Original {
			return refuse("%s needs a symbol that is on disk, and %s is none", r.op, s.Match)
		}
		if _, _, err := s.now(r); err != nil {
			return err
		}
	}
	s.plan, err = planner(b.ctx, b.Workspace, refactor.Request{Target: s.Match, Draft: s.Draft, Text: r.text, Possible: r.possible})
	return err
}
