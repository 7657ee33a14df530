package rewrite

import "code-mcp/lexers/facts"

// isBracketed reports whether a group is set off by signs that lay code out, as
// (), [] and {} are. A pair of tags, or a hole in a string, is not.
func (d *Document) isBracketed(g *facts.Group) bool {
	switch {
	case g == nil:
		return false
	case g.Bracket == facts.Hole:
		return d.CodeAt(g.Inside.Start-1) == '{'
	}
	return g.Bracket == facts.Parens || g.Bracket == facts.Squares || g.Bracket == facts.Braces
}

// bracketsAround returns the innermost brackets that are open at an offset, or nil.
func (d *Document) bracketsAround(at int) *facts.Group {
	g := d.Deep().Detail.GroupAround(at)
	for g != nil && !d.isBracketed(g) {
		g = d.outer(g)
	}
	return g
}

func (d *Document) outer(g *facts.Group) *facts.Group {
	if g.Parent < 0 {
		return nil
	}
	return &d.Deep().Detail.Groups[g.Parent]
}

// Brackets returns the innermost pair of brackets around a span. Without one
// its Start is -1.
func (d *Document) Brackets(inner span) span {
	g := d.bracketsAround(inner.Start)
	if g == nil {
		return span{Start: -1}
	}
	return span{Start: g.Inside.Start - 1, End: g.End}
}

// depthAt counts the brackets that are open at an offset.
func (d *Document) depthAt(at int) int {
	depth := 0
	for g := d.bracketsAround(at); g != nil; g = d.outer(g) {
		if d.isBracketed(g) {
			depth++
		}
	}
	return depth
}

func (d *Document) isOpener(at int) bool {
	g := d.Deep().Detail.GroupAround(at + 1)
	return d.isBracketed(g) && g.Inside.Start == at+1
}

func (d *Document) isCloser(at int) bool {
	g := d.Deep().Detail.GroupClosing(at)
	return d.isBracketed(g) && g.End > at
}
