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
		if s.Has(facts.Reopens) || s.Has(facts.Implicit) && s.Kind == facts.Function && home.hasPackages() || s.Name == "_" {
			continue
		}
		if isOwnDefault(m.host(d.File).doc, s) && home.file != nil && slices.ContainsFunc(home.doc.Deep().Exports, func(e facts.Export) bool { return e.Name == facts.Default || e.Name == facts.Whole }) {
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
	if file.Language == "" || file == d.File || !home.hasPackages() && m.workspace.PathOf(file.Path) != home.Path {
		return nil
	}
	h, old := m.host(file), m.host(d.File)
	wasTogether := h.hasPackages() && h.doc.Deep().Package == old.doc.Deep().Package && (!h.doc.Conventions().Imports.ModulesOnly || path.Dir(file.Path) == path.Dir(d.File.Path))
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
		if _, isImported := importOf(h.doc, ref); ref.Name != s.Name || !isBare(ref) || isLocal || isImported && h != home || m.pieceAt(file, ref.At) != nil {
			continue
		}
		meanings := m.graph.References(file, facts.Span{Start: ref.At, End: ref.At + 1})
		isOther := func(r graph.Reference) bool {
			return r.To.File == nil && ref.Expr.Op == facts.Name || r.To.File != nil && r.To.File != d.File && r.To.Symbol().Parent < 0 && !r.To.Symbol().IsQualified()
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
		m.checkCaptures(p)
	}
	for _, file := range m.movedFiles() {
		if file.Language != "" {
			m.checkSurroundings(m.host(file), m.host(file), facts.Span{End: len(m.host(file).doc.Text)})
		}
	}
	for _, d := range m.relocated() {
		if err := m.findFullNames(d); err != nil {
			return err
		}
		for _, at := range m.workspace.NewUses(d.Symbol().Name) {
			if draft := m.workspace.DraftOf(at.Path); draft != nil && draft.IsNew() && at.Path != m.homeOf(d).Path {
				m.doubt("the batch creates " + at.Path + ", whose use of " + d.Symbol().Name + " is not changed")
			}
		}
	}
	for _, o := range m.orders {
		if o.draft == nil {
			m.findPaths(o.from)
		}
	}
	return nil
}

// checkCaptures leaves a name of the language's own that a piece's new file declares.
func (m *moving) checkCaptures(p *piece) {
	if p.to.file == nil || p.to.sharesScope(m.host(p.File)) {
		return
	}
	own := m.host(p.File).doc
	for _, ref := range refsIn(own, p.Symbol().Span) {
		_, isLocal := localOf(own, ref)
		_, wasImported := importOf(own, ref)
		if isLocal || wasImported || ref.Expr == nil || ref.Expr.Op != facts.Name || m.seen[place{p.File, ref.At}] {
			continue
		}
		_, isImported := importOf(p.to.doc, facts.Ref{Name: ref.Name, At: -1})
		isDeclared := slices.ContainsFunc(p.to.doc.Symbols(), func(s facts.Symbol) bool { return s.Name == ref.Name })
		if (isImported || isDeclared) && slices.ContainsFunc(m.graph.References(p.File, facts.Span{Start: ref.At, End: ref.At + 1}), func(r graph.Reference) bool { return r.To.File == nil }) {
			m.leave("names that mean something else in "+p.to.Path, p.File, ref.At)
		}
	}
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
			isUsual := from == to && strings.Contains(rules.Namers, w) || m.isFolderMoved(doc.Path) && from == to && !strings.Contains(line, "..")
			if rewrite.IsWordAt(doc.Text, at, w) && !isImport && !isAttribute && !isProse && !isUsual {
				m.leave("code that depends on where its file is", from.file, at)
			}
		}
	}
	if rules.Doubt != nil {
		m.later = append(m.later, func() {
			now := to.willBe()
			if from != to {
				now = fileOf(to.Current())
				now.Path = to.Path
			}
			if doubt := rules.Doubt(from.was(), now); doubt != "" {
				m.doubt(doubt)
			}
		})
	}
	if old, now := m.unitOf(doc.Path, rules), m.unitOf(to.Path, rules); m.workspace.PathOf(old) != now {
		m.doubt(to.Path + " is in another unit of the build than " + doc.Path + ", whose dependencies are not changed")
	}
}

// isFolderMoved reports whether all that lies beside a file goes with it.
func (m *moving) isFolderMoved(file string) bool {
	return slices.ContainsFunc(m.orders, func(o *order) bool { return o.draft == nil && strings.HasPrefix(file, o.from+"/") })
}

// unitOf returns the nearest manifest above a file, or "".
func (m *moving) unitOf(file string, rules *convention.Move) (manifest string) {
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
			if folder := path.Dir(at); (folder == "." || strings.HasPrefix(file, folder+"/")) && len(at) > len(manifest) {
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
		if !code.Contains(text) || !strings.HasPrefix(written, "./") && !strings.HasPrefix(written, "../") || inImport(doc, text.Start) {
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

// findFullNames leaves the mentions of a declaration that name its old module too. Where
// a test can replace a module's names, those that a piece uses count as well.
func (m *moving) findFullNames(d index.Decl) error {
	own, home := m.host(d.File), m.homeOf(d)
	module, names := path.Base(own.doc.Conventions().Files.ModuleOf(d.File.Path)), []string{d.Symbol().ShortName()}
	if own.hasPackages() {
		module = strings.TrimPrefix(path.Ext("."+d.Facts.Package), ".")
		if home.Package == d.Facts.Package {
			module = ""
		}
	} else if own.doc.Conventions().Types.Unenforced {
		for _, ref := range refsIn(own.doc, d.Symbol().Span) {
			if _, isLocal := localOf(own.doc, ref); isBare(ref) && !isLocal && !slices.Contains(names, ref.Name) {
				names = append(names, ref.Name)
			}
		}
	}
	for i, name := range names {
		pattern := regexp.MustCompile(`\b` + regexp.QuoteMeta(module) + `(\.|:+|\\+|/|["']?, *["']| import .*)$`)
		for _, file := range m.snapshot.Mentioning(name) {
			if i > 0 && !file.Test {
				continue
			}
			if err := m.findFullNameIn(file, name, own, func(o graph.Occurrence, before string) bool {
				isUnread := i == 0 && o.Role == graph.Unread && !own.sharesScope(home)
				isExample := isInExample(o)
				isText := o.Role == graph.InString || o.Role == graph.InText || isExample
				// A test may also put something else in the place of a module's name.
				isReplaced := i > 0 && o.Role == graph.Refers && assignment.MatchString(o.Source.Text[o.End():])
				return isUnread || (isText || isReplaced) && module != "" && pattern.MatchString(before)
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *moving) findFullNameIn(file *index.File, name string, own *host, counts func(o graph.Occurrence, before string) bool) error {
	if m.occurrences[name] == nil {
		found, err := m.graph.Occurrences(m.ctx, name, own.doc.Language)
		if err != nil {
			return err
		}
		m.occurrences[name] = found
	}
	for _, o := range m.occurrences[name] {
		if before := o.Source.Text[:o.At]; o.File == file && counts(o, before[strings.LastIndexByte(before, '\n')+1:]) {
			m.leaveAs(string(mentioned), file, o.At, o.Text())
		}
	}
	return nil
}

// findPaths leaves the strings and settings that name a file or a folder by its old path.
func (m *moving) findPaths(from string) {
	name, extension := path.Base(from), ""
	if file := m.snapshot.File(from); file != nil {
		extension = path.Ext(from)
		name = strings.TrimSuffix(name, extension)
	}
	words := word.FindAllString(name, -1)
	if len(words) == 0 {
		return
	}
	quoted, folder := regexp.QuoteMeta(name), regexp.QuoteMeta(path.Base(path.Dir(from)))
	forms := `(^|[^\w-])(` + folder + `[/.\\]+|\./)` + quoted + `($|[^\w-])`
	if extension != "" {
		forms += `|(^|[^\w-])` + quoted + `\.(` + extension[1:] + `|js)\b`
	} else if path.Dir(from) == "." {
		forms += `|(^|[^\w./-])` + quoted + `[/.]\w|[\s"'=]` + quoted + `/|["']` + quoted + `["']`
	}
	pattern := regexp.MustCompile(forms)
	occurrences, _ := m.graph.Occurrences(m.ctx, words[0], nil) // the snapshot keeps the error
	for _, o := range occurrences {
		if o.Role != graph.InString && o.Role != graph.InText {
			continue
		}
		start, end := max(0, o.At-len(from)-4), min(len(o.Source.Text), o.At+len(name)+len(extension)+2)
		isHandled := o.Source.Language != nil && m.hosts[m.workspace.PathOf(o.File.Path)] != nil && inImport(m.host(o.File).doc, o.At)
		isOtherImport := o.Source.Language != nil && slices.ContainsFunc(m.graph.Imports(o.File), func(link graph.Link) bool {
			return link.Import.Statement.Holds(o.At) && (len(link.Files) > 0 || link.External)
		})
		if pattern.MatchString(o.Source.Text[start:end]) && !isHandled && !isOtherImport {
			m.leaveAs(string(mentioned), o.File, o.At, o.Text())
		}
	}
}

// An edge is an import that the move adds, with the use that needs it.
type edge struct {
	from, to *host
	use      graph.Reference
}

func (m *moving) addEdge(from, to *host, use graph.Reference, flags facts.ImportFlags) {
	if flags&(facts.TypeOnly|facts.Lazy) == 0 {
		m.edges = append(m.edges, edge{from, to, use})
	}
}

// unit returns what is loaded as a whole: a file, or a package that is a folder.
func (h *host) unit() string {
	if h.doc.Conventions().Imports.ModulesOnly {
		return path.Dir(h.Path) + " " + h.Package
	}
	return h.Path
}

// checkCycles refuses a new import that closes a forbidden cycle, and leaves the uses
// that a permitted one may reach too early.
func (m *moving) checkCycles() error {
	for _, doubt := range m.later {
		doubt()
	}
	ways := map[[2]*host][]string{}
	for _, e := range m.edges {
		rules := e.from.rules()
		if rules.Cycles == nil || e.from.unit() == e.to.unit() {
			continue
		}
		way, known := ways[[2]*host{e.from, e.to}]
		if !known {
			way = m.wayBack(e)
			ways[[2]*host{e.from, e.to}] = way
		}
		switch {
		case way == nil:
		case rules.Cycles(e.from.was()) == convention.Forbidden:
			return refuse("the move would close an import cycle, %s, since %s:%d uses %s; move that in the same batch",
				strings.Join(way, " -> "), e.use.File.Path, m.host(e.use.File).doc.LineAt(e.use.At), word.FindString(m.host(e.use.File).doc.Text[e.use.At:]))
		case m.isNeededAtLoad(e.use):
			m.leave("uses that an import cycle may reach too early", e.use.File, e.use.At)
		}
	}
	return nil
}

// isNeededAtLoad reports whether a use, or one of an import's, runs while its file loads.
func (m *moving) isNeededAtLoad(use graph.Reference) bool {
	doc := m.host(use.File).doc
	if imp, ok := importAt(doc, use.At); ok {
		return slices.ContainsFunc(doc.Deep().Detail.Refs, func(ref facts.Ref) bool {
			return ref.Name == imp.Alias && m.isNeededAtLoad(graph.Reference{File: use.File, At: ref.At, Relation: ref.Relation, To: use.To})
		})
	}
	isErased := use.To.File != nil && (use.To.Symbol().Kind == facts.Interface || use.To.Symbol().Kind == facts.Type)
	runs := use.Relation == facts.AsValue || use.Relation == facts.AsCall || use.Relation == facts.Extends
	return runs && !isErased && runsAtLoad(doc, use.At)
}

// wayBack returns the cycle that an edge closes, or nil.
func (m *moving) wayBack(e edge) []string {
	name := func(h *host) string {
		unit, _, _ := strings.Cut(h.unit(), " ")
		return unit
	}
	ways, queue := map[string][]string{e.to.unit(): {name(e.from), name(e.to)}}, []*host{e.to}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range m.importsOf(queue[0]) {
			if ways[next.unit()] != nil {
				continue
			}
			ways[next.unit()] = append(slices.Clone(ways[queue[0].unit()]), name(next))
			if next.unit() == e.from.unit() {
				return ways[next.unit()]
			}
			queue = append(queue, next)
		}
	}
	return nil
}

// importsOf returns the hosts that a host's unit loads after the move.
func (m *moving) importsOf(of *host) (loaded []*host) {
	members := []*host{of}
	if of.doc.Conventions().Imports.ModulesOnly {
		for _, f := range slices.Concat(m.snapshot.Under(path.Dir(of.Path)), m.movedFiles()) {
			if f.Language == of.doc.Language.Name && !f.Test && path.Dir(m.workspace.PathOf(f.Path)) == path.Dir(of.Path) {
				members = append(members, m.host(f))
			}
		}
	}
	for _, e := range m.edges {
		if e.from.unit() == of.unit() && (e.from == of || e.from.file == nil || !e.from.file.Test) {
			loaded = append(loaded, e.to)
		}
	}
	for _, h := range members {
		if h.file == nil {
			continue
		}
		for _, link := range m.graph.Imports(h.file) {
			imp := link.Import
			isKept := len(h.since()) == 0 || slices.ContainsFunc(h.Current().Deep().Imports, func(now facts.Import) bool {
				return now.Name == imp.Name && (now.Path == imp.Path || now.Path == h.paths[imp.Item.Start])
			})
			if isKept && len(link.Files) > 0 && link.Files[0].Language != "" && imp.Flags&(facts.TypeOnly|facts.Lazy) == 0 {
				for _, file := range link.Files {
					loaded = append(loaded, m.host(file))
				}
			}
		}
	}
	return loaded
}
