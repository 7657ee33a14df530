package index

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/internal/fault"
)

// maxLinks bounds the dangling symlinks that one path may pass through.
const maxLinks = 40

// Abs returns the place on disk of a path that [Repo.Rel] or a [File] gave.
func (r *Repo) Abs(path string) string {
	if chosen := r.selection.Load(); chosen != nil && chosen.places[path] != "" {
		return chosen.places[path]
	}
	return filepath.Join(r.Root, filepath.FromSlash(path))
}

// Rel turns a path as a user wrote it into a clean slash path from the root,
// "." for the root itself. It refuses one that leads outside the root or into
// .git, whether or not the file exists.
func (r *Repo) Rel(path string) (string, error) {
	if strings.ContainsRune(path, 0) {
		return "", fault.New(fault.BadArgument, "path %q holds a NUL byte", path)
	}
	abs := r.locate(path)
	resolved, err := resolve(abs)
	if err != nil {
		return "", fault.New(fault.BadArgument, "%s: %w", path, cause(err))
	}
	actual, ok := r.inside(resolved)
	if !ok {
		return "", fault.New(fault.OutsideRoot, "%s leads outside the root %s", path, r.Root)
	}
	if slices.ContainsFunc(strings.Split(actual, "/"), isGitFolder) {
		return "", fault.New(fault.Refused, "%s is git's own data", path)
	}
	if written, ok := r.inside(abs); ok && !strings.EqualFold(written, actual) {
		return written, nil
	}
	return actual, nil
}

func isGitFolder(name string) bool { return strings.EqualFold(name, ".git") }

// locate makes path absolute. A backslash separates folders unless a file
// really has one in its name.
func (r *Repo) locate(path string) string {
	join := func(path string) string {
		if path = filepath.FromSlash(path); filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(r.Root, path)
	}
	if strings.Contains(path, `\`) {
		if _, err := os.Lstat(join(path)); err != nil {
			path = strings.ReplaceAll(path, `\`, "/")
		}
	}
	return join(path)
}

func (r *Repo) inside(abs string) (string, bool) {
	rel, err := filepath.Rel(r.Root, abs)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// resolve follows the symlinks in abs, even those to files that do not exist.
func resolve(abs string) (string, error) {
	missing := ""
	for links := 0; links < maxLinks; {
		if resolved, err := filepath.EvalSymlinks(abs); err == nil {
			return filepath.Join(resolved, missing), nil
		}
		parent := filepath.Dir(abs)
		if parent == abs {
			return filepath.Join(abs, missing), nil
		}
		target, err := os.Readlink(abs)
		if err != nil {
			abs, missing = parent, filepath.Join(filepath.Base(abs), missing)
			continue
		}
		if parent, err = filepath.EvalSymlinks(parent); err != nil {
			return "", err
		}
		if links++; filepath.IsAbs(target) {
			abs = filepath.Clean(target)
		} else {
			abs = filepath.Join(parent, target)
		}
	}
	return "", errors.New("its symlinks form a loop")
}

// cause drops the operation and the absolute path from a file system error.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
