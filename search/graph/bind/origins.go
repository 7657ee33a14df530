package bind

// Of a value whose type is not known, it may still be known where it comes from.

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// An origin is the last thing that is known on the way to an unknown value.
type origin struct {
	*value
	// call is the call of it that the way leads through, or nil.
	call *facts.Expr
	// isRemote is set if the value is not that call's result, and only lies beyond it.
	isRemote bool
	// isUntyped is set, and nothing else, if the way ends at what is declared to be anything.
	isUntyped bool
}

func isUnknown(v *value) bool {
	return slices.ContainsFunc(v.choices(), func(v *value) bool { return v == nil || v.form == missing })
}

// originOf follows an expression of unknown value back, through variables and what functions return.
func (t *Trace) originOf(s scope, x *facts.Expr) (o origin) {
	const longest = 40
	for range longest {
		if x == nil || x.Op == facts.Instance && x.X == nil {
			return origin{isUntyped: true}
		}
		if x.Op == facts.Generic { // its arguments may say that it gives a type of the tree
			break
		}
		v := t.b.eval(s, x, asValue)
		switch declared := t.b.resolve(s, x, asValue); {
		case o.call != nil && v.isFunction() && !o.isRemote:
			s, x, o.call = scope{u: v.decl.u}, v.decl.writtenType(), nil
		case !isUnknown(v):
			o.value = v
			return o
		case declared.is(deferred):
			s, x = declared.scope, declared.expr
		case declared.is(symbol):
			s, x = scope{u: declared.decl.u}, declared.decl.writtenType()
		case x.Op == facts.Call, x.Op == facts.Argument && x.X.Op == facts.Call:
			if o.call, o.isRemote = x, x.Op == facts.Argument; o.isRemote {
				o.call = x.X
			}
			x = o.call.X
		default:
			x = x.X
		}
	}
	return origin{}
}

// writtenType returns what a symbol holds or returns, as a deep scan has it.
func (d decl) writtenType() *facts.Expr {
	if !d.u.scanDeep() {
		return nil
	}
	return d.u.deep.Symbols[d.i].Type
}

// isOutside reports whether a value is reached from a library or from one of the language's
// globals. Any other name that is not found may be the tree's.
func (t *Trace) isOutside(v *value) bool {
	if !v.is(external) && !v.is(externalValue) || v.root().form != external {
		return false
	}
	if root := v.root(); root.unbound {
		return t.from.Objects.IsBuiltIn(root.name) || v.is(externalValue)
	}
	return !v.root().untraced
}

// isOfLibrary reports whether a value is made by a library that has none of the tree's
// objects to give but those that it was handed.
func (t *Trace) isOfLibrary(o origin) bool {
	switch {
	case o.value == nil:
		return false
	case o.hasShape(binding.Closed), o.is(external) && o.of.hasShape(binding.Closed):
		return true
	case !t.isOutside(o.value), o.is(externalValue) && len(o.args) > 0:
		return false
	case o.call == nil:
		return true
	}
	treatment := t.from.Objects.Treats(o.call.X)
	return treatment == binding.Shows || treatment == binding.Reads
}

// mayBeData reports whether a value may have been decoded, here or by a caller.
func (t *Trace) mayBeData(o origin) bool {
	return o.isUntyped || o.call != nil && !t.isOfLibrary(o) && !o.isFunction() && !o.is(method) && !o.is(function)
}

// exposureFrom returns how the type is exposed that an unknown value is taken for.
func (t *Trace) exposureFrom(s scope, x *facts.Expr) Exposure {
	o := t.originOf(s, x)
	if o.call != nil && !o.isRemote {
		treatment := t.from.Objects.Treats(o.call.X)
		if isData := treatment == binding.Decodes || treatment == binding.Encodes && len(o.call.Args) == 0; isData && !s.u.file.Test {
			return Exposure{Ways: Found | Encoded}
		}
		if class := typeName(o.call.X); x == o.call && o.is(external) && treatment == binding.Reads && startsUpper(class) {
			return Exposure{Ways: Found, Library: t.ifKnownTo(o.value, class)}
		}
	}
	if t.isOfLibrary(o) {
		return found
	}
	return Exposure{Ways: Found | adopted}
}
