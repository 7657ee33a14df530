package tool

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/search"
)

type findReply struct {
	Results []findResult `json:"results"`
	Omitted int          `json:"omitted,omitempty"`
	// Unread counts the further files that match, whose symbols are not in Omitted.
	Unread int `json:"unread_files,omitempty"`
	// MoreLines counts the further lines that hold the query as it is written.
	MoreLines  int               `json:"more_lines,omitempty"`
	Unmatched  []string          `json:"unmatched,omitempty"`
	ReadAs     map[string]string `json:"read_as,omitempty"`
	Nearest    []string          `json:"nearest,omitempty"`
	NotIndexed string            `json:"not_indexed,omitempty"`
	// Caveat says how routes differ from what was asked for.
	Caveat string `json:"caveat,omitempty"`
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
	// Dependency is the package that it lies in.
	Dependency string `json:"dependency,omitempty"`
	// Handler is the target of what runs for a route.
	Handler string `json:"handler,omitempty"`
	// Literal is set if Text holds the query, or is its format string.
	Literal bool           `json:"literal,omitempty"`
	Context []numberedLine `json:"context,omitempty"`
	Source  string         `json:"source,omitempty"`

	around           []search.Line
	signatureHasName bool // with its owner, as a Go method has
}

// listed gives as many hits as fit.
func (j *findJob) listed(result *search.Result, budget reply.Budget) reply.Reply {
	return budget.Fit(len(result.Hits), func(keep int) reply.Reply {
		data := j.ranking(result, keep)
		return reply.Reply{Text: data.caveats() + j.list(data.Results) + j.rest(data), Data: data}
	})
}

// ranking gives the first keep hits.
func (j *findJob) ranking(result *search.Result, keep int) findReply {
	data := findReply{
		Omitted: result.More + len(result.Hits) - keep, Unread: result.Unread, MoreLines: result.MoreLines,
		Unmatched: result.Missing, ReadAs: result.ReadAs,
	}
	for _, hit := range result.Hits[:keep] {
		r := j.result(hit)
		if j.context > 0 && !j.files {
			r.around = result.Open(hit).Around(hit.Line(), j.context)
			r.Context = numbered(r.around)
		}
		data.Results = append(data.Results, r)
	}
	return data
}

func (j *findJob) result(hit search.Hit) findResult {
	r := findResult{Path: hit.File.Path, Signature: hit.Signature, Text: hit.Text, TextLine: hit.TextLine, Literal: hit.Literal}
	r.Dependency = j.dependencyOf(r.Path)
	switch {
	case j.files:
		r.Why = explainFile(hit)
	case hit.Symbol != nil:
		r.Name, r.Kind, r.Line = hit.Symbol.Name, hit.Symbol.Kind.String(), hit.Symbol.Line
		r.signatureHasName = !slices.ContainsFunc(hit.Symbol.Parts(), func(part string) bool { return !strings.Contains(r.Signature, part) })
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
		writeBlock(&text, r.around, func(number int) bool { return number == cmp.Or(r.TextLine, r.Line) })
	}
	return text.String()
}

// describe is what follows the path. It repeats nothing that the signature says.
func (r findResult) describe() string {
	if r.around != nil {
		r.Text = "" // it follows, among its context
	}
	isOutside := r.Kind == "file" || r.Kind == ""
	switch {
	case isOutside && r.TextLine > 0:
		return fmt.Sprintf(":%d-%[1]d %s", r.TextLine, r.Text)
	case r.Literal:
		return fmt.Sprintf(":%d in %s: %s", r.TextLine, r.Name, r.Text)
	case isOutside:
		return " " + r.Why
	}
	line := fmt.Sprintf(":%d ", r.Line)
	head, _, _ := strings.Cut(r.Signature, "(")
	isPlainlyCallable := r.Kind == "function" || r.Kind == "method"
	if !isPlainlyCallable && !slices.Contains(strings.Fields(head), r.Kind) {
		line += r.Kind + " "
	}
	if !r.signatureHasName {
		line += r.Name + ": "
	}
	if line += r.Signature; r.Text != "" {
		line += fmt.Sprintf(" | %d: %s", r.TextLine, r.Text)
	}
	return line
}

func (j *findJob) rest(d findReply) string {
	switch {
	case d.MoreLines > 0: // weaker matches are of no interest before those
		return reply.More(d.MoreLines, "hold the query; exact lists them")
	case j.files:
		return reply.More(d.Omitted+d.Unread, "files")
	case d.Unread == 0:
		return reply.More(d.Omitted, "matches")
	case d.Omitted == 0:
		return reply.More(d.Unread, "files match")
	}
	return reply.More(d.Omitted, fmt.Sprintf("matches, and others in %d files", d.Unread))
}

func (j *findJob) noMatch(query string, result *search.Result, snap *index.Snapshot) reply.Reply {
	data := findReply{Unread: result.Unread, Unmatched: result.Missing, Nearest: result.Nearest, NotIndexed: notIndexed(snap)}
	text := j.noMatchFor(query)
	if data.Unread > 0 {
		text += fmt.Sprintf(" in the likeliest files; %d others that have part of it were not read", data.Unread)
	}
	if len(data.Nearest) > 0 {
		text += "\nnearest: " + reply.Inline(strings.Join(data.Nearest, " "))
	}
	return reply.Reply{Text: text + "\nnot indexed: " + reply.Inline(data.NotIndexed), Data: data, Status: reply.Negative}
}

// notIndexed sums up where a word could be without our seeing it.
func notIndexed(snap *index.Snapshot) string {
	var gaps []string
	for _, group := range skippedGroups(snap) {
		gaps = append(gaps, group.describe(namedGaps))
	}
	return strings.Join(append(gaps, outsideTheListing(snap)...), "; ")
}
