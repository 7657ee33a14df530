package routes

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/javascript"
	"code-mcp/lexers/scan"
)

// joins is what a [Table] has worked out about clients. Each part is made once.
type joins struct {
	routes *lookup
	// requests are those of each file that was read whole, in order, and asking the same by route.
	requests map[*bridge.File][]request
	asking   map[askedIn][]bridge.End
	// spelling has the files that may ask for a URL with a word, and users those that use a constant.
	spelling map[string][]*bridge.File
	users    map[bridge.Symbol][]bridge.Place
}

type askedIn struct {
	route *Route
	file  *bridge.File
}

func newJoins() joins {
	return joins{
		requests: map[*bridge.File][]request{}, asking: map[askedIn][]bridge.End{},
		spelling: map[string][]*bridge.File{}, users: map[bridge.Symbol][]bridge.Place{},
	}
}

func (t *Table) lookup() *lookup {
	if t.routes == nil {
		t.routes = newLookup(t.All())
	}
	return t.routes
}

// routesOf returns the routes that fit a URL best, and whether it is sure to ask for them.
func (t *Table) routesOf(u url, from *bridge.File) (routes []*Route, isSure bool) {
	if !isOwnHost(u.host) {
		return nil, false
	}
	find := func(u url, anywhere bool) []candidate {
		return best(slices.DeleteFunc(fitting(t.lookup().mayFit(u, anywhere), u, anywhere), func(c candidate) bool {
			isRoot := len(u.segments) == 0 && !u.isRelative && c.Pattern == "/"
			isVague, isShown := c.spelt == 0 && !isRoot, c.isPage && !u.isVisit
			return isVague || isShown
		}))
	}
	// A server's unknown base may well be another service. A page's or a test's is its own.
	isPage := from.Language.SharesNamesWith(javascript.JavaScript)
	fits, isSure := find(u, u.isRelative), !u.isRelative || isPage || from.Test
	isPoor := len(fits) == 0 || fits[0].assumed > 0
	if !u.isVisit && isPoor { // the base may be set where it is not seen
		others := find(u, true)
		isSpelt := len(others) > 0 && others[0].assumed == 0
		if len(fits) == 0 || isSpelt {
			fits, isSure = others, isPage && isSure
		}
	}
	if isPoor := len(fits) == 0 || fits[0].assumed > 0; isPoor && u.based > 0 { // or be added to on the way
		own := u
		own.segments = u.segments[min(u.based, len(u.segments)):]
		if others := find(own, true); len(others) > 0 && others[0].assumed == 0 && others[0].common > u.based {
			fits, isSure = others, isPage
		}
	}
	if len(fits) == 0 && len(u.segments) > 1 && u.segments[0] == "api" { // or a proxy takes this off
		u.segments = u.segments[1:]
		fits, isSure = find(u, false), false
	}
	for _, c := range fits {
		routes = append(routes, c.Route)
		isPlaced := c.Handler.File != nil || c.At == fits[0].At
		isOne := c.Handler == fits[0].Handler && isPlaced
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
		if _, isRead := t.requests[f]; !isRead {
			t.readRequests(f)
		}
		ends = append(ends, t.asking[askedIn{r, f}]...)
	}
	return slices.CompactFunc(ends, func(a, b bridge.End) bool { return a.File == b.File && a.At == b.At }) // a call's two branches
}

// readRequests notes the requests of a whole file.
func (t *Table) readRequests(f *bridge.File) {
	all := t.requestsIn(f, facts.Span{End: len(f.Text)})
	slices.SortStableFunc(all, func(a, b request) int { return a.At - b.At })
	t.requests[f] = all
	for _, q := range all {
		for _, r := range q.routes {
			t.asking[askedIn{r, f}] = append(t.asking[askedIn{r, f}], q.End)
		}
	}
}

// mayAsk returns the files that have the last word of a route's pattern, or a
// constant that holds it, or the route's name.
func (t *Table) mayAsk(r *Route) []*bridge.File {
	word := ""
	for _, part := range slices.Backward(forms(r.Pattern)[len(forms(r.Pattern))-1]) {
		if word = slices.MaxFunc(literals(part), func(a, b string) int { return len(a) - len(b) }); strings.ContainsFunc(word, isWordRune) {
			break
		}
		word = ""
	}
	files := slices.Concat(t.mayName(r), t.maySpell(word))
	if r.ignoresCase {
		files = append(files, t.maySpell(strings.ToLower(word))...)
	}
	slices.SortFunc(files, func(a, b *bridge.File) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(files)
}

func (t *Table) maySpell(word string) []*bridge.File {
	files, known := t.spelling[word]
	if known || word == "" {
		return files
	}
	files = slices.DeleteFunc(t.tree.Mentioning(word, nil), func(f *bridge.File) bool { return !hasInString(f.Text, word) })
	for _, f := range bridge.Scan(files) {
		for _, holder := range holders(f, word) {
			if _, known := t.users[holder]; !known {
				t.users[holder] = t.tree.Users(holder)
			}
			for _, user := range t.users[holder] {
				files = append(files, user.File)
			}
		}
	}
	t.spelling[word] = files
	return files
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
			isKept := v.Shape != facts.Result || s.Facts().Kind.IsValue()
			return v.Holds(span.Start) && isKept
		}
		if slices.ContainsFunc(values, isText) {
			found = append(found, s)
		}
	}
	return found
}
