package pack

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// A route is one that a pack's target handles.
type route struct {
	Name       string   `json:"name"`
	Path       string   `json:"path"`
	Line       int      `json:"line"`
	Middleware []string `json:"middleware,omitempty"`
}

const maxRoutes = 4

func routesOf(found []graph.Route) []route {
	var shown []route
	for _, r := range found {
		shown = append(shown, route{r.Name, r.File.Path, r.Line, distinct(r.Middleware)})
	}
	return shown
}

// aroundRoutes adds to n the routes whose handler is the lines of a match, and their clients.
func (c gatherer) aroundRoutes(match locate.Match, n *neighbourhood) {
	found := c.graph.RoutesOn(c.file, match.StartLine, match.EndLine)
	n.routes = routesOf(found)
	n.groups[callers], n.groups[tests] = c.usersOutside(c.span, c.graph.Clients(found...))
	n.elsewhere = n.groups
}

func routesText(all []route) string {
	var text strings.Builder
	for i, r := range all[:min(len(all), maxRoutes)] {
		text.WriteString(reply.Inline(fmt.Sprintf("route %s at %s:%d", r.Name, r.Path, r.Line)))
		switch {
		case len(r.Middleware) == 0:
		case i > 0 && slices.Equal(r.Middleware, all[i-1].Middleware):
			text.WriteString(", after the same")
		default:
			text.WriteString(", after " + reply.Inline(strings.Join(r.Middleware, ", ")))
		}
		text.WriteByte('\n')
	}
	if len(all) > maxRoutes {
		fmt.Fprintf(&text, "+%s\n", count(len(all)-maxRoutes, "more route"))
	}
	return text.String()
}

// An application is what a map says of the routes and the tables under its folder.
type application struct {
	// Routes counts them by the start of their patterns.
	Routes map[string]int `json:"routes,omitempty"`
	Tables []string       `json:"tables,omitempty"`
}

// The most prefixes and tables that a map names.
const maxPrefixes, maxTables = 10, 12

func applicationIn(snapshot *index.Snapshot, folder string) application {
	isUnder := func(f *index.File) bool { return folder == "." || strings.HasPrefix(f.Path, folder+"/") }
	isCounted := func(f *index.File) bool { return f != nil && isUnder(f) && !isAside(f, folder) }
	var app application
	var patterns []string
	for _, r := range graph.New(snapshot).Routes() {
		if isCounted(r.File) || isCounted(r.Handler.File) {
			patterns = append(patterns, r.Pattern())
		}
	}
	app.Routes = byPrefix(patterns)
	for _, f := range slices.Concat(snapshot.Mentioning("CREATE TABLE"), snapshot.Mentioning("create table")) {
		if !isUnder(f) || f.Test {
			continue
		}
		for _, s := range snapshot.Facts(f).Symbols {
			if s.Kind == facts.Table {
				app.Tables = append(app.Tables, s.Name)
			}
		}
	}
	app.Tables = distinct(app.Tables)
	return app
}

// byPrefix counts patterns by their first segment. One that most of them share,
// as /api may be, says little, and gives way to those after it.
func byPrefix(patterns []string) map[string]int {
	const deepest = 4
	total, counts := len(patterns), map[string]int{}
	for depth := 1; len(patterns) > 0; depth++ {
		groups := map[string][]string{}
		for _, pattern := range patterns {
			parts := strings.SplitN(pattern, "/", depth+2)
			prefix := strings.Join(parts[:min(len(parts), depth+1)], "/")
			groups[prefix] = append(groups[prefix], pattern)
		}
		patterns = nil
		for prefix, group := range groups {
			if isMost := 2*len(group) > total && total > maxPrefixes; isMost && depth < deepest {
				patterns = group
			} else {
				counts[prefix] += len(group)
			}
		}
	}
	return counts
}

func (a *application) add(other application) {
	if a.Routes == nil {
		a.Routes = map[string]int{}
	}
	for prefix, n := range other.Routes {
		a.Routes[prefix] += n
	}
	a.Tables = append(a.Tables, other.Tables...)
}

func (a *application) text() string {
	var names []string
	total, text := 0, ""
	for _, prefix := range slices.SortedFunc(maps.Keys(a.Routes), func(x, y string) int {
		return cmp.Or(a.Routes[y]-a.Routes[x], strings.Compare(x, y))
	}) {
		names, total = append(names, fmt.Sprintf("%s %d", prefix, a.Routes[prefix])), total+a.Routes[prefix]
	}
	if total > 0 {
		text = count(total, "route") + ": " + reply.Inline(locate.SomePhrases(names, maxPrefixes)) + "\n"
	}
	if len(a.Tables) > 0 {
		text += count(len(a.Tables), "table") + ": " + reply.Inline(locate.Some(a.Tables, maxTables)) + "\n"
	}
	return text
}
