package graph

import (
	"context"
	"fmt"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
)

// eachJoin calls visit with each of d's ends that has not the role to skip, and
// each end that it meets.
func (g *Graph) eachJoin(ctx context.Context, d index.Decl, skip bridge.Role, visit func(own, partner bridge.End)) error {
	s, ok := g.tree.symbol(d)
	if !ok {
		return nil
	}
	for _, b := range g.bridges {
		for _, own := range b.Ends(s) {
			if own.Role == skip || ctx.Err() != nil {
				continue
			}
			for _, partner := range b.Partners(own) {
				visit(own, partner)
			}
		}
	}
	return ctx.Err()
}

// crossing returns the reference that an end makes.
func (g *Graph) crossing(e bridge.End, exact bool) Reference {
	r := g.reference(g.snap.File(e.File.Path), e.At, e.Line(), e.Name, facts.AsBridge)
	r.Exact, r.Flags = exact, facts.Quoted
	return r
}

// bridgesTo returns what asks for d, and the other ends of its events.
func (g *Graph) bridgesTo(ctx context.Context, d index.Decl) ([]Reference, error) {
	if !d.Symbol().Kind.IsCallable() {
		return nil, nil
	}
	var refs []Reference
	err := g.eachJoin(ctx, d, bridge.Asks, func(_, partner bridge.End) {
		r := g.crossing(partner, !partner.Guessed)
		if r.To = d; !slices.Contains(refs, r) {
			refs = append(refs, r)
		}
	})
	return refs, err
}

// bridgesFrom returns what d asks for, and the other ends of its events.
func (g *Graph) bridgesFrom(ctx context.Context, d index.Decl) ([]Reference, error) {
	var refs []Reference
	err := g.eachJoin(ctx, d, bridge.Answers, func(own, partner bridge.End) {
		r := g.crossing(own, !partner.Guessed)
		if to, ok := g.enclosing(g.snap.File(partner.File.Path), partner.At); ok {
			r.To = to
		} else if r.Exact {
			r.External = fmt.Sprintf("%s:%d", partner.File.Path, partner.Line())
		} else {
			return
		}
		refs = append(refs, r)
	})
	return refs, err
}

// Unanswered returns the ends in f that ask for something which should be in the
// tree, and is not.
func (g *Graph) Unanswered(f *index.File) []bridge.Fault {
	var faults []bridge.Fault
	for _, b := range g.bridges {
		if strict, ok := b.(bridge.Strict); ok && g.tree.file(f) != nil {
			faults = append(faults, strict.Unanswered(g.tree.file(f))...)
		}
	}
	return faults
}

// Offered returns the names that a text answers to, of those that [Graph.Unanswered] checks.
func (g *Graph) Offered(source *index.Source) []string {
	var names []string
	for _, b := range g.bridges {
		if strict, ok := b.(bridge.Strict); ok && source.Language != nil {
			names = append(names, strict.Offered(bridgeFile(source))...)
		}
	}
	return names
}
