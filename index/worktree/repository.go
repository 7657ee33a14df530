package worktree

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// repository is where one working tree keeps its git data.
type repository struct {
	top       string // the working tree
	gitDir    string // HEAD and the index
	commonDir string // objects, refs and config; differs from gitDir in a linked worktree
}

// openRepository returns the repository whose working tree starts at dir, or nil.
func openRepository(dir string) *repository {
	gitDir := filepath.Join(dir, ".git")
	if !isDir(gitDir) {
		link, ok := strings.CutPrefix(readLine(gitDir), "gitdir: ")
		if !ok {
			return nil
		}
		gitDir = resolve(dir, link)
	}
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); err != nil {
		return nil
	}
	return &repository{dir, gitDir, resolve(gitDir, readLine(filepath.Join(gitDir, "commondir")))}
}

func (r *repository) linked() bool { return r.gitDir != r.commonDir }

// registered reports whether the repository knows of this working tree. Any
// folder can claim to be a linked worktree, but git also records the way back.
func (r *repository) registered() bool {
	if !r.linked() {
		return true
	}
	back := resolve(r.gitDir, readLine(filepath.Join(r.gitDir, "gitdir")))
	return sameFile(back, filepath.Join(r.top, ".git"))
}

// resolve reads a path that git wrote, which is absolute or relative to dir.
func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// readRegular is os.ReadFile, but does not hang on a FIFO or a device.
func readRegular(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return os.ReadFile(path)
}

// readOptional returns the text of a file that git treats as empty when it is
// missing, unreadable or, as it has it for ignore and attribute files, over 100 MB.
func readOptional(path string) string {
	const most = 100 << 20
	if info, err := os.Stat(path); err != nil || info.Size() > most {
		return ""
	}
	data, err := readRegular(path)
	if err != nil {
		return ""
	}
	return string(data)
}

func readLine(path string) string {
	return strings.TrimRight(readOptional(path), "\r\n")
}
