package graph

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// AsksInVain reports whether the name at an offset of f is a member that is asked
// of a value of the type t, and that nothing in the tree supplies.
func (g *Graph) AsksInVain(f *index.File, at int, t index.Decl) bool {
	deep := g.deep(f)
	if deep == nil {
		return false
	}
	refs := deep.Detail.Refs
	i, found := slices.BinarySearchFunc(refs, at, func(ref facts.Ref, at int) int { return ref.At - at })
	if !found || refs[i].Expr.Op != facts.Member || refs[i].Expr.X == nil || len(g.binder.Ref(f, &refs[i]).Targets()) > 0 {
		return false
	}
	receiver := facts.Ref{At: at, Line: refs[i].Line, Expr: refs[i].Expr.X, Relation: facts.AsValue}
	return g.binder.Ref(f, &receiver).Gives(t)
}
