package tool

import (
	"context"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
)

func outlineTool() Tool {
	return Tool{
		Name:    "outline",
		Summary: "List a file's symbols and imports, or map a folder",
		Help: `A file gives its symbols with their lines and signatures, its imports and its
importers. A folder, or no target, gives a map that fits the budget.`,
		Examples:    []string{"", "src/client.ts", "internal --depth 1"},
		Description: "A file's symbols, signatures, imports and importers. For a folder or no target, a map.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &outlineJob{} },
	}
}

type outlineJob struct {
	targets []string
	depth   int
}

func (j *outlineJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, value: targetsValue(&j.targets), Help: "a file, a folder or a symbol"},
		{Name: "depth", Arg: "N", value: numberValue(&j.depth, 0), Help: "levels of nesting to show; 0 for as many as fit"},
	}
}

func (j *outlineJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	return reply.Reply{}, fault.New(fault.Internal, "outline is not built yet")
}
