package edit

import (
	"strings"

	"code-mcp/lexers/facts"
)

// A slot is how a declaration sits among its neighbours.
type slot struct {
	*page
	span
	// symbol is nil for a statement that declares none.
	symbol *facts.Symbol
	parent int
	listed bool
	// separator is the offset of the comma or semicolon that follows, or -1.
	separator int
	// opens is true if nothing precedes it on its line, and closes if only its
	// separator and comments follow.
	opens, closes bool
	// last is the end of its last line, past any comment that starts there.
	last int
}

func (p *page) slotOf(i int) slot {
	symbol := p.symbol(i)
	s := p.slotAt(symbol.Span, symbol.Has(facts.Listed))
	s.symbol, s.parent = symbol, symbol.Parent
	return s
}

func (p *page) slotAt(at span, listed bool) slot {
	s := slot{page: p, span: at, parent: -1, listed: listed, separator: -1, opens: p.startsLine(at.Start)}
	rest := at.End
	if next := p.nextCode(rest); next < p.lineEnd(rest) && (p.codeAt(next) == ',' || p.codeAt(next) == ';') {
		s.separator, rest = next, next+1
	}
	s.last = p.lineEnd(rest)
	for p.inComment(s.last) && p.inComment(p.nextLine(s.last)-1) && p.nextLine(s.last) < len(p.Text) {
		s.last = p.lineEnd(p.nextLine(s.last))
	}
	s.closes = p.nextCode(rest) >= s.last
	if listed && s.separator < 0 && p.codeAt(p.nextCode(rest)) == ',' { // a comma that starts the next line
		s.separator, s.closes = p.nextCode(rest), false
	}
	return s
}

func (s slot) indent() string { return s.indentAt(s.Start) }

// terminator returns the separator's text, or "".
func (s slot) terminator() string {
	if s.separator < 0 {
		return ""
	}
	return s.Text[s.separator : s.separator+1]
}

// isFirst reports whether the slot's line is the first of its block or file.
func (s slot) isFirst() bool {
	end := s.textEnd(s.lineStart(s.Start))
	if end == s.lineStart(0) {
		return true
	}
	if above := s.neighbour(-1); above != nil && above.End >= s.lineStart(end) {
		return false
	}
	code := s.prevCode(end)
	return code >= s.lineStart(end) && (isOpener(s.codeAt(code)) || len(s.indentAt(code)) < len(s.indent()))
}

// isLast reports whether the slot's line is the last of its block or file.
func (s slot) isLast() bool {
	next := s.nextText(s.last)
	return next == len(s.Text) || isCloser(s.codeAt(next)) || len(s.indentAt(next)) < len(s.indent())
}

// neighbour returns the sibling just above (-1) or below (+1), if nothing but
// comments and separators lies between.
func (s slot) neighbour(direction int) *facts.Symbol {
	var nearest *facts.Symbol
	var between span
	for _, i := range s.children(s.parent) {
		if other := s.page.symbol(i); direction < 0 && other.End <= s.Start {
			nearest, between = other, span{Start: other.End, End: s.Start}
		} else if direction > 0 && other.Start >= s.End {
			nearest, between = other, span{Start: s.End, End: other.Start}
			break
		}
	}
	if strings.Trim(s.code()[between.Start:between.End], blanks+",;") != "" {
		return nil
	}
	return nearest
}

// statement returns the slot of the whole list or group that this one is in,
// next to which a declaration of another sort has to go.
func (s slot) statement() slot {
	whole := s
	for whole.listed && whole.terminator() == "," {
		next := whole.neighbour(+1)
		if next == nil || !next.Has(facts.Listed) {
			break
		}
		whole = s.widened(span{Start: whole.Start, End: next.End}, true)
	}
	for whole.listed && s.codeAt(s.prevCode(whole.Start)) == ',' {
		previous := whole.neighbour(-1)
		if previous == nil {
			break
		}
		whole = s.widened(span{Start: previous.Start, End: whole.End}, true)
	}
	if group := s.brackets(s.span); s.codeAt(group.Start) == '(' && (s.parent < 0 || group.Start > s.page.symbol(s.parent).HeadEnd) {
		return s.widened(span{Start: s.withComments(group.Start), End: group.End}, false)
	}
	if whole.listed && !whole.opens && s.brackets(s.span).Start < s.lineStart(whole.Start) { // a keyword or type precedes the list
		return s.widened(span{Start: s.withComments(whole.Start), End: whole.End}, true)
	}
	return whole
}

func (s slot) widened(at span, listed bool) slot {
	wide := s.slotAt(at, listed)
	wide.parent = s.parent
	return wide
}

// withComments returns the start of the text on the line that holds an offset,
// or of the comments directly above it.
func (p *page) withComments(at int) int {
	start := p.nextText(p.lineStart(at))
	for p.gapAbove(start).lines == 0 {
		comment := holder(p.Deep().Detail.Comments, p.textEnd(start)-1)
		if comment.Empty() || !p.startsLine(comment.Start) {
			break
		}
		start = comment.Start
	}
	return start
}

// brackets returns the innermost pair of brackets around a span. Without one
// its Start is -1.
func (p *page) brackets(inner span) span {
	open, end := inner.Start, inner.End
	for depth := 0; depth <= 0; depth += nesting(p.codeAt(open)) {
		if open--; open < 0 {
			return span{Start: -1}
		}
	}
	for depth := 0; depth >= 0 && end < len(p.Text); end++ {
		depth += nesting(p.codeAt(end))
	}
	return span{Start: open, End: end}
}
