package refactor

// Where nothing checks a type, a value of one class can stand for another's without
// inheriting from it. Their members then need one name.

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph"
)

// judgeDuck takes along a namesake whose class stands in for a declaration's, or the other
// way round. One plain word in common may be an accident, and is left to the caller.
func (n *renaming) judgeDuck(namesake index.Decl) verdict {
	other, v := n.ownerOf(namesake), settled
	for _, d := range n.decls {
		owner := n.ownerOf(d)
		if n.rules.Reflection == nil || owner.File == nil || other.File == nil {
			continue
		}
		switch shared := max(n.standsIn(owner, other), n.standsIn(other, owner)); {
		case shared > 1, shared == 1 && len(wordStarts(n.from)) > 0:
			n.join(namesake)
			return changed
		case shared == 1:
			v = related
		}
	}
	return v
}

// standsIn returns how many members of the class model t has, if it has all that a protocol
// asks for, or is a test's fake of it; and else 0.
func (n *renaming) standsIn(t, model index.Decl) int {
	lackedBy := func(class index.Decl) func(string) bool {
		return func(name string) bool { return !n.graph.HasMember(class, name) }
	}
	if n.graph.Declaration(model).Says(n.rules.Reflection.Protocol) {
		if asked := publicMembers(model); !slices.ContainsFunc(asked, lackedBy(t)) {
			return len(asked)
		}
		return 0
	}
	isFake := t.File.Test && !model.File.Test && len(t.Symbol().Bases) == 0 && !strings.HasPrefix(t.Symbol().ShortName(), "Test")
	if !isFake {
		return 0
	}
	own := publicMembers(t)
	if shared := len(slices.DeleteFunc(slices.Clone(own), lackedBy(model))); 2*shared >= len(own) {
		return shared
	}
	return 0
}

// publicMembers returns the names of the methods and fields that a class declares for others to use.
func publicMembers(class index.Decl) (names []string) {
	for i := range class.Facts.Symbols {
		s := &class.Facts.Symbols[i]
		isOwn := s.Qualifier() == class.Symbol().Name && class.Symbol().Holds(s.NameAt) && !strings.HasPrefix(s.ShortName(), "_")
		if isOwn && !slices.Contains(names, s.ShortName()) {
			names = append(names, s.ShortName())
		}
	}
	return names
}

// isFaked reports whether a test's label gives a made-up object, or a module, a member of the name.
func (n *renaming) isFaked(o graph.Occurrence) bool {
	if n.rules.Reflection == nil || !o.File.Test || o.File == n.decl.File {
		return false
	}
	site := callAround(o.Source, o.At)
	return site != nil && scan.Among(site.Name(), n.rules.Reflection.Fakers)
}

// isKin reports whether a namesake's type has a base, a subtype or many members in common with
// that of a declaration. Code that may be given either then needs one name for both.
func (n *renaming) isKin(namesake index.Decl) bool {
	other := n.ownerOf(namesake)
	return n.rules.Reflection != nil && other.File != nil && slices.ContainsFunc(n.decls, func(d index.Decl) bool {
		owner := n.ownerOf(d)
		isAlike := d.Symbol().Kind.IsCallable() == namesake.Symbol().Kind.IsCallable() || d.Symbol().Has(facts.Accessor) || namesake.Symbol().Has(facts.Accessor)
		return owner.File != nil && isAlike && (n.graph.HaveCommonBase(owner, other) || n.graph.HaveCommonSubtype(owner, other) || haveOneShape(owner, other))
	})
}

// haveOneShape reports whether two types declare too many of the same methods for an accident.
func haveOneShape(t, u index.Decl) bool {
	const enough = 4
	shared := map[string]bool{}
	for _, m := range graph.Members(t) {
		isNamesake := func(other *facts.Symbol) bool { return other.ShortName() == m.ShortName() }
		if m.Kind == facts.Method && !m.Has(facts.Implicit) && slices.ContainsFunc(graph.Members(u), isNamesake) {
			shared[m.ShortName()] = true
		}
	}
	return len(shared) >= enough
}
