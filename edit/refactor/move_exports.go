package refactor

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// unlist takes a piece out of its old file's list of exports, if a use is such an
// entry, unless the file goes on offering it.
func (m *moving) unlist(ref graph.Reference, written facts.Ref, own *host) bool {
	isExport := written.Relation == facts.AsImport || slices.ContainsFunc(own.doc.Deep().Exports, func(e facts.Export) bool { return offers(e.Value, ref.At) })
	if !isExport || ref.File != ref.To.File || m.pieceAt(ref.File, ref.At) != nil || m.isStillOffered(ref.To) {
		return false
	}
	entry := entrySpan(own.doc, written)
	before, after := own.doc.CodeAt(own.doc.PrevCode(entry.Start)), own.doc.CodeAt(own.doc.NextCode(entry.End))
	if !strings.ContainsRune("{[(,", rune(before)) || !strings.ContainsRune("}]),", rune(after)) {
		return false
	}
	own.unlisted, m.exposed[ref.To] = append(own.unlisted, written), true
	return true
}

func entrySpan(doc *rewrite.Document, ref facts.Ref) facts.Span {
	entry := facts.Span{Start: ref.At, End: ref.At + len(ref.Name)}
	if doc.InString(ref.At) {
		entry.Start, entry.End = entry.Start-1, entry.End+1
	}
	return entry
}

// offersAll reports whether an import is there for the file's importers.
func (h *host) offersAll(imp facts.Import) bool {
	worksUnnamed := h.doc.Conventions().Imports.WorksUnnamed
	isOffered := worksUnnamed != nil && worksUnnamed(imp, h.Path, "")
	return imp.Flags&facts.Unbound != 0 || isOffered
}

// passOn has each file that offers all of a piece's old file go on offering the piece.
func (m *moving) passOn(p *piece) error {
	if m.staysOffered(p) {
		return m.offerStill(p)
	}
	if !p.Symbol().Has(facts.Exported) || p.Symbol().Has(facts.Reopens) || isOwnDefault(m.host(p.File).doc, p.Symbol()) {
		return nil
	}
	for _, link := range m.graph.Importers(p.File) {
		if imp := link.Import; imp.Name == facts.All && imp.Flags&facts.Reexported != 0 && m.host(link.From).offersAll(imp) {
			m.offerToo(m.host(link.From), link, p)
		}
	}
	return nil
}

// staysOffered reports whether code may ask a piece's old module for it without naming
// both: the runtime, the users of a package, or code that takes the module as a value.
func (m *moving) staysOffered(p *piece) bool {
	own, s := m.host(p.File), p.Symbol()
	if own.hasPackages() || own.cycles() == convention.Harmless || own.cycles() == convention.Forbidden || isOwnDefault(own.doc, s) {
		return false
	}
	isOffered := s.Has(facts.Exported) || own.rules().Expose == nil && !p.isHelper
	isListedElsewhere := slices.ContainsFunc(usesOfName(own.doc, s.Name), func(ref facts.Ref) bool { return m.isListedByPiece(p.File, ref.At, ref.Flags, ref.Relation) })
	return m.isAskedOfModule(p) || isListedElsewhere || own.isFront() && s.Has(facts.Exported) || isOffered && m.isSearched(own)
}

func (m *moving) isStillOffered(d index.Decl) bool {
	p := m.pieceAt(d.File, d.Symbol().NameAt)
	return p != nil && m.staysOffered(p)
}

// isFront reports whether a file is imported by the name of its folder.
func (h *host) isFront() bool {
	return h.doc.Conventions().Files.ModuleOf(h.doc.Path) == path.Dir(h.doc.Path)
}

// isAskedOfModule reports whether a piece has a name that the runtime or a tool looks for.
func (m *moving) isAskedOfModule(p *piece) bool {
	own := m.host(p.File)
	isDecorated := p.Symbol().Decorators < p.Symbol().Head
	return p.Symbol().Has(facts.Implicit) && !isDecorated && own.rules().Initializer != ""
}

// isSearched reports whether code that stays may go through all the names of a module.
func (m *moving) isSearched(own *host) bool {
	if _, isKnown := m.searched[own]; isKnown {
		return m.searched[own]
	}
	m.searched[own] = own.rules().OwnScope != "" && slices.ContainsFunc(regexp.MustCompile(own.rules().OwnScope).FindAllStringIndex(own.doc.Text, -1), func(at []int) bool {
		return m.pieceAt(own.file, at[0]) == nil && !own.doc.InComment(at[0]) && !own.doc.InString(at[0])
	})
	name := path.Base(own.doc.Conventions().Files.ModuleOf(own.file.Path))
	for _, o := range m.occurrencesOf(name, own.doc.Language) {
		isHeld := m.isModuleAsMember(o, own.doc.Conventions().Files.ModuleOf(own.file.Path)) && !m.isHidden(own.file.Path) && !oneMember().MatchString(o.Source.Text[o.End():])
		m.searched[own] = m.searched[own] || isHeld || m.isLoadedByName(o, own.file.Path)
	}
	for _, link := range m.before.importersOf(own.file) {
		imp := link.Import
		if imp.Name != "" && !namesModule(m.snapshot, link) || imp.Alias == "" {
			continue
		}
		doc, name := m.before.document(link.From), imp.Alias
		if imp.Flags&facts.Rooted != 0 {
			name = imp.Path
		}
		isPassedOn := imp.Flags&facts.Unbound != 0
		m.searched[own] = m.searched[own] || isPassedOn || slices.ContainsFunc(usesOfName(doc, imp.Alias), func(ref facts.Ref) bool {
			isListed := ref.Flags&facts.Quoted != 0
			return !isListed && rewrite.IsWordAt(doc.Text, ref.At, name) && !oneMember().MatchString(doc.Text[ref.At+len(name):])
		})
	}
	return m.searched[own]
}

