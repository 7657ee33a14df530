package main

// How the index follows a working tree. Its faults are in index_faults_test.go.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

func goFunction(name string) string { return "package p\n\nfunc " + name + "() {}\n" }

// declaredIn returns the files in which find sees a symbol of exactly this name.
func declaredIn(t testing.TB, dir, name string) string {
	t.Helper()
	var reply struct {
		Results []struct{ Path, Name string }
		Error   struct{ Message string }
	}
	if status := runJSON(t, dir, &reply, "find", name); status > 1 {
		t.Errorf("find %s: %s", name, reply.Error.Message)
	}
	var paths []string
	for _, result := range reply.Results {
		if result.Name == name {
			paths = append(paths, result.Path)
		}
	}
	slices.Sort(paths)
	return strings.Join(paths, "|")
}

func expectDeclared(t testing.TB, dir, name, want string) {
	t.Helper()
	if got := declaredIn(t, dir, name); got != want {
		t.Errorf("%s is declared in %q, want %q", name, got, want)
	}
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNextQuerySeesACheckoutAPullAndANewFolder(t *testing.T) {
	dir := testrepo.New(t, "-- a.go --\n"+goFunction("Apple"))
	testrepo.Commit(t, dir)
	server := connect(t, dir)
	expect := func(name, want string) {
		t.Helper()
		if text := server.answer("find", arguments{"query": name}); strings.Contains(text, "func "+name) != (want != "") {
			t.Errorf("the server's answer for %s:\n%s", name, text)
		}
		expectDeclared(t, dir, name, want)
	}

	testrepo.Git(t, dir, "checkout", "-qb", "other")
	testrepo.Write(t, dir, "a.go", goFunction("Melon"))
	testrepo.Write(t, dir, "b.go", goFunction("Grape"))
	testrepo.Commit(t, dir)
	expect("Melon", "a.go")

	testrepo.Git(t, dir, "checkout", "-q", "main")
	expect("Apple", "a.go")
	expect("Melon", "")
	expect("Grape", "")

	testrepo.Git(t, dir, "pull", "-q", "--ff-only", ".", "other")
	expect("Grape", "b.go")

	testrepo.Write(t, dir, "new/deep/c.go", goFunction("Quince"))
	expect("Quince", "new/deep/c.go")
}

func TestTrackedSourceIsIndexedWhateverItsFolderIsCalled(t *testing.T) {
	dir := testrepo.New(t, "-- .gitignore --\nbuild/\n")
	for _, path := range []string{"build/a.go", "venv/a.go", "node_modules/a.go"} {
		testrepo.Write(t, dir, path, goFunction("Kept"))
	}
	testrepo.Commit(t, dir)
	testrepo.Git(t, dir, "add", "-f", "build/a.go")
	testrepo.Write(t, dir, "build/ignored.go", goFunction("Kept"))
	expectDeclared(t, dir, "Kept", "build/a.go|node_modules/a.go|venv/a.go")
	if status := testrepo.Git(t, dir, "status", "--porcelain", "--ignored"); status != "A  build/a.go\n!! build/ignored.go" {
		t.Errorf("the repository was written to:\n%s", status)
	}
}

func TestChangeThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	dir := testrepo.New(t, "-- a.go --\n"+goFunction("Apple"))
	path := filepath.Join(dir, "a.go")
	before, err := os.Stat(path)
	noError(t, err)
	for _, name := range []string{"Apple", "Melon", "Grape"} {
		testrepo.Write(t, dir, "a.go", goFunction(name))
		noError(t, os.Chtimes(path, before.ModTime(), before.ModTime()))
		expectDeclared(t, dir, name, "a.go")
	}
}
