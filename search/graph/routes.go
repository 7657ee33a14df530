package graph

import (
	"code-mcp/index"
	"code-mcp/lexers/bridge/routes"
	"code-mcp/lexers/facts"
)

// A Route is a method and a URL pattern, with what answers there.
type Route struct {
	// Name is the method and the pattern, which is a target.
	Name string
	// File, Span and Line are where it is registered.
	File *index.File
	Span facts.Span
	Line int
	// Handler has no File if it is written in the Span, or is not in the tree.
	Handler index.Decl
	// Middleware runs before the handler, the outermost first.
	Middleware []string

	route *routes.Route
}

// Pattern returns the route's name without its method.
func (r Route) Pattern() string { return r.route.Pattern }

// table returns the bridge that knows the routes.
func (g *Graph) table() *routes.Table {
	for _, b := range g.bridges {
		if table, ok := b.(*routes.Table); ok {
			return table
		}
	}
	return routes.New(g.tree)
}

func (g *Graph) routesOf(found []*routes.Route) []Route {
	var all []Route
	for _, r := range found {
		route := Route{Name: r.Name(), File: g.snap.File(r.File.Path), Span: r.Span, Line: r.Line(), Middleware: r.Middleware, route: r}
		if r.Handler.File != nil {
			route.Handler = g.tree.decl(r.Handler)
		}
		all = append(all, route)
	}
	return all
}

// Routes returns every route of the project.
func (g *Graph) Routes() []Route { return g.routesOf(g.table().All()) }

// FoundRoutes are the routes that a URL or a pattern leads to, the most specific first.
type FoundRoutes struct {
	Routes []Route
	// Best counts the first routes, which fit equally well.
	Best int
	// Caveat says how they differ from what was asked for, if they do.
	Caveat string
	// IsLoose is set if they would be found for a text that is no URL of theirs, too.
	IsLoose bool
}

// FindRoutes returns the routes that a query means.
func (g *Graph) FindRoutes(q routes.Query) FoundRoutes {
	found := g.table().Find(q)
	return FoundRoutes{g.routesOf(found.Routes), found.Best, found.Caveat, found.IsLoose}
}

// RoutesTo returns the routes that d handles.
func (g *Graph) RoutesTo(d index.Decl) []Route {
	if s, ok := g.tree.symbol(d); ok {
		return g.routesOf(g.table().HandledBy(s))
	}
	return nil
}

// RoutesAround returns the routes whose handler is written in place, around an offset.
func (g *Graph) RoutesAround(f *index.File, at int) []Route {
	if file := g.tree.file(f); file != nil {
		return g.routesOf(g.table().Inline(file, func(span facts.Span) bool { return span.Holds(at) }))
	}
	return nil
}

// RoutesOn returns the routes whose handler is written in place, on just these lines.
func (g *Graph) RoutesOn(f *index.File, first, last int) []Route {
	file := g.tree.file(f)
	if file == nil {
		return nil
	}
	return g.routesOf(g.table().Inline(file, func(span facts.Span) bool {
		return file.Line(span.Start) == first && file.Line(max(span.Start, span.End-1)) == last
	}))
}

// Clients returns the places that ask for the routes.
func (g *Graph) Clients(asked ...Route) []Reference {
	var refs []Reference
	for _, r := range asked {
		for _, partner := range g.table().Partners(g.table().End(r.route)) {
			refs = append(refs, g.crossing(partner, !partner.Guessed))
		}
	}
	return refs
}
