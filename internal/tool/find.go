package tool

import (
	"context"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
)

func findTool() Tool {
	return Tool{
		Name:    "find",
		Summary: "Find the symbols or files that are about something",
		Help: `Searches names, paths, comments, strings and the other words of the code.
An exact name comes first; half a name or a small typo also matches.`,
		Examples:    []string{"parseConfig", "retry after timeout --files", "Client --kind struct --path 'internal/**'"},
		Description: "Ranked search for symbols by name, part of a name, or words about the topic. Gives location and signature.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &findJob{limit: 10} },
	}
}

type findJob struct {
	query, kind, path string
	files, tests      bool
	limit             int
}

func (j *findJob) params() []Param {
	return []Param{
		{Name: "query", Arg: "QUERY", Positional: true, Required: true, value: wordsValue(&j.query), Help: "a name, or words about the topic"},
		{Name: "files", value: switchValue(&j.files), Help: "rank files instead of symbols", Hint: "rank files instead"},
		{Name: "kind", Arg: "K", value: textValue(&j.kind), Help: "only symbols of this kind, such as function or class", Hint: "function, method, class..."},
		{Name: "path", Arg: "GLOB", value: textValue(&j.path), Help: "only in this folder or in paths that match", Hint: "folder or glob"},
		{Name: "tests", value: switchValue(&j.tests), Help: "rank tests as high as other code", Hint: "rank tests equally"},
		{Name: "limit", Arg: "N", value: numberValue(&j.limit, 1), Help: "the most results to list"},
	}
}

func (j *findJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	return reply.Reply{}, fault.New(fault.Internal, "find is not built yet")
}
