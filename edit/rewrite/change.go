package rewrite

import (
	"slices"
	"sort"
	"strings"

	"code-mcp/lexers/facts"
)

// A Splice puts Text, as it is to be stored, in the place of a span.
type Splice struct {
	facts.Span
	Text string
}

// Insertion returns the splice that adds text at an offset.
func Insertion(at int, text string) Splice { return Splice{span{Start: at, End: at}, text} }

// Removal returns the splice that takes bytes out.
func Removal(start, end int) Splice { return Splice{Span: span{Start: start, End: end}} }

// A Change leads from one document to the next.
type Change struct {
	// Before and After are nil once it is released.
	Before, After *Document
	// Splices are in order and do not overlap.
	Splices []Splice
	// Focus is the part of After that the edit is about.
	Focus span
	// Subject is the index in After of the symbol that it is about, or -1.
	Subject int
	// Notes tell the caller what was decided for them.
	Notes []string
	// Mechanical marks a change that a refactoring made, and no caller wrote. It
	// may respell a symbol's name, and later edits may overwrite it.
	Mechanical bool

	// runs stand in for the documents once it is released.
	runs []run
	// shifts has, for each splice, how far those before it move the text.
	shifts []int
}

// Apply applies splices that do not overlap. The first one is the focus.
func (d *Document) Apply(splices ...Splice) *Change {
	c := &Change{Before: d, After: d, Subject: -1, Splices: slices.Clone(splices)}
	slices.SortStableFunc(c.Splices, func(a, b Splice) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return a.End - b.End
	})
	size := len(d.Text)
	for _, s := range c.Splices {
		size += len(s.Text) - (s.End - s.Start)
	}
	var text strings.Builder
	text.Grow(max(0, size)) // a batch may keep thousands of texts
	copied := 0
	for _, s := range c.Splices {
		text.WriteString(d.Text[copied:s.Start])
		c.shifts = append(c.shifts, text.Len()-s.Start)
		if s == splices[0] {
			c.Focus = span{Start: text.Len(), End: text.Len() + len(s.Text)}
		}
		text.WriteString(s.Text)
		copied = s.End
	}
	c.shifts = append(c.shifts, text.Len()-copied)
	text.WriteString(d.Text[copied:])
	if text.String() != d.Text {
		c.After = d.WithText(text.String())
	}
	return c
}

// Unchanged returns the change that leaves a document as it is.
func (d *Document) Unchanged(focus span, subject int) *Change {
	return &Change{Before: d, After: d, Focus: focus, Subject: subject, shifts: []int{0}}
}

// trimFocus narrows the focus to its text, without the white space around it.
func (c *Change) trimFocus() *Change {
	if !IsBlank(c.After.Bytes(c.Focus)) {
		c.Focus = span{Start: c.After.NextText(c.Focus.Start), End: c.After.textEnd(c.Focus.End)}
	}
	return c
}

// follow returns where the byte at an offset went. If it is gone, the span is
// what took its place.
func (c *Change) follow(at int) (to span, kept bool) {
	i := sort.Search(len(c.Splices), func(i int) bool { return c.Splices[i].End > at })
	shift := c.shifts[i]
	if i < len(c.Splices) && c.Splices[i].Start <= at {
		start := c.Splices[i].Start + shift
		return span{Start: start, End: start + len(c.Splices[i].Text)}, false
	}
	return span{Start: at + shift, End: at + shift + 1}, true
}

// A History is successive changes of one file.
type History []*Change

// Offset returns where the byte at an offset of the first document is in the last.
func (h History) Offset(at int) (int, bool) {
	kept := true
	for _, c := range h {
		to, ok := c.follow(at)
		at, kept = to.Start, kept && ok
	}
	return at, kept
}

// Span returns what became of a span, with any text that replaced its ends.
func (h History) Span(s span) span {
	for _, c := range h {
		first, _ := c.follow(s.Start)
		last := span{End: first.Start}
		if !s.Empty() {
			last, _ = c.follow(s.End - 1)
		}
		s = span{Start: first.Start, End: max(first.Start, last.End)}
	}
	return s
}

// Written returns the parts of the last document that the changes wrote.
func (h History) Written() []span {
	var all []span
	for i, c := range h {
		for n, s := range c.Splices {
			start := s.Start + c.shifts[n]
			all = append(all, h[i+1:].Span(span{Start: start, End: start + len(s.Text)}))
		}
	}
	return all
}

