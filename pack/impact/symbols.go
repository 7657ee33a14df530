package impact

import (
	"context"
	"fmt"
	"slices"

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

// walkSymbols goes breadth first, so each symbol is reached by a shortest chain
// and followed once.
func (w *walker) walkSymbols(ctx context.Context, r *report) error {
	start, err := r.match.Decl(w.snapshot)
	if err != nil {
		return err
	}
	if !r.out {
		r.twins = w.twinsOf(start)
	}
	seen := map[declKey]bool{{start.File, start.Index}: true}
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
		slices.SortStableFunc(next, func(a, b lead) int { return compareBools(!a.exact, !b.exact) })
		leads = slices.DeleteFunc(next, func(l lead) bool {
			key := declKey{l.decl.File, l.decl.Index}
			known := seen[key]
			seen[key] = true
			return known
		})
	}
	if !r.out && len(r.rows)+r.possible == 0 {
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
		return "uses by reflection, by a name in a string, or from outside this tree"
	}
	return "uses by reflection or by a name in a string"
}

// step adds the references of one symbol, and returns those at their other ends.
func (w *walker) step(ctx context.Context, r *report, from lead, depth int) ([]lead, error) {
	follow := w.graph.Users
	if r.out {
		follow = w.graph.Uses
	}
	usage, err := follow(ctx, from.decl)
	if err != nil {
		return nil, err
	}
	if depth == 1 {
		r.unseen = usage.Unseen
	}
	var next []lead
	for _, ref := range usage.Refs {
		exact, other := ref.Exact && from.exact, ref.From
		if r.out {
			other = ref.To
		}
		switch {
		case ref.Flags&facts.Echo != 0 && !r.out, ref.Relation == facts.AsImport && depth > 1:
			continue
		case r.out && other.File == nil:
			if depth == 1 {
				r.addExternal(ref.External)
			}
			continue
		case r.out && isInside(other, from.decl):
			continue
		case !exact && !w.Possible:
			r.possible++
			continue
		}
		r.rows = append(r.rows, w.symbolRow(ref, r.out, from.chain, exact, depth))
		if other.File != nil && ref.Relation != facts.AsImport {
			next = append(next, lead{other, append([]string{other.Symbol().Name}, from.chain...), exact})
		}
	}
	return next, nil
}

// isInside reports whether d is part of outer. A function that calls itself is
// news; a type that names itself is not.
func isInside(d, outer index.Decl) bool {
	return d.File == outer.File && (d.Index != outer.Index || d.Symbol().Kind.IsType()) && outer.Symbol().Holds(d.Symbol().Start)
}

func (w *walker) symbolRow(ref graph.Reference, out bool, chain []string, exact bool, depth int) row {
	r := newRow(ref.File, ref.Line, ref.Relation, exact, depth)
	r.Via = chain
	if ref.From.File != nil {
		r.From = ref.From.Symbol().Name
	}
	if out {
		to := ref.To
		r.To = locate.Label(to.File.Path, to.Facts, to.Index)
		r.shown = place{to.File, to.Symbol().Line, to.Symbol().Name}
		r.detail = w.fromSource(to.File, func(source *index.Source) string { return signatureOf(source, to) })
		return r
	}
	r.shown = place{ref.File, ref.Line, r.From}
	r.detail = w.fromSource(ref.File, func(source *index.Source) string { return locate.LineText(source, ref.At, lineWidth) })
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
func (w *walker) fromSource(file *index.File, text func(*index.Source) string) func() string {
	return func() string {
		source, err := w.snapshot.Source(file)
		if err != nil {
			return ""
		}
		return text(source)
	}
}
