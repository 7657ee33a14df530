package tool

import (
	"context"
	"strings"

	"code-mcp/edit"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/search"
)

func editTool() Tool {
	return Tool{
		Name:    "edit",
		Summary: "Change, add, delete, rename or move a symbol",
		Help: `Changes the target's bytes and no others. The result is scanned before it is
written; an edit that is in doubt is refused and changes nothing. New text
takes the file's indentation and line ending.`,
		Examples: []string{
			"src/app.py:main --old 'retries=3' --text 'retries=5'",
			"Client.Do --text-file new.txt --expect 3f9a1c",
			`src --regex --old 'log\((\w+)\)' --text 'log.info($1)' --tidy`,
			"Client.Do --op rename --text Send --dry-run",
			"util.py:parse --op move --text parsing.py",
			"Client.Do --op signature --text 'ctx context.Context, r Request' --fill 'ctx=context.TODO()'",
			"--batch edits.json",
		},
		Description: "Checked, atomic; paths are whole; indents for you; the reply says enough, do not reread or diff. " +
			"op replace (default): text is the whole declaration or lines, or replaces old. before, after: insert beside target. " +
			"append: last member, or end of a (new) file. delete. import: text merges in, old drops; no need to read them first. " +
			"Across files, with all uses and imports: rename; move (symbol, file or folder; text is the path); signature (text is the parameters). " +
			"If the reply says complete, no use is left: no dry_run before, no search after.",
		Budget: listBudget,
		newJob: func() job { return &editJob{op: "replace"} },
	}
}

type editJob struct {
	target, op, text, old, expect      string
	textFile, batchFile                string // for request.readInput
	edits                              string // a batch, as JSON
	fill                               []string
	all, regex, tidy, possible, dryRun bool
}

func (j *editJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, value: textValue(&j.target), Help: "a symbol, path:Name, path:120, path:10-40, a file or a folder"},
		{Name: "op", Arg: "OP", value: choiceValue(&j.op, "replace", "before", "after", "append", "delete", "import", "rename", "move", "signature"), Help: "what to do"},
		{Name: "text", Arg: "T", value: textValue(&j.text), Help: "the new text, name, path or parameters"},
		{Name: "text_file", Arg: "FILE", value: textValue(&j.textFile), Help: "read the text from this file; - for standard input"},
		{Name: "old", Arg: "S", value: textValue(&j.old), Help: "replace only this text, which must occur once in the target", Hint: "replace only this, unique in target"},
		{Name: "all", value: switchValue(&j.all), Help: "replace every occurrence of old; the target may be a folder", Hint: "every old; target may be a folder"},
		{Name: "regex", value: switchValue(&j.regex), Help: "as --all, but old is an RE2 pattern, and $1 in the text is its group", Hint: "all, with $1 in text"},
		{Name: "tidy", value: switchValue(&j.tidy), Help: "also add the imports that the text needs, drop those it orphaned, and format Go", Hint: "adds and drops imports for you; gofmt"},
		{Name: "expect", Arg: "HASH", value: textValue(&j.expect), Help: "refuse unless the target still has this hash from slice", Hint: "hash from slice"},
		{Name: "fill", Arg: "NAME=EXPR", value: listValue(&j.fill), Help: "a new parameter's argument at each call", Hint: "new param=argument"},
		{Name: "possible", value: switchValue(&j.possible), Help: "a refactoring also changes the possible references, and lists them"},
		{Name: "dry_run", value: switchValue(&j.dryRun), Help: "print the diff and write nothing"},
		{Name: "batch", Arg: "FILE", only: CLI, value: textValue(&j.batchFile), Help: "a JSON array of {target, op, text, old, …}, applied all or none; - for standard input"},
		{Name: "edits", only: MCP, value: objectsValue(&j.edits, "target", "op", "text", "old", "expect"), Hint: "batch, all or none"},
	}
}

func (j *editJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	edits, err := j.requested(req)
	if err != nil {
		return reply.Reply{}, err
	}
	editor := edit.Editor{Repo: req.repo, Snapshot: req.snapshot, Companion: search.NewIndexer}
	perform := editor.Apply
	if j.dryRun {
		perform = editor.Preview
	}
	answer := editReply{dryRun: j.dryRun, root: otherRoot(req)}
	if answer.Result, err = perform(ctx, edits); err != nil {
		return reply.Reply{}, err
	}
	if answer.Recovered != "" {
		req.notify(answer.Recovered)
	}
	return answer.fit(req.budget), nil
}

// otherRoot returns the request's root if it is not the one that a call without
// a root would get. A caller with several worktrees must know which was written.
func otherRoot(req *request) string {
	if !req.given("root") {
		return ""
	}
	if usual, err := req.host.Open(""); err == nil && usual.Root == req.repo.Root {
		return ""
	}
	return req.repo.Root
}

// requested returns the batch, or the one edit that the arguments spell out.
func (j *editJob) requested(req *request) ([]edit.Edit, error) {
	hasEdits := j.edits != "" && j.edits != "[]"
	if j.batchFile != "" || hasEdits {
		return j.batch(req)
	}
	one := edit.Edit{Target: j.target, Op: edit.Op(j.op), Old: j.old, Expect: j.expect, All: j.all, Regex: j.regex, Tidy: j.tidy, Possible: j.possible}
	one.Fill = new(edit.Fills(j.fill))
	if j.textFile != "" {
		if j.text != "" {
			return nil, fault.New(fault.BadArgument, "give text or a text file, not both")
		}
		data, err := req.readInput(j.textFile)
		if err != nil {
			return nil, err
		}
		j.text = string(data)
		// A file ends in a newline that was not meant as part of a line's text.
		if j.old != "" && !strings.HasSuffix(j.old, "\n") {
			j.text = strings.TrimSuffix(strings.TrimSuffix(j.text, "\n"), "\r")
		}
	}
	if req.given("text") || j.textFile != "" {
		one.Text = &j.text
	}
	return []edit.Edit{one}, nil
}

func (j *editJob) batch(req *request) ([]edit.Edit, error) {
	if j.target+j.text+j.textFile+j.old+j.expect != "" || j.op != string(edit.Replace) {
		return nil, fault.New(fault.BadArgument, "with a batch, give target, op, text, old and expect in each of its edits")
	}
	if j.batchFile != "" {
		data, err := req.readInput(j.batchFile)
		if err != nil {
			return nil, err
		}
		j.edits = string(data)
	}
	batch, err := respellBatch(j.edits, j.params())
	if err != nil {
		return nil, err
	}
	edits, err := edit.ParseBatch(batch)
	for i := range edits { // a switch beside the batch holds for each edit that can take it
		e := &edits[i]
		e.Tidy = e.Tidy || j.tidy
		if e.Old != "" && e.Op != edit.Import {
			e.All, e.Regex = e.All || j.all, e.Regex || j.regex
		}
	}
	return edits, err
}
