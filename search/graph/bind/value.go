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
	module *module
	paths  []string // the namespaces that an outsider may turn out to be
	of     *value   // what it is a member of

	doubt bool // it may not be what the name means
	// overload is set if the only doubt is which of several overloads is meant.
	overload bool
	aliased  bool // reached through a name of its own, such as a default import
	vague    bool // an outsider that may hand back something from the tree
	unbound  bool // no declaration, in the tree or imported, has this name
}

type form uint8

const (
	symbol   form = iota // decl itself; scope gives its type arguments and receiver
	instance             // a value of the type decl, with the type arguments args
	deferred             // a local or an entry: expr in scope, not yet evaluated
	null
	outsider   // something from outside the tree that is called name
	foreign    // a value of the outside type `of`, with the type arguments args
	collection // a value of a library type of this shape, which holds args
	method     // a library method of the collection `of`
	function   // the Func expr in scope; or, without one, a function of args
	record     // the Record expr in scope
	tuple
	loaded // a module
	either
	both
	missing // a member that its known owner does not have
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
	if v.form != either {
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
	if v != nil && v.form == either {
		return v.args
	}
	return []*value{v}
}

// each applies f to every known value that v may be. Doubt carries over.
func (v *value) each(f func(*value) *value) *value {
	if v == nil || v.form == null {
		return v
	}
	if v.form != either {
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
			if (choice == nil || choice.form != null) && !slices.ContainsFunc(choices, choice.equals) {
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
	return &value{form: either, args: choices}
}

func (v *value) equals(other *value) bool {
	if v == nil || other == nil || v == other {
		return v == other
	}
	return v.form == other.form && v.form <= instance && v.decl == other.decl && v.doubt == other.doubt &&
		slices.Equal(v.args, other.args)
}

func (v *value) is(f form) bool { return v != nil && v.form == f }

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
	return &value{form: either, args: values}
}

func sequence(element *value) *value {
	return &value{form: collection, shape: binding.Sequence, args: []*value{element}}
}

func pair(a, b *value) *value { return &value{form: tuple, args: []*value{a, b}} }

// only returns the symbols that v may be and that pass, or null if none does.
func only(v *value, pass func(decl) bool) *value {
	return anyOf(slices.DeleteFunc(slices.Clone(v.choices()), func(v *value) bool { return !v.is(symbol) || !pass(v.decl) })...)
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
