package edit

import (
	"slices"
	"strings"
)

// A splice puts text, as it is to be stored, in the place of a span.
type splice struct {
	span
	text string
}

func insertion(at int, text string) splice { return splice{span{Start: at, End: at}, text} }

func removal(start, end int) splice { return splice{span: span{Start: start, End: end}} }

// A change leads from one page to the next.
type change struct {
	before, after *page
	// splices are in order and do not overlap.
	splices []splice
	// focus is the part of after that the edit is about.
	focus span
	// subject is the index in after of the symbol that it is about, or -1.
	subject int
	notes   []string
	renames bool
}

// change applies splices that do not overlap. The first one is the focus.
func (p *page) change(splices ...splice) *change {
	c := &change{before: p, after: p, subject: -1, splices: slices.Clone(splices)}
	if len(splices) == 0 {
		return c
	}
	slices.SortStableFunc(c.splices, func(a, b splice) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return a.End - b.End
	})
	var text strings.Builder
	copied := 0
	for _, s := range c.splices {
		text.WriteString(p.Text[copied:s.Start])
		if s == splices[0] {
			c.focus = span{Start: text.Len(), End: text.Len() + len(s.text)}
		}
		text.WriteString(s.text)
		copied = s.End
	}
	text.WriteString(p.Text[copied:])
	if text.String() != p.Text {
		c.after = p.holding(text.String())
	}
	return c
}

// unchanged returns the change that leaves a page as it is.
func (p *page) unchanged(focus span, subject int) *change {
	return &change{before: p, after: p, focus: focus, subject: subject}
}

// trimFocus narrows the focus to its text, without the white space around it.
func (c *change) trimFocus() *change {
	if !isBlank(c.after.bytes(c.focus)) {
		c.focus = span{Start: c.after.nextText(c.focus.Start), End: c.after.textEnd(c.focus.End)}
	}
	return c
}

// follow returns where the byte at an offset went. If it is gone, the span is
// what took its place.
func (c *change) follow(at int) (to span, kept bool) {
	shift := 0
	for _, s := range c.splices {
		if at < s.Start {
			break
		}
		if at < s.End {
			return span{Start: s.Start + shift, End: s.Start + shift + len(s.text)}, false
		}
		shift += len(s.text) - (s.End - s.Start)
	}
	return span{Start: at + shift, End: at + shift + 1}, true
}

// A trail is successive changes of one file.
type trail []*change

// byteAt returns where the byte at an offset of the first page is in the last.
func (t trail) byteAt(at int) (int, bool) {
	kept := true
	for _, c := range t {
		to, ok := c.follow(at)
		at, kept = to.Start, kept && ok
	}
	return at, kept
}

// span returns what became of a span, with any text that replaced its ends.
func (t trail) span(s span) span {
	for _, c := range t {
		first, _ := c.follow(s.Start)
		last := span{End: first.Start}
		if !s.Empty() {
			last, _ = c.follow(s.End - 1)
		}
		s = span{Start: first.Start, End: max(first.Start, last.End)}
	}
	return s
}

// written returns the parts of the last page that the changes wrote.
func (t trail) written() []span {
	var all []span
	for i, c := range t {
		shift := 0
		for _, s := range c.splices {
			all = append(all, t[i+1:].span(span{Start: s.Start + shift, End: s.Start + shift + len(s.text)}))
			shift += len(s.text) - (s.End - s.Start)
		}
	}
	return all
}

// symbol returns what became of symbol i of the first page, or -1.
func (t trail) symbol(i int) int {
	for _, c := range t {
		if i < 0 {
			break
		}
		i = c.successor(i)
	}
	return i
}

// successor returns the symbol of after that stands for symbol i of before, or
// -1. If its name was written anew, that is the one most like it in the new text.
func (c *change) successor(i int) int {
	if c.after == c.before {
		return i
	}
	old := c.before.symbol(i)
	to, kept := c.follow(old.NameAt)
	if kept || c.renames {
		return c.after.symbolNamedAt(to.Start, old.Kind)
	}
	best, bestScore := -1, 0
	for j := range c.after.symbols() {
		now := c.after.symbol(j)
		if !to.Holds(now.NameAt) || now.ShortName() != old.ShortName() || !c.sameOwner(i, j, to) {
			continue
		}
		score := 1
		if now.Kind == old.Kind {
			score++
		}
		if now.Signature(c.after.Text) == old.Signature(c.before.Text) {
			score += 2
			if now.Line-c.after.lineAt(to.Start) == old.Line-c.before.lineAt(c.spliceAt(old.NameAt).Start) {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = j, score
		}
	}
	return best
}

// sameOwner reports whether symbol j of after, in the rewritten span, has the
// owner of symbol i of before. An owner outside the span may have been renamed.
func (c *change) sameOwner(i, j int, rewritten span) bool {
	old, now := c.before.symbol(i), c.after.symbol(j)
	if old.Name == now.Name {
		return true
	}
	return old.Parent >= 0 && now.Parent >= 0 && !rewritten.Holds(c.after.symbol(now.Parent).NameAt) &&
		!c.spliceAt(old.NameAt).Holds(c.before.symbol(old.Parent).NameAt)
}

// spliceAt returns the splice that removed the byte at an offset.
func (c *change) spliceAt(at int) splice {
	for _, s := range c.splices {
		if s.Holds(at) {
			return s
		}
	}
	return splice{}
}

func holdsAny(spans []span, at int) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.Holds(at) })
}
