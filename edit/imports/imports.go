// Package imports keeps a file's imports in step with its code.
//
// It works on names, since the binder knows only the files on disk. A name is free
// in a file if nothing there declares or imports it. [Add] looks for the one import
// that would bind a free name: the one that other files use for it, its precedent;
// or else that of the only symbol so named; or else the standard library's. Where
// there are several it adds none, and says so. An import is an orphan if code used
// its name before a batch and none does now; [DropOrphans] removes those. One that
// was unused all along is left alone.
//
// For code that moves to another file, [UsedIn] and [Carry] bring its imports along,
// and [Spell] gives the import of a symbol.
package imports

import (
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// Spell returns how importer imports symbol i of declarer. Both may have moved.
func Spell(w *workspace.Workspace, importer, declarer *rewrite.Document, i int) (convention.Spelling, bool) {
	spell := importer.Conventions().Imports.Spell
	if spell == nil {
		return convention.Spelling{}, false
	}
	side := func(doc *rewrite.Document) convention.File {
		return convention.File{Path: w.PathOf(doc.Path), Text: doc.Text, File: doc.Deep()}
	}
	return spell(convention.Wanted{Importer: side(importer), Declarer: side(declarer), Symbol: declarer.Symbol(i), Read: w.Read})
}

// Carry returns the statement that brings into the file at path what imp brings
// into from, as UTF-8. It returns false if the module cannot be named from there.
func Carry(from *rewrite.Document, imp facts.Import, path string) (string, bool) {
	statement := from.Format.Decode(from.StatementOf(imp))
	repath := from.Conventions().Imports.Repath
	if repath == nil {
		return statement, true
	}
	module, ok := repath(imp.Path, from.Path, path)
	if !ok || module == imp.Path {
		return statement, ok
	}
	// The path follows a quote or a keyword; an imported name may hold its text too.
	for _, lead := range []string{`"`, `'`, " "} {
		if strings.Contains(statement, lead+imp.Path) {
			return strings.Replace(statement, lead+imp.Path, lead+module, 1), true
		}
	}
	return "", false
}

// UsedIn returns the imports whose names the code in a span uses.
func UsedIn(doc *rewrite.Document, within facts.Span) []facts.Import {
	used := map[string]bool{}
	for _, ref := range doc.Deep().Detail.Refs {
		if within.Holds(ref.At) && isBare(ref) && !used[ref.Name] && !isLocal(doc, ref) {
			used[ref.Name] = true
		}
	}
	writer := doc.Conventions().Imports
	return slices.DeleteFunc(doc.Imports(), func(imp facts.Import) bool { return !used[writer.NameOf(imp)] })
}

// isBare reports whether a name is looked up in the scopes around it.
func isBare(ref facts.Ref) bool {
	if ref.Expr == nil {
		return false
	}
	return ref.Expr.Op == facts.Name || ref.Expr.Form == facts.Unwritten || ref.Expr.Form == facts.OrName
}

func isLocal(doc *rewrite.Document, ref facts.Ref) bool {
	return slices.ContainsFunc(doc.Deep().Detail.Locals, func(local facts.Local) bool {
		return local.Name == ref.Name && !local.Narrows && local.Scope.Holds(ref.At)
	})
}

// DropOrphans removes the imports that a draft's changes have left unused, and
// returns their names.
func DropOrphans(d *workspace.Draft) (names []string, err error) {
	orphans := Orphans(d)
	for _, imp := range orphans {
		names = append(names, d.Current().Conventions().Imports.NameOf(imp))
	}
	changes, err := d.Current().DropImports(orphans)
	if err != nil {
		return nil, err
	}
	return slices.Compact(names), d.Add(changes.AsMechanical()...)
}

// Orphans returns the imports that a draft's changes have left unused.
func Orphans(d *workspace.Draft) (orphans []facts.Import) {
	before, now := d.Original, d.Current()
	if now.Problem() != nil {
		return nil
	}
	writer := now.Conventions().Imports
	wasUsed, isUsed := namesUsedIn(before), namesUsedIn(now)
	for _, imp := range now.Imports() {
		name := writer.NameOf(imp)
		if !wasUsed[name] || isUsed[name] || imp.Flags&facts.Unbound != 0 {
			continue
		}
		worksUnnamed := writer.WorksUnnamed != nil && writer.WorksUnnamed(imp, now.Path, before.Text)
		if !worksUnnamed && !mayName(now, name) {
			orphans = append(orphans, imp)
		}
	}
	return orphans
}

func namesUsedIn(doc *rewrite.Document) map[string]bool {
	names := map[string]bool{}
	for _, imp := range UsedIn(doc, facts.Span{End: len(doc.Text)}) {
		names[doc.Conventions().Imports.NameOf(imp)] = true
	}
	return names
}

// mayName reports whether a file has a word that the scan took for no name and
// that may need the import all the same: in code, in a string that starts with it
// as a quoted type does, or as a link or a tag's type in a comment.
func mayName(doc *rewrite.Document, name string) bool {
	if doc.Conventions().Imports.ModulesOnly {
		return false
	}
	known := doc.KnownWords(name)
	for _, at := range rewrite.Occurrences(doc.Text, name) {
		lead := doc.Text[doc.LineStart(at):at]
		switch {
		case known[at] || !rewrite.IsWordAt(doc.Text, at, name):
		case doc.InComment(at):
			if strings.ContainsAny(lead, `@["`) {
				return true
			}
		case !doc.InString(at) || strings.ContainsRune(`"'[{`, rune(doc.Text[at-1])):
			return true
		}
	}
	return false
}
