package refactor

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// checkNames refuses a name that is taken where it goes, or that would take over a use there.
func (m *moving) checkNames() error {
	for _, d := range m.relocated() {
		s, home := d.Symbol(), m.homeOf(d)
		mayRepeat := s.Has(facts.Implicit) && s.Kind == facts.Function && home.hasPackages()
		if s.Has(facts.Reopens) || mayRepeat || s.Name == "_" {
			continue
		}
		isDefault := func(e facts.Export) bool { return e.Name == facts.Default || e.Name == facts.Whole }
		if isOwnDefault(m.host(d.File).doc, s) && home.file != nil && slices.ContainsFunc(home.doc.Deep().Exports, isDefault) {
			return refuse("%s has a default export already", home.Path)
		}
		for _, file := range m.snapshot.Mentioning(s.ShortName()) {
			if err := m.checkNameIn(file, d); err != nil {
				return err
			}
		}
	}
	for i, p := range m.pieces {
		if slices.ContainsFunc(m.pieces[:i], func(q *piece) bool { return q.to == p.to && q.File != p.File && q.Symbol().Name == p.Symbol().Name }) {
			return refuse("two symbols named %s would be in %s", p.Symbol().Name, p.to.Path)
		}
	}
	return nil
}

// sharesScope reports whether the top-level names of two hosts meet.
func (h *host) sharesScope(other *host) bool {
	if h == other || !h.hasPackages() || h.Package != other.Package || !h.doc.Language.SharesNamesWith(other.doc.Language) {
		return h == other
	}
	return !h.doc.Conventions().Imports.ModulesOnly || path.Dir(h.Path) == path.Dir(other.Path)
}

func (m *moving) checkNameIn(file *index.File, d index.Decl) error {
	s, home := d.Symbol(), m.homeOf(d)
	isApart := !home.hasPackages() && m.workspace.PathOf(file.Path) != home.Path
	if file.Language == "" || file == d.File || isApart {
		return nil
	}
	h, old := m.host(file), m.host(d.File)
	wasBeside := !h.doc.Conventions().Imports.ModulesOnly || path.Dir(file.Path) == path.Dir(d.File.Path)
	wasTogether := h.hasPackages() && h.doc.Deep().Package == old.doc.Deep().Package && wasBeside
	if wasTogether || !home.sharesScope(h) {
		return nil
	}
	taken := func(at int) error {
		return refuse("%s means something else at %s:%d; give it another name, as in %s:NewName", s.Name, file.Path, h.doc.LineAt(at), home.Path)
	}
	for _, other := range h.doc.Symbols() {
		isOverload := other.Kind == facts.Function && s.Kind == facts.Function && h.doc.Language.Binding().Calls.Overloads()
		if other.Name == s.Name && other.Parent < 0 && !isOverload && home.sharesScope(m.hostAt(file, other.NameAt)) {
			return taken(other.NameAt)
		}
	}
	for _, ref := range h.doc.Deep().Detail.Refs {
		_, isLocal := localOf(h.doc, ref)
		_, isImported := importOf(h.doc, ref)
		importWins := isImported && h != home
		if ref.Name != s.Name || !isBare(ref) || isLocal || importWins || m.pieceAt(file, ref.At) != nil {
			continue
		}
		meanings := m.graph.References(file, facts.Span{Start: ref.At, End: ref.At + 1})
		isOther := func(r graph.Reference) bool {
			isOutside := r.To.File == nil && ref.Expr.Op == facts.Name
			isNamesake := r.To.File != nil && r.To.File != d.File && r.To.Symbol().Parent < 0 && !r.To.Symbol().IsQualified()
			return isOutside || isNamesake
		}
		if len(meanings) > 0 && !slices.ContainsFunc(meanings, func(r graph.Reference) bool { return !isOther(r) }) {
			return taken(ref.At)
		}
	}
	return nil
}

