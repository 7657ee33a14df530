package facts

import "sort"

// A Group is a pair of brackets with what lies between them. Brackets in
// comments and in the text of strings make none, and neither do the < and > of
// type arguments.
type Group struct {
	Span        // with both brackets
	Inside Span // without them; it ends with Span if the closing one is missing
	// Parent is the index of the group around this one, or -1.
	Parent  int
	Bracket Bracket
}

// Bracket is the kind of a [Group].
type Bracket byte

// The kinds of group.
const (
	Parens  Bracket = '('
	Squares Bracket = '['
	Braces  Bracket = '{'
	Hole    Bracket = '$' // code inside a string or inside markup
	Markup  Bracket = '<' // an element, from its opening tag to its closing one
	Words   Bracket = 'w' // from a keyword to its `end`
)

// GroupAround returns the innermost group that has offset between its brackets,
// or nil. The offset of a bracket of its own counts only for the closing one.
func (d *Detail) GroupAround(offset int) *Group {
	at := sort.Search(len(d.Groups), func(i int) bool { return d.Groups[i].Inside.Start > offset }) - 1
	for at >= 0 && d.Groups[at].Inside.End < offset {
		at = d.Groups[at].Parent
	}
	if at < 0 {
		return nil
	}
	return &d.Groups[at]
}

// Outer returns the group around g, or nil. GroupAround(g.Start) would be g itself
// where it has no opening bracket, as the code in a Vue attribute has none.
func (d *Detail) Outer(g *Group) *Group {
	if g.Parent < 0 {
		return nil
	}
	return &d.Groups[g.Parent]
}

// GroupOpening returns the group whose opening bracket begins at offset, or nil.
func (d *Detail) GroupOpening(offset int) *Group {
	at := sort.Search(len(d.Groups), func(i int) bool { return d.Groups[i].Start >= offset })
	if at == len(d.Groups) || d.Groups[at].Start != offset {
		return nil
	}
	return &d.Groups[at]
}

// GroupClosing returns the group whose closing bracket begins at offset, or nil.
func (d *Detail) GroupClosing(offset int) *Group {
	if g := d.GroupAround(offset); g != nil && g.Inside.End == offset {
		return g
	}
	return nil
}
