// Package impact answers who uses a symbol or a file, and what it uses. It
// follows the references that package graph binds, to any depth, and writes
// them within a token budget.
package impact

import (
	"context"
	"regexp"
	"slices"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// Options say which references to follow.
type Options struct {
	In, Out bool
	// Depth is the number of steps. Only a search for chains can have 0, for no limit.
	Depth int
	// Possible lists and follows possible references instead of counting them.
	Possible bool
	// Several is set if each match was asked for, and not found by one name.
	Several bool
	// Context is the number of lines to show on each side of a reference.
	Context int
	// To and Match ask for chains in place of a list: those that end in one of
	// these places, or in a line that matches. They run inward only if Out is not set.
	To    []locate.Match
	Match *regexp.Regexp
}

// leastReportTokens is about the cost of a report with a single reference.
const leastReportTokens = 40

// Answer reports on every match of the target written as text. If several do
// not fit the budget, it lists the matches instead.
func Answer(ctx context.Context, snapshot *index.Snapshot, text string, asked []locate.Match, options Options, budget reply.Budget) (reply.Reply, error) {
	isAmbiguous := len(asked) > 1 && !options.Several
	w := &walker{Options: options, snapshot: snapshot, graph: graph.New(snapshot), limit: budget.Tokens, bound: map[*index.File][]graph.Reference{}}
	if slices.ContainsFunc(slices.Concat(asked, options.To), func(m locate.Match) bool { return m.Dependency != "" }) {
		w.graph = w.graph.WithDependencies()
	}
	w.asJSON = budget.JSON
	var matches []locate.Match
	for _, match := range asked {
		if options.To == nil && options.Match == nil && w.routesOn(match) != nil {
			matches = append(matches, match)
			continue
		}
		found, err := symbolsInLines(match)
		if err != nil {
			return reply.Reply{}, err
		}
		matches = append(matches, found...)
	}
	if budget.Tokens > 0 && len(matches) > max(1, budget.Tokens/leastReportTokens) {
		return locate.ListReply(text, matches, budget), nil
	}
	if options.To != nil || options.Match != nil {
		w.In = !w.Out
		return w.answerChains(ctx, matches, budget)
	}
	var reports []*report
	for _, match := range matches {
		if isAmbiguous && slices.ContainsFunc(reports, func(r *report) bool { return r.absorb(match) }) {
			continue
		}
		found, err := w.reports(ctx, match)
		if err != nil {
			return reply.Reply{}, err
		}
		reports = append(reports, found...)
	}
	most := 0
	for _, r := range reports {
		most = max(most, len(r.plan))
	}
	if isAmbiguous && !budget.Fits(write(reports, budget.JSON, (*report).productionNamed)) {
		return locate.ListReply(text, matches, budget), nil
	}
	return budget.Fit(most, func(steps int) reply.Reply {
		return write(reports, budget.JSON, func(r *report) view { return r.viewAfter(steps) })
	}), nil
}

// symbolsInLines replaces lines by the outermost symbols named on them, or else
// by the symbol that holds them.
func symbolsInLines(lines locate.Match) ([]locate.Match, error) {
	if lines.Form != locate.Lines {
		return []locate.Match{lines}, nil
	}
	file := lines.Source.Facts()
	var found []locate.Match
	holder := -1
	for i := range file.Symbols {
		switch symbol := &file.Symbols[i]; {
		case symbol.Line < lines.StartLine && lines.StartLine <= symbol.EndLine:
			holder = i
		case symbol.Line < lines.StartLine || symbol.Line > lines.EndLine:
		case len(found) == 0 || !found[len(found)-1].Symbol().Holds(symbol.Start):
			found = append(found, locate.At(lines.Source, i))
		}
	}
	if len(found) == 0 && holder >= 0 {
		found = append(found, locate.At(lines.Source, holder))
	}
	if len(found) == 0 {
		return nil, fault.New(fault.NotFound, "no symbol at %s", lines)
	}
	return found, nil
}

// A walker follows references for one request.
type walker struct {
	Options
	snapshot *index.Snapshot
	graph    *graph.Graph
	bound    map[*index.File][]graph.Reference
	// limit is the number of references past which no further step is taken,
	// because no reply could hold them; 0 for none.
	limit  int
	asJSON bool
}

// reports returns one report for each direction that was asked for.
func (w *walker) reports(ctx context.Context, match locate.Match) ([]*report, error) {
	var reports []*report
	for _, r := range []*report{{match: match}, {match: match, out: true}} {
		if r.out && !w.Out || !r.out && !w.In {
			continue
		}
		walk := w.walkFiles
		switch {
		case match.Form == locate.Lines:
			walk = w.walkRoute
		case match.Form == locate.Symbol && match.Source.Language.IsIndexed():
			walk = w.walkSymbols
		case match.Form == locate.Symbol:
			walk = w.walkData
		}
		if err := walk(ctx, r); err != nil {
			return nil, err
		}
		slices.SortStableFunc(r.rows, compareRows)
		most := withText
		if w.Context > 0 {
			most = withContext
		}
		r.planSteps(most, w.Possible || w.limit == 0)
		reports = append(reports, r)
	}
	return reports, nil
}

// isFull reports whether the walk should end before the step to this depth.
func (w *walker) isFull(r *report, depth int) bool {
	if w.limit > 0 && depth > 1 && r.count(inCode) > w.limit/4 {
		r.stoppedAt = depth
	}
	return r.stoppedAt > 0
}
