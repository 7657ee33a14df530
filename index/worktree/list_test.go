package worktree

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"code-mcp/internal/testrepo"
)

const sample = `
-- .gitignore --
*.log
/out/
-- a.go --
package a
-- a/b.go --
-- a.b/c.go --
-- build/tool.py --
-- venv/kept.py --
-- src/.gitignore --
!keep.log
-- src/keep.log --
-- src/main.go --
package main
-- src/deep/forced.log --
-- out/forced/x.go --
-- out/junk.go --
-- junk.log --
`

// newSample makes a repository with tracked, ignored, and tracked but ignored files.
func newSample(t *testing.T, initArgs ...string) string {
	t.Helper()
	dir := testrepo.New(t, sample)
	gitOrSkip(t, dir, append([]string{"init", "-q"}, initArgs...)...)
	testrepo.Git(t, dir, "add", "-f", "src/deep/forced.log", "out/forced/x.go")
	testrepo.Commit(t, dir)
	return dir
}

func gitOrSkip(t *testing.T, dir string, args ...string) {
	t.Helper()
	if out, err := testrepo.GitCommand(dir, args...).CombinedOutput(); err != nil {
		t.Skipf("this git is too old (set CODE_MCP_TEST_GIT): %s", out)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// list renders a listing, with the reason after a skipped path.
func list(t *testing.T, l *Lister) []string {
	t.Helper()
	entries, err := l.List(t.Context())
	must(t, err)
	var paths []string
	for _, e := range entries {
		paths = append(paths, strings.TrimSuffix(e.Path+": "+e.Skip, ": "))
	}
	if !slices.IsSortedFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) }) {
		t.Errorf("not sorted: %q", paths)
	}
	return paths
}

