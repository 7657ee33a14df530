package refactor

// Strings, settings and examples may name code by its place. One that gives the whole
// of the old place gets the new one. Any other is left to the caller.

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

func (m *moving) occurrencesOf(name string, language *lexers.Language) []graph.Occurrence {
	if m.occurrences[name] == nil {
		found, err := m.graph.Occurrences(m.ctx, name, language)
		if m.occurrences[name] = found; err != nil {
			m.failure = err
		}
	}
	return m.occurrences[name]
}

func (m *moving) leaveMention(o graph.Occurrence) {
	m.leaveAs(string(mentioned), o.File, o.At, o.Text())
}

// isText reports whether an occurrence is one that the binder does not read, and a program may.
func (m *moving) isText(o graph.Occurrence, language *lexers.Language) bool {
	return o.Role == graph.InString || o.Role == graph.InText || m.isExample(o, language)
}

func (m *moving) isExample(o graph.Occurrence, language *lexers.Language) bool {
	isProse := o.Role == graph.InComment || o.Role == graph.InDocument
	return isProse && language != nil && (m.examplesOf(language).isCode(o) || m.examplesOf(language).isOutput(o))
}

// lineAround returns the text before an occurrence on its line, and that after it. Of a
// long line, such as a whole file of data, it gives only what is near.
func lineAround(o graph.Occurrence) (before, after string) {
	const near = 300
	before = o.Source.Text[max(0, o.At-near):o.At]
	after, _, _ = strings.Cut(o.Source.Text[o.End():min(len(o.Source.Text), o.End()+near)], "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], strings.TrimSuffix(after, "\r")
}

// findFullNames sees to the mentions of a declaration that name its old module too.
func (m *moving) findFullNames(d index.Decl) {
	own, home := m.host(d.File), m.homeOf(d)
	module, name := path.Base(own.doc.Conventions().Files.ModuleOf(d.File.Path)), d.Symbol().ShortName()
	if own.hasPackages() {
		module = strings.TrimPrefix(path.Ext("."+d.Facts.Package), ".")
	}
	spellings := regexp.QuoteMeta(module)
	for _, link := range m.before.importersOf(d.File) {
		if imp := link.Import; imp.Alias != "" && !own.hasPackages() && imp.Flags&facts.Rooted == 0 && (imp.Name == "" || namesModule(m.snapshot, link)) {
			spellings += "|" + regexp.QuoteMeta(imp.Alias)
		}
	}
	lead := regexp.MustCompile(`\b(` + spellings + `)(\\*\.(\((\?:)?(\w+\|)*)?|:+|\\+|/|["']?, *["']| import .*)$`)
	isFullName := func(o graph.Occurrence) bool {
		before, _ := lineAround(o)
		return module != "" && !own.sharesScope(home) && lead.MatchString(before)
	}
	for _, o := range m.occurrencesOf(name, own.doc.Language) {
		isUnread := o.Role == graph.Unread && !own.sharesScope(home)
		isFilledIn := o.File == d.File && o.IsFilledFromScope() && !slices.Contains(own.offered, name)
		before, after := lineAround(o)
		isAskedForHome := o.Role == graph.Refers && own.rules().Home != "" && strings.HasPrefix(after, own.rules().Home)
		stillWorks := (strings.Contains(before, " import ") || m.examplesOf(own.doc.Language).followsPrompt(o)) && m.isStillOffered(d)
		if isUnread || isFilledIn || isAskedForHome || m.isText(o, own.doc.Language) && isFullName(o) && !stillWorks && !m.respellFullName(o, own, home) {
			m.leaveMention(o)
		}
	}
	if !own.hasPackages() && own.doc.Conventions().Types.Unenforced {
		m.findComparisons(own, module)
		m.findReplacements(d, isFullName)
	}
}

// findComparisons leaves the code that asks whether something is declared in a module.
func (m *moving) findComparisons(own *host, module string) {
	for _, o := range m.occurrencesOf(module, own.doc.Language) {
		before, after := lineAround(o)
		if home := own.rules().Home; home != "" && o.Role == graph.InString && strings.Contains(before+after, home) && !strings.HasPrefix(after, ".") {
			m.leaveMention(o)
		}
	}
}

// findReplacements leaves the tests that replace, in a piece's old module, a name which it uses.
func (m *moving) findReplacements(d index.Decl, isFullName func(graph.Occurrence) bool) {
	own, isDone := m.host(d.File), map[string]bool{d.Symbol().ShortName(): true}
	for _, ref := range refsIn(own.doc, d.Symbol().Span) {
		if _, isLocal := localOf(own.doc, ref); isLocal || !isBare(ref) || isDone[ref.Name] {
			continue
		}
		isDone[ref.Name] = true
		for _, o := range m.occurrencesOf(ref.Name, own.doc.Language) {
			isReplaced := o.Role == graph.Refers && assignment().MatchString(o.Source.Text[o.End():])
			if o.File.Test && (isReplaced || isInPathString(o)) && isFullName(o) {
				m.leaveMention(o)
			}
		}
	}
}

// isInPathString reports whether an occurrence is in a test's string that has only a dotted
// name, as in patch("shop.cart.total"). What is put in its place there only affects those
// who look it up in that module.
func isInPathString(o graph.Occurrence) bool {
	if o.Role != graph.InString || !o.File.Test {
		return false
	}
	written, start := pathAround(o)
	isQuote := func(at int) bool {
		return at >= 0 && at < len(o.Source.Text) && strings.ContainsRune(`"'`, rune(o.Source.Text[at]))
	}
	return isQuote(start-1) && isQuote(start+len(written))
}

var (
	dottedEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w./\\-]*$`) })
	pathStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w./-]*`) })
)

