package tool

import (
	"context"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
)

func reviewTool() Tool {
	return Tool{
		Name:    "review",
		Summary: "Report linter and structure findings on what changed",
		Help: `Looks at the symbols that differ from HEAD, untracked files included. It runs
the project's linters, which may run the repository's own code.`,
		Examples:    []string{"", "--base main", "src/app.py"},
		Description: "Linter and structure findings (stale callers, cycles, dead code) on symbols changed since HEAD.",
		Budget:      listBudget,
		newJob:      func() job { return &reviewJob{} },
	}
}

type reviewJob struct {
	paths []string
	base  string
	all   bool
}

func (j *reviewJob) params() []Param {
	return []Param{
		{Name: "path", Arg: "PATH", Positional: true, alias: "target", value: targetsValue(&j.paths), Help: "a file or folder to review, changed or not"},
		{Name: "base", Arg: "REF", value: textValue(&j.base), Help: "compare with the merge base of this git ref", Hint: "git ref"},
		{Name: "all", value: switchValue(&j.all), Help: "review every file"},
	}
}

func (j *reviewJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	return reply.Reply{}, fault.New(fault.Internal, "review is not built yet")
}
