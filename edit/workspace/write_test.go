package workspace

import (
	"io/fs"
	"os"
	"strings"
	"testing"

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
	writing := &transaction{Workspace: w, drafts: w.Modified()}
	check(t, writing.stage())
	writing.staged[2].Discard() // so that the last file cannot be put in place
	if writing.commit() == nil {
		t.Error("no error")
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
	check(t, lock.Write(t.Context(), w))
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
