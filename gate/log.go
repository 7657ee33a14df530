package gate

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"code-mcp/internal/config"
)

const (
	logHeadBytes = 64 << 20 // kept from the start of an output
	logTailBytes = 1 << 20  // and from the end of a longer one
	keptLogs     = 20
	// A log this young is never pruned: its step may be running or its reply unread.
	logMinAge = time.Hour
)

// A stepLog holds a step's output in a file outside the repository. Output
// without end, or a full disk, costs only its middle.
type stepLog struct {
	file    *os.File
	room    int // in the file
	written int64
	tail    []byte // the end of what did not fit in the file
	lost    int64
}

func createLog() (*stepLog, error) {
	dir := os.TempDir() // for when the cache cannot be written
	if home, err := config.Home(); err == nil && os.MkdirAll(filepath.Join(home, "logs"), 0o700) == nil {
		dir = filepath.Join(home, "logs")
		pruneLogs(dir)
	}
	file, err := os.CreateTemp(dir, "gate-*.log")
	if err != nil {
		file, err = os.CreateTemp("", "gate-*.log")
	}
	if err != nil {
		return nil, fmt.Errorf("creating a log: %w", err)
	}
	return &stepLog{file: file, room: logHeadBytes}, nil
}

// pruneLogs removes all but the newest logs. What it cannot remove now, it will later.
func pruneLogs(dir string) {
	entries, _ := os.ReadDir(dir)
	var logs []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && matchesAny(entry.Name(), []string{"gate-*.log"}) {
			logs = append(logs, info)
		}
	}
	slices.SortFunc(logs, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range logs[min(keptLogs, len(logs)):] {
		if time.Since(old.ModTime()) > logMinAge {
			_ = os.Remove(filepath.Join(dir, old.Name()))
		}
	}
}

// Write never fails, or the step would, on a broken pipe.
func (l *stepLog) Write(p []byte) (int, error) {
	n, err := l.file.Write(p[:min(len(p), l.room)])
	l.room, l.written = l.room-n, l.written+int64(n)
	if err != nil {
		l.room = 0
	}
	if l.tail = append(l.tail, p[n:]...); len(l.tail) > 2*logTailBytes {
		drop := len(l.tail) - logTailBytes
		l.tail, l.lost = append(l.tail[:0], l.tail[drop:]...), l.lost+int64(drop)
	}
	return len(p), nil
}

func (l *stepLog) ending() []byte {
	if l.lost == 0 {
		return l.tail
	}
	return append(fmt.Appendf(nil, "\n[%d bytes left out]\n", l.lost), l.tail...)
}

func (l *stepLog) reader() io.Reader {
	return io.MultiReader(io.NewSectionReader(l.file, 0, l.written), bytes.NewReader(l.ending()))
}

func (l *stepLog) path() string { return l.file.Name() }

// close ignores errors: the digest is made, and the file only adds to it.
func (l *stepLog) close(keep bool) {
	if keep {
		_, _ = l.file.Write(l.ending())
	}
	_ = l.file.Close()
	if !keep {
		_ = os.Remove(l.path())
	}
}
