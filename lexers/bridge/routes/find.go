package routes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
)

// A url is what a client or a user asks for.
type url struct {
	method   string // "" if it is not known
	host     string
	segments []string
	hasSlash bool // at its end
	// based counts the first segments, which are the base that its client was made with.
	based int
	// isRelative is set if something unknown comes before the segments.
	isRelative bool
	// isVisit is set if a browser goes there, as a test has it do.
	isVisit bool
}

// parseURL reads a URL that may hold holes. What follows its path is dropped.
func parseURL(text string) url {
	var u url
	if at := strings.IndexAny(text, "?#"); at >= 0 {
		text = text[:at]
	}
	if scheme, rest, ok := strings.Cut(text, "://"); ok && !strings.Contains(scheme, "/") {
		u.host, text, _ = strings.Cut(rest, "/")
		u.isRelative = strings.HasSuffix(u.host, bridge.Hole) && !strings.Contains(u.host, ":")
	} else {
		u.isRelative = !strings.HasPrefix(text, "/")
		text = strings.TrimPrefix(text, bridge.Hole)
	}
	u.segments, u.hasSlash = segments(text), strings.HasSuffix(text, "/")
	return u
}

// A Query is a URL or a pattern that a user asks for.
type Query struct {
	url
	pattern string
}

// ParseQuery reads a pattern or a URL, with or without a method, a host and a
// query. It fails for text that cannot be one.
func ParseQuery(text string) (q Query, ok bool) {
	method, rest, hasMethod := strings.Cut(strings.TrimSpace(text), " ")
	if method = strings.ToUpper(method); !hasMethod {
		method, rest = "", strings.TrimSpace(text)
	} else if !IsMethod(method) && method != Any {
		return q, false
	}
	rest = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(rest), " HTTP/1.1"), " HTTP/2")
	if host, _, hasPath := strings.Cut(rest, "/"); hasPath && !strings.Contains(rest, "://") && isHost(host) {
		rest = "http://" + rest
	}
	isPath := strings.HasPrefix(strings.TrimPrefix(rest, "("), "/") || strings.HasPrefix(rest, Unknown) || strings.Contains(rest, "://")
	isRelative := method != "" && strings.Contains(rest, "/")
	if isURL := isPath || isRelative; !isURL || strings.ContainsAny(rest, " \t\n") {
		return q, false
	}
	// The ? of {id?} begins no query.
	q.pattern = rest
	if !strings.Contains(rest, "://") && !strings.Contains(rest, "=") {
		q.pattern = tidy(canonical(rest))
	}
	holes := literals(q.pattern)
	q.url = parseURL(strings.Join(holes, bridge.Hole))
	q.method, q.isRelative = strings.TrimPrefix(method, Any), q.isRelative || !isPath
	return q, true
}

func isHost(text string) bool {
	name, port, hasPort := strings.Cut(text, ":")
	if hasPort {
		return port != "" && strings.Trim(port, "0123456789") == ""
	}
	return name == "localhost" || slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".test", ".local"}, path.Ext(name))
}

// IsCertain reports whether the query has a method or a host, and so is no file's path.
func (q Query) IsCertain() bool { return q.method != "" || q.host != "" }

// A Result is the routes that a query found, the most specific first.
type Result struct {
	Routes []*Route
	// Best counts the first routes, which fit equally well.
	Best int
	// Caveat says how they differ from what was asked for, if they do.
	Caveat string
	// IsLoose is set if they would be found for a text that is no URL of theirs, too.
	IsLoose bool
}

// Find returns the routes that take a URL, or have a pattern. Failing that, it
// returns the nearest that it can, with a caveat.
func (t *Table) Find(q Query) Result {
	isNamed := func(r *Route) bool { return r.Pattern == q.pattern && r.takes(q.method) }
	named := slices.DeleteFunc(slices.Clone(t.All()), func(r *Route) bool { return !isNamed(r) })
	fits := fitting(t.All(), q.url, false)
	fits = slices.DeleteFunc(fits, func(c candidate) bool { return c.assumed > 0 || isNamed(c.Route) })
	found := resultOf(fits, "")
	if len(named) > 0 {
		return Result{Routes: append(named, found.Routes...), Best: len(named)}
	}
	if len(fits) > 0 && !fits[0].isCatchAll() {
		return found
	}
	if near := t.near(q.url); len(near.Routes) > 0 {
		near.Routes = append(near.Routes, found.Routes...)
		return near
	}
	found.IsLoose = true
	return found
}

