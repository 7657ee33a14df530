package tool

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/bridge/routes"
	"code-mcp/lexers/facts"
	"code-mcp/pack"
	"code-mcp/search"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// resolve resolves the targets of a tool that only reads. One that names nothing
// else may be a route, which stands for its handler.
func (r *request) resolve(targets []string) ([]locate.Result, error) {
	results, err := r.resolveAll(locate.Resolver{}, targets)
	if len(results) == 0 {
		return nil, err
	}
	for i, result := range results {
		query, isRoute := routes.ParseQuery(result.Target)
		if _, isOfDependency := errors.AsType[dependencyError](result.Err); result.Err == nil || !isRoute || isOfDependency {
			continue
		}
		snap, err := r.snapshot()
		if err != nil {
			return nil, err
		}
		switch found := graph.New(snap).FindRoutes(query); {
		case found.IsLoose && !query.IsCertain(), len(found.Routes) == 0 && !query.IsCertain():
		case len(found.Routes) == 0 && !strings.ContainsAny(result.Target, " :"): // a host, or the start of an import's path
			results[i].Err = fault.New(fault.NotFound, "no route or declared dependency has %s", result.Target)
		case len(found.Routes) == 0 || found.Caveat != "":
			results[i].Err = noRoute(result.Target, found)
		default:
			results[i].Matches, results[i].Err = handlers(snap, found.Routes[:found.Best])
		}
	}
	return results, locate.Failure(results)
}

func noRoute(target string, found graph.FoundRoutes) error {
	const nearest = 5
	if len(found.Routes) == 0 {
		return fault.New(fault.NotFound, "no route takes %s", target)
	}
	var names []string
	for _, route := range found.Routes {
		names = append(names, route.Name)
	}
	return fault.New(fault.NotFound, "%s %s", found.Caveat, locate.SomePhrases(names, nearest))
}

// handlers returns what runs for each of the routes, once.
func handlers(snap *index.Snapshot, found []graph.Route) ([]locate.Match, error) {
	var matches []locate.Match
	for _, route := range found {
		match, err := handlerOf(snap, route)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(matches, match) {
			matches = append(matches, match)
		}
	}
	return matches, nil
}

// handlerOf returns a route's handler, or else the lines that register it.
func handlerOf(snap *index.Snapshot, route graph.Route) (match locate.Match, err error) {
	file := route.Handler.File
	if file == nil {
		file = route.File
	}
	source, err := snap.Source(file)
	switch {
	case err != nil:
	case route.Handler.File != nil:
		match = locate.At(source, route.Handler.Index)
	default:
		last := max(route.Span.Start, route.Span.End-1)
		match, err = locate.Range(source, textfile.LineAt(source.Text, route.Span.Start), textfile.LineAt(source.Text, last))
	}
	return match, err
}

// routes answers a query that is a URL or a pattern, or that asks for the kind
// route. It declines if a search for the words would serve better.
func (j *findJob) routes(snap *index.Snapshot, q search.Query, budget reply.Budget) (answer reply.Reply, ok bool, err error) {
	query, isURL := routes.ParseQuery(q.Text)
	byKind := slices.Equal(q.Kinds, []facts.Kind{facts.Route})
	byURL := isURL && !j.files && len(q.Kinds) == 0
	if !byKind && !byURL {
		return answer, false, nil
	}
	g := graph.New(snap)
	var found graph.FoundRoutes
	wantsAll := byKind && q.Text == "/"
	if isURL && !wantsAll {
		found = g.FindRoutes(query)
	} else {
		found.Routes = withWords(g.Routes(), q.Text)
	}
	if found.Routes, err = inScope(snap, found.Routes, q.Path); err != nil {
		return answer, false, err
	}
	isFarFetched := found.IsLoose && !query.IsCertain() && !byKind
	if len(found.Routes) == 0 || isFarFetched {
		return answer, false, nil
	}
	answer, err = j.listRoutes(snap, found, q.Limit, budget)
	return answer, true, err
}

// withWords returns the routes whose name or handler holds each word of a text.
func withWords(all []graph.Route, text string) []graph.Route {
	return slices.DeleteFunc(all, func(route graph.Route) bool {
		about := route.Name
		if route.Handler.File != nil {
			about += " " + route.Handler.Symbol().Name
		}
		isMissing := func(word string) bool { return !strings.Contains(strings.ToLower(about), word) }
		return slices.ContainsFunc(strings.Fields(strings.ToLower(strings.Trim(text, "*"))), isMissing)
	})
}

// inScope keeps the routes that are registered or handled where a folder or a glob says.
func inScope(snap *index.Snapshot, all []graph.Route, path string) ([]graph.Route, error) {
	has, err := search.PathFilter(snap, path)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(route graph.Route) bool {
		isHandledThere := route.Handler.File != nil && has(route.Handler.File.Path)
		return !has(route.File.Path) && !isHandledThere
	}), nil
}

func (j *findJob) listRoutes(snap *index.Snapshot, found graph.FoundRoutes, limit int, budget reply.Budget) (reply.Reply, error) {
	var results []findResult
	var sources []locate.Result
	for i, route := range found.Routes[:min(limit, len(found.Routes))] {
		handler, err := handlerOf(snap, route)
		if err != nil {
			return reply.Reply{}, err
		}
		result := findResult{Kind: facts.Route.String(), Name: route.Name, Path: route.File.Path, Line: route.Line, Handler: handler.String()}
		if span := handler.Span(); j.source && i < min(max(found.Best, 1), maxSources) {
			result.Source = locate.Decode(handler.Source, handler.Source.Text[span.Start:span.End])
			sources = append(sources, locate.Result{Target: route.Name, Matches: []locate.Match{handler}})
		}
		results = append(results, result)
	}
	if len(sources) > 0 && !budget.JSON && found.Caveat == "" {
		return pack.Slice(sources, pack.SliceOptions{}, budget)
	}
	return budget.Fit(len(results), func(keep int) reply.Reply {
		data := findReply{Results: results[:keep], Omitted: len(found.Routes) - keep, Caveat: found.Caveat}
		return reply.Reply{Text: routeLines(data), Data: data}
	}), nil
}

// routeLines gives each route with its handler, and with its registration where
// that is in another file. A path that the line above has is left out.
func routeLines(data findReply) string {
	var text strings.Builder
	if data.Caveat != "" {
		text.WriteString(reply.Inline(data.Caveat) + "\n")
	}
	previous := ""
	for _, r := range data.Results {
		line := r.Name + " → " + r.Handler
		if !strings.HasPrefix(r.Handler, r.Path+":") {
			place := r.Path
			if place == previous {
				place = ""
			}
			line, previous = line+fmt.Sprintf(" (%s:%d)", place, r.Line), r.Path
		}
		text.WriteString(reply.Inline(line) + "\n")
	}
	return text.String() + reply.More(data.Omitted, "routes")
}
