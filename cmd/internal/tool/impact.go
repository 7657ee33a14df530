package tool

import (
	"context"

	"code-mcp/internal/reply"
	"code-mcp/pack/impact"
)

func impactTool() Tool {
	return Tool{
		Name:    "impact",
		Summary: "List who uses a symbol or file, or what it uses",
		Help: `A reference is exact when scope, an import or a written type binds it, and
possible when only the name matches. Possible ones are counted unless
--possible lists them.`,
		Examples:    []string{"Client.Do", "Client.Do --depth 2 --possible", "src/app.py --direction out"},
		Description: "Who uses a symbol or file (in, default) or what it uses (out), bound by scope and type, with each line's text.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &impactJob{direction: "in", depth: 1} },
	}
}

type impactJob struct {
	target, direction string
	depth             int
	possible          bool
}

func (j *impactJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, Required: true, value: textValue(&j.target), Help: "a symbol, path:Name, path:120 or a file"},
		{Name: "direction", Arg: "D", value: choiceValue(&j.direction, "in", "out", "both"), Help: "its users, what it uses, or both"},
		{Name: "depth", Arg: "N", value: numberValue(&j.depth, 1), Help: "steps to follow"},
		{Name: "possible", value: switchValue(&j.possible), Help: "also list the possible references", Hint: "list name-only matches too"},
	}
}

func (j *impactJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	matches, several, err := req.matches(j.target)
	if err != nil {
		return reply.Reply{}, err
	}
	snapshot, err := req.snapshot()
	if err != nil {
		return reply.Reply{}, err
	}
	options := impact.Options{In: j.direction != "out", Out: j.direction != "in", Depth: j.depth, Possible: j.possible, Several: several}
	return impact.Answer(ctx, snapshot, j.target, matches, options, req.budget)
}
