package refactor

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// argumentAt returns the call of which a span is a whole argument without a label, and which.
func argumentAt(source *index.Source, span facts.Span) (*facts.CallSite, int) {
	site := callAround(source, span.Start)
	if site == nil || len(site.Args) != len(site.Expr.Args) {
		return nil, 0
	}
	if i := slices.IndexFunc(site.Args, func(a facts.Arg) bool { return a.Span == span }); i >= 0 {
		return site, i
	}
	return nil, 0
}

// callAround returns the call whose parentheses are the nearest brackets around an offset, or nil.
func callAround(source *index.Source, at int) *facts.CallSite {
	detail := source.Deep().Detail
	if group := detail.GroupAround(at); group != nil {
		return callWith(detail, group)
	}
	return nil
}

func callWith(detail *facts.Detail, group *facts.Group) *facts.CallSite {
	const longestName = 200
	calls := detail.CallsIn(facts.Span{Start: group.Start - longestName, End: group.Inside.Start})
	if i := slices.IndexFunc(calls, func(c facts.CallSite) bool { return c.List.Start == group.Inside.Start }); i >= 0 {
		return &calls[i]
	}
	return nil
}

// callHolding returns the nearest call that has an occurrence among its arguments, at any depth, or nil.
func callHolding(o graph.Occurrence) *facts.CallSite {
	detail := o.Source.Deep().Detail
	for group := detail.GroupAround(o.At); group != nil; group = detail.Outer(group) {
		if site := callWith(detail, group); site != nil && len(site.Args) > 0 {
			return site
		}
	}
	return nil
}