// respellFullName gives a symbol its new module, in pkg.mod.name, pkg.mod:name, or an
// example's import of it alone.
func (m *moving) respellFullName(o graph.Occurrence, own, home *host) bool {
	before, after := lineAround(o)
	for _, separator := range []string{".", ":", " import "} {
		if strings.HasSuffix(before, separator) && (len(separator) == 1 || after == "") {
			// An example has the module by an import of its own, which stays as it is.
			isCode := m.examplesOf(own.doc.Language).followsPrompt(o) && len(separator) == 1
			isReplaced := isInPathString(o) && !strings.HasPrefix(after, ".")
			return !isCode && !isReplaced && m.respellModule(o, o.At-len(separator), own.doc.Conventions(), own.file.Path, home.Path)
		}
	}
	return false
}

// respellModule replaces the dotted name that ends at an offset, if it is all of a module's.
func (m *moving) respellModule(o graph.Occurrence, end int, rules *convention.Conventions, from, to string) bool {
	if rules.Move.Initializer == "" || o.Role == graph.InText && o.File.Test {
		return false
	}
	before, _ := lineAround(o)
	lead := o.Source.Text[o.At-len(before) : end]
	written := dottedEnd().FindString(lead)
	root, isItsName := strings.CutSuffix("/"+rules.Files.ModuleOf(from), "/"+strings.ReplaceAll(written, ".", "/"))
	isWhole := m.snapshot.File(path.Join(".", root, rules.Move.Initializer)) == nil
	isPinned := strings.HasSuffix(strings.TrimRight(strings.TrimSuffix(lead, written), `"' `), "name=") // others know it by that
	mayBeWord := !strings.Contains(written, ".") && !strings.HasSuffix(lead, "from "+written) && !m.examplesOf(m.languageAt(from)).isOutput(o)
	if !isItsName || !isWhole || isPinned || mayBeWord || strings.Contains(written, "/") {
		return false
	}
	name, ok := rules.Move.Retarget(convention.Retargeting{Written: written, Importer: o.File.Path, From: from, To: to})
	if ok {
		m.host(o.File).splice(facts.Span{Start: end - len(written), End: end}, name)
	}
	return ok
}

