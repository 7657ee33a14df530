package routes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/javascript"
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
		return slices.DeleteFunc(slices.Clone(all), func(q request) bool { return !span.Holds(q.At) })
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
	if span.Start == 0 && span.End == len(f.Text) {
		t.requests[f] = found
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
	isServer := hasHandler && (isRouterName(receiver) || scan.Among(receiver, "r e g Route http rest"))
	return isServer || slices.ContainsFunc(c.of(call.File.Language), func(r *Route) bool { return r.File == call.File && r.At == call.At })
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
	text := bridge.Unfilled(c.flow.Text(s.url.first(call)))
	base, hasBase := c.base(call.Receiver())
	// get is also how a map is read.
	isClient := hasBase || isClientName(call.Receiver().Text) && call.Receiver().Shape != facts.Absent
	if !strings.Contains(text, "/") && !strings.HasPrefix(text, bridge.Hole) && !isClient || strings.ContainsAny(strings.Split(text, "?")[0], " \n") {
		return url{}, false
	}
	if hasBase && !strings.Contains(text, "://") && !strings.HasPrefix(text, bridge.Hole) {
		text = join(base, text)
	}
	u := parseURL(text)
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
	u := parseURL(join(base, c.flow.Text(s.url.first(call))))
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
			} else if isOpen && options.Span != s.url.first(call).Span {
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
		isOpen = len(inner) == 0 && (!isParameter || t.Frame == nil)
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

// routesOf returns the routes that fit a URL best, and whether it is sure to ask for them.
func (t *Table) routesOf(u url, from *bridge.File) (routes []*Route, isSure bool) {
	if !isOwnHost(u.host) {
		return nil, false
	}
	find := func(u url, anywhere bool) []candidate {
		return best(slices.DeleteFunc(fitting(t.All(), u, anywhere), func(c candidate) bool {
			isRoot := len(u.segments) == 0 && !u.isRelative && c.Pattern == "/"
			return c.spelt == 0 && !isRoot || c.isPage && !u.isVisit
		}))
	}
	// A server's unknown base may well be another service. A page's or a test's is its own.
	isPage := from.Language.SharesNamesWith(javascript.JavaScript)
	fits, isSure := find(u, u.isRelative), !u.isRelative || isPage || from.Test
	if !u.isVisit && (len(fits) == 0 || fits[0].assumed > 0) { // the base may be set where it is not seen
		if others := find(u, true); len(others) > 0 && (len(fits) == 0 || others[0].assumed == 0) {
			fits, isSure = others, isPage && isSure
		}
	}
	if len(fits) == 0 && len(u.segments) > 1 && u.segments[0] == "api" { // or a proxy takes this off
		u.segments = u.segments[1:]
		fits, isSure = find(u, false), false
	}
	for _, c := range fits {
		routes = append(routes, c.Route)
		isOne := c.Handler == fits[0].Handler && c.At == fits[0].At || c.Handler.File != nil && c.Handler == fits[0].Handler
		isThin := c.spelt < 2 && strings.Contains(c.Pattern, Unknown)
		isSure = isSure && isOne && c.assumed == 0 && !isThin
	}
	return routes, isSure && len(routes) > 0
}

// isOwnHost reports whether a host may be the project's own server.
func isOwnHost(host string) bool {
	name, _, _ := strings.Cut(host, ":")
	isReserved := strings.Contains(name, "example.") || strings.HasSuffix(name, ".test") || strings.HasSuffix(name, ".localhost")
	return !strings.Contains(name, ".") || isReserved || name == "127.0.0.1" || name == "0.0.0.0"
}

// clients returns the requests that ask for a route.
func (t *Table) clients(r *Route) []bridge.End {
	var ends []bridge.End
	for _, f := range bridge.Scan(t.mayAsk(r)) {
		for _, q := range t.requestsIn(f, facts.Span{End: len(f.Text)}) {
			isListed := len(ends) > 0 && ends[len(ends)-1].File == f && ends[len(ends)-1].At == q.At // by its other branch
			if slices.Contains(q.routes, r) && !isListed {
				ends = append(ends, q.End)
			}
		}
	}
	return ends
}

// mayAsk returns the files that have the last word of a route's pattern, or a
// constant that holds it, or the route's name.
func (t *Table) mayAsk(r *Route) []*bridge.File {
	found := map[string]*bridge.File{}
	for _, f := range t.mayName(r) {
		found[f.Path] = f
	}
	word := ""
	for _, part := range slices.Backward(forms(r.Pattern)[len(forms(r.Pattern))-1]) {
		if word = slices.MaxFunc(literals(part), func(a, b string) int { return len(a) - len(b) }); strings.ContainsFunc(word, isWordRune) {
			break
		}
		word = ""
	}
	spellings := slices.Compact([]string{word, map[bool]string{true: strings.ToLower(word), false: word}[r.ignoresCase]})
	for _, word := range spellings {
		if word == "" {
			continue
		}
		files := slices.DeleteFunc(t.tree.Mentioning(word, nil), func(f *bridge.File) bool { return !hasInString(f.Text, word) })
		for _, f := range bridge.Scan(files) {
			found[f.Path] = f
			for _, holder := range holders(f, word) {
				for _, user := range t.tree.Users(holder) {
					found[user.File.Path] = user.File
				}
			}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *bridge.File) int { return strings.Compare(a.Path, b.Path) })
}

func isWordRune(r rune) bool { return r > 0x7f || scan.IsLetter(byte(r)) }

// hasInString reports whether a word stands somewhere as a segment of a URL would.
func hasInString(text, word string) bool {
	for at := 0; ; at += len(word) {
		n := strings.Index(text[at:], word)
		if at += n; n < 0 {
			return false
		}
		end := at + len(word)
		if at > 0 && end < len(text) && strings.IndexByte("/\"'`}", text[at-1]) >= 0 && strings.IndexByte("/\"'`?$#{%.", text[end]) >= 0 {
			return true
		}
	}
}

// holders returns the constants and the one-line functions of a file whose URL has the word.
func holders(f *bridge.File, word string) []bridge.Symbol {
	var found []bridge.Symbol
	for _, span := range f.Detail().Strings {
		if text := f.Text[span.Start:span.End]; !strings.Contains(text, "/"+word) || !looksLikePath(text) {
			continue
		}
		s, ok := f.Enclosing(span.Start)
		if !ok || slices.Contains(found, s) || s.Facts().Has(facts.Nested) {
			continue
		}
		values := []facts.Value{f.Values().Assigned(s.Facts().NameAt)}
		if s.Facts().Kind.IsCallable() {
			values = f.Values().Returned(s.Facts())
		}
		isText := func(v facts.Value) bool {
			return v.Holds(span.Start) && (v.Shape != facts.Result || s.Facts().Kind.IsValue())
		}
		if slices.ContainsFunc(values, isText) {
			found = append(found, s)
		}
	}
	return found
}
