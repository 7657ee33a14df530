package bind

import (
	"slices"

	"code-mcp/lexers/facts"
)

// inLibrary looks in the other files of the library that the query's file
// belongs to. They share their private names, and the imports of the first.
func (b *Binder) inLibrary(q query) (*value, bool) {
	for _, imp := range q.u.facts().Imports {
		if imp.Flags&(facts.HasPart|facts.PartOf) == 0 {
			continue
		}
		for _, f := range b.files(q.u.resolve(imp)) {
			other := q
			other.u = b.unit(f)
			if v, ok := b.choose(q, other.u.scoped(q.name)); ok {
				return v, true
			}
			isPart := slices.ContainsFunc(other.u.facts().Imports, func(imp facts.Import) bool { return imp.Flags&facts.PartOf != 0 })
			if imp.Flags&facts.PartOf != 0 && !isPart {
				return b.inFile(other)
			}
		}
	}
	return nil, false
}

// hides reports whether the statement of an import leaves the name out.
func (u *unit) hides(imp facts.Import, name string) bool {
	return slices.ContainsFunc(u.facts().Imports, func(other facts.Import) bool {
		return other.Flags&facts.Hidden != 0 && other.Statement == imp.Statement && other.Name == name
	})
}

// inReach narrows members of one name to those that the file can mean: none
// that is private to another file, and where an extension has to be imported,
// those that its imports lead to.
func (b *Binder) inReach(u *unit, members []decl) []decl {
	members = slices.DeleteFunc(members, func(m decl) bool { return m.u != u && m.symbol().Has(facts.FileLocal) })
	if len(members) < 2 || u.rules.Shared || !u.rules.ImplicitSelf {
		return members
	}
	members = keep(members, func(m decl) bool { return m.symbol().Owner == nil })
	return keep(members, func(m decl) bool { return b.includes(u).has(m.u) })
}
