package tool

import (
	"context"

	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
	"code-mcp/pack"
	"code-mcp/search/locate"
)

func sliceTool() Tool {
	return Tool{
		Name:    "slice",
		mcpName: "slice_symbol",
		Summary: "Print the source of symbols or lines",
		Help: `Each slice carries a hash for edit --expect. A symbol over 4,000 tokens comes
as its signature and numbered segments.`,
		Examples:    []string{"Client.Do", "src/app.py:main src/app.py:10-40", "src/parser.ts:parse --segment 2"},
		Description: "Source of symbols or lines, each with a hash for edit. A huge symbol comes as numbered segments.",
		ReadOnly:    true,
		Budget:      sourceBudget,
		newJob:      func() job { return &sliceJob{} },
	}
}

type sliceJob struct {
	targets                     []string
	segment, startLine, endLine int
}

func (j *sliceJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, Required: true, value: targetsValue(&j.targets), Help: "a symbol, path:Name, path:120, path:10-40 or a file"},
		{Name: "segment", Arg: "N", value: numberValue(&j.segment, 0), Help: "one segment of a large symbol"},
		{Name: "start_line", Arg: "N", value: numberValue(&j.startLine, 0), Help: "the first line to print"},
		{Name: "end_line", Arg: "N", value: numberValue(&j.endLine, 0), Help: "the last line to print"},
	}
}

func (j *sliceJob) run(_ context.Context, req *request) (reply.Reply, error) {
	tokens.Preload()
	results, err := locate.Resolver{Repo: req.repo, Snapshot: req.snapshot}.ResolveAll(j.targets)
	if err != nil {
		return reply.Reply{}, err
	}
	return pack.Slice(results, pack.SliceOptions{Segment: j.segment, StartLine: j.startLine, EndLine: j.endLine}, req.budget)
}
