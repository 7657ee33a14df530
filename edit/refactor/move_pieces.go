package refactor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// cutPieces finds the symbols that were named, and those that cannot stay behind.
func (m *moving) cutPieces() error {
	for _, o := range m.orders {
		if o.draft == nil {
			continue
		}
		file, i := m.snapshot.File(o.draft.Real), o.draft.History.Symbol(o.symbol)
		if file == nil || i < 0 {
			return refuse("%s is not in the index, or another edit of the batch removes it", o.draft.Original.Symbol(o.symbol).Name)
		}
		to, err := m.destination(cmp.Or(o.declaredIn, o.to), m.host(file))
		if err != nil {
			return err
		}
		named := index.Decl{File: file, Facts: m.snapshot.Facts(file), Index: i}
		for _, d := range m.companions(named, to) {
			if err := m.cut(d, to); err != nil {
				return err
			}
		}
		if o.declaredIn == "" {
			p := m.pieceAt(file, named.Symbol().NameAt)
			p.order, p.isHelper = o, false
		} else {
			m.leaveWaysUp(named)
		}
	}
	if err := m.cutHelpers(); err != nil {
		return err
	}
	m.cutClosers()
	slices.SortStableFunc(m.pieces, func(a, b *piece) int { // in the order that they had
		if a.File != b.File {
			return strings.Compare(a.File.Path, b.File.Path)
		}
		return a.Index - b.Index
	})
	return nil
}

// leaveWaysUp leaves the paths by which a module's file starts from its old parent.
func (m *moving) leaveWaysUp(module index.Decl) {
	for _, link := range m.graph.Imports(module.File) {
		if !module.Symbol().Holds(link.Import.Item.Start) || len(link.Files) == 0 {
			continue
		}
		h := m.host(link.Files[0])
		h.isReparented = true
		for _, at := range rewrite.Occurrences(h.doc.Code(), h.rules().Above) {
			if rewrite.IsWordAt(h.doc.Text, at, h.rules().Above) && !inImport(h.doc, at) && !inInnerModule(h.doc, at) {
				m.leave("paths from the old module", h.file, at)
			}
		}
	}
}

func inInnerModule(doc *rewrite.Document, at int) bool {
	return slices.ContainsFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Kind == facts.Module && s.Body.Holds(at) })
}

// companions returns a declaration with its other signatures, and a type with the
// members that stand outside of it: those in its file, and all if it leaves its package.
func (m *moving) companions(d index.Decl, to *host) (all []index.Decl) {
	files, own := []*index.File{d.File}, m.host(d.File)
	if d.Symbol().Kind.IsType() && own.doc.Conventions().Imports.ModulesOnly && path.Dir(to.Path) != path.Dir(own.Path) {
		files = append(files, slices.DeleteFunc(m.graph.Peers(d.File), func(f *index.File) bool { return f.Test != d.File.Test })...)
	}
	for _, file := range files {
		stored := m.snapshot.Facts(file)
		for i, s := range stored.Symbols {
			other := index.Decl{File: file, Facts: stored, Index: i}
			mayRepeat := s.Has(facts.Implicit) && own.hasPackages() || s.Name == "_" // as init may
			isTwin := file == d.File && s.Name == d.Symbol().Name && !d.Symbol().Has(facts.Reopens) && !mayRepeat
			isMember := s.Qualifier() == d.Symbol().Name && s.Owner != nil
			belongs := other == d || isTwin || isMember
			if s.Parent < 0 && belongs {
				all = append(all, other)
			}
		}
	}
	return all
}

