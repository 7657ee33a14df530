package index

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"code-mcp/internal/fault"
)

// The contents of a project's cache folder.
const (
	manifestName = "manifest"
	lockName     = "index.lock"
	rootName     = "root"
	segmentsName = "segments"
)

// A store is the index of one root on disk.
type store struct {
	dir, root string

	mu   sync.Mutex
	last *state // saves decoding what has not changed
}

// A state is the index as one manifest gives it. It never changes.
type state struct {
	manifest
	files []*File // the live ones, sorted by path
	// intact is false if the manifest, or a segment that it names, is missing
	// or damaged. The state then holds what was left.
	intact bool
	raw    string // the manifest's bytes
}

func (s *store) segmentDir(id string) string { return filepath.Join(s.dir, segmentsName, id) }

// load returns what is stored now, with the open data file of each member. It
// cannot fail: whatever cannot be read is as if it had never been indexed.
func (s *store) load() (*state, []*os.File) {
	s.mu.Lock()
	defer s.mu.Unlock()
	raw, _ := os.ReadFile(filepath.Join(s.dir, manifestName))
	named := decodeManifest(raw, s.root)
	if named == nil {
		return &state{}, nil
	}
	now := &state{manifest: *named, raw: string(raw)}
	now.members = nil
	var data []*os.File
	for _, m := range named.members {
		if file := s.open(&m); file != nil {
			now.members, data = append(now.members, m), append(data, file)
		}
	}
	now.intact = len(now.members) == len(named.members)
	if s.last != nil && s.last.raw == now.raw && s.last.intact && now.intact {
		return s.last, data
	}
	now.files = liveFiles(now.members)
	s.last = now
	return now, data
}

// open loads m's segment and returns its data file, or nil if it is damaged.
func (s *store) open(m *member) *os.File {
	dir := s.segmentDir(m.id)
	if slices.ContainsFunc(m.seals, func(seal seal) bool { return !seal.intact(dir) }) {
		return nil
	}
	data, err := openFile(filepath.Join(dir, dataName))
	if err != nil {
		return nil
	}
	if s.last != nil {
		if i := slices.IndexFunc(s.last.members, func(known member) bool { return known.id == m.id }); i >= 0 {
			m.segment = s.last.members[i].segment
			return data
		}
	}
	if m.segment, err = readSegment(data, m.table); err != nil {
		_ = data.Close()
		return nil
	}
	return data
}

// liveFiles merges the members' sorted lists.
func liveFiles(members []member) []*File {
	if len(members) == 0 {
		return nil
	}
	if len(members) == 1 {
		return slices.Collect(members[0].live)
	}
	a, b := liveFiles(members[:len(members)/2]), liveFiles(members[len(members)/2:])
	merged := make([]*File, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if a[0].Path > b[0].Path {
			a, b = b, a
		}
		merged, a = append(merged, a[0]), a[1:]
	}
	return append(append(merged, a...), b...)
}

// live yields the member's files that are still in force.
func (m *member) live(yield func(*File) bool) {
	for i := range m.files {
		if !m.dead.has(i) && !yield(&m.files[i]) {
			return
		}
	}
}

// lock waits for the right to write. The system frees it if the process dies.
func (s *store) lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Join(s.dir, segmentsName), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(s.dir, lockName))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// save replaces the manifest. The caller holds the lock. Nothing is synced: a
// power cut can only cost a rebuild, because every block has a checksum.
func (s *store) save(m *manifest) error {
	path := filepath.Join(s.dir, manifestName)
	if err := os.WriteFile(path+".new", m.encode(s.root), 0o600); err != nil {
		return err
	}
	err := os.Rename(path+".new", path)
	// Windows refuses while a reader has the old file open, which is not for long.
	for try := 0; err != nil && runtime.GOOS == "windows" && try < 200; try++ {
		time.Sleep(5 * time.Millisecond)
		err = os.Rename(path+".new", path)
	}
	return err
}

func (s *store) writeError(err error) error {
	return fault.New("cache", "cannot write the index in %s: %w (CODE_MCP_HOME can name another folder)", s.dir, cause(err))
}
