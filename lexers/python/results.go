package python

// This file knows what some functions and attributes of the library give.

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// expectsError are the calls whose context catches an exception of their first argument.
const expectsError = "raises assertRaises assertRaisesRegex assertRaisesRegexp"

// libraryCall returns what a call gives if it is one of these, and else the call.
func (g *grammar) libraryCall(call *facts.Expr) *facts.Expr {
	if call == nil || call.X == nil || call.N < 1 {
		return call
	}
	switch callee, first := call.X, call.Args[0]; {
	case callee.Op == facts.Name && callee.Name == "type" && call.N == 1 && !g.IsLocal("type"):
		return facts.Wrap(facts.TypeOf, first)
	case callee.Op == facts.Member && callee.Name == "__new__":
		return facts.Wrap(facts.Instance, first)
	}
	return call
}

// libraryMember returns what an attribute gives if it is one of these, and else the attribute.
func libraryMember(x *facts.Expr) *facts.Expr {
	switch {
	case x.Name == "__class__":
		return facts.Wrap(facts.TypeOf, x.X)
	case x.Name == "call" && x.X != nil && x.X.Name == "mock": // it has the members of what is mocked
		return nil
	}
	return x
}

// entered returns what a with statement binds for a context manager.
func entered(manager *facts.Expr, method string) *facts.Expr {
	if manager != nil && manager.Op == facts.Call && manager.N > 0 && manager.X != nil && scan.Among(manager.X.Name, expectsError) {
		return facts.BuiltinType(facts.List, instances(manager.Args[0])) // whose value or exception is its element
	}
	return facts.Wrap(facts.Call, &facts.Expr{Op: facts.Member, Name: method, X: manager})
}
