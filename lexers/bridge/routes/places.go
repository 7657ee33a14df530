package routes

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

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
	root       string      // the part of the prefix that the whole application has
	rootedBy   bridge.Term // the call that says so
	middleware []string
	// limited is the middleware that applies only below some prefix.
	limited    []use
	methods    []string
	name       string // what the names of its routes begin with
	controller bridge.Term
	namespace  string // of the controllers that are named in strings
	framework  *framework
	frame      *bridge.Frame
	standing   standing
	// replaced is set if a mount's prefix stands for the next router's own.
	replaced bool
}

// below returns the whole of a path that is registered here.
func (p place) below(path string) string {
	if p.framework != nil && p.framework.addsNoSlash && path != "" && scan.IsLetter(path[0]) {
		return p.prefix + path
	}
	return join(p.prefix, path)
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
		p.prefix = p.below(b.flow.Text(path))
	}
	return b.qualified(p, r, call)
}

// qualified returns a place with all that a call adds to it, but for its path.
func (b *builder) qualified(p place, r rule, call bridge.Term) place {
	p.middleware = append(slices.Clip(p.middleware), b.middlewareOf(r, call)...)
	if methods := b.methodsOf(r.methods, call); methods != nil {
		p.methods = methods
	}
	if name := r.name.first(call); name.Shape == facts.Literal {
		p.name += name.Text
	}
	if controller := r.controller.first(call); controller.Shape != facts.Absent {
		p.controller = controller
	}
	if namespace := r.namespace.first(call); namespace.Shape == facts.Literal {
		p.namespace = within(p.namespace, namespace.Text)
	}
	return p
}

// methodsOf returns the HTTP methods that an argument gives, itself or through a variable.
func (b *builder) methodsOf(a arg, call bridge.Term) []string {
	var methods []string
	for _, t := range a.items(call) {
		written := []bridge.Term{t}
		if sources := b.flow.Sources(t); t.Shape == facts.Path && len(sources) == 1 && !sources[0].Callback {
			written = append(written, sources[0].Items()...)
		}
		methods = append(methods, slices.Compact(methodsIn(written))...)
	}
	return methods
}

// guarded adds the middleware of a router that applies to what a call registers on it.
func (b *builder) guarded(p place, router node, at bridge.Term) place {
	for _, u := range b.uses[router] {
		here, _ := at.File.Enclosing(at.At)
		there, _ := u.call.File.Enclosing(u.call.At)
		inOrder := p.framework != nil && p.framework.inOrder
		orderCounts := u.rule.wraps || inOrder
		isOrdered := here == there && orderCounts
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
	isNamedSo = isNamedSo && t.Shape == facts.Path
	return isNamedSo || strings.Contains(b.flow.Text(t), "/")
}

// middlewareOf names the middleware among a call's arguments.
func (b *builder) middlewareOf(r rule, call bridge.Term) []string {
	path, hasPath := b.pathOf(r, call)
	handler := r.handler.first(call)
	var names []string
	for _, t := range r.middleware.items(call) {
		isPath, isHandler := hasPath && path.Contains(t.Span), r.does == handles && handler.Contains(t.Span)
		isOther := isPath || isHandler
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
