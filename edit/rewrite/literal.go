package rewrite

import (
	"strings"

	"code-mcp/lexers/facts"
)

// attemptsInLiteral adds text as the last entry of the collection that a variable
// is set to, which may be the argument of a call: z.object({ … }).strict().
func (d *Document) attemptsInLiteral(i int, text string) []attempt {
	literal := d.literalOf(d.Symbol(i))
	if literal == nil {
		return nil
	}
	a := d.newAddition(text, d.lineEndWithin(literal.Inside), i)
	entries := span{Start: d.NextCode(literal.Inside.Start), End: d.PrevCode(literal.Inside.End) + 1}
	if entries.Empty() {
		return d.attemptsInEmptyBody(a, d.IndentAt(literal.Start), literal.Inside)
	}
	if d.CodeAt(entries.End-1) == ',' {
		entries.End--
	}
	last := d.layoutAt(entries, true)
	last.parent = i
	return last.attempts(a, true)
}

// literalOf returns the only collection in a symbol's value, or else the only list
// of arguments, or nil.
func (d *Document) literalOf(symbol *facts.Symbol) *facts.Group {
	var collections, lists []*facts.Group
	for at := symbol.NameAt; at < symbol.End; at++ {
		g := d.Deep().Detail.GroupOpening(at)
		switch {
		case !d.isBracketed(g):
		case g.Bracket == facts.Parens:
			lists = append(lists, g)
		default:
			if d.isCollection(g) {
				collections = append(collections, g)
			}
			at = g.End - 1
		}
	}
	switch {
	case len(collections) == 1:
		return collections[0]
	case len(collections) == 0 && len(lists) == 1 && lists[0].End >= symbol.End-1:
		return lists[0]
	}
	return nil
}

// isCollection tells a collection from an index, a part of a type and the body of
// a function.
func (d *Document) isCollection(g *facts.Group) bool {
	before, after := d.CodeAt(d.PrevCode(g.Start)), d.CodeAt(g.End)
	if g.Bracket == facts.Squares {
		isIndex := IsWordByte(d.CodeAt(g.Start-1)) || before == ')' || before == ']'
		isInType := IsWordByte(after) || after == '[' || after == '*' || d.CodeAt(d.NextCode(g.End)) == '='
		return !isIndex && !isInType
	}
	followsArrow := strings.HasSuffix(d.Code()[:d.PrevCode(g.Start)+1], "=>") || strings.HasSuffix(d.Code()[:d.PrevCode(g.Start)+1], "->")
	// After a name and a space come the fields of a struct, or a trailing closure.
	firstWordEnds := strings.TrimLeftFunc(d.Code()[d.NextCode(g.Inside.Start):], func(r rune) bool { return IsWordByte(byte(r)) })
	isClosure := IsWordByte(before) && d.PrevCode(g.Start) < g.Start-1 && !strings.HasPrefix(firstWordEnds, ":")
	return before != ')' && !followsArrow && !isClosure
}
