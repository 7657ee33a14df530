package worktree

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"code-mcp/index/worktree/ignore"
)

// trackedPaths is the sorted paths of one state of git's index.
type trackedPaths struct {
	state    uint64 // a hash of the index file
	paths    []string
	foldCase bool
}

func (t *trackedPaths) search(path string) (found string, ok bool) {
	if t.foldCase {
		path = ignore.FoldCase(path)
	}
	i, _ := slices.BinarySearch(t.paths, path)
	if i == len(t.paths) {
		return "", false
	}
	return strings.CutPrefix(t.paths[i], path)
}

// has reports whether path is a tracked file or a submodule.
func (t *trackedPaths) has(path string) bool {
	rest, ok := t.search(path)
	return ok && rest == ""
}

// hasUnder reports whether anything in the folder dir is tracked.
func (t *trackedPaths) hasUnder(dir string) bool {
	_, ok := t.search(dir + "/")
	return ok
}

// tracked returns the paths in repo's index. Decoding an index costs more than
// walking its tree, so the result is kept, in memory and on disk, for as long
// as the index has the same bytes.
func (l *Lister) tracked(repo *repository, config gitConfig) (*trackedPaths, error) {
	data, err := repo.readIndex()
	if err != nil {
		return nil, err
	}
	t := &trackedPaths{state: xxhash.Sum64(data), foldCase: config.enabled("core.ignorecase")}
	l.mu.Lock()
	known := l.indexes[repo.gitDir]
	l.mu.Unlock()
	if known != nil && known.state == t.state && known.foldCase == t.foldCase {
		return known, nil
	}
	if file := l.trackedFile(repo, t.foldCase); !t.load(file) {
		if err := t.decode(repo, data, config); err != nil {
			return nil, err
		}
		t.save(file)
	}
	l.mu.Lock()
	l.indexes[repo.gitDir] = t
	l.mu.Unlock()
	return t, nil
}

func (l *Lister) trackedFile(repo *repository, foldCase bool) string {
	if l.CacheDir == "" {
		return ""
	}
	return filepath.Join(l.CacheDir, fmt.Sprintf("tracked-%x", xxhash.Sum64String(fmt.Sprint(repo.gitDir, foldCase))))
}

func (t *trackedPaths) decode(repo *repository, data []byte, config gitConfig) error {
	entries, err := repo.indexEntries(data, config.objectFormat())
	if err != nil {
		return err
	}
	t.paths = make([]string, len(entries))
	for i, e := range entries {
		if t.paths[i] = e.Name; t.foldCase {
			t.paths[i] = ignore.FoldCase(e.Name)
		}
	}
	slices.Sort(t.paths)
	return nil
}

// save writes the paths behind a checksum that also covers the index's state,
// so that a stale, torn or garbled file is only a miss.
func (t *trackedPaths) save(file string) {
	if file == "" || len(t.paths) == 0 {
		return
	}
	body := strings.Join(t.paths, "\x00")
	_ = os.WriteFile(file, append(t.checksum(body), body...), 0o600) // a miss next time
}

func (t *trackedPaths) load(file string) bool {
	const checksumSize = 8
	text := readOptional(file)
	if len(text) < checksumSize || text[:checksumSize] != string(t.checksum(text[checksumSize:])) {
		return false
	}
	t.paths = strings.Split(text[checksumSize:], "\x00")
	return true
}

func (t *trackedPaths) checksum(body string) []byte {
	return binary.LittleEndian.AppendUint64(nil, xxhash.Sum64String(body)^t.state)
}
