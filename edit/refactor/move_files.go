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

const lostImports = "not changed, imports"

// movedFiles returns the files on disk that get another path.
func (m *moving) movedFiles() []*index.File {
	return slices.DeleteFunc(slices.Clone(m.snapshot.Files()), func(f *index.File) bool { return m.workspace.PathOf(f.Path) == f.Path })
}

// packageAt returns the package of doc's code at another path: that of the files there.
func (m *moving) packageAt(doc *rewrite.Document, to string) string {
	rules, folder := doc.Conventions().Move, path.Dir(to)
	if rules == nil || rules.Package == nil || to == doc.Path {
		return doc.Deep().Package
	}
	theirs, found := doc.Deep().Package, folder == path.Dir(doc.Path)
	for _, f := range m.snapshot.Under(folder) {
		if !found && path.Dir(m.workspace.PathOf(f.Path)) == folder && path.Dir(f.Path) == folder && f.Language == doc.Language.Name {
			theirs, found = m.snapshot.Facts(f).Package, true
		}
	}
	if !found { // files that come from one folder stay in one package
		theirs = rules.Package(fileOf(doc), to)
		for _, f := range m.movedFiles() {
			if path.Dir(m.workspace.PathOf(f.Path)) != folder || f.Language != doc.Language.Name {
				continue
			}
			if source, err := m.snapshot.Source(f); err == nil && source.Deep().Package == doc.Deep().Package {
				if own := rules.Package(fileOf(rewrite.NewDocument(source)), to); own == doc.Deep().Package {
					theirs = own
				}
			}
		}
	}
	if rules.Joins != nil {
		return rules.Joins(fileOf(doc), to, theirs)
	}
	return theirs
}

// planFiles mends the package lines of the files that move, and the imports that
// lead to them, from them, or from inside a piece.
func (m *moving) planFiles() error {
	var importers []*index.File
	for _, file := range m.movedFiles() {
		if file.Language == "" && len(m.graph.Importers(file)) == 0 {
			continue
		}
		for _, link := range m.graph.Importers(file) {
			importers = append(importers, link.From)
		}
		if file.Language != "" {
			importers = append(importers, file)
			m.planPackageLine(m.host(file))
		}
	}
	for _, p := range m.pieces {
		importers = append(importers, p.File)
	}
	slices.SortFunc(importers, func(a, b *index.File) int { return strings.Compare(a.Path, b.Path) })
	for _, file := range slices.Compact(importers) {
		m.planImports(m.host(file))
	}
	return nil
}

func (m *moving) planPackageLine(h *host) {
	old := h.doc.Deep().Package
	if h.Package == old {
		return
	}
	spelt := func(pkg string) string { return strings.ReplaceAll(pkg, ".", h.separator()) }
	clause := regexp.MustCompile(`\b` + h.rules().Clause + `\s+(` + regexp.QuoteMeta(spelt(old)) + `)`).FindStringSubmatchIndex(h.doc.Code())
	if clause == nil || old == "" || h.Package == "" {
		m.doubt(h.Path + " must say that it is in the package " + spelt(h.Package))
		return
	}
	h.splice(facts.Span{Start: clause[2], End: clause[3]}, spelt(h.Package))
	if named := strings.Index(h.doc.Text[:clause[0]], "Package "+old+" "); named >= 0 && h.doc.Conventions().Rename.OpensDoc {
		named += len("Package ")
		h.splice(facts.Span{Start: named, End: named + len(old)}, h.Package)
	}
}

func (h *host) separator() string {
	if h.rules() == nil || h.rules().Separator == "" {
		return "."
	}
	return h.rules().Separator
}

// splice plans a change of the file's own text, once.
func (h *host) splice(at facts.Span, text string) {
	// A qualifier that goes takes the change of its module's name with it.
	h.splices = slices.DeleteFunc(h.splices, func(s rewrite.Splice) bool {
		return s.Span != at && !s.Empty() && at.Start <= s.Start && s.End <= at.End
	})
	overlaps := func(s rewrite.Splice) bool { return s.Span == at || max(s.Start, at.Start) < min(s.End, at.End) }
	if h.doc.Bytes(at) != text && !slices.ContainsFunc(h.splices, overlaps) {
		h.splices = append(h.splices, rewrite.Splice{Span: at, Text: text})
	}
}

