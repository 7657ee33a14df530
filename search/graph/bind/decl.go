package bind

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// A decl is one symbol. Unlike an index.Decl it leads to its file's tables.
type decl struct {
	u *unit
	i int
}

func (d decl) symbol() *facts.Symbol { return &d.u.facts().Symbols[d.i] }

func (d decl) public() index.Decl { return index.Decl{File: d.u.file, Facts: d.u.facts(), Index: d.i} }

func (d decl) fullName() string { return join(d.u.namespace, d.symbol().Name) }

func (d decl) holder() int { return d.u.facts().Holder(d.i) }

func (d decl) parent() (decl, bool) {
	i := d.holder()
	return decl{d.u, i}, i >= 0
}

func (d decl) children() []decl {
	var list []decl
	all := d.u.facts().Symbols
	for i := d.i + 1; i < len(all) && all[i].Start < all[d.i].End; i++ {
		if all[i].Kind != facts.TestBlock && d.u.stored.Holder(i) == d.i {
			list = append(list, decl{d.u, i})
		}
	}
	return list
}

// hasMembers reports whether the symbol is something that `self` can be a value of.
func (d decl) hasMembers() bool {
	switch s := d.symbol(); s.Kind {
	case facts.Constant: // a case of an enum whose body makes it a subclass
		return len(s.Bases) > 0
	case facts.Table:
		return true
	case facts.Module:
		return d.u.hasMetaclasses() // it is mixed in
	default:
		return s.Kind.IsType()
	}
}

// isContract reports whether a type is there to be implemented.
func isContract(t decl) bool {
	s := t.symbol()
	isObjectType := s.Kind == facts.Type && s.Body.Start > 0
	return s.Kind == facts.Interface || s.Kind == facts.Trait || isObjectType
}

func (d decl) isTypeParam(name string) bool {
	for ok := true; ok; d, ok = d.parent() {
		if slices.ContainsFunc(d.symbol().TypeParams, func(p facts.Param) bool { return p.Name == name }) {
			return true
		}
	}
	return false
}

// join puts a dot between two names, either of which may be empty.
func join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// qualifier returns the dotted name of a namespace without its last part.
func qualifier(name string) string { return name[:max(0, strings.LastIndexByte(name, '.'))] }

func startsUpper(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }
