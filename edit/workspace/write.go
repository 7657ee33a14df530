package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"code-mcp/edit/rewrite"
	"code-mcp/internal/config"
	"code-mcp/internal/textfile"
)

// A Lock serialises writes across goroutines and processes. There is one
// for the user and not one for each root, because roots can nest.
type Lock struct{ held *flock.Flock }

func (l *Lock) acquire(ctx context.Context) error {
	const poll, patience = 2 * time.Millisecond, 50 * time.Second
	if l.held != nil {
		return nil
	}
	home, err := config.Home()
	if err != nil {
		return err
	}
	lock := flock.New(filepath.Join(home, "edit.lock"))
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err = os.MkdirAll(home, 0o700); err == nil {
		_, err = lock.TryLockContext(waiting, poll)
	}
	switch {
	case err == nil:
		l.held = lock
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case waiting.Err() != nil:
		return refuse("another edit has held %s for %v", lock.Path(), patience)
	}
	return refuse("cannot take the edit lock (CODE_MCP_HOME moves it): %w", err)
}

// A transaction is the writing of a workspace.
type transaction struct {
	*Workspace
	drafts []*Draft
	staged []*textfile.Staged
	// folders are those that it made, outermost first.
	folders []string
}

// run stores all of the drafts or none. Whatever needs disk space is done for
// every file before the first one is replaced.
func (t *transaction) run() error {
	err := t.stage()
	if err == nil {
		err = t.commit()
	}
	if err != nil {
		for _, staged := range t.staged {
			staged.Discard()
		}
		for _, folder := range slices.Backward(t.folders) {
			_ = os.Remove(folder) // one that is in use by now may stay
		}
	}
	return err
}

func (t *transaction) stage() error {
	for _, d := range t.drafts {
		var staged *textfile.Staged
		err := t.makeFolder(filepath.Dir(d.abs))
		if err == nil {
			staged, err = textfile.Stage(d.abs, []byte(stored(d.Current())))
		}
		if err != nil {
			return refuse("nothing was written: %w", err)
		}
		t.staged = append(t.staged, staged)
	}
	for _, m := range t.moves {
		if t.isTaken(m) {
			return Stale(m.to)
		}
		if err := t.makeFolder(filepath.Dir(t.Repo.Abs(m.to))); err != nil {
			return refuse("nothing was written: %w", err)
		}
	}
	// Other programs take no lock, so look at the last possible moment.
	for _, d := range t.drafts {
		data, err := os.ReadFile(d.abs)
		if errors.Is(err, fs.ErrNotExist) != d.IsNew() || string(data) != stored(d.Original) {
			return Stale(d.Original.Path)
		}
	}
	return nil
}

// stored returns the bytes of a document, which [Workspace.Check] has shown to have some.
func stored(doc *rewrite.Document) string {
	text, _ := doc.Stored()
	return text
}

func (t *transaction) makeFolder(folder string) error {
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := t.makeFolder(filepath.Dir(folder)); err != nil {
		return err
	}
	t.folders = append(t.folders, folder)
	return os.Mkdir(folder, 0o777)
}

func (t *transaction) commit() error {
	for i, staged := range t.staged {
		if err := staged.Commit(); err != nil {
			return t.undo(err, t.drafts[:i], nil)
		}
	}
	for i, m := range t.moves {
		if err := os.Rename(t.Repo.Abs(m.from), t.Repo.Abs(m.to)); err != nil {
			return t.undo(err, t.drafts, t.moves[:i])
		}
	}
	for _, m := range t.moves {
		folder := path.Dir(m.from)
		for folder != "." && os.Remove(t.Repo.Abs(folder)) == nil { // only an empty one goes
			folder = path.Dir(folder)
		}
	}
	return nil
}

// undo takes back what was done before a failure, and returns the error to give.
func (t *transaction) undo(cause error, written []*Draft, moved []move) error {
	var failures []error
	for _, m := range moved {
		failures = append(failures, os.Rename(t.Repo.Abs(m.to), t.Repo.Abs(m.from)))
	}
	for _, d := range written {
		if d.IsNew() {
			failures = append(failures, os.Remove(d.abs))
		} else {
			failures = append(failures, textfile.WriteAtomic(d.abs, []byte(stored(d.Original))))
		}
	}
	if err := errors.Join(failures...); err != nil {
		return refuse("%w; and these keep their new text: %w", cause, err)
	}
	return refuse("nothing was written: %w", cause)
}

// Write stores a workspace, and takes the lock if it is not held yet. Meanwhile a
// note beside the lock names the folders, so that the next writer can clear up
// after a kill.
func (l *Lock) Write(ctx context.Context, w *Workspace) error {
	if err := l.acquire(ctx); err != nil {
		return err
	}
	note := l.held.Path() + ".folders"
	if left, err := os.ReadFile(note); err == nil {
		for folder := range strings.SplitSeq(string(left), "\x00") {
			textfile.Sweep(folder)
		}
	}
	t := &transaction{Workspace: w, drafts: w.Modified()}
	var folders []string
	for _, d := range t.drafts {
		folders = append(folders, filepath.Dir(d.abs))
	}
	_ = os.WriteFile(note, []byte(strings.Join(folders, "\x00")), 0o600) // without it a kill only leaves litter
	defer func() { _ = os.Remove(note) }()
	return t.run()
}

// Release gives the lock up, if it was taken.
func (l *Lock) Release() {
	if l.held != nil {
		_ = l.held.Close() // the lock goes with the file, whatever Close says
	}
}
