package tool

import (
	"context"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
	"code-mcp/lexers/facts"
	"code-mcp/search"
)

func findTool() Tool {
	return Tool{
		Name:    "find",
		Summary: "Find symbols, files or lines",
		Help: `Searches names, paths, comments, strings and the other words of the code.
An exact name comes first, then the lines that hold the query as it is written
or the format string of a message. Half a name or a small typo also matches.
With --exact or --regex it gives every matching line, as grep does.`,
		Examples: []string{
			"parseConfig --source --also loadDefaults", "retry after timeout --files", "Client --kind struct --path 'internal/**'",
			"--regex '(?i)insert into \\w+' --context 2",
		},
		Description: "Ranked search by name, topic, literal text or error message. exact or regex: every matching line under its symbol, replacing grep.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &findJob{limit: 10, dependencyOf: func(string) string { return "" }} },
	}
}

const (
	maxQueries = 20
	maxContext = 500
	// namedGaps is how many files are named for each reason to skip them.
	namedGaps = 2
)

type findJob struct {
	query, kind, path    string
	also                 []string
	exact, regex         bool
	files, tests, source bool
	deps                 bool
	// dependencyOf names the package of a path, in a search of dependencies.
	dependencyOf   func(path string) string
	limit, context int
	// samples is set if the caller has asked for no certain amount.
	samples bool
}

func (j *findJob) params() []Param {
	return []Param{
		{Name: "query", Arg: "QUERY", Positional: true, Required: true, value: wordsValue(&j.query), overflow: "also", Help: "a name, words about the topic, or text to look for"},
		{Name: "also", Arg: "QUERY", value: listValue(&j.also), Help: "a further query, with the same options; repeatable", Hint: "more queries"},
		{Name: "exact", value: switchValue(&j.exact), Help: "list every line that holds the query as it is written"},
		{Name: "regex", value: switchValue(&j.regex), Help: "list every line that matches the query, an RE2 pattern; (?i) ignores case"},
		{Name: "context", Arg: "N", value: numberValue(&j.context, 0), Help: "lines to show around each match, within its symbol", Hint: "lines around"},
		{Name: "source", value: switchValue(&j.source), Help: "give the best results with their source", Hint: "best results with source"},
		{Name: "files", value: switchValue(&j.files), Help: "list files instead of symbols or lines", Hint: "list files instead"},
		{Name: "kind", Arg: "K", value: textValue(&j.kind), Help: "only symbols of this kind, such as function or class", Hint: "function, method, class..."},
		{Name: "path", Arg: "GLOB", value: textValue(&j.path), Help: "only in this folder or in paths that match", Hint: "folder or glob"},
		{Name: "tests", value: switchValue(&j.tests), Help: "list tests first; otherwise they rank below other code", Hint: "tests first"},
		{Name: "deps", value: switchValue(&j.deps), Help: "search the installed dependencies instead; --path may be a package's name", Hint: "search dependencies"},
		{Name: "limit", Arg: "N", value: numberValue(&j.limit, 1), Help: "the most results to list; with --exact or --regex, only if given"},
	}
}

func (j *findJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	kinds, err := parseKinds(j.kind)
	switch {
	case err != nil:
		return reply.Reply{}, err
	case j.exact && j.regex:
		return reply.Reply{}, fault.New(fault.BadArgument, "give exact or regex, not both")
	case j.context > maxContext:
		return reply.Reply{}, fault.New(fault.BadArgument, "a context of %d lines is over the limit of %d", j.context, maxContext)
	case len(j.also) >= maxQueries:
		return reply.Reply{}, fault.New(fault.BadArgument, "%d queries are over the limit of %d", 1+len(j.also), maxQueries)
	}
	q := search.Query{Text: j.query, Files: j.files, Kinds: kinds, Path: j.path, Tests: j.tests, Limit: j.limit}
	if j.wantsEveryLine() && !req.given("limit") {
		q.Limit = 0
	}
	j.samples = !req.given("budget") && !req.given("limit") && !req.budget.JSON
	if j.source {
		tokens.Preload()
	}
	if !req.given("budget") && (j.source || len(j.also) > 0) {
		req.budget.Tokens = sourceBudget
	}
	snap, err := req.snapshot()
	if err != nil {
		return reply.Reply{}, err
	}
	if j.deps {
		j.dependencyOf, q.Path = snap.Dependencies().NameOf, pathInDependencies(snap, j.path)
		if snap, err = req.dependencyIndex(j.path); err != nil {
			return reply.Reply{}, err
		}
		defer snap.Close()
	}
	if len(j.also) > 0 {
		return j.several(ctx, snap, q, req.budget)
	}
	return j.answer(ctx, snap, q, req.budget)
}

