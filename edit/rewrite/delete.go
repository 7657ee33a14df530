package rewrite

import (
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// DeleteSymbol removes symbol i with its comments, its separator and the blank
// lines that set it apart.
func (d *Document) DeleteSymbol(i int) (*Change, error) {
	if err := d.CheckScans(); err != nil {
		return nil, err
	}
	at := d.layoutOf(i).withLeadingWords().belowFileDirectives()
	var notes []string
	if at.countsOn() {
		if d.Conventions().Numbering == convention.Repeated && d.hasValue(at.symbol) {
			return nil, refuse("%s repeats the expression of %s; give it that with old, or replace the name %[2]s with _", at.neighbour(+1).Name, at.symbol.Name)
		}
		notes = []string{renumberedNote}
	}
	try := func(splices []Splice) attempt {
		return func() (*Change, error) {
			c := d.Apply(splices...)
			c.Notes = notes
			if err := c.checkCodeclared(i); err != nil {
				return nil, err
			}
			return c, c.CheckWhole()
		}
	}
	attempts := []attempt{try(at.removal())}
	if next := at.neighbour(+1); next != nil && at.terminator() == "," && next.Has(facts.Listed) {
		// The first of `let a = 1, b = 2` holds the keyword that the next one needs.
		attempts = append(attempts, try([]Splice{Removal(at.symbol.NameAt, next.Start)}))
	}
	return firstThatWorks(attempts...)
}

// DeleteStatement removes a statement at the top level, with all that it declares.
func (d *Document) DeleteStatement(statement span) *Change {
	return d.Apply(d.layoutAt(statement, false).removal()...)
}

// withLeadingWords adds the words that stand before a function on its line, and
// the comment above them. Left behind, the `private` of Ruby's `private def` would
// apply to all that follows.
func (l layout) withLeadingWords() layout {
	first := l.LineStart(l.Start) + len(l.indent())
	followsWords := first < l.Start && strings.Trim(l.Text[first:l.Start], " _abcdefghijklmnopqrstuvwxyz") == ""
	if l.symbol.Kind.IsCallable() && l.endsLine && followsWords {
		l.Start, l.beginsLine = first, true
		for above := l.LineStart(first) - 1; above > 0; above = l.LineStart(l.Start) - 1 {
			start := l.LineStart(above) + len(l.IndentAt(above))
			if start >= above || !l.InComment(start) {
				break
			}
			l.Start = start
		}
	}
	return l
}

// removal returns the splices that take the element out of its place.
func (l layout) removal() []Splice {
	if l.isAloneInBlock() {
		end := l.End
		if l.endsLine {
			end = l.trailingEnd
		}
		return []Splice{{span{Start: l.Start, End: end}, l.emptyBlock()}}
	}
	comma := l.PrevCode(l.Start)
	endsList := l.listed && l.terminator() != ","
	switch {
	case !l.beginsLine || !l.endsLine:
		return []Splice{l.removalInLine()}
	case endsList && l.CodeAt(comma) == ',':
		return []Splice{l.removalOfLines(), {span{Start: comma, End: comma + 1}, l.terminator()}}
	case endsList && l.separator >= 0: // the members that follow need the semicolon
		return []Splice{Removal(l.Start, l.End)}
	}
	return []Splice{l.removalOfLines()}
}

// isAloneInBlock reports whether the element is all there is in a block that may
// not be empty.
func (l layout) isAloneInBlock() bool {
	if l.emptyBlock() == "" || l.CodeAt(l.PrevCode(l.Start)) != ':' || !l.endsLine {
		return false
	}
	next := l.NextCode(l.trailingEnd)
	return !l.beginsLine || next == len(l.Text) || l.isOutdented(next)
}

// removalOfLines removes the element's lines and one of the gaps around them. The
// choice undoes that of [layout.gapFor].
func (l layout) removalOfLines() Splice {
	above, below := l.gapAbove(l.Start), l.gapBelow(l.trailingEnd)
	var keepAbove bool
	switch {
	case l.isLast():
	case l.isFirst():
		keepAbove = true
	case above.lines == below.lines:
		keepAbove = above.End-above.Start > below.End-below.Start
	default:
		keepAbove = (above.lines < below.lines) == isBlock(l.symbol)
	}
	if keepAbove {
		return l.lineRemoval(above.End, below.End)
	}
	return l.lineRemoval(above.Start, below.Start)
}

// removalInLine removes a element that shares a line, with one separator.
func (l layout) removalInLine() Splice {
	previous, end := l.PrevCode(l.Start), l.end()
	switch {
	case l.isMarkup():
		return Removal(l.Start, l.End)
	case l.listed && l.terminator() != ",":
		end = l.End
		if l.CodeAt(previous) == ',' {
			return Removal(previous, end)
		}
	case l.leavesSemicolon():
		return Removal(previous, end)
	}
	next := l.NextText(end)
	moreFollows := next < l.LineEnd(end) && !l.isCloser(next)
	if moreFollows || l.beginsLine {
		return Removal(l.Start, min(next, l.LineEnd(end)))
	}
	return Removal(len(strings.TrimRight(l.Text[:l.Start], spaces)), end)
}

// leavesSemicolon reports whether the semicolon before the element is only there to
// part it from its neighbour. The element is then the last, and itself needs none.
func (l layout) leavesSemicolon() bool {
	previous, lastByte := l.PrevCode(l.Start), l.CodeAt(l.End-1)
	followsSemicolon := !l.beginsLine && l.CodeAt(previous) == ';'
	hasItsOwn := l.separator >= 0 || lastByte == ';'
	isLastOnLine := l.endsLine || l.isCloser(l.NextCode(l.End))
	if !followsSemicolon || hasItsOwn || !isLastOnLine {
		return false
	}
	above := l.neighbour(-1)
	if above == nil {
		return false
	}
	// A neighbour whose span holds the semicolon needs it, unless a closer follows.
	endsBlock := lastByte == '}' && !l.endsInValue(l.symbol)
	endsBareBeforeCloser := !endsBlock && !l.endsLine
	return above.End <= previous || endsBareBeforeCloser
}

// countsOn reports whether the constant below the element has no value of its own,
// and so takes one from its position.
func (l layout) countsOn() bool {
	next := l.neighbour(+1)
	if next == nil || !next.Kind.IsValue() || l.hasValue(next) {
		return false
	}
	switch l.Conventions().Numbering {
	case convention.Counted:
		return l.parent >= 0 && l.Symbol(l.parent).Kind == facts.Enum
	case convention.Repeated:
		return next.Kind == facts.Constant
	}
	return false
}

func (d *Document) hasValue(symbol *facts.Symbol) bool {
	return strings.Contains(d.Code()[symbol.NameAt:symbol.End], "=")
}

// renumberedNote tells the caller that constants without values have moved up or down.
const renumberedNote = "the constants after it have other values now"
