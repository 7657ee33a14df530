package scan

import "iter"

// Groups yields each group of this kind in the range, at any depth, as a range
// of its own. It finds what may stand anywhere, such as a C directive.
func (c Cursor) Groups(bracket Bracket) iter.Seq[Cursor] {
	return func(yield func(Cursor) bool) {
		for at := c.at; at < c.end; at++ {
			if t := &c.p.tokens[at]; t.Kind == Open && t.Bracket == bracket && !yield(Cursor{c.p, at, t.pair + 1, -1}) {
				return
			}
		}
	}
}
