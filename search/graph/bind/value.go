package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A value is what an expression is known to be. nil is one of which nothing is
// known. Values are shared, and never changed once made.
type value struct {
	form form
	decl decl
	args []*value
	name string

	shape  binding.Shape
	result binding.Result
	expr   *facts.Expr
	scope  scope
	module *loadedModule
	paths  []string // the namespaces that an external may turn out to be
	of     *value   // what it is a member of

	doubt    bool // it may not be what the name means
	overload bool // the only doubt is which of several overloads is meant
	aliased  bool // reached through a name of its own, such as a default import
	untraced bool // an external that may hand back something from the tree
	embedded bool // an entry that is named after its type
	nullable bool // its type is written T?
	received bool // an extension that is called on `of`
	readOnly bool // its type is written const
	unbound  bool // no declaration, in the tree or imported, has this name
}

type form uint8

const (
	symbol        form = iota // decl itself; scope gives its type arguments and receiver
	instance                  // a value of the type decl, with the type arguments args
	deferred                  // a local or an entry: expr in scope, not yet evaluated
	null                      // nothing: it adds nothing to a union
	external                  // something from outside the tree that is called name
	externalValue             // a value of the external type `of`, with the type arguments args
	collection                // a value of a library type of this shape, which holds args
	method                    // a library method of the collection `of`
	function                  // the Func expr in scope; or, without one, a function of args
	record                    // the Record expr in scope
	tuple                     // args side by side
	module                    // what an import has loaded
	union                     // any one of args
	intersection              // all of args at once; with a name, decl's type parameter, and args is its bound, or null
	missing                   // a member that its known owner does not have
)

var (
	nullValue    = &value{form: null}
	scalar       = &value{form: collection, shape: binding.Closed}
	missingValue = &value{form: missing}
)

// A scope is where an expression is written, and what its type parameters and
// its receiver stand for on this occasion.
type scope struct {
	u   *unit
	env *env
}

// with returns a copy of v, or of each of its choices, that has been changed.
func (v *value) with(change func(*value)) *value {
	if v == nil {
		return nil
	}
	changed := *v
	if v.form != union {
		change(&changed)
		return &changed
	}
	changed.args = make([]*value, len(v.args))
	for i, choice := range v.args {
		changed.args[i] = choice.with(change)
	}
	return &changed
}

func doubted(v *value) *value { return v.with(func(v *value) { v.doubt, v.overload = true, false }) }

func aliased(v *value) *value { return v.with(func(v *value) { v.aliased = true }) }

// choices returns the values that v may be.
func (v *value) choices() []*value {
	if v != nil && v.form == union {
		return v.args
	}
	return []*value{v}
}

// each applies f to every known value that v may be. Doubt carries over.
func (v *value) each(f func(*value) *value) *value {
	if v == nil || v.form == null {
		return v
	}
	if v.form != union {
		result := f(v)
		if v.doubt && result != v {
			return doubted(result)
		}
		return result
	}
	results := make([]*value, len(v.args))
	for i, choice := range v.args {
		results[i] = choice.each(f)
	}
	return anyOf(results...)
}

// anyOf returns a value that is one of these. Null adds nothing to the others.
func anyOf(values ...*value) *value {
	const most = 64
	var choices []*value
	for _, v := range values {
		for _, choice := range v.choices() {
			if !choice.is(null) && !slices.ContainsFunc(choices, choice.equals) {
				choices = append(choices, choice)
			}
		}
		if len(choices) > most {
			choices = append(choices[:most], nil)
			break
		}
	}
	switch len(choices) {
	case 0:
		return nullValue
	case 1:
		return choices[0]
	}
	return &value{form: union, args: choices}
}

// allOf returns a value that has the members of all of these. Of a single value it
// keeps what that gives, and hides which declaration it came from.
func allOf(values ...*value) *value { return &value{form: intersection, args: values} }

func (v *value) equals(other *value) bool {
	if v == nil || other == nil || v == other {
		return v == other
	}
	hasDecl := v.form == symbol || v.form == instance
	return hasDecl && v.form == other.form && v.decl == other.decl && v.doubt == other.doubt && slices.Equal(v.args, other.args)
}

func (v *value) is(f form) bool { return v != nil && v.form == f }

// hasShape reports whether v is a collection of this shape.
func (v *value) hasShape(shape binding.Shape) bool { return v.is(collection) && v.shape == shape }

// isUntraced reports whether v could be anything, even something in the tree.
func (v *value) isUntraced() bool { return v == nil || v.form == missing || v.untraced }

// isLibraryMember reports whether v is a member of a value from outside the tree.
func (v *value) isLibraryMember() bool {
	if !v.is(external) {
		return false
	}
	return v.of.is(externalValue) || v.of.is(collection)
}

// isFunction reports whether v is the declaration of something callable.
func (v *value) isFunction() bool { return v.is(symbol) && v.decl.symbol().Kind.IsCallable() }

// library returns what the standard library has under the name of an external.
func (v *value) library() binding.Shape {
	if v.scope.u == nil {
		return binding.Unknown
	}
	return v.scope.u.Library.ShapeOf(v.name)
}

// arg returns the ith argument, or nil. A negative i counts from the end.
func (v *value) arg(i int) *value {
	if i < 0 {
		i += len(v.args)
	}
	if i < 0 || i >= len(v.args) {
		return nil
	}
	return v.args[i]
}

func symbols(decls []decl, e *env) *value {
	values := make([]*value, len(decls))
	for i, d := range decls {
		values[i] = &value{form: symbol, decl: d, scope: scope{d.u, e}}
	}
	if len(values) == 1 {
		return values[0]
	}
	return &value{form: union, args: values}
}

func sequence(element *value) *value {
	return &value{form: collection, shape: binding.Sequence, args: []*value{element}}
}

func pair(a, b *value) *value { return &value{form: tuple, args: []*value{a, b}} }

// only returns the symbols that v may be and that pass, or null if none does.
func only(v *value, pass func(decl) bool) *value {
	return anyOf(filter(v.choices(), func(v *value) bool { return v.is(symbol) && pass(v.decl) })...)
}

// declarations returns the symbols that v may be, or null if it is none.
func declarations(v *value) *value { return only(v, func(decl) bool { return true }) }

// exists reports whether looking for a name in a module found something in the tree.
func exists(v *value) bool {
	return slices.ContainsFunc(v.choices(), func(v *value) bool { return v.is(symbol) || v.is(module) || v.is(deferred) })
}

// known returns nil for a value that is only known to be null.
func (v *value) known() *value {
	if v.is(null) {
		return nil
	}
	return v
}
