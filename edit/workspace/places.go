package workspace

import (
	"cmp"
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/search/graph"
)

// A Place is a line of a file as it is after the batch.
type Place struct {
	Path string
	Line int
	// From is the symbol that holds the line, if one does.
	From string
	// Possible marks a use whose name matches but may mean something else.
	Possible bool
	// Text is the line itself, for a mention: the caller has no other way to judge it.
	Text string
}

// A Followup is a list of places with one reason to look at them.
type Followup struct {
	Reason string
	Places []Place
}

// AppendFollowup adds a list of places, unless it is empty: the exact ones first,
// and one for each line.
func AppendFollowup(followups []Followup, reason string, places []Place) []Followup {
	rank := map[bool]int{true: 1}
	slices.SortFunc(places, func(a, b Place) int {
		return cmp.Or(rank[a.Possible]-rank[b.Possible], cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	if places = slices.Compact(places); len(places) == 0 {
		return followups
	}
	return append(followups, Followup{reason, places})
}

// ReferenceAt returns a reference that stands at the name of a declaration.
func ReferenceAt(d index.Decl) graph.Reference {
	return graph.Reference{File: d.File, At: d.Symbol().NameAt, Line: d.Symbol().Line, From: d, Exact: true}
}

// PlaceOf returns where a reference is after the batch. It returns false if the
// batch has removed it or written it anew.
func (w *Workspace) PlaceOf(ref graph.Reference) (Place, bool) {
	place := Place{Path: w.PathOf(ref.File.Path), Line: ref.Line, Possible: !ref.Exact}
	if ref.From.File != nil {
		place.From = ref.From.Symbol().Name
	}
	d := w.DraftOf(ref.File.Path)
	if d == nil {
		return place, true
	}
	at, kept := d.History.Offset(ref.At)
	if !kept || at >= len(d.Current().Text) {
		return place, false
	}
	return w.place(d.Current(), at, place.Possible), true
}

func (w *Workspace) place(doc *rewrite.Document, at int, possible bool) Place {
	place := Place{Path: w.PathOf(doc.Path), Line: doc.LineAt(at), Possible: possible}
	if i := doc.Deep().Enclosing(at); i >= 0 {
		place.From = doc.Symbol(i).Name
	}
	return place
}

// NewUses returns the uses of a name in the text that a caller wrote, which the
// index knows nothing of.
func (w *Workspace) NewUses(name string) []Place {
	var places []Place
	for _, d := range w.drafts {
		doc, written := d.Current(), d.CallerText()
		if len(written) == 0 {
			continue
		}
		for _, ref := range doc.Deep().Detail.Refs {
			if ref.Name == name && rewrite.HoldsAny(written, ref.At) {
				places = append(places, w.place(doc, ref.At, true))
			}
		}
		for _, imp := range doc.Deep().Imports {
			if imp.Name == name && rewrite.HoldsAny(written, imp.NameAt) {
				places = append(places, w.place(doc, imp.NameAt, true))
			}
		}
	}
	return places
}
