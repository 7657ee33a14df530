package bind

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

const globalBlock = "global"

// describesOutside reports whether d is a block that declares or adds to what is
// outside the tree: `declare global`, or `declare module "name"`.
func (d decl) describesOutside() bool {
	return d.u.Subtypes == binding.ByShape && d.symbol().Kind == facts.Module && d.symbol().Has(facts.Unscoped)
}

// isAmbient reports whether d is in such a block, at any depth.
func (d decl) isAmbient() bool {
	block, ok := d.parent()
	return ok && (block.describesOutside() || block.isAmbient())
}

// describes reports whether d declares the export v of a module from outside the tree.
func (d decl) describes(v *value) bool {
	block, ok := d.parent()
	if !ok || !block.describesOutside() || !v.is(external) || !v.of.is(external) || v.of.of != nil {
		return false
	}
	// A symbol's name has no dots of its own.
	return v.name == d.symbol().ShortName() && strings.ReplaceAll(v.of.name, ".", "_") == block.symbol().Name
}

// global looks among what the tree declares for all of its files. That is in doubt if
// several files declare it, since they may be of different projects.
func (b *Binder) global(q query) (*value, bool) {
	if q.u.Subtypes != binding.ByShape || q.u.Library.ShapeOf(q.name) != binding.Unknown {
		return nil, false
	}
	decls := filter(b.declarationsOf(q.u, q.name), decl.isGlobal)
	q.strict = q.use == useType
	found, ok := b.choose(q, decls)
	if ok && !all(decls, func(d decl) bool { return d.u == decls[0].u }) {
		found = doubted(found)
	}
	return found, ok
}

// isGlobal reports whether d is in `declare global`, or has no code of its own and is
// in a file that is no module.
func (d decl) isGlobal() bool {
	if block, ok := d.parent(); ok {
		return block.describesOutside() && block.symbol().Name == globalBlock
	}
	s, file := d.symbol(), d.u.facts()
	isOnlyDeclared := s.Kind == facts.Interface || s.Has(facts.Alias|facts.Prototype) || s.Kind.IsValue() && s.Has(facts.Implicit)
	// Only a module may have `declare global`.
	exports := func(s facts.Symbol) bool { return s.Parent < 0 && s.Has(facts.Exported) || s.Name == globalBlock }
	imports := func(imp facts.Import) bool { return imp.Flags&facts.TypeOnly == 0 || imp.Alias != "" }
	return isOnlyDeclared && !s.Has(facts.Nested) && len(file.Exports) == 0 &&
		!slices.ContainsFunc(file.Symbols, exports) && !slices.ContainsFunc(file.Imports, imports)
}
