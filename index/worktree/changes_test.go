package worktree

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"code-mcp/internal/fault"
	"code-mcp/internal/testrepo"
)

// changes renders each change as its path, its status and its base content.
func changes(t *testing.T, root, ref string, exclude ...string) []string {
	t.Helper()
	found, err := Changes(t.Context(), root, ref, exclude)
	must(t, err)
	var lines []string
	for _, c := range found {
		base, err := c.Base()
		must(t, err)
		lines = append(lines, fmt.Sprintf("%s %v %q", c.Path, c.Status, base))
	}
	return lines
}

func TestChangesAgreeWithGitOnEveryShape(t *testing.T) {
	forEachShape(t, func(t *testing.T, root string) {
		if strings.Contains(t.Name(), "reftable") {
			if _, err := Changes(t.Context(), root, "", nil); !errors.Is(err, ErrUnreadableHistory) {
				t.Errorf("got %v, want a refusal", err)
			}
			return
		}
		testrepo.Git(t, root, "add", "-A")
		testrepo.Git(t, root, "commit", "-q", "--allow-empty", "-m", "settle")
		equal(t, nil, changes(t, root, "", "/lib/sub/new.md")) // which no commit of ours can take

		file := gitList(t, root)[0]
		old := testrepo.Read(t, root, file)
		testrepo.Write(t, root, file, old+"\n# more\n")
		equal(t, []string{fmt.Sprintf("%s modified %q", file, old)}, changes(t, root, "HEAD", "/lib"))
	})
}

func TestChanges(t *testing.T) {
	dir := testrepo.New(t, "")
	for _, name := range strings.Fields("staged unstaged gone removed moved undone touched uncached same vendor/gone") {
		testrepo.Write(t, dir, name, name)
	}
	testrepo.Commit(t, dir)
	testrepo.Write(t, dir, "staged", "new")
	testrepo.Write(t, dir, "undone", "new")
	testrepo.Git(t, dir, "add", "-A")
	testrepo.Git(t, dir, "rm", "-q", "removed", "vendor/gone")
	testrepo.Git(t, dir, "rm", "-q", "--cached", "uncached")
	testrepo.Git(t, dir, "mv", "moved", "there")
	must(t, os.Remove(filepath.Join(dir, "gone")))
	info, err := os.Stat(filepath.Join(dir, "unstaged"))
	must(t, err)
	for name, text := range map[string]string{
		"unstaged": "UNSTAGED", "undone": "undone", "touched": "touched", "new/file": "", "ignored": "",
		".git/info/exclude": "ignored\nuncached",
	} {
		testrepo.Write(t, dir, name, text)
	}
	if runtime.GOOS != "windows" { // only the inode's time gives this one away
		must(t, os.Chtimes(filepath.Join(dir, "unstaged"), info.ModTime(), info.ModTime()))
	}
	t.Setenv("PATH", "")
	equal(t, []string{
		`gone deleted "gone"`, `moved deleted "moved"`, `new/file added ""`, `removed deleted "removed"`,
		`staged modified "staged"`, `there added ""`, `unstaged modified "unstaged"`,
	}, changes(t, dir, "", "vendor"))
}

func TestChangesBelowTheTop(t *testing.T) {
	dir := newSample(t)
	testrepo.Git(t, dir, "rm", "-q", "src/main.go", "a.go")
	equal(t, []string{`main.go deleted "package main\n"`}, changes(t, filepath.Join(dir, "src"), ""))
}

func TestChangesWithoutCommitsOrRepository(t *testing.T) {
	dir := testrepo.New(t, "-- a --\n")
	if _, err := Changes(t.Context(), dir, "", nil); !errors.Is(err, ErrNoRepository) {
		t.Errorf("plain folder: %v", err)
	}
	testrepo.Git(t, dir, "init", "-q")
	equal(t, []string{`a added ""`}, changes(t, dir, ""))
	if _, err := Changes(t.Context(), dir, "main", nil); fault.Code(err) != fault.BadArgument {
		t.Errorf("base before the first commit: %v", err)
	}
}

func TestConvertedLineEndingsAreNoChange(t *testing.T) {
	edited := `b modified "1\r\n2\r\n"`
	for name, c := range map[string]struct {
		file, text string
		want       []string
	}{
		"autocrlf":   {"~/gitconfig", "[core]\nautocrlf", []string{edited}},
		"attributes": {".git/info/attributes", "* text=auto", []string{edited}},
		"neither":    {".git/info/attributes", "* -text", []string{`a modified "1\n2\n"`, `b modified "1\n2\n"`}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := with(func(t *testing.T) string {
				dir := testrepo.New(t, "-- a --\n1\n2\n-- b --\n1\n2\n")
				testrepo.Commit(t, dir)
				return dir
			}, c.file, c.text, "a", "1\r\n2\r\n", "b", "1\r\n3\r\n")(t)
			equal(t, c.want, changes(t, dir, ""))
		})
	}
}

