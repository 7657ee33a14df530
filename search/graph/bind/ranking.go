package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A trial is one overload, held against the arguments of a call.
type trial struct {
	passing
	f        *value
	slots    []slot // one for each argument
	receiver *slot  // of an extension
	spreads  bool   // it takes several arguments for its last parameter, or none
	omits    bool   // it has more parameters than arguments
	// constMatters is set if the overloads differ in whether they may change their receiver.
	constMatters bool
}

// A slot is the parameter that takes one argument.
type slot struct {
	written *facts.Expr
	wanted  *value
	grade   binding.Fit
	// Of two references, one that may change its argument binds better than one that adds const.
	mayChange, addsConst bool
}

// ranked returns the functions that the call may mean, by the types of its
// arguments. What its lambdas give is worked out only if nothing else decides.
func (b *Binder) ranked(functions []*value, w want) []*value {
	if w.call.N != len(w.call.Args) || b.allSame(functions) {
		return functions
	}
	given := make([]*value, len(w.call.Args))
	for i, x := range w.call.Args {
		given[i] = b.argument(w.in, x)
	}
	functions = b.unbeaten(functions, w, given, false)
	hasLambda := slices.ContainsFunc(given, func(v *value) bool { return v.is(function) })
	if hasLambda && w.in.u.Calls.Conversions != nil && !b.allSame(functions) {
		return b.unbeaten(functions, w, given, true)
	}
	return functions
}

// argument returns the value of an argument, unless that depends on the overload.
func (b *Binder) argument(s scope, x *facts.Expr) *value {
	x = unlabelled(x)
	isDeclaredHere := isOp(x, facts.Either) && len(x.Args) == 1 && isOp(x.Args[0], facts.Argument) // out var a
	if isDeclaredHere || isOp(x, facts.Argument) {
		return nil
	}
	if v := b.eval(s, x, asValue); !v.is(null) || isNull(x) {
		return v
	}
	return nil
}

func unlabelled(x *facts.Expr) *facts.Expr {
	if isOp(x, facts.Entry) {
		return x.X
	}
	return x
}

func (b *Binder) unbeaten(functions []*value, w want, given []*value, supposing bool) []*value {
	isConst := func(f *value) bool { return f.decl.symbol().Has(facts.Const) }
	constMatters := w.in.u.Calls.Conversions != nil && slices.ContainsFunc(functions, isConst) && !all(functions, isConst)
	trials := make([]*trial, len(functions))
	for i, f := range functions {
		trials[i] = &trial{f: f, passing: passing{b: b, in: w.in, at: w.call.X.Offset(), callee: f.decl}}
		trials[i].constMatters = constMatters
		if supposing {
			trials[i].supposes = supposition{w.call, f}
		}
		trials[i].run(w.call, given)
	}
	trials = prefer(trials, func(t *trial) bool { return t.worst() != binding.Unfit })
	left := prefer(trials, func(t *trial) bool {
		return !slices.ContainsFunc(trials, func(rival *trial) bool { return rival.beats(t) })
	})
	// A prototype and its definition may write one type in two ways.
	return filter(functions, func(f *value) bool {
		return slices.ContainsFunc(left, func(t *trial) bool { return b.same(t.callee, f.decl) })
	})
}

// run grades each argument.
func (t *trial) run(call *facts.Expr, given []*value) {
	b, params, e := t.b, t.callee.symbol().Params, t.f.scope.env
	if isOp(call.X, facts.Generic) {
		e = newEnv(t.callee, b.evalAll(t.in, call.X.Args), e)
	}
	switch {
	case t.f.takesReceiverFirst() && call.N > 0:
		t.slots = append(t.slots, t.extended(given[0]))
		call, given = withoutReceiver(call), given[1:]
	case t.f.received:
		receiver := t.extended(t.f.of)
		t.receiver = &receiver
	case t.constMatters:
		t.receiver = &slot{grade: t.selfFit(call)}
	}
	t.omits = len(params) > call.N
	last := len(params) - 1
	t.spreads = last >= 0 && params[last].Variadic
	for n, x := range call.Args {
		at, label := b.position(t.callee, call, n), binding.LabelOf(x)
		mayTrail := n == call.N-1 && label == "" && given[n].is(function) && t.rules() == nil
		if mayTrail && at < last && t.fit(given[n], b.paramValue(t.callee, e, at)) == binding.Unfit {
			at = last // a lambda after the parentheses skips the parameters with defaults
		}
		s := slot{wanted: b.paramValue(t.callee, e, at)}
		if at <= last {
			s.written = params[at].Type
		}
		s.grade = t.fit(given[n], s.wanted)
		switch {
		case label != "" && label != facts.Trailing && at > last && !t.callee.u.hasLabels():
			s.grade = binding.Unfit
		case t.spreads && at == last && n == call.N-1 && isOp(s.written, facts.Each):
			s = t.orWhole(s, given[n], b.eval(scope{t.callee.u, e}, s.written.X, asValue))
		case t.rules() != nil:
			s = t.referenced(x, s)
		}
		t.slots = append(t.slots, s)
	}
}

