package graph

// This file asks whether a dependency needs a method of the tree to keep its name.

import (
	"context"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// inheritedFromDependency returns the member of a dependency's type that the target
// overrides. If there is none, it returns the bases that may still have one.
func (s *search) inheritedFromDependency() (overridden string, unread []string) {
	wide, name := s.binder.WithDependencies(), s.target.Symbol().ShortName()
	bases, sealed := wide.InstalledBases(s.target)
	var paths []string
	for _, base := range bases {
		if member, ok := firstInstalled(wide.Member(base, name).Targets()); ok {
			return label(member.Decl), nil
		}
		paths = append(paths, base.File.Path)
	}
	if dependencies := s.snap.Dependencies(); sealed && !dependencies.Exhausted() && len(dependencies.Mentioning(paths, name)) == 0 {
		return "", wide.OutsideBases(s.target)
	}
	return "", s.binder.OutsideBases(s.target)
}

func label(d index.Decl) string { return d.File.Path + ":" + d.Symbol().Name }

// An Interfaces says what dependencies make of a method, where a type implements an
// interface without saying so.
type Interfaces struct {
	// Satisfied is the target of an interface's method that it stands for, or "".
	Satisfied string
	// Near is set if that interface's package is imported where the method's type is named.
	Near bool
	// Complete is set if no other could ask for it.
	Complete bool
}

// Bounds on the files of dependencies that are searched for a method's name, and
// on those with it that are scanned.
const (
	maxSearched = 20_000
	maxExamined = 400
)

// InterfacesOf looks in the dependencies for the interfaces that have the method d: in
// what is imported beside d's type, and if thorough also in all that this may rest on,
// but for the standard library.
func (g *Graph) InterfacesOf(ctx context.Context, d index.Decl, thorough bool) (found Interfaces, err error) {
	wide, dependencies := g.WithDependencies(), g.snap.Dependencies()
	owner, ok := g.binder.Owner(d)
	isExact := bind.Semantics(d.File).Subtypes == binding.ByMethods // no method is optional, and no call untyped
	if !ok || !thorough && !isExact {
		return found, nil
	}
	near, areRead := wide.importedBeside(owner)
	paths := near
	if thorough && areRead {
		if behind, ok := dependencies.Behind(near); ok && len(behind) <= maxSearched {
			paths, found.Complete = slices.Concat(near, behind), true
		}
	}
	name := d.Symbol().ShortName()
	var files []*index.File
	for _, path := range dependencies.Mentioning(paths, name) {
		if f := dependencies.File(path); f == nil || len(files) == maxExamined {
			found.Complete = false
			break
		} else if !slices.Contains(files, f) {
			files = append(files, f)
		}
	}
	all, err := wide.occurrencesIn(ctx, files, name, lexers.Named(d.File.Language))
	for _, o := range all {
		if other, ok := wide.Symbol(o); ok && o.Role == Declares && found.Satisfied == "" && wide.standsIn(d, other) {
			found.Satisfied, found.Near = label(other), isExact && slices.Contains(near, other.File.Path)
		}
		if o.Role != InComment && (!isExact || mayAskFor(o)) {
			found.Complete = false
		}
	}
	return found, err
}

// mayAskFor reports whether an occurrence may be a method of an interface without a
// name, or the string by which reflection finds one.
func mayAskFor(o Occurrence) bool {
	before, after := o.Source.Text[:o.At], o.Source.Text[o.At+len(o.Name):]
	if o.Role == InString {
		return strings.HasSuffix(before, `"`) && strings.HasPrefix(after, `"`)
	}
	return o.Role != Declares && strings.HasPrefix(after, "(") && !strings.HasSuffix(before, ".")
}

// importedBeside returns the files of dependencies that are imported where a type is
// named, and whether every import from outside leads to some.
func (g *Graph) importedBeside(t index.Decl) (paths []string, areRead bool) {
	areRead = true
	for _, f := range g.snap.Mentioning(t.Symbol().ShortName()) {
		if bind.Semantics(f).Family != bind.Semantics(t.File).Family {
			continue
		}
		for _, link := range g.Imports(f) {
			areRead = areRead && !link.External
			if len(link.Files) > 0 && link.Files[0].Installed() && !slices.Contains(paths, link.Files[0].Path) {
				for _, file := range link.Files {
					paths = append(paths, file.Path)
				}
			}
		}
	}
	return paths, areRead
}

// standsIn reports whether the method d, in its type or one that embeds that, implements other.
func (g *Graph) standsIn(d, other index.Decl) bool {
	contract, ok := g.Owner(other)
	if !ok || !other.File.Installed() {
		return false
	}
	owner, _ := g.Owner(d)
	return slices.ContainsFunc(append([]index.Decl{owner}, g.Subtypes(owner)...), func(t index.Decl) bool {
		does, _ := g.binder.Satisfies(t, contract)
		return does && contract.Symbol().Kind == facts.Interface
	})
}
