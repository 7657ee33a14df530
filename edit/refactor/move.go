package refactor

// A move must preserve what every name and every import stands for, and that the
// files still build and load. It says "complete" only if it can show that:
//
//   - Each use of what moves, and each name in it, is spelt as its new place needs
//     (move_uses.go), and may still be named from there (move_reach.go).
//   - Each import leads to the same file as before (move_files.go).
//   - No name is taken, no forbidden cycle is closed, and no text that the binder
//     does not read depends on the old place (move_checks.go).
//   - No code depends on a piece being loaded with its old file (move_loading.go).
//
// The moves of a batch are made last, and together, since one may mend what another
// breaks. So they start from the tree as the other edits leave it, bound again. All
// is planned at the offsets of that state, and only then written (move_write.go).
//
// A piece is a declaration that is cut out of its file. A host is a file as it will
// be. Code is relocated if it is in a piece, or if its file changes its package.

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// Moves gathers the moves of one batch. Its zero value is ready for use.
type Moves struct {
	orders []*order
}

// A moving is all the moves of a batch.
type moving struct {
	ctx       context.Context
	workspace *workspace.Workspace
	// onDisk is the index, and snapshot the tree as the other edits leave it.
	onDisk, snapshot *index.Snapshot
	graph            *graph.Graph
	orders           []*order
	// Plan is that of the last order, which speaks for all.
	*Plan
	left leftovers

	pieces []*piece
	hosts  map[string]*host
	// seen are the references that were respelt, and the names that qualified them.
	seen map[place]bool
	// exposed are the pieces that other files will import.
	exposed map[index.Decl]bool
	// opened are the private symbols that stay, and that a piece will import.
	opened []index.Decl
	edges  []edge
	// later are the checks that need the files as they are written.
	later       []func()
	manifests   map[*convention.Move][]*index.File
	occurrences map[string][]graph.Occurrence
	examples    map[*lexers.Language]*examples
	// failure is the first file that could not be opened.
	failure error
}

// A piece is a declaration that is cut out of its file.
type piece struct {
	index.Decl
	to *host
	// order is set for the symbol that was named.
	order *order
	// isHelper is set if it goes only because other pieces use it.
	isHelper bool
	// keyword is that of the group that it stands in, which it needs for itself.
	keyword string
	// placed is the change of its new file that adds it.
	placed int
}

// A host is a file as it will be.
type host struct {
	convention.Site
	*workspace.Draft
	// file is nil for one that is not on disk.
	file *index.File
	// doc is the state that is planned on, after so many changes. For an empty
	// file it is that of the file that the first piece comes from.
	doc     *rewrite.Document
	changes int

	// isReparented is set if it is a module that gets another one above it.
	isReparented bool

	splices []rewrite.Splice
	// redirects and unlisted are for its own imports and lists of exports.
	redirects []redirect
	unlisted  []facts.Ref
	needs     []need
	// paths are the new paths of its imports, by their offsets.
	paths map[int]string
}

func (h *host) rules() *convention.Move { return h.doc.Conventions().Move }

// hasPackages reports whether the file says what package it is in.
func (h *host) hasPackages() bool { return h.rules() != nil && h.rules().Package != nil }

// was returns the file as a language takes it, and willBe that in its new place.
func (h *host) was() convention.File { return fileOf(h.doc) }

func (h *host) willBe() convention.File {
	file := *h.doc.Deep()
	file.Package = h.Package
	return convention.File{Path: h.Path, Text: h.doc.Text, File: &file}
}

func fileOf(doc *rewrite.Document) convention.File {
	return convention.File{Path: doc.Path, Text: doc.Text, File: doc.Deep()}
}

