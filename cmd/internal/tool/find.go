package tool

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/search"
)

func findTool() Tool {
	return Tool{
		Name:    "find",
		Summary: "Find the symbols or files that are about something",
		Help: `Searches names, paths, comments, strings and the other words of the code.
An exact name comes first; half a name or a small typo also matches.`,
		Examples:    []string{"parseConfig", "retry after timeout --files", "Client --kind struct --path 'internal/**'"},
		Description: "Ranked search for symbols by name, part of a name, or words about the topic. Gives location and signature.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &findJob{limit: 10} },
	}
}

type findJob struct {
	query, kind, path string
	files, tests      bool
	limit             int
}

func (j *findJob) params() []Param {
	return []Param{
		{Name: "query", Arg: "QUERY", Positional: true, Required: true, value: wordsValue(&j.query), Help: "a name, or words about the topic"},
		{Name: "files", value: switchValue(&j.files), Help: "rank files instead of symbols", Hint: "rank files instead"},
		{Name: "kind", Arg: "K", value: textValue(&j.kind), Help: "only symbols of this kind, such as function or class", Hint: "function, method, class..."},
		{Name: "path", Arg: "GLOB", value: textValue(&j.path), Help: "only in this folder or in paths that match", Hint: "folder or glob"},
		{Name: "tests", value: switchValue(&j.tests), Help: "list tests first; otherwise they rank below other code", Hint: "tests first"},
		{Name: "limit", Arg: "N", value: numberValue(&j.limit, 1), Help: "the most results to list"},
	}
}

