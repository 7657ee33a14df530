package worktree

import (
	"context"
	"slices"
	"strings"

	"code-mcp/internal/fault"
)

// ErrNoRepository is the error of Changes for a folder that git knows nothing of.
var ErrNoRepository = fault.New(fault.Refused, "the root is not in a git repository, so there is nothing to compare with")

// ErrUnreadableHistory is the error of Changes for a repository whose files can
// be listed but whose commits go-git cannot read.
var ErrUnreadableHistory = fault.New(fault.Refused, "the history of a reftable repository cannot be read, so there is nothing to compare with")

// Status says how a file differs from the base.
type Status uint8

// A renamed file is one Deleted and one Added.
const (
	Added Status = iota + 1
	Modified
	Deleted
)

func (s Status) String() string { return [...]string{"unchanged", "added", "modified", "deleted"}[s] }

// Change is a file whose content on disk is not the base's.
type Change struct {
	Path   string // a slash path under the root
	Status Status
	base   func() (string, error)
}

// Base returns the file's content in the base commit, and "" for an added
// file. Where git converts line endings, it has those of the file on disk.
// It is safe for concurrent use.
func (c Change) Base() (string, error) {
	if c.base == nil {
		return "", nil
	}
	return c.base()
}

// Changes returns, sorted by path, the files under root that differ from HEAD,
// or from HEAD's merge base with baseRef if that is not "". Staged, unstaged
// and untracked changes all count, inside submodules too; before the first
// commit every file is added. exclude holds gitignore patterns to leave out.
func Changes(ctx context.Context, root, baseRef string, exclude []string) ([]Change, error) {
	root, err := realPath(root)
	if err != nil {
		return nil, err
	}
	lister := NewLister(root, exclude, nil)
	repo, prefix := locate(root)
	if repo == nil || (&walk{Lister: lister}).rootScope().repo == nil {
		return nil, ErrNoRepository
	}
	history := openHistory(repo)
	commit, err := history.baseCommit(ctx, baseRef)
	if err != nil {
		return nil, err
	}
	entries, err := lister.List(ctx)
	if err != nil {
		return nil, err
	}
	top := comparison{lister: lister, history: history, origin: origin{above: prefix}}
	changes, err := top.run(ctx, commit, entries)
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes, err
}
