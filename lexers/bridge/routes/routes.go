// Package routes finds a web application's routes, and joins its clients to them.
//
// A route is a method and a full pattern, with the symbol that handles it. Each
// framework is a [framework] value in the file of its language: which calls make
// a router, and what each method or annotation does with which argument. One
// [builder] reads them all. From each registration it follows the router back,
// through variables, parameters, groups and mounts, to the one that is served,
// and joins the prefixes on the way. A piece that it cannot work out is [Unknown].
// Rails, Django and the routers of file names are lists or trees to be walked
// from the top, and bring a function that does so.
//
// A client is a call that takes a URL or a route's name. It asks for the routes
// that fit it best.
package routes

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Any is the method of a route that takes all.
const Any = "ANY"

// A Route is a method and a pattern, and what answers there.
type Route struct {
	Method, Pattern string
	// File, At and Span are where it is registered.
	File *bridge.File
	At   int
	Span facts.Span
	// Handler has no File if it is written in the Span, or is not in the tree.
	Handler bridge.Symbol
	// Middleware runs before the handler, the outermost first.
	Middleware []string

	written bridge.Term // the handler as the registration gives it
	path    string      // its own part of the pattern, as an annotation gives it
	name    string      // by which code asks for its URL
	// isSpelt is set if a string or a convention names the handler, and no reference.
	isSpelt bool
	// isSubtree is set if it also takes every URL below it, and isExactly if it must not.
	isSubtree, isExactly bool
	// hasFormat is set if a URL may add an extension to it.
	hasFormat   bool
	ignoresCase bool
	// isPage is set if it is for a browser to show, and no client calls it.
	isPage bool
	forms  [][]string
	common int // how many of its first segments most routes share
}

// Name returns the method and the pattern, which is a target.
func (r *Route) Name() string { return r.Method + " " + r.Pattern }

// Line returns the line of the registration.
func (r *Route) Line() int { return r.File.Line(r.At) }

// A Table is the routes of one project. It reads a language's when it is first
// asked for them.
type Table struct {
	tree        bridge.Tree
	families    []*family
	all         []*Route
	registering map[string]bool // by path
	joins
	// These hold what is behind each end that was given out.
	routeAt   map[bridge.End]*Route
	requestAt map[bridge.End]request
}

// New returns the table of a project. It does no work until it is asked.
func New(tree bridge.Tree) *Table {
	return &Table{
		tree: tree, registering: map[string]bool{}, joins: newJoins(),
		routeAt: map[bridge.End]*Route{}, requestAt: map[bridge.End]request{},
	}
}

// A family is the frameworks of the languages that share names.
type family struct {
	language           *scan.Language
	frameworks         []*framework
	routes             []*Route
	isNarrowed, isRead bool
	handledBy          map[bridge.Symbol][]*Route
	isRegistration     map[node]bool
}

func (t *Table) allFamilies() []*family {
	if t.families == nil {
		for _, list := range frameworks() {
			t.families = append(t.families, &family{language: list[0].language, frameworks: list})
		}
	}
	return t.families
}

func (t *Table) familyOf(language *scan.Language) *family {
	for _, f := range t.allFamilies() {
		if f.language.SharesNamesWith(language) {
			return f
		}
	}
	return &family{}
}

// active returns the frameworks that the project may use.
func (f *family) active(tree bridge.Tree) []*framework {
	if !f.isNarrowed {
		f.isNarrowed, f.frameworks = true, slices.DeleteFunc(f.frameworks, func(fw *framework) bool {
			return !slices.ContainsFunc(fw.markers, func(marker string) bool { return isWritten(tree, marker, fw.language) }) &&
				(fw.isUsed == nil || !fw.isUsed(tree))
		})
	}
	return f.frameworks
}

// isWritten reports whether some code has a text as it is, and not only its words.
func isWritten(tree bridge.Tree, text string, language *scan.Language) bool {
	for path := range tree.Candidates(text, language) {
		if file := tree.File(path); file != nil && file.Has(text) {
			return true
		}
	}
	return false
}

