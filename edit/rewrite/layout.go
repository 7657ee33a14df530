package rewrite

import (
	"code-mcp/lexers/facts"
)

// A layout is how an element, which is a declaration or a statement, sits among
// its neighbours.
//
//	a: 1, // one
//	└──┘│       └ trailingEnd
//	span└ separator
type layout struct {
	*Document
	span
	// symbol is nil for a statement that declares none.
	symbol *facts.Symbol
	parent int
	// listed is true if commas part it from its neighbours.
	listed bool
	// separator is the offset of the comma or semicolon that follows, or -1.
	separator int
	// beginsLine is true if nothing precedes it on its line, and endsLine if only
	// its separator and comments follow.
	beginsLine, endsLine bool
	// trailingEnd is the end of its last line, past any comment that starts there.
	trailingEnd int
}

func (d *Document) layoutOf(i int) layout {
	symbol := d.Symbol(i)
	l := d.layoutAt(symbol.Span, symbol.Has(facts.Listed))
	l.symbol, l.parent = symbol, symbol.Parent
	return l
}

func (d *Document) layoutAt(at span, listed bool) layout {
	l := layout{Document: d, span: at, parent: -1, listed: listed, separator: -1, beginsLine: d.StartsLine(at.Start)}
	rest := at.End
	if next := d.NextCode(rest); next < d.LineEnd(rest) && isSeparator(d.CodeAt(next)) {
		l.separator, rest = next, next+1
	}
	l.trailingEnd = d.LineEnd(rest)
	for d.commentRunsOn(l.trailingEnd) {
		l.trailingEnd = d.LineEnd(d.NextLine(l.trailingEnd))
	}
	l.endsLine = d.NextCode(rest) >= l.trailingEnd
	if listed && l.separator < 0 && d.CodeAt(d.NextCode(rest)) == ',' { // a comma that starts the next line
		l.separator, l.endsLine = d.NextCode(rest), false
	}
	return l
}

func isSeparator(b byte) bool { return b == ',' || b == ';' }

// commentRunsOn reports whether a comment goes on past the line ending at an offset.
func (d *Document) commentRunsOn(lineEnd int) bool {
	next := d.NextLine(lineEnd)
	return d.InComment(lineEnd) && d.InComment(next-1) && next < len(d.Text)
}

// end returns the offset after the element and its separator.
func (l layout) end() int { return max(l.End, l.separator+1) }

// isOutdented reports whether the line at an offset is indented less than the element.
func (l layout) isOutdented(at int) bool { return len(l.IndentAt(at)) < len(l.indent()) }

func (l layout) indent() string { return l.IndentAt(l.Start) }

// terminator returns the separator's text, or "".
func (l layout) terminator() string {
	if l.separator < 0 {
		return ""
	}
	return l.Text[l.separator : l.separator+1]
}

// isFirst reports whether the element's line is the first of its block or file.
func (l layout) isFirst() bool {
	end := l.textEnd(l.LineStart(l.Start))
	if end == l.LineStart(0) {
		return true
	}
	if above := l.neighbour(-1); above != nil && above.End >= l.LineStart(end) {
		return false
	}
	code := l.PrevCode(end)
	if code < l.LineStart(end) { // the line above is a comment
		return false
	}
	return l.isOpener(code) || l.isOutdented(code)
}

// isLast reports whether the element's line is the last of its block or file.
func (l layout) isLast() bool {
	next := l.NextText(l.trailingEnd)
	return next == len(l.Text) || l.isCloser(next) || l.isOutdented(next)
}

// neighbour returns the sibling just above (-1) or below (+1), if nothing but
// comments and separators lies between.
func (l layout) neighbour(direction int) *facts.Symbol {
	var nearest *facts.Symbol
	var between span
	for _, i := range l.children(l.parent) {
		if other := l.Symbol(i); direction < 0 && other.End <= l.Start {
			nearest, between = other, span{Start: other.End, End: l.Start}
		} else if direction > 0 && other.Start >= l.End {
			nearest, between = other, span{Start: l.End, End: other.Start}
			break
		}
	}
	if !l.holdsOnly(",;", between.Start, between.End) {
		return nil
	}
	return nearest
}

// statement returns the element of the whole list or group that this one is in,
// next to which a declaration of another sort has to go.
func (l layout) statement() layout {
	whole, group := l.wholeList(), l.Brackets(l.span)
	isParameter := l.parent >= 0 && group.Start <= l.Symbol(l.parent).HeadEnd
	if l.CodeAt(group.Start) == '(' && !isParameter { // const ( … )
		return l.widened(span{Start: l.withComments(group.Start), End: group.End}, false)
	}
	if whole.listed && !whole.beginsLine && group.Start < l.LineStart(whole.Start) { // a keyword or type precedes the list
		return l.widened(span{Start: l.withComments(whole.Start), End: whole.End}, true)
	}
	return whole
}

// wholeList widens the element over the neighbours that commas join it to.
func (l layout) wholeList() layout {
	whole := l
	for whole.listed && whole.terminator() == "," {
		next := whole.neighbour(+1)
		if next == nil || !next.Has(facts.Listed) {
			break
		}
		whole = l.widened(span{Start: whole.Start, End: next.End}, true)
	}
	for whole.listed && l.CodeAt(l.PrevCode(whole.Start)) == ',' {
		previous := whole.neighbour(-1)
		if previous == nil {
			break
		}
		whole = l.widened(span{Start: previous.Start, End: whole.End}, true)
	}
	return whole
}

func (l layout) widened(at span, listed bool) layout {
	wide := l.layoutAt(at, listed)
	wide.parent = l.parent
	return wide
}

// withComments returns the start of the text on the line that holds an offset,
// or of the comments directly above it.
func (d *Document) withComments(at int) int {
	start := d.NextText(d.LineStart(at))
	for d.gapAbove(start).lines == 0 {
		comment := spanAt(d.Deep().Detail.Comments, d.textEnd(start)-1)
		if comment.Empty() || !d.StartsLine(comment.Start) {
			break
		}
		start = comment.Start
	}
	return start
}

// belowFileDirectives takes from the start of the element the comments that are
// the file's, though they stand where the first symbol's would.
func (l layout) belowFileDirectives() layout {
	for at := l.Start; l.InComment(at); {
		comment := spanAt(l.Deep().Detail.Comments, at)
		if at = l.NextText(comment.End); l.Conventions().Directives.OfFile(l.Bytes(comment)) {
			l.Start = at
		}
	}
	return l
}
