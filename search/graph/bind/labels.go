package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// position returns the index of the parameter of d that takes the call's nth
// argument. It lies past the last if none does.
func (b *Binder) position(d decl, call *facts.Expr, n int) int {
	const none = 1 << 30
	if n < 0 || n >= len(call.Args) {
		return n
	}
	at := -1
	switch label := binding.LabelOf(call.Args[n]); {
	case d.u.hasLabels():
		if positions, _ := d.u.Calls.Place(b.paramsOf(d), call.Args); positions != nil {
			at = positions[n]
		}
	case label != "":
		at = slices.IndexFunc(b.paramsOf(d), func(p facts.Param) bool { return p.Name == label })
	case d.u.Calls.Overloads(): // the labels before it are in their places
		at = n
	default:
		for _, arg := range call.Args[:n+1] {
			if binding.LabelOf(arg) == "" {
				at++
			}
		}
	}
	if at < 0 {
		return none
	}
	return at
}

// fits reports whether the call's labels leave it open that it calls d.
func fits(d decl, call *facts.Expr) bool {
	if call == nil || call.N < 0 || !d.u.hasLabels() || !d.symbol().Kind.IsCallable() {
		return true
	}
	_, ok := d.u.Calls.Place(d.symbol().Params, call.Args)
	return ok
}

// byLabels narrows symbols of one name to those that the use fits.
func (b *Binder) byLabels(found *value, w want) *value {
	choices := found.choices()
	if !all(choices, func(v *value) bool { return v.is(symbol) && v.decl.u.hasLabels() }) {
		return found
	}
	if w.call == nil { // a property comes before a function that is not called
		return anyOf(prefer(choices, func(v *value) bool { return !v.isFunction() })...)
	}
	if left := filter(choices, func(v *value) bool { return fits(v.decl, w.call) }); len(left) > 0 {
		return anyOf(left...)
	}
	return b.misfit(found, w.call)
}

// misfit returns what a call means whose labels fit none of the symbols found. It
// is taken to be out of date, unless something unseen may be meant.
func (b *Binder) misfit(found *value, call *facts.Expr) *value {
	d := found.choices()[0].decl
	t, inTree := b.ownerType(d)
	if !inTree {
		if b.owner(d).is(null) {
			return found
		}
		return &value{form: external, name: d.symbol().ShortName(), of: b.owner(d)}
	}
	parent, _ := d.parent()
	keepsMemberwise := parent != t || len(t.symbol().Params) > 0
	if d.symbol().Kind == facts.Constructor && keepsMemberwise {
		if _, isMemberwise := d.u.Calls.Place(t.symbol().Params, call.Args); isMemberwise {
			return aliased(symbols([]decl{t}, nil))
		}
	}
	if _, outside := b.ancestry(t); len(outside) > 0 || isContract(t) {
		return doubted(found)
	}
	return found
}

// labelledField returns the field that an argument sets, whose name its label
// is. It is null for any other label.
func (b *Binder) labelledField(s scope, label *facts.Expr) *value {
	if label.X == nil {
		return nullValue
	}
	return declarations(b.takers(s, label.X.X).each(func(f *value) *value {
		if f.form != symbol {
			return nil
		}
		if field, ok := b.fieldOfParam(f.decl, b.paramsOf(f.decl), label.Name); ok || !f.decl.hasMembers() {
			return field
		}
		return b.constructedField(f, label.Name)
	}))
}

// fieldOfParam returns the field that the parameter of this name is, if d has that parameter.
func (b *Binder) fieldOfParam(d decl, params []facts.Param, name string) (field *value, ok bool) {
	i := slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == name })
	if i < 0 || !b.enter() {
		return nil, false
	}
	defer b.leave()
	if written := params[i].Type; isOp(written, facts.Declared) || isOp(written, facts.Member) {
		return b.resolve(scope{u: d.u}, written, asValue), true
	}
	t, isMember := b.ownerType(d)
	if d.hasMembers() {
		t = d
	} else if !isMember || d.symbol().Kind != facts.Constructor {
		return nil, true
	}
	return only(symbols(b.declaredMembers(t, name), nil), func(m decl) bool { return m.symbol().Has(facts.Parametric) }), true
}

// constructedField returns the field that a label sets in a call of the class t.
// One without a constructor in the tree is given one that takes its fields, as a
// data class or a model is. One that takes any labels may pass them on.
func (b *Binder) constructedField(t *value, name string) *value {
	field := only(b.member(t.decl.u, b.instanceOf(t), name, asValue), func(d decl) bool {
		return d.symbol().Kind == facts.Field && !d.isAssigned()
	})
	constructors := only(b.construction(t), func(d decl) bool { return d.symbol().Kind == facts.Constructor })
	if constructors.is(null) {
		return field
	}
	return constructors.each(func(c *value) *value {
		params := c.decl.symbol().Params
		if own, ok := b.fieldOfParam(c.decl, params, name); ok {
			return own
		}
		if slices.ContainsFunc(params, func(p facts.Param) bool { return p.Variadic }) {
			return doubted(field)
		}
		return nil
	})
}

// superParameter returns what the parameter x of a base's constructor is: a field
// if it sets one directly, and else a value of its type.
func (b *Binder) superParameter(s scope, x *facts.Expr) *value {
	parent := b.super(s, x.At)
	if !parent.is(intersection) {
		return nil
	}
	at := slices.IndexFunc(parent.args, func(v *value) bool { return v.is(instance) && v.decl.symbol().ShortName() == x.X.Name })
	if at < 0 {
		return b.member(s.u, parent, x.Name, asValue)
	}
	constructors := filter(parent.args[at].decl.children(), func(d decl) bool { return d.symbol().Kind == facts.Constructor })
	var found []*value
	for _, c := range constructors {
		params := c.symbol().Params
		if i := slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == x.Name }); i >= 0 {
			v, _ := b.fieldOfParam(c, params, x.Name)
			if !exists(v) {
				v = &value{form: deferred, expr: params[i].Type, scope: scope{u: c.u}}
			}
			if !c.symbol().Has(facts.Static) { // the unnamed one is called unless another is named
				return v
			}
			found = append(found, v)
		}
	}
	if len(constructors) == 0 { // it has a primary one
		return b.member(s.u, parent, x.Name, asValue)
	}
	return anyOf(found...)
}
