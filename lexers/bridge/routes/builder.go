package routes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
)

// A builder finds the routes of one family of languages. It first notes which
// router is mounted on which, and then follows each registration up to its root.
type builder struct {
	tree   bridge.Tree
	flow   *bridge.Flow
	active []*framework
	files  []*bridge.File // those that may call a router

	mounts    map[node][]mount
	isMounted map[node]bool // the arguments that are routers, and so no middleware or handler
	uses      map[node][]use
	// lost holds the routers on which something is mounted that could not be followed.
	lost    map[node]bool
	mounted map[node][]place

	routes []*Route
}

func build(tree bridge.Tree, active []*framework) []*Route {
	b := &builder{
		tree: tree, flow: &bridge.Flow{Tree: tree, Callers: true}, active: active, files: bridge.Scan(slices.DeleteFunc(routerFiles(tree, active), isStandIn)),
		mounts: map[node][]mount{}, isMounted: map[node]bool{}, uses: map[node][]use{}, lost: map[node]bool{}, mounted: map[node][]place{},
	}
	b.eachCall(b.noteMounts)
	b.eachCall(b.noteUse)
	for _, f := range active {
		if f.read != nil {
			f.read(b, f)
		}
		b.readMarks(f)
	}
	b.eachCall(b.register)
	return b.routes
}

func (b *builder) eachCall(visit func(bridge.Term, rule)) {
	for _, file := range b.files {
		calls := file.Detail().Calls
		for i := range calls {
			call := file.Result(&calls[i])
			r, ok := b.rule(call)
			if !ok || isInTest(call) || r.does == handles && isLookup(call, r) {
				continue
			}
			for _, turn := range b.flow.Turns(call) {
				b.flow.Begin()
				visit(turn, r)
			}
		}
	}
}

// isStandIn reports whether a file's routes are those of a server that tests talk to.
func isStandIn(f *bridge.File) bool { return isBelow(f, "fixtures testdata mocks __mocks__") }

func isInTest(t bridge.Term) bool {
	s, ok := t.File.Enclosing(t.At)
	return ok && s.Facts().Has(facts.Test)
}

// rule returns what a call does if it is made on a router, by the framework
// that its file names, or else by any.
func (b *builder) rule(call bridge.Term) (found rule, ok bool) {
	for _, f := range b.active {
		if r, has := f.calls[call.Text]; has && call.Shape == facts.Result {
			if len(b.active) == 1 || call.File.Has(f.markers...) {
				return r, true
			}
			if !ok {
				found, ok = r, true
			}
		}
	}
	return found, ok
}

// ruleIn is rule for a router whose framework may be known.
func (b *builder) ruleIn(f *framework, call bridge.Term) (rule, bool) {
	if f == nil {
		return b.rule(call)
	}
	if r, ok := f.calls[call.Text]; ok {
		return r, true
	}
	// A project's subclass of a router takes that router's arguments.
	for base := range strings.FieldsSeq(f.apps + " " + f.parts) {
		if r, ok := f.calls[base]; ok && makes(base, call) {
			return r, true
		}
	}
	return rule{}, false
}

// noteMounts notes the routers and the functions that a call puts under its own.
func (b *builder) noteMounts(call bridge.Term, r rule) {
	if r.does != mounts && r.does != groups && !r.takesRouter {
		return
	}
	path, hasPath := b.pathOf(r, call)
	for _, t := range r.handler.items(call) {
		isPath := hasPath && path.Contains(t.Span)
		if isPath || t.Shape == facts.Lambda {
			continue
		}
		alternatives := []bridge.Term{t}
		if _, isParameter := t.Parameter(); isParameter && r.does == mounts {
			alternatives = b.flow.Sources(t)
		}
		for _, one := range alternatives {
			b.flow.Begin()
			if b.noteMount(call, r, one) {
				b.isMounted[nodeOf(t)] = true
			}
		}
	}
}