// Finish makes the moves. It is called once the batch's other edits are made.
func (ms *Moves) Finish(ctx context.Context, w *workspace.Workspace) error {
	if len(ms.orders) == 0 {
		return nil
	}
	m := &moving{
		ctx: ctx, workspace: w, orders: ms.orders, Plan: ms.orders[len(ms.orders)-1].Plan,
		hosts: map[string]*host{}, seen: map[place]bool{}, exposed: map[index.Decl]bool{},
		manifests: map[*convention.Move][]*index.File{}, occurrences: map[string][]graph.Occurrence{},
		examples: map[*lexers.Language]*examples{},
	}
	for _, step := range []func() error{
		m.bindAgain, m.cutPieces, m.planFiles, m.planUses, m.checkNames, m.checkText, m.write, m.checkCycles,
	} {
		if err := step(); m.failure != nil {
			return m.failure
		} else if err != nil {
			return err
		}
	}
	for _, o := range m.orders {
		if o.Path = o.to; o.Plan != m.Plan {
			o.With = m.Plan
		}
		if o.rename != nil {
			m.doubt(o.rename.Doubts...)
			m.Places, m.Files = m.Places+o.rename.Places, max(m.Files, o.rename.Files)
		}
	}
	m.noteUnasked()
	m.Left = m.followups
	return m.snapshot.Err()
}

