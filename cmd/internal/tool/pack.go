package tool

import (
	"context"

	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
	"code-mcp/pack"
)

func packTool() Tool {
	return Tool{
		Name:    "pack",
		Summary: "Print a symbol with all that is needed to change it",
		Help: `Gives the source, the imports it uses, the signatures of what it calls and
names, its callers' lines and its tests. When reading the file would be
cheaper, it says so instead.`,
		Examples:    []string{"Client.Do", "src/app.py:main --force"},
		Description: "All you need to change a symbol: source, imports, callee and type signatures, callers, tests. Says so if reading the file is cheaper.",
		ReadOnly:    true,
		Budget:      sourceBudget,
		newJob:      func() job { return &packJob{} },
	}
}

type packJob struct {
	target  string
	segment int
	force   bool
}

func (j *packJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, Required: true, value: textValue(&j.target), Help: "a symbol, path:Name or path:120"},
		{Name: "segment", Arg: "N", value: numberValue(&j.segment, 0), Help: "one segment of a large symbol"},
		{Name: "force", value: switchValue(&j.force), Help: "answer even if reading the file is cheaper"},
	}
}

func (j *packJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	tokens.Preload()
	matches, _, err := req.matches(j.target)
	if err != nil {
		return reply.Reply{}, err
	}
	return pack.Pack(ctx, j.target, matches, pack.Options{Segment: j.segment, Force: j.force, Snapshot: req.snapshot}, &req.budget)
}
