package bind

// This file follows each kind of flow that a scan notes.

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func (t *Trace) follow(s scope, flow facts.Flow, text string) {
	at := Place{s.u.file, flow.At}
	isName := strings.HasPrefix(strings.TrimLeft(text[flow.At:min(len(text), flow.At+len(t.name)+1)], "\"'`"), t.name)
	if t.steps > maxTraceSteps && !isName {
		t.isCut = true
		return
	}
	switch flow.Kind {
	case facts.Keyed, facts.Described:
		if isName {
			t.followKey(s, at, flow)
		}
	case facts.Picked:
		t.pick(s, flow)
	case facts.Tagged:
		t.isTag = t.isTag || isName && strings.IndexByte("\"'`", text[min(len(text)-1, flow.At+len(t.name)+1)]) >= 0
	case facts.Matched:
		t.expose(t.b.eval(s, flow.Value, asValue), Exposure{Ways: Found | adopted})
	case facts.Instantiated:
		t.instantiate(s, flow.Value)
	default:
		if t.give(s, flow); flow.Value == scan.Scalar && isName {
			t.followString(s, at, flow.Wanted)
		}
	}
}

func (t *Trace) pick(s scope, flow facts.Flow) {
	object := t.b.eval(s, flow.Value, asValue)
	t.expose(object, Exposure{Ways: Picked})
	if isNamed := isOp(flow.Wanted, facts.Name) || isOp(flow.Wanted, facts.Member); isNamed && isUnknown(object) {
		t.picksByTag = t.picksByTag || slices.ContainsFunc(t.b.eval(s, flow.Wanted, asValue).choices(), func(key *value) bool { return key != scalar })
	}
}

// followKey ties a key to the members of the type that its object is written for.
func (t *Trace) followKey(s scope, at Place, flow facts.Flow) {
	home := t.shapeOf(t.b.eval(s, flow.Value, asValue))
	if !slices.ContainsFunc(t.named(home), func(m property) bool { return m.Place == at }) {
		return // its name only starts like this one
	}
	if flow.Kind == facts.Described {
		t.settle(at, Declared, home)
		return
	}
	if t.settle(at, Key, home); home.isOpen { // it is spread over what may have the member
		t.site(at).Ways |= Lost
	}
	if flow.Wanted == nil {
		return
	}
	wanted, beyond := t.destination(s, flow.Wanted, true)
	for _, pair := range t.pairs([]*value{home.value}, options(wanted), facts.Given) {
		t.tie(at, pair[1])
		t.site(at).isTyped = t.site(at).isTyped || pair[1].has(t.name)
		switch owner := t.ownerIn(pair[1], t.name); {
		case pair[1].has(t.name):
		case pair[1].isOpen:
			t.site(at).add(t.exposureIn(pair[1], beyond))
		case owner != "":
			t.site(at).add(Exposure{Ways: Handed, Library: owner})
		}
	}
	for _, pair := range t.pairs([]*value{home.value}, options(t.bounded(s, flow.Wanted)), facts.Given) {
		t.tie(at, pair[1])
	}
	if len(options(wanted)) == 0 {
		t.site(at).add(beyond)
	}
}

// followString ties a string to the member that it names, where a key of its type is wanted.
func (t *Trace) followString(s scope, quote Place, wanted *facts.Expr) {
	for _, v := range options(t.b.eval(s, wanted, asValue)) {
		if !v.isKeyOf() {
			continue
		}
		for _, keyed := range options(v.arg(0)) {
			if holder := t.shapeOf(keyed); holder.has(t.name) {
				t.tie(quote, holder)
				t.site(quote).role = Use
			}
		}
	}
}

func (t *Trace) instantiate(s scope, generic *facts.Expr) {
	for i, arg := range t.b.evalAll(s, generic.Args) {
		switch named := t.b.eval(s, generic.X, asType).choices()[0]; {
		case named.is(symbol) && i < len(named.decl.symbol().TypeParams):
			if bound := t.b.eval(scope{u: named.decl.u}, named.decl.symbol().TypeParams[i].Type, asValue); bound != nil {
				t.pass(arg, bound, facts.Given, lost)
			}
		case named.is(external) && named.library() != binding.Unknown && (i == 0 || named.library() != binding.Wrapper):
		case t.from.Objects.Treats(generic.X) == binding.Encodes:
			t.expose(arg, Exposure{Ways: Found | Encoded})
		case named.is(external) && named.library() == binding.Wrapper: // a pattern for the first
			t.expose(arg, Exposure{Ways: Found | adopted})
		default:
			t.expose(arg, Exposure{Ways: Lost | Found})
		}
	}
}

func (t *Trace) give(s scope, flow facts.Flow) {
	given := t.b.eval(s, flow.Value, asValue)
	if (given == scalar || given == tagged) && !scan.Among(t.name, t.from.Objects.Members) || given.is(null) {
		return
	}
	wanted, beyond := t.destination(s, flow.Wanted, false)
	if given == nil {
		t.expose(wanted, t.exposureFrom(s, flow.Value))
		return
	}
	if wanted.is(null) {
		wanted = nil
	}
	if flow.Kind == facts.Asserted && wanted == nil {
		beyond = lost
	}
	t.pass(given, wanted, flow.Kind, beyond)
	t.pass(given, t.bounded(s, flow.Wanted), flow.Kind, Exposure{})
}
