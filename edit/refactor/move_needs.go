package refactor

// A file that uses a symbol from its new place needs an import of it, or one of
// its imports redirected.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// A need is an import that a host must have.
type need struct {
	statement string
	// forTypes is set if it must stay one for types alone, and does not say so.
	forTypes bool
}

// A redirect gives an import another statement, or none.
type redirect struct {
	facts.Import
	statement string
}

// spell returns how a host names a top-level declaration.
func (m *moving) spell(user *host, d index.Decl) (convention.Spelling, error) {
	home := m.homeOf(d)
	if home == user {
		return convention.Spelling{}, nil
	}
	return m.spellFrom(user.willBe(), user, d)
}

func (m *moving) spellFrom(importer convention.File, user *host, d index.Decl) (convention.Spelling, error) {
	home, declarer := m.homeOf(d), m.host(d.File).willBe()
	declarer.Path, declarer.Package = home.Path, home.Package
	wanted := convention.Wanted{Importer: importer, Declarer: declarer, Symbol: m.host(d.File).doc.Symbol(d.Index), Read: m.workspace.Read}
	if m.pieceAt(d.File, d.Symbol().NameAt) != nil && !isOwnDefault(m.host(d.File).doc, d.Symbol()) {
		declarer.Exports = nil // its old file goes on offering it under that name
	}
	spelling, ok := user.doc.Conventions().Imports.Spell(wanted)
	if !ok {
		return spelling, refuse("%s could not import %s from %s", user.Path, d.Symbol().Name, home.Path)
	}
	return spelling, nil
}

// isOwnDefault reports whether a declaration makes itself its file's default export.
func isOwnDefault(doc *rewrite.Document, s *facts.Symbol) bool {
	return slices.ContainsFunc(doc.Deep().Exports, func(e facts.Export) bool { return e.Value != nil && e.Value.At == s.NameAt })
}

// need gives a host the import of a declaration. It returns what must stand before the name.
func (m *moving) need(user *host, d index.Decl) (string, error) {
	spelling, err := m.spell(user, d)
	if err != nil || spelling.Statement == "" {
		return spelling.Qualifier, err
	}
	if m.pieceAt(d.File, d.Symbol().NameAt) != nil {
		m.exposed[d] = true
	}
	if parsed := user.doc.ParseImports(spelling.Statement); spelling.Qualifier != "" && len(parsed) > 0 && user.file != nil {
		for _, imp := range user.doc.Deep().Imports {
			switch {
			case cmp.Or(user.paths[imp.Item.Start], imp.Path) != parsed[0].Path || imp.Alias == "_":
			case imp.Name == facts.All:
				return "", nil
			case imp.Alias != "":
				return imp.Alias + ".", nil
			default:
				return spelling.Qualifier, nil
			}
		}
	}
	if !m.hasImportOf(user, d) {
		user.needs = append(user.needs, need{statement: spelling.Statement, forTypes: m.isOnlyForTypes(d)})
	}
	return spelling.Qualifier, nil
}

// isOnlyForTypes reports whether a symbol is declared in a block that never runs.
func (m *moving) isOnlyForTypes(d index.Decl) bool {
	own := m.host(d.File)
	if own.rules() == nil || own.rules().Guard == "" || own.doc.IndentAt(d.Symbol().NameAt) == "" {
		return false
	}
	return regexp.MustCompile(own.rules().Guard).MatchString(own.doc.Text[:d.Symbol().NameAt]) && len(m.graph.Twins(d)) == 0
}

// hasImportOf reports whether a host imports a declaration under its name already, by any way.
func (m *moving) hasImportOf(h *host, d index.Decl) bool {
	imp, ok := importOf(h.doc, facts.Ref{Name: d.Symbol().Name, At: -1})
	isForTypes := imp.Flags&facts.TypeOnly != 0 && h.rules().Cycles != nil && d.Symbol().Kind != facts.Interface && d.Symbol().Kind != facts.Type
	if !ok || h.file == nil || imp.NameAt == 0 || isForTypes {
		return false
	}
	return slices.ContainsFunc(m.graph.References(h.file, facts.Span{Start: imp.NameAt, End: imp.NameAt + 1}), func(ref graph.Reference) bool {
		return ref.To.File == d.File && ref.To.Symbol().Name == d.Symbol().Name
	})
}

