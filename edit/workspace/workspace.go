// Package workspace is the tree as a batch of edits would leave it.
//
// A [Workspace] lies over the files on disk. Opening a file gives its [Draft]: the
// original document and the changes made to it so far, each checked as it is
// added. Files can also be created and moved. Nothing touches the disk until a
// [Lock] writes the workspace, all of it or none.
//
// The index knows only the files on disk. So what comes from it, a reference or
// a splice, has the offsets of a draft's original, and the draft's history says
// where those are now.
package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/fault"
)

// A Workspace is the changes that one attempt at a batch has made so far.
type Workspace struct {
	Repo *index.Repo
	// Index gives the fresh index of the files on disk, however long that takes.
	Index func() (*index.Snapshot, error)

	drafts []*Draft
	moves  []move
}

// ErrStale means that another writer changed a file while an edit was planned.
// The batch is then planned again.
var ErrStale = errors.New("another program keeps changing it")

// Stale returns [ErrStale] for a file.
func Stale(path string) error { return refuse("%s: %w", path, ErrStale) }

func refuse(format string, args ...any) error { return fault.New(fault.Refused, format, args...) }

// Open returns the draft of a file. Paths that lead to one file share a draft,
// and a file that was moved answers to both of its paths.
func (w *Workspace) Open(path string) (*Draft, error) { return w.open(path, false) }

// OpenOrCreate is Open, except that a missing file gives an empty one.
func (w *Workspace) OpenOrCreate(path string) (*Draft, error) { return w.open(path, true) }

func (w *Workspace) open(path string, create bool) (*Draft, error) {
	path = w.SourceOf(path)
	abs := w.Repo.Abs(path)
	if real, err := filepath.EvalSymlinks(abs); err == nil {
		abs = real
	}
	info, _ := os.Stat(abs)
	if i := slices.IndexFunc(w.drafts, func(d *Draft) bool { return d.isOf(abs, info) }); i >= 0 {
		return w.drafts[i], nil
	}
	source, err := w.Repo.Read(path)
	if create && errors.Is(err, fs.ErrNotExist) {
		source, info, err = index.NewSource(path, ""), nil, nil
	} else if err == nil && info == nil {
		err = Stale(path)
	}
	if err != nil {
		return nil, err
	}
	d := &Draft{Original: rewrite.NewDocument(source), Real: path, abs: abs, info: info}
	if real, err := filepath.Rel(w.Repo.Root, abs); err == nil {
		d.Real = filepath.ToSlash(real)
	}
	w.drafts = append(w.drafts, d)
	return d, nil
}

// OpenIndexed returns the draft of a file whose offsets in the index hold for the
// draft's original.
func (w *Workspace) OpenIndexed(snapshot *index.Snapshot, file *index.File) (*Draft, error) {
	opened := len(w.drafts)
	d, err := w.Open(file.Path)
	if err != nil {
		return nil, err
	}
	source, err := snapshot.Source(file)
	if err != nil || source.Text != d.Original.Text || snapshot.Outdated() {
		return nil, Stale(file.Path)
	}
	if isNew := len(w.drafts) > opened; isNew && source.Path == d.Original.Path {
		d.Original = rewrite.NewDocument(source) // one text and one scan serve both
	}
	return d, nil
}

// Drafts are the files that were opened, in that order.
func (w *Workspace) Drafts() []*Draft { return w.drafts }

// DraftOf returns the draft of an indexed file, or nil if it was not opened.
func (w *Workspace) DraftOf(path string) *Draft {
	if i := slices.IndexFunc(w.drafts, func(d *Draft) bool { return d.Real == path }); i >= 0 {
		return w.drafts[i]
	}
	return nil
}

// Modified returns the drafts that differ from the disk.
func (w *Workspace) Modified() []*Draft {
	return slices.DeleteFunc(slices.Clone(w.drafts), func(d *Draft) bool { return !d.IsModified() })
}

// IsEmpty reports whether there is nothing to write.
func (w *Workspace) IsEmpty() bool { return len(w.Modified())+len(w.moves) == 0 }

// Check returns a refusal for each file that must not be written, but for some.
func (w *Workspace) Check(except ...*Draft) (refusals []error) {
	for _, d := range w.Modified() {
		if slices.Contains(except, d) {
			continue
		}
		if err := cmp.Or(d.Original.CheckValid(d.Current()), d.Check(), d.checkWritable()); err != nil {
			refusals = append(refusals, err)
		}
	}
	return refusals
}

// Diff returns the unified diff of the workspace, as UTF-8.
func (w *Workspace) Diff() string {
	var diff strings.Builder
	for _, m := range w.moves {
		diff.WriteString("rename from " + m.from + "\nrename to " + m.to + "\n")
	}
	for _, d := range w.Modified() {
		from := "a/" + d.Real
		if d.IsNew() {
			from = "/dev/null"
		}
		format := d.Original.Format
		diff.WriteString(udiff.Unified(from, "b/"+w.PathOf(d.Real), format.Decode(d.Original.Text), format.Decode(d.Current().Text)))
	}
	return diff.String()
}

// Read returns a file as the batch has left it, and whether there is one.
func (w *Workspace) Read(path string) (string, bool) {
	onDisk := w.SourceOf(path)
	if w.PathOf(onDisk) != path { // it has moved away
		return "", false
	}
	doc, err := w.Peek(onDisk)
	if err != nil {
		return "", false
	}
	return doc.Text, true
}

// Peek returns the current document of a file on disk, and keeps no draft of it.
func (w *Workspace) Peek(path string) (*rewrite.Document, error) {
	if d := w.DraftOf(path); d != nil {
		return d.Current(), nil
	}
	source, err := w.Repo.Read(path)
	if err != nil {
		return nil, err
	}
	return rewrite.NewDocument(source), nil
}

// A Checkpoint is the state of a workspace between two edits.
type Checkpoint struct {
	w      *Workspace
	drafts []Draft
	moves  []move
}

// Checkpoint returns the present state. Of the changes so far only the latest of
// each file keeps its documents.
func (w *Workspace) Checkpoint() Checkpoint {
	c := Checkpoint{w: w, moves: slices.Clone(w.moves)}
	for _, d := range w.drafts {
		d.release()
		c.drafts = append(c.drafts, *d)
	}
	return c
}

// Restore takes back all that was done since.
func (c Checkpoint) Restore() {
	c.w.drafts, c.w.moves = c.w.drafts[:len(c.drafts)], c.moves
	for i, d := range c.w.drafts {
		*d = c.drafts[i]
	}
}

// Changed returns the drafts that were changed since.
func (c Checkpoint) Changed() (drafts []*Draft) {
	for i, d := range c.w.drafts {
		earlier := 0
		if i < len(c.drafts) {
			earlier = len(c.drafts[i].History)
		}
		if len(d.History) > earlier {
			drafts = append(drafts, d)
		}
	}
	return drafts
}
