// Package refactor plans the edits that reach across files. Each refactoring has
// a file of its own, which opens with what it must preserve, and is a [Planner].
//
// A planner asks the graph what depends on its target, and gives splices and file
// moves to the batch's workspace. It writes nothing: the workspace is checked and
// stored with the rest of the batch, all or none. The graph knows the files on
// disk, so a planner collects a patch at their offsets, which is then rebased over
// what the batch has already done.
//
// What a planner cannot be sure of it does not change. A place that may need the
// change is left to the caller, with a reason; a doubt is a reason that has no
// place. A [Plan] with neither is complete, and the caller need not look.
package refactor

import (
	"context"
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// A Planner makes one refactoring in a workspace. After an error the workspace is
// not written.
type Planner func(ctx context.Context, w *workspace.Workspace, r Request) (*Plan, error)

// A Request is what a caller asks of a planner.
type Request struct {
	// Target is as it is on disk: its Index is into Draft.Original.
	Target locate.Match
	// Draft is the target's file, or nil for a folder.
	Draft *workspace.Draft
	// Text is UTF-8 with LF: the new name, say.
	Text string
	// Possible asks that the possible references be changed too.
	Possible bool
	// Fill has NAME=EXPR for each new parameter that calls must give.
	Fill []string
}

// A Plan is what a planner did.
type Plan struct {
	// Verb says it in a word, such as "renamed".
	Verb string
	// Change, in the history of Draft, has the target as its subject. Both are nil
	// if only files were moved; Path then says where to.
	Draft  *workspace.Draft
	Change *rewrite.Change
	Path   string
	// With is the plan that this one was made together with, and that speaks for both.
	With *Plan
	// Places and Files count what was changed.
	Places, Files int
	// Doubts are the reasons, other than places, why it may be incomplete.
	Doubts []string
	// Left returns the places left to the caller. It is called once the whole batch
	// is made, since a later edit may see to them. It may be nil.
	Left func() []workspace.Followup
}

func (p *Plan) doubt(reasons ...string) {
	for _, reason := range reasons {
		if !slices.Contains(p.Doubts, reason) {
			p.Doubts = append(p.Doubts, reason)
		}
	}
}

// A planning is what every planner of a symbol starts from.
type planning struct {
	Request
	Plan
	ctx       context.Context
	workspace *workspace.Workspace
	snapshot  *index.Snapshot
	graph     *graph.Graph
	examples  *examples
	// decl is the target in the index.
	decl  index.Decl
	patch patch
}

// loadGraph waits for the index, and finds the target in it.
func (p *planning) loadGraph() (err error) {
	if p.snapshot, err = p.workspace.Index(); err != nil {
		return err
	}
	var ok bool
	if p.decl, ok = p.Request.Draft.Decl(p.snapshot, p.Target.Index); !ok {
		return refuse("%s is not in the index, so the users of %s are not known", p.Target.Path, p.Target.Symbol().Name)
	}
	p.graph, p.patch = graph.New(p.snapshot), patch{}
	p.examples = examplesIn(p.snapshot, p.Request.Draft.Original.Language)
	return nil
}

// A patch is splices by file, at the offsets of the files as they are on disk.
// Their text is UTF-8, and they do not overlap.
type patch map[*index.File][]rewrite.Splice

// applyPatch gives the patch to the workspace, and counts it in the plan.
func (p *planning) applyPatch() error {
	for _, file := range p.snapshot.Files() {
		splices := p.patch[file]
		if len(splices) == 0 {
			continue
		}
		d, err := p.workspace.OpenIndexed(p.snapshot, file)
		if err != nil {
			return err
		}
		c, err := d.Rebase(splices)
		if err != nil {
			return err
		}
		if d == p.Request.Draft {
			c.Subject = c.Successor(d.History.Symbol(p.Target.Index))
			p.Plan.Draft, p.Change = d, c
		}
		if err := d.Add(c); err != nil {
			return err
		}
		p.Places, p.Files = p.Places+len(splices), p.Files+1
	}
	return nil
}

func refuse(format string, args ...any) error { return fault.New(fault.Refused, format, args...) }
