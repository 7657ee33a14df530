package tool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"code-mcp/gate/lint"
	"code-mcp/gate/review"
	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/search/locate"
)

func reviewTool() Tool {
	return Tool{
		Name:    "review",
		Summary: "Report linter and structure findings on what changed",
		Help: `Looks at the symbols that differ from HEAD, untracked files included. It runs
the project's linters, which may run the repository's own code.`,
		Examples:    []string{"", "--diff", "--base main", "src/app.py"},
		Description: "Linter and structure findings (stale callers, cycles, dead code) on symbols changed since HEAD.",
		Budget:      listBudget,
		newJob:      func() job { return &reviewJob{} },
	}
}

type reviewJob struct {
	paths []string
	base  string
	all   bool
	diff  bool
}

func (j *reviewJob) params() []Param {
	return []Param{
		{Name: "path", Arg: "PATH", Positional: true, value: targetsValue(&j.paths), Help: "a file or folder to review, changed or not"},
		{Name: "base", Arg: "REF", value: textValue(&j.base), Help: "compare with the merge base of this git ref", Hint: "git ref"},
		{Name: "all", value: switchValue(&j.all), Help: "review every file"},
		{Name: "diff", value: switchValue(&j.diff), Help: "give each changed symbol with its changed lines", Hint: "changed lines too"},
	}
}

func (j *reviewJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	snap, err := req.snapshot()
	if err != nil {
		return reply.Reply{}, err
	}
	paths, err := j.scope(snap)
	if err != nil {
		return reply.Reply{}, err
	}
	report, err := review.Run(ctx, snap, review.Options{Base: j.base, Paths: paths})
	if err != nil {
		return reply.Reply{}, err
	}
	view := newReviewView(report, req.budget.JSON)
	if len(report.Files) == 0 && len(paths) == 0 {
		return reply.Reply{Text: "nothing changed since " + reply.Inline(cmp.Or(j.base, "HEAD")), Data: view.reviewReply}, nil
	}
	if j.diff {
		view.hunks = hunksOf(snap, report.Files, paths)
		if !req.given("budget") {
			req.budget.Tokens = sourceBudget
		}
	}
	// Findings have the first claim on the budget, then the names of the changes, then their lines.
	findings, changes := len(view.Findings), len(view.changes)
	return req.budget.Fit(findings+changes+len(view.hunks), func(keep int) reply.Reply {
		return view.render(min(keep, findings), min(max(0, keep-findings), changes), max(0, keep-findings-changes))
	}), nil
}

// scope returns the files and folders to review whole; none for the change alone.
func (j *reviewJob) scope(snap *index.Snapshot) ([]string, error) {
	var paths []string
	for _, given := range j.paths {
		path, err := snap.Repo().Rel(given)
		if err != nil {
			return nil, err
		}
		switch f := snap.File(path); {
		case f == nil && len(snap.Under(path)) == 0:
			return nil, fault.New(fault.NotFound, "%s is no file or folder of the project", given)
		case f != nil && f.Skipped != "":
			return nil, fault.New(fault.Refused, "%s is not indexed: %s", given, f.Skipped)
		}
		paths = append(paths, path)
	}
	if j.all && len(paths) == 0 {
		return []string{"."}, nil
	}
	return paths, nil
}

type reviewReply struct {
	Findings   []lint.Finding  `json:"findings"`
	Changed    []changedSymbol `json:"changed"`
	OtherFiles []changedSymbol `json:"other_files,omitempty"` // changed, but in no symbol
	Linters    []string        `json:"linters"`
	NotRun     []checkNotRun   `json:"not_run,omitempty"`
	Elsewhere  int             `json:"elsewhere,omitempty"`
	Omitted    int             `json:"omitted,omitempty"`
}

type changedSymbol struct {
	Path   string      `json:"path"`
	Name   string      `json:"name,omitempty"`
	Change review.Kind `json:"change"`
	Diff   string      `json:"diff,omitempty"`
}

type checkNotRun struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// maxNotRun keeps a partial clone from filling the reply with one complaint.
const maxNotRun = 10

