package bind

import (
	"cmp"
	"slices"

	"code-mcp/lexers/facts"
)

func labelOf(argument *facts.Expr) string {
	if argument == nil || argument.Op != facts.Entry {
		return ""
	}
	return argument.Name
}

func isRequired(p facts.Param) bool { return !p.Optional && !p.Variadic }

// place returns the parameter of each argument, in a language whose labels come
// in the order of the parameters. It fails if they do not fit.
func place(params []facts.Param, args []*facts.Expr) (positions []int, fits bool) {
	next := 0
	for i, arg := range args {
		var at int
		switch label := labelOf(arg); {
		case label == "" && i > 0 && params[next-1].Variadic:
			positions = append(positions, next-1)
			continue
		case label == facts.Trailing:
			at = trailingParam(params[next:], args[i+1:])
		default:
			at = slices.IndexFunc(params[next:], func(p facts.Param) bool { return p.Name == cmp.Or(label, facts.NoLabel) })
		}
		if at < 0 || slices.ContainsFunc(params[next:next+at], isRequired) {
			return nil, false
		}
		positions, next = append(positions, next+at), next+at+1
	}
	return positions, !slices.ContainsFunc(params[next:], isRequired)
}

// trailingParam returns the parameter that takes a closure without a label,
// given the closures after it.
func trailingParam(params []facts.Param, later []*facts.Expr) int {
	if len(later) > 0 {
		params = params[:max(0, slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == labelOf(later[0]) }))]
	}
	if at := slices.IndexFunc(params, isRequired); at >= 0 {
		return at
	}
	if at := slices.IndexFunc(params, func(p facts.Param) bool { return p.Type != nil && p.Type.Op == facts.Func }); at >= 0 {
		return at
	}
	return len(params) - 1
}

// position returns the index of the parameter of d that takes the call's nth
// argument. It lies past the last if none does.
func (b *Binder) position(d decl, call *facts.Expr, n int) int {
	const none = 1 << 30
	if n < 0 || n >= len(call.Args) {
		return n
	}
	at := -1
	switch label := labelOf(call.Args[n]); {
	case d.u.rules.Labels:
		if positions, _ := place(b.paramsOf(d), call.Args); positions != nil {
			at = positions[n]
		}
	case label != "":
		at = slices.IndexFunc(b.paramsOf(d), func(p facts.Param) bool { return p.Name == label })
	default:
		for _, arg := range call.Args[:n+1] {
			if labelOf(arg) == "" {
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
	if call == nil || call.N < 0 || !d.u.rules.Labels || !d.symbol().Kind.IsCallable() {
		return true
	}
	_, ok := place(d.symbol().Params, call.Args)
	return ok
}

// byLabels narrows symbols of one name to those that the use fits. A call that
// fits none is taken to be out of date, unless something unseen may be meant.
func (b *Binder) byLabels(found *value, w want) *value {
	choices := found.choices()
	if slices.ContainsFunc(choices, func(v *value) bool { return !v.is(symbol) || !v.decl.u.rules.Labels }) || len(choices) == 0 {
		return found
	}
	if w.call == nil { // a property comes before a function that is not called
		return anyOf(keep(choices, func(v *value) bool { return !v.decl.symbol().Kind.IsCallable() })...)
	}
	if left := slices.DeleteFunc(slices.Clone(choices), func(v *value) bool { return !fits(v.decl, w.call) }); len(left) > 0 {
		return anyOf(left...)
	}
	d := choices[0].decl
	t, inTree := b.ownerType(d)
	if !inTree {
		if b.owner(d).is(null) {
			return found
		}
		return &value{form: outsider, name: d.symbol().ShortName(), of: b.owner(d)}
	}
	if parent, _ := d.parent(); d.symbol().Kind == facts.Constructor && (parent != t || len(t.symbol().Params) > 0) {
		if _, isUnwritten := place(t.symbol().Params, w.call.Args); isUnwritten {
			return aliased(symbols([]decl{t}, nil))
		}
	}
	if _, outside := b.ancestry(t); len(outside) > 0 || isContract(t) {
		return doubted(found)
	}
	return found
}

// takers returns what takes the arguments of a call.
func (b *Binder) takers(s scope, call *facts.Expr) *value {
	return b.callees(s, call)[0].each(func(f *value) *value { return b.initializer(f, want{use: useCall, call: call, in: s}) })
}

// labelledField returns the field that an argument sets, whose name its label
// is. It is null for any other label.
func (b *Binder) labelledField(s scope, label *facts.Expr) *value {
	if label.X == nil {
		return nullValue
	}
	call := label.X.X
	found := b.takers(s, call).each(func(f *value) *value {
		if f.form != symbol {
			return nil
		}
		params := b.paramsOf(f.decl)
		i := slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == label.Name })
		if i < 0 || params[i].Type == nil || params[i].Type.Op != facts.Declared && params[i].Type.Op != facts.Member {
			return nil
		}
		return b.resolve(scope{u: f.decl.u}, params[i].Type, asValue)
	})
	return only(found, func(decl) bool { return true })
}