// languageAt returns that of a file, or of the first source file in a folder, or nil.
func (m *moving) languageAt(at string) *lexers.Language {
	if i := slices.IndexFunc(m.snapshot.Under(at), (*index.File).IsProgram); i >= 0 {
		return lexers.Named(m.snapshot.Under(at)[i].Language)
	}
	return lexers.Detect(at, nil)
}

// pathMentions returns the texts that may name a file or a folder by its path.
func (m *moving) pathMentions(from string) (mentions []graph.Occurrence) {
	name, extension, language := path.Base(from), "", m.languageAt(from)
	if file := m.snapshot.File(from); file != nil {
		extension = path.Ext(from)
		name = strings.TrimSuffix(name, extension)
	}
	first := word().FindString(name)
	if first == "" {
		return nil
	}
	quoted, folder := regexp.QuoteMeta(name), regexp.QuoteMeta(path.Base(path.Dir(from)))
	forms := `(^|[^\w-])(` + folder + `[/.\\]+|\./)` + quoted + `($|[^\w-])`
	if extension != "" && language != nil && language.Conventions.Imports.ModulesOnly {
		forms = `(^|[^\w-])` + quoted + regexp.QuoteMeta(extension) + `\b` // it is no module
	} else if extension != "" {
		forms += `|(^|[^\w-])` + quoted + `\.(` + extension[1:] + `|js)\b`
	} else if path.Dir(from) == "." {
		forms += `|(^|[^\w./-])` + quoted + `[/.]\w|[\s"'=]` + quoted + `/|["']` + quoted + `["']`
	}
	pattern := regexp.MustCompile(forms)
	for _, o := range m.occurrencesOf(first, language) {
		if m.isModuleAsMember(o, from) || m.isLoadedByName(o, from) {
			mentions = append(mentions, o)
		}
		if !m.isText(o, language) {
			continue
		}
		start, end := max(0, o.At-len(from)-4), min(len(o.Source.Text), o.At+len(name)+len(extension)+2)
		isHandled := o.Source.Language != nil && m.hosts[m.workspace.PathOf(o.File.Path)] != nil && inImport(m.host(o.File).doc, o.At)
		isOtherImport := o.Source.Language != nil && slices.ContainsFunc(m.graph.Imports(o.File), func(link graph.Link) bool {
			isFollowed := len(link.Files) > 0 || link.External
			return link.Import.Statement.Holds(o.At) && isFollowed
		})
		before, after := lineAround(o)
		isImported := m.isExample(o, language) && strings.Contains(before, "import ")
		// A test may put the package in front by itself.
		member := word().FindString(strings.TrimPrefix(after, "."))
		isTail := o.File.Test && o.Role == graph.InString && strings.HasPrefix(after, ".") && m.hasModuleName(from, member)
		isElsewhere := isNamesake(before, after, from) && path.Dir(o.File.Path) != path.Dir(from) || m.leadsToAnother(o, from)
		if (isImported || isTail || pattern.MatchString(o.Source.Text[start:end]) && !isElsewhere) && !isHandled && !isOtherImport {
			mentions = append(mentions, o)
		}
	}
	return mentions
}

// pathAround returns the path that an occurrence is part of, and where that starts.
func pathAround(o graph.Occurrence) (written string, start int) {
	before, after := lineAround(o)
	lead := dottedEnd().FindString(before)
	return lead + o.Name + pathStart().FindString(after), o.At - len(lead)
}

