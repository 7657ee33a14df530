package worktree

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v6/plumbing/filemode"
	"github.com/go-git/go-git/v6/plumbing/format/index"

	"code-mcp/index/worktree/ignore"
)

// A comparison sets one repository's files on disk against one commit.
type comparison struct {
	lister  *Lister
	history *history
	origin  origin // of the repository's top
	dir     string // its path under the root, with a final slash, or ""

	staged         map[string]*index.Entry    // by path from the top
	attributeFiles map[string][]attributeRule // by full path
	stagedAt       int64                      // when git wrote its index
}

// run compares the listed entries under c.dir with a commit.
func (c *comparison) run(ctx context.Context, commit string, entries []Entry) ([]Change, error) {
	base, err := c.history.files(ctx, commit, c.origin.above)
	if err != nil {
		return nil, err
	}
	if err := c.readStaged(); err != nil {
		return nil, err
	}
	changes, entries, err := c.compareNested(ctx, base, entries)
	if err != nil {
		return nil, err
	}
	spelling := c.spellings(base)
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		name := spelling(c.origin.rel(e.Path))
		if old, ok := base[name]; ok {
			changes = c.appendIfModified(changes, e, old)
			delete(base, name)
		} else if !strings.HasSuffix(e.Path, "/") {
			changes = append(changes, Change{Path: e.Path, Status: Added})
		}
	}
	for name, old := range base {
		changes = c.appendUnlisted(changes, name, old)
	}
	return changes, nil
}

func (c *comparison) readStaged() error {
	repo := c.history.repo
	// The time is read first: if git rewrites the index now, it errs early.
	if info, err := os.Stat(filepath.Join(repo.gitDir, "index")); err == nil {
		c.stagedAt = info.ModTime().UnixNano()
	}
	data, err := repo.readIndex()
	if err != nil {
		return err
	}
	entries, err := repo.indexEntries(data, c.history.config.objectFormat())
	c.attributeFiles = map[string][]attributeRule{}
	c.staged = make(map[string]*index.Entry, len(entries))
	for _, e := range entries {
		c.staged[e.Name] = e
	}
	return err
}

// spellings maps a path on disk to the base's spelling of it, which can differ
// on a file system that ignores case.
func (c *comparison) spellings(base map[string]treeFile) func(string) string {
	folded := map[string]string{}
	if c.history.config.enabled("core.ignorecase") {
		for name := range base {
			folded[ignore.FoldCase(name)] = name
		}
	}
	return func(name string) string {
		if _, ok := base[name]; !ok && folded[ignore.FoldCase(name)] != "" {
			return folded[ignore.FoldCase(name)]
		}
		return name
	}
}

// compareNested compares each repository inside this one, and returns the
// entries that are left. A submodule is set against the commit that the base
// records for it; any other repository against its own HEAD. So is a shallow
// submodule that lacks that commit, which then counts as changed itself.
func (c *comparison) compareNested(ctx context.Context, base map[string]treeFile, entries []Entry) (changes []Change, own []Entry, err error) {
	checked := map[string]bool{}
	for len(entries) > 0 {
		dir, repo := c.nestedRepository(entries[0].Path, checked)
		if repo == nil {
			own, entries = append(own, entries[0]), entries[1:]
			continue
		}
		end := slices.IndexFunc(entries, func(e Entry) bool { return !strings.HasPrefix(e.Path, dir) })
		if end < 0 {
			end = len(entries)
		}
		inner := comparison{lister: c.lister, history: openHistory(repo), origin: origin{below: len(dir)}, dir: dir}
		recorded := base[c.origin.rel(strings.TrimSuffix(dir, "/"))]
		commit := recorded.id
		isSubmodule := recorded.mode == filemode.Submodule
		isLost := isSubmodule && !inner.history.has(commit)
		if isLost {
			changes = append(changes, Change{Path: strings.TrimSuffix(dir, "/"), Status: Modified})
		}
		if !isSubmodule || isLost {
			commit, err = inner.history.baseCommit(ctx, "")
		}
		var found []Change
		if err == nil {
			found, err = inner.run(ctx, commit, entries[:end])
		}
		if err != nil {
			return nil, nil, fmt.Errorf("in %s: %w", dir, err)
		}
		changes, entries = append(changes, found...), entries[end:]
	}
	return changes, own, nil
}

// nestedRepository finds the outermost repository below c.dir that holds file.
func (c *comparison) nestedRepository(file string, checked map[string]bool) (dir string, repo *repository) {
	for i := len(c.dir); i < len(file)-1; i++ {
		if dir = file[:i+1]; file[i] == '/' && !checked[dir] {
			if repo = openRepository(c.onDisk(dir)); repo != nil && !c.stagesUnder(dir) {
				return dir, repo
			}
			checked[dir] = true
		}
	}
	return "", nil
}

// stagesUnder reports whether this repository has files of its own in dir,
// in which case git takes no notice of a .git there.
func (c *comparison) stagesUnder(dir string) bool {
	prefix := c.origin.rel(dir)
	for name := range c.staged {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

func (c *comparison) onDisk(path string) string { return filepath.Join(c.lister.root, path) }

// appendUnlisted judges a file of the base that the listing does not have.
func (c *comparison) appendUnlisted(changes []Change, name string, old treeFile) []Change {
	e := Entry{Path: c.dir + name[len(c.origin.above):]}
	if c.leftOutBySparse(name) || c.lister.exclude.Covers(e.Path) {
		return changes
	}
	switch info, err := os.Lstat(c.onDisk(e.Path)); {
	case old.mode == filemode.Submodule && err == nil:
		return changes
	case old.mode == filemode.Submodule:
		return append(changes, Change{Path: e.Path, Status: Deleted})
	case err == nil && !info.IsDir():
		e.Size = info.Size() // no longer tracked and now ignored, but still there
		return c.appendIfModified(changes, e, old)
	}
	return append(changes, Change{e.Path, Deleted, func() (string, error) { return c.history.blob(old.id) }})
}

func (c *comparison) leftOutBySparse(name string) bool {
	if e := c.staged[name]; e != nil {
		return e.SkipWorktree
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if c.staged[dir+"/"] != nil {
			return true
		}
	}
	return false
}
