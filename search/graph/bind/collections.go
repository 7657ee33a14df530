package bind

import "code-mcp/lexers/binding"

// inside applies part to the collection or tuple that v is, wraps, is defined as
// or inherits from.
func (b *Binder) inside(v *value, part func(*value) *value) *value {
	if !b.enter() {
		return nil
	}
	defer b.leave()
	return v.each(func(v *value) *value {
		switch {
		case v.hasShape(binding.Wrapper):
			return b.inside(v.arg(0), part)
		case v.form == instance:
			return firstKnown(b.supertypes(v), func(v *value) *value { return b.inside(v, part) })
		case v.form == intersection:
			return firstKnown(v.args, func(v *value) *value { return b.inside(v, part) })
		case v.form == collection, v.form == tuple, v.form == function:
			return part(v)
		}
		return nil
	})
}

func firstKnown(values []*value, f func(*value) *value) *value {
	for _, v := range values {
		if result := f(v); result != nil {
			return result
		}
	}
	return nil
}

// element returns what indexing v gives.
func element(v *value) *value {
	switch {
	case v.form == tuple:
		return anyOf(v.args...)
	case v.shape == binding.Closed:
		return v
	case v.shape.IsMap():
		return v.arg(min(1, len(v.args)-1))
	}
	return v.arg(0)
}

func (b *Binder) key(v *value) *value {
	switch {
	case v.form == function: // an iterator, which takes a function to yield to
		return b.parameter(b.parameter(v, 0), 0)
	case v.shape.IsMap():
		return v.arg(0)
	}
	return scalar
}

// yielded returns what a loop over v gives.
func yielded(v *value) *value {
	switch v.shape {
	case binding.Table:
		return v.arg(0)
	case binding.Pairs:
		return pair(v.arg(0), element(v))
	}
	return element(v)
}

// optional is the name of the wrapper that [binding.Found] gives.
const optional = "?"

// collectionMember returns a member of a library type.
func (b *Binder) collectionMember(u *unit, v *value, name string, w want) *value {
	result := binding.Other
	if v.shape != binding.Closed {
		result = u.Library.ResultOf(name)
	}
	if v.shape == binding.Wrapper {
		// Most wrappers pass every name on, so the wrapped type's own come first.
		inner := b.member(u, v.arg(0), name, w)
		wrappedHasIt := exists(inner) || inner.is(method)
		passesOn := wrappedHasIt && v.name != optional && !u.Library.IsOpaque(v.name, name)
		if result == binding.Other || passesOn {
			return inner
		}
	}
	if extension := b.extension(u, v, name, w); extension != nil {
		return extension
	}
	switch {
	case result != binding.Other && result != binding.Invokes:
		return &value{form: method, result: result, of: v, name: name}
	case v.shape == binding.Closed && u.Library.Plain != nil && u.Library.Plain(name) != nil:
		return &value{form: method, result: binding.Plainly, of: v, name: name, expr: u.Library.Plain(name), scope: scope{u: u}}
	case v.shape == binding.Table && u.Library.KeysAreMembers:
		return allOf(element(v))
	}
	if w.arity > 0 { // the library may know what it makes of its type arguments
		return &value{form: external, name: name, of: v, scope: scope{u: u}}
	}
	return &value{form: external, name: name, of: v}
}

// callMethod returns what a library method gives. given is its first argument.
func (b *Binder) callMethod(m *value, given func() *value) *value {
	switch v := m.of; m.result {
	case binding.Element:
		return element(b.filtered(v, given))
	case binding.Found:
		if v.hasShape(binding.Wrapper) {
			return element(v)
		}
		return &value{form: collection, shape: binding.Wrapper, name: optional, args: []*value{element(v)}}
	case binding.Printed:
		return scalar
	case binding.Plainly:
		return b.eval(m.scope, m.expr, asValue)
	case binding.Iterates:
		return sequence(yielded(v))
	case binding.Same:
		return b.filtered(v, given)
	case binding.Compares, binding.Itself:
		return v
	case binding.Unwrapped:
		if v.hasShape(binding.Wrapper) {
			return v.arg(0)
		}
		return v
	case binding.First:
		return v.arg(0)
	case binding.Second:
		return v.arg(-1)
	case binding.Keys:
		return sequence(b.key(v))
	case binding.Values:
		return sequence(element(v))
	case binding.Entries:
		return sequence(pair(b.key(v), element(v)))
	case binding.Computed:
		return b.returned(given())
	case binding.Mapped:
		mapped := sequence(b.returned(given()))
		if v.shape == binding.Wrapper {
			mapped.shape, mapped.name = v.shape, v.name
		}
		return mapped
	}
	return nil
}

// callback returns the function that a library method passes its elements to.
func callback(m *value) *value {
	v := m.of
	switch {
	case m.result == binding.Itself, m.result == binding.Unwrapped:
		return nil // it receives an error, or nothing
	case v.shape.IsMap() && m.result == binding.KeyFirst:
		return &value{form: function, args: []*value{v.arg(0), element(v)}}
	case v.shape.IsMap() && m.result == binding.KeyLast:
		return &value{form: function, args: []*value{element(v), v.arg(0)}}
	case v.shape.IsMap():
		return nil // languages differ over what comes first
	case m.result == binding.Folds:
		return &value{form: function, args: []*value{nil, element(v)}}
	case m.result == binding.Compares:
		return &value{form: function, args: []*value{element(v), element(v)}}
	}
	return &value{form: function, args: []*value{element(v)}}
}

// callLibrary returns what a function or type from outside the tree gives.
func (b *Binder) callLibrary(f *value, first func() *value) *value {
	given := func() *value {
		if len(f.args) > 0 {
			return f.args[0]
		}
		return first()
	}
	switch f.library() {
	case binding.Identity:
		return first()
	case binding.Produces:
		if len(f.args) > 0 {
			return f.args[0]
		}
		return b.returned(first())
	case binding.Stateful:
		return pair(given(), nil)
	case binding.Collects:
		return sequence(b.inside(first(), yielded))
	case binding.Numbers:
		return sequence(pair(scalar, b.inside(first(), yielded)))
	case binding.Wrapper:
		return &value{form: collection, shape: binding.Wrapper, name: f.name, args: []*value{given()}}
	case binding.Closed, binding.Sequence, binding.Table, binding.Pairs:
		return externalValueOf(f)
	}
	return nil
}

// stored returns what a method that adds to v takes as its nth argument.
func stored(v *value, n int) *value {
	if v.shape.IsMap() && n == 0 {
		return v.arg(0)
	}
	return element(v)
}
