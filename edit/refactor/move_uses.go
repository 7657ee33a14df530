package refactor

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// A need is an import that a host must have.
type need struct {
	statement string
	// forTypes is set if it must stay one for types alone, and does not say so.
	forTypes bool
}

// A redirect gives an import another statement, or none.
type redirect struct {
	facts.Import
	statement string
}

// planUses respells the uses of what is relocated, and the names in it.
func (m *moving) planUses() error {
	var refs []graph.Reference
	for _, d := range m.relocated() {
		found, err := m.usersOf(d)
		if err != nil {
			return err
		}
		refs = append(refs, found...)
	}
	for _, file := range m.movedFiles() {
		if file.Language != "" && m.host(file).hasPackages() {
			refs = append(refs, m.graph.References(file, facts.Span{End: len(m.host(file).doc.Text)})...)
		}
	}
	for _, p := range m.pieces {
		refs = append(refs, m.graph.References(p.File, p.Symbol().Span)...)
	}
	refs = slices.DeleteFunc(refs, func(ref graph.Reference) bool { return ref.To.File == nil || ref.Relation == facts.AsBridge })
	if err := m.checkReach(refs); err != nil {
		return err
	}
	for _, ref := range refs {
		if err := m.respell(ref); err != nil {
			return err
		}
	}
	for _, p := range m.pieces {
		if err := m.carryImports(p); err != nil {
			return err
		}
		m.passOn(p)
	}
	return nil
}

// relocated returns the top-level declarations that get other surroundings.
func (m *moving) relocated() (decls []index.Decl) {
	for _, p := range m.pieces {
		decls = append(decls, p.Decl)
	}
	for _, file := range m.movedFiles() {
		if file.Language == "" || !m.host(file).hasPackages() {
			continue
		}
		stored := m.snapshot.Facts(file)
		for i, s := range stored.Symbols {
			if s.Parent < 0 && s.Kind.IsIdentifier() && m.pieceAt(file, s.NameAt) == nil {
				decls = append(decls, index.Decl{File: file, Facts: stored, Index: i})
			}
		}
	}
	return decls
}

// usersOf returns the uses of a declaration, and of those of its members that depend
// on where it is: the ones that not everyone can name, and extensions.
func (m *moving) usersOf(d index.Decl) (refs []graph.Reference, err error) {
	home := m.homeOf(d)
	for i := d.Index; i < len(d.Facts.Symbols) && d.Symbol().Holds(d.Facts.Symbols[i].NameAt); i++ {
		member := index.Decl{File: d.File, Facts: d.Facts, Index: i}
		if i > d.Index && member.Symbol().Kind == facts.Method {
			refs = append(refs, m.graph.Overridden(member)...)
		}
		reaches := home.rules().Reaches
		isHidden := reaches != nil && !reaches(m.graph.Declaration(member), home.Site, convention.Site{}, false)
		isInside := member.Symbol().Has(facts.Nested) || member.Symbol().Has(facts.Reopens)
		isPlainMember := i > d.Index && !isHidden && !m.isExtension(member)
		if isInside || isPlainMember {
			continue
		}
		usage, err := m.graph.Users(m.ctx, member)
		if err != nil {
			return nil, err
		}
		if !member.Symbol().IsQualified() {
			m.doubt(usage.Unseen...)
		}
		refs = append(refs, usage.Refs...)
	}
	return refs, nil
}

// isExtension reports whether a member is found through the imports of its caller.
func (m *moving) isExtension(d index.Decl) bool {
	s, style := m.graph.Declaration(d), m.host(d.File).doc.Conventions().Signature
	return style != nil && style.Receiver != "" && s.Kind.IsCallable() && strings.Contains(s.Source[s.NameAt:max(s.NameAt, s.HeadEnd)], "("+style.Receiver)
}

func (m *moving) homeOf(d index.Decl) *host { return m.hostAt(d.File, d.Symbol().NameAt) }

