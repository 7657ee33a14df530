package index

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"code-mcp/internal/fault"
	"code-mcp/internal/testrepo"
)

func expectRel(t *testing.T, repo *Repo, cases map[string]string) {
	t.Helper()
	for path, want := range cases {
		got, err := repo.Rel(path)
		if err != nil {
			got = fault.Code(err)
		}
		expect(t, path, got, want)
	}
}

func TestRel(t *testing.T) {
	repo := newRepo(t, project)
	expectRel(t, repo, map[string]string{
		"":                     ".",
		"./pkg/":               "pkg",
		`pkg\b.py`:             "pkg/b.py",
		"pkg/../new/file.go":   "new/file.go",
		"..dots":               "..dots",
		repo.Abs("pkg/b.py"):   "pkg/b.py",
		repo.Root + "-sibling": fault.OutsideRoot,
		"../a.go":              fault.OutsideRoot,
		`pkg\..\..\a.go`:       fault.OutsideRoot,
		".git/config":          fault.Refused,
		"a\x00":                fault.BadArgument,
	})
}

func TestRelThroughSymlinks(t *testing.T) {
	repo, outside := newRepo(t, project), t.TempDir()
	for link, target := range map[string]string{
		repo.Abs("in"): "pkg", repo.Abs("out"): outside, repo.Abs("dangling"): filepath.Join(outside, "new"),
		repo.Abs("loop"): "loop", filepath.Join(outside, "root"): repo.Root,
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	expectRel(t, repo, map[string]string{
		"in/b.py":                              "in/b.py",
		filepath.Join(outside, "root", "a.go"): "a.go",
		"out":                                  fault.OutsideRoot,
		"out/new/file":                         fault.OutsideRoot,
		"dangling":                             fault.OutsideRoot,
		"loop/file":                            fault.BadArgument,
	})
}

func TestReadSaysWhyItCannot(t *testing.T) {
	repo := newRepo(t, project)
	testrepo.Write(t, repo.Root, "image", "\x89PNG\x00\x01")
	testrepo.Write(t, repo.Root, "large", strings.Repeat("x", MaxFileSize+1))
	for path, want := range map[string]string{"image": "image is binary", "large": "large is over 1.5 MB", "pkg": "pkg is a folder"} {
		if _, err := repo.Read(path); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := repo.Read("a.go/inside"); !errors.Is(err, fs.ErrNotExist) || fault.Code(err) != fault.NotFound {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := os.Stat(repo.Dir()); err == nil {
		t.Error("reading made an index")
	}
}
