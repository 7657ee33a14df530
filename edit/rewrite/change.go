package rewrite

import (
	"slices"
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
}

// Apply applies splices that do not overlap. The first one is the focus.
func (d *Document) Apply(splices ...Splice) *Change {
	c := &Change{Before: d, After: d, Subject: -1, Splices: slices.Clone(splices)}
	if len(splices) == 0 {
		return c
	}
	slices.SortStableFunc(c.Splices, func(a, b Splice) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return a.End - b.End
	})
	var text strings.Builder
	copied := 0
	for _, s := range c.Splices {
		text.WriteString(d.Text[copied:s.Start])
		if s == splices[0] {
			c.Focus = span{Start: text.Len(), End: text.Len() + len(s.Text)}
		}
		text.WriteString(s.Text)
		copied = s.End
	}
	text.WriteString(d.Text[copied:])
	if text.String() != d.Text {
		c.After = d.WithText(text.String())
	}
	return c
}

// Unchanged returns the change that leaves a document as it is.
func (d *Document) Unchanged(focus span, subject int) *Change {
	return &Change{Before: d, After: d, Focus: focus, Subject: subject}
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
	shift := 0
	for _, s := range c.Splices {
		if at < s.Start {
			break
		}
		if at < s.End {
			return span{Start: s.Start + shift, End: s.Start + shift + len(s.Text)}, false
		}
		shift += len(s.Text) - (s.End - s.Start)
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
		shift := 0
		for _, s := range c.Splices {
			all = append(all, h[i+1:].Span(span{Start: s.Start + shift, End: s.Start + shift + len(s.Text)}))
			shift += len(s.Text) - (s.End - s.Start)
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
