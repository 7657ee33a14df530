package graph

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/lexers"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph/bind"
)

const mayOverride = "it may override a member of "

// InProtocol starts the note on a method that the language calls by its name.
const InProtocol = "library code may call any method named "

func (s *search) noteUnseen(usage *Usage) {
	for _, note := range s.unseen() {
		if slices.Contains(usage.Unseen, note) {
			continue
		}
		if usage.Unseen = append(usage.Unseen, note); strings.HasPrefix(note, mayOverride) && !s.seemsToOverride(usage.Refs) {
			usage.remote = note
		}
	}
}

// seemsToOverride reports whether there is a sign that a method overrides one
// from outside the tree: it says so, it calls its namesake, or no production
// code calls it. Every method of a class with such a base could.
func (s *search) seemsToOverride(users []Reference) bool {
	symbol := s.target.Symbol()
	source, err := s.snap.Source(s.target.File)
	if err != nil || source.Facts() != s.target.Facts {
		return true
	}
	if len(s.Overridden(s.target)) > 0 {
		return false // it is known what it overrides
	}
	isMarked := len(words.Offsets(strings.ToLower(source.Text[symbol.Decorators:max(symbol.Decorators, symbol.NameAt)]), "override")) > 0
	isInTraitBlock := symbol.Parent >= 0 && s.language.Scopes.By == binding.ByPath && s.target.Facts.Symbols[symbol.Parent].Has(facts.Reopens)
	if isMarked || isInTraitBlock {
		return true
	}
	callsNamesake := slices.ContainsFunc(s.References(s.target.File, symbol.Span), func(ref Reference) bool {
		return ref.Name == symbol.ShortName() && ref.To.File == nil
	})
	return callsNamesake || !slices.ContainsFunc(users, func(ref Reference) bool { return !ref.File.Test && ref.Relation != facts.Overrides })
}

// unseen says where references may be that the search could not find.
func (s *search) unseen() []string {
	var notes []string
	for _, gap := range []struct {
		reason string
		files  []*index.File
	}{
		{"could not read ", sortedFiles(s.unread)},
		{"only partly scanned: ", sortedFiles(s.partial)},
		{"not indexed: ", s.skipped()},
		{"also named in unscanned code: ", s.Linked(s.target)},
	} {
		if len(gap.files) > 0 {
			notes = append(notes, gap.reason+listFiles(gap.files))
		}
	}
	if note := s.unnamedCallers(); note != "" {
		notes = append(notes, note)
	}
	if s.target.File.Installed() && s.snap.Dependencies().Exhausted() {
		notes = append(notes, fmt.Sprintf("what lies past %d files of dependencies", index.MaxDependencyFiles))
	}
	return notes
}

// unnamedCallers says who may call the target without writing its name in the
// tree, or gives "".
func (s *search) unnamedCallers() string {
	symbol := s.target.Symbol()
	name := symbol.ShortName()
	rules := lexers.Named(s.target.File.Language).Conventions.Rename
	if !symbol.Kind.IsCallable() && !s.isProperty(rules) {
		return ""
	}
	if strings.ContainsAny(name, "+*/<>%&|^[(") || strings.HasSuffix(name, "-") || strings.HasSuffix(name, "==") {
		return "uses that are written as an operator"
	}
	_, hasOwner := s.binder.Owner(s.target)
	isMember := hasOwner || symbol.IsQualified()
	if !isMember || symbol.Kind == facts.Constructor || symbol.Has(facts.Static) {
		return ""
	}
	if symbol.Kind.IsCallable() && s.language.Library.InProtocol(name) {
		return InProtocol + name
	}
	mayHaveIt := func(base string) bool {
		declaration := s.Declaration(s.target)
		declaration.Inherited = len(s.Overridden(s.target)) > 0
		return rules.MayOverride(declaration, base)
	}
	if s.target.File.Installed() || !slices.ContainsFunc(s.binder.OutsideBases(s.target), mayHaveIt) {
		return ""
	}
	overridden, unread := s.inheritedFromDependency()
	if overridden != "" {
		return "it overrides " + overridden + ", which its library may call"
	}
	if i := slices.IndexFunc(unread, mayHaveIt); i >= 0 {
		return mayOverride + cmp.Or(unread[i], "a base that could not be found") + ", outside the tree"
	}
	return ""
}

// isProperty reports whether the target is a field that overrides as a method does.
func (s *search) isProperty(rules convention.Rename) bool {
	if s.target.Symbol().Kind != facts.Field || rules.Property == "" {
		return false
	}
	d := s.Declaration(s.target)
	return regexp.MustCompile(rules.Property).MatchString(d.Source[d.Decorators:d.End])
}

// Declaration returns d as a language's conventions take it. It is empty if the
// file has changed, and the snapshot is then outdated.
func (g *Graph) Declaration(d index.Decl) convention.Declaration {
	source, err := g.snap.Source(d.File)
	if err != nil || d.Index >= len(source.Deep().Symbols) {
		return convention.Declaration{Symbol: &facts.Symbol{Parent: -1}, File: &facts.File{Detail: &facts.Detail{}}}
	}
	return convention.Declaration{Symbol: &source.Deep().Symbols[d.Index], Path: d.File.Path, Source: source.Text, File: source.Deep()}
}

// Linked returns the files that have d's name and are built with it, but are not
// scanned, as assembly is. One that cannot be read counts.
func (g *Graph) Linked(d index.Decl) []*index.File {
	language, name := bind.Semantics(d.File), d.Symbol().ShortName()
	if language.Linked.Extensions == "" || d.Symbol().Has(facts.Nested|facts.FileLocal) {
		return nil
	}
	files := g.snap.Mentioning(name)
	if language.Scopes.By == binding.ByFolder {
		files = slices.DeleteFunc(slices.Clone(g.snap.Under(path.Dir(d.File.Path))), func(f *index.File) bool { return !sameFolder(f, d.File) })
	}
	var linked []*index.File
	for _, f := range files {
		if !scan.Among(strings.ToLower(path.Ext(f.Path)), language.Linked.Extensions) {
			continue
		}
		if source, err := g.snap.Source(f); err != nil || len(words.Offsets(language.Linked.Words(source.Text), name)) > 0 {
			linked = append(linked, f)
		}
	}
	return linked
}