// extended grades the receiver of an extension.
func (t *trial) extended(receiver *value) slot {
	owner := t.b.owner(t.callee)
	return slot{written: t.callee.symbol().Owner, wanted: owner, grade: t.fit(receiver, owner)}
}

// takesReceiverFirst reports whether f is an extension that is called as the static
// function which it also is.
func (f *value) takesReceiverFirst() bool {
	return f.decl.u.Calls.Conversions != nil && f.decl.isExtension() && !f.received
}

// orWhole grades the only argument for a variadic parameter, which may be the whole list.
func (t *trial) orWhole(element slot, given, list *value) slot {
	switch grade := t.fit(given, list); {
	case grade >= binding.Converts:
		t.spreads = false
		return slot{written: element.written.X, wanted: list, grade: grade}
	case grade == binding.Unfit:
		return element
	case grade != binding.Unsure && element.grade < binding.Identical && element.grade != binding.Unsure:
		return slot{grade: binding.Differs}
	}
	t.spreads = false // at best
	return slot{grade: binding.Unsure}
}

func (t *trial) worst() binding.Fit {
	grade := binding.Identical
	if t.receiver != nil {
		grade = t.receiver.grade
	}
	for _, s := range t.slots {
		grade = min(grade, s.grade)
	}
	return grade
}

// beats reports whether t is chosen over its rival whenever the rival can be called.
func (t *trial) beats(rival *trial) bool {
	ranks, extends := t.rules() != nil, t.f.received
	switch {
	case t.b.same(t.callee, rival.callee):
		return false
	case ranks && extends != rival.f.received && (extends || t.worst() >= binding.Coerced):
		return !extends // a type's own method comes first, however it fits
	}
	ours, theirs, better, surer := t.slots, rival.slots, false, false
	isAsConst := t.constMatters && t.callee.symbol().Has(facts.Const) == rival.callee.symbol().Has(facts.Const)
	if t.receiver != nil && rival.receiver != nil && !isAsConst {
		ours, theirs = append(slices.Clip(ours), *t.receiver), append(slices.Clip(theirs), *rival.receiver)
	}
	for i, our := range ours {
		their := theirs[i]
		isOther := their.grade != binding.Identical && their.grade != binding.Unsure
		isCoerced := their.grade == binding.Coerced || their.grade == binding.MayCoerce
		switch {
		case our.grade == their.grade && (our.grade == binding.Identical || t.takesAlike(our, rival, their)):
			if our.addsConst && their.mayChange {
				return false
			}
			better = better || our.mayChange && their.addsConst
		case our.grade == binding.Identical:
			better = better || isOther
			surer = surer || their.written.Qualifiers()&(facts.Reference|facts.Expiring) == 0 || their.written.Qualifiers()&facts.ReadOnly != 0
		case our.grade == binding.Converts && isCoerced && !rival.isNarrower(their, t, our, binding.Converts),
			our.grade == binding.Converts && isOther && t.isNarrower(our, rival, their, binding.Converts):
			better = true
		default:
			return false
		}
	}
	if better || t.strain() != rival.strain() {
		return better || t.strain() < rival.strain()
	}
	if surer && len(rival.callee.symbol().TypeParams) == 0 { // if the rival fitted as well, the call would be ambiguous
		return true
	}
	return ranks && t.isMoreSpecific(ours, rival, theirs)
}

// takesAlike reports whether two parameters are of one type.
func (t *trial) takesAlike(our slot, rival *trial, their slot) bool {
	if typeName(our.written) != "" && sameType(t.callee, rival.callee, our.written, their.written, false) {
		return true
	}
	return t.rules() != nil && our.wanted != nil && t.fit(their.wanted, our.wanted) == binding.Identical && rival.fit(our.wanted, their.wanted) == binding.Identical
}

// isNarrower reports whether our parameter passes for the rival's at least so well, and not the other way round.
func (t *trial) isNarrower(our slot, rival *trial, their slot, least binding.Fit) bool {
	return our.wanted != nil && rival.fit(our.wanted, their.wanted) >= least && t.fit(their.wanted, our.wanted) < least
}

// isMoreSpecific reports whether t spells out a type that its rival leaves to a type parameter.
func (t *trial) isMoreSpecific(ours []slot, rival *trial, theirs []slot) bool {
	narrower := false
	for i, our := range ours {
		if rival.isNarrower(theirs[i], t, our, binding.Identical) {
			return false
		}
		narrower = narrower || t.isNarrower(our, rival, theirs[i], binding.Identical)
	}
	return narrower
}

// strain grades what it takes for the call to fit, apart from the types of its arguments.
func (t *trial) strain() int {
	const (
		spreading = 1 << iota
		generic
		defaults
		emptyRest
		extension
	)
	s, grade := t.callee.symbol(), 0
	ranks, omits := t.rules() != nil, t.omits
	switch {
	case t.spreads && (omits || !ranks):
		grade = emptyRest
	case t.spreads:
		grade = spreading
	case omits && (!ranks || t.in.u.Calls.By == binding.ByType):
		grade = defaults
	}
	if ranks && len(s.TypeParams) > 0 {
		grade += generic
	}
	if t.callee.isExtension() && !t.f.takesReceiverFirst() {
		grade += extension
	}
	return grade
}
