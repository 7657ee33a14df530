package bind

// A trace cannot follow a value that goes where no type is known. It notes how each
// member is exposed there, and from that, what else may still stand for it.

import (
	"cmp"
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// An Exposure is what becomes of a member where it cannot be followed.
type Exposure struct {
	Ways Ways
	// Library is something from outside the tree that may read or give it by its name.
	Library string
}

// Ways are the ways in which a member is exposed.
type Ways uint16

// The ways.
const (
	Lost    Ways = 1 << iota // its object goes where its type is forgotten
	Found                    // its object may come from there
	Shown                    // it is printed, or compared in a test
	Picked                   // it may be asked for by a computed name
	Encoded                  // it is sent or stored under its name
	Handed                   // its object is given to a library, which may give it back
	tested                   // the same, by a test

	// The binder has failed at one end of a flow, so that the other end bears no mark.
	strayed // its object goes where any type may be written
	adopted // a value of any type is taken for its object
)

var (
	lost  = Exposure{Ways: Lost}
	found = Exposure{Ways: Found}
)

func (e *Exposure) add(other Exposure) {
	if e.Ways |= other.Ways; e.Library == "" || other.Library != "" && other.Library < e.Library {
		e.Library = other.Library
	}
}

type exposing struct {
	*shape
	Exposure
}

func (t *Trace) mark(s *shape, e Exposure) {
	t.tie(Place{}, s)
	for _, m := range t.named(s) {
		if e.Ways&Encoded != 0 && kindsOf(t.memberOf(s, t.name)) == callable {
			e.Ways &^= Encoded
		}
		if m.isInner {
			e.Library = ""
		}
		t.site(m.Place).add(e)
	}
}

// expose marks the members of a value, and of all that can be reached from it.
func (t *Trace) expose(v *value, e Exposure) {
	if e.Ways == 0 {
		return
	}
	if !t.b.enter() {
		t.isCut = true
		return
	}
	defer t.b.leave()
	for _, choice := range options(v) {
		s := t.shapeOf(choice)
		if t.exposed[exposing{s, e}] {
			continue
		}
		t.exposed[exposing{s, e}] = true
		inner := e
		if e.Ways&tested != 0 && choice.is(instance) && choice.decl.symbol().Kind == facts.Class {
			inner.Library = "" // a test's tools are not written for the class
		}
		if s.has(t.from.Objects.Encoder) {
			inner.Ways &^= Encoded // it says itself what is
		}
		t.mark(s, inner)
		if inner.Ways &^= Picked; !choice.is(record) && !holdsValues(choice) {
			inner.Library = "" // what else a type leads to is no business of a library's
		}
		if choice.is(instance) && choice.decl.symbol().Kind == facts.Class {
			inner.Ways &^= strayed | adopted
		}
		for _, name := range s.names() {
			t.expose(t.memberOf(s, name), inner)
		}
		for _, part := range s.parts {
			t.exposeInside(part, inner)
		}
	}
}

func (t *Trace) exposeInside(part *value, e Exposure) {
	if holdsValues(part) || part.is(externalValue) {
		for _, arg := range part.args {
			t.expose(arg, e)
		}
	}
	if e = (Exposure{Ways: e.Ways & (Lost | Found | Handed)}); arity(part) < 0 || e.Ways == 0 {
		return
	}
	t.expose(t.b.returned(part), e)
	if e.Ways&(Lost|Found) != Lost|Found {
		e.Ways = e.Ways&^Handed ^ (Lost | Found) // its arguments come from where it goes
	}
	for n := range arity(part) {
		t.expose(t.b.parameter(part, n), e)
	}
}

// destination returns the value that is wanted, and what becomes of one that goes there
// as far as its type is not known.
func (t *Trace) destination(s scope, wanted *facts.Expr, isKey bool) (*value, Exposure) {
	v, argument, isResult := t.b.eval(s, wanted, asValue), wanted, false
	for argument != nil && argument.Op != facts.Argument && (argument.At == 0 || argument.Op == facts.Instance) {
		if isResult = isResult || argument.Op == facts.Call; argument.Op == facts.Both {
			argument = argument.Args[0]
		} else {
			argument = argument.X
		}
	}
	if !isOp(argument, facts.Argument) {
		if isOp(argument, facts.Member) && (v.is(null) || t.b.resolve(s, argument, asValue) == nil) {
			return v, Exposure{Ways: Lost | strayed}
		}
		return v, lost
	}
	call := argument.X
	overloads := t.overloads(s, call)
	if len(overloads) > 1 {
		var each []*value
		for _, f := range overloads {
			each = append(each, t.b.eval(scope{s.u, &env{supposes: supposition{call, f}}}, wanted, asValue))
		}
		v = anyOf(each...)
	}
	callee := overloads[0]
	if callee.is(intersection) {
		callee = callee.arg(0)
	}
	switch isOfCollection := callee.is(method) || callee.is(external) && callee.of.is(collection); {
	case callee.is(method) && callee.result == binding.Mapped && isResult:
		return v, Exposure{} // the binder knows what the call gives
	case isOfCollection && !isResult && callee.result != binding.Folds && holdsValues(callee.of):
		if callee.result == binding.Stores || wanted != argument {
			return v, lost
		}
		return anyOf(v, callee.of, element(callee.of)), lost // concat, includes
	case callee.isFunction() && v == nil && takesKnownType(callee.decl, argument.N):
		return v, Exposure{Ways: Lost | strayed}
	case isOfCollection && !callee.of.hasShape(binding.Closed), callee != nil && !callee.is(external) && !callee.is(externalValue):
		return v, lost
	}
	switch t.from.Objects.Treats(call.X) {
	case binding.Shows:
		return v, Exposure{Ways: Shown}
	case binding.Enumerates:
		return v, Exposure{Ways: Picked | Lost, Library: t.descriptorOf(argument, wanted)}
	case binding.Encodes:
		if !s.u.file.Test && !t.isInMessage(s.u, call) {
			return v, Exposure{Ways: Encoded | Shown}
		}
		return v, Exposure{Ways: Shown}
	case binding.Keeps:
		if isOp(call.X, facts.Generic) { // its arguments say what is wanted
			return v, Exposure{Ways: Lost | strayed}
		}
	case binding.Reads:
		library, isOutside := t.libraryOf(s, call.X)
		if !isOutside {
			return v, Exposure{Ways: Lost | strayed}
		}
		if isResult && !isKey {
			library = ""
		}
		if s.u.file.Test {
			return v, Exposure{Ways: Lost | tested, Library: library}
		}
		return v, Exposure{Ways: Lost | Handed, Library: library}
	}
	return v, lost
}

// overloads returns each description of what takes the arguments of a call.
func (t *Trace) overloads(s scope, call *facts.Expr) []*value {
	described := t.b.callees(s, call)
	if len(described) == 1 {
		described = signatures(t.b.takers(s, call), call)
	}
	if len(described) == 1 {
		return described[0].choices()[:1]
	}
	return described
}

// takesKnownType reports whether a parameter's type says more than that it may be anything.
func takesKnownType(f decl, n int) bool {
	params := f.symbol().Params
	if n >= len(params) && (len(params) == 0 || !params[len(params)-1].Variadic) {
		return true // the type that it is declared with has more
	}
	written := params[min(n, len(params)-1)].Type
	return written != nil && written.X != nil && !f.isTypeParam(typeName(written)) && !isOp(written, facts.Each)
}

// isInMessage reports whether a call stands among the arguments of one that only shows them.
func (t *Trace) isInMessage(u *unit, call *facts.Expr) bool {
	return slices.ContainsFunc(u.deep.Detail.Calls, func(outer facts.CallSite) bool {
		return outer.List.Holds(call.X.Offset()) && t.from.Objects.Treats(outer.Expr.X) == binding.Shows
	})
}

// descriptorOf names the function that is given an object, and reads more than its first argument.
func (t *Trace) descriptorOf(argument, wanted *facts.Expr) string {
	if argument.N == 0 || wanted != argument || !t.knows(nil, "") {
		return ""
	}
	return typeName(argument.X.X)
}

// libraryOf reports whether a callee is reached from outside the tree, and returns its
// name if that library may know the traced one.
func (t *Trace) libraryOf(s scope, callee *facts.Expr) (name string, isOutside bool) {
	o := t.originOf(s, callee)
	if !t.isOutside(o.value) || t.isPlain(o.value) || o.call != nil && !t.isOfLibrary(o) {
		return "", false
	}
	return t.ifKnownTo(o.value, cmp.Or(typeName(callee), o.root().name)), true
}

// ifKnownTo returns a name for a value from outside the tree, or "" if its library
// does not have the traced name.
func (t *Trace) ifKnownTo(v *value, name string) string {
	root, path := v.root(), ""
	if root.scope.u == nil {
		return ""
	}
	if !root.unbound {
		path = root.name
	}
	if t.isPlain(v) && !t.isBuiltIn(v, t.name) || !t.knows(root.scope.u.file, path) {
		return ""
	}
	return name
}

func (s *shape) isTable() bool {
	return slices.ContainsFunc(s.parts, func(p *value) bool { return p.hasShape(binding.Table) })
}

// exposureIn returns what becomes of a member that a wanted shape may have unseen.
func (t *Trace) exposureIn(wanted *shape, beyond Exposure) Exposure {
	if wanted.isTable() {
		return Exposure{Ways: Lost | Picked}
	}
	if wanted.is(externalValue) {
		return Exposure{Ways: Lost, Library: t.ifKnownTo(wanted.value, wanted.of.name)}
	}
	return beyond
}

// originIn returns how a member is exposed that a given shape may have unseen.
func (t *Trace) originIn(given *shape) Exposure {
	if given.is(externalValue) && !given.untraced {
		return Exposure{Ways: Found, Library: t.ifKnownTo(given.value, given.of.name)}
	}
	if given.isTable() {
		return Exposure{Ways: Found | adopted | Picked}
	}
	return Exposure{Ways: Found | adopted}
}

// IsWhole reports whether no flow was too much work to follow.
func (t *Trace) IsWhole() bool { return !t.isCut }

// Role returns what a place was found to be.
func (t *Trace) Role(at Place) SiteRole {
	if s := t.sites[at]; s != nil {
		return s.role
	}
	return Unseen
}

// MayBeData reports whether the receiver of an open use may be data from outside the program.
func (t *Trace) MayBeData(at Place) bool { return t.site(at).mayBeData }

// IsTag reports whether the name is also one of the strings of an enum or a union, and no such
// string is seen to pick a member of an unknown value.
func (t *Trace) IsTag() bool { return t.isTag && !t.picksByTag }

// Close says that an open use is known to be of the members that it is tied to.
func (t *Trace) Close(at Place) { t.site(at).role = Use }

// A Kin is the places that must keep one name.
type Kin struct {
	t     *Trace
	sites []*site
	root  *site
	Exposure
}

// KinOf returns the places that are tied to one.
func (t *Trace) KinOf(at Place) *Kin {
	k := &Kin{t: t, root: t.site(at).root()}
	for _, s := range t.sites {
		if s.root() == k.root {
			k.sites = append(k.sites, s)
			k.add(s.Exposure)
		}
	}
	return k
}

// Has reports whether a place is one of them.
func (k *Kin) Has(at Place) bool { return k.t.sites[at] != nil && k.t.sites[at].root() == k.root }

// HasRole reports whether one of them has a role.
func (k *Kin) HasRole(role SiteRole) bool {
	return slices.ContainsFunc(k.sites, func(s *site) bool { return s.role == role })
}

// Offers reports whether one of the types or objects that have the member has this one too.
func (k *Kin) Offers(name string) bool {
	return slices.ContainsFunc(k.sites, func(s *site) bool {
		return slices.ContainsFunc(s.holders, func(holder *shape) bool { return holder.has(name) })
	})
}

// MayMeet reports whether the member or key at a place, which is not one of them, may stand
// for one where the flows could not be followed, or one of them for it. With blind, that
// may be anywhere.
func (k *Kin) MayMeet(at Place, blind bool) bool {
	other := k.t.sites[at]
	k.t.b.steps = 0
	return slices.ContainsFunc(k.sites, func(own *site) bool {
		return own.home != nil && (k.t.mayStandFor(own, other, blind) || k.t.mayStandFor(other, own, blind))
	})
}

// mayStandFor reports whether the object with one member may be taken for that with another.
func (t *Trace) mayStandFor(given, wanted *site, blind bool) bool {
	isHidden := func(s *site) bool { return all(t.named(s.home), func(m property) bool { return m.isInner }) }
	mayArrive := blind || given.Ways&Lost != 0 && wanted.Ways&Found != 0 || given.Ways&strayed != 0 && wanted.role == Declared ||
		wanted.Ways&adopted != 0 && !given.isTyped
	if given.role != Key || wanted.role != Declared {
		return mayArrive && !isHidden(given) && !isHidden(wanted) &&
			slices.ContainsFunc(given.holders, func(holder *shape) bool { return t.fits(holder, wanted.home) })
	}
	// A key of no known type is there for whoever takes its object, be that a test that holds
	// a part of an object against the whole, or code that is not seen.
	isLoose := !given.isTyped && given.Ways&(Lost|Handed|tested) == Lost || given.Ways == 0 && given.isAlone
	isLoose = isLoose && !wanted.home.is(symbol) // an enum, or a class itself
	return (mayArrive || isLoose) && (given.File.Test || !isHidden(wanted)) && slices.ContainsFunc(wanted.holders, func(holder *shape) bool {
		isWhole := t.fits(given.home, holder) && slices.ContainsFunc(holder.properties, func(m property) bool { return !m.isOptional })
		return isWhole || given.home.resembles(holder) && !t.differ(given.home, holder, t.name)
	})
}

// IsAlone reports whether no other type or object has a member of the name.
func (k *Kin) IsAlone() bool {
	for _, s := range k.t.sites {
		if (s.role == Declared || s.role == Key) && s.root() != k.root {
			return false
		}
	}
	return true
}

// MayBeMeantBy reports whether a use that stands for no symbol may still reach the member:
// it is of a table that the member's object may be, or of a type without a name that
// only a dependency leads to.
func (k *Kin) MayBeMeantBy(m Meaning) bool {
	if followed, ok := m.Followed(); ok && m.IsUnknown() {
		return slices.ContainsFunc(followed.found.choices(), func(v *value) bool { return v.is(deferred) && !v.scope.u.file.Installed() })
	}
	return k.Ways&Picked != 0 && slices.ContainsFunc(m.found.choices(), func(v *value) bool { return v.is(intersection) })
}
