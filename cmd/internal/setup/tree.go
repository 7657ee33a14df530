package setup

import (
	"os"
	"path/filepath"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/fault"
)

// A tree is where init works: a project, or the user's home.
type tree struct {
	Root   string
	global bool
}

func openTree(o Options) (tree, error) {
	root := o.Root
	if o.Global {
		var err error
		if root, err = os.UserHomeDir(); err != nil {
			return tree{}, fault.New(fault.Refused, "--global needs a home folder: %w", err)
		}
	}
	repo, err := index.Open(root)
	if err != nil {
		return tree{}, err
	}
	return tree{repo.Root, o.Global}, nil
}

// abs places a path that is absolute, or starts from ~ or from the root.
func (t tree) abs(path string) string {
	rest, inHome := strings.CutPrefix(path, "~/")
	if home, err := os.UserHomeDir(); inHome && !t.global && err == nil {
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(t.Root, rest)
}

// real is abs through any symlink, also for a file that is yet to be made.
func (t tree) real(path string) string {
	path = t.abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(t.real(dir), filepath.Base(path))
	}
	return path
}

func (t tree) exists(path string) bool {
	_, err := os.Lstat(t.abs(path))
	return err == nil
}

// preferred returns the first of paths that exists, or else the first.
func (t tree) preferred(paths []string) string { return append(filter(paths, t.exists), paths[0])[0] }

// text reads a file. A project's symlink must not lead out of it, but the user's
// own often leads to a folder of dotfiles.
func (t tree) text(path string) (string, error) {
	root, name := t.Root, t.abs(path)
	if t.global {
		if _, err := os.Stat(name); err != nil {
			return "", err
		}
		root, name = filepath.Split(t.real(path))
	}
	repo, err := index.Open(root)
	if err != nil {
		return "", err
	}
	source, err := repo.Read(name)
	if err != nil {
		return "", err
	}
	return source.Text, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isSymlink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
