package bind

// Where a value is given to a call, the callee says what becomes of it.

import (
	"cmp"
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// destination returns the value that is wanted, and what becomes of one that goes there
// as far as its type is not known.
func (t *Trace) destination(s scope, wanted *facts.Expr, isKey bool) (*value, Exposure) {
	v := t.b.eval(s, wanted, asValue)
	argument, isResult := wholeOf(wanted)
	if !isOp(argument, facts.Argument) {
		if isOp(argument, facts.Member) && (v.is(null) || t.b.resolve(s, argument, asValue) == nil) {
			return v, Exposure{Ways: Lost | strayed}
		}
		return v, lost
	}
	call := argument.X
	overloads := t.overloads(s, call)
	if len(overloads) > 1 {
		var each []*value
		for _, f := range overloads {
			each = append(each, t.b.eval(scope{s.u, &env{supposes: supposition{call, f}}}, wanted, asValue))
		}
		v = anyOf(each...)
	}
	callee := overloads[0]
	if callee.is(intersection) {
		callee = callee.arg(0)
	}
	switch isOfCollection := callee.is(method) || callee.is(external) && callee.of.is(collection); {
	case callee.is(method) && callee.result == binding.Mapped && isResult:
		return v, Exposure{} // the binder knows what the call gives
	case isOfCollection && !isResult && callee.result != binding.Folds && holdsValues(callee.of):
		if callee.result == binding.Stores || wanted != argument {
			return v, lost
		}
		return anyOf(v, callee.of, element(callee.of)), lost // concat, includes
	case callee.isFunction() && v == nil && takesKnownType(callee.decl, argument.N):
		return v, Exposure{Ways: Lost | strayed}
	case isOfCollection && !callee.of.hasShape(binding.Closed), callee != nil && !callee.is(external) && !callee.is(externalValue):
		return v, lost
	}
	return v, t.treated(s, argument, wanted == argument, isResult && !isKey)
}

// wholeOf returns what a wanted value is a part of, and whether as a function's result.
func wholeOf(x *facts.Expr) (whole *facts.Expr, isResult bool) {
	for x != nil && x.Op != facts.Argument && (x.At == 0 || x.Op == facts.Instance) {
		if isResult = isResult || x.Op == facts.Call; x.Op == facts.Both {
			x = x.Args[0]
		} else {
			x = x.X
		}
	}
	return x, isResult
}

// bounded returns what is wanted of an argument by the bounds of its function's type
// parameters, whatever the other arguments make of those. It is null if there are none.
func (t *Trace) bounded(s scope, wanted *facts.Expr) *value {
	argument, _ := wholeOf(wanted)
	if !isOp(argument, facts.Argument) {
		return nullValue
	}
	f := t.overloads(s, argument.X)[0]
	if !f.is(symbol) || !slices.ContainsFunc(f.decl.symbol().TypeParams, func(p facts.Param) bool { return p.Type != nil }) {
		return nullValue
	}
	var bounds []*value
	for _, p := range f.decl.symbol().TypeParams {
		bounds = append(bounds, t.b.eval(scope{u: f.decl.u}, p.Type, asValue))
	}
	f = f.with(func(f *value) { f.args = bounds })
	return t.b.eval(scope{s.u, &env{supposes: supposition{argument.X, f}}}, wanted, asValue)
}

// treated returns what becomes of an argument of a function that is not the tree's. isWhole is
// unset for a part of the argument, and isResult set for what a function in it gives.
func (t *Trace) treated(s scope, argument *facts.Expr, isWhole, isResult bool) Exposure {
	switch call := argument.X; t.from.Objects.Treats(call.X) {
	case binding.Shows:
		return Exposure{Ways: Shown}
	case binding.Enumerates:
		return Exposure{Ways: Picked | Lost, Library: t.descriptorOf(argument, isWhole)}
	case binding.Encodes:
		if !s.u.file.Test && !t.isInMessage(s.u, call) {
			return Exposure{Ways: Encoded | Shown}
		}
		return Exposure{Ways: Shown}
	case binding.Keeps:
		if isOp(call.X, facts.Generic) { // its arguments say what is wanted
			return Exposure{Ways: Lost | strayed}
		}
	case binding.Reads:
		library, isOutside := t.libraryOf(s, call.X)
		if !isOutside {
			return Exposure{Ways: Lost | strayed}
		}
		if isResult {
			library = ""
		}
		if s.u.file.Test {
			return Exposure{Ways: Lost | tested, Library: library}
		}
		return Exposure{Ways: Lost | Handed, Library: library}
	}
	return lost
}

// overloads returns each description of what takes the arguments of a call.
func (t *Trace) overloads(s scope, call *facts.Expr) []*value {
	described := t.b.callees(s, call)
	if len(described) == 1 {
		described = signatures(t.b.takers(s, call), call)
	}
	if len(described) == 1 {
		return described[0].choices()[:1]
	}
	return described
}

// takesKnownType reports whether a parameter's type says more than that it may be anything.
func takesKnownType(f decl, n int) bool {
	params := f.symbol().Params
	if n >= len(params) && (len(params) == 0 || !params[len(params)-1].Variadic) {
		return true // the type that it is declared with has more
	}
	written := params[min(n, len(params)-1)].Type
	return written != nil && written.X != nil && !f.isTypeParam(typeName(written)) && !isOp(written, facts.Each)
}

// isInMessage reports whether a call stands among the arguments of one that only shows them.
func (t *Trace) isInMessage(u *unit, call *facts.Expr) bool {
	return slices.ContainsFunc(u.deep.Detail.Calls, func(outer facts.CallSite) bool {
		return outer.List.Holds(call.X.Offset()) && t.from.Objects.Treats(outer.Expr.X) == binding.Shows
	})
}

// descriptorOf names the function that is given an object, and reads more than its first argument.
func (t *Trace) descriptorOf(argument *facts.Expr, isWhole bool) string {
	if argument.N == 0 || !isWhole || !t.knows(nil, "") {
		return ""
	}
	return typeName(argument.X.X)
}

// libraryOf reports whether a callee is reached from outside the tree, and returns its
// name if that library may know the traced one.
func (t *Trace) libraryOf(s scope, callee *facts.Expr) (name string, isOutside bool) {
	o := t.originOf(s, callee)
	if !t.isOutside(o.value) || t.isPlain(o.value) || o.call != nil && !t.isOfLibrary(o) {
		return "", false
	}
	return t.ifKnownTo(o.value, cmp.Or(typeName(callee), o.root().name)), true
}

// ifKnownTo returns a name for a value from outside the tree, or "" if its library
// does not have the traced name.
func (t *Trace) ifKnownTo(v *value, name string) string {
	root, path := v.root(), ""
	if root.scope.u == nil {
		return ""
	}
	if !root.unbound {
		path = root.name
	}
	if t.isPlain(v) && !t.isBuiltIn(v, t.name) || !t.knows(root.scope.u.file, path) {
		return ""
	}
	return name
}
