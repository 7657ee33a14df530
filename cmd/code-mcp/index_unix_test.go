//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"code-mcp/internal/testrepo"
)

func TestOddNamesAndSpecialFiles(t *testing.T) {
	dir := testrepo.New(t, "")
	names := []string{"-dash.go", "a b/c d.go", `back\slash.go`, "line\nbreak.go", "目录/ファイル.go"}
	for _, name := range names {
		testrepo.Write(t, dir, name, goFunction("Oddly"))
	}
	testrepo.Commit(t, dir)
	noError(t, syscall.Mkfifo(filepath.Join(dir, "pipe.go"), 0o600))
	noError(t, os.Symlink("loop.go", filepath.Join(dir, "loop.go")))
	noError(t, os.Symlink("..", filepath.Join(dir, "a b", "up")))

	expectDeclared(t, dir, "Oddly", strings.Join(names, "|"))
	if text := run(t, dir, "find", "Oddly").stdout; strings.Count(text, "\n") != len(names) {
		t.Errorf("want a line for each result:\n%s", text)
	}
	mustContain(t, run(t, dir, "index").stdout, "pipe.go", "loop.go", "a b/up")
	if got := run(t, dir, "slice", "pipe.go:1-2"); got.status != 2 {
		t.Errorf("slicing a FIFO: %+v", got)
	}
}

// A limit on the size of files fails a write just as a full disk does.
func TestFullCacheIsAClearErrorAndLosesNothing(t *testing.T) {
	dir := testrepo.New(t, "-- a.go --\n"+goFunction("Apple"))
	expectDeclared(t, dir, "Apple", "a.go")
	testrepo.Write(t, dir, "b.go", goFunction("Melon"))
	for _, blocks := range []string{"0", "1", "20"} {
		limited := exec.Command("sh", "-c", `ulimit -f "$1" && exec "$0" find Melon`, binary, blocks)
		limited.Dir = dir
		got := finish(t, limited)
		if got.status != 2 {
			t.Errorf("with %s blocks: %+v", blocks, got)
		}
		mustContain(t, got.stdout+got.stderr, "cannot write the index", "file too large")
	}
	expectDeclared(t, dir, "Melon", "b.go")
	expectDeclared(t, dir, "Apple", "a.go")
}

func TestAReadOnlyCacheGivesWayToATemporaryOne(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can write anywhere")
	}
	dir := testrepo.New(t, "-- a.go --\n"+goFunction("Apple"))
	expectDeclared(t, dir, "Apple", "a.go")
	t.Setenv("TMPDIR", t.TempDir())
	home := os.Getenv("CODE_MCP_HOME")
	noError(t, exec.Command("chmod", "-R", "a-w", home).Run())
	t.Cleanup(func() { noError(t, exec.Command("chmod", "-R", "u+w", home).Run()) })
	expectDeclared(t, dir, "Apple", "a.go")

	testrepo.Write(t, dir, "a.go", goFunction("Melon"))
	expectDeclared(t, dir, "Melon", "a.go")
}
