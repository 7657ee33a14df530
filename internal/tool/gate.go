package tool

import (
	"context"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
)

func gateTool() Tool {
	return Tool{
		Name:    "gate",
		Summary: "Run the project's own checks",
		Help: `Runs the [[gate.steps]] of .code-mcp.toml, or else steps detected from files
such as go.mod and package.json. This runs the repository's own code.`,
		Examples:    []string{"", "--affected", "--step tests --dry-run"},
		Description: "Run the project's tests and checks; gives only the failures.",
		Budget:      listBudget,
		newJob:      func() job { return &gateJob{} },
	}
}

type gateJob struct {
	step             string
	affected, dryRun bool
}

func (j *gateJob) params() []Param {
	return []Param{
		{Name: "step", Arg: "NAME", value: textValue(&j.step), Help: "run only this step"},
		{Name: "affected", value: switchValue(&j.affected), Help: "run only the tests that the change can reach", Hint: "only tests the change reaches"},
		{Name: "dry_run", value: switchValue(&j.dryRun), Help: "show what would run"},
	}
}

func (j *gateJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	return reply.Reply{}, fault.New(fault.Internal, "gate is not built yet")
}