// leadsToAnother reports whether a path with a folder is that of a file in another language, or
// of one which the tree has besides.
func (m *moving) leadsToAnother(o graph.Occurrence, from string) bool {
	written, _ := pathAround(o)
	if own, named := lexers.Detect(from, nil), lexers.Detect(written, nil); own != nil && named != nil && !own.SharesNamesWith(named) && named != own {
		return strings.Contains(written, "/")
	}
	other := m.snapshot.File(path.Join(path.Dir(o.File.Path), written))
	isBuilt := slices.ContainsFunc([]string{"dist/", "lib/", "build/", "out/"}, func(folder string) bool { return strings.Contains(written, folder) })
	return other != nil && strings.Contains(path.Clean(written), "/") && !other.Generated && !isBuilt && !strings.HasPrefix(other.Path+"/", from+"/")
}

// isNamesake reports whether the text around a file's name shows that another file is meant.
// What is built from a file has a new extension, and a new first folder.
func isNamesake(before, after, file string) bool {
	parent := path.Base(path.Dir(file))
	if strings.Contains(before, parent) || parent == "." {
		return false
	}
	if isSource := path.Ext(file) != ".js"; !isSource || !strings.HasPrefix(after, path.Ext(file)) {
		return isSource && strings.HasPrefix(after, ".js") && strings.Count(file, "/") > 1 && parent != "src"
	}
	folder, isFolder := strings.CutSuffix(dottedEnd().FindString(before), "/")
	isVariable := strings.HasSuffix(strings.TrimSuffix(before, folder+"/"), "$")
	return isFolder && !isVariable && word().MatchString(path.Base(folder))
}

// findPaths sees to the mentions of a file or a folder that moves.
func (m *moving) findPaths(from, to string) {
	for _, o := range m.pathMentions(from) {
		if !m.respellPath(o, from, to) && !m.respellMovedModule(o, from, to) {
			m.leaveMention(o)
		}
	}
}

// respellPath replaces a path in a setting, if it leads to what moves from the setting's
// folder or from the root. In code it must be the whole path, and not one that any project has.
func (m *moving) respellPath(o graph.Occurrence, from, to string) bool {
	written, at := pathAround(o)
	isPattern := strings.HasSuffix(o.Source.Text[:at], "*") || strings.HasPrefix(written, "/")
	isSetting := o.Role == graph.InText && o.File.Language == ""
	isOwnPath := o.Role == graph.InString && written == from && strings.Contains(strings.TrimPrefix(strings.TrimPrefix(from, "src/"), "lib/"), "/")
	if !isSetting && !isOwnPath || o.File.Test || isPattern || !strings.Contains(path.Clean(written), "/") {
		return false
	}
	for _, base := range [][2]string{{o.File.Path, m.workspace.PathOf(o.File.Path)}, {".", "."}} {
		if rest, ok := strings.CutPrefix(path.Join(path.Dir(base[0]), written)+"/", from+"/"); ok && (isSetting || base[0] == ".") {
			now := convention.RelativePath(base[1], path.Join(to, rest))
			if !strings.HasPrefix(written, "./") {
				now = strings.TrimPrefix(now, "./")
			}
			m.host(o.File).splice(facts.Span{Start: at, End: at + len(strings.TrimSuffix(written, "/"))}, now)
			return true
		}
	}
	return false
}

// respellMovedModule replaces a module's dotted name, unless what follows is not in it.
func (m *moving) respellMovedModule(o graph.Occurrence, from, to string) bool {
	language := m.languageAt(from)
	if language == nil || language.Conventions.Move == nil {
		return false
	}
	rules := &language.Conventions
	before, after := lineAround(o)
	if o.Role == graph.Refers { // whatever loaded it still does
		root, isImported := importOf(m.host(o.File).doc, facts.Ref{Name: word().FindString(dottedEnd().FindString(before)), At: o.At})
		return isImported && root.Name == "" && m.respellModule(o, o.End(), rules, from, to)
	}
	if strings.HasSuffix(before, " import ") && after == "" && path.Base(from) == path.Base(to) {
		return m.respellModule(o, o.At-len(" import "), rules, path.Dir(from), path.Dir(to))
	}
	rest := pathStart().FindString(after)
	member := word().FindString(rest)
	return (member == "" && !m.isHidden(from) || strings.HasPrefix(rest, ".") && m.hasModuleName(from, member)) && m.respellModule(o, o.End(), rules, from, to)
}