// cut makes a piece of a declaration, and of the others in a statement that cannot be parted.
func (m *moving) cut(d index.Decl, to *host) error {
	own, symbol := m.host(d.File), d.Symbol()
	if earlier := m.pieceAt(d.File, symbol.NameAt); earlier != nil && earlier.Index == d.Index {
		if earlier.to != to {
			return refuse("%s cannot go to both %s and %s", symbol.Name, earlier.to.Path, to.Path)
		}
		return nil
	}
	if err := own.doc.CheckScans(); err != nil {
		return err
	}
	doc, statement := own.doc, jointStatement(own.doc, d.Index)
	group := groupOf(doc, symbol)
	switch {
	case group == nil && doc.IndentAt(cmp.Or(statement.Start, symbol.Head)) != "" && !own.hasPackages():
		return refuse("%s is declared inside a block, and only a top-level symbol can move", symbol.Name)
	case !statement.Empty() && !doc.StartsLine(statement.Start) || symbol.Has(facts.Listed) && own.rules().Declarers == "":
		return refuse("%s is declared in one statement with others; give it a statement of its own first", symbol.Name)
	case !statement.Empty():
		for i, s := range doc.Symbols() {
			if s.Parent < 0 && statement.Holds(s.NameAt) {
				m.pieces = append(m.pieces, &piece{Decl: index.Decl{File: d.File, Facts: d.Facts, Index: i}, to: to, statement: statement, isHelper: i != d.Index})
			}
		}
	case group != nil:
		m.pieces = append(m.pieces, &piece{Decl: d, to: to, keyword: strings.TrimSpace(doc.Text[doc.LineStart(group.Start):group.Start]) + " "})
	default:
		m.pieces = append(m.pieces, &piece{Decl: d, to: to})
	}
	return nil
}

// groupOf returns the parentheses after a keyword that a declaration stands in, or nil.
func groupOf(doc *rewrite.Document, s *facts.Symbol) *facts.Group {
	if group := doc.Deep().Detail.GroupAround(s.NameAt); group != nil && group.Bracket == facts.Parens && group.Start < s.Start {
		return group
	}
	return nil
}

// jointStatement returns the statement that declares a symbol with others which it cannot
// leave, or nothing: a group whose constants are counted, a = b = 1, or let a, b.
func jointStatement(doc *rewrite.Document, i int) facts.Span {
	symbol := doc.Symbol(i)
	whole, isJoint := symbol.Span, false
	for _, s := range doc.Symbols() {
		isJoint = isJoint || s.Span == symbol.Span && s.NameAt != symbol.NameAt
	}
	if group := groupOf(doc, symbol); group != nil {
		code := doc.Code()[group.Inside.Start:group.Inside.End]
		isCounted := slices.Contains(word().FindAllString(code, -1), doc.Conventions().Move.Counter) || slices.ContainsFunc(doc.Symbols(), func(s facts.Symbol) bool {
			return group.Holds(s.NameAt) && s.Kind == facts.Constant && !strings.Contains(doc.Code()[s.Head:s.End], "=")
		})
		if !isCounted && !isJoint && !symbol.Has(facts.Listed) {
			return facts.Span{}
		}
		return facts.Span{Start: withLead(doc, group.Start), End: group.End}
	}
	if !isJoint && !symbol.Has(facts.Listed) {
		return facts.Span{}
	}
	for _, s := range slices.Backward(doc.Symbols()[:i]) {
		if s.Parent < 0 && s.End <= whole.Start && doc.CodeAt(doc.PrevCode(whole.Start)) == ',' {
			whole.Start = s.Start
		}
	}
	for _, s := range doc.Symbols()[i:] {
		if s.Parent < 0 && s.Start >= whole.End && doc.CodeAt(doc.NextCode(whole.End)) == ',' {
			whole.End = s.End
		}
	}
	if doc.CodeAt(whole.End) == ';' {
		whole.End++
	}
	return facts.Span{Start: withLead(doc, whole.Start), End: whole.End}
}

// withKeyword returns a symbol as if it began with its statement, whose keywords speak for all in it.
func withKeyword(doc *rewrite.Document, i int) *facts.Symbol {
	s := *doc.Symbol(i)
	if whole := jointStatement(doc, i); !whole.Empty() {
		s.Decorators, s.Head = doc.NextCode(whole.Start), doc.NextCode(whole.Start)
	}
	return &s
}

// withLead returns where a statement starts, with the keywords before an offset and the comment above them.
func withLead(doc *rewrite.Document, at int) int {
	for before := doc.PrevCode(at); before >= 0 && rewrite.IsWordByte(doc.CodeAt(before)); before = doc.PrevCode(at) {
		start := before + 1 - len(dottedEnd().FindString(doc.Text[doc.LineStart(before):before+1]))
		if !slices.Contains(strings.Fields(doc.Conventions().Move.Declarers), doc.Text[start:before+1]) {
			break
		}
		at = start
	}
	for at > 1 && at == doc.LineStart(at) && doc.InComment(at-2) && doc.PrevCode(at) < doc.LineStart(at-1) {
		at = doc.LineStart(at - 1)
	}
	return at
}
