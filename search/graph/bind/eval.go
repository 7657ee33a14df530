package bind

import (
	"strconv"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A want is what kind of thing a name must be where it stands. It decides
// between a type and a value of one name, or a field and a method.
type want struct {
	use  use
	call *facts.Expr // with useCall: the call, for choosing among overloads
	in   scope       // where that call is written

	arity int // how many type arguments follow
	// declared passes over what a test has shown of a name, to its declaration.
	declared bool
}

type use uint8

const (
	useValue use = iota
	useType
	useCall
	useMacro
)

var (
	asValue = want{use: useValue}
	asType  = want{use: useType}
)

type evalKey struct {
	expr *facts.Expr
	use  use
}

// eval returns the value of x: for a variable, what it holds.
func (b *Binder) eval(s scope, x *facts.Expr, w want) *value {
	if x == nil || !b.enter() {
		return nil
	}
	defer b.leave()
	if s.env != nil || w.call != nil {
		return b.evaluate(s, x, w)
	}
	key := evalKey{x, w.use}
	if v, ok := s.u.values[key]; ok {
		return v
	}
	if s.u.values == nil {
		s.u.values = map[evalKey]*value{}
	}
	values := s.u.values
	values[key] = nil // an expression that leads back to itself is unknown
	v := b.evaluate(s, x, w)
	if values[key] = v; b.steps > maxSteps {
		delete(values, key)
	}
	return v
}

func (b *Binder) evaluate(s scope, x *facts.Expr, w want) *value {
	v := b.content(b.resolve(s, x, w))
	if w.use != useValue {
		return v
	}
	return b.orLibraryResult(s, x, v)
}

func (b *Binder) evalAll(s scope, list []*facts.Expr) []*value {
	values := make([]*value, len(list))
	for i, x := range list {
		values[i] = b.eval(s, x, asValue)
	}
	return values
}

// resolve is eval without the last step: a name gives its declaration.
func (b *Binder) resolve(s scope, x *facts.Expr, w want) *value {
	switch x.Op {
	case facts.Name:
		if x.Form == facts.AsMacro {
			return b.macro(s, x)
		}
		if x.Form == facts.AsKey {
			return declarations(b.lookup(s, x.Name, x.At, w)).known()
		}
		return b.methodGroup(s, b.lookup(s, x.Name, x.At, w), x)
	case facts.Member:
		if s.u.scopesBy(binding.ByPath) {
			return b.pathMember(s, x, w)
		}
		return b.resolveMember(s, x, w)
	case facts.Declared:
		return s.u.declaredAt(x.At)
	case facts.Call:
		return b.orLibraryResult(s, x.X, b.call(s, x))
	case facts.Generic:
		w.arity = len(x.Args)
		return b.specialize(b.bySpecialization(s, b.eval(s, x.X, w), x.Args), b.evalAll(s, x.Args))
	case facts.Instance:
		return qualified(b.instanceOf(b.eval(s, x.X, asType)), x.N)
	case facts.TypeOf:
		return typeOf(b.eval(s, x.X, asValue))
	case facts.Self:
		return b.self(s, x.At)
	case facts.SelfType:
		return typeOf(b.self(s, x.At))
	case facts.Super:
		return b.super(s, x.At)
	case facts.Root:
		return &value{form: external, paths: []string{""}, scope: s}
	case facts.Imported:
		return b.load(s.u, facts.Import{Path: x.Name, Item: facts.Span{Start: x.At, End: x.At}})
	case facts.Argument:
		return b.expectedArgument(s, x.X, x.N)
	case facts.Parameter:
		return b.lambdaParameter(s, x.X, x.N)
	}
	return b.compose(s, x)
}

func isOp(x *facts.Expr, op facts.Op) bool { return x != nil && x.Op == op }

// compose evaluates the expressions that build values or take them apart.
func (b *Binder) compose(s scope, x *facts.Expr) *value {
	switch x.Op {
	case facts.Builtin:
		if _, isTag := x.Tag(); isTag && s.u.Objects != nil {
			return tagged
		}
		return qualified(builtin(x.Name, b.evalAll(s, x.Args)), x.N)
	case facts.Entry: // an argument with its label
		return b.eval(s, x.X, asValue)
	case facts.Operation:
		return b.operation(s, x)
	case facts.Passed, facts.Failed:
		return b.tested(s, x)
	case facts.Func:
		return &value{form: function, expr: x, scope: s}
	case facts.Record:
		return &value{form: record, expr: x, scope: s}
	case facts.Tuple:
		return &value{form: tuple, args: b.evalAll(s, x.Args)}
	case facts.Both:
		return allOf(b.evalAll(s, x.Args)...)
	case facts.Either:
		return qualified(anyOf(b.evalAll(s, x.Args)...), x.N)
	case facts.Index:
		return b.eval(s, x.X, asValue).each(func(v *value) *value {
			if v.form == symbol || v.form == external { // List[T], f[T]
				return b.specialize(v, b.evalAll(s, flatten(x.Args)))
			}
			if s.u.Calls.Conversions != nil && v.hasShape(binding.Closed) {
				return character(v)
			}
			if element, ok := b.byOperator(s.u, v, strings.Fields(s.u.Members.Subscript)); ok {
				return element
			}
			if s.u.Objects != nil {
				if member := b.picked(s.u, v, x.Args); member != nil {
					return member
				}
			}
			return b.inside(v, func(v *value) *value {
				if n, err := strconv.Atoi(x.Name); err == nil && v.form == tuple {
					return v.arg(n)
				}
				return element(v)
			})
		})
	case facts.Key:
		return b.inside(b.eval(s, x.X, asValue), b.key)
	case facts.Each:
		v := b.eval(s, x.X, asValue)
		if s.u.Calls.Conversions != nil && v.hasShape(binding.Closed) {
			return character(v)
		}
		if iterator, ok := b.byOperator(s.u, v, strings.Fields(s.u.Members.Iterators)); ok {
			v = iterator
		}
		return b.inside(v, yielded)
	case facts.Nth:
		whole := b.eval(s, x.X, asValue)
		if whole.is(externalValue) && whole.of.name == anyType { // one of several results
			return whole
		}
		return b.inside(whole, func(v *value) *value {
			if v.form == tuple {
				return v.arg(x.N)
			}
			if v.form == function { // the variant of an enum is a function of its parts
				return b.parameter(v, x.N)
			}
			return yielded(v)
		})
	}
	return nil
}

// flatten returns the items of an index that has commas.
func flatten(args []*facts.Expr) []*facts.Expr {
	if len(args) == 1 && args[0] != nil && args[0].Op == facts.Tuple {
		return args[0].Args
	}
	return args
}

func builtin(name string, args []*value) *value {
	switch name {
	case facts.Null:
		return nullValue
	case facts.List:
		return &value{form: collection, shape: binding.Sequence, args: args}
	case facts.Map:
		return &value{form: collection, shape: binding.Table, args: args}
	case facts.Scalar:
		return scalar
	case facts.KeyOf:
		return &value{form: collection, shape: binding.Closed, name: name, args: args}
	}
	return &value{form: collection, shape: binding.Closed, name: name}
}

// content returns what a variable, a field or a local holds. Anything else is
// its own content.
func (b *Binder) content(v *value) *value {
	return v.each(func(v *value) *value {
		switch v.form {
		case deferred:
			return b.eval(v.scope, v.expr, asValue)
		case method:
			if v.result.IsProperty() { // it may be read as well as called
				return allOf(v, b.callMethod(v, nil))
			}
		case missing:
			return nil
		case symbol:
			s := v.decl.symbol()
			if s.Has(facts.Accessor) && len(s.Params) > 0 {
				return nullValue // a setter adds nothing to its getter
			}
			if s.Has(facts.Accessor) || s.Kind.IsValue() {
				return b.typeIn(v.decl, v.scope.env)
			}
		}
		return v
	})
}
