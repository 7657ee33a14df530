package routes

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A request is a place that asks for a URL, with the routes that fit it best.
type request struct {
	bridge.End
	routes []*Route
}

// A sender describes a library's function that sends a request.
type sender struct {
	method       string // if its arguments name none
	url, methods arg
}

// urlOf returns a call's URL. An option counts only if none stands in its
// position, since a body may have a key of the same name.
func (s sender) urlOf(call bridge.Term) bridge.Term {
	position, _, _ := strings.Cut(string(s.url), " ")
	if url := arg(position).first(call); url.Shape != facts.Absent && url.Shape != facts.Collection && url.Shape != facts.Lambda {
		return url
	}
	return s.url.first(call)
}

// senderOf returns what a function of this name does with its arguments. Clients
// agree so well on these names that none is described by itself.
func senderOf(call bridge.Term) (sender, bool) {
	name := strings.ToLower(call.Text)
	for _, suffix := range []string{"async", "fromjson", "asjson", "json", "form", "forobject", "forentity", "string"} {
		name = strings.TrimSuffix(name, suffix)
	}
	const options = " url uri path endpoint"
	switch name = strings.TrimPrefix(name, "$"); name {
	case "get", "post", "put", "patch", "delete", "head", "options":
		return sender{method: strings.ToUpper(name), url: "0" + options}, true
	case "del":
		return sender{method: "DELETE", url: "0" + options}, true
	case "fetch", "usefetch", "uselazyfetch", "ofetch", "axios", "ky", "got", "ajax", "inject", "useswr", "eventsource", "websocket", "visit", "goto":
		return sender{method: "GET", url: "0" + options, methods: "method type"}, true
	case "newrequestwithcontext":
		return sender{url: "2", methods: "1"}, true
	case "request", "newrequest", "open", "call", "stream", "httprequestmessage", "":
		if methodsIn(arg("0").of(call)) != nil || name == "newrequest" {
			return sender{url: "1" + options, methods: "0 method"}, true
		}
		return sender{method: "GET", url: "last" + options, methods: "method"}, name == "request"
	}
	return sender{}, false
}

// requestsIn returns the requests in part of a file that lead to a route.
func (t *Table) requestsIn(f *bridge.File, span facts.Span) []request {
	if all, ok := t.requests[f]; ok {
		from := func(at int) int { return sort.Search(len(all), func(i int) bool { return all[i].At >= at }) }
		return all[from(span.Start):from(span.End)]
	}
	found := t.namedIn(f, span)
	calls := f.Detail().CallsIn(span)
	for i := range calls {
		if len(calls[i].Args) == 0 {
			continue
		}
		c := client{Table: t, flow: &bridge.Flow{Tree: t.tree}}
		for c.flow.Branch = range 2 {
			c.flow.Begin()
			if q, ok := c.request(f.Result(&calls[i])); ok {
				found = append(found, q)
			}
			if !c.flow.HasChosen {
				break
			}
		}
	}
	return found
}

// A client reads one call as a request.
type client struct {
	*Table
	flow *bridge.Flow
}

func (c client) request(call bridge.Term) (request, bool) {
	if _, isSender := senderOf(call); !isSender && !c.takesPath(call) {
		return request{}, false
	}
	if _, isAnnotation := call.Annotated(); isAnnotation {
		return request{}, false
	}
	u, ok := c.sent(call, 0)
	if !ok {
		return request{}, false
	}
	routes, isSure := c.routesOf(u, call.File)
	name := strings.TrimSpace(u.method + " /" + strings.ReplaceAll(strings.Join(u.segments, "/"), bridge.Hole, "{}"))
	end := bridge.End{Role: bridge.Asks, Name: name, File: call.File, At: call.At, Guessed: !isSure}
	return request{end, routes}, len(routes) > 0
}

// registers reports whether a call is where a route is declared, or a test's own server.
func (c client) registers(call bridge.Term) bool {
	receiver := call.Receiver().Text
	hasHandler := slices.ContainsFunc(call.Args(), func(t bridge.Term) bool { return t.Shape == facts.Lambda })
	isOnRouter := isRouterName(receiver) || scan.Among(receiver, "r e g Route http rest")
	isServer := hasHandler && isOnRouter
	return isServer || c.read(call.File.Language).isRegistration[nodeOf(call)]
}

// takesPath reports whether a call is given a string that could be part of a URL.
// It is the cheap test before a project's own function is looked into.
func (c client) takesPath(call bridge.Term) bool {
	const reach = 3 // a URL comes early, after a context or a method at most
	strings := call.File.Detail().Strings
	for _, a := range call.Call.Args[:min(reach, len(call.Call.Args))] {
		at, _ := slices.BinarySearchFunc(strings, a.Start, func(s facts.Span, at int) int { return s.Start - at })
		for ; at < len(strings) && strings[at].End <= a.End; at++ {
			if looksLikePath(call.File.Text[strings[at].Start:strings[at].End]) {
				return call.File.Values().In(a.Span).Shape != facts.Lambda
			}
		}
	}
	return false
}

func looksLikePath(text string) bool {
	return strings.Contains(text, "/") && !strings.ContainsAny(text, " \n")
}

