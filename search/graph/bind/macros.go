package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// macro returns what the bare name of a macro means.
func (b *Binder) macro(s scope, x *facts.Expr) *value {
	if v, ok := b.find(query{scope: s, want: want{use: useMacro}, name: x.Name, at: x.At, strict: true}); ok && !v.is(module) {
		return v
	}
	if v := b.crateMacro(s.u, x.Name); v != nil {
		return v
	}
	return &value{form: external, name: x.Name, scope: s, unbound: true, untraced: true}
}

func (d decl) expands() bool { return d.symbol().Has(facts.Expands) }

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
	found = prefer(found, func(d decl) bool { return d.symbol().Has(facts.Exported) })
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
func (b *Binder) exportedMacro(m *loadedModule, name string) *value {
	for _, f := range b.files(m.Module) {
		if found := b.crateMacro(b.unit(f), name); exists(found) && found.choices()[0].decl.symbol().Has(facts.Exported) {
			return found
		}
	}
	return missingValue
}
