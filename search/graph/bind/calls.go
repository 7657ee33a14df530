package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// callees returns what is called, once for each description that may apply.
func (b *Binder) callees(s scope, call *facts.Expr) []*value {
	if call.X == nil || !b.enter() {
		return []*value{nil}
	}
	defer b.leave()
	f := b.resolve(s, call.X, want{use: useCall, call: call, in: s})
	f = f.each(func(f *value) *value { return componentAccessor(f, call) })
	return signatures(b.content(f), call)
}

// call returns what a call gives.
func (b *Binder) call(s scope, call *facts.Expr) *value {
	return byFirst(b.callees(s, call), func(f *value) *value {
		return agreed(f, func(f *value) *value { return b.apply(f, s, call) })
	})
}

// returned returns what the function f gives, whatever its arguments.
func (b *Binder) returned(f *value) *value { return b.apply(f, scope{}, &facts.Expr{N: -1}) }

// apply returns what calling f gives. The call's arguments are written in s.
func (b *Binder) apply(f *value, s scope, call *facts.Expr) *value {
	if !b.enter() {
		return nil
	}
	defer b.leave()
	argument := func(i int) func() *value {
		return func() *value {
			if i >= len(call.Args) {
				return nil
			}
			return b.eval(s, call.Args[i], asValue)
		}
	}
	return f.each(func(f *value) *value {
		switch f.form {
		case symbol:
			return b.callSymbol(f, s, call)
		case function:
			if f.expr != nil {
				return b.eval(f.scope, f.expr.X, asValue)
			}
		case method:
			return b.callMethod(f, argument(0))
		case external:
			if f.library() == binding.Collects && len(call.Args) == 2 && !isOp(call.Args[1], facts.Entry) {
				return sequence(b.returned(argument(1)())) // Array.from(list, convert)
			}
			if f.of.hasShape(binding.Closed) && f.of.name != "" && s.u != nil && s.u.Library.ClosedGivesClosed {
				return f.of
			}
			if f.library() == binding.Unknown && b.givesNothingBack(f, s, call) {
				return &value{form: externalValue, of: &value{form: external, name: anyType}}
			}
			return b.callLibrary(f, argument(0))
		case module:
			return b.apply(b.content(b.whole(f)), s, call)
		case externalValue:
			if f.of.library() == binding.Callback {
				return f.arg(-1)
			}
		case collection:
			if f.shape == binding.Wrapper {
				return b.apply(f.arg(0), s, call)
			}
		case instance:
			return firstKnown(b.supertypes(f), func(f *value) *value { return b.apply(f, s, call) })
		case intersection:
			return firstKnown(f.args, func(f *value) *value { return b.apply(f, s, call) })
		}
		return nil
	})
}

// anyType names the type of a value of which it is only known that it is from outside.
const anyType = "any"

// givesNothingBack reports whether a function from outside the tree cannot return
// a type of the tree. In a language without casts to a type argument, it must be
// given one for that.
func (b *Binder) givesNothingBack(f *value, s scope, call *facts.Expr) bool {
	if s.u == nil || s.u.Subtypes != binding.ByMethods || f.untraced || len(f.args) > 0 || f.root().unbound {
		return false
	}
	return all(b.evalAll(s, call.Args), func(v *value) bool {
		return v.is(null) || v.hasShape(binding.Closed) || v.is(externalValue) && !v.untraced
	})
}

func (b *Binder) callSymbol(f *value, s scope, call *facts.Expr) *value {
	e, sym := callEnv(f, s, call), f.decl.symbol()
	switch {
	case sym.Kind == facts.Constructor:
		if f.of != nil {
			return b.instanceOf(f.of)
		}
		return b.owner(f.decl)
	case f.decl.isConstructorFunction():
	case !f.decl.hasMembers():
		return b.typeIn(f.decl, e)
	case len(f.args) == 0 && len(call.Args) > 0:
		args := make([]*value, len(sym.TypeParams))
		for k, p := range sym.TypeParams {
			args[k] = b.typeArgument(e, k, p.Name)
		}
		f = b.specialize(f, args)
	}
	return b.instanceOf(f)
}

func callEnv(f *value, s scope, call *facts.Expr) *env {
	if len(f.decl.symbol().TypeParams) == 0 {
		return f.scope.env
	}
	return &env{outer: f.scope.env, decl: f.decl, args: f.args, call: call, in: s}
}

