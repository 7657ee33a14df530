package worktree

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"code-mcp/internal/testrepo"
)

func TestWhatGitConvertsOrSkipsIsNoChange(t *testing.T) {
	dir := testrepo.New(t, "-- sub/.gitattributes --\nid ident\nwide working-tree-encoding=UTF-16\n*.up filter=upper\n"+
		"-- sub/id --\n$Id$\n-- sub/a.up --\nsmall\n-- skipped --\nold\n")
	testrepo.Write(t, dir, "sub/wide", "\xff\xfea\x00\n\x00")
	testrepo.Git(t, dir, "init", "-q")
	testrepo.Git(t, dir, "config", "filter.upper.clean", "tr a-z A-Z")
	testrepo.Commit(t, dir)
	testrepo.Git(t, dir, "update-index", "--skip-worktree", "skipped")
	testrepo.Write(t, dir, "skipped", "mine\n")
	testrepo.Write(t, dir, "sub/id", "$Id: 1234 $\n")
	past := time.Now().Add(-time.Hour) // so that git's index vouches for no file
	must(t, os.Chtimes(filepath.Join(dir, ".git", "index"), past, past))
	equal(t, nil, changes(t, dir, ""))

	testrepo.Write(t, dir, "sub/id", "$Id: 1234 $ more\n")
	testrepo.Write(t, dir, "sub/a.up", "others\n")
	equal(t, []string{`sub/a.up modified "SMALL\n"`, `sub/id modified "$Id$\n"`}, changes(t, dir, ""))
}

func TestShallowHistory(t *testing.T) {
	inner, dir := testrepo.New(t, "-- a --\none\n"), testrepo.New(t, "-- b --\n")
	testrepo.Commit(t, inner)
	testrepo.Commit(t, dir)
	testrepo.Git(t, dir, "submodule", "add", "-q", inner, "sub")
	testrepo.Commit(t, dir)
	testrepo.Write(t, inner, "a", "two\n")
	testrepo.Commit(t, inner)
	must(t, os.RemoveAll(filepath.Join(dir, "sub")))
	testrepo.Git(t, dir, "clone", "-q", "--no-local", "--depth=1", inner, "sub")
	testrepo.Write(t, dir, "sub/a", "three\n")
	equal(t, []string{`sub modified ""`, `sub/a modified "two\n"`}, changes(t, dir, ""))

	if _, err := Changes(t.Context(), filepath.Join(dir, "sub"), "HEAD~1", nil); err == nil || !strings.Contains(err.Error(), "shallow") {
		t.Errorf("got %v", err)
	}
}
