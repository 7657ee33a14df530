package bind

// A trace cannot follow a value that goes where no type is known. It notes how each
// member is exposed there.

import (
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
			if e.Ways&Found != 0 && e.Library != "" {
				t.handArguments(t.memberOf(s, name), e.Library)
			}
		}
		for _, part := range s.parts {
			t.exposeInside(part, inner)
		}
	}
}

// handArguments exposes what is given to a method that a library supplies.
func (t *Trace) handArguments(method *value, library string) {
	for _, f := range options(method) {
		for n := range arity(f) {
			t.expose(t.b.parameter(f, n), Exposure{Ways: Handed, Library: library})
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
