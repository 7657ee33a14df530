package edit

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"code-mcp/internal/config"
	"code-mcp/internal/textfile"
)

// A fileLock serialises writes across goroutines and processes. There is one
// for the user and not one for each root, because roots can nest.
type fileLock struct{ held *flock.Flock }

func (l *fileLock) acquire(ctx context.Context) error {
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

// write stores drafts. Meanwhile a note beside the lock names their folders, so
// that the next writer can clear up after a kill.
func (l *fileLock) write(drafts []*draft) error {
	note := l.held.Path() + ".folders"
	if left, err := os.ReadFile(note); err == nil {
		for folder := range strings.SplitSeq(string(left), "\x00") {
			textfile.Sweep(folder)
		}
	}
	var folders []string
	for _, d := range drafts {
		folders = append(folders, filepath.Dir(d.abs))
	}
	_ = os.WriteFile(note, []byte(strings.Join(folders, "\x00")), 0o600) // without it a kill only leaves litter
	defer func() { _ = os.Remove(note) }()
	return (&transaction{drafts: drafts}).run()
}

func (l *fileLock) release() {
	if l.held != nil {
		_ = l.held.Close() // the lock goes with the file, whatever Close says
	}
}

// A transaction is the writing of some drafts.
type transaction struct {
	drafts []*draft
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
			staged, err = textfile.Stage(d.abs, []byte(d.current().Text))
		}
		if err != nil {
			return refuse("nothing was written: %w", err)
		}
		t.staged = append(t.staged, staged)
	}
	// Other programs take no lock, so look at the last possible moment.
	for _, d := range t.drafts {
		data, err := os.ReadFile(d.abs)
		if errors.Is(err, fs.ErrNotExist) != (d.info == nil) || string(data) != d.original.Text {
			return stale(d.original.Path)
		}
	}
	return nil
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
		err := staged.Commit()
		if err == nil {
			continue
		}
		if undoErr := undo(t.drafts[:i]); undoErr != nil {
			return refuse("%w; and these keep their new text: %w", err, undoErr)
		}
		return refuse("nothing was written: %w", err)
	}
	return nil
}

func undo(written []*draft) error {
	var failures []error
	for _, d := range written {
		if d.info == nil {
			failures = append(failures, os.Remove(d.abs))
		} else {
			failures = append(failures, textfile.WriteAtomic(d.abs, []byte(d.original.Text)))
		}
	}
	return errors.Join(failures...)
}