// noteMount notes the routers that one value is, and reports whether it is any.
func (b *builder) noteMount(call bridge.Term, r rule, t bridge.Term) bool {
	var found []child
	if r.does != groups {
		found = b.children(t, 0)
	}
	// Where an argument can be neither a handler nor middleware, a function is a router.
	onlyMounts := r.does == mounts && r.middleware == ""
	isRouter := r.does == groups || onlyMounts
	if b.flow.Begin(); found == nil && isRouter {
		takesFunction := r.does == groups || t.Shape == facts.Path
		if function, _, ok := b.function(t, 0); ok && takesFunction {
			found = []child{{origin: functionNode(function), frame: t.Frame}}
		}
	}
	for _, c := range found {
		b.mounts[c.origin] = append(b.mounts[c.origin], mount{child: c, parent: call, rule: r})
	}
	_, isOwn := b.flow.Callee(t)
	mayBeOwn := isOwn || t.Shape == facts.Path
	if found == nil && onlyMounts && mayBeOwn {
		for _, tr := range b.routerOf(call, 0) {
			b.lost[tr.origin] = true
		}
	}
	return found != nil
}

// noteUse notes the middleware that a call adds to its router.
func (b *builder) noteUse(call bridge.Term, r rule) {
	mountsOne := slices.ContainsFunc(r.handler.items(call), func(t bridge.Term) bool { return b.isMounted[nodeOf(t)] })
	mountsNone := r.does == mounts && !mountsOne
	if r.does != guards && !mountsNone {
		return
	}
	u := use{call: call, rule: r, names: b.middlewareOf(r, call)}
	if function, ok := call.Annotated(); ok {
		u.names = []string{function.Facts().ShortName()}
	}
	if path, ok := b.pathOf(r, call); ok {
		u.under = strings.TrimRight(b.flow.Text(path), "/*")
	}
	var noted []node
	for _, tr := range b.routerOf(call, 0) {
		if router := tr.nearest(); router.File != nil && !slices.Contains(noted, router) {
			noted, b.uses[router] = append(noted, router), append(b.uses[router], u)
		}
	}
}

// register adds the routes of one call.
func (b *builder) register(call bridge.Term, r rule) {
	if r.does != handles || b.isMounted[nodeOf(r.handler.first(call))] {
		return
	}
	trails := b.routerOf(call, 0)
	if !slices.ContainsFunc(trails, func(tr trail) bool { return tr.standing != untraced }) {
		if !b.looksRegistered(call, r) {
			return
		}
		if trails == nil {
			trails = []trail{{frame: call.Frame}}
		}
	}
	for _, p := range b.places(trails, call) {
		p.framework = cmp.Or(p.framework, b.frameworkOf(call))
		if r, ok := b.ruleIn(p.framework, call); ok && r.does == handles {
			b.registerAt(p, r, call.In(p.frame))
		}
	}
}

// isLookup reports whether a call has too few arguments to be a route's, as
// headers.get("a") has. It saves following the receiver of each.
func isLookup(call bridge.Term, r rule) bool {
	if len(call.Call.Args) > 1 || r.handler == "" || r.path == "" {
		return false
	}
	only := arg("last").first(call)
	_, decorates := call.Annotated()
	isChained := r.optional && call.Receiver().Shape == facts.Result // route("/a").get(show)
	return !decorates && !isChained && only.Shape != facts.Lambda && !isOptions(append(call.Args(), only)[0])
}

// frameworkOf guesses whose router a call is made on.
func (b *builder) frameworkOf(call bridge.Term) *framework {
	var found *framework
	for _, f := range slices.Backward(b.active) {
		isBetter := found == nil || call.File.Has(f.markers...)
		if _, ok := f.calls[call.Text]; ok && isBetter {
			found = f
		}
	}
	return found
}

// looksRegistered reports whether a call on an unknown value must be a route's:
// a client's call has the same name and path, but takes no handler.
func (b *builder) looksRegistered(call bridge.Term, r rule) bool {
	receiver := call.Receiver()
	mayBeRouter := call.File.Has(b.frameworkOf(call).markers...) || isRouterName(receiver.Text)
	if receiver.Shape == facts.Absent || !mayBeRouter {
		return false
	}
	_, path := splitMethod(b.flow.Text(r.path.first(call)))
	if _, isOwn := b.flow.Callee(call); isOwn || !strings.HasPrefix(path, "/") {
		return false
	}
	handler := r.handler.first(call)
	_, decorates := call.Annotated()
	_, _, isFunction := b.function(handler, 0)
	return decorates || isFunction || handler.Shape == facts.Lambda
}