// Symbol returns what became of symbol i of the first document, or -1.
func (h History) Symbol(i int) int {
	for _, c := range h {
		if i < 0 {
			break
		}
		i = c.Successor(i)
	}
	return i
}

// Successor returns the symbol of After that stands for symbol i of Before, or
// -1. If its name was written anew, that is the one most like it in the new text.
func (c *Change) Successor(i int) int {
	if c.After == nil {
		return c.releasedSuccessor(i)
	}
	if c.After == c.Before {
		return i
	}
	old := c.Before.Symbol(i)
	to, kept := c.follow(old.NameAt)
	if kept || c.Mechanical {
		return c.After.symbolNamedAt(to.Start, old.Kind)
	}
	best, bestScore := -1, 0
	for j := range c.After.Symbols() {
		now := c.After.Symbol(j)
		if !to.Holds(now.NameAt) || now.ShortName() != old.ShortName() || !c.sameOwner(i, j, to) {
			continue
		}
		if score := c.likeness(old, now, to); score > bestScore {
			best, bestScore = j, score
		}
	}
	return best
}

// likeness ranks the overloads in a rewritten span as successors of old.
func (c *Change) likeness(old, now *facts.Symbol, rewritten span) int {
	score := 1
	if now.Kind == old.Kind {
		score++
	}
	if now.Signature(c.After.Text) != old.Signature(c.Before.Text) {
		return score
	}
	if now.Line-c.After.LineAt(rewritten.Start) == old.Line-c.Before.LineAt(c.spliceAt(old.NameAt).Start) {
		score++
	}
	return score + 2
}

// Renamed returns the symbol that has the place of symbol i under another name,
// or -1.
func (c *Change) Renamed(i int) int {
	old := c.Before.Symbol(i)
	for _, j := range c.After.DeclaredIn(History{c}.Span(old.Span)) {
		now := c.After.Symbol(j)
		touchesName := c.Focus.Start <= now.NameAt+len(now.ShortName()) && now.NameAt <= c.Focus.End
		if touchesName && sameSort(old, now) {
			return j
		}
	}
	return -1
}

// sameOwner reports whether symbol j of after, in the rewritten span, has the
// owner of symbol i of before. An owner outside the span may have been renamed.
func (c *Change) sameOwner(i, j int, rewritten span) bool {
	old, now := c.Before.Symbol(i), c.After.Symbol(j)
	if old.Name == now.Name {
		return true
	}
	return old.Parent >= 0 && now.Parent >= 0 && !rewritten.Holds(c.After.Symbol(now.Parent).NameAt) &&
		!c.spliceAt(old.NameAt).Holds(c.Before.Symbol(old.Parent).NameAt)
}

// spliceAt returns the splice that removed the byte at an offset.
func (c *Change) spliceAt(at int) Splice {
	for _, s := range c.Splices {
		if s.Holds(at) {
			return s
		}
	}
	return Splice{}
}

// HoldsAny reports whether one of the spans holds an offset.
func HoldsAny(spans []span, at int) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.Holds(at) })
}

// AsMechanical marks every change as one that no caller wrote.
func (h History) AsMechanical() History {
	for _, c := range h {
		c.Mechanical = true
	}
	return h
}

// A run is consecutive symbols whose successors are consecutive too.
type run struct{ first, successor, length int }

// Release lets the two documents go, so that a long history holds only splices.
// It can still follow offsets and symbols.
func (c *Change) Release() {
	if c.After == nil {
		return
	}
	for i := range c.Before.Symbols() {
		j, last := c.Successor(i), len(c.runs)-1
		switch {
		case j < 0:
		case last >= 0 && c.runs[last].first+c.runs[last].length == i && c.runs[last].successor+c.runs[last].length == j:
			c.runs[last].length++
		default:
			c.runs = append(c.runs, run{i, j, 1})
		}
	}
	c.Before, c.After = nil, nil
}

func (c *Change) releasedSuccessor(i int) int {
	for _, r := range c.runs {
		if r.first <= i && i < r.first+r.length {
			return r.successor + i - r.first
		}
	}
	return -1
}

// Touches reports whether a splice lies in or next to a span of Before.
func (c *Change) Touches(s span) bool {
	i := sort.Search(len(c.Splices), func(i int) bool { return c.Splices[i].End >= s.Start })
	return i < len(c.Splices) && c.Splices[i].Start <= s.End
}
