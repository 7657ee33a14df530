package swift

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// call reads the arguments and the trailing closures that follow callee.
func (g *grammar) call(c *scan.Cursor, callee *facts.Expr) *facts.Expr {
	call := g.NewCall(callee)
	if c.Is("(") && isLabelList(c.Inside()) {
		g.labelList(c.Group(), call)
		g.Relate(callee, facts.AsValue)
		return callee
	}
	if c.Is("(") {
		c.Group().Arguments(call)
	}
	for label := facts.Trailing; c.Is("{"); label = skipLabel(c) {
		c.To(c.After()).NoteArgument(call, "")
		g.AddArgument(call, label, g.closure(c, closureWanted(call)))
		if !isLabelledClosure(*c) {
			break
		}
	}
	return result(call)
}

// result returns what a call gives, where its form says so, and else the call.
func result(call *facts.Expr) *facts.Expr {
	if call == nil || call.X == nil {
		return call
	}
	switch callee := call.X; {
	case callee.Op == facts.Builtin && callee.Name == facts.List: // [Element]()
		return instances(callee)
	case callee.Op == facts.Instance && scan.Named(callee) != nil && scan.Named(callee).Name == "Dictionary": // [Key: Value]()
		return callee
	case (callee.Name == "decode" || callee.Name == "decodeIfPresent") && len(call.Args) > 1 && call.Args[0] != nil && call.Args[0].Op != facts.Entry:
		return instances(call.Args[0])
	}
	return call
}

// instances returns a value of the type t, which was read as an expression.
func instances(t *facts.Expr) *facts.Expr {
	if t.Op == facts.Builtin && t.Name == facts.List {
		return facts.BuiltinType(facts.List, facts.Wrap(facts.Instance, t.Args[0]))
	}
	return facts.Wrap(facts.Instance, t)
}

// closureWanted returns what a call expects of its trailing closure. SwiftUI's lists pass it
// each element of their first argument.
func closureWanted(call *facts.Expr) *facts.Expr {
	if call != nil && len(call.Args) > 0 && call.X != nil && (call.X.Name == "ForEach" || call.X.Name == "List") {
		return &facts.Expr{Op: facts.Func, Args: []*facts.Expr{facts.Wrap(facts.Each, call.Args[0])}}
	}
	return scan.NextArgument(call)
}

// isLabelList reports whether c is the `_:to:` that names a function without calling it.
func isLabelList(c scan.Cursor) bool {
	start := c
	for c.IsWord() && c.After().Is(":") {
		c = c.After().After()
	}
	return c.Done() && !c.Same(start)
}

func (g *grammar) labelList(c scan.Cursor, call *facts.Expr) {
	for !c.Done() {
		g.AddArgument(call, skipLabel(&c), nil)
	}
}
