package workspace

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/internal/textfile"
)

// Write stores a workspace, all of it or none, and takes the lock if it is not
// held yet. If it first has to settle another process's batch, it says how and
// gives [ErrStale], since the plan may rest on half of that one.
func (l *Lock) Write(ctx context.Context, w *Workspace) (recovered string, err error) {
	if err := l.acquire(ctx, w.Repo.Root); err != nil {
		return "", err
	}
	if recovered, err = recoverLocked(w.Repo); recovered != "" || err != nil {
		return recovered, cmp.Or(err, Stale(journalName))
	}
	return "", newTransaction(w).run()
}

// A transaction is the writing of a workspace. It goes in three phases:
//
//  1. The journal is saved.
//  2. Every new text is staged beside its file, which is all that needs disk space.
//  3. One by one, each file is compared with its old text and replaced; then the
//     moves are made.
//
// After a failure the journal undoes what was done, and after a kill [Recover] does.
type transaction struct {
	*Workspace
	drafts  []*Draft
	journal journal
	staged  []*textfile.Staged
	// replaced counts the files that have their new text.
	replaced int
}

func newTransaction(w *Workspace) *transaction {
	t := &transaction{Workspace: w, drafts: w.Modified()}
	for _, d := range t.drafts {
		t.journal.Files = append(t.journal.Files, journalFile{d.Real, d.IsNew(), stored(d.Original), hashOf([]byte(stored(d.Current())))})
		t.planFolder(path.Dir(d.Real))
	}
	for _, m := range w.moves {
		t.journal.Moves = append(t.journal.Moves, journalMove{m.from, m.to})
		t.planFolder(path.Dir(m.to))
	}
	return t
}

// stored returns the bytes of a document, which [Workspace.Check] has shown to have some.
func stored(doc *rewrite.Document) storedText {
	text, _ := doc.Stored()
	return storedText(text)
}

func (t *transaction) planFolder(folder string) {
	if _, err := os.Stat(t.Repo.Abs(folder)); errors.Is(err, fs.ErrNotExist) && !slices.Contains(t.journal.Folders, folder) {
		t.planFolder(path.Dir(folder))
		t.journal.Folders = append(t.journal.Folders, folder)
	}
}

func (t *transaction) run() error {
	journalPath := t.Repo.Abs(journalName)
	// One file is replaced in one step, so it can do without where the root is closed.
	if err := t.journal.save(t.Repo); err != nil && len(t.drafts)+len(t.moves) > 1 {
		_ = os.Remove(journalPath) // there may be none
		return refuse("nothing was written: %w", err)
	}
	err := t.stage()
	if err == nil {
		err = t.commit()
	}
	if err != nil {
		return t.abort(err)
	}
	t.journal.removeEmptied(t.Repo)
	_ = os.Remove(journalPath) // the next call would find the batch finished
	return nil
}

func (t *transaction) stage() error {
	for _, folder := range t.journal.Folders {
		if err := os.MkdirAll(t.Repo.Abs(folder), 0o777); err != nil {
			return err
		}
	}
	for _, d := range t.drafts {
		staged, err := textfile.Stage(d.abs, []byte(stored(d.Current())))
		if err != nil {
			return err
		}
		t.staged = append(t.staged, staged)
	}
	for _, f := range t.journal.Files { // while there is still nothing to undo
		if f.state(t.Repo) != stillOld {
			return Stale(f.Path)
		}
	}
	return nil
}

// commit looks at each file at the last possible moment, since other programs take
// no lock.
func (t *transaction) commit() error {
	for i, f := range t.journal.Files {
		if f.state(t.Repo) != stillOld {
			return Stale(f.Path)
		}
		if err := t.staged[i].Commit(); err != nil {
			return err
		}
		t.replaced++
	}
	for _, m := range t.moves {
		if t.isTaken(m) {
			return Stale(m.to)
		}
		if err := textfile.Move(t.Repo.Abs(m.from), t.Repo.Abs(m.to)); err != nil {
			return err
		}
	}
	return nil
}

// abort takes back what was done before a failure, and returns the error to give.
// If that fails too, the journal stays for the next call.
func (t *transaction) abort(cause error) error {
	for _, staged := range t.staged {
		staged.Discard()
	}
	t.journal.Files = t.journal.Files[:t.replaced] // what others wrote to the rest is theirs
	changed, err := t.journal.undo(t.Repo)
	if err != nil {
		return refuse("%v; the batch is half made, and the next call tries again to undo it: %w", cause, err)
	}
	_ = os.Remove(t.Repo.Abs(journalName)) // the next call would find nothing to undo
	switch {
	case len(changed) > 0:
		return refuse("%v; the batch was undone, but for what has changed since: %s", cause, firstFew(changed))
	case errors.Is(cause, ErrStale):
		return cause
	}
	return refuse("nothing was written: %w", cause)
}
