package refactor

// A use through a module or a package, such as util.Shout, gets another qualifier.

import (
	"path"
	"regexp"
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// requalify sees to a use through a module or a package.
func (m *moving) requalify(ref graph.Reference, own, user *host) error {
	at, rules := qualifierBefore(own.doc, ref.At), own.rules()
	isRelocated := m.isRelocated(ref.To.File, ref.To.Symbol().NameAt)
	root, hasImport := importOf(own.doc, facts.Ref{Name: word().FindString(own.doc.Bytes(at)), At: at.Start})
	_, isVariable := localOf(own.doc, facts.Ref{Name: word().FindString(own.doc.Bytes(at)), At: at.Start, Expr: &facts.Expr{Op: facts.Name}})
	isHeld := (isVariable || !hasImport) && own.cycles() != convention.Harmless && !own.hasPackages() // a value holds the module
	switch {
	case own.doc.Conventions().Imports.ModulesOnly && !hasImport:
		return nil // an embedded field, which has the name of its type
	case m.isStillOffered(ref.To) && m.isAskedOfModule(m.pieceAt(ref.To.File, ref.To.Symbol().NameAt)):
		return nil // by its bare name it would speak for the user's module
	case isHeld && (!isRelocated || m.isStillOffered(ref.To)):
		return nil
	case !isRelocated && !own.hasPackages() && hasImport && m.homeOf(ref.To) != user:
		return nil // the import is carried
	case isRelocated && !own.hasPackages() && m.isThroughAnother(own, at, ref):
		return nil
	case isHeld || at.Empty() || own.doc.CodeAt(at.Start-1) == '.':
		m.leave("not changed, uses through the old module", ref.File, ref.At)
		return nil
	}
	m.seen[place{ref.File, at.Start}] = true
	if rules.Separator != "" {
		importer := user.willBe()
		importer.Package = "?"
		spelling, err := m.spellFrom(importer, user, ref.To)
		if parsed := own.doc.ParseImports(spelling.Statement); len(parsed) > 0 {
			lead := rules.Root
			if _, inImport := own.doc.ImportStartingOn(own.doc.WholeLines(at)); inImport {
				lead = ""
			}
			own.splice(at, lead+parsed[0].Path+rules.Separator)
		}
		if m.pieceAt(ref.To.File, ref.To.Symbol().NameAt) != nil && m.homeOf(ref.To) != user {
			m.exposed[ref.To] = true
		}
		return err
	}
	if user != own && !isRelocated && root.Alias != "" && m.homeOf(ref.To).Package != user.Package && own.hasPackages() {
		delete(m.seen, place{ref.File, at.Start}) // it keeps its alias
		return nil
	}
	if qualifier, ok := m.needModule(ref, own, user); ok {
		m.qualify(own, at, qualifier, ref)
		return nil
	}
	if err := m.checkAssignment(ref, own, user); err != nil {
		return err
	}
	qualifier, err := m.need(user, ref.To)
	m.qualify(own, at, qualifier, ref)
	return err
}

// needModule gives a host the import of a declaration's whole module, if the bare name
// would mean something else there. It returns what must stand before the name.
func (m *moving) needModule(ref graph.Reference, own, user *host) (qualifier string, ok bool) {
	name := ref.To.Symbol().Name
	isTaken := (own.hasName(name) || user.hasName(name)) && !m.hasImportOf(user, ref.To)
	spelling, err := m.spell(user, ref.To)
	parsed := own.doc.ParseImports(spelling.Statement)
	if !isTaken || err != nil || len(parsed) == 0 || own.rules().Whole == nil || parsed[0].Name != name {
		return "", false
	}
	statement, module := own.rules().Whole(spelling.Statement, parsed[0])
	user.needs, m.exposed[ref.To] = append(user.needs, need{statement: statement}), true
	return module + ".", true
}

// qualify puts another qualifier before a name, unless a variable would hide it.
func (m *moving) qualify(own *host, at facts.Span, qualifier string, ref graph.Reference) {
	first := facts.Ref{Name: word().FindString(qualifier + ref.Name), At: ref.At, Expr: &facts.Expr{Op: facts.Name}}
	if _, isHidden := localOf(own.doc, first); isHidden {
		m.leave("changed, but a variable hides "+first.Name, ref.File, ref.At)
	}
	own.splice(at, qualifier)
}

// qualifierBefore returns the names and separators that lead up to an offset.
func qualifierBefore(doc *rewrite.Document, at int) facts.Span {
	start := doc.LineStart(at)
	found := regexp.MustCompile(`\\?(?:[\pL\pN_$]+(?:\.|::|\\))*$`).FindStringIndex(doc.Text[start:at])
	return facts.Span{Start: start + found[0], End: at}
}

// mayBeQualified reports whether a member may be one of a module, and not of a value.
func (m *moving) mayBeQualified(own *host, written facts.Ref, d index.Decl) bool {
	names := word().FindAllString(own.doc.Bytes(qualifierBefore(own.doc, written.At)), -1)
	if d.Symbol().Owner != nil || len(names) == 0 {
		return d.Symbol().Owner != nil || own.rules().Package == nil && own.doc.Conventions().Types.Unenforced
	}
	_, isImported := importOf(own.doc, facts.Ref{Name: names[0], At: written.At})
	if own.rules().Loaders == "" {
		return isImported || own.rules().Package == nil && own.doc.Conventions().Types.Unenforced
	}
	// Had the tree put the module in a variable, it would go on offering the name.
	isModule := len(m.snapshot.Importing(names[len(names)-1])) > 0 && !slices.ContainsFunc(m.snapshot.Declaring(names[len(names)-1]), (*index.File).IsProgram)
	return isImported && (len(names) == 1 || isModule) || regexp.MustCompile(own.rules().Loaders).MatchString(own.doc.Text)
}

// isThroughAnother reports whether a qualifier names another module than the
// declaration's, which goes on passing it on.
func (m *moving) isThroughAnother(own *host, qualifier facts.Span, ref graph.Reference) bool {
	names := word().FindAllString(own.doc.Bytes(qualifier), -1)
	if len(names) == 0 {
		return false
	}
	if imp, ok := importOf(own.doc, facts.Ref{Name: names[0], At: qualifier.Start}); ok && len(names) == 1 && imp.Flags&facts.Rooted == 0 {
		link := m.linkOf(own, imp)
		m.passOnThrough(link, ref)
		leadsElsewhere := len(link.Files) > 0 && !slices.Contains(link.Files, ref.To.File)
		return leadsElsewhere || ref.Name != ref.To.Symbol().Name
	}
	module := path.Base(own.doc.Conventions().Files.ModuleOf(ref.To.File.Path))
	return names[len(names)-1] != module && slices.ContainsFunc(m.graph.Importers(ref.To.File), func(link graph.Link) bool {
		takesIt := link.Import.Name == ref.Name || link.Import.Name == facts.All
		return takesIt && link.Import.Flags&facts.Reexported != 0 && link.From != ref.File && link.Import.Scope.Empty()
	})
}
