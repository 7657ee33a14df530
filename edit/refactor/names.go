package refactor

import (
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers/facts"
)

// refsIn returns the uses of names in a span.
func refsIn(doc *rewrite.Document, s facts.Span) []facts.Ref {
	refs := doc.Deep().Detail.Refs
	from := func(at int) int {
		i, _ := slices.BinarySearchFunc(refs, at, func(ref facts.Ref, at int) int { return ref.At - at })
		return i
	}
	return refs[from(s.Start):max(from(s.Start), from(s.End))]
}

func isBare(ref facts.Ref) bool {
	if ref.Expr == nil {
		return false
	}
	return ref.Expr.Op == facts.Name || ref.Expr.Form == facts.Unwritten || ref.Expr.Form == facts.OrName
}

// localOf returns the variable that a use stands for, if it is one.
func localOf(doc *rewrite.Document, ref facts.Ref) (found facts.Local, ok bool) {
	for _, local := range doc.Deep().Detail.Locals {
		if local.Name == ref.Name && !local.Narrows && local.Scope.Holds(ref.At) && local.Scope.Start >= found.Scope.Start {
			found, ok = local, true
		}
	}
	return found, ok && isBare(ref)
}

func importAt(doc *rewrite.Document, nameAt int) (facts.Import, bool) {
	i := slices.IndexFunc(doc.Deep().Imports, func(imp facts.Import) bool { return imp.NameAt == nameAt })
	if i < 0 {
		return facts.Import{}, false
	}
	return doc.Deep().Imports[i], true
}

// importOf returns the import that binds a bare name.
func importOf(doc *rewrite.Document, ref facts.Ref) (found facts.Import, ok bool) {
	for _, imp := range doc.Deep().Imports {
		isInScope := imp.Scope.Empty() || imp.Scope.Holds(ref.At)
		if doc.Conventions().Imports.NameOf(imp) == ref.Name && ref.Name != "" && isInScope && imp.Flags&facts.Unbound == 0 && imp.Scope.Start >= found.Scope.Start {
			found, ok = imp, true
		}
	}
	return found, ok
}

// usesOfName returns the uses of a name that is no variable.
func usesOfName(doc *rewrite.Document, name string) []facts.Ref {
	return slices.DeleteFunc(slices.Clone(doc.Deep().Detail.Refs), func(ref facts.Ref) bool {
		if ref.Name != name || !isBare(ref) {
			return true
		}
		_, isLocal := localOf(doc, ref)
		return isLocal
	})
}
