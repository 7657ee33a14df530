//go:build unix

package worktree

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"code-mcp/internal/testrepo"
)

func TestOddFiles(t *testing.T) {
	dir := testrepo.New(t, "-- a.go --\n-- 寿司 b.go --\n")
	testrepo.Write(t, dir, "new\nline.go", "")
	for link, target := range map[string]string{"in": "a.go", "loop": "loop", "self": ".", "up": ".."} {
		must(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	testrepo.Commit(t, dir)
	equal(t, nil, changes(t, dir, ""))
	must(t, unix.Mkfifo(filepath.Join(dir, ".gitignore"), 0o644))
	equal(t, []string{
		".gitignore: not a regular file", "a.go", "in: symlink to a.go", "loop: broken symlink",
		"new\nline.go", "self: symlink to .", "up: symlink out of the root", "寿司 b.go",
	}, list(t, NewLister(dir, nil, nil)))
}

func TestUnreadableFolder(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root reads everything")
	}
	dir := testrepo.New(t, "")
	must(t, os.Mkdir(filepath.Join(dir, "locked"), 0))
	equal(t, []string{"locked/: unreadable: permission denied"}, list(t, NewLister(dir, nil, nil)))
}