// A reviewView is a whole report, ready to be cut to a budget.
type reviewView struct {
	reviewReply
	changes []changedSymbol // symbols, then other files
	hunks   []fileHunk
}

func newReviewView(report *review.Report, withMembers bool) reviewView {
	v := reviewView{reviewReply: reviewReply{Findings: report.Findings, Elsewhere: report.Elsewhere}}
	for _, result := range report.Linters {
		if result.NotRun != "" {
			v.NotRun = append(v.NotRun, checkNotRun{result.Name, result.NotRun})
		} else if !slices.Contains(v.Linters, result.Name) {
			v.Linters = append(v.Linters, result.Name)
		}
	}
	var others []changedSymbol
	for _, file := range report.Files {
		if file.BaseErr != nil && len(v.NotRun) < maxNotRun {
			v.NotRun = append(v.NotRun, checkNotRun{"comparison of " + file.Path, file.BaseErr.Error()})
		}
		if len(file.Symbols) == 0 {
			others = append(others, changedSymbol{Path: file.Path, Change: file.Kind})
		}
		for _, symbol := range file.Symbols {
			if withMembers || !symbol.Implied {
				v.changes = append(v.changes, changedSymbol{Path: file.Path, Name: symbol.Name, Change: symbol.Kind})
			}
		}
	}
	v.changes = append(v.changes, others...)
	return v
}

func (v reviewView) render(findings, changes, hunks int) reply.Reply {
	data := v.reviewReply
	data.Findings, data.Omitted = v.Findings[:findings], len(v.Findings)-findings+len(v.changes)-changes
	all, diff, named := v.changes[:changes], "", v.changes[:changes]
	if changes == len(v.changes) {
		all, diff, named = v.withDiff(hunks)
	}
	for _, change := range all {
		if change.Name == "" {
			data.OtherFiles = append(data.OtherFiles, change)
		} else {
			data.Changed = append(data.Changed, change)
		}
	}
	answer := reply.Reply{Data: data}
	answer.Text = v.headline() + findingLines(data.Findings) + reply.More(len(v.Findings)-findings, "findings") +
		diff + changeLines(named) + reply.More(len(v.changes)-changes, "changes")
	if len(v.Findings) > 0 {
		answer.Status = reply.Negative
	}
	return answer
}

func (v reviewView) headline() string {
	line := fmt.Sprintf("%d findings", len(v.Findings))
	if len(v.Findings) == 1 {
		line = "1 finding"
	}
	line += "; linters run: " + cmp.Or(strings.Join(v.Linters, ", "), "none")
	if v.Elsewhere > 0 {
		line += fmt.Sprintf(" (%d more in other code)", v.Elsewhere)
	}
	line = reply.Inline(line) + "\n"
	for _, linter := range v.NotRun {
		line += reply.Inline(linter.Name+" not run: "+linter.Reason) + "\n"
	}
	return line
}

// findingLines leaves out a path that is the same as on the line above.
func findingLines(findings []lint.Finding) string {
	var text strings.Builder
	for i, f := range findings {
		if i > 0 && findings[i-1].Path == f.Path {
			f.Path = " "
		}
		text.WriteString(reply.Inline(fmt.Sprintf("%s:%d %s: %s", f.Path, f.Line, f.Rule, locate.Clip(f.Message, 240))) + "\n")
	}
	return text.String()
}

// changeLines gives a line for each file, with + before what was added and -
// before what was removed.
func changeLines(changes []changedSymbol) string {
	if len(changes) == 0 {
		return ""
	}
	signs := map[review.Kind]string{review.Added: "+", review.Removed: "-"}
	var text strings.Builder
	text.WriteString("changed:")
	for i, c := range changes {
		switch {
		case c.Name == "":
			text.WriteString("\n" + signs[c.Change] + reply.Inline(c.Path))
			continue
		case i == 0 || changes[i-1].Path != c.Path:
			text.WriteString("\n" + reply.Inline(c.Path) + ":")
		}
		text.WriteString(" " + signs[c.Change] + reply.Inline(c.Name))
	}
	return text.String() + "\n"
}
