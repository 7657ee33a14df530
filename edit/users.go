package edit

import (
	"context"
	"slices"
	"time"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// An edit names callers only as a courtesy, so the index must not hold it up.
const (
	// largeTree is the number of files from which checking them all takes too long.
	largeTree = 20_000
	// longIndexing is the number of files to scan that is not worth a wait.
	longIndexing = 5_000
	indexingWait = 5 * time.Second
)

// A userSearch finds the users of the symbols that a batch has changed.
type userSearch struct {
	*batch
	tried bool
	// graph is nil if the index is not at hand.
	graph *graph.Graph
	from  *index.Snapshot
	// stored is true if the index was not checked against the disk.
	stored bool
}

// report adds to out the users of a symbol of d, or why they are not known.
func (u *userSearch) report(d *workspace.Draft, broken breakage, out *Outcome) {
	refs, doubts := u.usersOf(d, broken.symbol)
	for _, doubt := range doubts {
		if !slices.Contains(out.Notes, doubt) {
			out.Notes = append(out.Notes, doubt)
		}
	}
	var places []Place
	for _, ref := range refs {
		isUnseenCaller := ref.Flags&facts.Echo == 0 && ref.Relation != facts.AsImport && !u.editsLineOf(ref)
		matters := broken.harm != newSignature || isUnseenCaller
		if place, kept := u.PlaceOf(ref); kept && matters {
			places = append(places, place)
		}
	}
	if broken.harm == removed && d.Original.Language.IsIndexed() {
		places = append(places, u.NewUses(d.Original.Symbol(broken.symbol).ShortName())...)
	}
	out.Followups = workspace.AppendFollowup(out.Followups, broken.reason, places)
	if broken.harm == removed {
		name := d.Original.Symbol(broken.symbol).ShortName()
		out.Followups = workspace.AppendFollowup(out.Followups, name+" is still mentioned in", u.mentionsOf(d, broken.symbol, refs))
	}
}

// mentionsOf returns the likely mentions of symbol i of a draft's original that the batch has left.
func (u *userSearch) mentionsOf(d *workspace.Draft, i int, refs []graph.Reference) []Place {
	if u.graph == nil {
		return nil
	}
	var found graph.Sightings
	if decl, ok := d.Decl(u.from, i); ok {
		found, _ = u.graph.Sightings(u.ctx, decl, refs) // usersOf has reported what can go wrong
	} else if graph.IsNamedByText(d.Original.Deep(), i) {
		found, _ = u.graph.Namers(u.ctx, d.Original.Path, d.Original.Deep(), i, nil)
	}
	var places []Place
	for _, m := range found.Mentions {
		if !m.Likely {
			break
		}
		if place, kept := u.PlaceOf(u.graph.Reference(m.Occurrence)); kept {
			place.Text, place.Possible = m.Text(), false
			places = append(places, place)
		}
	}
	return places
}

// usersOf returns the references to symbol i of a draft's original, and why there
// may be more.
func (u *userSearch) usersOf(d *workspace.Draft, i int) (refs []graph.Reference, doubts []string) {
	if !u.tried {
		u.tried, u.from = true, u.quickIndex()
	}
	if u.from == nil {
		return nil, []string{"users not checked: the index is not built yet"}
	}
	if u.graph == nil {
		u.graph = graph.New(u.from)
	}
	if !d.Original.Language.IsIndexed() { // a key has only mentions
		return nil, nil
	}
	decl, ok := d.Decl(u.from, i)
	if !ok {
		return nil, []string{"users not checked: the file is not in the index"}
	}
	usage, err := u.graph.Users(u.ctx, decl)
	if err != nil {
		return nil, []string{"users not checked: " + err.Error()}
	}
	if doubts = usage.Caveats(); u.stored {
		doubts = append(doubts, "users checked only in the files as last indexed")
	}
	for _, twin := range u.graph.Twins(decl) {
		if twin.Symbol().Has(facts.Prototype) != decl.Symbol().Has(facts.Prototype) { // it has to match
			usage.Refs = append(usage.Refs, workspace.ReferenceAt(twin))
		}
	}
	return usage.Refs, doubts
}

// quickIndex returns the index if it can be had soon, or else nil.
func (u *userSearch) quickIndex() *index.Snapshot {
	if u.snapshot != nil {
		return u.snapshot
	}
	if stored, ok := u.Repo.Stored(); ok {
		if u.own = append(u.own, stored); !stored.Partial && len(stored.Files()) >= largeTree {
			u.stored = true
			return stored
		}
	}
	ctx, cancel := context.WithCancel(u.ctx)
	defer cancel()
	fresh, err := u.Repo.Refresh(ctx, index.Options{
		Companion: u.editor.Companion, Deadline: time.Now().Add(indexingWait),
		Progress: func(done, total int) {
			if total-done > longIndexing {
				cancel()
			}
		},
	})
	if err != nil {
		return nil
	}
	if u.own = append(u.own, fresh); fresh.Partial {
		return nil
	}
	return fresh
}

// editsLineOf reports whether the batch changes the line that a reference is on,
// which means that the caller has had a look at it.
func (b *batch) editsLineOf(ref graph.Reference) bool {
	d := b.DraftOf(ref.File.Path)
	if d == nil || ref.At >= len(d.Original.Text) {
		return false
	}
	at, kept := d.History.Offset(ref.At)
	lineOf := func(doc *rewrite.Document, at int) string {
		return doc.Bytes(doc.WholeLines(facts.Span{Start: at, End: at}))
	}
	return kept && lineOf(d.Original, ref.At) != lineOf(d.Current(), at)
}
