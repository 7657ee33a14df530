package tool

import (
	"cmp"
	"context"
	"strings"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/pack/impact"
)

func impactTool() Tool {
	return Tool{
		Name:    "impact",
		Summary: "List who uses a symbol or file, or what it uses",
		Help: `A reference is exact when scope, an import or a written type binds it, and
possible when only the name matches. Possible ones in production code are
listed while they are few; --possible lists and follows them all.`,
		Examples:    []string{"Client.Do --context 2", "Client.Do --depth 2 --possible", "src/app.py --direction out", "main --to Store.save", "signup --match 'INSERT|UPDATE'"},
		Description: "Who uses a symbol or file (in, default) or what it uses (out), bound by scope and type, with each line's text.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &impactJob{direction: "in", depth: 1} },
	}
}

type impactJob struct {
	target, direction string
	to, match         string
	depth, context    int
	possible          bool
}

func (j *impactJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, Required: true, value: textValue(&j.target), Help: "a symbol, path:Name, path:120 or a file"},
		{Name: "direction", Arg: "D", value: choiceValue(&j.direction, "in", "out", "both"), Help: "its users, what it uses, or both"},
		{Name: "depth", Arg: "N", value: numberValue(&j.depth, 1), Help: "steps to follow"},
		{Name: "possible", value: switchValue(&j.possible), Help: "list and follow all the possible references", Hint: "all name-only matches"},
		{Name: "context", Arg: "N", value: numberValue(&j.context, 0), Help: "lines around each reference, within its symbol"},
		{Name: "to", Arg: "TARGET", value: textValue(&j.to), Help: "the chains of calls from the target to this one", Hint: "call chains to this symbol"},
		{Name: "match", Arg: "PATTERN", value: textValue(&j.match), Help: "the chains of calls that end in a line that matches", Hint: "call chains to this regex"},
	}
}

func (j *impactJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	matches, several, err := req.matches(j.target)
	if err != nil {
		return j.undeclared(ctx, req, err)
	}
	options := impact.Options{
		In: j.direction != "out", Out: j.direction != "in", Depth: j.depth, Possible: j.possible, Several: several, Context: j.context,
	}
	if err := j.setGoal(req, &options); err != nil {
		return reply.Reply{}, err
	}
	snapshot, err := req.snapshot()
	if err != nil {
		return reply.Reply{}, err
	}
	if j.context > 0 && !req.given("budget") {
		req.budget.Tokens = sourceBudget
	}
	return impact.Answer(ctx, snapshot, j.target, matches, options, req.budget)
}

// undeclared answers for a name that code only reads, such as a variable of the
// environment. For any other target that did not resolve it returns failed.
func (j *impactJob) undeclared(ctx context.Context, req *request, failed error) (reply.Reply, error) {
	if fault.Code(failed) != fault.NotFound || j.direction == "out" || strings.ContainsAny(j.target, ":/ ,") {
		return reply.Reply{}, failed
	}
	snapshot, err := req.snapshot()
	if err != nil {
		return reply.Reply{}, err
	}
	answer, found, err := impact.Undeclared(ctx, snapshot, j.target, req.budget)
	if !found {
		return reply.Reply{}, cmp.Or(err, failed)
	}
	return answer, nil
}

// setGoal asks for chains, which run outward and to any depth unless the caller says otherwise.
func (j *impactJob) setGoal(req *request, options *impact.Options) (err error) {
	if j.to == "" && j.match == "" {
		return nil
	}
	options.Out = options.Out || !req.given("direction")
	if !req.given("depth") {
		options.Depth = 0
	}
	if options.Match, err = optionalPattern(j.match); err != nil || j.to == "" {
		return err
	}
	options.To, _, err = req.matches(j.to)
	return err
}
