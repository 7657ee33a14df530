package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

func (b *Binder) callee(s scope, call *facts.Expr) *value {
	if call.X == nil || !b.enter() {
		return nil
	}
	defer b.leave()
	f := b.resolve(s, call.X, want{use: useCall, call: call, in: s})
	return b.pickSignature(b.content(f.each(componentAccessor)), call)
}

// call returns what a call gives.
func (b *Binder) call(s scope, call *facts.Expr) *value {
	return agreed(b.callee(s, call), func(f *value) *value { return b.apply(f, s, call) })
}

// returned returns what the function f gives, whatever its arguments.
func (b *Binder) returned(f *value) *value { return b.apply(f, scope{}, &facts.Expr{N: -1}) }

func (b *Binder) apply(f *value, s scope, call *facts.Expr) *value {
	if !b.enter() {
		return nil
	}
	defer b.leave()
	argument := func(i int) func() *value {
		return func() *value {
			if len(call.Args) == 0 {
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
			return b.callMethod(f, argument(len(call.Args)-1))
		case outsider:
			return b.callLibrary(f, argument(0))
		case loaded:
			return b.apply(b.content(b.whole(f)), s, call)
		case foreign:
			if f.of.library() == binding.Callback {
				return f.arg(-1)
			}
		case collection:
			if f.shape == binding.Wrapper {
				return b.apply(f.arg(0), s, call)
			}
		case instance:
			return firstKnown(b.supertypes(f), func(f *value) *value { return b.apply(f, s, call) })
		case both:
			return firstKnown(f.args, func(f *value) *value { return b.apply(f, s, call) })
		}
		return nil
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
	case !f.decl.hasMembers():
		return b.typeIn(f.decl, e)
	case len(f.args) == 0 && len(sym.TypeParams) > 0 && len(call.Args) > 0:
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

// pickSignature chooses, of a function that is described several times, the
// first description that takes this many arguments.
func (b *Binder) pickSignature(f *value, call *facts.Expr) *value {
	if !f.is(either) {
		return f
	}
	first := f.args[0]
	for _, v := range f.args {
		if !v.is(symbol) || v.decl.u != first.decl.u || v.decl.symbol().Name != first.decl.symbol().Name || v.decl.u.rules.Overloads {
			return f
		}
		if v.decl.symbol().Has(facts.Prototype) && takes(v.decl.symbol(), call.N) {
			return v
		}
	}
	return f
}

// takes reports whether a function can be called with n arguments; -1 is any number.
func takes(s *facts.Symbol, n int) bool {
	required, variadic := 0, false
	for _, p := range s.Params {
		if variadic = variadic || p.Variadic; !p.Optional && !p.Variadic {
			required++
		}
	}
	return n < 0 || !s.Kind.IsCallable() || required <= n && (variadic || n <= len(s.Params))
}

// expectedArgument returns the value that a call wants as its nth argument, or
// under that label.
func (b *Binder) expectedArgument(s scope, call *facts.Expr, n int, label string) *value {
	key := visit{s.u, "(", call.X.Offset()}
	if b.visiting[key] { // choosing the overload asked for this very argument
		return nil
	}
	b.visiting[key] = true
	defer delete(b.visiting, key)
	return b.takers(s, call).each(func(f *value) *value {
		if f.form == both && f.arg(0).is(method) {
			f = f.args[0]
		}
		switch f.form {
		case method:
			return callback(f)
		case symbol:
			e := callEnv(f, s, call)
			if e != f.scope.env && max(n, 0) < len(call.Args) {
				e.asking = call.Args[(n+len(call.Args))%len(call.Args)] // n may be facts.Last
			}
			if k := slices.IndexFunc(b.paramsOf(f.decl), func(p facts.Param) bool { return p.Name == label }); k >= 0 && label != "" {
				return b.paramValue(f.decl, e, k)
			}
			return b.paramValue(f.decl, e, b.position(f.decl, call, n))
		}
		return b.parameter(f, n)
	})
}

func (b *Binder) paramValue(d decl, e *env, n int) *value {
	params := b.paramsOf(d)
	if last := len(params) - 1; last >= 0 && (n == facts.Last || n > last && params[last].Variadic) {
		n = last
	}
	if n < 0 || n >= len(params) {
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
	case foreign:
		if f.of.library() == binding.Callback && n >= 0 {
			return f.arg(n)
		}
	case collection:
		if f.shape == binding.Wrapper {
			return inner(f.arg(0))
		}
	case both:
		return firstKnown(f.args, inner)
	case instance:
		if only, ok := onlyAbstractMethod(f.decl); ok && !f.decl.u.rules.Structural {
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

// overloads narrows functions of one name to those that the call may mean. If
// several different ones are left, each is in doubt.
func (b *Binder) overloads(found *value, w want) *value {
	if found = b.byLabels(found, w); !found.is(either) || !found.args[0].is(symbol) || !found.args[0].decl.u.rules.Overloads {
		return found
	}
	if found = byArity(found, w); !found.is(either) {
		return found
	}
	left := found.args
	if slices.ContainsFunc(left, func(v *value) bool { return !v.is(symbol) || !v.decl.symbol().Kind.IsCallable() }) {
		return found
	}
	if w.call != nil {
		// A declaration may have the default values that its definition leaves out.
		left = keep(left, func(v *value) bool {
			return slices.ContainsFunc(found.args, func(o *value) bool { return takes(o.decl.symbol(), w.call.N) && b.same(o.decl, v.decl) })
		})
		for _, exactly := range []bool{false, true} {
			if !b.allSame(left) {
				left = keep(left, func(v *value) bool { return b.accepts(v, w, exactly) })
			}
		}
	}
	if !b.allSame(left) {
		return anyOf(left...).with(func(v *value) { v.doubt, v.overload = true, !v.doubt })
	}
	return anyOf(left...)
}

func (b *Binder) allSame(list []*value) bool {
	return !slices.ContainsFunc(list, func(v *value) bool { return !b.same(v.decl, list[0].decl) })
}

// keep returns the items that pass, or all of them if none does.
func keep[T any](list []T, pass func(T) bool) []T {
	kept := make([]T, 0, len(list))
	for _, item := range list {
		if pass(item) {
			kept = append(kept, item)
		}
	}
	if len(kept) == 0 {
		return list
	}
	return kept
}

// accepts reports whether the call's arguments may be of the types that f takes,
// as far as they are types of the tree; or, with exactly, whether they all are.
func (b *Binder) accepts(f *value, w want, exactly bool) bool {
	if w.call.N != len(w.call.Args) {
		return !exactly
	}
	for i, x := range w.call.Args {
		given, wanted := b.eval(w.in, x, asValue), b.paramValue(f.decl, f.scope.env, b.position(f.decl, w.call, i))
		for n := 0; n < 2 && w.in.u.rules.Includes && isPointer(given) && isPointer(wanted); n++ {
			given, wanted = given.arg(0), wanted.arg(0)
		}
		switch {
		case given.is(instance) && wanted.is(instance) && b.same(given.decl, wanted.decl):
		case given.is(collection) && wanted.is(collection) && given.name != "" && given.name == wanted.name:
		case exactly:
			return false
		case given.is(instance) && wanted.is(instance) && !b.inherits(given.decl, wanted.decl),
			given.is(instance) && wanted.is(collection) && wanted.shape == binding.Closed,
			given.is(collection) && given.shape == binding.Closed && wanted.is(instance):
			return false
		}
	}
	return true
}
