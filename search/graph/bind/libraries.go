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
