package bind

// Where every expression has a static type, a member can be ruled out by where its
// receiver comes from, although the type of that receiver is not known.

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// orStandardMember returns what the member x was found to be, or if that is unknown and
// its receiver is the standard library's, a member of that library.
func (b *Binder) orStandardMember(s scope, x *facts.Expr, found *value) *value {
	if x.Op != facts.Member || x.Form != facts.Plain || !found.isUntraced() || !b.hasStaticTypes(s.u) {
		return found
	}
	if slices.ContainsFunc(b.declarationsOf(s.u, x.Name), decl.isExtension) || !b.isStandard(s, x.X) {
		return found
	}
	return &value{form: external, name: x.Name, of: &value{form: externalValue, of: &value{form: external, name: anyType}}}
}

func (b *Binder) hasStaticTypes(u *unit) bool {
	rules := u.Members
	return rules.Standard != nil && (rules.Untyped == "" || !slices.Contains(b.source.Mentioning(rules.Untyped), u.file))
}

// isStandard reports whether x is made of nothing but the standard library, which
// cannot give back a type that it was not given.
func (b *Binder) isStandard(s scope, x *facts.Expr) bool {
	if x == nil || !b.enter() {
		return false
	}
	defer b.leave()
	if isStandardValue(s.u, b.eval(s, x, asValue)) {
		return true
	}
	isPart := func(part *facts.Expr) bool { return b.isStandard(s, part) }
	switch x.Op {
	case facts.Name:
		local := b.resolve(s, x, asValue)
		return local.is(deferred) && b.isStandard(local.scope, local.expr)
	case facts.Member:
		mayBeAdded := slices.ContainsFunc(b.declarationsOf(s.u, x.Name), decl.isExtension)
		return x.Form == facts.Plain && !mayBeAdded && isPart(x.X)
	case facts.Call:
		if isOp(x.X, facts.Member) && x.N == 0 && scan.Among(x.X.Name, s.u.Members.Universal) {
			return true
		}
		return x.N == len(x.Args) && isPart(x.X) && all(x.Args, isPart)
	case facts.Index, facts.Each, facts.Entry:
		return isPart(x.X)
	}
	return false
}

func isStandardValue(u *unit, v *value) bool {
	if v == nil || v.doubt || !all(v.args, func(arg *value) bool { return isStandardValue(u, arg) }) {
		return false
	}
	switch v.form {
	case null:
		return true
	case collection:
		return v.shape == binding.Closed || len(v.args) > 0
	case externalValue:
		return u.Members.Standard(v.of.qualified())
	case external: // the type itself
		return startsUpper(v.name) && !v.isLibraryMember() && u.Members.Standard(v.qualified())
	}
	return false
}

// isStandardType reports whether a bare name stands where a type does, and is one of the library's.
func (m Meaning) isStandardType() bool {
	return !m.member && m.ref.Relation == facts.AsType && m.from.Members.Standard != nil && m.from.Members.Standard(m.ref.Name)
}

// isOfUnrelatedClass reports whether a name that its receiver's class lacks in the tree
// cannot be the member d, which is of no subtype either.
func (m Meaning) isOfUnrelatedClass(d decl) bool {
	owner, inTree := m.b.ownerType(d)
	if !m.member || !inTree || !m.found.is(external) || d.isExtension() || !m.b.hasStaticTypes(m.from) {
		return false
	}
	receiver := m.b.eval(scope{u: m.from}, m.ref.Expr.X, asValue)
	return receiver.is(instance) && !receiver.doubt && !isContract(owner) && !m.b.inherits(owner, receiver.decl)
}
