package index

import (
	"fmt"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

func open(t testing.TB, root string) *Repo {
	t.Helper()
	repo, err := Open(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return repo
}

func newRepo(t testing.TB, archive string) *Repo { return open(t, testrepo.New(t, archive)) }

func refreshWith(t testing.TB, repo *Repo, options Options) *Snapshot {
	t.Helper()
	snapshot, err := repo.Refresh(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(snapshot.Close)
	return snapshot
}

func fresh(t testing.TB, repo *Repo) *Snapshot {
	t.Helper()
	return refreshWith(t, repo, Options{})
}

func paths(files []*File) string {
	var all []string
	for _, f := range files {
		all = append(all, f.Path)
	}
	return strings.Join(all, " ")
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func goFile(function string) string { return "package p\n\nfunc " + function + "() {}\n" }

// contents describes all that a snapshot knows, whatever its segments are.
func contents(s *Snapshot) string {
	var text strings.Builder
	for _, f := range s.Files() {
		fmt.Fprintln(&text, f.Path, f.Skipped, f.Size, f.Words)
		for _, symbol := range s.Facts(f).Symbols {
			fmt.Fprintln(&text, symbol.Name, symbol.Span, paths(s.Declaring(symbol.ShortName())), paths(s.Mentioning(symbol.Name)))
		}
	}
	fmt.Fprintln(&text, s.Names(func(string) bool { return true }))
	return text.String()
}
