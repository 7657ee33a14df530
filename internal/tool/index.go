package tool

import (
	"context"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
)

func indexTool() Tool {
	return Tool{
		Name:        "index",
		Summary:     "Build or update the index, and list what was skipped",
		Help:        "Every query does this by itself, so there is no need to run it first.",
		Examples:    []string{"", "--rebuild"},
		Description: "What is indexed, what is skipped and why. Never needed first: every call refreshes the index.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &indexJob{} },
	}
}

type indexJob struct {
	rebuild bool
}

func (j *indexJob) params() []Param {
	return []Param{
		{Name: "rebuild", value: switchValue(&j.rebuild), Help: "scan every file again"},
	}
}

func (j *indexJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	return reply.Reply{}, fault.New(fault.Internal, "index is not built yet")
}