// expectedArgument returns the value that a call wants as its nth argument.
func (b *Binder) expectedArgument(s scope, call *facts.Expr, n int) *value {
	return b.ofTakers(s, call, func(takers *value) *value {
		return takers.each(func(f *value) *value { return b.expectedBy(f, s, call, n) })
	})
}

// ofTakers asks something of what takes the arguments of a call.
func (b *Binder) ofTakers(s scope, call *facts.Expr, ask func(takers *value) *value) *value {
	key := visit{s.u, "(", call.X.Offset()}
	if f := s.env.supposed(call); f != nil {
		return ask(f)
	}
	if b.visiting[key] { // choosing the overload asked for this very argument
		return nil
	}
	b.visiting[key] = true
	defer delete(b.visiting, key)
	return ask(b.takers(s, call))
}

func (b *Binder) expectedBy(f *value, s scope, call *facts.Expr, n int) *value {
	if f.form == intersection && f.arg(0).is(method) {
		f = f.args[0]
	}
	switch f.form {
	case method:
		converts := f.result == binding.Mapped || f.result == binding.Computed
		if n > 0 && converts {
			return nil // then's second function receives an error
		}
		if f.result == binding.Stores {
			return stored(f.of, n)
		}
		return callback(f)
	case symbol:
		e := callEnv(f, s, call)
		if e != f.scope.env && max(n, 0) < len(call.Args) {
			e.asking = call.Args[(n+len(call.Args))%len(call.Args)] // n may be facts.Last
		}
		return b.paramValue(f.decl, e, b.position(f.decl, call, n))
	}
	return b.parameter(f, n)
}

// paramValue returns a value of the type of d's nth parameter.
func (b *Binder) paramValue(d decl, e *env, n int) *value {
	params := b.paramsOf(d)
	last := len(params) - 1
	joinsRest := last >= 0 && n > last && params[last].Variadic
	if n == facts.Last || joinsRest {
		n = last
	}
	if n < 0 || n > last {
		return nil
	}
	return b.eval(scope{d.u, e}, params[n].Type, asValue)
}

// parameter returns what a function of the type f receives as its nth parameter.
func (b *Binder) parameter(f *value, n int) *value {
	if !b.enter() {
		return nil
	}
	defer b.leave()
	// Of a union such as Observer | Function, only the function can be meant.
	var found []*value
	for _, f := range f.choices() {
		if v := f.each(func(f *value) *value { return b.parameterOf(f, n) }); v != nil {
			found = append(found, v)
		}
	}
	if found == nil {
		return nil
	}
	return anyOf(found...)
}

func (b *Binder) parameterOf(f *value, n int) *value {
	inner := func(f *value) *value { return b.parameter(f, n) }
	switch f.form {
	case function:
		if n == facts.Context {
			return b.context(f)
		}
		if f.expr == nil {
			return f.arg(n)
		}
		if n < len(f.expr.Args) {
			return b.eval(f.scope, f.expr.Args[n], asValue)
		}
	case symbol:
		return b.paramValue(f.decl, f.scope.env, n)
	case externalValue:
		if f.of.library() == binding.Callback && n >= 0 {
			return f.arg(n)
		}
	case collection:
		if f.shape == binding.Wrapper {
			return inner(f.arg(0))
		}
	case intersection:
		return firstKnown(f.args, inner)
	case instance:
		if only, ok := onlyAbstractMethod(f.decl); ok && !f.decl.u.Subtypes.IsStructural() {
			return b.paramValue(only, newEnv(f.decl, f.args, nil), n)
		}
		return firstKnown(b.supertypes(f), inner)
	}
	return nil
}

// onlyAbstractMethod returns the method that a lambda of this interface implements.
func onlyAbstractMethod(t decl) (decl, bool) {
	abstract := slices.DeleteFunc(t.children(), func(d decl) bool { return !d.symbol().Has(facts.Abstract) })
	if len(abstract) != 1 || t.symbol().Kind != facts.Interface {
		return decl{}, false
	}
	return abstract[0], true
}

// takers returns what takes the arguments of a call.
func (b *Binder) takers(s scope, call *facts.Expr) *value {
	return b.callees(s, call)[0].each(func(f *value) *value {
		w := want{use: useCall, call: call, in: s}
		if f.form == symbol && f.decl.hasMembers() && s.u.Calls.Conversions != nil && len(f.decl.symbol().Params) == 0 {
			return b.constructorFor(f, w).with(func(c *value) { c.scope.env = newEnv(f.decl, f.args, nil) })
		}
		return b.initializer(f, w)
	})
}