// checkReach refuses to part code from what it may name only from where it is.
func (m *moving) checkReach(refs []graph.Reference) error {
	var cut []string
	for _, ref := range refs {
		user, home, s := m.hostAt(ref.File, ref.At), m.homeOf(ref.To), m.graph.Declaration(ref.To)
		if home.rules() == nil || user == home {
			continue
		}
		owner, hasOwner := m.graph.Owner(ref.To)
		derives := hasOwner && m.isInSubtype(ref, owner)
		reaches := func(home, user convention.Site) bool {
			rules := m.homeOf(ref.To).rules()
			isFromTest := lexers.IsTest(home.Path) && !lexers.IsTest(user.Path)
			isVisible := rules.Reaches == nil || rules.Reaches(s, home, user, derives)
			return !isFromTest && isVisible
		}
		site := func(file *index.File) convention.Site {
			return convention.Site{Path: file.Path, Package: m.snapshot.Facts(file).Package}
		}
		isPiece := m.pieceAt(ref.To.File, s.NameAt) != nil && s.Symbol.Parent < 0
		isParted := ref.Flags&facts.Echo != 0 && user.doc.Conventions().Imports.ModulesOnly && path.Dir(user.Path) != path.Dir(home.Path)
		switch {
		case isParted:
			return refuse("%s must be in the package of %s", ref.From.Symbol().Name, s.Name)
		case reaches(home.Site, user.Site) || !reaches(site(ref.To.File), site(ref.File)):
		case isPiece && home.rules().Expose != nil && lexers.IsTest(home.Path) == lexers.IsTest(ref.To.File.Path):
			m.exposed[ref.To] = true
		case !ref.Exact && len(m.graph.Overridden(ref.To)) > 0: // it is reached through what it overrides
		case !ref.Exact:
			m.leave("possible uses of what is now out of reach", ref.File, ref.At)
		case !slices.ContainsFunc(cut, func(known string) bool { return strings.HasPrefix(known, s.Name+" ") }):
			cut = append(cut, fmt.Sprintf("%s (used at %s:%d)", s.Name, ref.File.Path, ref.Line))
		}
	}
	const most = 8
	if len(cut) > most {
		cut = append(cut[:most], fmt.Sprintf("%d more", len(cut)-most))
	}
	if len(cut) > 0 {
		return refuse("the move would cut code off from what is private: %s; move those in the same batch, or make them public", strings.Join(cut, ", "))
	}
	return nil
}

func (m *moving) isInSubtype(ref graph.Reference, owner index.Decl) bool {
	for around := ref.From; around.File != nil && around.Index >= 0; around.Index = around.Symbol().Parent {
		if around.Symbol().Kind.IsType() && m.graph.Inherits(around, owner) {
			return true
		}
	}
	return false
}

// respell makes one reference hold where its two ends will be.
func (m *moving) respell(ref graph.Reference) error {
	if !m.isRelocated(ref.File, ref.At) && !m.isRelocated(ref.To.File, ref.To.Symbol().NameAt) {
		return nil
	}
	own, user := m.host(ref.File), m.hostAt(ref.File, ref.At)
	written := refsIn(own.doc, facts.Span{Start: ref.At, End: ref.At + 1})
	if ref.To.Symbol().Parent >= 0 || ref.To.Symbol().IsQualified() {
		if err := m.respellMember(ref, user); err != nil || ref.To.Symbol().Kind != facts.Constructor || ref.Name != ref.To.Symbol().OwnerName() {
			return err
		}
		ref.To, _ = m.graph.Owner(ref.To)
	}
	at := place{ref.File, ref.At}
	isUnnamed := !strings.HasPrefix(own.doc.Text[ref.At:], ref.Name) && ref.Relation == facts.AsCall // super(…)
	if m.seen[at] || isUnnamed || ref.To.File == nil || ref.To.Symbol().Parent >= 0 {
		return nil
	}
	m.seen[at] = true
	switch {
	case own.rules() == nil:
		if imp, isImport := importAt(own.doc, ref.At); isImport {
			m.leave(lostImports, ref.File, imp.Item.Start)
		}
		return nil
	case !ref.Exact && !m.isRelocated(ref.To.File, ref.To.Symbol().NameAt):
		return nil
	case !ref.Exact && !slices.ContainsFunc(m.orders, func(o *order) bool { return o.possible }):
		if len(written) == 0 || isBare(written[0]) || m.mayBeQualified(own, written[0], ref.To) {
			m.leave(string(possible), ref.File, ref.At)
		}
		return nil
	case !ref.Exact:
		m.leave(string(guessed), ref.File, ref.At)
	}
	if len(written) == 0 {
		return m.redirectImport(ref, own, user)
	}
	isOnValue := ref.To.Symbol().Owner != nil && !ref.To.Symbol().Has(facts.Reopens) // an extension
	if slices.ContainsFunc(written, isBare) || isOnValue {
		return m.respellName(ref, written[0], own, user)
	}
	return m.requalify(ref, own, user)
}

