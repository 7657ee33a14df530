package index

import (
	"errors"
	"os"
	"path/filepath"

	"code-mcp/index/codec"
	"code-mcp/internal/fault"
)

// maxVerifiedFiles is the size of project up to which reading all that its
// companions wrote is cheap beside a query. Larger ones rely on their seals.
const maxVerifiedFiles = 5000

// A Part is one segment as a snapshot sees it.
type Part struct {
	member
	snapshot *Snapshot
	data     *os.File
}

// CompanionDir returns the folder that the segment's [Companion] wrote, or an
// error if it is damaged.
func (p *Part) CompanionDir() (string, error) {
	dir := p.snapshot.repo.store.segmentDir(p.id)
	if len(p.snapshot.files) <= maxVerifiedFiles && !p.verified.Load() {
		for _, seal := range p.seals {
			if sum, err := seal.checksum(dir); err != nil {
				return "", err
			} else if sum != seal.sum {
				return "", codec.ErrDamaged
			}
		}
		p.verified.Store(true)
	}
	return filepath.Join(dir, companionName), nil
}

// Len is the number of files that the segment was built with.
func (p *Part) Len() int { return len(p.files) }

// File returns the segment's file with this number, or nil if it was replaced.
func (p *Part) File(number int) *File {
	if number < 0 || number >= len(p.files) || p.dead.has(number) {
		return nil
	}
	return &p.files[number]
}

// Discard reports that the segment could not be read. It breaks the segment's
// seal, so that every process will treat it as damaged.
func (p *Part) Discard(reason error) {
	s := p.snapshot
	if !errors.Is(reason, os.ErrClosed) {
		breakSeal(s.repo.store.segmentDir(p.id))
	}
	err := fault.New("cache", "cannot read the index in %s: %w", s.repo.Dir(), cause(reason))
	s.damage.Store(&err)
	s.outdated.Store(true)
}