// splitMethod takes "GET /a" apart.
func splitMethod(text string) (method, path string) {
	if method, path, ok := strings.Cut(text, " "); ok && IsMethod(method) {
		return method, strings.TrimSpace(path)
	}
	return "", text
}

func (b *builder) registerAt(p place, r rule, call bridge.Term) {
	b.flow.Begin()
	p = b.qualified(p, r, call)
	span := call.Span
	for next, ok := call.Next(); ok; next, ok = next.Next() {
		after, isKnown := b.ruleIn(p.framework, next)
		addsNothing := after.name == "" && after.methods == "" && after.middleware == ""
		beginsAnother := after.does != groups || addsNothing
		if isKnown && beginsAnother {
			break
		}
		p, span.End = b.qualified(p, after, next), next.End
	}
	if r.expand != nil {
		r.expand(b, call, p)
		return
	}
	route := Route{File: call.File, At: call.At, Span: span}
	path, hasPath := b.pathOf(r, call)
	handler := r.handler.first(call)
	if applied := call.File.Detail().GroupOpening(call.End); r.handler == "" && applied != nil && applied.Bracket == facts.Parens {
		handler = call.With(call.File.Values().In(applied.Inside)) // a decorator that is called: get("/a")(show)
	}
	isPath := hasPath && handler.Span == path.Span
	lacksHandler := handler.Shape == facts.Absent || isPath
	if function, ok := call.Annotated(); ok {
		route.Handler = function
	} else if r.handler != "" && lacksHandler {
		return // it reads a setting: app.get("env")
	} else {
		b.handle(&route, &p, handler)
	}
	paths := []string{""}
	if hasPath {
		paths = b.texts(path)
	}
	for _, text := range paths {
		if text == bridge.Hole && route.Handler.File == nil && r.handler == "" {
			continue // a helper that makes decorators: nothing of a route is known
		}
		method, text := splitMethod(text)
		at := p
		isFixed := r.methods == "" && r.method != ""
		if method != "" || p.methods == nil || isFixed {
			at.methods = strings.Fields(cmp.Or(method, r.method))
		}
		b.add(route, at, text)
	}
}

// texts returns the strings that a term is, which may be a list of them.
func (b *builder) texts(t bridge.Term) []string {
	var texts []string
	for _, item := range t.Items() {
		texts = append(texts, b.flow.Text(item))
	}
	return texts
}

// handle gives a route the handler that a term names, and the place what wraps it.
func (b *builder) handle(route *Route, p *place, handler bridge.Term) {
	function, wrappers, _ := b.function(handler, 0)
	route.Handler, route.written = function, handler
	p.middleware = append(slices.Clip(p.middleware), wrappers...)
}

// add adds a route at a path below a place, once for each of the place's methods.
func (b *builder) add(route Route, p place, path string) {
	full := p.below(path)
	if !p.framework.keepsSlash {
		full = strings.TrimSuffix(full, "/")
	}
	route.Pattern, route.Middleware = tidy(canonical(full)), p.middleware
	route.isExactly = strings.HasSuffix(full, "{$}")
	for _, u := range p.limited {
		if strings.HasPrefix(full+"/", strings.TrimSuffix(u.under, "/")+"/") {
			route.Middleware = append(slices.Clip(route.Middleware), u.names...)
		}
	}
	if route.name == "" {
		route.name = p.name
	}
	if p.framework.finish != nil && !p.framework.finish(b, &route, p) {
		return
	}
	if len(p.methods) == 0 {
		p.methods = []string{Any}
	}
	for _, method := range p.methods {
		one := route
		one.Method = cmp.Or(route.Method, method)
		b.routes = append(b.routes, &one)
	}
}

func location(f *bridge.File, at int) string { return fmt.Sprintf("%s:%d", f.Path, f.Line(at)) }