// mayBeQualified reports whether a member may be one of a module, and not of a value.
func (m *moving) mayBeQualified(own *host, written facts.Ref, d index.Decl) bool {
	_, imported := importOf(own.doc, facts.Ref{Name: word.FindString(own.doc.Bytes(qualifierBefore(own.doc, written.At))), At: written.At})
	modulesAreValues := own.rules().Package == nil && own.doc.Conventions().Types.Unenforced
	return imported || d.Symbol().Owner != nil || modulesAreValues
}

// respellMember brings in what a member's use depends on: the namespace of an
// extension, or a trait.
func (m *moving) respellMember(ref graph.Reference, user *host) error {
	if !ref.Exact || user.rules() == nil {
		return nil
	}
	if owner, ok := m.graph.Owner(ref.To); ok && m.isExtension(ref.To) && owner.Symbol().Parent < 0 {
		_, err := m.need(user, owner, ref)
		return err
	}
	if m.pieceAt(ref.File, ref.At) == nil || ref.Relation != facts.AsCall || user.hasPackages() {
		return nil
	}
	members := []index.Decl{ref.To}
	for _, base := range m.graph.Overridden(ref.To) {
		members = append(members, base.To)
	}
	for _, member := range slices.DeleteFunc(members, func(d index.Decl) bool { return d.File == nil }) {
		if owner, ok := m.graph.Owner(member); ok && owner.Symbol().Kind == facts.Trait && owner.Symbol().Parent < 0 {
			_, err := m.need(user, owner, ref)
			return err
		}
	}
	return nil
}

// spell returns how a host names a top-level declaration.
func (m *moving) spell(user *host, d index.Decl) (convention.Spelling, error) {
	home := m.homeOf(d)
	if home == user {
		return convention.Spelling{}, nil
	}
	return m.spellFrom(user.willBe(), user, d)
}

func (m *moving) spellFrom(importer convention.File, user *host, d index.Decl) (convention.Spelling, error) {
	home, declarer := m.homeOf(d), m.host(d.File).willBe()
	declarer.Path, declarer.Package = home.Path, home.Package
	wanted := convention.Wanted{Importer: importer, Declarer: declarer, Symbol: m.host(d.File).doc.Symbol(d.Index), Read: m.workspace.Read}
	if m.pieceAt(d.File, d.Symbol().NameAt) != nil && !isOwnDefault(m.host(d.File).doc, d.Symbol()) {
		declarer.Exports = nil // its old file goes on offering it under that name
	}
	spelling, ok := user.doc.Conventions().Imports.Spell(wanted)
	if !ok {
		return spelling, refuse("%s could not import %s from %s", user.Path, d.Symbol().Name, home.Path)
	}
	return spelling, nil
}

// isOwnDefault reports whether a declaration makes itself its file's default export.
func isOwnDefault(doc *rewrite.Document, s *facts.Symbol) bool {
	return slices.ContainsFunc(doc.Deep().Exports, func(e facts.Export) bool { return e.Value != nil && e.Value.At == s.NameAt })
}

