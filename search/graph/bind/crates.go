package bind

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// isOutOfReach reports whether a reference cannot be to the member d, wherever its
// receiver comes from: d is private to another module, or the path names a type that is not its owner.
func (m Meaning) isOutOfReach(d decl) bool {
	crates, ok := m.from.resolver.(binding.Crates)
	if !ok || !m.member || crates.Generates(m.from.file.Path) {
		return false
	}
	if !m.b.isMember(d) {
		return startsUpper(typeName(m.ref.Expr.X))
	}
	isPrivate := !d.symbol().Has(facts.Exported) && !m.from.isInMacro(m.ref.At)
	if isPrivate && !crates.Encloses(d.u.file.Path, m.from.file.Path) {
		return true
	}
	owner, inTree := m.b.ownerType(d)
	return m.ref.Expr.Form == facts.Scoped && inTree && !isContract(owner) && m.followsOtherType(owner)
}

// followsOtherType reports whether a path goes through a type that cannot be t.
func (m Meaning) followsOtherType(t decl) bool {
	written := m.ref.Expr.X
	switch v := m.b.instanceOf(m.b.eval(scope{u: m.from}, written, asType)); {
	case v.is(instance):
		return !v.doubt && !isContract(v.decl) && !m.b.same(v.decl, t)
	case v.is(externalValue) || v.is(collection):
		isType := func(d decl) bool { return d.symbol().Kind.IsType() && !d.symbol().Has(facts.Reopens) }
		return m.found.is(external) && startsUpper(typeName(written)) && !slices.ContainsFunc(m.b.declarationsOf(m.from, typeName(written)), isType)
	}
	return false
}

// lendsTo reports whether a trait that the file names is implemented for the library's value v.
// Another trait in scope with the same method would make the call ambiguous.
func (b *Binder) lendsTo(u *unit, trait decl, v *value) bool {
	if u.Subtypes != binding.ByTrait || !isContract(trait) || !v.is(collection) {
		return false
	}
	named := b.lookup(scope{u: u}, trait.symbol().ShortName(), int(u.file.Size), asType)
	if !named.is(symbol) || named.decl != trait {
		return false
	}
	return slices.ContainsFunc(b.source.Mentioning(trait.symbol().ShortName()), func(f *index.File) bool {
		home := b.unit(f)
		for i := range home.facts().Symbols {
			if block := (decl{home, i}); block.symbol().Has(facts.Reopens) && b.declaresBase(block, trait) {
				owner := b.owner(block)
				if isList := v.name == "" && v.shape == binding.Sequence; owner.hasShape(v.shape) && (isList || owner.name == v.name) {
					return true
				}
			}
		}
		return false
	})
}

// isInMacro reports whether an offset is in the definition of a macro, which sees what its users do.
func (u *unit) isInMacro(at int) bool {
	i := u.facts().Enclosing(at)
	return i >= 0 && u.facts().Symbols[i].Kind == facts.Macro
}

// UsesThirdParty reports whether a file may have values of a library other than the
// standard one, and whether its language can tell.
func (b *Binder) UsesThirdParty(f *index.File) (does, isKnown bool) {
	crates, ok := b.unit(f).resolver.(binding.Crates)
	return ok && crates.UsesThirdParty(f.Path), ok
}

// Generates reports whether a file may write code for another during the build.
func (b *Binder) Generates(f *index.File) bool {
	crates, ok := b.unit(f).resolver.(binding.Crates)
	return ok && crates.Generates(f.Path)
}
