package routes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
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
		tree: tree, flow: &bridge.Flow{Tree: tree, Callers: true}, active: active, files: bridge.Scan(routerFiles(tree, active)),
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

// routerFiles returns the files that may call a router, without scanning any.
func routerFiles(tree bridge.Tree, active []*framework) []*bridge.File {
	found := map[*bridge.File]bool{}
	for _, f := range active {
		for name := range f.calls {
			for _, file := range tree.Mentioning(name, f.language) {
				if !found[file] && !file.Test && mayCall(file, f, name) {
					found[file] = true
				}
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b *bridge.File) int { return strings.Compare(a.Path, b.Path) })
}

// mayCall reports whether a file uses the framework, or else calls a method of
// this name with what looks like a path or on what is named like a router.
func mayCall(file *bridge.File, f *framework, name string) bool {
	if file.Has(f.markers...) {
		return true
	}
	for rest := file.Text; ; {
		before, after, found := strings.Cut(rest, name+"(")
		if !found {
			return false
		}
		argument := strings.TrimLeft(after, " \t\r\n")
		receiver, isMember := strings.CutSuffix(before, ".")
		hasPath := len(argument) > 1 && argument[1] == '/' && !scan.IsLetter(argument[0])
		if isMember && (hasPath || isRouterName(receiver)) {
			return true
		}
		rest = after
	}
}

// isRouterName reports whether a text ends in what routers are usually called.
func isRouterName(text string) bool {
	const longest = len("blueprint")
	text = strings.ToLower(text[max(0, len(text)-longest):])
	return slices.ContainsFunc(strings.Fields("router routes app mux server group blueprint bp fastify"), func(word string) bool {
		return strings.HasSuffix(text, word)
	})
}

func (b *builder) eachCall(visit func(bridge.Term, rule)) {
	for _, file := range b.files {
		calls := file.Detail().Calls
		for i := range calls {
			call := file.Result(&calls[i])
			if r, ok := b.rule(call); ok && !isInTest(call) {
				b.flow.Begin()
				visit(call, r)
			}
		}
	}
}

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
	r, ok := f.calls[call.Text]
	return r, ok
}