// planImports gives each import of a file the path that it needs where it will be.
func (m *moving) planImports(h *host) {
	links := m.before.importsOf(h.file)
	for _, link := range links {
		imp := link.Import
		user := m.hostAt(h.file, imp.Item.Start)
		written, ok := m.pathFrom(user, link)
		switch {
		case !ok:
			m.leave(lostImports, h.file, imp.Item.Start)
		case namesModule(m.snapshot, link):
			m.planModuleImport(h, link, written)
		case written == imp.Path:
		case h.hasPackages() && slices.ContainsFunc(links, func(other graph.Link) bool { return other.Import.Path == written }):
		case h.isInSameFolder(m, link): // its uses lose their qualifier, and it is dropped
		default:
			h.paths[imp.Item.Start] = written
			if at, found := pathIn(h.doc.Text, imp); found {
				h.splice(at, written)
				m.renameRooted(h, imp, written)
			} else {
				m.leave(lostImports, h.file, imp.Item.Start)
			}
		}
	}
}

func (h *host) isInSameFolder(m *moving, link graph.Link) bool {
	return h.doc.Conventions().Imports.ModulesOnly && len(link.Files) > 0 && path.Dir(m.workspace.PathOf(link.Files[0].Path)) == path.Dir(h.Path) &&
		h.Package == m.host(link.Files[0]).Package
}

// pathIn finds an import's path in its statement.
func pathIn(text string, imp facts.Import) (facts.Span, bool) {
	for _, within := range []facts.Span{imp.Item, imp.Statement} {
		pattern := regexp.MustCompile("[\"'`](" + regexp.QuoteMeta(imp.Path) + ")[\"'`]")
		if !strings.ContainsAny(text[within.Start:within.End], "\"'`") {
			pattern = regexp.MustCompile(`(?:^|\s)(` + regexp.QuoteMeta(imp.Path) + `)(?:$|[\s,;:\\]|\.\w|\.\*)`)
		}
		if at := pattern.FindStringSubmatchIndex(text[within.Start:within.End]); at != nil {
			return facts.Span{Start: within.Start + at[2], End: within.Start + at[3]}, true
		}
	}
	return facts.Span{}, false
}

// namesModule reports whether an import takes a file by its name from the folder
// around it, as `from a import b` does a/b.py.
func namesModule(snapshot *index.Snapshot, link graph.Link) bool {
	rules, imp := rulesOf(link.From), link.Import
	if len(link.Files) == 0 || imp.Name == "" || rules.Move == nil || rules.Move.Initializer == "" {
		return false
	}
	isItsName := path.Base(rules.Files.ModuleOf(link.Files[0].Path)) == imp.Name
	return isItsName && !slices.ContainsFunc(snapshot.Facts(link.Files[0]).Symbols, func(s facts.Symbol) bool {
		return s.Name == imp.Name && strings.Contains(imp.Path, s.Name)
	})
}

// pathFrom returns the path that leads from a host to what an import leads to. For one
// that names a module it is the path of that module.
func (m *moving) pathFrom(user *host, link graph.Link) (string, bool) {
	own, written := m.host(link.From), link.Import.Path
	rules, repath := own.rules(), own.doc.Conventions().Imports.Repath
	if namesModule(m.snapshot, link) {
		written = strings.TrimSuffix(written, ".") + "." + link.Import.Name
	}
	from, to := m.targetOf(link)
	keepsParent := user == own && !own.isReparented
	keepsSurroundings := keepsParent || inInnerModule(own.doc, link.Import.Item.Start)
	switch {
	case rules != nil && rules.Above != "" && keepsSurroundings:
		return written, true
	case from != to && rules == nil:
		return written, false
	case from != to && rules.Retarget != nil:
		return rules.Retarget(convention.Retargeting{Written: written, Importer: user.Path, From: from, To: to})
	case repath == nil || user.Path == link.From.Path:
		isLost := rules == nil && strings.HasPrefix(written, ".") && path.Dir(user.Path) != path.Dir(link.From.Path)
		if rules != nil && rules.Retarget != nil && from != "" && strings.HasPrefix(written, ".") && user.Path != link.From.Path {
			return rules.Retarget(convention.Retargeting{Written: written, Importer: user.Path, From: from, To: to})
		}
		return written, !isLost
	case path.Dir(user.Path) == path.Dir(link.From.Path) && rules != nil && rules.Retarget != nil:
		return written, true
	}
	return repath(written, link.From.Path, user.Path)
}

