package index

import (
	"sync"
	"unsafe"
	"weak"
)

// One call may go through every file of the tree, and a file's deep scan takes over
// ten times the room of its text. So texts, facts and scans are held weakly. What
// keeps one alive is a caller who holds it, or its being among the latest made.

// A memo is a value that is made again if it has been collected.
type memo[T any] struct {
	mu    sync.Mutex
	value weak.Pointer[T]
}

// get returns the value. If there is none, create makes it and says about how many
// bytes it takes; it may return nil, which is not remembered.
func (m *memo[T]) get(create func() (*T, int)) *T {
	m.mu.Lock()
	defer m.mu.Unlock()
	if value := m.value.Value(); value != nil {
		return value
	}
	value, size := create()
	if value != nil {
		m.value = weak.Make(value)
		recent.add(value, size)
	}
	return value
}

// A lastRead is bytes that were read from disk, for as long as they are alive. Every
// name that is cut from them keeps them so.
type lastRead struct {
	first  weak.Pointer[byte]
	length int
}

// share returns the earlier copy of read if there still is one, so that reading
// again and again takes no more room.
func (l *lastRead) share(read string) string {
	if first := l.first.Value(); first != nil && unsafe.String(first, l.length) == read {
		return unsafe.String(first, l.length)
	}
	if read != "" {
		*l = lastRead{weak.Make(unsafe.StringData(read)), len(read)}
	}
	return read
}

// About how many bytes are in memory for each byte of text, or of stored facts.
const (
	deepScanFactor = 12
	decodedFactor  = 6
)

// recentSize is about how many bytes stay alive that no caller holds.
const recentSize = 16 << 20

// ScanWindow is how many bytes of source a caller who goes through many files
// should hold deep scans of.
const ScanWindow = 1 << 20

// recent is shared by all calls, since memory is.
var recent queue

// A queue keeps values alive, and lets the oldest go first.
type queue struct {
	mu      sync.Mutex
	entries []queued
	size    int
}

type queued struct {
	value any
	size  int
}

func (q *queue) add(value any, size int) {
	const (
		overhead = 1 << 10
		// An edit goes back and forth between a few states of one file, however large.
		states = 4
	)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.entries, q.size = append(q.entries, queued{value, size + overhead}), q.size+size+overhead
	for q.size > max(recentSize, states*q.entries[0].size) {
		q.size -= q.entries[0].size
		q.entries[0], q.entries = queued{}, q.entries[1:]
	}
}

func (q *queue) clear() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.entries, q.size = nil, 0
}