// gitList is git's own listing of the files that exist, nested repositories included.
func gitList(t *testing.T, dir string) []string {
	t.Helper()
	var paths []string
	for _, path := range splitNUL(testrepo.Git(t, dir, "ls-files", "-z", "-co", "--exclude-standard")) {
		full := filepath.Join(dir, path)
		if _, err := os.Lstat(filepath.Join(full, ".git")); err == nil {
			for _, inner := range gitList(t, full) {
				paths = append(paths, strings.TrimSuffix(path, "/")+"/"+inner)
			}
		} else if info, err := os.Lstat(full); err == nil && !info.IsDir() {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func splitNUL(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == 0 }) }

func equal(t *testing.T, want, got []string) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestListAgreesWithGitOnEveryShape(t *testing.T) {
	forEachShape(t, func(t *testing.T, root string) {
		want := gitList(t, root)
		t.Setenv("PATH", "") // listing must not need git
		cache := t.TempDir()
		for range 2 { // the second run reads the remembered index
			l := NewLister(root, nil, nil)
			l.CacheDir = cache
			equal(t, want, list(t, l))
		}
	})
}

func TestListAgreesWithGitOnRandomIgnoreFiles(t *testing.T) {
	dir := testrepo.New(t, "")
	testrepo.Git(t, dir, "init", "-q")
	folders := []string{"", "d/", "d/e/", "src/", "src/d/", "src/d/k1/"}
	for _, folder := range folders {
		for _, name := range []string{"a", "k", "1", "x.go", "x.log"} {
			testrepo.Write(t, dir, folder+name, "")
		}
	}
	testrepo.Git(t, dir, "add", "d/e/a", "src/x.log")
	parts := strings.Fields("* * ** ** d e src k k* a *.go *.log [!a] [[:digit:]] ? x.*")
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	l := NewLister(dir, nil, nil)
	for range 150 {
		var all string
		for _, file := range []string{".git/info/exclude", ".gitignore", "src/.gitignore", "src/d/.gitignore"} {
			text := pick("", "", "\ufeff")
			for range random.IntN(4) {
				text += pick("", "!") + pick("", "", "/") + pick("", pick(parts...)+"/") + pick(parts...) + pick("", "", "/") + pick("\n", "\r\n", " \n")
			}
			testrepo.Write(t, dir, file, text)
			all += fmt.Sprintf("%s: %q\n", file, text)
		}
		if equal(t, gitList(t, dir), list(t, l)); t.Failed() {
			t.Fatal(all)
		}
	}
}

func TestListSeesEveryChangeAtOnce(t *testing.T) {
	dir := newSample(t)
	l := NewLister(dir, nil, nil)
	l.CacheDir = t.TempDir()
	for _, change := range []func(){
		func() {},
		func() { testrepo.Write(t, dir, "new/folder/n.go", "") },
		func() { testrepo.Git(t, dir, "add", "-f", "junk.log") },
		func() { testrepo.Git(t, dir, "rm", "-q", "--cached", "out/forced/x.go") },
		func() { testrepo.Write(t, dir, "src/.gitignore", "!kEEp.log\n") },
		func() { testrepo.Write(t, dir, ".git/info/exclude", "new") },
		func() { must(t, os.Remove(filepath.Join(dir, "a.go"))) },
		func() { testrepo.Git(t, dir, "reset", "-q", "--hard") },
	} {
		change()
		equal(t, gitList(t, dir), list(t, l))
	}
}

func TestListReportsSizeAndTime(t *testing.T) {
	dir := testrepo.New(t, "-- a --\nfour\n")
	entries, err := NewLister(dir, nil, nil).List(t.Context())
	must(t, err)
	info, err := os.Stat(filepath.Join(dir, "a"))
	must(t, err)
	if e := entries[0]; e.Size != 5 || e.ModTime != info.ModTime().UnixNano() {
		t.Errorf("got %+v", e)
	}
}

func TestGarbledMemoryOfTheIndexIsAMiss(t *testing.T) {
	dir, cache := newSample(t), t.TempDir()
	for range 2 {
		l := NewLister(dir, nil, nil)
		l.CacheDir = cache
		equal(t, gitList(t, dir), list(t, l))
		files, err := os.ReadDir(cache)
		must(t, err)
		name := files[0].Name()
		testrepo.Write(t, cache, name, strings.ReplaceAll(testrepo.Read(t, cache, name), "forced", "farced"))
	}
}

func TestDamagedGitIndexIsReported(t *testing.T) {
	dir := newSample(t)
	testrepo.Write(t, dir, ".git/index", testrepo.Read(t, dir, ".git/index")[:100])
	got := list(t, NewLister(dir, nil, nil))
	if !strings.HasPrefix(got[0], ".git/index: git's index is damaged") || !slices.Contains(got, "a.go") {
		t.Errorf("got %q", got)
	}
}

func TestExcludeAndInclude(t *testing.T) {
	dir := testrepo.New(t, `
-- .gitignore --
generated
node_modules
*.pb.go
-- a.go --
-- a.pb.go --
-- vendor/v.go --
-- vendor/mine/m.go --
-- docs/d.md --
-- generated/other.go --
-- generated/x/b.pb.go --
-- generated/api/.gitignore --
*
-- generated/api/deep/api.go --
-- generated/api/old/o.go --
-- generated/api/tmp/t.go --
-- node_modules/n.pb.go --
`)
	testrepo.Commit(t, dir)
	exclude := []string{"vendor/*", "!vendor/mine", "./docs", "old/", ".gitignore"}
	include := []string{"generated/api", "!generated/api/tmp", "*.pb.go"}
	equal(t, []string{"a.go", "a.pb.go", "generated/api/deep/api.go", "generated/x/b.pb.go", "vendor/mine/m.go"},
		list(t, NewLister(dir, exclude, include)))
}

func TestPlainFolder(t *testing.T) {
	dir := testrepo.New(t, `
-- .gitignore --
*.log
-- a.log --
-- build/b.py --
-- venv/mine.py --
-- env/pyvenv.cfg --
-- env/lib/x.py --
-- target/CACHEDIR.TAG --
-- node_modules/lib/l.js --
-- node_modules/ours/o.js --
-- repo/.gitignore --
*.tmp
-- repo/r.log --
-- repo/r.tmp --
`)
	testrepo.Commit(t, filepath.Join(dir, "repo"))
	want := []string{
		".gitignore", "build/b.py", "env/: dependencies or a cache", "node_modules/: dependencies or a cache",
		"repo/.gitignore", "repo/r.log", "target/: dependencies or a cache", "venv/mine.py",
	}
	equal(t, want, list(t, NewLister(dir, nil, nil)))
	want[3] = "node_modules/ours/o.js"
	equal(t, want, list(t, NewLister(dir, nil, []string{"node_modules/ours"})))
}

func TestIgnoredFolderAsRoot(t *testing.T) {
	dir := newSample(t)
	testrepo.Write(t, dir, "out/lib/l.log", "")
	root := filepath.Join(dir, "out", "lib")
	equal(t, []string{"l.log"}, list(t, NewLister(root, nil, nil)))
	if _, err := Changes(t.Context(), root, "", nil); !errors.Is(err, ErrNoRepository) {
		t.Errorf("Changes: %v", err)
	}
}

func TestNestedWorktreeIsNotListedTwice(t *testing.T) {
	dir := testrepo.New(t, "-- a.go --\n")
	testrepo.Commit(t, dir)
	testrepo.Git(t, dir, "worktree", "add", "-q", "trees/topic")
	equal(t, []string{"a.go", "trees/topic/: a linked worktree; name it as the root"}, list(t, NewLister(dir, nil, nil)))
	equal(t, nil, changes(t, dir, ""))
}

func TestListFails(t *testing.T) {
	dir := testrepo.New(t, "")
	if _, err := NewLister(filepath.Join(dir, "gone"), nil, nil).List(t.Context()); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("missing root: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewLister(dir, nil, nil).List(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

// BenchmarkList lists $CODE_MCP_BENCH_ROOT, or else this repository.
func BenchmarkList(b *testing.B) {
	root, err := FindRoot(filepath.Clean(os.Getenv("CODE_MCP_BENCH_ROOT")))
	must(b, err)
	cache, shared := b.TempDir(), NewLister(root, nil, nil)
	for name, lister := range map[string]func() *Lister{
		"server": func() *Lister { return shared },
		"command": func() *Lister {
			l := NewLister(root, nil, nil)
			l.CacheDir = cache
			return l
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := lister().List(b.Context())
				must(b, err)
			}
		})
	}
}
