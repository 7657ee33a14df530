package tool

import (
	"context"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
)

func editTool() Tool {
	return Tool{
		Name:    "edit",
		Summary: "Change, add, delete or rename a symbol",
		Help: `Changes the target's bytes and no others. The result is scanned before it is
written; an edit that is in doubt is refused and changes nothing. New text
takes the file's indentation and line ending.`,
		Examples: []string{
			"src/app.py:main --old 'retries=3' --text 'retries=5'",
			"Client.Do --text-file new.txt --expect 3f9a1c",
			"Client.Do --op rename --text Send --dry-run",
			"--batch edits.json",
		},
		Description: "Checked, atomic edit; indents for you, no need to reread. replace (default): text is the whole new declaration or lines. " +
			"append: last member of a class, or end of a (new) file. import: text is the statement. rename: text is the new name, across files.",
		Budget: listBudget,
		newJob: func() job { return &editJob{op: "replace"} },
	}
}

type editJob struct {
	target, op, text, old, expect string
	textFile, batchFile           string // for request.readInput
	edits                         string // a batch, as JSON
	dryRun                        bool
}

func (j *editJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, value: textValue(&j.target), Help: "a symbol, path:Name, path:120, path:10-40 or a file"},
		{Name: "op", Arg: "OP", value: choiceValue(&j.op, "replace", "before", "after", "append", "delete", "import", "rename"), Help: "what to do"},
		{Name: "text", Arg: "T", value: textValue(&j.text), Help: "the new text, or the new name"},
		{Name: "text_file", Arg: "FILE", value: textValue(&j.textFile), Help: "read the text from this file; - for standard input"},
		{Name: "old", Arg: "S", value: textValue(&j.old), Help: "replace only this text, which must occur once in the target", Hint: "replace only this, unique in target"},
		{Name: "expect", Arg: "HASH", value: textValue(&j.expect), Help: "refuse unless the target still has this hash from slice", Hint: "hash from slice"},
		{Name: "dry_run", value: switchValue(&j.dryRun), Help: "print the diff and write nothing"},
		{Name: "batch", Arg: "FILE", only: CLI, value: textValue(&j.batchFile), Help: "a JSON array of {target, op, text, old, expect}, applied all or none; - for standard input"},
		{Name: "edits", only: MCP, alias: "batch", value: objectsValue(&j.edits, "target", "op", "text", "old", "expect"), Hint: "batch, all or none"},
	}
}

func (j *editJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	return reply.Reply{}, fault.New(fault.Internal, "edit is not built yet")
}
