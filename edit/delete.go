package edit

import (
	"strings"

	"code-mcp/lexers/facts"
)

// deleteSymbol removes symbol i with its comments, its separator and the blank
// lines that set it apart.
func (p *page) deleteSymbol(i int) (*change, error) {
	if err := p.checkSound(); err != nil {
		return nil, err
	}
	at := p.slotOf(i).withLeadingWords()
	try := func(splices []splice) attempt {
		return func() (*change, error) {
			c := p.change(splices...)
			if err := c.checkCompanions(i); err != nil {
				return nil, err
			}
			return c, c.checkWhole()
		}
	}
	attempts := []attempt{try(at.removal())}
	if next := at.neighbour(+1); next != nil && at.terminator() == "," && next.Has(facts.Listed) {
		// The first of `let a = 1, b = 2` holds the keyword that the next one needs.
		attempts = append(attempts, try([]splice{removal(at.symbol.NameAt, next.Start)}))
	}
	return firstThatWorks(attempts...)
}

// withLeadingWords adds the words that stand before a function on its line, and
// the comment above them. Left behind, the `private` of Ruby's `private def` would
// apply to all that follows.
func (s slot) withLeadingWords() slot {
	first := s.lineStart(s.Start) + len(s.indent())
	isOther := func(r rune) bool { return r != ' ' && r != '_' && (r < 'a' || r > 'z') }
	if s.symbol.Kind.IsCallable() && s.closes && first < s.Start && !strings.ContainsFunc(s.Text[first:s.Start], isOther) {
		s.Start, s.opens = first, true
		for above := s.lineStart(first) - 1; above > 0; above = s.lineStart(s.Start) - 1 {
			start := s.lineStart(above) + len(s.indentAt(above))
			if start >= above || !s.inComment(start) {
				break
			}
			s.Start = start
		}
	}
	return s
}

// removal returns the splices that take the slot out of its place.
func (s slot) removal() []splice {
	if s.isAloneInBlock() {
		end := s.End
		if s.closes {
			end = s.last
		}
		return []splice{{span{Start: s.Start, End: end}, s.emptyBlock()}}
	}
	comma := s.prevCode(s.Start)
	endsList := s.listed && s.terminator() != ","
	switch {
	case !s.opens || !s.closes:
		return []splice{s.removalInLine()}
	case endsList && s.codeAt(comma) == ',':
		return []splice{s.removalOfLines(), {span{Start: comma, End: comma + 1}, s.terminator()}}
	case endsList && s.separator >= 0: // the members that follow need the semicolon
		return []splice{removal(s.Start, s.End)}
	}
	return []splice{s.removalOfLines()}
}

// isAloneInBlock reports whether the slot is all there is in a block that may
// not be empty.
func (s slot) isAloneInBlock() bool {
	opener := s.prevCode(s.Start)
	if s.emptyBlock() == "" || s.codeAt(opener) != ':' || !s.closes {
		return false
	}
	next := s.nextCode(s.last)
	return !s.opens || next == len(s.Text) || len(s.indentAt(next)) < len(s.indent())
}

// removalOfLines removes the slot's lines and one of the gaps around them. The
// choice undoes that of [slot.gapFor].
func (s slot) removalOfLines() splice {
	above, below := s.gapAbove(s.Start), s.gapBelow(s.last)
	var keepAbove bool
	switch {
	case s.isLast():
	case s.isFirst():
		keepAbove = true
	case above.lines == below.lines:
		keepAbove = above.End-above.Start > below.End-below.Start
	default:
		keepAbove = (above.lines < below.lines) == isBlock(s.symbol)
	}
	if keepAbove {
		return s.lineRemoval(above.End, below.End)
	}
	return s.lineRemoval(above.Start, below.Start)
}

// removalInLine removes a slot that shares a line, with one separator.
func (s slot) removalInLine() splice {
	previous := s.prevCode(s.Start)
	start := len(strings.TrimRight(s.Text[:s.Start], spaces))
	end := max(s.End, s.separator+1)
	switch {
	case s.listed && s.terminator() != ",":
		end = s.End
		if s.codeAt(previous) == ',' {
			return removal(previous, end)
		}
	case s.leavesSemicolon():
		return removal(previous, end)
	}
	if next := s.nextText(end); next < s.lineEnd(end) && !isCloser(s.codeAt(next)) || s.opens {
		return removal(s.Start, min(next, s.lineEnd(end)))
	}
	return removal(start, end)
}

// leavesSemicolon reports whether the semicolon before the slot is only there to
// part it from its neighbour. The slot is then the last, and itself needs none.
func (s slot) leavesSemicolon() bool {
	previous, last := s.prevCode(s.Start), s.codeAt(s.End-1)
	if s.opens || s.codeAt(previous) != ';' || s.separator >= 0 || last == ';' || !s.closes && !isCloser(s.codeAt(s.nextCode(s.End))) {
		return false
	}
	above := s.neighbour(-1)
	return above != nil && (above.End <= previous || last != '}' && !s.closes)
}
