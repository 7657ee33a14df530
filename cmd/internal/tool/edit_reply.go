package tool

import (
	"fmt"
	"strings"

	"code-mcp/edit"
	"code-mcp/internal/reply"
)

type editData struct {
	Edits []editEntry `json:"edits"`
	Root  string      `json:"root,omitempty"`
	Diff  *string     `json:"diff,omitempty"`
	// Omitted counts the edits, places and lines of diff that did not fit.
	Omitted int `json:"omitted,omitempty"`
}

type editEntry struct {
	Path       string        `json:"path"`
	Name       string        `json:"name"`
	StartLine  int           `json:"start_line"`
	EndLine    int           `json:"end_line"`
	Hash       string        `json:"hash"`
	Result     string        `json:"result"`
	Incomplete bool          `json:"incomplete,omitempty"`
	Notes      []string      `json:"notes,omitempty"`
	Check      []editPlace   `json:"check,omitempty"`
	Mentions   []editMention `json:"mentions,omitempty"`
}

type editMention struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

type editPlace struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	From     string `json:"from,omitempty"`
	Reason   string `json:"reason"`
	Possible bool   `json:"possible,omitempty"`
}

// An editReply renders a result. What does not fit goes in this order: the end
// of the diff, places to look at, and the last edits.
type editReply struct {
	*edit.Result
	// root is the tree to name, if any.
	root   string
	dryRun bool
}

// maxPlaces bounds each list of places under a budget. A longer one is a job for
// impact, and every line of a reply is paid for.
const maxPlaces = 20

// maxQuoted is how many mentions come with their text, so that a caller can mend
// them without reading their files.
const maxQuoted = 5

func (r editReply) fit(budget reply.Budget) reply.Reply {
	diff := strings.SplitAfter(r.Diff, "\n")
	edits, places := len(r.Outcomes), maxPlaces
	if budget.Tokens == 0 {
		return r.render(edits, -1, diff, len(diff))
	}
	switch {
	case budget.Fits(r.render(edits, places, diff, 0)):
		return budget.Fit(len(diff), func(keep int) reply.Reply { return r.render(edits, places, diff, keep) })
	case budget.Fits(r.render(edits, 0, diff, 0)):
		return budget.Fit(places, func(keep int) reply.Reply { return r.render(edits, keep, diff, 0) })
	}
	return budget.Fit(edits, func(keep int) reply.Reply { return r.render(keep, 0, diff, 0) })
}

// render shows some of the edits, of each list's places (-1 for all) and of the
// diff's lines.
func (r editReply) render(edits, places int, diff []string, diffLines int) reply.Reply {
	var text strings.Builder
	data := editData{Root: r.root, Omitted: len(r.Outcomes) - edits}
	if r.dryRun {
		text.WriteString("dry run, nothing written\n")
	}
	if r.root != "" {
		fmt.Fprintf(&text, "in %s: ", reply.Inline(r.root))
	}
	written := map[string]bool{}
	writeOnce := func(line string) { // several edits of one symbol have one outcome
		if !written[line] {
			text.WriteString(reply.Inline(line) + "\n")
		}
		written[line] = true
	}
	for _, out := range r.Outcomes[:edits] {
		entry := editEntry{
			Path: out.Path, Name: out.Name, StartLine: out.StartLine, EndLine: out.EndLine, Hash: out.Hash,
			Result: out.Verb, Incomplete: out.Incomplete, Notes: out.Notes,
		}
		writeOnce(outcomeLine(out))
		for _, followup := range out.Followups {
			shown := followup.Places
			if places >= 0 {
				shown = shown[:min(places, len(shown))]
			}
			writeOnce(followupLine(followup, shown))
			for _, place := range shown {
				entry.Check = append(entry.Check, editPlace{place.Path, place.Line, place.From, followup.Reason, place.Possible})
				if place.Text != "" {
					entry.Mentions = append(entry.Mentions, editMention{place.Path, place.Line, place.Text})
				}
			}
			data.Omitted += len(followup.Places) - len(shown)
		}
		data.Edits = append(data.Edits, entry)
	}
	text.WriteString(reply.More(len(r.Outcomes)-edits, "edits"))
	if r.dryRun {
		shown, left := strings.Join(diff[:diffLines], ""), strings.Count(strings.Join(diff[diffLines:], ""), "\n")
		text.WriteString(shown + reply.More(left, "lines of diff"))
		data.Diff, data.Omitted = &shown, data.Omitted+left
	}
	return reply.Reply{Text: text.String(), Data: data}
}

func outcomeLine(out edit.Outcome) string {
	where := fmt.Sprintf("%s:%d-%d", out.Path, out.StartLine, out.EndLine)
	if out.Selector != "" {
		where = fmt.Sprintf("%s:%s %d-%d", out.Path, out.Selector, out.StartLine, out.EndLine)
	}
	line := out.Verb + " " + where
	if out.Hash != "" {
		line += " hash " + out.Hash
	}
	return strings.Join(append([]string{line}, out.Notes...), "; ")
}

// followupLine lists places as targets, and says how many it leaves out.
func followupLine(followup edit.Followup, shown []edit.Place) string {
	var items []string
	for i, place := range shown {
		item := strings.TrimSpace(fmt.Sprintf("%s:%d %s", place.Path, place.Line, place.From))
		if place.Text != "" && i < maxQuoted {
			item = fmt.Sprintf("%s:%d `%s`", place.Path, place.Line, place.Text)
		}
		if place.Possible {
			item += " (possible)"
		}
		items = append(items, item)
	}
	if left := len(followup.Places) - len(shown); left > 0 {
		items = append(items, fmt.Sprintf("+%d more", left))
	}
	return followup.Reason + ": " + strings.Join(items, ", ")
}