// sent returns the URL that a call sends a request to, itself or through the
// project's own function.
func (c client) sent(call bridge.Term, depth int) (url, bool) {
	const thinnest = 3 // functions between a caller and the library
	if function, ok := c.flow.Callee(call); ok && depth < thinnest {
		if u, ok := c.sentBy(function, call, depth); ok {
			return u, true
		}
	}
	s, ok := senderOf(call)
	if !ok {
		return c.sentByInstance(call)
	}
	text := bridge.Unfilled(c.flow.Text(s.urlOf(call)))
	base, hasBase := c.base(call.Receiver())
	// get is also how a map is read.
	isClient := hasBase || isClientName(call.Receiver().Text)
	mayBeURL := strings.Contains(text, "/") || strings.HasPrefix(text, bridge.Hole) || isClient
	if path, _, _ := strings.Cut(text, "?"); !mayBeURL || strings.ContainsAny(path, " \n") {
		return url{}, false
	}
	u := parseURL(text)
	if hasBase && !strings.Contains(text, "://") && !strings.HasPrefix(text, bridge.Hole) {
		u = parseURL(join(base, text))
		u.based = len(parseURL(base).segments)
	}
	u.method, u.isVisit = c.method(s, call), scan.Among(call.Text, "visit goto")
	isSpelt := slices.ContainsFunc(u.segments, func(s string) bool { return s != bridge.Hole }) || text == "/"
	return u, isSpelt && !c.registers(call)
}

func isClientName(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(strings.Fields("axios api client http ky request"), func(word string) bool { return strings.HasSuffix(name, word) })
}

// sentByInstance reads api("/a"), where api is what axios.create gave.
func (c client) sentByInstance(call bridge.Term) (url, bool) {
	callee := call
	callee.Shape = facts.Path
	base, ok := c.base(callee)
	if !ok {
		return url{}, false
	}
	s := sender{method: "GET", url: "0 url", methods: "method"}
	u := parseURL(join(base, c.flow.Text(s.urlOf(call))))
	u.method = c.method(s, call)
	return u, true
}

// method returns a request's method, or "" if it is computed.
func (c client) method(s sender, call bridge.Term) string {
	if s.methods == "" {
		return s.method
	}
	written := s.methods.first(call)
	if written.Shape == facts.Absent {
		// It may be in options that come from elsewhere: fetch(url, {...init})
		for _, options := range call.Args() {
			if written, isOpen := c.optionIn(options, s.methods, 0); written.Shape != facts.Absent {
				return c.methodOf(written)
			} else if isOpen && options.Span != s.urlOf(call).Span {
				return ""
			}
		}
		return s.method
	}
	return c.methodOf(written)
}

func (c client) methodOf(t bridge.Term) string {
	for range deepest {
		if methods := methodsIn([]bridge.Term{t}); len(methods) > 0 {
			return methods[0]
		}
		sources := c.flow.Sources(t)
		if len(sources) != 1 {
			break
		}
		t = sources[0]
	}
	return ""
}

// optionIn finds a key in an object, or in those that it is made of. isOpen
// reports that one of them could not be read.
func (c client) optionIn(t bridge.Term, key arg, depth int) (found bridge.Term, isOpen bool) {
	var inner []bridge.Term
	switch {
	case depth > deepest:
		return found, true
	case t.Shape == facts.Collection:
		for _, item := range slices.Backward(t.Items()) {
			if scan.Among(cmp.Or(item.Key, item.Source()), string(key)) {
				return item, false
			}
			if rest, ok := strings.CutPrefix(item.Source(), "..."); ok {
				inner = append(inner, t.With(t.File.Values().In(facts.Span{Start: item.End - len(rest), End: item.End})))
			}
		}
	case t.Shape == facts.Path:
		_, isParameter := t.Parameter()
		inner = c.flow.Sources(t)
		isLeftOut := isParameter && t.Frame != nil
		isOpen = len(inner) == 0 && !isLeftOut
	}
	for _, object := range inner {
		found, open := c.optionIn(object, key, depth+1)
		if isOpen = isOpen || open; found.Shape != facts.Absent {
			return found, false
		}
	}
	return found, isOpen
}

// sentBy looks into a function for the request that a call gives its URL to. One
// that asks for a route by itself is no wrapper, but a client with callers.
func (c client) sentBy(function bridge.Symbol, call bridge.Term, depth int) (url, bool) {
	const thin = 60 // calls
	calls := function.File.Detail().CallsIn(facts.Span{Start: function.Facts().HeadEnd, End: function.Facts().End})
	for i := range calls[:min(thin, len(calls))] {
		inner := function.File.Result(&calls[i])
		if len(calls[i].Args) == 0 {
			continue
		}
		u, ok := c.sent(inner.In(call.Enter(function)), depth+1)
		if !ok {
			continue
		}
		alone, isComplete := c.sent(inner, depth+1)
		if isComplete {
			_, isComplete = c.routesOf(alone, inner.File)
		}
		if !isComplete && !slices.Equal(alone.segments, u.segments) {
			return u, true
		}
	}
	return url{}, false
}

// base returns the URL that a client was made with.
func (c client) base(t bridge.Term) (string, bool) {
	for range deepest {
		if base := arg("baseURL baseUrl base_url prefixUrl base_uri").first(t); t.Shape == facts.Result && base.Shape != facts.Absent {
			return c.flow.Text(base), true
		}
		sources := c.flow.Sources(t)
		if len(sources) == 0 || sources[0].Callback {
			break
		}
		t = sources[0]
	}
	return "", false
}