// checkText leaves what depends on a place without the binder knowing.
func (m *moving) checkText() error {
	for _, p := range m.pieces {
		m.checkSurroundings(m.host(p.File), p.to, p.Symbol().Span)
		for _, other := range m.graph.Companions(p.Decl) {
			if !slices.ContainsFunc(m.pieces, func(q *piece) bool { return q.Decl == other }) {
				m.doubt(other.File.Path + " still declares " + other.Symbol().Name)
			}
		}
		if m.checkCaptures(p); m.isAskedOfModule(p) {
			m.findReaders(p)
		}
	}
	for _, file := range m.movedFiles() {
		if file.Language != "" {
			if m.host(file).isItsFolder() && !m.isFolderMoved(file.Path) {
				m.doubt(file.Path + " stands for its folder, whose other files stay")
			}
			for _, other := range m.host(file).doc.Conventions().Files.Companions(file.Path) {
				if m.snapshot.File(other) != nil && m.workspace.PathOf(other) == other {
					m.doubt(other + " goes with " + path.Base(file.Path) + ", and stays")
				}
			}
			m.findListers(file)
			m.checkSurroundings(m.host(file), m.host(file), facts.Span{End: len(m.host(file).doc.Text)})
		}
	}
	for _, d := range m.relocated() {
		m.findFullNames(d)
		m.checkPackageTies(d)
		for _, at := range m.workspace.NewUses(d.Symbol().Name) {
			if draft := m.workspace.DraftOf(at.Path); draft != nil && draft.IsNew() && at.Path != m.homeOf(d).Path {
				m.doubt("the batch creates " + at.Path + ", whose use of " + d.Symbol().Name + " is not changed")
			}
		}
	}
	for _, o := range m.orders {
		if o.draft == nil {
			m.findPaths(o.from, m.workspace.PathOf(o.from))
		}
	}
	return nil
}

// isItsFolder reports whether a file is the value of the package that it lies in.
func (h *host) isItsFolder() bool {
	return h.rules() != nil && path.Base(h.doc.Path) == h.rules().Initializer
}

// checkPackageTies doubts a symbol that leaves a folder which is loaded as a whole, if it
// works by being there, and leaves the examples that are named after it.
func (m *moving) checkPackageTies(d index.Decl) {
	own, s := m.host(d.File), d.Symbol()
	folder := path.Dir(d.File.Path)
	if !own.doc.Conventions().Imports.ModulesOnly || path.Dir(m.homeOf(d).Path) == folder || m.isFolderMoved(d.File.Path) {
		return
	}
	hasEffect := s.Name == "_" && len(own.doc.Deep().Detail.CallsIn(s.Span)) > 0 && !strings.Contains(own.doc.Bytes(s.Span), "(nil)")
	if s.Has(facts.Implicit) && s.Kind == facts.Function || hasEffect {
		m.doubt(s.Name + " no longer runs with the package in " + folder)
	}
	for _, file := range m.snapshot.Under(folder) {
		if !file.Test || file.Language != d.File.Language || path.Dir(file.Path) != folder || s.IsQualified() {
			continue
		}
		for _, example := range m.snapshot.Facts(file).Symbols {
			if _, isTied := own.doc.Conventions().Rename.Follower(&example, s, s.Name); isTied && !m.isRelocated(file, example.NameAt) {
				m.leave("examples of what is now in another package", file, example.NameAt)
			}
		}
	}
}

// checkCaptures leaves a name of the language's own that a piece's new file declares, and
// one that its old file binds in a way that cannot be imported.
func (m *moving) checkCaptures(p *piece) {
	if p.to.sharesScope(m.host(p.File)) {
		return
	}
	own := m.host(p.File).doc
	for _, ref := range refsIn(own, p.Symbol().Span) {
		local, isLocal := localOf(own, ref)
		if isLocal && m.hostAt(p.File, local.At) != p.to || !isLocal && isBare(ref) && m.isUnboundLater(p, ref.Name) {
			m.leave("not changed, names that cannot be imported", p.File, ref.At)
		}
		_, wasImported := importOf(own, ref)
		if p.to.file == nil || isLocal || wasImported || ref.Expr == nil || ref.Expr.Op != facts.Name || m.seen[place{p.File, ref.At}] {
			continue
		}
		_, isImported := importOf(p.to.doc, facts.Ref{Name: ref.Name, At: -1})
		isDeclared := slices.ContainsFunc(p.to.doc.Symbols(), func(s facts.Symbol) bool { return s.Name == ref.Name })
		isTaken := isImported || isDeclared
		if isTaken && slices.ContainsFunc(m.graph.References(p.File, facts.Span{Start: ref.At, End: ref.At + 1}), func(r graph.Reference) bool { return r.To.File == nil }) {
			m.leave("names that mean something else in "+p.to.Path, p.File, ref.At)
		}
	}
}

