package edit

import (
	"cmp"
	"context"
	"slices"
	"time"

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
func (u *userSearch) report(d *draft, c concern, out *Outcome) {
	refs, doubt := u.usersOf(d, c.symbol)
	if doubt != "" && !slices.Contains(out.Notes, doubt) {
		out.Notes = append(out.Notes, doubt)
	}
	var places []Place
	for _, ref := range refs {
		isCaller := ref.Flags&facts.Echo == 0 && ref.Relation != facts.AsImport && !u.editsLineOf(ref)
		if place, kept := u.placeOf(ref); kept && (isCaller || c.harm != resigned) {
			places = append(places, place)
		}
	}
	if c.harm == removed {
		places = append(places, u.freshMentions(d.original.symbol(c.symbol).ShortName())...)
	}
	out.follow(c.reason, places)
}

// usersOf returns the references to symbol i of a draft's original.
func (u *userSearch) usersOf(d *draft, i int) (refs []graph.Reference, doubt string) {
	if !u.tried {
		u.tried, u.from = true, u.quickIndex()
	}
	if u.from == nil {
		return nil, "users not checked: the index is not built yet"
	}
	if u.graph == nil {
		u.graph = graph.New(u.from)
	}
	decl, ok := declIn(u.from, d, i)
	if !ok {
		return nil, "users not checked: the file is not in the index"
	}
	usage, err := u.graph.Users(u.ctx, decl)
	switch {
	case err != nil:
		return nil, "users not checked: " + err.Error()
	case u.stored:
		doubt = "users checked only in the files as last indexed"
	}
	for _, twin := range u.graph.Twins(decl) {
		if twin.Symbol().Has(facts.Prototype) != decl.Symbol().Has(facts.Prototype) { // it has to match
			usage.Refs = append(usage.Refs, referenceAt(twin))
		}
	}
	return usage.Refs, doubt
}

// referenceAt returns a reference that stands at the name of a declaration.
func referenceAt(d index.Decl) graph.Reference {
	return graph.Reference{File: d.File, At: d.Symbol().NameAt, Line: d.Symbol().Line, From: d, Exact: true}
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
		Companion: u.Companion, Deadline: time.Now().Add(indexingWait),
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

// declIn finds symbol i of a draft's original in the index, which may hold an
// older state of the file.
func declIn(snapshot *index.Snapshot, d *draft, i int) (index.Decl, bool) {
	file := snapshot.File(d.real)
	if file == nil {
		return index.Decl{}, false
	}
	wanted, stored := d.original.symbol(i), snapshot.Facts(file)
	at := slices.IndexFunc(stored.Symbols, func(s facts.Symbol) bool { return s.Name == wanted.Name && s.NameAt == wanted.NameAt })
	if at < 0 {
		at = slices.IndexFunc(stored.Symbols, func(s facts.Symbol) bool { return s.Name == wanted.Name })
	}
	return index.Decl{File: file, Facts: stored, Index: at}, at >= 0
}

// draftOf returns the draft of an indexed file, or nil.
func (b *batch) draftOf(path string) *draft {
	if i := slices.IndexFunc(b.drafts, func(d *draft) bool { return d.real == path }); i >= 0 {
		return b.drafts[i]
	}
	return nil
}

// placeOf returns where a reference is after the batch. It returns false if the
// batch has removed it or written it anew.
func (b *batch) placeOf(ref graph.Reference) (Place, bool) {
	place := Place{Path: ref.File.Path, Line: ref.Line, Possible: !ref.Exact}
	if ref.From.File != nil {
		place.From = ref.From.Symbol().Name
	}
	d := b.draftOf(ref.File.Path)
	if d == nil {
		return place, true
	}
	at, kept := d.byteAt(ref.At)
	if !kept || at >= len(d.current().Text) {
		return place, false
	}
	return d.current().place(at, place.Possible), true
}

// editsLineOf reports whether the batch changes the line that a reference is on,
// which means that the caller has had a look at it.
func (b *batch) editsLineOf(ref graph.Reference) bool {
	d := b.draftOf(ref.File.Path)
	if d == nil || ref.At >= len(d.original.Text) {
		return false
	}
	at, kept := d.byteAt(ref.At)
	lineOf := func(p *page, at int) string { return p.bytes(p.wholeLines(span{Start: at, End: at})) }
	return kept && lineOf(d.original, ref.At) != lineOf(d.current(), at)
}

func (p *page) place(at int, possible bool) Place {
	place := Place{Path: p.Path, Line: p.lineAt(at), Possible: possible}
	if i := p.Deep().Enclosing(at); i >= 0 {
		place.From = p.symbol(i).Name
	}
	return place
}

// freshMentions returns the uses of a name in the text that the batch wrote,
// which the index knows nothing of.
func (b *batch) freshMentions(name string) []Place {
	var places []Place
	for _, d := range b.drafts {
		p, fresh := d.current(), d.freshText()
		for _, ref := range p.Deep().Detail.Refs {
			if ref.Name == name && holdsAny(fresh, ref.At) {
				places = append(places, p.place(ref.At, true))
			}
		}
		for _, imp := range p.Deep().Imports {
			if imp.Name == name && holdsAny(fresh, imp.NameAt) {
				places = append(places, p.place(imp.NameAt, true))
			}
		}
	}
	return places
}

// freshText returns the parts of the current page that a caller wrote.
func (d *draft) freshText() []span {
	var fresh []span
	for i, c := range d.trail {
		for _, written := range (trail{c}).written() {
			if !c.renames {
				fresh = append(fresh, d.trail[i+1:].span(written))
			}
		}
	}
	return fresh
}

// follow adds a list of places, exact ones first and one for each line.
func (o *Outcome) follow(reason string, places []Place) {
	rank := map[bool]int{true: 1}
	slices.SortFunc(places, func(a, b Place) int {
		return cmp.Or(rank[a.Possible]-rank[b.Possible], cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	if places = slices.Compact(places); len(places) > 0 {
		o.Followups = append(o.Followups, Followup{reason, places})
	}
}
