package workspace

import (
	"code-mcp/edit/rewrite"
	"code-mcp/search/graph"
)

// PlaceStill is [Workspace.PlaceOf], except that only a caller's edit sees to a
// place. What a refactoring rewrites is still to be looked at.
func (w *Workspace) PlaceStill(ref graph.Reference) (Place, bool) {
	if d := w.DraftOf(ref.File.Path); d != nil {
		return w.PlaceSince(d, 0, ref.At)
	}
	return w.PlaceOf(ref)
}

// PlaceSince is PlaceStill for an offset of a draft as it was after some of its changes.
func (w *Workspace) PlaceSince(d *Draft, changes, at int) (Place, bool) {
	for _, c := range d.History[changes:] {
		var kept bool
		if at, kept = (rewrite.History{c}).Offset(at); !kept && !c.Mechanical {
			return Place{}, false
		}
	}
	return w.place(d.Current(), min(at, len(d.Current().Text)), false), true
}
