package impact

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// A lead is a symbol whose references are still to be followed.
type lead struct {
	decl index.Decl
	// chain names the symbols from this one back to, not including, the target.
	chain []string
	exact bool
}

type declKey struct {
	file  *index.File
	index int
}

func keyOf(d index.Decl) declKey { return declKey{d.File, d.Index} }

// maxLikely is how many possible references in production code are listed
// without being asked for. A count would cost the caller another turn.
const maxLikely = 20

// walkSymbols goes breadth first, so each symbol is reached by a shortest chain
// and followed once.
func (w *walker) walkSymbols(ctx context.Context, r *report) error {
	start, err := r.match.Decl(w.snapshot)
	if err != nil {
		return err
	}
	if !r.out {
		r.twins = w.twinsOf(start)
		r.addRoutes(w.graph.RoutesTo(start), "")
		for _, ref := range w.graph.Overridden(start) {
			r.bases = append(r.bases, locate.Label(ref.To.File.Path, ref.To.Facts, ref.To.Index))
		}
	}
	seen := map[declKey]bool{keyOf(start): true}
	leads := []lead{{decl: start, exact: true}}
	for depth := 1; depth <= w.Depth && len(leads) > 0; depth++ {
		var next []lead
		for _, from := range leads {
			if w.isFull(r, depth) {
				return nil
			}
			found, err := w.step(ctx, r, from, depth)
			if err != nil {
				return err
			}
			next = append(next, found...)
		}
		slices.SortStableFunc(next, func(a, b lead) int {
			return cmp.Or(compareBools(!a.exact, !b.exact), compareBools(isTest(a.decl), isTest(b.decl)))
		})
		leads = slices.DeleteFunc(next, func(l lead) bool {
			key := keyOf(l.decl)
			known := seen[key]
			seen[key] = true
			return known
		})
	}
	if !r.out && len(r.rows)+r.possible+len(r.routes)+r.mentions.Likely == 0 {
		r.unseen = append(r.unseen, beyondSight(start.Symbol()))
	}
	return nil
}

// twinsOf locates the prototypes and other declarations of the same thing.
func (w *walker) twinsOf(d index.Decl) []string {
	if d.Symbol().Kind == facts.Module {
		return nil // a namespace is reopened everywhere
	}
	var places []string
	for _, twin := range w.graph.Twins(d) {
		if symbol := twin.Symbol(); symbol.Kind == d.Symbol().Kind || symbol.Has(facts.Prototype) {
			places = append(places, fmt.Sprintf("%s:%d", twin.File.Path, symbol.Line))
		}
	}
	return places
}

// beyondSight names the users that no reading of the tree can find.
func beyondSight(symbol *facts.Symbol) string {
	switch {
	case symbol.Has(facts.Implicit | facts.Test):
		return "the runtime or framework that calls it without naming it"
	case symbol.Decorators < symbol.Head:
		return "what its decorators register it with; uses by reflection or from outside this tree"
	case symbol.Has(facts.Exported):
		return "uses by a computed name, or from outside this tree"
	}
	return "uses by a computed name"
}

// step adds the references of one symbol, and returns those at their other ends.
func (w *walker) step(ctx context.Context, r *report, from lead, depth int) ([]lead, error) {
	follow := w.graph.Users
	if r.out {
		follow = w.uses
	}
	usage, err := follow(ctx, from.decl)
	if err != nil {
		return nil, err
	}
	if depth == 1 {
		r.unseen = usage.Caveats()
	}
	var next []lead
	var guesses []row
	for i, ref := range usage.Refs {
		exact, other := ref.Exact && from.exact, ref.From
		if r.out {
			other = ref.To
		}
		// A receiver, a typedef or the head of an impl block must change with its type, and a closing tag with its component.
		namesOwner := ref.From.File != nil && ref.From.Symbol().Owner != nil
		isLineListed := i > 0 && usage.Refs[i-1].File == ref.File && usage.Refs[i-1].Line == ref.Line
		closesTag := ref.Relation == facts.AsCall && ref.From != from.decl && !isLineListed
		isTypedef := ref.From.File != nil && ref.From != from.decl && ref.From.Symbol().Kind == facts.Type
		mustChange := depth == 1 && (namesOwner || closesTag || isTypedef)
		switch {
		case ref.Flags&facts.Echo != 0 && !r.out && !mustChange, ref.Relation == facts.AsImport && depth > 1:
			continue
		case r.out && other.File == nil && ref.Relation == facts.AsBridge:
			if !slices.Contains(r.across, ref.External) {
				r.across = append(r.across, ref.External)
			}
			continue
		case r.out && other.File == nil:
			if depth == 1 {
				w.addOutside(r, ref)
			}
			continue
		case r.out && isInside(other, from.decl):
			continue
		}
		chain := from.chain
		if r.out && isDispatch(ref) && keyOf(ref.From) != keyOf(from.decl) {
			chain = append([]string{ref.From.Symbol().Name}, chain...)
		}
		row := w.symbolRow(ref, r.out, chain, exact, depth)
		if !exact && !w.Possible {
			guesses = append(guesses, row)
			continue
		}
		if r.rows = append(r.rows, row); !r.out && exact {
			w.addRoutesOf(r, ref)
		}
		isEcho := ref.Flags&facts.Echo != 0 && !r.out
		if other.File != nil && ref.Relation != facts.AsImport && !isEcho {
			next = append(next, lead{other, append([]string{other.Symbol().Name}, chain...), exact})
		}
	}
	w.addLikely(r, from.decl, guesses)
	if depth == 1 && !r.out {
		err = w.addMentions(ctx, r, from.decl, usage.Refs)
	}
	return next, err
}

