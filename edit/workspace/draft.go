package workspace

import (
	"io/fs"
	"os"
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// A Draft is one file with the changes that a batch has made to it so far.
type Draft struct {
	// Original is the file as the caller saw it.
	Original *rewrite.Document
	// Real is its path from the root with symlinks followed, before any move.
	Real string
	// History leads from Original to the current document. Only Add extends it.
	History rewrite.History

	abs string
	// info is nil for a file that does not exist yet.
	info fs.FileInfo
	// checked counts the changes that passed the check. The file may not scan
	// after the others, which a later one can still mend.
	checked int
}

func (d *Draft) isOf(abs string, info fs.FileInfo) bool {
	return d.abs == abs || os.SameFile(info, d.info)
}

// Current is the file after all of its changes.
func (d *Draft) Current() *rewrite.Document {
	if len(d.History) == 0 {
		return d.Original
	}
	return d.History[len(d.History)-1].After
}

// IsNew reports whether the batch creates the file.
func (d *Draft) IsNew() bool { return d.info == nil }

// IsModified reports whether there is anything to write.
func (d *Draft) IsModified() bool { return d.IsNew() || d.Current().Text != d.Original.Text }

// Add makes successive changes of the current document, and checks each.
func (d *Draft) Add(changes ...*rewrite.Change) error {
	for _, c := range changes {
		d.History = append(d.History, c)
		if c.After.Problem() != nil {
			continue
		}
		if err := d.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Check checks the changes since the file last scanned.
func (d *Draft) Check() error {
	pending := d.History[d.checked:]
	if len(pending) == 0 {
		return nil
	}
	d.checked = len(d.History)
	return pending.Check()
}

// Rebase returns the mechanical change that some splices make of the current
// document. They have the offsets of the original and their text is UTF-8. One
// whose bytes the batch has written anew is dropped.
func (d *Draft) Rebase(splices []rewrite.Splice) (*rewrite.Change, error) {
	var rebased []rewrite.Splice
	for _, s := range splices {
		text, err := d.Original.Format.Encode(s.Text)
		if err != nil {
			return nil, refuse("%s: %w", d.Real, err)
		}
		if now, ok := d.Follow(s.Span); ok {
			rebased = append(rebased, rewrite.Splice{Span: now, Text: text})
		}
	}
	c := d.Current().Apply(rebased...)
	c.Mechanical = true
	return c, nil
}

// Follow returns where a span of the original is now, if it is still as it was.
func (d *Draft) Follow(s facts.Span) (facts.Span, bool) {
	at, kept := d.History.Offset(s.Start)
	old := d.Original.Bytes(s)
	isIntact := old == "" || rewrite.IsWordAt(d.Current().Text[min(at, len(d.Current().Text)):], 0, old)
	return facts.Span{Start: at, End: at + len(old)}, kept && isIntact
}

// Decl finds symbol i of the original in the index, which may hold an older
// state of the file.
func (d *Draft) Decl(snapshot *index.Snapshot, i int) (index.Decl, bool) {
	file := snapshot.File(d.Real)
	if file == nil {
		return index.Decl{}, false
	}
	wanted, stored := d.Original.Symbol(i), snapshot.Facts(file)
	at := slices.IndexFunc(stored.Symbols, func(s facts.Symbol) bool { return s.Name == wanted.Name && s.NameAt == wanted.NameAt })
	if at < 0 {
		at = slices.IndexFunc(stored.Symbols, func(s facts.Symbol) bool { return s.Name == wanted.Name })
	}
	return index.Decl{File: file, Facts: stored, Index: at}, at >= 0
}

// CallerText returns the parts of the current document that a caller wrote.
func (d *Draft) CallerText() []facts.Span {
	var spans []facts.Span
	for i, c := range d.History {
		if c.Mechanical {
			continue
		}
		for _, written := range (rewrite.History{c}).Written() {
			spans = append(spans, d.History[i+1:].Span(written))
		}
	}
	return spans
}

// checkWritable refuses a file that cannot be replaced without losing
// something, or that someone has protected.
func (d *Draft) checkWritable() error {
	path := d.Original.Path
	switch {
	case len(d.Current().Text) > index.MaxFileSize:
		return refuse("%s would be over the limit of %d bytes", path, index.MaxFileSize)
	case d.IsNew():
		return nil
	case d.info.Mode().Perm()&0o200 == 0:
		return refuse("%s is read-only", path)
	case textfile.HardLinked(d.abs):
		return refuse("%s has other hard links, which an atomic write would leave with the old text", path)
	}
	return nil
}

// release frees the documents that no check and no later edit needs.
func (d *Draft) release() {
	for i, c := range d.History {
		if i != d.checked && i != len(d.History)-1 {
			c.Release()
		}
	}
}
