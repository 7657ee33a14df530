package refactor

// An example that a test runs has the names of the file that it stands in.

import (
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

func (m *moving) examplesOf(language *lexers.Language) *examples {
	if m.examples[language] == nil {
		m.examples[language] = examplesIn(m.snapshot, language)
	}
	return m.examples[language]
}

// mendSessions has a host's examples import the names that they had from old, and lack now.
func (m *moving) mendSessions(h, old *host) error {
	examples, doc := m.examplesOf(old.doc.Language), h.Current()
	if !examples.isSetUp(examples.rules.Runner.OfComments) {
		return nil
	}
	session := examples.session(doc.Text)
	var splices []rewrite.Splice
	for _, docstring := range doc.Deep().Detail.Strings {
		for _, ref := range refsIn(session, docstring) {
			_, isLocal := localOf(session, ref)
			if !isBare(ref) || isLocal || !binds(old.doc, ref.Name) || binds(doc, ref.Name) || bindsAbove(session, ref, docstring) {
				continue
			}
			first := doc.LineStart(session.NextCode(docstring.Start))
			prompt, statement := examples.prompt.FindString(doc.Text[first:]), m.importFor(h, old, ref.Name)
			if prompt == "" || statement == "" {
				m.left.leaveAt(m.workspace, "examples that need an import", h.Draft, ref.At)
			} else if s := doc.Inserting(first, prompt+statement+"\n"); !slices.Contains(splices, s) {
				splices = append(splices, s)
			}
		}
	}
	if len(splices) == 0 {
		return nil
	}
	return h.add(doc.Apply(splices...))
}

func binds(doc *rewrite.Document, name string) bool {
	imp, isImported := importOf(doc, facts.Ref{Name: name, At: -1})
	return isImported && loadsAtOnce(imp) || isDeclaredIn(doc, name)
}

// bindsAbove reports whether a docstring's own examples have bound a name by the time of its use.
func bindsAbove(session *rewrite.Document, ref facts.Ref, docstring facts.Span) bool {
	isAbove := func(at int) bool { return docstring.Start <= at && at < session.LineStart(ref.At) }
	return slices.ContainsFunc(session.Symbols(), func(s facts.Symbol) bool { return s.Name == ref.Name && isAbove(s.NameAt) }) ||
		slices.ContainsFunc(session.Deep().Imports, func(imp facts.Import) bool { return imp.Alias == ref.Name && isAbove(imp.Item.Start) })
}

// importFor returns the statement by which a host gets what a name meant in old, or "".
func (m *moving) importFor(h, old *host, name string) string {
	if i := slices.IndexFunc(old.doc.Symbols(), func(s facts.Symbol) bool { return s.Name == name }); i >= 0 {
		spelling, _ := m.spell(h, index.Decl{File: old.file, Facts: m.snapshot.Facts(old.file), Index: i})
		return spelling.Statement
	}
	imp, _ := importOf(old.doc, facts.Ref{Name: name, At: -1})
	if statement, ok := m.statementFrom(h, m.linkOf(old, imp)); ok {
		return statement
	}
	return ""
}