func (m *moving) followups() (followups []workspace.Followup) {
	for _, o := range m.orders {
		if o.rename != nil && o.rename.Left != nil {
			followups = append(followups, o.rename.Left()...)
		}
	}
	return append(followups, m.left.followups()...)
}

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL_][\pL\pN_]*`) })

func (m *moving) bindAgain() (err error) {
	if m.onDisk, err = m.workspace.Index(); err != nil {
		return err
	}
	m.snapshot = rebound(m.workspace, m.onDisk)
	m.graph = graph.New(m.snapshot)
	return nil
}

// rebound returns the index as it would be with the changes to the files that it has.
func rebound(w *workspace.Workspace, onDisk *index.Snapshot) *index.Snapshot {
	texts, names := map[*index.File]string{}, []string{}
	for _, d := range w.Modified() {
		if file := onDisk.File(d.Real); file != nil {
			texts[file] = d.Current().Text
			for _, written := range d.History.Written() {
				names = append(names, word().FindAllString(d.Current().Bytes(written), -1)...)
			}
		}
	}
	if len(texts) == 0 {
		return onDisk
	}
	slices.Sort(names)
	return onDisk.Rewritten(texts, slices.Compact(names))
}

// host returns what becomes of a file on disk.
func (m *moving) host(file *index.File) *host {
	to := m.workspace.PathOf(file.Path)
	if h := m.hosts[to]; h != nil {
		return h
	}
	d, err := m.workspace.OpenIndexed(m.onDisk, file)
	if err != nil { // the step goes on with an empty file, and is then given up
		m.failure, d = err, &workspace.Draft{Original: rewrite.NewDocument(index.NewSource(file.Path, ""))}
	}
	h := &host{Draft: d, file: file, doc: d.Current(), changes: len(d.History), paths: map[int]string{}}
	h.Site = convention.Site{Path: to, Package: m.packageAt(h.doc, to)}
	m.hosts[to] = h
	return h
}

// destination returns the host at a path, for a piece of source.
func (m *moving) destination(to string, source *host) (*host, error) {
	if file := m.snapshot.File(m.workspace.SourceOf(to)); file != nil {
		return m.host(file), m.host(file).doc.CheckScans()
	}
	if h := m.hosts[to]; h != nil {
		return h, nil
	}
	d, err := m.workspace.OpenOrCreate(to)
	if err != nil {
		return nil, err
	}
	h := &host{Draft: d, doc: d.Current(), changes: len(d.History), Site: convention.Site{Path: to, Package: d.Current().Deep().Package}}
	if rewrite.IsBlank(h.doc.Text) {
		h.doc, h.Package = source.doc, m.packageAt(source.doc, to)
	} else {
		m.doubt("the names in " + to + " could not be checked, since it is not in the index")
	}
	m.hosts[to] = h
	return h, nil
}

// hostAt returns where the code at an offset of a file will be.
func (m *moving) hostAt(file *index.File, at int) *host {
	if p := m.pieceAt(file, at); p != nil {
		return p.to
	}
	return m.host(file)
}

func (m *moving) pieceAt(file *index.File, at int) *piece {
	for _, p := range m.pieces {
		if p.File == file && p.Symbol().Holds(at) {
			return p
		}
	}
	return nil
}

// isRelocated reports whether the code at an offset of a file gets other surroundings.
func (m *moving) isRelocated(file *index.File, at int) bool {
	isMoved := m.workspace.PathOf(file.Path) != file.Path
	changesPackage := isMoved && m.host(file).hasPackages()
	return m.pieceAt(file, at) != nil || changesPackage
}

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
			m.pieceAt(file, named.Symbol().NameAt).order = o
		} else {
			m.leaveWaysUp(named)
		}
	}
	if err := m.cutHelpers(); err != nil {
		return err
	}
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

func (m *moving) cut(d index.Decl, to *host) error {
	doc, symbol := m.host(d.File).doc, d.Symbol()
	if earlier := m.pieceAt(d.File, symbol.NameAt); earlier != nil && earlier.Decl == d {
		if earlier.to != to {
			return refuse("%s cannot go to both %s and %s", symbol.Name, earlier.to.Path, to.Path)
		}
		return nil
	}
	if err := doc.CheckScans(); err != nil {
		return err
	}
	p := &piece{Decl: d, to: to}
	group := doc.Deep().Detail.GroupAround(symbol.NameAt)
	switch {
	case symbol.Has(facts.Listed) || sharesText(d):
		return refuse("%s is declared in one statement with others; give it a statement of its own first", symbol.Name)
	case group != nil && group.Bracket == facts.Parens && group.Start < symbol.Start:
		p.keyword = strings.TrimSpace(doc.Text[doc.LineStart(group.Start):group.Start]) + " "
		words := word().FindAllString(doc.Code()[symbol.Head:symbol.End], -1)
		goesByPlace := !strings.Contains(doc.Code()[symbol.Head:symbol.End], "=") || slices.Contains(words, doc.Conventions().Move.Counter)
		isCounted := symbol.Kind == facts.Constant && goesByPlace
		if c, err := doc.DeleteSymbol(d.Index); err != nil || len(c.Notes) > 0 || isCounted {
			return refuse("%s is one of a numbered group, and its value would change", symbol.Name)
		}
	case doc.IndentAt(symbol.Head) != "" && !m.host(d.File).hasPackages():
		return refuse("%s is declared inside a block, and only a top-level symbol can move", symbol.Name)
	}
	m.pieces = append(m.pieces, p)
	return nil
}

// sharesText reports whether one statement declares d and another symbol.
func sharesText(d index.Decl) bool {
	return slices.ContainsFunc(d.Facts.Symbols, func(s facts.Symbol) bool { return s.Span == d.Symbol().Span && s.NameAt != d.Symbol().NameAt })
}

// leave notes a place of the state that is planned on. It is followed into its piece.
func (m *moving) leave(reason string, file *index.File, at int) {
	m.leaveAs(reason, file, at, "")
}

func (m *moving) leaveAs(reason string, file *index.File, at int, text string) {
	h, p := m.host(file), m.pieceAt(file, at)
	m.left.add(reason, func() (workspace.Place, bool) {
		found, ok := m.workspace.PlaceSince(h.Draft, h.changes, at)
		if p != nil {
			now := p.to.Current()
			i := slices.IndexFunc(now.Symbols(), func(s facts.Symbol) bool { return s.Name == p.Symbol().Name && s.Kind == p.Symbol().Kind })
			if found.Path = p.to.Path; i >= 0 {
				found.Line, found.From = now.Symbol(i).StartLine+h.doc.LineAt(at)-p.Symbol().StartLine, p.Symbol().Name
			}
		}
		found.Text = text
		return found, ok
	})
}
