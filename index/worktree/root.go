// Package worktree says which files a project has and which of them changed.
// It is the only user of go-git.
//
// A [Lister] walks the disk. Each folder has a scope: the ignore files in force
// there, and the paths in git's index, since a tracked file counts even where a
// pattern matches it. [Changes] sets that listing against the tree of a base
// commit, and reads a file only if git's index cannot vouch for it.
//
// go-git's PlainOpen refuses a repository with an extension that it does not
// know, such as reftable, whose files we can still list. So this package finds
// the git folders itself and uses go-git's decoders and storage directly.
package worktree

import (
	"os"
	"path/filepath"
	"strings"

	"code-mcp/internal/fault"
)

// FindRoot returns the top of the repository around dir, or dir if there is
// none. The result has passed CheckRoot.
func FindRoot(dir string) (string, error) {
	dir, err := CheckRoot(dir)
	if err != nil {
		return "", err
	}
	if repo := enclosingRepository(dir); repo != nil {
		return repo.top, nil
	}
	return dir, nil
}

// CheckRoot returns dir as an absolute path free of symlinks. It refuses what
// is no folder, and the folders that hold far more than one project: the home
// folder and the top of the file system.
func CheckRoot(dir string) (string, error) {
	root, err := realPath(dir)
	if os.IsNotExist(err) {
		return "", fault.New(fault.NotFound, "the root %s does not exist", dir)
	}
	if err != nil {
		return "", fault.New(fault.BadArgument, "cannot use %s as the root: %w", dir, err)
	}
	if !isDir(root) {
		return "", fault.New(fault.BadArgument, "the root %s is not a folder", dir)
	}
	if what := tooWide(root); what != "" {
		return "", fault.New(fault.Refused,
			"%s is %s, not a project: run inside a project, or name one with --root DIR (in MCP, root)", root, what)
	}
	return root, nil
}

// IsWorktreeOf reports whether other lies in a working tree of root's
// repository. When root is below its repository's top, other must lie in the
// same subfolder of its own tree.
func IsWorktreeOf(root, other string) bool {
	ours, ourPrefix := locate(root)
	theirs, theirPrefix := locate(other)
	if ours == nil || theirs == nil || !sameFile(ours.commonDir, theirs.commonDir) || !theirs.registered() {
		return false
	}
	return strings.HasPrefix(theirPrefix, ourPrefix)
}

// locate returns the repository around dir, or nil, and dir's place in it:
// "" at the top, else a slash path that ends with a slash.
func locate(dir string) (repo *repository, prefix string) {
	dir, err := realPath(dir)
	if err != nil {
		return nil, ""
	}
	if repo = enclosingRepository(dir); repo == nil {
		return nil, ""
	}
	if rel, err := filepath.Rel(repo.top, dir); err == nil && rel != "." {
		prefix = filepath.ToSlash(rel) + "/"
	}
	return repo, prefix
}

// enclosingRepository stops below the home folder: a repository of dotfiles
// there does not own the projects under it.
func enclosingRepository(dir string) *repository {
	for ; tooWide(dir) == ""; dir = filepath.Dir(dir) {
		if repo := openRepository(dir); repo != nil {
			return repo
		}
	}
	return nil
}

// tooWide names dir if it cannot be a project, and is "" otherwise.
func tooWide(dir string) string {
	if filepath.Dir(dir) == dir {
		return "the top of the file system"
	}
	if home, err := os.UserHomeDir(); err == nil && sameFile(dir, home) {
		return "the home folder"
	}
	return ""
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
