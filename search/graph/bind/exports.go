package bind

import (
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// moduleMember returns what a module offers under a name.
func (b *Binder) moduleMember(v *value, name string, w want) *value {
	m, open := v.module, false
	var variants []*value
	for _, f := range b.files(m.Module) {
		if b.unit(f).Family != m.from.Family { // what a style sheet offers to a script is up to a bundler
			open = true
			continue
		}
		found, more := b.export(b.unit(f), name, w)
		if found != nil && !m.Variants {
			return found
		}
		if found != nil {
			variants = append(variants, found)
		}
		open = open || more || f.Language == "" || f.Partial
	}
	if variants != nil {
		return anyOf(variants...)
	}
	if sub, ok := b.submodule(m, name); ok {
		return b.load(m.from, sub)
	}
	if m.from.scopesBy(binding.ByPath) {
		if found := b.exportedMacro(m, name); exists(found) {
			return found
		}
	} else if name == facts.Default { // a CommonJS module is its own default
		return v
	}
	if inner := b.member(m.from, only(b.replacement(v, asType), isNamespace), name, w); exists(inner) {
		return inner
	}
	if whole := b.whole(v); whole != nil {
		return b.member(m.from, b.content(whole), name, w).with(func(v *value) { v.doubt = false })
	}
	if open {
		return nil
	}
	return missingValue
}

func (b *Binder) submodule(m *loadedModule, name string) (facts.Import, bool) {
	nested, ok := m.from.resolver.(binding.Nested)
	if !ok {
		return facts.Import{}, false
	}
	sub := facts.Import{Path: nested.Submodule(m.imp.Path, name), Item: m.imp.Item}
	found := m.from.resolve(sub)
	return sub, found.Inside == "" && isInTree(found)
}

// whole returns the value that a module has put in its own place, or nil. A namespace
// of the same name only adds members to it.
func (b *Binder) whole(v *value) *value {
	found := b.replacement(v, asValue)
	if rest := only(found, func(d decl) bool { return !isNamespace(d) }); exists(rest) && exists(only(found, isNamespace)) {
		return rest
	}
	return found
}

func isNamespace(d decl) bool { return d.symbol().Kind == facts.Module }

func (b *Binder) replacement(v *value, w want) *value {
	for _, f := range b.files(v.module.Module) {
		if found := b.exportedValue(b.unit(f), facts.Whole, w); found != nil {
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
		if w.use == useType && exists(only(v, decl.expands)) { // a macro is no type
			return nullValue, false
		}
		return v, false
	}
	var decls []decl
	for _, i := range u.named(name) {
		if u.offers(&u.stored.Symbols[i]) {
			decls = append(decls, decl{u, i})
		}
	}
	own, _ := b.choose(query{want: w}, decls)
	return b.reexport(u, facts.Span{}, name, w, own)
}

// offers reports whether an importer can take a top-level symbol by its name.
func (u *unit) offers(s *facts.Symbol) bool {
	switch {
	case s.Has(facts.Nested | facts.Reopens):
		return false
	case s.Kind == facts.Module && s.Has(facts.Prototype): // an import gives its name
		return false
	case s.Kind == facts.Module && u.file.Installed(): // declare module "fs"
		return true
	case s.Has(facts.Unscoped): // exports.name = …
		return s.Has(facts.Exported)
	case !u.scopesBy(binding.ByExport):
		return true
	}
	// A module that is replaced as a whole offers its symbols only through that value.
	replaced := slices.ContainsFunc(u.stored.Exports, func(e facts.Export) bool { return e.Name == facts.Whole })
	return s.Has(facts.Exported) && !replaced
}

// reexport adds to own what the imports with this scope pass on under a name.
func (b *Binder) reexport(u *unit, within facts.Span, name string, w want, own *value) (v *value, open bool) {
	var found []*value
	if own != nil {
		found = append(found, own)
	}
	for _, imp := range u.facts().Imports {
		if imp.Alias == name && u.passesOn(imp, within) {
			found = append(found, b.importValue(u, imp, w))
		}
	}
	// `export *` leaves the default out; with paths, that is a name like any other.
	wildcardsHaveIt := name != facts.Default || u.scopesBy(binding.ByPath)
	isNamed := len(found) > 0
	for _, imp := range u.stored.Imports {
		isVariant := !isNamed && u.scopesBy(binding.ByPath) && imp.Flags&facts.Lazy != 0 // for another build
		if imp.Name == facts.All && u.passesOn(imp, within) && wildcardsHaveIt && (len(found) == 0 || isVariant) && !u.hides(imp, name) {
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
	if u.scopesBy(binding.ByPath) && w.use == useType { // a module may share its name with a function
		found = prefer(found, func(v *value) bool { return !v.isFunction() })
	}
	return anyOf(found...), true
}

// passesOn reports whether an import adds to the names of the module whose body is
// within. That span is empty for the file itself.
func (u *unit) passesOn(imp facts.Import, within facts.Span) bool {
	switch {
	case u.scopesBy(binding.ByPath):
		return imp.Scope == within
	case imp.Flags&facts.Reexported == 0:
		return false
	case imp.Scope.Empty():
		return within.Empty()
	}
	return within.Holds(imp.Scope.Start)
}

// exportedValue returns the value of the file's Export of this name, or nil.
func (b *Binder) exportedValue(u *unit, name string, w want) *value {
	for i, export := range slices.Backward(u.facts().Exports) {
		if export.Name != name {
			continue
		}
		x := export.Value
		if isOp(x, facts.Inferred) && u.scanDeep() && i < len(u.deep.Exports) {
			x = u.deep.Exports[i].Value
		}
		return aliased(b.named(scope{u: u}, x, w))
	}
	return nil
}

// named returns the declaration that x names, or else x as a value that is not
// yet evaluated. It is never nil.
func (b *Binder) named(s scope, x *facts.Expr, w want) *value {
	isName := isOp(x, facts.Name) || isOp(x, facts.Member) || isOp(x, facts.Declared) || isOp(x, facts.Imported)
	if isName && b.enter() {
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
		if v.form == module {
			if whole := b.whole(v); whole.is(symbol) {
				return whole
			}
		}
		return v
	})
}
