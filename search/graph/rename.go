package graph

import (
	"fmt"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// Conflict returns why d cannot be called name: something has that name where d
// is declared or used, or a use of that name would come to mean d. refs are the
// references that would be renamed.
func (g *Graph) Conflict(d index.Decl, name string, refs []Reference) error {
	if owner, isMember := g.binder.Owner(d); isMember {
		if err := g.memberConflict(owner, name); err != nil || bind.Semantics(d.File).Members.Bare != binding.ImplicitSelf {
			return err
		}
	} else if err := g.siblingConflict(d, name); err != nil {
		return err
	}
	for _, r := range refs {
		if err := g.conflictAt(r, name); err != nil {
			return err
		}
	}
	return nil
}

func (g *Graph) memberConflict(owner index.Decl, name string) error {
	if targets := g.binder.Member(owner, name).Targets(); len(targets) > 0 {
		return declaredAlready(targets[0].Decl)
	}
	for _, other := range g.binder.Declarations(owner.File, name) {
		if subtype, ok := g.binder.Owner(other); ok && g.binder.Inherits(subtype, owner) {
			return declaredAlready(other)
		}
	}
	return nil
}

// siblingConflict looks at the scope of a symbol that is no member of a type.
func (g *Graph) siblingConflict(d index.Decl, name string) error {
	s := d.Symbol()
	renamed := s.Name[:len(s.Name)-len(s.ShortName())] + name
	for i := range d.Facts.Symbols {
		if d.Facts.Symbols[i].Name == renamed {
			return declaredAlready(index.Decl{File: d.File, Facts: d.Facts, Index: i})
		}
	}
	if s.Has(facts.Unscoped) {
		return nil
	}
	if err := g.taken(d.File, name, s.Start, s.Line); err != nil {
		return err
	}
	within := facts.Span{End: int(d.File.Size)}
	if s.Parent >= 0 {
		within = d.Facts.Symbols[s.Parent].Span
	}
	if err := g.captures(d.File, name, within); err != nil || s.Parent >= 0 {
		return err
	}
	peers := map[*index.File]bool{}
	for _, f := range g.Peers(d.File) {
		peers[f] = true
	}
	for _, f := range g.snap.Mentioning(name) {
		if !peers[f] {
			continue
		}
		if err := g.taken(f, name, 0, 1); err != nil {
			return err
		}
		if err := g.captures(f, name, facts.Span{End: int(f.Size)}); err != nil {
			return err
		}
	}
	return nil
}

// conflictAt checks one reference that is a bare name or an import.
func (g *Graph) conflictAt(r Reference, name string) error {
	deep := g.deep(r.File)
	if deep == nil || r.Flags&facts.Aliased != 0 {
		return nil
	}
	for _, imp := range deep.Imports {
		if imp.NameAt == r.At && imp.Alias == imp.Name {
			if err := g.taken(r.File, name, r.At, r.Line); err != nil {
				return err
			}
			return g.captures(r.File, name, facts.Span{End: int(r.File.Size)})
		}
	}
	for _, ref := range deep.Detail.Refs {
		if ref.At == r.At && ref.Expr.Op == facts.Name {
			return g.taken(r.File, name, r.At, r.Line)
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

// captures fails if part of f uses name for something built in.
func (g *Graph) captures(f *index.File, name string, within facts.Span) error {
	deep := g.deep(f)
	if deep == nil {
		return nil
	}
	for i := range deep.Detail.Refs {
		ref := &deep.Detail.Refs[i]
		if ref.Name == name && ref.Expr.Op == facts.Name && within.Holds(ref.At) && g.binder.Ref(f, ref).IsUnbound() {
			return fmt.Errorf("%s is already used at %s:%d", name, f.Path, ref.Line)
		}
	}
	return nil
}

func declaredAlready(d index.Decl) error {
	return fmt.Errorf("%s is already declared at %s:%d", d.Symbol().Name, d.File.Path, d.Symbol().Line)
}
