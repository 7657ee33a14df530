package scan

import (
	"slices"

	"code-mcp/lexers/facts"
)

// AnyElement returns a value that is any element of a literal. Of a long one it
// keeps the first few and those that are made in another way, so that a table of
// thousands costs little and still hides no type.
func AnyElement(elements []*facts.Expr) *facts.Expr {
	const first, most = 8, 48
	var kept []*facts.Expr
	for _, x := range elements {
		if len(kept) >= first && slices.ContainsFunc(kept, func(y *facts.Expr) bool { return madeAlike(x, y, 0) }) {
			continue
		}
		if len(kept) == most {
			return Either(append(kept, nil)...)
		}
		kept = append(kept, x)
	}
	return Either(kept...)
}

// madeAlike reports whether two values name the same things, whatever they pass
// to calls.
func madeAlike(x, y *facts.Expr, depth int) bool {
	const deepest = 4
	if x == nil || y == nil || depth == deepest {
		return (x == nil) == (y == nil)
	}
	inner := func(x, y *facts.Expr) bool { return madeAlike(x, y, depth+1) }
	return x.Op == y.Op && x.Name == y.Name && inner(x.X, y.X) && (x.Op == facts.Call || slices.EqualFunc(x.Args, y.Args, inner))
}
