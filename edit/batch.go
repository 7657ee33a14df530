package edit

import (
	"context"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/search/locate"
)

// A batch is one attempt at some edits.
type batch struct {
	Editor
	ctx context.Context
	// retry is set once an earlier attempt found the files changed.
	retry   bool
	drafts  []*draft
	records []*record

	snapshot *index.Snapshot
	// own are the snapshots that the batch has to close.
	own []*index.Snapshot
}

func (b *batch) close() {
	for _, snapshot := range b.own {
		snapshot.Close()
	}
}

// index returns the fresh index.
func (b *batch) index() (*index.Snapshot, error) {
	if b.snapshot != nil {
		return b.snapshot, nil
	}
	var err error
	if !b.retry {
		b.snapshot, err = b.Snapshot()
	} else if b.snapshot, err = b.Repo.Refresh(b.ctx, index.Options{Companion: b.Companion}); err == nil {
		b.own = append(b.own, b.snapshot)
	}
	return b.snapshot, err
}

// apply plans the edits, takes the lock if it is not held yet, and writes.
func (b *batch) apply(edits []Edit, lock *fileLock) (*Result, error) {
	result, err := b.plan(edits)
	if err != nil || len(b.modified()) == 0 {
		return result, err
	}
	if err := lock.acquire(b.ctx); err != nil {
		return nil, err
	}
	return result, lock.write(b.modified())
}

// plan makes the edits in memory and checks the result.
func (b *batch) plan(edits []Edit) (*Result, error) {
	for i, e := range edits {
		if err := b.ctx.Err(); err != nil {
			return nil, err
		}
		if err := b.make(e); err != nil && len(edits) > 1 {
			return nil, fault.New(fault.Code(err), "edit %d of %d: %w", i+1, len(edits), err)
		} else if err != nil {
			return nil, err
		}
	}
	for _, d := range b.modified() {
		if err := d.check(); err != nil {
			return nil, err
		}
		if err := d.checkWritable(); err != nil {
			return nil, err
		}
	}
	return b.result(), nil
}

func (b *batch) modified() []*draft {
	var drafts []*draft
	for _, d := range b.drafts {
		if d.modified() {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// make applies one edit to its draft.
func (b *batch) make(e Edit) error {
	r, err := newRequest(e)
	if err != nil {
		return err
	}
	at, err := b.locate(r)
	if err != nil {
		return err
	}
	rec := &record{site: at, op: r.op, first: len(at.trail)}
	b.records = append(b.records, rec)
	if r.op == Rename {
		return b.rename(rec, r)
	}
	return rec.make(r)
}

// make applies any request but a rename, which alone reaches into other files.
func (rec *record) make(r request) error {
	var err error
	if r.text, err = rec.original.format.Encode(r.text); err != nil {
		return refuse("%s: %w", rec.Path, err)
	}
	changes, err := rec.changes(r)
	if err != nil {
		return err
	}
	for _, c := range changes {
		if err := rec.add(c); err != nil {
			return err
		}
	}
	rec.last, rec.deletes = len(rec.trail)-1, r.op == Delete && r.old == ""
	return nil
}

// changes returns what a request does to the current page: at least one change.
func (s site) changes(r request) (trail, error) {
	p := s.current()
	if r.op == Import {
		return p.editImports(r.old, r.text)
	}
	at, symbol, err := s.now(r)
	if err != nil {
		return nil, err
	}
	var c *change
	switch {
	case r.old != "":
		c, err = s.changePart(r, at, symbol)
	case s.Form == locate.Symbol:
		c, err = s.changeSymbol(r, symbol)
	case s.Form == locate.Lines:
		c, err = s.changeLines(r, at)
	default:
		c, err = s.changeFile(r)
	}
	return trail{c}, err
}

func (s site) changePart(r request, at span, symbol int) (*change, error) {
	p := s.current()
	if symbol >= 0 && p.startsLine(at.Start) { // as a slice shows it
		at.Start = p.lineStart(at.Start)
	}
	if next := p.nextLine(at.End); s.Form == locate.Lines && strings.HasSuffix(r.old, "\n") {
		at.End = next
	}
	c, err := p.replaceOld(at, r.old, r.text, s.String())
	if err != nil || symbol < 0 {
		return c, err
	}
	if c.subject = c.successor(symbol); c.subject < 0 {
		c.subject = c.renamed(symbol)
	}
	if c.subject < 0 && p.problem() == nil && c.after.problem() == nil {
		return nil, refuse("%s would no longer be a declaration", p.symbol(symbol).Name)
	}
	return c, nil
}

func (s site) changeSymbol(r request, symbol int) (*change, error) {
	p := s.current()
	switch r.op {
	case Delete:
		return p.deleteSymbol(symbol)
	case Append:
		return p.appendToSymbol(symbol, r.text)
	case Before, After:
		return p.insertBeside(symbol, r.text, r.op == After)
	}
	return p.replaceSymbol(symbol, r.text)
}

func (s site) changeLines(r request, lines span) (*change, error) {
	p := s.current()
	switch r.op {
	case Delete:
		return p.deleteLines(lines), nil
	case Before, After, Append:
		return p.insertLines(lines, r.text, r.op != Before), nil
	}
	c := p.replaceLines(lines, r.text)
	if _, wasImport := p.importStartingOn(lines); wasImport && s.Pointed && r.text != "" {
		if _, isImport := c.after.importStartingOn(c.focus); !isImport {
			return nil, refuse("the text is not an import; to put other code there, give the lines as a range")
		}
	}
	return c, nil
}

func (s site) changeFile(r request) (*change, error) {
	p := s.current()
	switch {
	case r.op == Append || r.op == After || p.Text == "" && r.op != Delete:
		return p.appendToFile(r.text)
	case r.op == Before:
		return p.insertLines(span{Start: p.lineStart(0)}, r.text, false), nil
	}
	return nil, refuse("%s would %s the whole file; name a symbol, give old, or give all its lines as %s:1-%d", s.Path, r.op, s.Path, s.EndLine)
}

// diff returns the unified diff of the batch, as UTF-8.
func (b *batch) diff() string {
	var diff strings.Builder
	for _, d := range b.modified() {
		from := "a/" + d.real
		if d.info == nil {
			from = "/dev/null"
		}
		format := d.original.format
		fmt.Fprint(&diff, udiff.Unified(from, "b/"+d.real, format.Decode(d.original.Text), format.Decode(d.current().Text)))
	}
	return diff.String()
}
