package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// A Lock serialises the writes to a tree across goroutines and processes.
//
// It is on the root folder itself, so processes need no common home, user or
// environment to find it. Roots can nest, so it is also a shared lock on each folder
// above, taken from the top down.
type Lock struct{ held []*flock.Flock }

const lockPoll, lockPatience = 2 * time.Millisecond, 50 * time.Second

// acquire takes the lock, unless it is held already.
func (l *Lock) acquire(ctx context.Context, root string) error {
	if l.held != nil {
		return nil
	}
	waiting, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	err := l.lockFolder(waiting, root, true)
	if err != nil && waiting.Err() == nil { // Windows and NFS lock only files
		l.Release()
		file := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("code-mcp-%d.lock", os.Getuid())))
		l.held = append(l.held, file)
		_, err = file.TryLockContext(waiting, lockPoll)
	}
	if err == nil {
		return nil
	}
	switch l.Release(); {
	case ctx.Err() != nil:
		return ctx.Err()
	case waiting.Err() != nil:
		return refuse("another edit has held the lock on %s for %v", root, lockPatience)
	}
	return refuse("cannot take the edit lock: %w", err)
}

func (l *Lock) lockFolder(ctx context.Context, folder string, exclusive bool) (err error) {
	if parent := filepath.Dir(folder); parent != folder {
		_ = l.lockFolder(ctx, parent, false) // one that we may not read is no root of ours
	}
	lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	if l.held = append(l.held, lock); exclusive {
		_, err = lock.TryLockContext(ctx, lockPoll)
	} else {
		_, err = lock.TryRLockContext(ctx, lockPoll)
	}
	return err
}

// Release gives the lock up, if it was taken.
func (l *Lock) Release() {
	for _, lock := range l.held {
		_ = lock.Close() // the lock goes with the file, whatever Close says
	}
	l.held = nil
}