func (j *findJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	kinds, err := parseKinds(j.kind)
	if err != nil {
		return reply.Reply{}, err
	}
	snap, err := req.snapshot()
	if err != nil {
		return reply.Reply{}, err
	}
	result, err := search.Find(ctx, snap, search.Query{
		Text: j.query, Files: j.files, Kinds: kinds, Path: j.path, Tests: j.tests, Limit: j.limit,
	})
	if err != nil {
		return reply.Reply{}, err
	}
	if len(result.Hits) == 0 {
		return j.noMatch(result, snap), nil
	}
	return req.budget.Fit(len(result.Hits), func(keep int) reply.Reply { return j.matches(result, keep) }), nil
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

type findReply struct {
	Results []findResult `json:"results"`
	Omitted int          `json:"omitted,omitempty"`
	// Unread counts the further files that match, whose symbols are not in Omitted.
	Unread     int               `json:"unread_files,omitempty"`
	Unmatched  []string          `json:"unmatched,omitempty"`
	ReadAs     map[string]string `json:"read_as,omitempty"`
	Nearest    []string          `json:"nearest,omitempty"`
	NotIndexed string            `json:"not_indexed,omitempty"`
}

type findResult struct {
	Path      string `json:"path"`
	Name      string `json:"name,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Line      int    `json:"line,omitempty"`
	Signature string `json:"signature,omitempty"`
	Text      string `json:"text,omitempty"`
	TextLine  int    `json:"text_line,omitempty"`
	Why       string `json:"why,omitempty"`
}

// matches gives the first keep hits.
func (j *findJob) matches(result *search.Result, keep int) reply.Reply {
	data := findReply{
		Omitted: result.More + len(result.Hits) - keep, Unread: result.Unread,
		Unmatched: result.Missing, ReadAs: result.ReadAs,
	}
	for _, hit := range result.Hits[:keep] {
		data.Results = append(data.Results, j.result(hit))
	}
	return reply.Reply{Text: data.caveats() + j.list(data.Results) + j.rest(data), Data: data}
}

func (j *findJob) result(hit search.Hit) findResult {
	r := findResult{Path: hit.File.Path, Signature: hit.Signature, Text: hit.Text, TextLine: hit.TextLine}
	switch {
	case j.files:
		r.Why = explainFile(hit)
	case hit.Symbol != nil:
		r.Name, r.Kind, r.Line = hit.Symbol.Name, hit.Symbol.Kind.String(), hit.Symbol.Line
	default:
		r.Name, r.Kind, r.Line = r.Path[strings.LastIndexByte(r.Path, '/')+1:], "file", max(1, hit.TextLine)
		r.Why = explainFile(hit)
	}
	return r
}

func explainFile(hit search.Hit) string {
	var reasons []string
	add := func(label string, words ...string) {
		if len(words) > 0 && words[0] != "" {
			reasons = append(reasons, label+" "+strings.Join(words, " "))
		}
	}
	add("path has", hit.Why.Path...)
	add("declares", hit.Why.Declares...)
	add("mentions", hit.Why.Mentions...)
	add("skipped:", hit.File.Skipped)
	return strings.Join(reasons, "; ")
}

// caveats says how the results differ from what was asked.
func (d findReply) caveats() string {
	var notes []string
	if len(d.Unmatched) > 0 {
		notes = append(notes, "no match for "+strings.Join(d.Unmatched, " "))
	}
	for _, word := range slices.Sorted(maps.Keys(d.ReadAs)) {
		notes = append(notes, fmt.Sprintf("%s is not in the code, read as %s", word, d.ReadAs[word]))
	}
	if len(notes) == 0 {
		return ""
	}
	return strings.Join(notes, "; ") + "\n"
}

// list gives a line to each result. Those of one file follow its best one, and
// leave out the path.
func (j *findJob) list(results []findResult) string {
	first := map[string]int{}
	for i, r := range slices.Backward(results) {
		first[r.Path] = i
	}
	results = slices.Clone(results)
	slices.SortStableFunc(results, func(a, b findResult) int { return cmp.Compare(first[a.Path], first[b.Path]) })
	var text strings.Builder
	for i, r := range results {
		place := " "
		if i == 0 || results[i-1].Path != r.Path {
			place = r.Path
		}
		text.WriteString(reply.Inline(strings.TrimRight(place+r.describe(), " ")) + "\n")
	}
	return text.String()
}

// describe is what follows the path. It repeats nothing that the signature says.
func (r findResult) describe() string {
	switch {
	case r.Kind == "file" && r.Text != "":
		return fmt.Sprintf(":%d-%[1]d %s", r.TextLine, r.Text)
	case r.Kind == "file" || r.Kind == "":
		return " " + r.Why
	}
	line := fmt.Sprintf(":%d ", r.Line)
	head, _, _ := strings.Cut(r.Signature, "(")
	if !slices.Contains(strings.Fields(head), r.Kind) {
		line += r.Kind + " "
	}
	if !strings.Contains(r.Signature, r.Name) {
		line += r.Name + ": "
	}
	if line += r.Signature; r.Text != "" {
		line += fmt.Sprintf(" | %d: %s", r.TextLine, r.Text)
	}
	return line
}

func (j *findJob) rest(d findReply) string {
	switch {
	case j.files:
		return reply.More(d.Omitted+d.Unread, "files")
	case d.Unread == 0:
		return reply.More(d.Omitted, "matches")
	case d.Omitted == 0:
		return reply.More(d.Unread, "files match")
	}
	return reply.More(d.Omitted, fmt.Sprintf("matches, and others in %d files", d.Unread))
}

func (j *findJob) noMatch(result *search.Result, snap *index.Snapshot) reply.Reply {
	data := findReply{Unread: result.Unread, Unmatched: result.Missing, Nearest: result.Nearest, NotIndexed: notIndexed(snap)}
	text := "no match for " + reply.Inline(j.query)
	if j.kind != "" {
		text += " of kind " + j.kind
	}
	if j.path != "" {
		text += " in " + reply.Inline(j.path)
	}
	if data.Unread > 0 {
		text += fmt.Sprintf(" in the likeliest files; %d others that have part of it were not read", data.Unread)
	}
	if !strings.ContainsFunc(j.query, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) }) {
		text += "; find searches words and names, not punctuation"
	}
	if len(data.Nearest) > 0 {
		text += "\nnearest: " + reply.Inline(strings.Join(data.Nearest, " "))
	}
	return reply.Reply{Text: text + "\nnot indexed: " + reply.Inline(data.NotIndexed), Data: data, Status: reply.Negative}
}

// notIndexed sums up where a word could be without our seeing it.
func notIndexed(snap *index.Snapshot) string {
	const named = 2
	var gaps []string
	for _, group := range skippedGroups(snap) {
		gaps = append(gaps, group.describe(named))
	}
	if settings, err := snap.Repo().Config(); err == nil && len(settings.Project.Exclude) > 0 {
		gaps = append(gaps, "excluded: "+strings.Join(settings.Project.Exclude, " "))
	}
	return strings.Join(append(gaps, "what git ignores"), "; ")
}
