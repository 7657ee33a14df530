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
		params := b.paramsOf(f.decl)
		i := slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == label.Name })
		if i < 0 {
			return nil
		}
		if field := params[i].Type; isOp(field, facts.Declared) || isOp(field, facts.Member) {
			return b.resolve(scope{u: f.decl.u}, field, asValue)
		}
		return nil
	}))
}