// targetOf returns the file that an import leads to, before and after. The two are the
// same unless all of its files move together.
func (m *moving) targetOf(link graph.Link) (from, to string) {
	rules := m.host(link.From).rules()
	if len(link.Files) == 0 {
		if from = path.Join(path.Dir(link.From.Path), link.Import.Path); strings.HasPrefix(link.Import.Path, "./") || strings.HasPrefix(link.Import.Path, "../") {
			return from, m.workspace.PathOf(from)
		}
		return "", ""
	}
	from, to = link.Files[0].Path, m.workspace.PathOf(link.Files[0].Path)
	isNamespace := rules != nil && rules.Separator != "" && !strings.HasPrefix(link.Import.Path, ".")
	if isNamespace || slices.ContainsFunc(link.Files, func(f *index.File) bool { return path.Dir(m.workspace.PathOf(f.Path)) != path.Dir(to) }) {
		return from, from
	}
	return from, to
}

// moduleStatement returns the statement that takes the module at a path as imp does its own.
func moduleStatement(doc *rewrite.Document, imp facts.Import, module string) (string, bool) {
	cut := strings.LastIndexByte(module, '.')
	if cut < 0 {
		return "", false
	}
	folder, name := module[:cut], module[cut+1:]
	if strings.Trim(folder, ".") == "" {
		folder += "."
	}
	statement, ok := withPath(doc, imp, folder)
	if at := strings.LastIndex(statement, " "+imp.Name); imp.Alias != imp.Name {
		at = strings.Index(statement, " "+imp.Name+" as ")
		return statement[:max(0, at)] + " " + name + statement[max(0, at)+1+len(imp.Name):], ok && at >= 0
	} else if at >= 0 {
		return statement[:at] + " " + name + statement[at+1+len(imp.Name):], ok
	}
	return "", false
}

// planModuleImport redirects an import that names a module, and renames its uses.
func (m *moving) planModuleImport(h *host, link graph.Link, module string) {
	imp := link.Import
	if module == strings.TrimSuffix(imp.Path, ".")+"."+imp.Name {
		return
	}
	statement, ok := moduleStatement(h.doc, imp, module)
	name := module[strings.LastIndexByte(module, '.')+1:]
	if !ok {
		m.leave(lostImports, h.file, imp.Item.Start)
		return
	}
	if imp.Alias == imp.Name && name != imp.Name {
		isOffered := h.doc.Conventions().Imports.WorksUnnamed != nil && h.doc.Conventions().Imports.WorksUnnamed(imp, h.doc.Path, h.doc.Text)
		if isOffered || h.hasName(name) {
			statement += " as " + imp.Alias
		} else {
			m.respellBare(h, imp.Alias, name)
		}
	}
	h.redirects = append(h.redirects, redirect{imp, statement})
}

// hasName reports whether anything in the file goes by a bare name.
func (h *host) hasName(name string) bool {
	deep := h.doc.Deep()
	return slices.ContainsFunc(deep.Detail.Refs, func(ref facts.Ref) bool { return ref.Name == name && isBare(ref) }) ||
		slices.ContainsFunc(deep.Detail.Locals, func(local facts.Local) bool { return local.Name == name }) ||
		slices.ContainsFunc(deep.Imports, func(imp facts.Import) bool { return imp.Alias == name }) ||
		slices.ContainsFunc(deep.Symbols, func(s facts.Symbol) bool { return s.Name == name })
}

// renameRooted respells the uses of an import that binds its whole path: import a.b.
func (m *moving) renameRooted(h *host, imp facts.Import, written string) {
	isItsPath := imp.Name == "" && h.doc.Bytes(imp.Item) == imp.Alias && imp.Alias == imp.Path
	isWhole := imp.Flags&facts.Rooted != 0 || isItsPath
	if isWhole {
		m.respellBare(h, imp.Path, written)
	}
}

// respellBare replaces a dotted name wherever it starts with a name that is no variable.
func (m *moving) respellBare(h *host, from, to string) {
	for _, ref := range h.doc.Deep().Detail.Refs {
		if _, isLocal := localOf(h.doc, ref); isBare(ref) && !isLocal && rewrite.IsWordAt(h.doc.Text, ref.At, from) {
			h.splice(facts.Span{Start: ref.At, End: ref.At + len(from)}, to)
		}
	}
}

// withPath returns a statement for one import alone, with another path.
func withPath(doc *rewrite.Document, imp facts.Import, written string) (string, bool) {
	statement := doc.StatementOf(imp)
	if doc.Conventions().Imports.Restate != nil { // it leaves out what stands before the keyword
		keyword, _, _ := strings.Cut(statement, " ")
		before, _, _ := strings.Cut(doc.Bytes(imp.Statement), keyword+" ")
		statement = rewrite.ToLF(before) + statement
	}
	whole := facts.Span{End: len(statement)}
	at, ok := pathIn(statement, facts.Import{Path: imp.Path, Item: whole, Statement: whole})
	if !ok {
		return statement, written == imp.Path
	}
	return statement[:at.Start] + written + statement[at.End:], true
}