// oneMember is what follows a module of which one name is asked for, as code or as a string.
var oneMember = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\s*\.\s*(_?[^_]|__(?:file|name)__)|, *["']\w+["'])`)
})

// offerStill has a piece's old file import it for the sake of others.
func (m *moving) offerStill(p *piece) error {
	own := m.host(p.File)
	spelling, err := m.spell(own, p.Decl)
	if reexport := own.rules().Reexport; reexport != nil {
		if _, lacksKeyword := own.rules().Expose(own.was(), own.was(), withKeyword(own.doc, p.Index)); lacksKeyword != "" {
			return nil // a list exports it, and stays
		}
		spelling.Statement = reexport(spelling.Statement)
	}
	own.needs, own.offered = append(own.needs, need{statement: spelling.Statement}), append(own.offered, p.Symbol().Name)
	m.exposed[p.Decl] = true
	return err
}

// passOnThrough is passOn for a file that offers a piece only as it happens.
func (m *moving) passOnThrough(through graph.Link, ref graph.Reference) {
	p := m.pieceAt(ref.To.File, ref.To.Symbol().NameAt)
	for _, file := range through.Files {
		for _, link := range m.graph.Imports(file) {
			if p != nil && link.Import.Name == facts.All && slices.Contains(link.Files, p.File) {
				m.offerToo(m.host(file), link, p)
			}
		}
	}
}

// isLeftOut reports whether a file lists what an import of everything takes, and not this name.
func isLeftOut(doc *rewrite.Document, name string) (hasList bool) {
	for _, ref := range doc.Deep().Detail.Refs {
		if ref.Flags&facts.Quoted != 0 && ref.Relation == facts.AsImport {
			if hasList = true; ref.Name == name {
				return false
			}
		}
	}
	return hasList
}

// offerToo adds, beside an import of everything from a piece's old file, that of the new.
func (m *moving) offerToo(h *host, link graph.Link, p *piece) {
	hasIt := slices.ContainsFunc(m.graph.Imports(h.file), func(other graph.Link) bool {
		return other.Import.Name == facts.All && p.to.file != nil && slices.Contains(other.Files, p.to.file)
	})
	if hasIt || m.staysOffered(p) || isLeftOut(m.host(p.File).doc, p.Symbol().Name) || h == p.to || h.rules() == nil {
		return
	}
	ref := graph.Reference{File: h.file, At: link.Import.Item.Start, To: p.Decl, Relation: facts.AsImport}
	imp := link.Import
	imp.Alias = p.Symbol().Name
	statement, err := m.redirected(h, h, imp, ref)
	if spelling, _ := m.spell(h, p.Decl); p.to.file != nil || h.rules().Reexport == nil { // only the piece, and not all else that is there or imported
		if statement = spelling.Statement; h.rules().Reexport != nil {
			statement = h.rules().Reexport(statement)
		}
	}
	added := redirect{link.Import, statement}
	if added.Name = ""; err != nil || statement == "" {
		m.leave(lostImports, h.file, ref.At)
	} else if !slices.Contains(h.redirects, added) {
		h.redirects = append(h.redirects, added)
	}
}

// checkNewExports doubts a symbol that the move has exported against a setting of the project.
func (m *moving) checkNewExports() {
	decls := slices.Clone(m.opened)
	for _, p := range m.pieces {
		decls = append(decls, p.Decl)
	}
	for _, d := range decls {
		home, s := m.homeOf(d), d.Symbol()
		isExported := func(now facts.Symbol) bool { return now.Name == s.Name && now.Has(facts.Exported) }
		if s.Has(facts.Exported) || home.rules().Forbids == nil || !slices.ContainsFunc(home.Current().Symbols(), isExported) {
			continue
		}
		if setting := home.rules().Forbids(m.graph.Declaration(d)); setting != "" && m.isSwitchedOn(setting, home) {
			m.doubt(s.Name + " is now exported, so " + setting + " needs its type written")
		}
	}
}

func (m *moving) isSwitchedOn(setting string, h *host) bool {
	return slices.ContainsFunc(m.occurrencesOf(setting, h.doc.Language), func(o graph.Occurrence) bool {
		before, after := lineAround(o)
		return strings.HasPrefix(strings.TrimLeft(after, `": `), "true") && !strings.Contains(before, "/")
	})
}