// need gives a host the import of a declaration, for the sake of a reference. It
// returns what must stand before the name.
func (m *moving) need(user *host, d index.Decl, ref graph.Reference) (string, error) {
	spelling, err := m.spell(user, d)
	if err != nil || spelling.Statement == "" {
		return spelling.Qualifier, err
	}
	m.addEdge(user, m.homeOf(d), ref, 0)
	if m.pieceAt(d.File, d.Symbol().NameAt) != nil {
		m.exposed[d] = true
	}
	if parsed := user.doc.ParseImports(spelling.Statement); spelling.Qualifier != "" && len(parsed) > 0 && user.file != nil {
		for _, imp := range user.doc.Deep().Imports {
			switch {
			case cmp.Or(user.paths[imp.Item.Start], imp.Path) != parsed[0].Path || imp.Alias == "_":
			case imp.Name == facts.All:
				return "", nil
			case imp.Alias != "":
				return imp.Alias + ".", nil
			default:
				return spelling.Qualifier, nil
			}
		}
	}
	if !m.hasImportOf(user, d) {
		user.needs = append(user.needs, need{statement: spelling.Statement})
	}
	return spelling.Qualifier, nil
}

// hasImportOf reports whether a host imports a declaration under its name already, by any way.
func (m *moving) hasImportOf(h *host, d index.Decl) bool {
	imp, ok := importOf(h.doc, facts.Ref{Name: d.Symbol().Name, At: -1})
	isForTypes := imp.Flags&facts.TypeOnly != 0 && h.rules().Cycles != nil && d.Symbol().Kind != facts.Interface && d.Symbol().Kind != facts.Type
	if !ok || h.file == nil || imp.NameAt == 0 || isForTypes {
		return false
	}
	return slices.ContainsFunc(m.graph.References(h.file, facts.Span{Start: imp.NameAt, End: imp.NameAt + 1}), func(ref graph.Reference) bool {
		return ref.To.File == d.File && ref.To.Symbol().Name == d.Symbol().Name
	})
}

// respellName sees to a use by a bare name.
func (m *moving) respellName(ref graph.Reference, written facts.Ref, own, user *host) error {
	name := facts.Span{Start: ref.At, End: ref.At + len(ref.Name)}
	if imp, ok := importOf(own.doc, written); ok && ref.To.Symbol().Kind != facts.Module {
		if m.hostAt(ref.File, imp.Item.Start) == user { // the import is seen to
			if user == m.homeOf(ref.To) && imp.Alias != ref.To.Symbol().Name {
				own.splice(name, ref.To.Symbol().Name)
			}
			return nil
		}
		return m.carryImportOf(ref, imp, own, user)
	}
	if m.unlist(ref, written, own) {
		return nil
	}
	if err := m.checkAssignment(ref, own, user); err != nil {
		return err
	}
	qualifier, err := m.need(user, ref.To, ref)
	if qualifier != "" {
		m.qualify(own, facts.Span{Start: ref.At, End: ref.At}, qualifier, ref)
	}
	return err
}

// carryImportOf gives a piece the import by which its old file had a declaration.
func (m *moving) carryImportOf(ref graph.Reference, imp facts.Import, own, user *host) error {
	spelling, err := m.spell(user, ref.To)
	switch {
	case err == nil && spelling.Statement == "":
		own.splice(facts.Span{Start: ref.At, End: ref.At + len(ref.Name)}, ref.To.Symbol().Name)
	case imp.Alias == ref.To.Symbol().Name && m.hasImportOf(user, ref.To):
	case m.isDirect(own, imp, ref.To):
		statement, err := m.redirected(own, user, imp, ref)
		user.needs = append(user.needs, need{statement, own.isGuarded(imp)})
		return err
	default:
		delete(m.seen, place{ref.File, ref.At}) // it is carried as it is
	}
	return nil
}

// isDirect reports whether an import takes a relocated declaration from its own file or package.
func (m *moving) isDirect(own *host, imp facts.Import, d index.Decl) bool {
	if !m.isRelocated(d.File, d.Symbol().NameAt) {
		return false
	}
	takesIt := imp.Name == d.Symbol().Name || isOwnDefault(m.host(d.File).doc, d.Symbol())
	leadsThere := own.hasPackages() || slices.Contains(m.linkOf(own, imp).Files, d.File)
	return takesIt && leadsThere
}