// near returns the routes that would take a URL with another method or prefix.
func (t *Table) near(u url) Result {
	spelt := func(u url, anywhere bool) []candidate {
		return slices.DeleteFunc(fitting(t.All(), u, anywhere), func(c candidate) bool { return c.spelt == 0 || c.assumed > 0 })
	}
	anyMethod := u
	anyMethod.method = ""
	if fits := spelt(anyMethod, false); len(fits) > 0 {
		return resultOf(fits, "no route takes "+u.method+" there; other methods:")
	}
	if fits := spelt(u, true); len(fits) > 0 {
		return resultOf(fits, "no route takes all of that URL; these end in it:")
	}
	const mostDropped = 3
	for shorter, n := u, 1; n < len(u.segments) && n <= mostDropped; n++ {
		shorter.segments = u.segments[n:]
		if fits := spelt(shorter, false); len(fits) > 0 {
			found := resultOf(fits, "no route takes all of that URL; without /"+strings.Join(u.segments[:n], "/")+":")
			found.IsLoose = true
			return found
		}
	}
	below := anyMethod
	var routes []*Route
	for _, r := range t.All() {
		form := segments(r.Pattern)
		if f, ok := match(form[:min(len(form), len(below.segments))], below.segments); ok && f.spelt > 0 && f.assumed == 0 && r.takes(u.method) {
			routes = append(routes, r)
		}
	}
	return Result{Routes: routes, Caveat: "no route takes that URL; below it:"}
}

func resultOf(fits []candidate, caveat string) Result {
	found := Result{Best: len(best(fits)), Caveat: caveat}
	for _, c := range fits {
		found.Routes = append(found.Routes, c.Route)
	}
	return found
}

// A candidate is a route that a URL fits.
type candidate struct {
	*Route
	fit
	// flaws break a draw: the fewer, the better.
	flaws int
}

func (c candidate) isCatchAll() bool { return c.spelt == 0 && strings.Contains(c.ranks, swallowed) }

func (r *Route) takes(method string) bool {
	return method == "" || r.Method == method || r.Method == Any
}

// fitting returns the routes that take a URL, the most specific first. With
// anywhere, the URL may be only the end of their patterns.
func fitting(routes []*Route, u url, anywhere bool) []candidate {
	var fits []candidate
	for _, r := range routes {
		if !r.takes(u.method) {
			continue
		}
		if c, ok := r.fit(u, anywhere); ok {
			fits = append(fits, c)
		}
	}
	slices.SortStableFunc(fits, compareFits)
	return fits
}

func compareFits(a, b candidate) int {
	return cmp.Or(min(a.assumed, 1)-min(b.assumed, 1), strings.Compare(b.ranks, a.ranks), a.flaws-b.flaws)
}

// best returns the first candidates, as far as they fit equally well.
func best(fits []candidate) []candidate {
	for i := range fits {
		if compareFits(fits[0], fits[i]) != 0 {
			return fits[:i]
		}
	}
	return fits
}

func lowered(parts []string) []string { return segments(strings.ToLower(strings.Join(parts, "/"))) }

func (r *Route) allForms() [][]string {
	if r.forms == nil {
		if r.forms = forms(r.Pattern); r.isSubtree {
			r.forms = append(r.forms, append(segments(r.Pattern), "{...}"))
		}
	}
	return r.forms
}

// noteCommon notes the prefix that most routes share, as /{tenant} may be. A client adds it out of sight.
func noteCommon(all []*Route) {
	const fewest, longest = 10, 4
	for sharing, n := all, 1; n <= longest; n++ {
		groups := map[string][]*Route{}
		for _, r := range sharing {
			if parts := segments(r.Pattern); len(parts) > n {
				groups[parts[n-1]] = append(groups[parts[n-1]], r)
			}
		}
		sharing = nil
		for _, group := range groups {
			if 2*len(group) > len(all) && len(group) >= fewest {
				sharing = group
			}
		}
		for _, r := range sharing {
			r.common = n
		}
	}
}

// endings returns what is left of a pattern after each base that it may have. No
// parameter comes right after a base, and it holds one only in the common prefix.
func (r *Route) endings(form []string) (all [][]string) {
	isBase := func(i int) bool { return i < r.common || form[i] == Unknown || !strings.Contains(form[i], "{") }
	for n := 1; n < len(form) && isBase(n-1); n++ {
		if !strings.HasPrefix(form[n], "{") {
			all = append(all, form[n:])
		}
	}
	return all
}

func (r *Route) fit(u url, anywhere bool) (found candidate, ok bool) {
	try := func(form, segments []string, flaws int) {
		if r.ignoresCase {
			form, segments = lowered(form), lowered(segments)
		}
		f, fits := match(form, segments)
		if r.Method == Any && u.method != "" {
			flaws++
		}
		if strings.HasSuffix(r.Pattern, "/") != u.hasSlash || strings.Contains(r.Pattern, Unknown) {
			flaws++
		}
		c := candidate{r, f, flaws}
		isBetter := !ok || compareFits(c, found) < 0
		if fits && isBetter {
			found, ok = c, true
		}
	}
	for _, form := range r.allForms() {
		try(form, u.segments, 0)
		if last := len(u.segments) - 1; r.hasFormat && last >= 0 && path.Ext(u.segments[last]) != "" {
			bare := strings.TrimSuffix(u.segments[last], path.Ext(u.segments[last]))
			try(form, append(slices.Clone(u.segments[:last]), bare), 1)
		}
		if anywhere {
			for _, ending := range r.endings(form) {
				try(ending, u.segments, 2*(len(form)-len(ending)))
			}
		}
	}
	return found, ok
}
