package refactor

import (
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// unlist takes a piece out of its old file's list of exports, if a use is such an
// entry. A file that stands for its folder goes on offering it.
func (m *moving) unlist(ref graph.Reference, written facts.Ref, own *host) bool {
	isExport := written.Relation == facts.AsImport || slices.ContainsFunc(own.doc.Deep().Exports, func(e facts.Export) bool { return offers(e.Value, ref.At) })
	staysOffered := own.offersAll(facts.Import{}) && written.Flags&facts.Quoted != 0
	if !isExport || ref.File != ref.To.File || m.pieceAt(ref.File, ref.At) != nil || staysOffered {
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
	isOffered := worksUnnamed != nil && worksUnnamed(imp, h.doc.Path, "")
	return imp.Flags&facts.Unbound != 0 || isOffered
}

// passOn has each file that offers all of a piece's old file go on offering the piece.
func (m *moving) passOn(p *piece) {
	if !p.Symbol().Has(facts.Exported) || p.Symbol().Has(facts.Reopens) || isOwnDefault(m.host(p.File).doc, p.Symbol()) {
		return
	}
	for _, link := range m.graph.Importers(p.File) {
		if imp := link.Import; imp.Name == facts.All && imp.Flags&facts.Reexported != 0 && m.host(link.From).offersAll(imp) {
			m.offerToo(m.host(link.From), link, p)
		}
	}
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

// offerToo adds, beside an import of everything from a piece's old file, that of the new.
func (m *moving) offerToo(h *host, link graph.Link, p *piece) {
	hasIt := slices.ContainsFunc(m.graph.Imports(h.file), func(other graph.Link) bool {
		return other.Import.Name == facts.All && p.to.file != nil && slices.Contains(other.Files, p.to.file)
	})
	if hasIt || h == p.to || h.rules() == nil {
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
