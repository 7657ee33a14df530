package bind

import (
	"cmp"
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// An env says what one symbol's type parameters stand for, and what its
// receiver is. They are written, or else learnt from the arguments of a call.
type env struct {
	outer *env
	decl  decl
	args  []*value
	self  *value

	call   *facts.Expr
	in     scope
	asking *facts.Expr // the argument whose type is sought, and so tells nothing
	busy   bool

	supposes supposition
}

func newEnv(d decl, args []*value, outer *env) *env {
	if len(args) == 0 {
		return outer
	}
	return &env{outer: outer, decl: d, args: args}
}

func (e *env) receiver() *value {
	for ; e != nil; e = e.outer {
		if e.self != nil {
			return e.self
		}
	}
	return nil
}

// argument returns what was written for the kth type parameter of t, if anything.
func (e *env) argument(t decl, k int) *value {
	for ; e != nil; e = e.outer {
		if e.decl == t && k < len(e.args) {
			return e.args[k]
		}
	}
	return nil
}

// specialize gives a type or function its type arguments.
func (b *Binder) specialize(v *value, args []*value) *value {
	for i, arg := range args {
		args[i] = b.instanceOf(arg)
	}
	return v.with(func(v *value) {
		if v.form == symbol || v.form == external {
			v.args = args
		}
	})
}

// typeParam returns a value of the type parameter name, if d declares it.
func (b *Binder) typeParam(s scope, d decl, name string) (*value, bool) {
	byName := func(p facts.Param) bool { return p.Name == name }
	i := slices.IndexFunc(d.symbol().TypeParams, byName)
	if i < 0 {
		return nil, false
	}
	bound, in := d.symbol().TypeParams[i].Type, scope{u: d.u}
	if t, k, ok := b.ownerParam(d, name); ok {
		if v := s.env.argument(t, k); v != nil && v.form != null {
			return v, true
		}
		if bound == nil && !d.isExtension() { // only the receiver says what it is, never an argument
			return b.eval(scope{u: t.u}, t.symbol().TypeParams[k].Type, asValue), true
		}
	}
	// By name, since a method outside its type declares that type's parameters again.
	for e := s.env; e != nil; e = e.outer {
		if e.decl.u == nil {
			continue
		}
		if k := slices.IndexFunc(e.decl.symbol().TypeParams, byName); k >= 0 {
			if v := b.typeArgument(e, k, name); v != nil && v.form != null {
				return v, true
			}
			break
		}
	}
	// F: Fn(T) passes on what T stands for here, and so does a library's R = Response<T>.
	if isOp(bound, facts.Func) || d.u.file.Installed() && !mentions(bound, name, 0) {
		in.env = s.env
	}
	if d.u.Calls.Conversions == nil {
		return b.eval(in, bound, asValue), true
	}
	return b.opaque(d, name, bound), true
}

// opaque returns a value of a type parameter of d for which no argument is known.
func (b *Binder) opaque(d decl, name string, bound *facts.Expr) *value {
	v := &value{form: intersection, decl: d, name: name, args: []*value{nullValue}}
	if bound != nil {
		v.args[0] = b.eval(scope{u: d.u}, bound, asValue)
	}
	return v
}

// ownerParam returns the type that the method d is written for, and which of its
// parameters d calls name: the E of `func (r *Ring[E])` is Ring's first.
func (b *Binder) ownerParam(d decl, name string) (t decl, k int, ok bool) {
	written := d.symbol().Owner
	for isOp(written, facts.Instance) {
		written = written.X
	}
	if written == nil || written.Op != facts.Generic {
		return t, 0, false
	}
	k = slices.IndexFunc(written.Args, func(arg *facts.Expr) bool { return typeName(arg) == name })
	if k < 0 {
		return t, 0, false
	}
	t, ok = b.ownerType(d)
	return t, k, ok && k < len(t.symbol().TypeParams)
}

func (b *Binder) typeArgument(e *env, k int, name string) *value {
	if k < len(e.args) && (e.args[k] != nil || !e.decl.isExtension()) { // a receiver gives only some
		return e.args[k]
	}
	if e.call == nil || e.busy {
		return nil
	}
	e.busy = true
	defer func() { e.busy = false }()
	params := b.paramsOf(e.decl)
	for n, arg := range e.call.Args[:min(len(params), len(e.call.Args))] {
		if i := b.position(e.decl, e.call, n); i < len(params) && arg != e.asking && mentions(params[i].Type, name, 0) {
			if v := b.infer(e.decl.u, params[i].Type, name, b.eval(e.in, arg, asValue)); v != nil {
				return v
			}
		}
	}
	return nil
}

// paramsOf returns the parameters of a function, or of a class's constructor.
func (b *Binder) paramsOf(d decl) []facts.Param {
	hasPrimary := len(d.symbol().Params) > 0 && !d.symbol().Has(facts.Specializes)
	if d.hasMembers() && !hasPrimary {
		if constructors := b.constructors(d); len(constructors) == 1 {
			return constructors[0].symbol().Params
		}
		return nil
	}
	return d.symbol().Params
}

// mentions reports whether a written type has the name in it.
func mentions(x *facts.Expr, name string, depth int) bool {
	const deepest = 8
	switch {
	case x == nil || depth > deepest:
		return false
	case x.Op == facts.Name && x.Name == name:
		return true
	}
	return mentions(x.X, name, depth+1) || slices.ContainsFunc(x.Args, func(arg *facts.Expr) bool { return mentions(arg, name, depth+1) })
}

// infer returns what the type parameter name must be for v to be of the written type.
func (b *Binder) infer(u *unit, written *facts.Expr, name string, v *value) *value {
	if v == nil || !mentions(written, name, 0) {
		return nil
	}
	switch written.Op {
	case facts.Name:
		return v
	case facts.Instance:
		return b.infer(u, written.X, name, v)
	case facts.TypeOf:
		return b.infer(u, written.X, name, b.instanceOf(v))
	case facts.Func:
		return b.infer(u, written.X, name, b.returned(v))
	case facts.Builtin:
		return b.infer(u, written.Args[len(written.Args)-1], name, b.inside(v, element))
	case facts.Either:
		// Only T | null says what T is; T | Box<T> could be either.
		if rest := slices.DeleteFunc(slices.Clone(written.Args), isNull); len(rest) == 1 {
			return b.infer(u, rest[0], name, v)
		}
		// So does Class<T> | string, when it is given a class.
		rest := filter(written.Args, func(x *facts.Expr) bool { return mentions(x, name, 0) })
		if len(rest) == 1 && typeName(rest[0]) != name && v.is(symbol) && v.decl.hasMembers() {
			return b.infer(u, rest[0], name, v)
		}
	case facts.Generic:
		return b.inferArgument(u, written, name, v.plain())
	}
	return nil
}

// inferArgument is infer for a written type that has type arguments.
func (b *Binder) inferArgument(u *unit, written *facts.Expr, name string, v *value) *value {
	last := written.Args[len(written.Args)-1]
	switch shape := u.Library.ShapeOf(typeName(written)); {
	case shape == binding.Callback && v.is(function):
		return b.infer(u, last, name, b.returned(v))
	case shape == binding.Identity && u.Calls.Conversions != nil: // Expression<Func<T>>
		return b.infer(u, last, name, v)
	case v.is(symbol): // Class<T>
		return b.infer(u, written.Args[0], name, b.instanceOf(v))
	}
	v = cmp.Or(b.seenAs(v, typeName(written)), v)
	hasArguments := v.is(instance) || v.is(collection) || v.is(externalValue) && v.of.name == typeName(written)
	if hasArguments && len(v.args) == len(written.Args) {
		for i, arg := range written.Args {
			if found := b.infer(u, arg, name, v.args[i]); found != nil {
				return found
			}
		}
	}
	return nil
}

// seenAs returns v as a value of its generic supertype of this name, or nil.
func (b *Binder) seenAs(v *value, name string) *value {
	if !b.enter() {
		return nil
	}
	defer b.leave()
	switch {
	case v.is(instance) && (v.decl.symbol().ShortName() != name || len(v.args) == 0):
		return firstKnown(b.supertypes(v), func(v *value) *value { return b.seenAs(v, name) })
	case v.is(instance), v.libraryName() == name:
		return v
	}
	return nil
}

func isNull(x *facts.Expr) bool { return isOp(x, facts.Builtin) && x.Name == facts.Null }
