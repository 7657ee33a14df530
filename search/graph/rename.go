package graph

import (
	"fmt"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// Conflict returns why d cannot be declared under another name: its type, a
// subtype, its scope or a file that sees it already has that name. Whether a use
// would change its meaning is another question, which only binding again answers.
func (g *Graph) Conflict(d index.Decl, name string) error {
	if owner, isMember := g.binder.Owner(d); isMember {
		return g.memberConflict(owner, name)
	}
	s := d.Symbol()
	for i := range d.Facts.Symbols {
		if other := &d.Facts.Symbols[i]; other.ShortName() == name && other.Qualifier() == s.Qualifier() {
			return declaredAlready(index.Decl{File: d.File, Facts: d.Facts, Index: i})
		}
	}
	if s.Has(facts.Unscoped) {
		return nil
	}
	if err := g.taken(d.File, name, s.Start, s.Line); err != nil {
		return err
	}
	for _, f := range g.snap.Mentioning(name) {
		if f == d.File || f.Language != d.File.Language {
			continue
		}
		if seen, ok := g.binder.Name(f, s.ShortName(), int(f.Size)).Means(d); ok && seen.Exact {
			if err := g.taken(f, name, int(f.Size), 1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *Graph) memberConflict(owner index.Decl, name string) error {
	for _, t := range append([]index.Decl{owner}, g.Subtypes(owner)...) {
		if targets := g.binder.Member(t, name).Targets(); len(targets) > 0 {
			return declaredAlready(targets[0].Decl)
		}
	}
	return nil
}

// taken fails if name already means something at an offset of f.
func (g *Graph) taken(f *index.File, name string, at, line int) error {
	meaning := g.binder.Name(f, name, at)
	if targets := meaning.Targets(); len(targets) > 0 {
		return declaredAlready(targets[0].Decl)
	}
	if !meaning.IsUnbound() {
		return fmt.Errorf("%s already means something at %s:%d", name, f.Path, line)
	}
	return nil
}

func declaredAlready(d index.Decl) error {
	return fmt.Errorf("%s is already declared at %s:%d", d.Symbol().Name, d.File.Path, d.Symbol().Line)
}