// hasModuleName reports whether a name may follow the dotted one of a file or a folder.
func (m *moving) hasModuleName(module, name string) bool {
	if file := m.snapshot.File(module); file != nil {
		return file.Language != "" && m.host(file).rules() != nil && m.host(file).rules().Initializer != "" && m.host(file).hasName(name)
	}
	return slices.ContainsFunc(m.snapshot.Under(module), func(f *index.File) bool { return word().FindString(f.Path[len(module):]) == name })
}

// isModuleAsMember reports whether code reaches a module through its package without
// importing it, as shop.cart does after import shop.
func (m *moving) isModuleAsMember(o graph.Occurrence, from string) bool {
	pkg := path.Base(path.Dir(from))
	if o.Role != graph.Refers || !o.Source.Language.Conventions.Types.Unenforced || !strings.HasSuffix(o.Source.Text[:o.At], pkg+".") {
		return false
	}
	return !m.isHidden(from) && !slices.ContainsFunc(o.Source.Deep().Imports, func(imp facts.Import) bool {
		return imp.Name == "" && strings.Contains("."+imp.Path+".", "."+pkg+"."+o.Name+".")
	})
}

// isHidden reports whether a module's package has something else under its name.
func (m *moving) isHidden(module string) bool {
	file := m.snapshot.File(module)
	return file != nil && m.before.hider(file) != nil
}

// isLoadedByName reports whether a string is a module's own name, in a file that loads
// modules by their names.
func (m *moving) isLoadedByName(o graph.Occurrence, module string) bool {
	if o.Role != graph.InString || o.Source.Language != m.languageAt(module) || o.Source.Language.Conventions.Move == nil {
		return false
	}
	before, after := lineAround(o)
	isAlone := strings.TrimRight(strings.TrimSuffix(before, "."), `"'`) != strings.TrimSuffix(before, ".") && strings.TrimLeft(after, `"'`) != after
	loaders := o.Source.Language.Conventions.Move.Loaders
	return isAlone && loaders != "" && regexp.MustCompile(loaders).MatchString(o.Source.Text)
}

// findListers leaves the code beside a file that may go through the modules of the folder which it leaves.
func (m *moving) findListers(file *index.File) {
	h := m.host(file)
	if h.rules() == nil || path.Dir(h.Path) == path.Dir(file.Path) || m.isFolderMoved(file.Path) {
		return
	}
	for lister := range strings.FieldsSeq(h.rules().Listers) {
		for _, o := range m.occurrencesOf(lister, h.doc.Language) {
			isAboutIt := path.Dir(o.File.Path) == path.Dir(file.Path) || strings.Contains(o.Source.Text, path.Base(path.Dir(file.Path))+".__path__")
			if o.Role == graph.Refers && isAboutIt && !o.File.Test {
				m.leave("code that lists the modules of "+path.Dir(file.Path), o.File, o.At)
			}
		}
	}
}

// findReaders leaves the settings that may read a piece from its old file's text, as a
// build does __version__.
func (m *moving) findReaders(p *piece) {
	key := strings.Trim(p.Symbol().Name, "_")
	for _, o := range m.pathMentions(p.File.Path) {
		_, after := lineAround(o)
		isAboutIt := len(key) > len("all") && slices.ContainsFunc(rewrite.Occurrences(o.Source.Text, key), func(at int) bool { return rewrite.IsWordAt(o.Source.Text, at, key) })
		if strings.HasPrefix(after, path.Ext(p.File.Path)) && o.Role != graph.InComment && (isAboutIt || strings.Contains(o.Source.Text, p.Symbol().Name)) {
			m.leaveMention(o)
		}
	}
}
