package refactor

import (
	"slices"

	"code-mcp/edit/workspace"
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
