package bind

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A supposition takes a call to be of one of its overloads, so that what its lambdas
// give can be worked out before the overload is chosen. Nothing is cached under one.
type supposition struct {
	call   *facts.Expr
	callee *value
}

// supposed returns the function that the call is taken to be of, or nil.
func (e *env) supposed(call *facts.Expr) *value {
	for ; e != nil; e = e.outer {
		if e.supposes.call == call {
			return e.supposes.callee
		}
	}
	return nil
}

// supposesOf reports whether a local is declared among the arguments of a supposed call.
func (e *env) supposesOf(local *facts.Local) bool {
	for ; e != nil; e = e.outer {
		if e.supposes.call != nil && e.supposes.call.X.Offset() < local.At {
			return true
		}
	}
	return false
}

// A signature is what a type of functions asks of a lambda.
type signature struct {
	params int
	result *value
	gives  bool
}

// signatureOf returns the signature of v's type, if that is known to be a function's.
func (p passing) signatureOf(v *value) (signature, bool) {
	switch {
	case v.is(externalValue) && v.of.library() == binding.Callback:
		if scan.Among(v.of.name, p.rules().Procedures) {
			return signature{params: len(v.args)}, true
		}
		return signature{len(v.args) - 1, v.arg(-1), true}, true
	case v.is(function) && v.expr != nil:
		result := p.b.eval(v.scope, v.expr.X, asValue)
		return signature{len(v.expr.Args), result, !isVoid(result)}, true
	case v.is(instance) && isOp(v.decl.symbol().Type, facts.Func):
		return p.signatureOf(p.b.typeIn(v.decl, newEnv(v.decl, v.args, nil)))
	}
	return signature{}, false
}

func isVoid(v *value) bool { return v.libraryName() == "void" }

// functionFit grades a lambda, or the name of a function.
func (p passing) functionFit(given, wanted *value) binding.Fit {
	asked, isFunctionType := p.signatureOf(wanted)
	switch {
	case !isFunctionType && wanted.is(instance):
		return p.coerced(given, wanted)
	case !isFunctionType:
		return min(p.rules().Between(binding.Lambda, wanted.libraryName()), binding.Differs)
	case p.in.u.Calls.By != binding.ByType: // its parameters are not read
		return binding.Unsure
	case given.isFunction() && !takes(given.decl.symbol(), asked.params):
		return binding.Unfit
	case given.isFunction() || given.expr == nil:
		return binding.Unsure
	case len(given.expr.Args) != asked.params && given.expr.Form != facts.Unwritten:
		return binding.Unfit
	case p.supposes.call == nil:
		return binding.Unsure
	}
	result := p.b.eval(scope{given.scope.u, &env{outer: given.scope.env, supposes: p.supposes}}, given.expr.X, asValue).plain()
	switch {
	case isVoid(result) && asked.gives:
		return binding.Unfit
	case isVoid(result):
		return binding.Identical
	case result == nil || result.is(external) || result.is(null):
		return binding.Unsure
	case !asked.gives: // it drops the result
		return binding.Coerced
	}
	p.supposes = supposition{}
	return p.fit(result, asked.result)
}

// lambdaParameter returns what a function like expected receives as its nth parameter.
// It need not be known which overload takes the function if they all agree.
func (b *Binder) lambdaParameter(s scope, expected *facts.Expr, n int) *value {
	if !isOp(expected, facts.Argument) || s.u.Calls.Conversions == nil {
		return b.parameter(b.eval(s, expected, asValue), n)
	}
	return b.ofTakers(s, expected.X, func(takers *value) *value {
		return agreed(takers, func(f *value) *value {
			return b.parameter(f.each(func(f *value) *value { return b.expectedBy(f, s, expected.X, expected.N) }), n)
		})
	})
}

// methodGroup narrows the overloads that are named, and not called, to those that pass for expected.
func (b *Binder) methodGroup(s scope, found *value, x *facts.Expr) *value {
	if len(x.Args) != 1 || !found.is(union) || !all(found.args, func(v *value) bool { return v.isFunction() && v.overload }) {
		return found
	}
	p, expected := passing{b: b, in: s, at: x.At}, b.eval(s, x.Args[0], asValue)
	left := prefer(found.args, func(f *value) bool { return p.functionFit(f, expected.plain()) != binding.Unfit })
	return anyOf(left...).with(func(v *value) { v.doubt = !b.allSame(left) })
}