// read returns a language's family, with its routes.
func (t *Table) read(language *scan.Language) *family {
	f := t.familyOf(language)
	if f.isRead || len(f.active(t.tree)) == 0 {
		return f
	}
	f.isRead, f.routes = true, distinct(build(t.tree, f.frameworks))
	f.handledBy, f.isRegistration = map[bridge.Symbol][]*Route{}, map[node]bool{}
	for _, r := range f.routes {
		f.handledBy[r.Handler], f.isRegistration[node{File: r.File, At: r.At}] = append(f.handledBy[r.Handler], r), true
	}
	return f
}

// distinct drops a route that repeats another of its registration, or that is
// another with an unknown prefix before it, as one that is mounted either way is.
func distinct(routes []*Route) []*Route {
	type key struct {
		bridge.Place
		name string
	}
	all, kept := map[key]bool{}, map[key]bool{}
	for _, r := range routes {
		all[key{bridge.Place{File: r.File, At: r.At}, r.Name()}] = true
	}
	return slices.DeleteFunc(routes, func(r *Route) bool {
		k := key{bridge.Place{File: r.File, At: r.At}, r.Name()}
		known, isPrefixed := strings.CutPrefix(r.Pattern, Unknown)
		isKnownToo := isPrefixed && all[key{k.Place, r.Method + " " + cmp.Or(known, "/")}]
		repeats := kept[k] || isKnownToo
		kept[k] = true
		return repeats
	})
}

// All returns every route, in the order of the registrations.
func (t *Table) All() []*Route {
	if t.all == nil {
		t.all = []*Route{}
		for _, f := range t.allFamilies() {
			t.all = append(t.all, t.read(f.language).routes...)
		}
		noteCommon(t.all)
	}
	return t.all
}

// HandledBy returns the routes whose handler is s.
func (t *Table) HandledBy(s bridge.Symbol) []*Route {
	if !t.mayHandle(s.File, s.Facts()) {
		return nil
	}
	return t.read(s.File.Language).handledBy[s]
}

// Inline returns a file's routes whose handler is no symbol, and whose span is wanted.
func (t *Table) Inline(f *bridge.File, isWanted func(facts.Span) bool) []*Route {
	var found []*Route
	if !t.mayRegister(f) {
		return nil
	}
	for _, r := range t.read(f.Language).handledBy[bridge.Symbol{}] {
		if r.File == f && isWanted(r.Span) {
			found = append(found, r)
		}
	}
	return found
}

// End returns the end at which a route answers.
func (t *Table) End(r *Route) bridge.End {
	e := bridge.End{Role: bridge.Answers, Name: r.Name(), File: r.File, At: r.At, Handler: r.Handler}
	t.routeAt[e] = r
	return e
}

// Ends returns the routes that s handles and the requests that it makes.
func (t *Table) Ends(s bridge.Symbol, role bridge.Role) []bridge.End {
	var ends []bridge.End
	switch role {
	case bridge.Answers:
		for _, r := range t.HandledBy(s) {
			ends = append(ends, t.End(r))
		}
	case bridge.Asks:
		for _, q := range t.requestsIn(s.File, s.Facts().Span) {
			ends, t.requestAt[q.End] = append(ends, q.End), q
		}
	}
	return ends
}

// Partners returns the routes of a request, or the requests of a route. A
// registration that spells its handler's name is among the latter.
func (t *Table) Partners(e bridge.End) []bridge.End {
	var ends []bridge.End
	if q, ok := t.requestAt[e]; ok {
		for _, r := range q.routes {
			end := t.End(r)
			end.Guessed = q.Guessed
			ends = append(ends, end)
		}
	}
	if r, ok := t.routeAt[e]; ok {
		if r.isSpelt {
			ends = append(ends, bridge.End{Role: bridge.Asks, Name: r.Handler.Facts().ShortName(), File: r.File, At: r.At})
		}
		ends = append(ends, t.clients(r)...)
	}
	return ends
}
