//go:build unix

package worktree

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// openDir avoids os.Open, whose attempt to register the folder with the
// poller costs four more system calls.
func openDir(path string) (*os.File, error) {
	for {
		fd, err := unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		}
		if err != unix.EINTR {
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
	}
}

// stat fills in e's size and times. Asking relative to the open folder saves
// the kernel from resolving the whole path.
func stat(dir *os.File, child fs.DirEntry, e *Entry) error {
	var st unix.Stat_t
	for {
		err := unix.Fstatat(int(dir.Fd()), child.Name(), &st, unix.AT_SYMLINK_NOFOLLOW)
		if err != unix.EINTR {
			e.Size, e.ModTime, e.ChangeTime = st.Size, st.Mtim.Nano(), st.Ctim.Nano()
			return err
		}
	}
}

func typeOf(_ *os.File, child fs.DirEntry) fs.FileMode { return child.Type() }
