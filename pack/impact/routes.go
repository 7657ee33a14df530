package impact

import (
	"context"
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

const maxRoutes = 12

// A route is one from which a request reaches the target.
type route struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Line int    `json:"line"`
	// Via is its handler, unless that is the target or is written in place.
	Via string `json:"via,omitempty"`
}

// addRoutes notes routes that reach the target through the symbol via.
func (r *report) addRoutes(found []graph.Route, via string) {
	for _, one := range found {
		isKnown := func(known route) bool { return known.Name == one.Name && known.Path == one.File.Path }
		if !slices.ContainsFunc(r.routes, isKnown) {
			r.routes = append(r.routes, route{one.Name, one.File.Path, one.Line, via})
		}
	}
}

// addRoutesOf notes the routes whose handler makes a reference.
func (w *walker) addRoutesOf(r *report, ref graph.Reference) {
	if ref.Relation == facts.AsImport || ref.Relation == facts.AsBridge || ref.File.Test {
		return
	}
	r.addRoutes(w.graph.RoutesAround(ref.File, ref.At), "")
	if ref.From.File != nil {
		r.addRoutes(w.graph.RoutesTo(ref.From), ref.From.Symbol().Name)
	}
}

func (r *report) routeNames() string {
	var names []string
	for _, one := range r.routes {
		if name := one.Name; one.Via == "" {
			names = append(names, name)
		} else {
			names = append(names, name+" ("+one.Via+")")
		}
	}
	return locate.SomePhrases(names, maxRoutes)
}

// routesOn returns the routes whose handler is the lines of a match.
func (w *walker) routesOn(m locate.Match) []graph.Route {
	if file := w.snapshot.File(m.Path); m.Form == locate.Lines && file != nil {
		return w.graph.RoutesOn(file, m.StartLine, m.EndLine)
	}
	return nil
}

// walkRoute takes one step from such lines: to their clients, or to what they use.
func (w *walker) walkRoute(_ context.Context, r *report) error {
	routes := w.routesOn(r.match)
	var refs []graph.Reference
	if r.out {
		refs = w.graph.References(routes[0].File, r.match.Span())
	} else {
		refs = w.graph.Clients(routes...)
		r.addRoutes(routes, "")
	}
	for _, ref := range refs {
		if r.out && ref.To.File == nil {
			r.addExternal(ref.External)
		} else {
			r.rows = append(r.rows, w.symbolRow(ref, r.out, nil, ref.Exact, 1))
		}
	}
	if w.Depth > 1 {
		r.stoppedAt = 2
	}
	return nil
}