func (j *findJob) wantsEveryLine() bool { return j.exact || j.regex }

func (j *findJob) answer(ctx context.Context, snap *index.Snapshot, q search.Query, budget reply.Budget) (reply.Reply, error) {
	if j.wantsEveryLine() {
		return j.everyLine(ctx, snap, q, budget)
	}
	if !j.deps {
		if answer, ok, err := j.routes(snap, q, budget); ok || err != nil {
			return answer, err
		}
	}
	result, err := search.Find(ctx, snap, q)
	switch {
	case err != nil:
		return reply.Reply{}, err
	case len(result.Hits) == 0:
		return j.noMatch(q.Text, result, snap), nil
	case j.source:
		return j.withSource(result, budget)
	}
	return j.listed(result, budget), nil
}

// A queryAnswer is the answer to one of several queries.
type queryAnswer struct {
	Query  string `json:"query"`
	Answer any    `json:"answer,omitempty"` // as for that query alone
	Error  string `json:"error,omitempty"`
}

// several answers each query under a heading, within an equal share of what the
// earlier ones left of the budget. One that fails does not fail the others.
func (j *findJob) several(ctx context.Context, snap *index.Snapshot, q search.Query, budget reply.Budget) (reply.Reply, error) {
	var data struct {
		Queries []queryAnswer `json:"queries"`
	}
	all, queries := reply.Reply{Data: &data, Status: reply.Failed}, append([]string{j.query}, j.also...)
	for i, text := range queries {
		data.Queries = append(data.Queries, queryAnswer{Query: text})
		all.Text += "# " + reply.Inline(text) + "\n"
		share := reply.Budget{JSON: budget.JSON}
		if budget.Tokens > 0 {
			share.Tokens = max(1, (budget.Tokens-budget.Cost(all))/(len(queries)-i))
		}
		q.Text = text
		one, err := j.answer(ctx, snap, q, share)
		if fault.Code(err) == fault.BadArgument {
			one, data.Queries[i].Error = reply.Reply{Text: "error: " + err.Error(), Status: reply.Failed}, err.Error()
		} else if err != nil {
			return reply.Reply{}, err
		}
		data.Queries[i].Answer = one.Data
		all.Text, all.Status = all.Text+strings.TrimRight(one.Text, "\n")+"\n", min(all.Status, one.Status)
	}
	return all, nil
}

func (j *findJob) noMatchFor(query string) string {
	text := "no match for " + reply.Inline(query)
	if j.kind != "" {
		text += " of kind " + j.kind
	}
	if j.path != "" {
		text += " in " + reply.Inline(j.path)
	}
	return text
}

// outsideTheListing says which files the project does not count as its own.
func outsideTheListing(snap *index.Snapshot) (gaps []string) {
	if snap.Repo().IsOfDependencies() {
		return []string{"the project itself, and tests and unlisted packages of its dependencies"}
	}
	if settings, err := snap.Repo().Config(); err == nil && len(settings.Project.Exclude) > 0 {
		gaps = append(gaps, "excluded: "+strings.Join(settings.Project.Exclude, " "))
	}
	return append(gaps, "what git ignores")
}

// parseKinds reads one kind, or several with commas between.
func parseKinds(text string) (kinds []facts.Kind, err error) {
	for _, name := range strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " ")) {
		at := slices.Index(facts.KindNames, name)
		if at < 0 {
			return nil, fault.New(fault.BadArgument, "kind %q is not one of: %s", name, strings.Join(facts.KindNames, " "))
		}
		kinds = append(kinds, facts.Kind(at))
	}
	return kinds, nil
}