// carryImportOf gives a piece the import by which its old file had a declaration.
func (m *moving) carryImportOf(ref graph.Reference, imp facts.Import, own, user *host) error {
	spelling, err := m.spell(user, ref.To)
	switch {
	case err == nil && spelling.Statement == "":
		own.splice(facts.Span{Start: ref.At, End: ref.At + len(ref.Name)}, ref.To.Symbol().Name)
	case imp.Alias == ref.To.Symbol().Name && m.hasImportOf(user, ref.To):
	case m.isDirect(own, imp, ref.To):
		statement, err := m.redirected(own, user, imp, ref)
		user.needs = append(user.needs, need{statement, own.isGuarded(imp)})
		return err
	default:
		delete(m.seen, place{ref.File, ref.At}) // it is carried as it is
	}
	return nil
}

// isDirect reports whether an import takes a relocated declaration from its own file or package.
func (m *moving) isDirect(own *host, imp facts.Import, d index.Decl) bool {
	if !m.isRelocated(d.File, d.Symbol().NameAt) {
		return false
	}
	takesIt := imp.Name == d.Symbol().Name || isOwnDefault(m.host(d.File).doc, d.Symbol())
	leadsThere := own.hasPackages() || slices.Contains(m.linkOf(own, imp).Files, d.File)
	return takesIt && leadsThere
}

func (m *moving) linkOf(own *host, imp facts.Import) graph.Link {
	for _, link := range m.before.importsOf(own.file) {
		if link.Import.Item == imp.Item {
			return link
		}
	}
	return graph.Link{From: own.file, Import: imp, External: true}
}

// redirectImport sees to an import that names a declaration.
func (m *moving) redirectImport(ref graph.Reference, own, user *host) error {
	imp, ok := importAt(own.doc, ref.At)
	home := m.homeOf(ref.To)
	switch {
	case !ok:
		return nil
	case user == home && imp.Flags&facts.Unbound != 0:
		m.exposed[ref.To] = true
		own.redirects = append(own.redirects, redirect{imp, ""})
		return nil
	case user == home:
		own.redirects = append(own.redirects, redirect{imp, ""})
		return nil
	case !m.isDirect(own, imp, ref.To):
		m.passOnThrough(m.linkOf(own, imp), ref)
		return nil
	}
	if m.isStillOffered(ref.To) && m.host(ref.To.File).isFront() && !strings.HasPrefix(imp.Path, ".") {
		return nil // it goes by a package's name, which still serves
	}
	statement, err := m.redirected(own, user, imp, ref)
	own.redirects = append(own.redirects, redirect{imp, statement})
	return err
}

// redirected returns the statement that takes from its new place what imp took, or
// "" if none is needed.
func (m *moving) redirected(own, user *host, imp facts.Import, ref graph.Reference) (string, error) {
	importer := user.willBe()
	if imp.Alias != ref.To.Symbol().Name {
		importer.Package = "?" // the alias needs an import in any package
	}
	spelling, err := m.spellFrom(importer, user, ref.To)
	parsed := own.doc.ParseImports(spelling.Statement)
	if err != nil || len(parsed) == 0 {
		return "", err
	}
	home, written := m.homeOf(ref.To), parsed[0].Path
	if retarget := own.rules().Retarget; retarget != nil && !own.hasPackages() {
		if alike, ok := retarget(convention.Retargeting{Written: imp.Path, Importer: user.Path, From: ref.To.File.Path, To: home.Path}); ok {
			written = alike
		} else if !strings.HasPrefix(imp.Path, ".") {
			m.leave("changed, imports that went by a package's name", own.file, imp.Item.Start)
		}
	}
	if m.pieceAt(ref.To.File, ref.To.Symbol().NameAt) != nil {
		m.exposed[ref.To] = true
	}
	statement, ok := withPath(own.doc, imp, written)
	if !ok {
		return spelling.Statement, nil
	}
	return statement, nil
}

// isGuarded reports whether an import is for types alone by the block that it stands in.
func (h *host) isGuarded(imp facts.Import) bool {
	return imp.Flags&facts.TypeOnly != 0 && h.rules().ForTypes != nil
}
