package refactor

import (
	"regexp"
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// carryImports gives a piece's new file the imports of its old one that it uses.
func (m *moving) carryImports(p *piece) error {
	own := m.host(p.File)
	writer, hasFreeName := own.doc.Conventions().Imports, false
	used := map[string][]facts.Ref{}
	for _, ref := range refsIn(own.doc, p.Symbol().Span) {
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
	for _, link := range m.graph.Imports(p.File) {
		imp, uses := link.Import, used[writer.NameOf(link.Import)]
		if !imp.Scope.Empty() || imp.Flags&facts.Unbound != 0 || imp.Statement.End <= own.doc.Deep().Detail.Preamble {
			continue
		}
		if imp.Flags&facts.Rooted != 0 && slices.ContainsFunc(own.doc.Deep().Imports, func(other facts.Import) bool { return other.Path == imp.Alias }) {
			uses = slices.DeleteFunc(slices.Clone(uses), func(ref facts.Ref) bool { return !rewrite.IsWordAt(own.doc.Text, ref.At, imp.Path) })
		}
		opensNamespaces := own.hasPackages() && !writer.ModulesOnly
		mayBeNeeded := hasFreeName || opensNamespaces
		isWildcard := imp.Name == facts.All && imp.Flags&facts.Everywhere == 0 && mayBeNeeded && link.External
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
	ref := graph.Reference{File: p.File, At: p.Symbol().NameAt, Relation: facts.AsImport}
	if len(uses) > 0 {
		ref.At, ref.Relation = uses[0].At, uses[0].Relation
	}
	isConditional := own.doc.IndentAt(imp.Statement.Start) != "" && !own.isGuarded(imp) && !own.hasPackages()
	if isConditional {
		m.leave("not changed, names that are imported under a condition", p.File, ref.At)
		return nil
	}
	written, ok := m.pathFrom(user, link)
	statement, isWritten := withPath(own.doc, imp, written)
	if m.namesModule(link) {
		statement, isWritten = moduleStatement(own.doc, imp, written)
	}
	if !ok || !isWritten {
		return refuse("%s could not import %s, which %s uses", user.Path, imp.Path, p.Symbol().Name)
	}
	for _, file := range link.Files {
		if m.host(file) == user && !own.hasPackages() {
			m.leave("not changed, names that were imported from this file", p.File, ref.At)
			return nil
		}
		if len(uses) == 0 {
			m.addEdge(user, m.host(file), ref, imp.Flags)
		}
		for _, use := range uses {
			ref.At, ref.Relation = use.At, use.Relation
			m.addEdge(user, m.host(file), ref, imp.Flags)
		}
	}
	user.needs = append(user.needs, need{statement, own.isGuarded(imp)})
	return nil
}
