package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// moduleMember returns what a module offers under a name.
func (b *Binder) moduleMember(v *value, name string, w want) *value {
	m, open := v.module, false
	for _, f := range b.files(m.Module) {
		found, more := b.export(b.unit(f), name, w)
		if found != nil {
			return found
		}
		open = open || more || f.Language == "" || f.Skipped != "" || f.Partial
	}
	if sub, ok := b.submodule(m, name); ok {
		return b.load(m.from, sub)
	}
	if m.from.rules.Paths {
		if found := b.exportedMacro(m, name); exists(found) {
			return found
		}
	} else if name == facts.Default { // a CommonJS module is its own default
		return v
	}
	if whole := b.whole(v); whole != nil {
		return b.member(m.from, b.content(whole), name, w).with(func(v *value) { v.doubt = false })
	}
	if open {
		return nil
	}
	return missingValue
}

func (b *Binder) submodule(m *module, name string) (facts.Import, bool) {
	nested, ok := m.from.resolver.(binding.Nested)
	if !ok {
		return facts.Import{}, false
	}
	sub := facts.Import{Path: nested.Submodule(m.imp.Path, name), Item: m.imp.Item}
	found := m.from.resolve(sub)
	return sub, found.Inside == "" && (found.Files != nil || found.Folder)
}

// whole returns the value that a module has put in its own place, or nil.
func (b *Binder) whole(v *value) *value {
	for _, f := range b.files(v.module.Module) {
		if found := b.exportedValue(b.unit(f), facts.Whole, asValue); found != nil {
			return found
		}
	}
	return nil
}

// export returns what one file offers under a name, or nil. open is set if it
// passes on all of a module that cannot be seen into.
func (b *Binder) export(u *unit, name string, w want) (v *value, open bool) {
	key := visit{u, name, -1}
	if b.visiting[key] {
		return nil, false
	}
	b.visiting[key] = true
	defer delete(b.visiting, key)

	if v := b.exportedValue(u, name, w); v != nil {
		return v, false
	}
	// A module that is replaced as a whole offers its symbols only through that value.
	replaced := slices.ContainsFunc(u.stored.Exports, func(e facts.Export) bool { return e.Name == facts.Whole })
	var decls []decl
	for _, i := range u.named(name) {
		s := &u.stored.Symbols[i]
		offered := s.Has(facts.Exported) && (!replaced || s.Has(facts.Unscoped)) || !u.rules.Private && !s.Has(facts.Unscoped)
		if offered && !s.Has(facts.Nested|facts.Reopens) {
			decls = append(decls, decl{u, i})
		}
	}
	own, _ := b.choose(query{want: w}, decls)
	return b.reexport(u, facts.Span{}, name, w, own)
}

// reexport adds to own what the imports with this scope pass on under a name.
func (b *Binder) reexport(u *unit, within facts.Span, name string, w want, own *value) (v *value, open bool) {
	var found []*value
	if own != nil {
		found = append(found, own)
	}
	passes := func(imp facts.Import) bool {
		if u.rules.Paths {
			return imp.Scope == within
		}
		return imp.Flags&facts.Reexported != 0 && (imp.Scope.Empty() && within.Empty() || !imp.Scope.Empty() && within.Holds(imp.Scope.Start))
	}
	for _, imp := range u.facts().Imports {
		if imp.Alias == name && passes(imp) {
			found = append(found, b.importValue(u, imp, w))
		}
	}
	for _, imp := range u.stored.Imports {
		if imp.Name == facts.All && passes(imp) && (name != facts.Default || u.rules.Paths) && len(found) == 0 && !u.hides(imp, name) {
			if v := b.member(u, b.load(u, imp), name, w); exists(v) {
				found = append(found, v)
			} else {
				open = open || !v.is(missing)
			}
		}
	}
	if found == nil {
		return nil, open
	}
	return anyOf(found...), true
}

// exportedValue returns the value of the file's Export of this name, or nil.
func (b *Binder) exportedValue(u *unit, name string, w want) *value {
	for i, export := range slices.Backward(u.facts().Exports) {
		if export.Name != name {
			continue
		}
		x := export.Value
		if x != nil && x.Op == facts.Inferred && u.scanDeep() && i < len(u.deep.Exports) {
			x = u.deep.Exports[i].Value
		}
		return aliased(b.named(scope{u: u}, x, w))
	}
	return nil
}

// named returns the declaration that x names, or else x as a value that is not
// yet evaluated. It is never nil.
func (b *Binder) named(s scope, x *facts.Expr, w want) *value {
	if x != nil && (x.Op == facts.Name || x.Op == facts.Member || x.Op == facts.Declared || x.Op == facts.Imported) && b.enter() {
		defer b.leave()
		if v := b.resolve(s, x, w); v != nil {
			return b.standIn(v)
		}
	}
	return &value{form: deferred, expr: x, scope: s}
}

// standIn returns, for a module that has put a symbol in its own place, that
// symbol: require("./class") stands for the class. Anything else stays as it is.
func (b *Binder) standIn(v *value) *value {
	return v.each(func(v *value) *value {
		if v.form == loaded {
			if whole := b.whole(v); whole.is(symbol) {
				return whole
			}
		}
		return v
	})
}
