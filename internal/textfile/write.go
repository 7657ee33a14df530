package textfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// The name of staged content.
const tempPrefix, tempSuffix = ".code-mcp-", ".tmp"

// Sweep removes the staged content that a killed process left in a folder. No
// other process may be writing there.
func Sweep(folder string) {
	entries, _ := os.ReadDir(folder) // what cannot be listed can stay
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix) {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
}

// Staged is new content that waits on disk beside the file that it will replace.
// atomic.WriteFile has no such halfway state, which an edit of several files needs.
type Staged struct{ temp, path string }

// Stage does the part of a write that can run out of space, and leaves the file
// itself alone. The caller must Discard the result, or Commit it, which is one step:
// a kill leaves the old content or the new. It writes through a symlink, keeps the
// file's mode, and creates a file that does not exist in a folder that does.
func Stage(path string, data []byte) (*Staged, error) {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	old, err := os.Lstat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case err == nil && !old.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	staged := &Staged{filepath.Join(filepath.Dir(path), tempPrefix+rand.Text()[:8]+tempSuffix), path}
	file, err := os.OpenFile(staged.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, renamed(err, path)
	}
	err = fill(file, data, old)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		staged.Discard()
		return nil, renamed(err, path)
	}
	return staged, nil
}

// fill makes file a successor to old, which is nil for a new file.
func fill(file *os.File, data []byte, old fs.FileInfo) error {
	if old != nil {
		copyOwner(file, old)
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}

// renamed makes an error name the user's file instead of the temporary one.
func renamed(err error, path string) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "write", Path: path, Err: pathErr.Err}
	}
	return err
}

// Commit puts the new content in the file's place.
func (s *Staged) Commit() error {
	err := retry(func() error { return atomic.ReplaceFile(s.temp, s.path) }, isHeldUp)
	if err != nil {
		s.Discard()
	}
	return err
}

// Discard drops the new content. After Commit it does nothing.
func (s *Staged) Discard() { _ = os.Remove(s.temp) }
