package routes

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/ruby"
)

// byName matches where code or a template asks for a route by its name: in a
// string after a function such as reverse, or as a helper of Rails. Templates are
// not all scanned, so it reads text.
var byName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\b(?:reverse|reverse_lazy|redirect|resolve_url|url_for|route|to_route|signedRoute|redirectToRoute|generateUrl)\(\s*` +
		`|\{%-?\s*url\s+|\{\{\s*(?:path|url)\(\s*)["']([\w:.-]+)["']|\b(\w+)_(?:path|url)\b`)
})

// namedIn returns the requests in part of a file that name their route.
func (t *Table) namedIn(f *bridge.File, span facts.Span) []request {
	var found []request
	text := f.Text[span.Start:span.End]
	for _, m := range byName().FindAllStringSubmatchIndex(text, -1) {
		start, end := max(m[2], m[4]), max(m[3], m[5])
		name, isHelper, at := text[start:end], m[4] >= 0, span.Start+start
		isRuby := f.Language == nil || f.Language.SharesNamesWith(ruby.Language)
		isCalled := isHelper && isRuby && t.isHelper(f, at)
		if isHelper != isCalled || isCommented(f, at) {
			continue
		}
		routes := slices.DeleteFunc(slices.Clone(t.lookup().named[lastPart(name)]), func(r *Route) bool {
			isLocal := strings.HasPrefix(name, ".") && r.File == f && strings.HasSuffix(r.name, name) // Flask's own blueprint
			isNamed := r.name == name || isLocal
			return !isNamed || isHelper != (r.File.Language == ruby.Language)
		})
		if len(routes) == 0 {
			continue
		}
		routes, isSure := byMethod(routes, f, at)
		asks := bridge.End{Role: bridge.Asks, Name: routes[0].Name(), File: f, At: at, Guessed: !isSure}
		found = append(found, request{asks, routes})
	}
	return found
}

// isHelper reports whether a name like a_path is called, and is not the project's own.
func (t *Table) isHelper(f *bridge.File, at int) bool {
	if f.Language == nil {
		return !strings.HasSuffix(f.Path, ".md")
	}
	refs := f.Detail().Refs
	i, isRef := slices.BinarySearchFunc(refs, at, func(ref facts.Ref, at int) int { return ref.At - at })
	return isRef && refs[i].Flags&facts.Uncertain == 0 && len(t.tree.Targets(f, at)) == 0
}

func isCommented(f *bridge.File, at int) bool {
	_, found := slices.BinarySearchFunc(f.Detail().Comments, at, func(s facts.Span, at int) int {
		if s.Holds(at) {
			return 0
		}
		return s.Start - at
	})
	return found
}

var methodWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^\s*|\.|->)(get|post|put|patch|delete)(?:json)?[ (]|method(?:"|')?\s*(?::|=>|=)\s*["':]?(get|post|put|patch|delete)\b|(?:\b|_)(form(?:_for|_with|_tag)?|button_to)\b`)
})

// byMethod narrows the routes of one name by the method that its line speaks of.
// A link, which speaks of none, asks for GET.
func byMethod(routes []*Route, f *bridge.File, at int) (narrowed []*Route, isSure bool) {
	const reach = 200
	before, after := f.Text[max(0, at-reach):at], f.Text[at:min(len(f.Text), at+reach)]
	after, _, _ = strings.Cut(after, "\n")
	wanted := []string{"GET"}
	for _, m := range methodWord().FindAllStringSubmatch(before[strings.LastIndexByte(before, '\n')+1:]+after, -1) {
		if wanted = []string{strings.ToUpper(m[1] + m[2])}; m[3] != "" {
			wanted = []string{"POST", "PATCH", "PUT"}
		}
	}
	narrowed = slices.DeleteFunc(slices.Clone(routes), func(r *Route) bool { return r.Method != Any && !slices.Contains(wanted, r.Method) })
	if len(narrowed) == 0 {
		narrowed = routes
	}
	return narrowed, !slices.ContainsFunc(narrowed, func(r *Route) bool { return r.Handler != narrowed[0].Handler })
}

// mayName returns the files that may ask for a route by its name.
func (t *Table) mayName(r *Route) []*bridge.File {
	switch {
	case r.name == "":
		return nil
	case r.File.Language == ruby.Language:
		return slices.Concat(t.tree.Texts(r.name+"_path"), t.tree.Texts(r.name+"_url"))
	}
	return append(slices.DeleteFunc(t.tree.Texts(r.name), func(f *bridge.File) bool { return !f.Has(r.name+`"`, r.name+"'") }), r.File)
}
