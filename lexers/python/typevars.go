package python

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// typeVar reads the arguments of TypeVar, and returns a value of its bound or of
// one of its constraints.
func (g *grammar) typeVar(c scan.Cursor) *facts.Expr {
	var bounds []*facts.Expr
	c.Until(",")
	for item := range c.After().Split(",") {
		isBound := true
		if item.After().Is("=") {
			isBound = item.Is("bound")
			item.Skip()
			item.Next()
		}
		if value := g.annotation(&item); isBound {
			bounds = append(bounds, value)
		}
		item.Value()
	}
	return scan.Either(bounds...)
}

// borrowed returns the type parameter that a TypeVar makes. Its bound is what that
// variable holds at the top of the file.
func borrowed(name string) facts.Param {
	return facts.Param{Name: name, Borrowed: true, Type: facts.Wrap(facts.Instance, &facts.Expr{Name: name})}
}

// borrowTypeVars makes type parameters of d of the TypeVars in some written types,
// unless d or what it is in has them already.
func (g *grammar) borrowTypeVars(d *scan.Decl, types ...*facts.Expr) {
	if len(g.typeVars) == 0 {
		return
	}
	for _, x := range types {
		for ; x != nil; x = x.X {
			if x.Op == facts.Name && g.typeVars[x.Name] && !hasTypeParam(d, x.Name) {
				d.TypeParams = append(d.TypeParams, borrowed(x.Name))
			}
			g.borrowTypeVars(d, x.Args...)
		}
	}
}

func hasTypeParam(d *scan.Decl, name string) bool {
	for ; d != nil; d = d.Outer {
		if slices.ContainsFunc(d.TypeParams, func(p facts.Param) bool { return p.Name == name }) {
			return true
		}
	}
	return false
}

// asSelf returns a method's result with Self in place of the type that its receiver
// is annotated with, as in `def copy(self: T) -> T`.
func asSelf(result, receiver *facts.Expr) *facts.Expr {
	if receiver != nil && receiver.Op == facts.TypeOf {
		receiver = receiver.X
	}
	own := scan.Named(receiver)
	if own == nil || result == nil {
		return result
	}
	if result.Op == facts.Instance && result.X != nil && result.X.Op == facts.Name && result.X.Name == own.Name {
		return &facts.Expr{Op: facts.Self, At: own.At}
	}
	changed := *result
	changed.X, changed.Args = asSelf(result.X, receiver), nil
	for _, arg := range result.Args {
		changed.Args = append(changed.Args, asSelf(arg, receiver))
	}
	return &changed
}
