package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/testrepo"
)

func newWorkspace(t *testing.T, files map[string]string) *Workspace {
	root := testrepo.New(t, "")
	for name, text := range files {
		testrepo.Write(t, root, name, text)
	}
	repo, err := index.Open(root)
	check(t, err)
	t.Cleanup(repo.Close)
	return &Workspace{Repo: repo}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// prepend puts text at the start of a file, which need not exist.
func prepend(t *testing.T, w *Workspace, path, text string) {
	d, err := w.OpenOrCreate(path)
	check(t, err)
	check(t, d.Add(d.Current().Apply(rewrite.Insertion(0, text))))
}

// mustHold compares all of the tree with want. An empty folder holds "/".
func mustHold(t *testing.T, root string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, contents(t, root)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func contents(t *testing.T, root string) map[string]string {
	tree, got := os.DirFS(root), map[string]string{}
	check(t, fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if !entry.IsDir() {
			got[path] = testrepo.Read(t, root, path)
		} else if inside, _ := fs.ReadDir(tree, path); len(inside) == 0 {
			got[path] = "/"
		}
		return err
	}))
	return got
}

func TestAFailedWriteUndoesTheOthers(t *testing.T) {
	files := map[string]string{"a.txt": "a\n", "z.txt": "z\n"}
	w := newWorkspace(t, files)
	for _, path := range []string{"a.txt", "new.txt", "z.txt"} {
		prepend(t, w, path, "more\n")
	}
	writing := newTransaction(w)
	check(t, writing.stage())
	writing.staged[2].Discard() // so that the last file cannot be put in place
	if err := writing.abort(writing.commit()); !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
	mustHold(t, w.Repo.Root, files)
}

func TestAFolderMovesWithItsChanges(t *testing.T) {
	w := newWorkspace(t, map[string]string{"old/a.txt": "a\n", "old/deep/logo.png": "\x00\x01", "new/b.txt": "b\n"})
	prepend(t, w, "old/a.txt", "1\n")
	check(t, w.Move("old", "new"))
	prepend(t, w, "new/a.txt", "2\n")
	var lock Lock
	defer lock.Release()
	_, err := lock.Write(t.Context(), w)
	check(t, err)
	mustHold(t, w.Repo.Root, map[string]string{"new/a.txt": "2\n1\na\n", "new/deep/logo.png": "\x00\x01", "new/b.txt": "b\n"})
}

func TestAMoveOverwritesNothing(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n"})
	prepend(t, w, "created.txt", "new\n")
	check(t, w.Move("c.txt", "moved.txt"))
	for _, to := range []string{"b.txt", "created.txt", "moved.txt"} {
		if err := w.Move("a.txt", to); err == nil || !strings.Contains(err.Error(), "overwrite") {
			t.Errorf("to %s: %v", to, err)
		}
	}
}

// midway returns a transaction that has stopped, as if killed, after some of its
// five steps: three files to write and two to move.
func midway(t *testing.T, steps int) *transaction {
	w := newWorkspace(t, beforeBatch())
	for _, path := range []string{"a.txt", "deep/er/new.txt", "old/m.txt"} {
		prepend(t, w, path, "+")
	}
	check(t, w.Move("old", "moved"))
	tx := newTransaction(w)
	check(t, tx.journal.save(w.Repo))
	check(t, tx.stage())
	tx.journal.Files, tx.moves = tx.journal.Files[:min(steps, 3)], tx.moves[:max(0, steps-3)]
	check(t, tx.commit())
	return tx
}

func beforeBatch() map[string]string {
	return map[string]string{"a.txt": "a\xe9\r\n", "old/m.txt": "m", "old/n.bin": "\x00"}
}

func TestAKillAtAnyStepLeavesAllOrNothing(t *testing.T) {
	for steps := range 6 {
		repo := midway(t, steps).Repo
		want, verdict := beforeBatch(), "was undone"
		if steps == 5 {
			want = map[string]string{"a.txt": "+a\xe9\r\n", "deep/er/new.txt": "+", "moved/m.txt": "+m", "moved/n.bin": "\x00"}
			verdict = "was finished"
		}
		if said, err := Recover(t.Context(), repo); err != nil || !strings.HasSuffix(said, verdict) {
			t.Errorf("after %d steps: %q, %v", steps, said, err)
		}
		mustHold(t, repo.Root, want)
	}
}

func TestRecoveryKeepsWhatWasSavedSince(t *testing.T) {
	repo := midway(t, 3).Repo
	testrepo.Write(t, repo.Root, "a.txt", "mine")
	if said, err := Recover(t.Context(), repo); err != nil || !strings.HasSuffix(said, "changed since: a.txt") {
		t.Errorf("%q, %v", said, err)
	}
	want := beforeBatch()
	want["a.txt"] = "mine"
	mustHold(t, repo.Root, want)
}

func TestASaveDuringTheWriteIsKept(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a.txt": "a", "z.txt": "z"})
	prepend(t, w, "a.txt", "+")
	prepend(t, w, "z.txt", "+")
	tx := newTransaction(w)
	check(t, tx.stage())
	testrepo.Write(t, w.Repo.Root, "z.txt", "mine")
	if err := tx.abort(tx.commit()); !errors.Is(err, ErrStale) {
		t.Error(err)
	}
	mustHold(t, w.Repo.Root, map[string]string{"a.txt": "a", "z.txt": "mine"})
}

func TestAJournalReachesOnlyTheTree(t *testing.T) {
	for _, path := range []string{"../out.txt", ".git/config", filepath.Join(t.TempDir(), "out.txt")} {
		for _, j := range []journal{{Files: []journalFile{{Path: path}}}, {Moves: []journalMove{{path, "a"}}}, {Moves: []journalMove{{"a", path}}}} {
			repo := newWorkspace(t, nil).Repo
			check(t, j.save(repo))
			if _, err := Recover(t.Context(), repo); err == nil || !strings.Contains(err.Error(), "cannot be trusted") {
				t.Errorf("%v: %v", j, err)
			}
		}
	}
}

func TestNestedRootsTakeTurns(t *testing.T) {
	outer := t.TempDir()
	inner := filepath.Join(outer, "inner")
	check(t, os.Mkdir(inner, 0o777))
	var first, second Lock
	defer first.Release()
	check(t, first.acquire(t.Context(), inner))
	for _, root := range []string{inner, outer} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if err := second.acquire(ctx, root); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v", root, err)
		}
		cancel()
	}
	first.Release()
	check(t, second.acquire(t.Context(), outer))
	second.Release()
}
