package routes

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A node is one router: the call that makes it, or a function or a file whose
// routes are mounted as one.
type node = bridge.Place

func nodeOf(call bridge.Term) node { return node{File: call.File, At: call.At} }

func functionNode(s bridge.Symbol) node { return node{File: s.File, At: s.Facts().NameAt} }

func fileNode(f *bridge.File) node { return node{File: f, At: -1} }

// A standing is what a router's prefix is if nothing mounts it.
type standing uint8

const (
	untraced standing = iota // it is not even known to be a router
	part                     // unknown
	either                   // none, unless something that could not be followed is mounted
	served                   // none
)

// A trail is one way back from a value to the router that it is part of.
type trail struct {
	origin    node
	standing  standing
	framework *framework
	// steps are the calls on the way, the constructor first.
	steps []bridge.Term
	frame *bridge.Frame
}

// nearest returns the router that the value itself is.
func (t trail) nearest() node {
	if len(t.steps) == 0 {
		return t.origin
	}
	return nodeOf(t.steps[len(t.steps)-1])
}

// deepest bounds how far a value is followed.
const deepest = 24

// trace follows a value back to the routers that it may be.
func (b *builder) trace(t bridge.Term, depth int) []trail {
	if depth > deepest || !b.flow.Spend() {
		return nil
	}
	if t.Shape == facts.Result {
		return b.traceCall(t, depth)
	}
	if t.Shape != facts.Path && t.Shape != facts.Computed {
		return nil
	}
	for _, f := range b.active {
		if t.Text != "" && t.Text == f.global {
			return []trail{{standing: served, framework: f, frame: t.Frame}}
		}
		if t.Text != "" && t.Text == f.facade {
			return b.around(t, f, depth)
		}
	}
	var trails []trail
	if function, ok := t.Parameter(); ok && b.mounts[functionNode(function)] != nil {
		trails = append(trails, trail{origin: functionNode(function), standing: part, frame: t.Frame})
	}
	for _, source := range b.flow.Sources(t) {
		r, ok := b.rule(source)
		givesRouter := ok && r.does != handles
		if !source.Callback || givesRouter {
			trails = append(trails, b.trace(source, depth+1)...)
		}
	}
	return trails
}

func (b *builder) traceCall(call bridge.Term, depth int) []trail {
	for _, f := range b.active {
		for kind, list := range [...]string{served: f.apps, part: f.parts, either: f.routers} {
			if !makes(list, call) {
				continue
			}
			if isSubclass := !strings.Contains(list, call.Text); isSubclass || call.File.Has(f.markers...) {
				return []trail{{nodeOf(call), standing(kind), f, []bridge.Term{call}, call.Frame}}
			}
		}
	}
	var trails []trail
	for _, source := range b.flow.Sources(call) {
		trails = append(trails, b.trace(source, depth+1)...)
	}
	if _, isOwn := b.flow.Callee(call); isOwn || trails != nil {
		return trails
	}
	// Any other method of a router is taken to return that router.
	r, isKnown := b.rule(call)
	isStep := r.does == groups || call.Callback
	if trails = b.routerOf(call, depth); !isKnown || !isStep {
		return trails
	}
	if trails == nil {
		trails = []trail{{frame: call.Frame}}
	}
	for i := range trails {
		trails[i].steps = append(slices.Clip(trails[i].steps), call)
	}
	return trails
}

// routerOf traces the router that a call is made on.
func (b *builder) routerOf(call bridge.Term, depth int) []trail {
	if receiver := call.Receiver(); receiver.Shape != facts.Absent {
		return b.trace(receiver, depth+1)
	}
	for _, f := range b.active {
		if _, ok := f.calls[call.Text]; ok && f.implicit && call.File.Has(f.markers...) {
			return b.around(call, f, depth)
		}
	}
	return nil
}

// around traces the router that has no name, and is given by where the term stands:
// in a group's block, in a function that is called from one, or in a file that one loads.
func (b *builder) around(t bridge.Term, f *framework, depth int) []trail {
	if depth > deepest {
		return nil
	}
	for call, ok := t.File.CallAround(t.At); ok; call, ok = t.File.CallAround(call.At) {
		r, isKnown := f.calls[call.Text]
		if isKnown && r.does == handles && f.implicit {
			return nil // a call in a handler's code
		}
		isGroup := isKnown && r.does == groups
		if isGroup || makes(f.apps, call) {
			return b.traceCall(call.In(t.Frame), depth+1)
		}
	}
	function, ok := t.File.Enclosing(t.At)
	if !ok {
		return []trail{{origin: fileNode(t.File), standing: part, framework: f, frame: t.Frame}}
	}
	var trails []trail
	for _, call := range b.flow.Calls(function) {
		call.Frame = t.Frame
		if b.flow.Spend() {
			trails = append(trails, b.around(call.In(call.Enter(function)), f, depth+1)...)
		}
	}
	if trails == nil && f.facade != "" { // the framework calls it
		return []trail{{standing: served, framework: f, frame: t.Frame}}
	}
	if extended := scan.Named(function.Facts().Owner); trails == nil && extended != nil && strings.HasPrefix(extended.Name, "Rout") {
		return []trail{{standing: part, framework: f, frame: t.Frame}}
	}
	return trails
}

// A child is a router that a value holds, with what was put around it on the way.
type child struct {
	origin   node
	stripped []bridge.Term // the prefixes that are taken off a URL before it sees it
	wrappers []string
	frame    *bridge.Frame
}

// children returns the routers that a value is, wraps or holds.
func (b *builder) children(t bridge.Term, depth int) []child {
	if depth > deepest || !b.flow.Spend() {
		return nil
	}
	var found []child
	for _, tr := range b.trace(t, depth) {
		if tr.standing != untraced && tr.origin.File != nil {
			found = append(found, child{origin: tr.origin, frame: tr.frame})
		}
	}
	among := func(terms []bridge.Term) bool {
		for _, inner := range terms {
			if !inner.Callback {
				found = append(found, b.children(inner, depth+1)...)
			}
		}
		return found != nil
	}
	_, isOwn := b.flow.Callee(t)
	switch {
	case found != nil:
	case t.Shape == facts.Collection:
		among(slices.DeleteFunc(t.Items(), func(item bridge.Term) bool { return !mayHoldRouter(item) }))
	case t.Shape == facts.Path && t.Text == "ServeHTTP":
		among(t.Receiver().Items())
	case t.Shape == facts.Path:
		_ = among(t.Fields()) || among(b.flow.Sources(t))
	case t.Shape != facts.Result, isOwn && among(b.flow.Sources(t)):
	case among(t.Args()):
		for i := range found {
			if r, ok := b.rule(t); ok && r.does == strips {
				found[i].stripped = slices.Insert(found[i].stripped, 0, r.path.first(t))
			} else {
				found[i].wrappers = slices.Insert(found[i].wrappers, 0, t.Text)
			}
		}
	}
	return found
}

// mayHoldRouter keeps the search from all that an object holds beside its router.
func mayHoldRouter(item bridge.Term) bool {
	return item.Key == "" || isRouterName(item.Key) || strings.EqualFold(item.Key, "handler")
}
