package worktree

import (
	"path/filepath"
	"strings"
	"testing"

	"code-mcp/internal/fault"
	"code-mcp/internal/testrepo"
)

func TestFindRoot(t *testing.T) {
	repo := newSample(t)
	home := testrepo.New(t, "-- project/a.go --\n")
	testrepo.Commit(t, home) // dotfiles
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	project := filepath.Join(home, "project")
	for dir, want := range map[string]string{repo: repo, filepath.Join(repo, "src", "deep"): repo, project: project} {
		if got, err := FindRoot(dir); got != want || err != nil {
			t.Errorf("FindRoot(%s) = %q, %v", dir, got, err)
		}
	}
	for dir, want := range map[string]string{
		home:                        fault.Refused,
		"/":                         fault.Refused,
		filepath.Join(repo, "a.go"): fault.BadArgument,
		filepath.Join(repo, "none"): fault.NotFound,
	} {
		_, err := FindRoot(dir)
		if fault.Code(err) != want || want == fault.Refused && !strings.Contains(err.Error(), "--root") {
			t.Errorf("FindRoot(%s): %v", dir, err)
		}
	}
}

func TestIsWorktreeOf(t *testing.T) {
	main, stranger := newSample(t), newSample(t)
	topic := filepath.Join(t.TempDir(), "topic")
	testrepo.Git(t, main, "worktree", "add", "-q", topic)
	copied := testrepo.New(t, "-- .git --\n"+testrepo.Read(t, topic, ".git"))
	for _, c := range []struct {
		root, other string
		want        bool
	}{
		{main, topic, true},
		{topic, main, true},
		{main, filepath.Join(topic, "src"), true},
		{filepath.Join(main, "src"), filepath.Join(topic, "src"), true},
		{filepath.Join(main, "src"), topic, false},
		{filepath.Join(main, "src"), main, false},
		{main, filepath.Dir(topic), false},
		{main, stranger, false},
		{main, copied, false},
	} {
		if got := IsWorktreeOf(c.root, c.other); got != c.want {
			t.Errorf("IsWorktreeOf(%s, %s) = %v", c.root, c.other, got)
		}
	}
}
