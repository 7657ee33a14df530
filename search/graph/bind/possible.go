package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// mayMean reports whether a name that gave v, which is not d, could still reach d.
func (m Meaning) mayMean(v *value, d decl) bool {
	s, isMember := d.symbol(), m.b.isMember(d)
	switch {
	case s.Name == facts.Default: // every module has one, so the name alone says nothing
		return false
	case s.Kind == facts.Table && v.is(external): // the tree may alter a table that it does not create
		return !m.member
	case m.from.scopesBy(binding.BySpelling): // only a declaration in sight rules it out
		return m.member || !exists(v)
	case v.is(null):
		return m.mayBeKeyFor(d)
	case v.is(symbol):
		return isMember && !m.static && m.b.dispatches(v.decl, d)
	case v.is(external) && v.unbound && isMember: // self may be of a subtype
		return m.from.hasImplicitSelf()
	case v.is(external) && v.unbound: // it may be a global, unless every name must be declared
		return !s.Has(facts.Nested|facts.FileLocal) && !m.from.scopesBy(binding.ByFolder)
	case !m.member:
		return v.isUntraced() && !isMember && !s.Has(facts.Nested)
	case v.isUntraced() && isMember:
		return true
	case v.isUntraced():
		followsVariable := m.from.scopesBy(binding.ByPath) && m.ref != nil && m.ref.Expr.X == nil // of a macro, which may be given any path
		return !s.Has(facts.Nested) && m.from.Scopes.Offers(s) && (followsVariable || m.mayHoldModule(d.u))
	case isMember && d.isAmbient():
		return v.form == external || v.form == method
	case v.isLibraryMember(), v.form == method:
		return isMember && m.b.mayImplement(d, v.of)
	}
	return false
}

// isMember reports whether d is reached through a receiver: a type or an object.
func (b *Binder) isMember(d decl) bool {
	s := d.symbol()
	belongsToSomething := d.holder() >= 0 || s.Kind == facts.Method
	inObject := s.Has(facts.Unscoped) && belongsToSomething
	return !b.owner(d).is(null) || inObject
}

// mayHoldModule reports whether an unknown receiver could be the module of a
// file: modules are values here, and this file loads that one.
func (m Meaning) mayHoldModule(u *unit) bool {
	return !m.from.Scopes.Shared() && slices.ContainsFunc(m.from.facts().Imports, func(imp facts.Import) bool {
		if m.from.scopesBy(binding.ByExport) && imp.Name != "" && imp.Name != facts.Default {
			return false // it takes a name, and not the module
		}
		files, _, missing := m.b.Files(m.from.file, imp)
		return missing || slices.Contains(files, u.file)
	})
}

// mayCall reports whether the call that is written can be one of d, as far as its
// language holds a call to its number of arguments.
func (m Meaning) mayCall(d decl) bool {
	s, n := d.symbol(), m.ref.Call.N
	switch {
	case d.u.Subtypes == binding.ByTrait: // after ::, the receiver is an argument too
		return m.ref.Expr.Form != facts.Plain || !m.member || takes(s, n)
	case d.u.Subtypes == binding.ByMethods: // one call's results may be all the arguments, and a type's method takes the receiver
		isSpread := n == 1 && len(m.ref.Call.Args) == 1 && isOp(m.ref.Call.Args[0], facts.Call)
		hasReceiver := n > 0 && takes(s, n-1)
		return isSpread || hasReceiver || takes(s, n)
	case d.u.Calls.By != binding.ByType:
		return true
	case s.Kind.IsValue():
		// An annotation may have a method of the field's name generated.
		owner, _ := d.parent()
		isOwnerAnnotated := s.Parent >= 0 && owner.symbol().Decorators < owner.symbol().Head
		isAnnotated := s.Decorators < s.Head || isOwnerAnnotated
		return !d.u.Calls.OwnNames || s.Has(facts.Parametric) || isAnnotated
	}
	// An override need not repeat the default values, nor a call the arguments for them.
	mayOmit := n <= len(s.Params) && !d.u.Calls.OwnNames
	return mayOmit || takes(s, n)
}

// rulesOut reports whether the form of a reference shows that it is not to d.
func (m Meaning) rulesOut(d decl) bool {
	s := d.symbol()
	needsInstance := !s.Has(facts.Static) && s.Kind != facts.Constructor && !s.Kind.IsType()
	switch {
	case m.ref == nil:
		return false
	case m.ref.Expr.Form == facts.AsKey && isOp(m.ref.Expr.X, facts.Imported): // a parameter that may name a fixture
		return s.IsQualified() && !s.Kind.IsCallable()
	case d.u.Subtypes == binding.Duck:
		return false
	case m.isOutOfReach(d), m.isOfUnrelatedClass(d), m.isStandardType() && !s.Kind.IsType():
		return true
	case m.ref.Call != nil && !d.isExtension() && !m.mayCall(d):
		return true
	case m.member && isOp(m.ref.Expr.X, facts.TypeOf) && needsInstance:
		return true
	case m.ref.Call != nil && d.u.hasLabels() && s.Kind == facts.Field: // only a closure is called, and without labels
		held := m.b.typeIn(d, nil)
		return held.is(collection) || slices.ContainsFunc(m.ref.Call.Args, func(x *facts.Expr) bool {
			if binding.LabelOf(x) == facts.Trailing {
				return held.is(externalValue)
			}
			return binding.LabelOf(x) != ""
		})
	}
	return !fits(d, m.ref.Call)
}