func (m *moving) linkOf(own *host, imp facts.Import) graph.Link {
	for _, link := range m.graph.Imports(own.file) {
		if link.Import.Item == imp.Item {
			return link
		}
	}
	return graph.Link{From: own.file, Import: imp, External: true}
}

// redirectImport sees to an import that names a declaration.
func (m *moving) redirectImport(ref graph.Reference, own, user *host) error {
	imp, ok := importAt(own.doc, ref.At)
	home := m.homeOf(ref.To)
	switch {
	case !ok:
		return nil
	case user == home && imp.Flags&facts.Unbound != 0:
		m.exposed[ref.To] = true
		own.redirects = append(own.redirects, redirect{imp, ""})
		return nil
	case user == home:
		own.redirects = append(own.redirects, redirect{imp, ""})
		return nil
	case !m.isDirect(own, imp, ref.To):
		m.passOnThrough(m.linkOf(own, imp), ref)
		return nil
	}
	statement, err := m.redirected(own, user, imp, ref)
	own.redirects = append(own.redirects, redirect{imp, statement})
	return err
}

// redirected returns the statement that takes from its new place what imp took, or
// "" if none is needed.
func (m *moving) redirected(own, user *host, imp facts.Import, ref graph.Reference) (string, error) {
	importer := user.willBe()
	if imp.Alias != ref.To.Symbol().Name {
		importer.Package = "?" // the alias needs an import in any package
	}
	spelling, err := m.spellFrom(importer, user, ref.To)
	parsed := own.doc.ParseImports(spelling.Statement)
	if err != nil || len(parsed) == 0 {
		return "", err
	}
	home, written := m.homeOf(ref.To), parsed[0].Path
	if retarget := own.rules().Retarget; retarget != nil && !own.hasPackages() {
		if alike, ok := retarget(convention.Retargeting{Written: imp.Path, Importer: user.Path, From: ref.To.File.Path, To: home.Path}); ok {
			written = alike
		} else if !strings.HasPrefix(imp.Path, ".") {
			m.leave("changed, imports that went by a package's name", own.file, imp.Item.Start)
		}
	}
	if m.pieceAt(ref.To.File, ref.To.Symbol().NameAt) != nil {
		m.exposed[ref.To] = true
	}
	m.addEdge(user, home, ref, imp.Flags)
	statement, ok := withPath(own.doc, imp, written)
	if !ok {
		return spelling.Statement, nil
	}
	return statement, nil
}

// qualifierBefore returns the names and separators that lead up to an offset.
func qualifierBefore(doc *rewrite.Document, at int) facts.Span {
	start := doc.LineStart(at)
	found := regexp.MustCompile(`\\?(?:[\pL\pN_$]+(?:\.|::|\\))*$`).FindStringIndex(doc.Text[start:at])
	return facts.Span{Start: start + found[0], End: at}
}

// requalify sees to a use through a module or a package.
func (m *moving) requalify(ref graph.Reference, own, user *host) error {
	at, rules := qualifierBefore(own.doc, ref.At), own.rules()
	isRelocated := m.isRelocated(ref.To.File, ref.To.Symbol().NameAt)
	root, hasImport := importOf(own.doc, facts.Ref{Name: word.FindString(own.doc.Bytes(at)), At: at.Start})
	switch {
	case own.doc.Conventions().Imports.ModulesOnly && !hasImport:
		return nil // an embedded field, which has the name of its type
	case !isRelocated && !own.hasPackages() && hasImport && m.homeOf(ref.To) != user:
		return nil // the import is carried
	case isRelocated && !own.hasPackages() && m.isThroughAnother(own, at, ref):
		return nil
	case at.Empty() || own.doc.CodeAt(at.Start-1) == '.':
		m.leave("not changed, uses through the old module", ref.File, ref.At)
		return nil
	}
	m.seen[place{ref.File, at.Start}] = true
	if rules.Separator != "" {
		importer := user.willBe()
		importer.Package = "?"
		spelling, err := m.spellFrom(importer, user, ref.To)
		if parsed := own.doc.ParseImports(spelling.Statement); len(parsed) > 0 {
			lead := rules.Root
			if _, inImport := own.doc.ImportStartingOn(own.doc.WholeLines(at)); inImport {
				lead = ""
			}
			own.splice(at, lead+parsed[0].Path+rules.Separator)
		}
		if m.pieceAt(ref.To.File, ref.To.Symbol().NameAt) != nil && m.homeOf(ref.To) != user {
			m.exposed[ref.To] = true
		}
		return err
	}
	if user != own && !isRelocated && root.Alias != "" && m.homeOf(ref.To).Package != user.Package && own.hasPackages() {
		delete(m.seen, place{ref.File, at.Start}) // it keeps its alias
		return nil
	}
	if err := m.checkAssignment(ref, own, user); err != nil {
		return err
	}
	qualifier, err := m.need(user, ref.To, ref)
	m.qualify(own, at, qualifier, ref)
	return err
}

