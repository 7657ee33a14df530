package graph

import (
	"slices"

	"code-mcp/lexers/facts"
)

// labelsIn returns, as references, the labels of arguments that the scan made none
// of. One means something only if it sets a field: User(name="a").
func labelsIn(detail *facts.Detail, wanted func(label string, at int) bool) []*facts.Ref {
	var refs []*facts.Ref
	for _, call := range detail.Calls {
		for n, arg := range call.Args {
			if arg.Label == "" || !wanted(arg.Label, arg.Start) {
				continue
			}
			if _, isRef := slices.BinarySearchFunc(detail.Refs, arg.Start, func(r facts.Ref, at int) int { return r.At - at }); !isRef {
				x := &facts.Expr{Op: facts.Member, Form: facts.OfParam, Name: arg.Label, At: arg.Start, X: facts.Part(facts.Argument, call.Expr, n)}
				refs = append(refs, &facts.Ref{Name: arg.Label, At: arg.Start, Line: arg.Line, Expr: x})
			}
		}
	}
	return refs
}
