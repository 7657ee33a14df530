package tool

import (
	"cmp"
	"fmt"
	"path"
	"slices"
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
	Path       string      `json:"path"`
	Name       string      `json:"name"`
	StartLine  int         `json:"start_line"`
	EndLine    int         `json:"end_line"`
	Hash       string      `json:"hash"`
	Result     string      `json:"result"`
	Incomplete bool        `json:"incomplete,omitempty"`
	Notes      []string    `json:"notes,omitempty"`
	Check      []editPlace `json:"check,omitempty"`
	Mentions   []editLine  `json:"mentions,omitempty"`
	// Places and Files count a replacement everywhere, and Changed lists them.
	Places  int           `json:"places,omitempty"`
	Files   int           `json:"files,omitempty"`
	Changed []editChanged `json:"changed,omitempty"`
	Lines   []editLine    `json:"lines,omitempty"`
}

type editChanged struct {
	Path   string `json:"path"`
	Places int    `json:"places"`
	Lines  []int  `json:"lines"`
}

type editLine struct {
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
// of the diff, lines of text, places to look at, and the last edits.
type editReply struct {
	*edit.Result
	// root is the tree to name, if any.
	root   string
	dryRun bool
	// terse leaves out the lines that show what was decided.
	terse bool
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
	r.terse = !budget.Fits(r.render(edits, places, diff, 0))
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
		if len(out.Changed) > 0 {
			data.Omitted += entry.count(out.Changed, places)
			writeOnce(changedLine(entry))
		}
		if !r.terse && !r.dryRun { // a diff has them all
			text.WriteString(entry.show(out))
		}
		for _, followup := range out.Followups {
			shown := followup.Places
			if places >= 0 {
				shown = shown[:min(places, len(shown))]
			}
			writeOnce(followupLine(followup, shown))
			for _, place := range shown {
				entry.Check = append(entry.Check, editPlace{place.Path, place.Line, place.From, followup.Reason, place.Possible})
				if place.Text != "" {
					entry.Mentions = append(entry.Mentions, editLine{place.Path, place.Line, place.Text})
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
	} else if out.Verb == "moved" { // a whole file or folder
		where = out.Path
	}
	if len(out.Changed) > 0 {
		return out.Verb + " " + strings.Join(out.Notes, "; ")
	}
	return strings.Join(append([]string{out.Verb + " " + where}, out.Notes...), "; ")
}

// count enters the places of some of the files (-1 for all), and returns how many
// files it leaves out.
func (e *editEntry) count(changed []edit.Changed, files int) int {
	for _, file := range changed {
		if e.Places, e.Files = e.Places+len(file.Lines), e.Files+1; len(e.Changed) != files {
			e.Changed = append(e.Changed, editChanged{file.Path, len(file.Lines), slices.Compact(slices.Clone(file.Lines))})
		}
	}
	return e.Files - len(e.Changed)
}

// changedLine lists files with their lines, or with a count if those are many. Many
// files share the name of their folder.
func changedLine(e editEntry) string {
	const mostLines, mostPaths = 6, 4
	var items []string
	folder := ""
	for _, file := range e.Changed {
		if dir, name := path.Split(file.Path); len(e.Changed) > mostPaths {
			if dir != folder {
				items, folder = append(items, "in "+cmp.Or(dir, "./")), dir
			}
			file.Path = name
		}
		item := fmt.Sprintf("%s (%d)", file.Path, file.Places)
		if len(file.Lines) <= mostLines {
			item = file.Path + ":" + strings.ReplaceAll(strings.Trim(fmt.Sprint(file.Lines), "[]"), " ", ",")
		}
		items = append(items, item)
	}
	if left := e.Files - len(e.Changed); left > 0 {
		items = append(items, fmt.Sprintf("+%d more", left))
	}
	return strings.Join(items, " ")
}

// show enters an outcome's lines, and returns them as grep would print them.
func (e *editEntry) show(out edit.Outcome) string {
	var text strings.Builder
	for _, line := range out.Lines {
		e.Lines = append(e.Lines, editLine{line.Path, line.Number, line.Text})
		if line.Path != out.Path || len(out.Changed) > 1 {
			text.WriteString(reply.Inline(line.Path) + ":")
		}
		fmt.Fprintf(&text, "%d:%s\n", line.Number, line.Text)
	}
	return text.String()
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
