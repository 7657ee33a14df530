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

// carryImports gives a piece's new file the imports of its old one that it uses.
func (m *moving) carryImports(p *piece) error {
	own := m.host(p.File)
	writer, hasFreeName := own.doc.Conventions().Imports, false
	used, listed := map[string][]facts.Ref{}, []string{}
	for _, ref := range refsIn(own.doc, p.Symbol().Span) {
		if m.isListedByPiece(p.File, ref.At, ref.Flags, ref.Relation) {
			if binds(own.doc, ref.Name) {
				listed = append(listed, ref.Name)
			}
			continue
		}
		if _, isLocal := localOf(own.doc, ref); isLocal || m.seen[place{p.File, ref.At}] {
			continue
		}
		_, isImported := importOf(own.doc, ref)
		mayStartPath := isImported && own.rules().Separator != "" && !own.doc.Conventions().Imports.ModulesOnly
		if isBare(ref) || mayStartPath {
			used[ref.Name] = append(used[ref.Name], ref)
			isUnknown := writer.IsBuiltin == nil || !writer.IsBuiltin(ref.Name)
			isFree := !isImported && isUnknown && !own.doc.Language.InLibrary(ref.Name)
			hasFreeName = hasFreeName || isFree
		}
	}
	if err := m.takeFromOld(own, p, listed, true); err != nil { // a checker wants to see what is listed
		return err
	}
	for _, link := range m.before.importsOf(p.File) {
		imp, uses := link.Import, used[writer.NameOf(link.Import)]
		if !imp.Scope.Empty() || imp.Flags&facts.Unbound != 0 || imp.Statement.End <= own.doc.Deep().Detail.Preamble {
			continue
		}
		if imp.Flags&facts.Rooted != 0 && slices.ContainsFunc(own.doc.Deep().Imports, func(other facts.Import) bool { return other.Path == imp.Alias }) {
			uses = slices.DeleteFunc(slices.Clone(uses), func(ref facts.Ref) bool { return !rewrite.IsWordAt(own.doc.Text, ref.At, imp.Path) })
		}
		opensNamespaces := own.hasPackages() && !writer.ModulesOnly
		mayBeNeeded := hasFreeName || opensNamespaces
		isWildcard := imp.Name == facts.All && imp.Flags&facts.Everywhere == 0 && mayBeNeeded && (link.External || m.opensType(link, used))
		isUnnamed := imp.Flags&facts.Reexported == 0 && imp.Name != facts.All && writer.WorksUnnamed != nil && writer.WorksUnnamed(imp, "", own.doc.Bytes(p.Symbol().Span)) && link.External
		if len(uses) == 0 && !isWildcard && !isUnnamed && !m.isNamedInComment(p, writer.NameOf(imp)) {
			continue
		}
		if err := m.carry(own, p, link, uses); err != nil {
			return err
		}
	}
	return nil
}

// opensType reports whether an import of everything is that of a type, one of whose members is used.
func (m *moving) opensType(link graph.Link, used map[string][]facts.Ref) bool {
	owner := strings.TrimPrefix(path.Ext("."+link.Import.Path), ".")
	return m.host(link.From).hasPackages() && slices.ContainsFunc(m.snapshot.Declaring(owner), func(f *index.File) bool {
		return slices.ContainsFunc(m.snapshot.Facts(f).Symbols, func(s facts.Symbol) bool { return s.OwnerName() == owner && used[s.ShortName()] != nil })
	})
}

// isNamedInComment reports whether a piece's comments link to a name, or give it as a type.
func (m *moving) isNamedInComment(p *piece, name string) bool {
	doc := m.host(p.File).doc
	if name == "" || !m.host(p.File).hasPackages() || doc.Conventions().Imports.ModulesOnly {
		return false
	}
	return regexp.MustCompile(`(?m)^\s*(/\*\*|\*).*@\w+\s+(\S*[|<])?` + regexp.QuoteMeta(name) + `\b`).MatchString(doc.Bytes(p.Symbol().Span))
}

func (m *moving) carry(own *host, p *piece, link graph.Link, uses []facts.Ref) error {
	imp, user := link.Import, p.to
	at := p.Symbol().NameAt
	if len(uses) > 0 {
		at = uses[0].At
	}
	if own.doc.IndentAt(imp.Statement.Start) != "" && !own.hasPackages() {
		if hasOtherBranch(own.doc, imp) && own.rules().Gather != nil {
			return m.takeFromOld(own, p, []string{imp.Alias}, own.isGuarded(imp))
		} else if !own.isGuarded(imp) {
			m.leave("not changed, names that are imported under a condition", p.File, at)
			return nil
		}
	}
	statement, ok := m.statementFrom(user, link)
	if !ok {
		return refuse("%s could not import %s, which %s uses", user.Path, imp.Path, p.Symbol().Name)
	}
	for _, file := range link.Files {
		if m.host(file) == user && !own.hasPackages() {
			m.leave("not changed, names that were imported from this file", p.File, at)
			return nil
		}
	}
	for _, d := range m.relocated() { // an import of a member names the type's package too
		if tail := "." + d.Symbol().Name + "."; own.hasPackages() {
			statement = strings.Replace(statement, " "+d.Facts.Package+tail, " "+m.homeOf(d).Package+tail, 1)
		}
	}
	user.needs = append(user.needs, need{statement, own.isGuarded(imp)})
	return nil
}

// statementFrom returns the statement that gives a host what an import gives its own file.
func (m *moving) statementFrom(user *host, link graph.Link) (string, bool) {
	spell := withPath
	if namesModule(m.snapshot, link) {
		spell = moduleStatement
	}
	written, ok := m.pathFrom(user, link)
	statement, isWritten := spell(m.host(link.From).doc, link.Import, written)
	return statement, ok && isWritten
}

// hasOtherBranch reports whether the name of an import in a block is also bound elsewhere.
func hasOtherBranch(doc *rewrite.Document, imp facts.Import) bool {
	return slices.ContainsFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Name == imp.Alias }) ||
		slices.ContainsFunc(doc.Deep().Imports, func(other facts.Import) bool {
			return other.Alias == imp.Alias && other.Item != imp.Item && other.Scope.Empty()
		})
}

// takeFromOld has a piece import some names from its old file, which must keep them.
func (m *moving) takeFromOld(own *host, p *piece, names []string, forTypes bool) error {
	var statements []string
	for _, name := range names {
		wanted := convention.Wanted{Importer: p.to.willBe(), Declarer: own.willBe(), Symbol: &facts.Symbol{Name: name}, Read: m.workspace.Read}
		spelling, ok := own.doc.Conventions().Imports.Spell(wanted)
		if !ok {
			return refuse("%s could not import %s from %s", p.to.Path, name, own.Path)
		}
		statements = append(statements, spelling.Statement)
	}
	if len(names) > 0 {
		own.offered, p.to.needs = append(own.offered, names...), append(p.to.needs, need{own.rules().Gather(p.to.Path, statements), forTypes})
	}
	return nil
}
