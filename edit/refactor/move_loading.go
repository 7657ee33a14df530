package refactor

// Where a file is run as it is imported, a move changes what has run by then. These
// checks need the files as they are written.

import (
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers/facts"
)

// checkLoading leaves what a piece and its old file did for each other by being one.
func (m *moving) checkLoading(p *piece) {
	own := m.host(p.File)
	if own.hasPackages() || own.rules().Cycles == nil {
		return
	}
	m.checkSetUp(p, own)
	annotations := own.doc.Deep().Detail.Annotations(own.doc.Symbol(p.Index))
	mayRegister := len(annotations) > 0 && !own.doc.Conventions().Rename.AreInert(annotations) && !p.Symbol().Has(facts.Test)
	isLoaded := slices.ContainsFunc(m.edges, func(e edge) bool { return e.to == p.to && !e.from.isTest() })
	if p.to.file != nil {
		isLoaded = isLoaded || len(m.graph.Importers(p.to.file)) > 0
	}
	if mayRegister && !isLoaded && !own.isTest() {
		m.doubt("its decorator may register " + p.Symbol().Name + ", and nothing imports " + p.to.Path)
	}
	m.checkSessions(own, own)
	m.checkSessions(p.to, own)
}

func (h *host) isTest() bool { return h.file != nil && h.file.Test }

// checkSetUp leaves the statements that set a piece up in its old file, as register(A) and
// @app.route do, if one of its users no longer loads that file.
func (m *moving) checkSetUp(p *piece, own *host) {
	isBypassed := slices.ContainsFunc(m.edges, func(e edge) bool {
		return e.use.To == p.Decl && e.from != own && !slices.Contains(m.importsOf(e.from), own)
	})
	if !isBypassed {
		return
	}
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

// checkSessions leaves the names that a host's examples had from a piece's old file, and lack now.
func (m *moving) checkSessions(h, old *host) {
	examples := m.examplesOf(old)
	if !examples.isSetUp(examples.rules.Runner.OfComments) {
		return
	}
	has := func(doc *rewrite.Document, ref facts.Ref) bool {
		_, isImported := importOf(doc, facts.Ref{Name: ref.Name, At: -1})
		return isImported || slices.ContainsFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Name == ref.Name })
	}
	session := examples.session(h.Current().Text)
	for _, ref := range session.Deep().Detail.Refs {
		if _, isLocal := localOf(session, ref); isBare(ref) && !isLocal && has(old.doc, ref) && !has(h.Current(), ref) && !has(session, ref) {
			m.left.leaveAt(m.workspace, "examples that need an import", h.Draft, ref.At)
		}
	}
}

func (m *moving) examplesOf(h *host) *examples {
	if m.examples[h.doc.Language] == nil {
		m.examples[h.doc.Language] = examplesIn(m.snapshot, h.doc.Language)
	}
	return m.examples[h.doc.Language]
}
