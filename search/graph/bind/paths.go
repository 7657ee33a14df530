package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// This file holds what is special to a language with [binding.Rules.Paths].

// reaches reports whether a name that is written as x can stand for the symbol.
func reaches(x *facts.Expr, called bool, s *facts.Symbol) bool {
	switch {
	case x.Form == facts.AsMacro || s.Kind == facts.Macro:
		return x.Form == facts.AsMacro && s.Kind == facts.Macro
	case x.Op != facts.Member:
		return true
	case x.Form == facts.Scoped:
		return s.Kind != facts.Field
	case called:
		return s.Kind == facts.Method && !s.Has(facts.Static)
	}
	return s.Kind == facts.Field
}

// pathMember is resolveMember for such a language.
func (b *Binder) pathMember(s scope, x *facts.Expr, w want) *value {
	of := asValue
	if x.Form != facts.Plain {
		of = asType
	}
	if x.Form == facts.AsMacro {
		w = want{use: useMacro}
	}
	return b.eval(s, x.X, of).each(func(receiver *value) *value {
		found := b.member(s.u, receiver, x.Name, w).each(func(v *value) *value {
			if v.form == symbol && !reaches(x, w.use == useCall, v.decl.symbol()) {
				return nullValue
			}
			return v
		})
		switch result := s.u.rules.Method(x.Name); {
		case exists(found):
			return b.oneImplementation(found)
		case w.use == useCall && (result == binding.Itself || result == binding.Unwrapped) && receiver.form != loaded:
			return &value{form: method, result: result, of: b.instanceOf(receiver), name: x.Name}
		case w.use == useMacro && receiver.form == loaded:
			return b.exportedMacro(receiver.module, x.Name)
		case found.is(null):
			return missingValue
		}
		return found
	}).known()
}

// known returns nil for a value that is only known to be null.
func (v *value) known() *value {
	if v.is(null) {
		return nil
	}
	return v
}

// oneImplementation chooses among the members that several impl blocks give one
// type. The type's own comes first; which trait's is meant cannot be told.
func (b *Binder) oneImplementation(found *value) *value {
	if !found.is(either) || slices.ContainsFunc(found.args, func(v *value) bool { return !v.is(symbol) }) {
		return found
	}
	left := keep(found.args, func(v *value) bool { return !v.decl.implementsTrait() })
	if left[0].decl.implementsTrait() && !b.allSame(left) {
		return doubted(anyOf(left...))
	}
	return anyOf(left...)
}

// implementsTrait reports whether d is in a block that implements something.
func (d decl) implementsTrait() bool {
	block, ok := d.parent()
	return ok && block.symbol().Has(facts.Reopens) && len(block.symbol().Bases) > 0
}

// macro returns what the bare name of a macro means.
func (b *Binder) macro(s scope, x *facts.Expr) *value {
	if v, ok := b.find(query{scope: s, want: want{use: useMacro}, name: x.Name, at: x.At, strict: true}); ok && !v.is(loaded) {
		return v
	}
	if v := b.crateMacro(s.u, x.Name); v != nil {
		return v
	}
	return &value{form: outsider, name: x.Name, scope: s, unbound: true, vague: true}
}

// crateMacro returns the macros of this name that u sees without an import, or nil.
func (b *Binder) crateMacro(u *unit, name string) *value {
	macros, ok := u.resolver.(binding.Macros)
	if !ok {
		return nil
	}
	var found []decl
	for _, home := range macros.Macro(u.file.Path, name) {
		for _, f := range b.files(home) {
			found = append(found, b.unit(f).scoped(join(home.Inside, name))...)
		}
	}
	found = slices.DeleteFunc(found, func(d decl) bool { return d.symbol().Kind != facts.Macro })
	// One that is not exported is seen below its definition, which may be either.
	found = keep(found, func(d decl) bool { return d.symbol().Has(facts.Exported) })
	switch {
	case len(found) == 0:
		return nil
	case slices.ContainsFunc(found, func(d decl) bool { return !b.same(d, found[0]) }):
		return doubted(symbols(found, nil))
	}
	return symbols(found, nil)
}

// exportedMacro returns the macro that stands at the root of m's crate, wherever
// in it that is defined.
func (b *Binder) exportedMacro(m *module, name string) *value {
	for _, f := range b.files(m.Module) {
		if found := b.crateMacro(b.unit(f), name); exists(found) && found.choices()[0].decl.symbol().Has(facts.Exported) {
			return found
		}
	}
	return missingValue
}

// mayServe reports whether the member d may be reached through v, a value that is
// not known to have it: only a trait reaches values of other types.
func (b *Binder) mayServe(d decl, v *value) bool {
	_, inTree := b.ownerType(d)
	return !inTree || isContractMember(b, d) || v.is(foreign) && d.implementsTrait()
}
