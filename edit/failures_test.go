package edit_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"code-mcp/edit"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/internal/testrepo"
)

// pingTree returns an editor on a function and its user.
func pingTree(t *testing.T) (edit.Editor, string) {
	root := testrepo.New(t, "")
	testrepo.Write(t, root, "a.py", "def ping():\n    pass\n\n\ndef other():\n    pass\n")
	testrepo.Write(t, root, "b.py", "from a import ping\nping()\n")
	return editorOf(t, root), root
}

// afterIndexing returns the editor with something that happens each time the
// index has been read.
func afterIndexing(e edit.Editor, happen func()) edit.Editor {
	snapshot := e.Snapshot
	e.Snapshot = func() (*index.Snapshot, error) {
		defer happen()
		return snapshot()
	}
	return e
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error that says %q", err, words)
	}
}

func TestAnIndexThatFailsStopsWhatNeedsIt(t *testing.T) {
	e, _ := pingTree(t)
	e.Snapshot = func() (*index.Snapshot, error) { return nil, errors.New("disk on fire") }
	for _, request := range []string{"rename a.py:ping pong", "delete ping"} {
		_, err := e.Apply(t.Context(), parseRequest(t, request))
		wantError(t, err, "disk on fire")
	}
}

func TestABatchReadsTheIndexOnce(t *testing.T) {
	e, _ := pingTree(t)
	reads := 0
	e = afterIndexing(e, func() { reads++ })
	if _, err := e.Apply(t.Context(), parseRequest(t, "rename ping pong ; delete other")); err != nil || reads != 1 {
		t.Errorf("got %v after %d reads", err, reads)
	}
}

func TestACancelledEditWritesNothing(t *testing.T) {
	e, root := pingTree(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, request := range []string{"rename a.py:ping pong", "append b.py x"} {
		if _, err := afterIndexing(e, cancel).Preview(ctx, parseRequest(t, request)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", request, err)
		}
	}
	if strings.Contains(testrepo.Read(t, root, "a.py"), "pong") {
		t.Error("it was renamed")
	}
}

func TestARenameStartsAgainIfAFileChanges(t *testing.T) {
	for name, text := range map[string]string{
		"a.py": "# moved\ndef ping():\n    pass\n",
		"b.py": "# moved\nfrom a import ping\nping()\nping()\n",
	} {
		e, root := pingTree(t)
		e = afterIndexing(e, func() { testrepo.Write(t, root, name, text) })
		if _, err := e.Apply(t.Context(), parseRequest(t, "rename a.py:ping pong")); err != nil {
			t.Fatal(err)
		}
		if got, want := testrepo.Read(t, root, name), strings.ReplaceAll(text, "ping", "pong"); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestOnlyAWriteNeedsTheLock(t *testing.T) {
	e, _ := pingTree(t)
	var lock workspace.Lock
	defer lock.Release()
	if _, err := lock.Write(t.Context(), &workspace.Workspace{Repo: e.Repo}); err != nil {
		t.Fatal(err)
	}
	if _, err := e.Apply(t.Context(), parseRequest(t, "replace b.py old=import import")); err != nil {
		t.Error(err)
	}
}

func TestWhatAFileCannotHoldIsRefused(t *testing.T) {
	e, root := pingTree(t)
	testrepo.Write(t, root, "b.py", "# caf\xe9\nfrom a import ping\n")
	testrepo.Write(t, root, "big.txt", strings.Repeat("x", index.MaxFileSize-1)+"\n")
	testrepo.Write(t, root, "bin.txt", "\x00\x00\x01")
	for request, words := range map[string]string{
		"rename a.py:ping пинг": "b.py",
		"append big.txt more":   "over the limit",
		"append bin.txt more":   "binary",
	} {
		_, err := e.Apply(t.Context(), parseRequest(t, request))
		wantError(t, err, words)
	}
	_, err := edit.ParseBatch("[{\"target\": \"\xff\"}]")
	wantError(t, err, "not valid UTF-8")
}

func TestANewFileIsMadeEvenIfEmpty(t *testing.T) {
	e, root := pingTree(t)
	result, err := e.Preview(t.Context(), parseRequest(t, "append c.py x"))
	if err != nil || !strings.HasPrefix(result.Diff, "--- /dev/null\n") {
		t.Fatalf("got %+v, %v", result, err)
	}
	if _, err := e.Apply(t.Context(), parseRequest(t, `append c.py ""`)); err != nil {
		t.Fatal(err)
	}
	if text := testrepo.Read(t, root, "c.py"); text != "" {
		t.Errorf("c.py is %q", text)
	}
}

func TestHardLinksAreOneFile(t *testing.T) {
	e, root := pingTree(t)
	if err := os.Link(filepath.Join(root, "a.py"), filepath.Join(root, "c.py")); err != nil {
		t.Skip(err)
	}
	_, err := e.Apply(t.Context(), parseRequest(t, "delete a.py:1-2 ; delete c.py:1-2"))
	wantError(t, err, "overlaps")
}

func TestPathsOutsideTheTreeAreRefused(t *testing.T) {
	e, _ := pingTree(t)
	for _, request := range []string{"append ../out.py x", "delete ../out.py:f"} {
		_, err := e.Apply(t.Context(), parseRequest(t, request))
		wantError(t, err, "outside the root")
	}
}
