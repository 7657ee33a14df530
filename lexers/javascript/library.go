package javascript

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// This file reads the few expressions whose values depend on how they are written.

// ownModule is the import path that leads to the file itself.
const ownModule = "\x00"

// ownExports reads `exports` or `module.exports` before one of their members.
func (g *grammar) ownExports(c *scan.Cursor) (*facts.Expr, bool) {
	rest := *c
	if rest.Accept("module") && !rest.Accept(".") {
		return nil, false
	}
	if !rest.Accept("exports") || !rest.Is(".") {
		return nil, false
	}
	module := &facts.Expr{Op: facts.Imported, Name: ownModule, At: c.Offset()}
	g.Ignore(c.To(rest))
	*c = rest
	return module, true
}

func promiseOf(value *facts.Expr) *facts.Expr {
	promise := &facts.Expr{Name: "Promise", At: value.Offset()}
	return facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Generic, X: promise, Args: []*facts.Expr{value}})
}

// noteMapping remembers what is expected of the expression at c, if that ends in a
// call that passes it on: to its arguments, or as map does to what its function gives.
func (g *grammar) noteMapping(c scan.Cursor) {
	expected := c.Expected()
	if expected == nil || !g.Deep {
		return
	}
	var name, list scan.Cursor
	owner := c.Text()
	for c.Next(); c.IsAny(".", "?.", "("); {
		if list = c; !c.Take().Is("(") {
			name = c.Take()
		}
	}
	if name != (scan.Cursor{}) && (name.Is("map") || passesOn(owner, name.Text())) && name.After().Same(list) {
		if g.mappings == nil {
			g.mappings = map[int]*facts.Expr{}
		}
		g.mappings[list.Offset()] = expected
	}
}

// libraryCall reads the arguments at c if the callee is such a call, a
// comparison, or Promise.all, which gives each of a list's items in its place.
func (g *grammar) libraryCall(c *scan.Cursor, callee *facts.Expr) (*facts.Expr, bool) {
	if !g.Deep || callee == nil {
		return nil, false
	}
	expected := g.mappings[c.Offset()]
	if name := scan.Named(callee); name != nil && passesOn(nameOf(name.X), name.Name) {
		return g.passedOn(c, callee, expected), true
	}
	if expected != nil {
		gives := &facts.Expr{Op: facts.Func, X: facts.Wrap(facts.Each, expected)}
		return g.readArguments(c, callee, func(_, taken *facts.Expr) *facts.Expr {
			return &facts.Expr{Op: facts.Both, Args: []*facts.Expr{taken, gives}}
		}), true
	}
	if call, ok := g.comparison(c, callee); ok {
		return call, true
	}
	if callee.X != nil && callee.X.Name == "Object" && scan.Among(callee.Name, "values entries") {
		return objectItems(c.Call(callee)), true
	}
	isAll := callee.Name == "all" && callee.X != nil && callee.X.Name == "Promise"
	if inside := c.Inside(); !isAll || !inside.Is("[") || !inside.After().Done() {
		return nil, false
	}
	g.NewCall(callee)
	items := &facts.Expr{Op: facts.Tuple}
	for item := range c.Group().Inside().Split(",") {
		if item.Is("...") {
			items.Op = facts.Either
		}
		items.Args = append(items.Args, item.Value())
	}
	if items.Op == facts.Either { // a spread: the places are not known
		return nil, true
	}
	return promiseOf(items), true
}

// returnedBy returns what `return` gives in a function of this result, which for a
// generator is its second type argument.
func returnedBy(result *facts.Expr) *facts.Expr {
	name := scan.Named(result)
	if name != nil && scan.Among(name.Name, "Generator AsyncGenerator") && result.X != nil && len(result.X.Args) > 1 {
		return result.X.Args[1]
	}
	return result
}

// objectItems returns the list that a call of Object.values or Object.entries gives.
func objectItems(call *facts.Expr) *facts.Expr {
	if len(call.Args) != 1 {
		return nil
	}
	item := facts.Wrap(facts.Index, call.Args[0])
	if call.X.Name == "entries" {
		item = &facts.Expr{Op: facts.Tuple, Args: []*facts.Expr{scan.Scalar, item}}
	}
	return facts.BuiltinType(facts.List, item)
}

// pickedKeys makes references of the strings of Pick<T, "a" | "b"> and of Omit.
func (g *grammar) pickedKeys(x *facts.Expr) {
	if name := scan.Named(x); name == nil || len(x.Args) != 2 || x.Args[1] == nil || !scan.Among(name.Name, "Pick Omit") {
		return
	}
	keys := x.Args[1:]
	if keys[0].Op == facts.Either {
		keys = keys[0].Args
	}
	for _, key := range keys {
		if text, ok := key.Tag(); ok {
			g.Refer(&facts.Expr{Op: facts.Member, Form: facts.AsKey, Name: text, At: key.At, X: x.Args[0]}, facts.AsValue, facts.Quoted)
		} else {
			g.Flow(facts.Picked, key.Offset(), x.Args[0], nil)
		}
	}
}

// libraryType returns a value of a library's type that says what a function or a
// component takes or gives, or nil if x is none of them.
func libraryType(x *facts.Expr) *facts.Expr {
	name := scan.Named(x)
	if name == nil || x.Op != facts.Generic || len(x.Args) != 1 {
		return nil
	}
	switch name.Name {
	case "ReturnType":
		return facts.Wrap(facts.Call, x.Args[0])
	case "Parameters":
		const most = 4
		params := &facts.Expr{Op: facts.Tuple}
		for n := range most {
			params.Args = append(params.Args, facts.Part(facts.Parameter, x.Args[0], n))
		}
		return params
	case "FC", "VFC", "FunctionComponent", "ComponentType":
		return &facts.Expr{Op: facts.Func, Args: x.Args}
	case "ComponentProps", "ComponentPropsWithRef", "ComponentPropsWithoutRef":
		return facts.Part(facts.Parameter, x.Args[0], 0)
	}
	return nil
}

// functionType returns the type of the function that the value at c defines: the
// written one, or what memo<Props>(…) or forwardRef<Element, Props>(…) says.
func (g *grammar) functionType(c scan.Cursor, written *facts.Expr) *facts.Expr {
	for written == nil && c.IsName() {
		wrapper := c.Take()
		if types, ok := c.Generics(); ok && wrapper.IsAny("memo", "forwardRef") {
			props := g.typ(&types)
			if wrapper.Is("forwardRef") {
				types.Accept(",")
				props = g.typ(&types)
			}
			return &facts.Expr{Op: facts.Func, Args: []*facts.Expr{props}}
		}
		if !c.Accept(".") {
			c = c.Inside()
		}
	}
	return written
}
