package bind

// A value that goes where another is wanted takes along all that is inside it.

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// pairs returns which choices of a value go to which of those that are wanted. One that
// is known to be of some wanted type goes to no other, and one that fits none was ruled
// out by a test.
func (t *Trace) pairs(given, wanted []*value, kind facts.FlowKind) [][2]*shape {
	var named, fitting, others [][2]*shape
	for _, v := range given {
		var own [][2]*shape
		for _, w := range wanted {
			own = append(own, [2]*shape{t.shapeOf(v), t.shapeOf(w)})
		}
		if kin := filter(own, func(p [2]*shape) bool { return p[0].isA(p[1]) || kind == facts.Asserted && p[1].isA(p[0]) }); len(kin) > 0 {
			named = append(named, kin...)
			continue
		}
		others = append(others, own...)
		fitting = append(fitting, filter(own, func(p [2]*shape) bool {
			return len(given)*len(wanted) == 1 || t.fits(p[0], p[1]) || kind == facts.Asserted && t.fits(p[1], p[0])
		})...)
	}
	if len(named)+len(fitting) == 0 {
		return others
	}
	return append(named, fitting...)
}

// isA reports whether a shape is, or is declared to be, the other.
func (s *shape) isA(other *shape) bool {
	return s == other || other.is(instance) && slices.ContainsFunc(s.parts, func(p *value) bool { return p.is(instance) && p.decl == other.decl })
}

// pass follows a value to where another is wanted. beyond is what becomes of it
// where nothing is known of that.
func (t *Trace) pass(given, wanted *value, kind facts.FlowKind, beyond Exposure) {
	if !t.b.enter() {
		t.isCut = true
		return
	}
	defer t.b.leave()
	for _, pair := range t.pairs(options(given), options(wanted), kind) {
		p, q := pair[0], pair[1]
		switch {
		case p == q:
		case q.isUnknown():
			t.expose(p.value, t.exposureIn(q, beyond))
		case p.isUnknown():
			t.expose(q.value, t.originIn(p))
		case !t.passed[pair]:
			t.passed[pair] = true
			t.passShape(p, q, kind)
		}
	}
}

func (s *shape) isUnknown() bool {
	return len(s.properties) == 0 && s.isOpen && all(s.parts, func(p *value) bool { return isOpaque(p) && !p.hasShape(binding.Table) || p.is(record) })
}

func (t *Trace) passShape(p, q *shape, kind facts.FlowKind) {
	pass := func(given, wanted *value) { t.pass(given, wanted, kind, lost) }
	if p.is(instance) && q.is(instance) && p.decl == q.decl {
		for i := range max(len(p.args), len(q.args)) {
			pass(p.arg(i), q.arg(i))
		}
		return
	}
	switch has, wants := slices.Contains(p.names(), t.name), q.has(t.name); {
	case has && wants:
		t.tie(Place{}, p, q)
	case has && t.ownerIn(q, t.name) != "":
		if owner := t.ownerIn(q, t.name); t.ownerIn(p, t.name) != "" || t.isPlain(q.value) || scan.Among(owner, t.from.Objects.Shapely) {
			t.mark(p, Exposure{Ways: Handed, Library: owner})
		}
	case wants && t.ownerIn(p, t.name) != "" && t.fits(p, q):
		t.mark(q, Exposure{Ways: Found, Library: t.ownerIn(p, t.name)})
	case has && q.isOpen:
		t.mark(p, t.exposureIn(q, lost))
	case wants && p.isOpen:
		t.mark(q, t.originIn(p))
	case wants && kind == facts.Asserted:
		t.mark(q, found)
	}
	table := t.b.inside(q.value, func(v *value) *value { return v })
	for _, name := range p.names() {
		if q.has(name) {
			pass(t.memberOf(p, name), t.memberOf(q, name))
		} else if table.hasShape(binding.Table) {
			pass(t.memberOf(p, name), element(table))
		}
	}
	for _, from := range p.parts {
		for _, to := range q.parts {
			t.passInside(from, to, pass)
		}
	}
}

// passInside follows what two collections hold, or what two functions take and give.
func (t *Trace) passInside(from, to *value, pass func(given, wanted *value)) {
	switch {
	case from.is(tuple) && to.is(tuple):
		for i := range min(len(from.args), len(to.args)) {
			pass(from.args[i], to.args[i])
		}
	case holdsValues(from) && holdsValues(to):
		if pass(element(from), element(to)); from.shape.IsMap() && to.shape.IsMap() {
			pass(from.arg(0), to.arg(0))
		}
	case arity(from) >= 0 && arity(to) >= 0:
		for n := range min(arity(from), arity(to)) {
			pass(t.b.parameter(to, n), t.b.parameter(from, n))
		}
		pass(t.b.returned(from), t.b.returned(to))
	}
}

func holdsValues(v *value) bool { return v.is(tuple) || v.is(collection) && v.shape != binding.Closed }

// arity returns how many parameters a function has, or -1 for any other value.
func arity(v *value) int {
	switch {
	case v.is(function) && v.expr != nil:
		return len(v.expr.Args)
	case v.is(function):
		return len(v.args)
	case v.is(symbol) && v.decl.symbol().Kind == facts.Class:
		return len(v.decl.u.b.paramsOf(v.decl))
	case v.isFunction():
		return len(v.decl.symbol().Params)
	}
	return -1
}
