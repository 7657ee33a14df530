package routes

import (
	"cmp"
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
		if r, ok := b.rule(source); !source.Callback || ok && r.does != handles {
			trails = append(trails, b.trace(source, depth+1)...)
		}
	}
	return trails
}

func (b *builder) traceCall(call bridge.Term, depth int) []trail {
	for _, f := range b.active {
		for kind, list := range [...]string{served: f.apps, part: f.parts, either: f.routers} {
			if makes(list, call) && (call.File.Has(f.markers...) || !strings.Contains(list, call.Text)) {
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
	if trails = b.routerOf(call, depth); !isKnown || r.does != groups && !call.Callback {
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
		if isKnown && r.does == groups || makes(f.apps, call) {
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

// A mount puts a router under another.
type mount struct {
	child
	// parent is the call that does it, or the place of a file's name.
	parent bridge.Term
	rule   rule
	// lexical is set if the parent is a name, and mounts on the router around it.
	lexical *framework
	// at is set instead of a parent where the place is known outright.
	at *place
}

// A use adds middleware to a router.
type use struct {
	call  bridge.Term
	rule  rule
	under string // the prefix that it is limited to
	names []string
}

// A place is what all that is registered on one router shares.
type place struct {
	prefix     string
	root       string // the part of the prefix that the whole application has
	middleware []string
	// limited is the middleware that applies only below some prefix.
	limited    []use
	methods    []string
	name       string // what the names of its routes begin with
	controller bridge.Term
	framework  *framework
	frame      *bridge.Frame
	standing   standing
	// replaced is set if a mount's prefix stands for the next router's own.
	replaced bool
}

// mostPlaces bounds the places of one router, which multiply with each mount above it.
const mostPlaces = 64

// places returns where the trails lead, for what is registered at a call.
func (b *builder) places(trails []trail, at bridge.Term) []place {
	var all []place
	for _, tr := range trails {
		for _, p := range b.bases(tr) {
			p.frame, p.framework, p.standing = tr.frame, cmp.Or(tr.framework, p.framework), tr.standing
			if len(tr.steps) == 0 || nodeOf(tr.steps[0]) != tr.origin {
				p = b.guarded(p, tr.origin, append(tr.steps, at)[0])
			}
			for i, step := range tr.steps {
				if r, ok := b.ruleIn(p.framework, step); ok {
					p = b.under(p, r, step.In(tr.frame))
				}
				p.replaced = false
				p = b.guarded(p, nodeOf(step), append(slices.Clip(tr.steps), at)[i+1])
			}
			all = append(all, p)
		}
	}
	return all[:min(len(all), mostPlaces)]
}

// bases returns the places where a trail's origin is mounted.
func (b *builder) bases(tr trail) []place {
	all, known := b.mounted[tr.origin]
	if !known {
		b.mounted[tr.origin] = nil // a router that is mounted on itself gains nothing
		for _, m := range b.mounts[tr.origin] {
			all = append(all, b.mountPlaces(m)...)
		}
		b.mounted[tr.origin] = all
	}
	isLost := tr.standing == either && len(b.lost) > 0 && !b.lost[tr.origin]
	switch {
	case len(all) > 0:
		return all
	case tr.standing <= part || isLost:
		return []place{{prefix: bridge.Hole}}
	}
	return []place{{}}
}

func (b *builder) mountPlaces(m mount) []place {
	if m.at != nil {
		return []place{*m.at}
	}
	b.flow.Begin()
	parent := m.parent.In(m.frame)
	var trails []trail
	if m.lexical != nil {
		trails = b.around(parent, m.lexical, 0)
	} else {
		trails = b.routerOf(parent, 0)
	}
	if trails == nil {
		trails = []trail{{frame: m.frame}}
	}
	all := b.places(trails, parent)
	for i, p := range all {
		if m.rule.does != handles { // a handler sees the whole URL
			_, hasPath := b.pathOf(m.rule, parent.In(p.frame))
			p = b.under(p, m.rule, parent.In(p.frame))
			p.replaced = hasPath && m.rule.replaces
		}
		for _, prefix := range m.stripped {
			p.prefix = join(p.prefix, b.flow.Text(prefix.In(p.frame)))
		}
		p.middleware = append(slices.Clip(p.middleware), m.wrappers...)
		all[i] = p
	}
	return all
}

// under returns the place below a call that groups or mounts.
func (b *builder) under(p place, r rule, call bridge.Term) place {
	b.flow.Begin()
	if path, ok := b.pathOf(r, call); ok && !p.replaced {
		p.prefix = join(p.prefix, b.flow.Text(path))
	}
	return b.qualified(p, r, call)
}

// qualified returns a place with all that a call adds to it, but for its path.
func (b *builder) qualified(p place, r rule, call bridge.Term) place {
	p.middleware = append(slices.Clip(p.middleware), b.middlewareOf(r, call)...)
	if methods := methodsIn(r.methods.items(call)); methods != nil {
		p.methods = methods
	}
	if name := r.name.first(call); name.Shape == facts.Literal {
		p.name += name.Text
	}
	if controller := r.controller.first(call); controller.Shape != facts.Absent {
		p.controller = controller
	}
	return p
}

// guarded adds the middleware of a router that applies to what a call registers on it.
func (b *builder) guarded(p place, router node, at bridge.Term) place {
	for _, u := range b.uses[router] {
		here, _ := at.File.Enclosing(at.At)
		there, _ := u.call.File.Enclosing(u.call.At)
		isOrdered := here == there && (u.rule.wraps || p.framework != nil && p.framework.inOrder)
		switch {
		case isOrdered && u.call.At < at.At == u.rule.wraps:
		case u.under != "":
			u.under = join(p.prefix, u.under)
			p.limited = append(slices.Clip(p.limited), u)
		default:
			p.middleware = append(slices.Clip(p.middleware), u.names...)
		}
	}
	return p
}

// pathOf returns a call's path, if it has one.
func (b *builder) pathOf(r rule, call bridge.Term) (bridge.Term, bool) {
	path := r.path.first(call)
	if path.Shape == facts.Absent || path.Shape == facts.Lambda {
		return path, false
	}
	return path, !r.optional || path.Key != "" || b.isText(path.Items())
}

// isText reports whether the first of the terms is a string, or is named like a path.
func (b *builder) isText(terms []bridge.Term) bool {
	if len(terms) == 0 {
		return false
	}
	t := terms[0]
	if t.Shape == facts.Literal || t.Shape == facts.Joined {
		return true
	}
	name := strings.ToLower(t.Text)
	isNamedSo := slices.ContainsFunc(strings.Fields("prefix path base url uri root endpoint"), func(word string) bool { return strings.HasSuffix(name, word) })
	return t.Shape == facts.Path && isNamedSo || strings.Contains(b.flow.Text(t), "/")
}

// middlewareOf names the middleware among a call's arguments.
func (b *builder) middlewareOf(r rule, call bridge.Term) []string {
	path, hasPath := b.pathOf(r, call)
	handler := r.handler.first(call)
	var names []string
	for _, t := range r.middleware.items(call) {
		isOther := hasPath && path.Contains(t.Span) || handler.Contains(t.Span) && r.does == handles
		isBlock := t.Shape == facts.Lambda && r.does == groups
		if !isOther && !isBlock && !b.isMounted[nodeOf(t)] {
			names = append(names, describe(t))
		}
	}
	return names
}

// describe names a piece of middleware in a few words.
func describe(t bridge.Term) string {
	const longest = 48
	switch source := strings.Join(strings.Fields(t.Source()), " "); {
	case t.Shape == facts.Literal:
		return t.Text
	case t.Shape == facts.Lambda:
		return "a function at " + location(t.File, t.Start)
	case len(source) > longest && t.Text != "" && scan.IsLetter(t.Text[0]):
		return t.Text + "(…)"
	default:
		return source
	}
}
