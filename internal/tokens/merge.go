package tokens

import (
	"math"
	"slices"
)

// A merger does byte-pair encoding: starting from single bytes, it keeps
// joining the leftmost neighbours that make the lowest-ranked token. A part is
// known by the offset at which it starts. Buffers are reused between pieces.
type merger struct {
	table table
	piece string
	parts []part
	// best is a tournament tree. Leaf len(piece)+i holds the rank of part i
	// joined to the next, with i in its low bits; a node holds the lesser of
	// its children. That keeps a megabyte-long word from taking quadratic time.
	best []uint64
}

type part struct{ previous, next int32 }

// count returns the number of tokens in a piece.
func (m *merger) count(piece string) int {
	m.start(piece)
	count := len(piece)
	for ; m.best[1]>>32 < noRank; count-- {
		left := int32(uint32(m.best[1]))
		right := m.parts[left].next
		after := m.parts[right].next
		m.parts[left].next, m.parts[after].previous = after, left
		m.update(right, math.MaxUint64)
		m.update(left, m.score(left))
		if left > 0 {
			m.update(m.parts[left].previous, m.score(m.parts[left].previous))
		}
	}
	return count
}

func (m *merger) start(piece string) {
	n := len(piece)
	m.piece, m.parts, m.best = piece, slices.Grow(m.parts[:0], n+1), slices.Grow(m.best[:0], 2*n)[:2*n]
	for i := range int32(n + 1) {
		m.parts = append(m.parts, part{i - 1, i + 1})
	}
	for i := range n {
		m.best[n+i] = m.score(int32(i))
	}
	for i := n - 1; i > 0; i-- {
		m.best[i] = min(m.best[2*i], m.best[2*i+1])
	}
}

func (m *merger) score(left int32) uint64 {
	right := m.parts[left].next
	if int(right) == len(m.piece) {
		return math.MaxUint64
	}
	return uint64(m.table.rank(m.piece[left:m.parts[right].next]))<<32 | uint64(left)
}

func (m *merger) update(left int32, score uint64) {
	i := len(m.piece) + int(left)
	for m.best[i] = score; i > 1; i /= 2 {
		m.best[i/2] = min(m.best[i], m.best[i^1])
	}
}
