// Package testrepo builds real folders and git repositories for tests.
package testrepo

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// New writes the files of a txtar archive into a temporary folder and returns
// its path, free of symlinks. The folder is no repository until Commit makes
// it one. For the rest of the test CODE_MCP_HOME is temporary and the user's
// git settings are hidden, so the test cannot be parallel.
func New(t testing.TB, archive string) string {
	t.Helper()
	isolate(t)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		Write(t, dir, f.Name, string(f.Data))
	}
	return dir
}

func isolate(t testing.TB) {
	home := t.TempDir()
	t.Setenv("CODE_MCP_HOME", filepath.Join(home, "code-mcp"))
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, "gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
}

// Write creates or replaces the file at the slash path name under dir.
func Write(t testing.TB, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Read returns the text of the file at the slash path name under dir.
func Read(t testing.TB, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(name)))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Commit commits all that is in dir, first making it a repository on the
// branch main if it is none.
func Commit(t testing.TB, dir string) {
	t.Helper()
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err != nil {
		Git(t, dir, "init", "-q")
	}
	Git(t, dir, "add", "-A")
	Git(t, dir, "commit", "-q", "--allow-empty", "-m", "test")
}

// Git runs git in dir and returns its output without the final newline.
// A failure ends the test.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := GitCommand(dir, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("git %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n")
}

// GitCommand prepares a git command, for a test that expects it may fail.
// The program is $CODE_MCP_TEST_GIT, else the git on the PATH.
func GitCommand(dir string, args ...string) *exec.Cmd {
	settings := []string{
		"-c", "user.name=test", "-c", "user.email=test@example.com",
		"-c", "init.defaultBranch=main", "-c", "protocol.file.allow=always",
		"-c", "commit.gpgSign=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}
	cmd := exec.Command(cmp.Or(os.Getenv("CODE_MCP_TEST_GIT"), "git"), append(settings, args...)...)
	cmd.Dir = dir
	return cmd
}
