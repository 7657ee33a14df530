package tool

import (
	"context"
	"regexp"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
	"code-mcp/pack"
)

func sliceTool() Tool {
	return Tool{
		Name:    "slice",
		mcpName: "slice_symbol",
		Summary: "Print the source of symbols or lines",
		Help: `Each slice carries a hash for edit --expect. A symbol over 4,000 tokens comes
as its signature and numbered segments.`,
		Examples:    []string{"Client.Do", "src/app.py:main src/app.py:10-40", "app.py:main --match 'save|commit'", "src/parser.ts:parse --segment 2"},
		Description: "Source of symbols, lines or a pasted stack trace, with a hash for edit.",
		ReadOnly:    true,
		Budget:      sourceBudget,
		newJob:      func() job { return &sliceJob{} },
	}
}

type sliceJob struct {
	targets                     []string
	segment, startLine, endLine int
	match                       string
	numbers                     bool
}

func (j *sliceJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, Required: true, value: targetsValue(&j.targets), Help: "a symbol, path:Name, path:120, path:10-40, a file or a stack trace"},
		{Name: "match", Arg: "PATTERN", value: textValue(&j.match), Help: "only the lines that match, under the headers of their blocks", Hint: "regex: only those lines"},
		{Name: "numbers", value: switchValue(&j.numbers), Help: "number every line"},
		{Name: "segment", Arg: "N", value: numberValue(&j.segment, 0), Help: "one segment of a large symbol"},
		{Name: "start_line", Arg: "N", value: numberValue(&j.startLine, 0), Help: "the first line to print"},
		{Name: "end_line", Arg: "N", value: numberValue(&j.endLine, 0), Help: "the last line to print"},
	}
}

func (j *sliceJob) run(_ context.Context, req *request) (reply.Reply, error) {
	tokens.Preload()
	pattern, err := optionalPattern(j.match)
	if err != nil {
		return reply.Reply{}, err
	}
	results, err := req.resolve(j.targets)
	if err != nil {
		return reply.Reply{}, err
	}
	options := pack.SliceOptions{Segment: j.segment, StartLine: j.startLine, EndLine: j.endLine, Match: pattern, Numbers: j.numbers}
	return pack.Slice(results, options, req.budget)
}

// optionalPattern compiles the argument match, and gives nil for "".
func optionalPattern(text string) (*regexp.Regexp, error) {
	if text == "" {
		return nil, nil
	}
	pattern, err := regexp.Compile(text)
	if err != nil {
		return nil, fault.New(fault.BadArgument, "match: %w", err)
	}
	return pattern, nil
}
