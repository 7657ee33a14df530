package bind

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// extension returns the members of this name that the tree adds to the external
// type of v, or nil.
func (b *Binder) extension(u *unit, v *value, name string, w want) *value {
	if !u.Members.Declared.AddsToAnyType() {
		return nil
	}
	var sure, similar, doubtful []decl
	receiver := externalName(v)
	for _, m := range b.declarationsOf(u, name) {
		switch owner := b.owner(m); {
		case owner.is(null) || owner.is(instance) || m.symbol().Has(facts.Reopens): // it adds to no external type
		case receiver != "" && externalName(owner) == receiver:
			sure = append(sure, m)
		case v.form == collection && owner.hasShape(v.shape) && v.shape != binding.Closed:
			similar = append(similar, m) // a list, for what is added to every sequence
		case receiver != "" && owner.hasShape(binding.Closed): // nothing else is a string
		case v.form != external:
			doubtful = append(doubtful, m)
		}
	}
	for _, decls := range [][]decl{sure, similar} {
		if found, ok := b.choose(query{want: w}, u.nearest(b.inReach(u, decls))); ok {
			return found
		}
	}
	found, _ := b.choose(query{want: w}, b.inReach(u, doubtful))
	return doubted(found)
}

func externalName(v *value) string {
	switch {
	case v == nil:
		return ""
	case v.form == externalValue:
		return v.of.name
	}
	return v.name
}

// isExtension reports whether d is called as a member of a type without being
// one: it is not named after that type, and takes no part in overriding.
func (d decl) isExtension() bool {
	s := d.symbol()
	if s.Owner == nil || s.Has(facts.Reopens) || d.u.Members.Declared != binding.InExtensions {
		return false
	}
	owner := typeName(s.Owner)
	return owner == "" || !strings.HasSuffix("."+s.Qualifier(), "."+owner)
}

// inReach narrows members of one name to those that the file can mean: none
// that is private to another file, and where an extension has to be imported,
// those that its imports lead to.
func (b *Binder) inReach(u *unit, members []decl) []decl {
	members = slices.DeleteFunc(members, func(m decl) bool { return m.u != u && m.symbol().Has(facts.FileLocal) })
	importsExtensions := u.scopesBy(binding.ByExport) && u.Members.Declared.AddsToAnyType()
	if len(members) < 2 || !importsExtensions {
		return members
	}
	members = prefer(members, func(m decl) bool { return m.symbol().Owner == nil })
	return prefer(members, func(m decl) bool { return b.includes(u).has(m.u) })
}

// withoutReceiver returns the call of an extension that is given its receiver as
// its first argument, without that argument.
func withoutReceiver(call *facts.Expr) *facts.Expr {
	if call == nil || call.N < 1 || len(call.Args) == 0 {
		return call
	}
	return &facts.Expr{Op: facts.Call, X: call.X, N: call.N - 1, Args: call.Args[1:]}
}