// qualify puts another qualifier before a name, unless a variable would hide it.
func (m *moving) qualify(own *host, at facts.Span, qualifier string, ref graph.Reference) {
	first := facts.Ref{Name: word.FindString(qualifier + ref.Name), At: ref.At, Expr: &facts.Expr{Op: facts.Name}}
	if _, isHidden := localOf(own.doc, first); isHidden {
		m.leave("changed, but a variable hides "+first.Name, ref.File, ref.At)
	}
	own.splice(at, qualifier)
}

// isThroughAnother reports whether a qualifier names another module than the
// declaration's, which goes on passing it on.
func (m *moving) isThroughAnother(own *host, qualifier facts.Span, ref graph.Reference) bool {
	names := word.FindAllString(own.doc.Bytes(qualifier), -1)
	if len(names) == 0 {
		return false
	}
	if imp, ok := importOf(own.doc, facts.Ref{Name: names[0], At: qualifier.Start}); ok && len(names) == 1 && imp.Flags&facts.Rooted == 0 {
		link := m.linkOf(own, imp)
		m.passOnThrough(link, ref)
		leadsElsewhere := len(link.Files) > 0 && !slices.Contains(link.Files, ref.To.File)
		return leadsElsewhere || ref.Name != ref.To.Symbol().Name
	}
	module := path.Base(own.doc.Conventions().Files.ModuleOf(ref.To.File.Path))
	return names[len(names)-1] != module && slices.ContainsFunc(m.graph.Importers(ref.To.File), func(link graph.Link) bool {
		takesIt := link.Import.Name == ref.Name || link.Import.Name == facts.All
		return takesIt && link.Import.Flags&facts.Reexported != 0 && link.From != ref.File && link.Import.Scope.Empty()
	})
}

var assignment = regexp.MustCompile(`^\s*(=[^=>]|[-+*/|&?]+=|\+\+|--)`)

// checkAssignment refuses to part a variable from the code that assigns to it, where
// an import gives only its value.
func (m *moving) checkAssignment(ref graph.Reference, own, user *host) error {
	home, s := m.homeOf(ref.To), ref.To.Symbol()
	if !own.rules().CopiesValues || home == user || !s.Kind.IsValue() {
		return nil
	}
	source := m.host(ref.To.File).doc
	for _, use := range source.Deep().Detail.Refs {
		if _, isLocal := localOf(source, use); use.Name == s.Name && isBare(use) && !isLocal && assignment.MatchString(source.Code()[use.At+len(use.Name):]) {
			if m.hostAt(ref.To.File, use.At) != home || source.Conventions().Types.Unenforced {
				return refuse("%s:%d assigns to %s, which an import cannot share; move all that uses it in one batch", ref.To.File.Path, source.LineAt(use.At), s.Name)
			}
		}
	}
	if assignment.MatchString(own.doc.Code()[ref.At+len(ref.Name):]) {
		m.leave("changed, but assigns to what is now imported", ref.File, ref.At)
	}
	return nil
}

// isGuarded reports whether an import is for types alone by the block that it stands in.
func (h *host) isGuarded(imp facts.Import) bool {
	return imp.Flags&facts.TypeOnly != 0 && h.rules().ForTypes != nil
}
