package refactor

// A move must preserve what every name and every import stands for, and that the
// files still build and load. It says "complete" only if it can show that:
//
//   - Each use of what moves, and each name in it, is spelt as its new place needs
//     (move_uses.go), and may still be named from there (move_reach.go).
//   - Each import leads to the same file as before (move_files.go).
//   - No name is taken, and no text that the binder does not read depends on the old
//     place (move_checks.go).
//   - No forbidden cycle is closed, and the files load in every order in which they
//     did (move_cycles.go).
//   - No code depends on a piece being loaded with its old file (move_loading.go).
//
// The moves of a batch are made last, and together, since one may mend what another
// breaks. So they start from the tree as the other edits leave it, bound again. All
// is planned at the offsets of that state, and only then written (move_write.go).
//
// A piece is a declaration that is cut out of its file. A host is a file as it will
// be. Code is relocated if it is in a piece, or if its file changes its package.

import (
	"context"
	"path"
	"regexp"
	"slices"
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
	// deferredIn are the functions that got an import of their own.
	deferredIn []string
	// before is the tree that is planned on, and after that which is written.
	before, after *layout

	manifests   map[*convention.Move][]*index.File
	occurrences map[string][]graph.Occurrence
	searched    map[*host]bool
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
	// isHelper is set if it goes only for the sake of other pieces.
	isHelper bool
	// leavesImport is set if its import must take its place, below what it needs to load.
	leavesImport bool
	// keyword is that of the group that it stands in, which it needs for itself.
	keyword string
	// statement is set if it cannot be parted from others, and is what they all stand in.
	statement facts.Span
	// placed is the change of its new file that adds it, and index its symbol after that.
	placed, index int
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
	// offered are the names that it must bind for the sake of other code.
	offered []string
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
		examples: map[*lexers.Language]*examples{}, searched: map[*host]bool{},
	}
	for _, step := range []func() error{
		m.bindAgain, m.cutPieces, m.planFiles, m.planUses, m.checkNames, m.checkText, m.write, m.checkCycles, m.checkWritten,
	} {
		if err := step(); m.failure != nil {
			return m.failure
		} else if err != nil {
			return err
		}
	}
	m.count()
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
	m.before = newLayout(m.snapshot)
	m.graph = m.before.graph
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

func (m *moving) pieceAt(file *index.File, at int) (found *piece) {
	for _, p := range m.pieces {
		if p.File != file {
			continue
		}
		if p.Symbol().NameAt == at || found == nil && p.Symbol().Holds(at) { // a = b = 1 is two pieces
			found = p
		}
	}
	return found
}

// isRelocated reports whether the code at an offset of a file gets other surroundings.
func (m *moving) isRelocated(file *index.File, at int) bool {
	return m.pieceAt(file, at) != nil || m.changesPackage(file)
}

// changesPackage reports whether a file that moves comes among other files than it had.
func (m *moving) changesPackage(file *index.File) bool {
	to := m.workspace.PathOf(file.Path)
	if to == file.Path || file.Language == "" || !m.host(file).hasPackages() {
		return false
	}
	return path.Dir(to) != path.Dir(file.Path) || m.host(file).Package != m.snapshot.Facts(file).Package || lexers.IsTest(to) != file.Test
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
