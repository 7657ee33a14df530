package graph

import (
	"context"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// HandedTo returns the name of something outside the tree that may be given a
// value of the type that owns the method d, or "". What it gives such a value to
// may require the method, where types implement interfaces without saying so.
// Only the outside names that pass count.
//
// The sign is such a name on a line where the value stands by itself, or in the
// signature of the function around that line.
func (g *Graph) HandedTo(ctx context.Context, d index.Decl, pass func(external string) bool) (string, error) {
	owner, ok := g.binder.Owner(d)
	if !ok {
		return "", nil
	}
	files := slices.DeleteFunc(slices.Clone(g.snap.Mentioning(owner.Symbol().ShortName())), func(f *index.File) bool {
		return !slices.ContainsFunc(g.Imports(f), func(link Link) bool { return link.External && pass(link.Import.Path) })
	})
	found := ""
	err := g.eachDeep(ctx, files, func(f *index.File, deep *facts.File) {
		if deep != nil && found == "" {
			found = g.handedIn(f, deep, owner, pass)
		}
	})
	return found, err
}

func (g *Graph) handedIn(f *index.File, deep *facts.File, t index.Decl, pass func(string) bool) string {
	refs := deep.Detail.Refs
	outside := map[int]string{} // by line
	receivers := map[*facts.Expr]bool{}
	for i := range refs {
		if name := g.binder.Ref(f, &refs[i]).External(); name != "" && pass(name) {
			outside[refs[i].Line] = name
		}
		for x := refs[i].Expr.X; x != nil; x = x.X {
			receivers[x] = true
		}
	}
	for i, ref := range refs {
		name := outside[ref.Line]
		around := deep.Enclosing(ref.At)
		if around >= 0 && deep.Symbols[around].Kind.IsCallable() {
			if s := &deep.Symbols[around]; ref.At < s.HeadEnd {
				continue // a parameter beside another is handed to no one
			} else if name == "" && ref.Relation != facts.AsValue {
				name = outside[s.Line] // return &T{}
			}
		}
		if name != "" && !receivers[ref.Expr] && g.binder.Ref(f, &refs[i]).Gives(t) {
			return name
		}
	}
	return ""
}
