package graph

import (
	"context"
	"fmt"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
)

// eachJoin calls visit with each of d's ends that has one of the roles, and each
// end that it meets.
func (g *Graph) eachJoin(ctx context.Context, d index.Decl, roles []bridge.Role, visit func(own, partner bridge.End)) error {
	s, ok := g.tree.symbol(d)
	if !ok {
		return nil
	}
	for _, b := range g.bridges {
		for _, role := range roles {
			for _, own := range b.Ends(s, role) {
				if err := ctx.Err(); err != nil {
					return err
				}
				for _, partner := range b.Partners(own) {
					visit(own, partner)
				}
			}
		}
	}
	return nil
}

// crossing returns the reference that an end makes.
func (g *Graph) crossing(e bridge.End, exact bool) Reference {
	r := g.reference(g.snap.File(e.File.Path), e.At, e.Line(), e.Name, facts.AsBridge)
	r.Exact, r.Flags = exact, facts.Quoted
	return r
}

// bridgesTo returns what asks for d, and the other ends of its events.
func (g *Graph) bridgesTo(ctx context.Context, d index.Decl) ([]Reference, error) {
	roles := []bridge.Role{bridge.Answers}
	if d.Symbol().Kind.IsCallable() {
		roles = append(roles, bridge.Emits, bridge.Listens)
	}
	var refs []Reference
	err := g.eachJoin(ctx, d, roles, func(_, partner bridge.End) {
		r := g.crossing(partner, !partner.Guessed)
		r.To = d
		at := slices.IndexFunc(refs, func(known Reference) bool { return known.File == r.File && known.At == r.At })
		if at < 0 {
			refs = append(refs, r)
		} else if r.Exact {
			refs[at] = r
		}
	})
	return refs, err
}

// bridgesFrom returns what d asks for, and the other ends of its events.
func (g *Graph) bridgesFrom(ctx context.Context, d index.Decl) ([]Reference, error) {
	var refs []Reference
	err := g.eachJoin(ctx, d, []bridge.Role{bridge.Asks, bridge.Emits, bridge.Listens}, func(own, partner bridge.End) {
		r := g.crossing(own, !partner.Guessed)
		around, isInside := g.enclosing(g.snap.File(partner.File.Path), partner.At)
		switch {
		case partner.At == bridge.WholeFile:
			r.External = partner.File.Path
		case partner.Handler.File != nil:
			r.To = g.tree.decl(partner.Handler)
		case isInside && own.Role != bridge.Asks:
			r.To = around
		case r.Exact:
			r.External = fmt.Sprintf("%s:%d", partner.File.Path, partner.Line())
		default:
			return
		}
		if !slices.Contains(refs, r) {
			refs = append(refs, r)
		}
	})
	return refs, err
}

// A FileJoin is a string in code that leads to a whole file, as a template's name does.
type FileJoin struct {
	Reference
	Target *index.File
}

// JoinsTo returns the code that names a file through a bridge.
func (g *Graph) JoinsTo(f *index.File) []FileJoin {
	var joins []FileJoin
	for _, b := range g.bridges {
		if b, ok := b.(bridge.ToFiles); ok {
			for _, e := range b.Naming(f.Path) {
				joins = append(joins, FileJoin{g.crossing(e, !e.Guessed), f})
			}
		}
	}
	return joins
}

// JoinsFrom returns the files that the code of one names through a bridge.
func (g *Graph) JoinsFrom(f *index.File) []FileJoin {
	var joins []FileJoin
	file := g.tree.file(f)
	for _, b := range g.bridges {
		if b, ok := b.(bridge.ToFiles); ok && file != nil {
			for _, e := range b.EndsIn(file, facts.Span{End: len(file.Text)}) {
				for _, partner := range b.Partners(e) {
					joins = append(joins, FileJoin{g.crossing(e, !partner.Guessed), g.snap.File(partner.File.Path)})
				}
			}
		}
	}
	return joins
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
