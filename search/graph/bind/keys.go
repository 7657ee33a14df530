package bind

import (
	"slices"

	"code-mcp/lexers/facts"
)

// mayBeKeyFor reports whether the name is a key of an object that goes where some
// unknown type is wanted, and looks like a value of the interface that has d.
func (m Meaning) mayBeKeyFor(d decl) bool {
	if m.ref == nil || m.ref.Expr.Form != facts.AsKey || len(m.ref.Expr.Args) == 0 {
		return false
	}
	b, key := m.b, m.ref.Expr
	owner, ok := b.ownerType(d)
	if !ok || !isContract(owner) {
		return false
	}
	wanted := b.member(m.from, b.eval(scope{u: m.from}, key.X, asValue), key.Name, asValue)
	isUnknown := slices.ContainsFunc(wanted.choices(), func(v *value) bool { return v == nil || v.untraced })
	return isUnknown && b.resembles(key.Args[0], owner)
}

// resembles reports whether an object and a type share most of the names of
// whichever has fewer. Either may have more: optional ones, or those of a subtype.
func (b *Binder) resembles(object *facts.Expr, t decl) bool {
	members := map[string]bool{}
	for _, part := range b.lineage(t) {
		for _, m := range b.allChildren(part) {
			members[m.symbol().ShortName()] = true
		}
	}
	keys := keysOf(object)
	shared := len(filter(keys, func(key string) bool { return members[key] }))
	return 2*shared > min(len(keys), len(members))
}

// keysOf returns the keys that are written in an object, between its spreads too.
func keysOf(object *facts.Expr) []string {
	var keys []string
	for _, x := range object.Args {
		if isOp(x, facts.Entry) {
			keys = append(keys, x.Name)
		} else if isOp(x, facts.Record) {
			keys = append(keys, keysOf(x)...)
		}
	}
	return keys
}
