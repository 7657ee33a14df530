package worktree

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

// A shape builds one kind of repository and returns the root to look at.
type shape func(t *testing.T) string

// after makes the sample, then runs git commands in it.
func after(commands ...string) shape { return made("", commands...) }

func made(initArgs string, commands ...string) shape {
	return func(t *testing.T) string {
		dir := newSample(t, strings.Fields(initArgs)...)
		for _, command := range commands {
			testrepo.Git(t, dir, strings.Fields(command)...)
		}
		return dir
	}
}

func below(path string, s shape) shape {
	return func(t *testing.T) string { return filepath.Join(s(t), path) }
}

// with writes files, given as pairs of a path and a text. ~ is the folder of
// the user's git settings.
func with(s shape, files ...string) shape {
	return func(t *testing.T) string {
		dir, home := s(t), os.Getenv("XDG_CONFIG_HOME")
		for i := 0; i < len(files); i += 2 {
			text := strings.ReplaceAll(files[i+1], "~", filepath.ToSlash(home))
			if name, ok := strings.CutPrefix(files[i], "~/"); ok {
				testrepo.Write(t, home, name, text)
			} else {
				testrepo.Write(t, dir, files[i], text)
			}
		}
		return dir
	}
}

func linked(flags ...string) shape {
	return func(t *testing.T) string {
		dir, other := newSample(t), filepath.Join(testrepo.New(t, ""), "other")
		gitOrSkip(t, dir, append([]string{"worktree", "add", "-q", other}, flags...)...)
		testrepo.Write(t, dir, ".git/info/exclude", "*.tmp\n")
		testrepo.Write(t, other, "x.tmp", "")
		return other
	}
}

func cloned(flags ...string) shape {
	return func(t *testing.T) string {
		from, dir := newSample(t), testrepo.New(t, "")
		testrepo.Git(t, from, "config", "uploadpack.allowFilter", "true")
		testrepo.Git(t, dir, append([]string{"clone", "-q", from, "."}, flags...)...)
		return dir
	}
}

func withRelativeAlternates(t *testing.T) string {
	dir := cloned("--shared")(t)
	const file = ".git/objects/info/alternates"
	relative, err := filepath.Rel(filepath.Join(dir, ".git", "objects"), strings.TrimSpace(testrepo.Read(t, dir, file)))
	must(t, err)
	testrepo.Write(t, dir, file, filepath.ToSlash(relative)+"\n")
	return dir
}

func withSubmodule(t *testing.T) string {
	inner, dir := newSample(t), newSample(t)
	testrepo.Git(t, dir, "submodule", "add", "-q", inner, "lib/sub")
	testrepo.Git(t, dir, "submodule", "add", "-q", "-f", inner, "out/sub")
	testrepo.Write(t, dir, ".gitignore", "*.log\n/out/\n*.md\n")
	testrepo.Commit(t, dir)
	return dir
}

func withConflict(t *testing.T) string {
	dir := newSample(t)
	for _, branch := range []string{"one", "two"} {
		testrepo.Git(t, dir, "checkout", "-qb", branch, "main")
		testrepo.Write(t, dir, "src/deep/forced.log", branch)
		testrepo.Commit(t, dir)
	}
	if testrepo.GitCommand(dir, "merge", "one").Run() == nil {
		t.Fatal("no conflict")
	}
	return dir
}

// withLargeSplit deletes enough from a split index to need runs in its bitmap.
func withLargeSplit(t *testing.T) string {
	dir := newSample(t)
	for i := range 400 {
		testrepo.Write(t, dir, fmt.Sprintf("many/%03d.log", i), "")
	}
	testrepo.Git(t, dir, "add", "-f", "many")
	testrepo.Git(t, dir, "config", "splitIndex.maxPercentChange", "100")
	testrepo.Git(t, dir, "update-index", "--split-index")
	testrepo.Git(t, dir, "rm", "-q", "--cached", "many/[12]*", "many/377.log")
	return dir
}

func forEachShape(t *testing.T, check func(t *testing.T, root string)) {
	const split = "update-index --split-index"
	for name, build := range map[string]shape{
		"ordinary":            after(),
		"packed":              after("gc -q"),
		"detached":            after("checkout -q --detach"),
		"index v4":            after("update-index --index-version 4"),
		"intent to add":       after("add -Nf junk.log"),
		"conflict":            withConflict,
		"skipHash":            after("config index.skipHash true", "add -f junk.log"),
		"split index":         after("config splitIndex.maxPercentChange 100", split, "add -f junk.log", "rm -q --cached out/forced/x.go"),
		"large split index":   withLargeSplit,
		"sparse checkout":     after("sparse-checkout set src"),
		"sparse index":        after("sparse-checkout set --sparse-index src"),
		"worktreeConfig":      with(after("config extensions.worktreeConfig true", "config --worktree core.excludesFile .git/mine"), ".git/mine", "*.x", "a.x", ""),
		"odd config":          after("config --add remote.o.fetch ^refs/heads/x", "config branch.main.rebase merges"),
		"SHA-256":             made("--object-format=sha256", "add -Nf junk.log"),
		"SHA-256 v4 split":    made("--object-format=sha256", "update-index --index-version 4", split, "add -f junk.log"),
		"reftable":            made("--ref-format=reftable"),
		"linked worktree":     linked(),
		"relative worktree":   linked("--relative-paths"),
		"shared clone":        cloned("--shared"),
		"loose packs":         after("maintenance run --quiet --task=loose-objects", "prune-packed"),
		"relative alternates": withRelativeAlternates,
		"partial clone":       cloned("--no-local", "--filter=blob:none"),
		"submodules":          with(withSubmodule, "lib/sub/new.md", "", "lib/sub/new.log", ""),
		"below the top":       with(below("src", after()), "x.log", "", "out/new.go", ""),
		"far below the top":   with(below("src/deep", after()), "x.log", "", "keep.log", ""),
		"in ignored folder":   with(below("out/forced", after()), "new.go", ""),
		"XDG ignore":          with(after(), "~/git/ignore", "*.x", "a.x", ""),
		"local excludesFile":  with(after("config core.excludesFile .git/mine"), ".git/mine", "*.x", "~/git/ignore", "*.y", "a.x", "", "a.y", ""),
		"ignoreCase":          with(after("config core.ignoreCase true"), "UP.LOG", ""),
		"included config": with(after(), "a.x", "", "~/mine", "*.x", "~/more", "[Core]\n\texcludesFile = \"~/mine\"\n",
			"~/gitconfig", "\ufeff[old.style]\nx = 1\n[user]\nname = Ren\xe9\n[includeIf \"gitdir:.git\"]\npath = more\n[includeIf \"gitdir:/no/\"]\npath = less\n",
			"~/less", "[core]\nexcludesFile = none\n"),
	} {
		t.Run(name, func(t *testing.T) { check(t, build(t)) })
	}
}

func FuzzDecodeIndex(f *testing.F) {
	dir := testrepo.New(f, sample)
	testrepo.Git(f, dir, "init", "-q", "--object-format=sha256")
	testrepo.Commit(f, dir)
	f.Add([]byte(testrepo.Read(f, dir, ".git/index")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if entries, _ := decodeIndex(data, "sha256"); len(entries) > len(data)/40 {
			t.Errorf("%d entries from %d bytes", len(entries), len(data))
		}
		forEachBit(data, 100, func(i int) {
			if i < 0 || i >= 100 {
				t.Errorf("bit %d", i)
			}
		})
	})
}
