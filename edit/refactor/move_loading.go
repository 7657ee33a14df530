package refactor

// Where a file is run as it is imported, a move changes what has run by then. These
// checks need the files as they are written.

import (
	"errors"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// checkWritten makes the checks that need the files as they are written.
func (m *moving) checkWritten() error {
	m.checkNewExports()
	ask := func(from *host, to convention.File) {
		if rules := from.rules(); rules != nil && rules.Doubt != nil {
			if doubt := rules.Doubt(from.was(), to); doubt != "" {
				m.doubt(doubt)
			}
		}
	}
	for _, file := range m.movedFiles() {
		ask(m.host(file), m.host(file).willBe())
	}
	for _, p := range m.pieces {
		own, now := m.host(p.File), fileOf(p.to.Current())
		now.Path = p.to.Path
		if ask(own, now); !own.hasPackages() && own.cycles() != convention.Harmless {
			m.checkLoading(p, own)
			if err := errors.Join(m.mendSessions(own, own), m.mendSessions(p.to, own)); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkLoading leaves what a piece and its old file did for each other by being one.
func (m *moving) checkLoading(p *piece, own *host) {
	old, home := m.after.snapshot.File(own.Path), m.after.snapshot.File(p.to.Path)
	isLoaded, isBypassed := false, false
	for _, link := range m.after.graph.Importers(home) {
		isLoaded = isLoaded || loadsAtOnce(link.Import) && !link.From.Test
		isNew := m.hosts[link.From.Path] != nil && link.Import.Flags&facts.TypeOnly == 0
		isBypassed = isBypassed || isNew && !m.after.reach(link.From, atOnce)[old]
	}
	if isBypassed {
		m.checkSetUp(p, own)
	}
	if !isLoaded && !p.File.Test && m.mayRegister(p) {
		m.doubt(p.Symbol().Name + " may be registered as it is declared, and nothing loads " + p.to.Path)
	}
}

// mayRegister reports whether a decorator or a base class may keep a list that has a piece.
func (m *moving) mayRegister(p *piece) bool {
	doc := m.host(p.File).doc
	annotations := doc.Deep().Detail.Annotations(doc.Symbol(p.Index))
	if len(annotations) > 0 && !doc.Conventions().Rename.AreInert(annotations) {
		return true
	}
	seen := map[place]bool{}
	for classes := []index.Decl{p.Decl}; len(classes) > 0; classes = classes[1:] {
		s := classes[0].Symbol()
		for _, ref := range m.graph.References(classes[0].File, facts.Span{Start: s.Head, End: s.HeadEnd}) {
			if ref.Relation != facts.Extends || ref.To.File == nil || seen[place{ref.File, ref.At}] {
				continue
			}
			seen[place{ref.File, ref.At}] = true
			if hasHook(m.before.document(ref.To.File), ref.To.Symbol()) {
				return true
			}
			classes = append(classes, ref.To)
		}
	}
	return false
}

// checkSetUp leaves the statements that set a piece up in its old file, as register(A) and
// @app.route do. One of its users no longer loads that file.
func (m *moving) checkSetUp(p *piece, own *host) {
	doc := own.doc
	for _, ref := range doc.Deep().Detail.Refs {
		isOfPiece := ref.Name == p.Symbol().Name && isBare(ref) && ref.Flags&facts.Quoted == 0 && m.pieceAt(p.File, ref.At) == nil
		if !isOfPiece || ref.Relation == facts.AsImport || ref.Relation == facts.AsType {
			continue
		}
		around := outermost(doc, ref.At)
		isExport := slices.ContainsFunc(doc.Deep().Exports, func(e facts.Export) bool { return offers(e.Value, ref.At) })
		isStatement := around.Name == "" && !isExport && ref.Relation != facts.AsCall // main() is not done to main
		isDecorator := ref.At < around.Head && doc.CodeAt(ref.At+len(ref.Name)) == '.'
		if isStatement || isDecorator {
			m.leave("code that sets up "+ref.Name+" in a file that its users no longer load", p.File, ref.At)
		}
	}
}
