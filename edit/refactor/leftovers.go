package refactor

import (
	"regexp"
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/search/graph"
)

// leftovers are the places that a planner leaves to the caller, by reason.
type leftovers struct {
	reasons []string
	// find gives each place as it is after the batch, or false if that saw to it.
	find map[string][]func() (workspace.Place, bool)
}

func (l *leftovers) add(reason string, find func() (workspace.Place, bool)) {
	if l.find == nil {
		l.find = map[string][]func() (workspace.Place, bool){}
	}
	if !slices.Contains(l.reasons, reason) {
		l.reasons = append(l.reasons, reason)
	}
	l.find[reason] = append(l.find[reason], find)
}

// leave adds a reference in a file as it is on disk.
func (l *leftovers) leave(w *workspace.Workspace, reason string, ref graph.Reference) {
	ref.Exact = true // the reason says what it is
	l.add(reason, func() (workspace.Place, bool) { return w.PlaceStill(ref) })
}

// leaveMention adds an occurrence with its line, by which the caller can judge it.
func (l *leftovers) leaveMention(w *workspace.Workspace, g *graph.Graph, o graph.Occurrence) {
	ref, text := g.Reference(o), o.Text()
	ref.Exact = true
	l.add(string(mentioned), func() (workspace.Place, bool) {
		at, ok := w.PlaceStill(ref)
		at.Text = text
		return at, ok
	})
}

// leaveAt adds an offset of a draft's current document.
func (l *leftovers) leaveAt(w *workspace.Workspace, reason string, d *workspace.Draft, at int) {
	since := len(d.History)
	l.add(reason, func() (workspace.Place, bool) { return w.PlaceSince(d, since, at) })
}

func (l *leftovers) followups() (followups []workspace.Followup) {
	for _, reason := range l.reasons {
		var places []workspace.Place
		for _, find := range l.find[reason] {
			if at, ok := find(); ok {
				places = append(places, at)
			}
		}
		followups = workspace.AppendFollowup(followups, reason, places)
	}
	return followups
}

// isInExample reports whether an occurrence is in a comment's code, which tests run.
func isInExample(o graph.Occurrence) bool {
	if o.Role != graph.InComment {
		return false
	}
	rules, text := o.Source.Language.Conventions.Rename, o.Source.Text
	if rules.Examples != nil {
		comments := index.NewSource(o.File.Path, rules.Examples(text)).Deep().Detail.Comments
		return !rewrite.HoldsAny(comments, o.At)
	}
	return followsPrompt(o)
}

// followsPrompt reports whether an occurrence is on a line of an interactive example.
func followsPrompt(o graph.Occurrence) bool {
	rules, text := o.Source.Language.Conventions.Rename, o.Source.Text
	return rules.Prompt != "" && regexp.MustCompile(`^\s*(?:`+rules.Prompt+`)`).MatchString(text[textfile.LineStart(text, o.At):o.At])
}
