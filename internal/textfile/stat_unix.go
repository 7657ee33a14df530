//go:build unix

package textfile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives file the owner of old, or at least its group, where the
// system allows it.
func copyOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}

// HardLinked reports whether the file has other names, which would keep the
// old content after [Staged.Commit].
func HardLinked(path string) bool {
	var stat syscall.Stat_t
	return syscall.Stat(path, &stat) == nil && stat.Nlink > 1
}