// isUnboundLater reports whether a piece's old file deletes a symbol that stays in it.
func (m *moving) isUnboundLater(p *piece, name string) bool {
	doc, keyword := m.host(p.File).doc, m.host(p.File).rules().Unbinds
	if keyword == "" || m.isArrival(p.to, name) || !isDeclaredIn(doc, name) {
		return false
	}
	return regexp.MustCompile(`(?m)^` + keyword + ` [\w, ]*\b` + regexp.QuoteMeta(name) + `\s*(,|$)`).MatchString(doc.Code())
}

// checkSurroundings doubts code that goes from one host to another, or with its host.
func (m *moving) checkSurroundings(from, to *host, code facts.Span) {
	rules, doc := from.rules(), from.doc
	if rules == nil {
		return
	}
	words := rules.Namers
	if path.Dir(doc.Path) != path.Dir(to.Path) {
		words += " " + rules.Locators
		m.findRelativePaths(from, to, code)
	}
	for w := range strings.FieldsSeq(words) {
		for _, at := range rewrite.Occurrences(doc.Bytes(code), w) {
			at += code.Start
			line := doc.Bytes(doc.WholeLines(facts.Span{Start: at, End: at}))
			_, isImport := doc.ImportStartingOn(doc.WholeLines(facts.Span{Start: at, End: at}))
			isAttribute := doc.CodeAt(at-1) == '.' && !strings.Contains(rules.Locators, w)
			isProse := doc.InComment(at) && !strings.Contains(w, ":")
			isProse = isProse || doc.InString(at) && strings.HasPrefix(w, "__") // a variable's name
			namesItself := from == to && strings.Contains(rules.Namers, w)
			staysInside := m.isFolderMoved(doc.Path) && from == to && !strings.Contains(line, "..")
			isUsual := namesItself || staysInside
			if rewrite.IsWordAt(doc.Text, at, w) && !isImport && !isAttribute && !isProse && !isUsual {
				m.leave("code that depends on where its file is", from.file, at)
			}
		}
	}
	if old, now := m.manifestOf(doc.Path, rules), m.manifestOf(to.Path, rules); m.workspace.PathOf(old) != now {
		m.doubt(to.Path + " is in another unit of the build than " + doc.Path + ", whose dependencies are not changed")
	}
}

// isFolderMoved reports whether all that lies beside a file goes with it.
func (m *moving) isFolderMoved(file string) bool {
	return slices.ContainsFunc(m.orders, func(o *order) bool { return o.draft == nil && strings.HasPrefix(file, o.from+"/") })
}

// manifestOf returns the nearest manifest above a file, or "".
func (m *moving) manifestOf(file string, rules *convention.Move) (manifest string) {
	if m.manifests[rules] == nil {
		m.manifests[rules] = slices.DeleteFunc(slices.Clone(m.snapshot.Files()), func(f *index.File) bool {
			return !slices.ContainsFunc(strings.Fields(rules.Manifests), func(pattern string) bool {
				matches, _ := path.Match(pattern, path.Base(f.Path))
				return matches
			})
		})
	}
	for _, f := range m.manifests[rules] {
		for _, at := range []string{f.Path, m.workspace.PathOf(f.Path)} {
			isAbove := path.Dir(at) == "." || strings.HasPrefix(file, path.Dir(at)+"/")
			if isAbove && len(at) > len(manifest) {
				manifest = at
			}
		}
	}
	return manifest
}

// findRelativePaths leaves the strings that lead from the old folder to a file.
func (m *moving) findRelativePaths(from, to *host, code facts.Span) {
	doc := from.doc
	for _, text := range doc.Deep().Detail.Strings {
		written := strings.Trim(doc.Bytes(text), "\"'`")
		isOtherText := !strings.HasPrefix(written, "./") && !strings.HasPrefix(written, "../")
		if !code.Contains(text) || isOtherText || strings.Trim(written, "./") == "" || inImport(doc, text.Start) {
			continue
		}
		target, now := path.Join(path.Dir(doc.Path), written), path.Join(path.Dir(to.Path), written)
		if m.workspace.PathOf(target) != now && !m.isFolderMoved(target) && target != now {
			m.leave("paths from the old folder", from.file, text.Start)
		}
	}
}

func inImport(doc *rewrite.Document, at int) bool {
	return slices.ContainsFunc(doc.Deep().Imports, func(imp facts.Import) bool { return imp.Statement.Holds(at) || imp.Item.Holds(at) })
}