// addLikely lists those possible references of the first step that a change
// must not miss: every override, and the first in production code. It counts the others.
func (w *walker) addLikely(r *report, target index.Decl, guesses []row) {
	room := maxLikely
	if many := (&report{rows: guesses}).count(inCode) > maxLikely; many && guesses[0].Depth == 1 {
		// Of many, the likely ones are on a receiver that is called as the owner is.
		use := strings.ToLower(target.Symbol().OwnerName() + "." + target.Symbol().ShortName())
		var likely, others []row
		for _, row := range guesses {
			if row.section == inCode && strings.Contains(strings.ToLower(row.detail()), use) {
				likely = append(likely, row)
			} else {
				others = append(others, row)
			}
		}
		guesses, room = slices.Concat(likely, others), min(max(len(likely), maxLikely/4), maxLikely)
	}
	for _, row := range guesses {
		if row.section == inCode {
			room--
		}
		isWanted := row.section == overrides || row.section == inCode && room >= 0
		if row.unasked = row.section != overrides; isWanted && row.Depth == 1 {
			r.rows = append(r.rows, row)
		} else {
			r.possible++
		}
	}
}

// isInside reports whether d is part of outer. A function that calls itself is
// news; a type that names itself is not.
func isInside(d, outer index.Decl) bool {
	return d.File == outer.File && (d.Index != outer.Index || d.Symbol().Kind.IsType()) && outer.Symbol().Holds(d.Symbol().Start)
}

func (w *walker) symbolRow(ref graph.Reference, out bool, chain []string, exact bool, depth int) row {
	if ref.Flags&facts.Offered != 0 {
		ref.Relation = facts.AsValue
	}
	r := newRow(ref.File, ref.Line, ref.Relation, exact, depth)
	if r.Via = chain; ref.From.File != nil {
		r.From, r.Test = ref.From.Symbol().Name, r.Test || isTest(ref.From)
	}
	if hasSite := !out || !isOverride(ref.Relation); hasSite && w.Context > 0 {
		r.passage = sync.OnceValue(fromSource(w, ref.File, func(source *index.Source) passage { return passageAround(source, ref, w.Context) }))
	}
	if out {
		to := ref.To
		r.To, r.section = locate.Label(to.File.Path, to.Facts, to.Index), inCode
		r.Dependency = w.snapshot.Dependencies().NameOf(to.File.Path)
		r.shown = place{to.File, to.Symbol().Line, to.Symbol().Name}
		r.detail = fromSource(w, to.File, func(source *index.Source) string { return signatureOf(source, to) })
		if isBase := ref.Relation == facts.Extends || isOverride(ref.Relation); !isBase && !runsCode(ref) {
			r.section = typesAndValues
		}
		return r
	}
	switch {
	case isOverride(ref.Relation) && depth == 1:
		r.section = overrides
	case r.Test:
		r.section = inTests
	}
	r.shown = place{ref.File, ref.Line, r.From}
	r.detail = fromSource(w, ref.File, func(source *index.Source) string { return locate.LineText(source, ref.At, lineWidth) })
	return r
}

// signatureOf is "" if the file has changed since the snapshot.
func signatureOf(source *index.Source, d index.Decl) string {
	if source.Facts() != d.Facts {
		return ""
	}
	return locate.Signature(source, d.Symbol(), signatureWidth)
}

// fromSource puts off reading a file until its text is printed. One that has
// vanished gives no text, and marks the snapshot as outdated.
func fromSource[T any](w *walker, file *index.File, read func(*index.Source) T) func() T {
	return func() (nothing T) {
		source, err := w.snapshot.Source(file)
		if err != nil {
			return nothing
		}
		return read(source)
	}
}
