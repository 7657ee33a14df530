//go:build !unix

package worktree

import (
	"io/fs"
	"os"
	"path/filepath"
)

func openDir(path string) (*os.File, error) { return os.Open(path) }

// stat fills in e's size and time, which Windows gave with the folder's listing.
func stat(_ *os.File, child fs.DirEntry, e *Entry) error {
	info, err := child.Info()
	if err == nil {
		e.Size, e.ModTime = info.Size(), info.ModTime().UnixNano()
	}
	return err
}

// typeOf sorts out reparse points, which Go calls irregular: a junction is a
// link, and a file that a cloud drive manages is a file.
func typeOf(dir *os.File, child fs.DirEntry) fs.FileMode {
	mode := child.Type()
	if mode&fs.ModeIrregular != 0 {
		if _, err := os.Readlink(filepath.Join(dir.Name(), child.Name())); err == nil {
			return fs.ModeSymlink
		}
	}
	return mode &^ fs.ModeIrregular
}