func TestChangesInSubmodules(t *testing.T) {
	dir := withSubmodule(t)
	testrepo.Write(t, dir, "lib/sub/a.go", "moved on")
	testrepo.Commit(t, filepath.Join(dir, "lib", "sub"))
	testrepo.Write(t, dir, "lib/sub/new.go", "")
	testrepo.Git(t, dir, "submodule", "deinit", "-q", "-f", "out/sub")
	equal(t, []string{`lib/sub/a.go modified "package a\n"`, `lib/sub/new.go added ""`}, changes(t, dir, ""))
	must(t, os.RemoveAll(filepath.Join(dir, "lib")))
	testrepo.Git(t, filepath.Join(dir, "src"), "init", "-q") // no submodule: its files stay ours
	equal(t, []string{`lib/sub deleted ""`}, changes(t, dir, ""))
}

// newBranches leaves topic checked out, two commits past the fork, where main has one.
func newBranches(t *testing.T) string {
	dir := testrepo.New(t, "-- a --\nfork\n")
	testrepo.Commit(t, dir)
	testrepo.Git(t, dir, "tag", "-am", "v1", "v1")
	testrepo.Write(t, dir, "on-main", "")
	testrepo.Commit(t, dir)
	testrepo.Git(t, dir, "checkout", "-qb", "topic", "v1")
	testrepo.Git(t, dir, "branch", "-qu", "main")
	testrepo.Git(t, dir, "update-ref", "refs/remotes/origin/HEAD", "main")
	for _, text := range []string{"one", "two"} {
		testrepo.Write(t, dir, "a", text)
		testrepo.Commit(t, dir)
	}
	return dir
}

func TestBaseRevisions(t *testing.T) {
	dir := newBranches(t)
	fork, previous := []string{`a modified "fork\n"`}, []string{`a modified "one"`}
	equal(t, fork, changes(t, dir, "@{u}"))
	for _, ref := range []string{"nope", "main..topic", "v1...main", "HEAD~9", "HEAD^2", "HEAD~x", "--all", "config", "abcdef1", "HEAD@{1}", "main@{u}", "~"} {
		if _, err := Changes(t.Context(), dir, ref, nil); fault.Code(err) != fault.BadArgument {
			t.Errorf("base %q: %v", ref, err)
		}
	}

	id := testrepo.Git(t, dir, "rev-parse", "main")
	t.Setenv("PATH", "")
	for _, ref := range []string{"main", "refs/heads/main", "origin", "v1", "main...", "main...HEAD", id, id[:7], "HEAD~2", "@^^", "topic~1^1^0"} {
		equal(t, fork, changes(t, dir, ref))
	}
	equal(t, previous, changes(t, dir, "HEAD~"))
}

func TestShallowClone(t *testing.T) {
	from := newBranches(t)
	for depth, reachesFork := range map[string]bool{"1": false, "3": true} {
		dir := t.TempDir()
		testrepo.Git(t, dir, "clone", "-q", "--no-local", "--no-single-branch", "--depth", depth, from, ".")
		found, err := Changes(t.Context(), dir, "origin/main", nil)
		if reachesFork && len(found) != 1 || !reachesFork && (err == nil || !strings.Contains(err.Error(), "shallow")) {
			t.Errorf("depth %s: %v, %v", depth, found, err)
		}
	}
}

func TestMergeBaseAgreesWithGit(t *testing.T) {
	dir := testrepo.New(t, "")
	testrepo.Commit(t, dir)
	random := rand.New(rand.NewPCG(3, 4))
	ids := []string{testrepo.Git(t, dir, "rev-parse", "HEAD")}
	recent := func() string { return ids[max(0, len(ids)-1-random.IntN(6))] }
	for i := range 40 {
		t.Setenv("GIT_COMMITTER_DATE", fmt.Sprint(1700000000+random.IntN(3), " +0000")) // equal and skewed
		args := []string{"commit-tree", "HEAD^{tree}", "-m", fmt.Sprint(i), "-p", recent()}
		if random.IntN(2) == 0 {
			args = append(args, "-p", recent())
		}
		ids = append(ids, testrepo.Git(t, dir, args...))
	}
	h := openHistory(openRepository(dir))
	for range 60 {
		a, b := ids[random.IntN(len(ids))], ids[random.IntN(len(ids))]
		testrepo.Write(t, dir, ".git/HEAD", a+"\n")
		got, err := h.findBase(t.Context(), b)
		must(t, err)
		if want := strings.Fields(testrepo.Git(t, dir, "merge-base", "--all", a, b)); !slices.Contains(want, got) {
			t.Fatalf("merge base of %s and %s = %s, want one of %s", a, b, got, want)
		}
	}
}
