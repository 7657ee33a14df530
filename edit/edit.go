// Package edit changes source files for a caller who will not look at the
// result: an edit does what was meant, or changes nothing and says why.
//
// An [Editor] takes a batch of edits, each a target, an op and some text. Targets
// are found as the caller saw them, on disk, however many edits come before. Each
// edit then becomes a step:
//
//   - package rewrite works out the splices of an op that changes one file;
//   - package refactor plans an op that reaches across files;
//   - package imports adds and drops the imports of what is to be tidied;
//   - package workspace holds the results in memory, checks them, and at last
//     writes them all or none.
//
// A step's [Outcome] says where its text lies in the end, and what it did that the
// caller may not have meant. A breakage is a symbol that it removed, hid or gave
// a new signature; the outcome lists that symbol's users.
package edit

import (
	"cmp"
	"context"
	"errors"

	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/internal/fault"
)

// Op is what an edit does to its target.
type Op string

// The operations.
const (
	Replace   Op = "replace"
	Before    Op = "before"
	After     Op = "after"
	Append    Op = "append"
	Delete    Op = "delete"
	Import    Op = "import"
	Rename    Op = "rename"
	Move      Op = "move"
	Signature Op = "signature"
)

// An Edit is one change, as a caller asks for it.
type Edit struct {
	Target string `json:"target"`
	// Op is Replace if empty.
	Op Op `json:"op"`
	// Text is nil if none was given, which is not the same as empty text.
	Text *string `json:"text"`
	// Old narrows the edit to this text inside the target.
	Old string `json:"old"`
	// Expect is the hash that the target must have.
	Expect string `json:"expect"`
	// Possible has a refactoring change the possible references too.
	Possible bool `json:"possible"`
	// Fill gives each call the arguments of a signature's new parameters.
	Fill *Fills `json:"fill"`
	// All makes Old stand for every occurrence in the target, which may be a folder.
	All bool `json:"all"`
	// Regex is All for an Old that is an RE2 pattern, whose groups Text has as $1.
	Regex bool `json:"regex"`
	// Tidy also adds the imports that the text needs, drops those that the edit
	// leaves unused, and formats it if the language has a formatter.
	Tidy bool `json:"tidy"`
}

// Result is what a batch of edits did, or would do.
type Result struct {
	// Outcomes has one entry for each edit.
	Outcomes []Outcome
	// Diff is the unified diff of a dry run.
	Diff string
	// Recovered says what became of an earlier batch that was cut short, if one was.
	Recovered string
}

// An Outcome says where one edit's text lies once the whole batch is applied.
// For a deletion it says where the text was, and has no hash.
type Outcome struct {
	Path string
	// Name is the symbol written, or "" for plain lines. Selector is the same
	// name as a target needs it.
	Name, Selector     string
	StartLine, EndLine int
	Hash               string
	// Verb is what happened: "replaced", "added", "unchanged" and the like.
	Verb string
	// Notes are effects that the caller may not have meant.
	Notes []string
	// Followups are the places that the edit leaves for the caller to look at.
	Followups []Followup
	// Incomplete marks a refactoring that has left something to do, or may have.
	Incomplete bool
	// Changed has the places of a replacement everywhere, by file.
	Changed []Changed
	// Lines show what the editor decided: a place, indentation, imports.
	Lines []Line
}

// Changed is the places of a file that an edit changed, each as its line.
type Changed struct {
	Path  string
	Lines []int
}

// A Line is a line of a file as it is after the batch, in UTF-8.
type Line struct {
	Path   string
	Number int
	Text   string
}

// A Followup is a list of places with one reason to look at them.
type Followup = workspace.Followup

// A Place is a line of a file as it is after the batch.
type Place = workspace.Place

// An Editor edits the files of one repository.
type Editor struct {
	Repo *index.Repo
	// Snapshot gives the fresh index, however long that takes. It is called only
	// for a rename and for a target that does not name its file.
	Snapshot func() (*index.Snapshot, error)
	// Companion is for the refreshes that the editor starts itself; see [index.Options].
	Companion func() index.Companion
}

// Preview checks the edits and returns their diff. It writes nothing.
func (e Editor) Preview(ctx context.Context, edits []Edit) (*Result, error) {
	b := e.newBatch(ctx)
	defer b.close()
	result, err := b.plan(edits)
	if err != nil {
		return nil, err
	}
	result.Diff = b.Diff()
	return result, nil
}

// Apply makes all of the edits or none.
//
// It plans without the lock, so that a slow search for callers holds up no one.
// If a file has changed by the time it has the lock, it plans again.
func (e Editor) Apply(ctx context.Context, edits []Edit) (*Result, error) {
	recovered, err := workspace.Recover(ctx, e.Repo)
	if err != nil {
		return nil, err
	}
	var lock workspace.Lock
	defer lock.Release()
	const maxAttempts = 3
	for attempt := 1; ; attempt++ {
		b := e.newBatch(ctx)
		b.retry = attempt > 1
		result, err := b.plan(edits)
		if err == nil && !b.IsEmpty() {
			var late string
			late, err = lock.Write(ctx, b.Workspace)
			recovered = cmp.Or(late, recovered)
		}
		if result != nil {
			result.Recovered = recovered
		}
		b.close()
		if !errors.Is(err, workspace.ErrStale) || attempt == maxAttempts {
			return result, err
		}
	}
}

// Recover finishes or undoes a batch that a kill cut short in the repository, and
// says which. It returns "" if there is none. Whoever reads the tree should call it
// first; Apply does.
func Recover(ctx context.Context, repo *index.Repo) (string, error) {
	return workspace.Recover(ctx, repo)
}

func refuse(format string, args ...any) error { return fault.New(fault.Refused, format, args...) }

func badArgument(format string, args ...any) error {
	return fault.New(fault.BadArgument, format, args...)
}
