package bind

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// extension returns the members of this name that the tree adds to the outside
// type of v, or nil.
func (b *Binder) extension(u *unit, v *value, name string, w want) *value {
	if u.rules.Members != binding.Anywhere || u.rules.Includes {
		return nil
	}
	var sure, similar, doubtful []decl
	for _, f := range b.filesDeclaring(name) {
		if other := b.unit(f); other.rules.Family == u.rules.Family {
			for _, m := range other.shortNamed(name) {
				switch owner := b.owner(m); {
				case owner.is(null) || owner.is(instance) || m.symbol().Has(facts.Reopens):
				case outsideName(owner) == outsideName(v) && outsideName(v) != "":
					sure = append(sure, m)
				case owner.is(collection) && v.form == collection && owner.shape == v.shape && v.shape != binding.Closed:
					similar = append(similar, m) // a list, for what is added to every sequence
				case owner.is(collection) && owner.shape == binding.Closed && outsideName(v) != "":
				case v.form != outsider:
					doubtful = append(doubtful, m)
				}
			}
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

func outsideName(v *value) string {
	switch {
	case v == nil:
		return ""
	case v.form == foreign:
		return v.of.name
	}
	return v.name
}

// isExtension reports whether d is called as a member of a type without being
// one: it is not named after that type, and takes no part in overriding.
func (d decl) isExtension() bool {
	s := d.symbol()
	if s.Owner == nil || s.Has(facts.Reopens) || !d.u.rules.Overloads || d.u.rules.Includes {
		return false
	}
	owner := typeName(s.Owner)
	return owner == "" || !strings.HasSuffix("."+qualifier(s.Name), "."+owner)
}

// withoutReceiver returns the call of an extension that is given its receiver as
// its first argument, without that argument.
func withoutReceiver(call *facts.Expr) *facts.Expr {
	if call == nil || call.N < 1 || len(call.Args) == 0 {
		return call
	}
	return &facts.Expr{Op: facts.Call, X: call.X, N: call.N - 1, Args: call.Args[1:]}
}
