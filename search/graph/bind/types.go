package bind

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// typeIn returns the value that a symbol holds, returns or is defined as.
func (b *Binder) typeIn(d decl, e *env) *value {
	x := d.symbol().Type
	mayNameLocals := x != nil && d.symbol().Has(facts.Nested)
	if isOp(x, facts.Inferred) && d.keepsTypeToItself() {
		return nil
	}
	if isOp(x, facts.Inferred) || mayNameLocals {
		if !d.u.scanDeep() {
			return nil
		}
		x = d.u.deep.Symbols[d.i].Type
	}
	key := visit{d.u, "", d.i}
	if b.visiting[key] {
		return nil
	}
	b.visiting[key] = true
	defer delete(b.visiting, key)
	return b.eval(scope{d.u, e}, x, asValue)
}

// instanceOf returns a value of the type t. A value stands for itself.
func (b *Binder) instanceOf(t *value) *value {
	return t.each(func(t *value) *value {
		switch t.form {
		case module:
			if whole := b.whole(t); whole != nil {
				return b.instanceOf(b.content(whole))
			}
		case external:
			if u := t.scope.u; u != nil && u.Library.Plain != nil && startsUpper(t.name) && u.Library.Plain(t.name) != nil {
				return b.eval(scope{u: u}, u.Library.Plain(t.name), asValue)
			}
			if t.library() == binding.Adapts && len(t.args) > 0 {
				return sequence(b.inside(t.args[0], yielded))
			}
			return externalValueOf(t)
		case symbol:
			s := t.decl.symbol()
			if s.Has(facts.Alias) {
				return b.alias(t)
			}
			if s.Kind == facts.Module && t.decl.u.Subtypes == binding.ByShape {
				return nullValue // it adds nothing to the type of its name
			}
			if !t.decl.hasMembers() && !s.Kind.IsCallable() {
				return nil
			}
			return &value{form: instance, decl: t.decl, args: t.args}
		}
		return t
	})
}

// alias returns a value of the type that t is another name for. One whose
// members are symbols is kept, since they are found through it.
func (b *Binder) alias(t *value) *value {
	if t.decl.symbol().Body.Start > 0 {
		return &value{form: instance, decl: t.decl, args: t.args}
	}
	return b.typeIn(t.decl, newEnv(t.decl, t.args, t.scope.env))
}

// externalValueOf returns a value of a type from outside the tree.
func externalValueOf(t *value) *value {
	shape := t.library()
	if shape == binding.Identity && len(t.args) > 0 { // a smart pointer
		return t.arg(-1)
	}
	switch {
	case shape == binding.Collects, shape == binding.Yields && len(t.args) == 1:
		shape = binding.Sequence
	case shape == binding.Yields && len(t.args) == 2:
		shape = binding.Pairs
	}
	if shape.IsCollection() {
		return &value{form: collection, shape: shape, name: t.name, args: t.args}
	}
	return &value{form: externalValue, of: t, args: t.args, untraced: t.untraced || len(t.args) > 0}
}

func typeOf(v *value) *value {
	return v.each(func(v *value) *value {
		switch v.form {
		case instance:
			return &value{form: symbol, decl: v.decl, args: v.args, scope: scope{u: v.decl.u}}
		case externalValue:
			return v.of
		case symbol, intersection, collection:
			return v
		}
		return nil
	})
}

// typeName returns the last part of the name of a written type, or "".
func typeName(x *facts.Expr) string {
	switch named := scan.Named(x); {
	case named != nil:
		return named.Name
	case !isOp(x, facts.Builtin):
		return ""
	case len(x.Args) > 0:
		return x.Name + typeName(x.Args[0])
	}
	return x.Name
}
