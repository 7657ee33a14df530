package edit

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"code-mcp/index"
	"code-mcp/internal/textfile"
)

// A draft is one file with the changes that a batch has made to it so far.
type draft struct {
	// original is the file as the caller saw it.
	original *page
	// real is its path from the root with symlinks followed, and abs on disk.
	real, abs string
	// info is nil for a file that does not exist yet.
	info fs.FileInfo
	trail
	// checked counts the changes that passed the check. The file may not scan
	// after the others, which a later one can still mend.
	checked int
}

func (d *draft) current() *page {
	if len(d.trail) == 0 {
		return d.original
	}
	return d.trail[len(d.trail)-1].after
}

func (d *draft) modified() bool { return d.info == nil || d.current().Text != d.original.Text }

func (d *draft) add(c *change) error {
	d.trail = append(d.trail, c)
	if c.after.problem() != nil {
		return nil
	}
	return d.check()
}

// check checks the changes since the file last scanned.
func (d *draft) check() error {
	pending := d.trail[d.checked:]
	if len(pending) == 0 {
		return nil
	}
	d.checked = len(d.trail)
	return pending.check()
}

// open returns the draft of a file. Paths that lead to one file share a draft.
// With create, a missing file gives an empty one.
func (b *batch) open(path string, create bool) (*draft, error) {
	abs := b.Repo.Abs(path)
	if real, err := filepath.EvalSymlinks(abs); err == nil {
		abs = real
	}
	info, _ := os.Stat(abs)
	for _, d := range b.drafts {
		if d.abs == abs || info != nil && d.info != nil && os.SameFile(info, d.info) {
			return d, nil
		}
	}
	source, err := b.Repo.Read(path)
	if create && errors.Is(err, fs.ErrNotExist) {
		source, info, err = index.NewSource(path, ""), nil, nil
	} else if err == nil && info == nil {
		err = stale(path)
	}
	if err != nil {
		return nil, err
	}
	d := &draft{original: newPage(source), real: path, abs: abs, info: info}
	if real, err := filepath.Rel(b.Repo.Root, abs); err == nil {
		d.real = filepath.ToSlash(real)
	}
	b.drafts = append(b.drafts, d)
	return d, nil
}

// checkWritable refuses a file that cannot be replaced without losing
// something, or that someone has protected.
func (d *draft) checkWritable() error {
	path := d.original.Path
	switch {
	case len(d.current().Text) > index.MaxFileSize:
		return refuse("%s would be over the limit of %d bytes", path, index.MaxFileSize)
	case d.info == nil:
		return nil
	case d.info.Mode().Perm()&0o200 == 0:
		return refuse("%s is read-only", path)
	case textfile.HardLinked(d.abs):
		return refuse("%s has other hard links, which an atomic write would leave with the old text", path)
	}
	return nil
}
