package index

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// Sweeping only frees space, so its failures are left for the next sweep.

// sweepInterval is how long an index in use goes between looks at the others.
const sweepInterval = 24 * time.Hour

// sweepSegments removes the segments that m does not name, such as those of a
// writer that was killed. The caller holds the lock.
func (s *store) sweepSegments(m *manifest) {
	entries, _ := os.ReadDir(filepath.Join(s.dir, segmentsName))
	for _, entry := range entries {
		id := entry.Name()
		if !slices.Contains(m.retired, id) && !slices.ContainsFunc(m.members, func(m member) bool { return m.id == id }) {
			_ = os.RemoveAll(s.segmentDir(id))
		}
	}
}

// sweepIndexes records the root of this index, and removes other indexes whose
// root is gone. It acts when the index is new, and then once a day.
func (s *store) sweepIndexes(isNew bool) {
	record := filepath.Join(s.dir, rootName)
	if info, err := os.Stat(record); err == nil && !isNew && time.Since(info.ModTime()) < sweepInterval {
		return
	}
	_ = os.WriteFile(record, []byte(s.root), 0o600)
	parent := filepath.Dir(s.dir)
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if dir := filepath.Join(parent, entry.Name()); isOrphan(dir) {
			removeIndex(dir)
		}
	}
}

func isOrphan(dir string) bool {
	root, err := os.ReadFile(filepath.Join(dir, rootName))
	if err != nil || !filepath.IsAbs(string(root)) {
		return false
	}
	_, err = os.Stat(string(root))
	return isMissing(err)
}

func removeIndex(dir string) {
	lock := flock.New(filepath.Join(dir, lockName))
	if free, _ := lock.TryLock(); free {
		_ = lock.Unlock() // Windows cannot remove an open file
		_ = os.RemoveAll(dir)
	}
}