// noteMounts notes the routers and the functions that a call puts under its own.
func (b *builder) noteMounts(call bridge.Term, r rule) {
	if r.does != mounts && r.does != groups && r.does != handles {
		return
	}
	path, hasPath := b.pathOf(r, call)
	for _, t := range r.handler.items(call) {
		if isPath := hasPath && path.Contains(t.Span); isPath || t.Shape == facts.Lambda {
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
	isRouter := r.does == groups || r.does == mounts && r.middleware == ""
	if b.flow.Begin(); found == nil && isRouter {
		if function, _, ok := b.function(t, 0); ok && (r.does == groups || t.Shape == facts.Path) {
			found = []child{{origin: functionNode(function)}}
		}
	}
	for _, c := range found {
		b.mounts[c.origin] = append(b.mounts[c.origin], mount{child: c, parent: call, rule: r})
	}
	_, isOwn := b.flow.Callee(t)
	if isLost := found == nil && r.does == mounts && isRouter; isLost && (isOwn || t.Shape == facts.Path) {
		for _, tr := range b.routerOf(call, 0) {
			b.lost[tr.origin] = true
		}
	}
	return found != nil
}

// noteUse notes the middleware that a call adds to its router.
func (b *builder) noteUse(call bridge.Term, r rule) {
	mountsOne := slices.ContainsFunc(r.handler.items(call), func(t bridge.Term) bool { return b.isMounted[nodeOf(t)] })
	if r.does != guards && (r.does != mounts || mountsOne) {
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
			trails = []trail{{}}
		}
	}
	for _, p := range b.places(trails, call) {
		p.framework = cmp.Or(p.framework, b.frameworkOf(call))
		if r, ok := b.ruleIn(p.framework, call); ok && r.does == handles {
			b.registerAt(p, r, call.In(p.frame))
		}
	}
}

// frameworkOf guesses whose router a call is made on.
func (b *builder) frameworkOf(call bridge.Term) *framework {
	var found *framework
	for _, f := range slices.Backward(b.active) {
		if _, ok := f.calls[call.Text]; ok && (found == nil || call.File.Has(f.markers...)) {
			found = f
		}
	}
	return found
}

// looksRegistered reports whether a call on an unknown value must be a route's:
// a client's call has the same name and path, but takes no handler.
func (b *builder) looksRegistered(call bridge.Term, r rule) bool {
	receiver := call.Receiver()
	if receiver.Shape == facts.Absent || !call.File.Has(b.frameworkOf(call).markers...) && !isRouterName(receiver.Text) {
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
		if isKnown && (after.does != groups || after.name == "" && after.methods == "" && after.middleware == "") {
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
	if function, ok := call.Annotated(); ok {
		route.Handler = function
	} else if r.handler != "" && (handler.Shape == facts.Absent || hasPath && handler.Span == path.Span) {
		return // it reads a setting: app.get("env")
	} else {
		b.handle(&route, &p, handler)
	}
	paths := []string{""}
	if hasPath {
		paths = b.texts(path)
	}
	for _, text := range paths {
		method, text := splitMethod(text)
		at := p
		if method != "" || p.methods == nil || r.methods == "" && r.method != "" {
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

// function returns the symbol that runs for a handler, and the calls that wrap it.
func (b *builder) function(t bridge.Term, depth int) (s bridge.Symbol, wrappers []string, ok bool) {
	if depth > deepest || !b.flow.Spend() {
		return s, nil, false
	}
	switch t.Shape {
	case facts.Collection:
		if items := t.Items(); len(items) > 0 && !isOptions(t) {
			return b.function(items[len(items)-1], depth+1)
		}
	case facts.Path:
		return b.namedFunction(t, depth)
	case facts.Result:
		if scan.Among(t.Text, "as_view as_asgi bind") {
			return b.function(t.Receiver(), depth+1)
		}
		for _, argument := range slices.Backward(t.Args()) {
			if b.isWrapped(argument, depth) {
				inner, wrappers, ok := b.function(argument, depth+1)
				if isConversion := t.Text == "HandlerFunc"; !isConversion {
					wrappers = slices.Insert(wrappers, 0, t.Text)
				}
				return inner, wrappers, ok
			}
		}
		if s, ok = b.flow.Callee(t); ok { // it makes the handler
			return s, nil, true
		}
		if sources := b.flow.Sources(t); len(sources) == 1 {
			return b.function(sources[0], depth+1)
		}
	}
	return s, nil, false
}

// isWrapped reports whether an argument is the handler that its call wraps, and
// not what a call that makes a handler needs, such as a database.
func (b *builder) isWrapped(argument bridge.Term, depth int) bool {
	_, isFunction := b.flow.Callee(argument)
	name := strings.ToLower(argument.Text)
	isNamedSo := strings.Contains(name, "handl") || strings.HasSuffix(name, "view") || name == "bind"
	switch argument.Shape {
	case facts.Path:
		return isFunction || isNamedSo
	case facts.Result:
		return isNamedSo || depth < deepest && slices.ContainsFunc(argument.Args(), func(t bridge.Term) bool { return b.isWrapped(t, depth+1) })
	}
	return argument.Shape == facts.Lambda
}

func (b *builder) namedFunction(t bridge.Term, depth int) (bridge.Symbol, []string, bool) {
	if s, ok := b.flow.Callee(t); ok {
		return s, nil, true
	}
	targets := b.tree.Targets(t.File, t.At)
	if len(targets) > 0 && targets[0].Facts().Kind.IsType() {
		return targets[0], nil, true
	}
	for _, source := range b.flow.Sources(t) {
		if source.Callback {
			continue
		}
		if s, wrappers, ok := b.function(source, depth+1); ok {
			return s, wrappers, true
		}
		// A constant that wraps a function: const show = guarded(() => …)
		wrapsLambda := slices.ContainsFunc(source.Args(), func(a bridge.Term) bool { return a.Shape == facts.Lambda })
		if len(targets) > 0 && (wrapsLambda || source.Shape == facts.Lambda) {
			return targets[0], nil, true
		}
	}
	return bridge.Symbol{}, nil, false
}

// add adds a route at a path below a place, once for each of the place's methods.
func (b *builder) add(route Route, p place, path string) {
	full := join(p.prefix, path)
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

// classNamed returns the class whose file or qualified name ends as the parts do.
func (b *builder) classNamed(parts []string, language *scan.Language) (bridge.Symbol, bool) {
	var best bridge.Symbol
	shortest, tail := 0, "."+strings.Join(parts, ".")
	for _, s := range b.tree.Declaring(parts[len(parts)-1]) {
		full := "." + s.File.Deep().Package + "." + s.Facts().Name
		isClass := s.Facts().Kind.IsType() && !s.File.Test && s.File.Language.SharesNamesWith(language)
		if isClass && strings.HasSuffix(full, tail) && (best.File == nil || len(full) < shortest) {
			best, shortest = s, len(full)
		}
	}
	return best, best.File != nil
}

// ancestors returns a class with those of the project that it extends, and the names
// of all that it does, however far up.
func (b *builder) ancestors(class bridge.Symbol) (own []bridge.Symbol, names []string) {
	const most = 32
	own = []bridge.Symbol{class}
	for i := 0; i < len(own) && i < most; i++ {
		for _, base := range own[i].Facts().Bases {
			if base = scan.Named(base); base == nil {
				continue
			}
			names = append(names, base.Name)
			for _, target := range b.tree.Targets(own[i].File, base.At) {
				if target.Facts().Kind.IsType() && !slices.Contains(own, target) {
					own = append(own, target)
				}
			}
		}
	}
	return own, names
}

// members returns the symbols directly inside a class.
func members(class bridge.Symbol) []bridge.Symbol {
	var found []bridge.Symbol
	symbols := class.File.Deep().Symbols
	for i := class.Index + 1; i < len(symbols) && class.Facts().Holds(symbols[i].Start); i++ {
		if symbols[i].Parent == class.Index {
			found = append(found, bridge.Symbol{File: class.File, Index: i})
		}
	}
	return found
}
