package graph

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/index/worktree"
	"code-mcp/lexers"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph/bind"
)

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
	return notes
}

// skipped returns the files that could use the target and are not in the index.
func (s *search) skipped() []*index.File {
	if s.target.Symbol().Has(facts.Nested) {
		return nil
	}
	var skipped []*index.File
	for _, f := range s.snap.Files() {
		if f.Skipped == "" || strings.HasPrefix(f.Skipped, worktree.InnerLink) {
			continue
		}
		if familyOf(f) == s.language.Family && s.mayReach(f) {
			skipped = append(skipped, f)
		}
	}
	return skipped
}

// unnamedCallers says who may call the target without writing its name in the
// tree, or gives "".
func (s *search) unnamedCallers() string {
	symbol := s.target.Symbol()
	name := symbol.ShortName()
	if !symbol.Kind.IsCallable() {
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
	if s.language.Library.InProtocol(name) {
		return "library code may call any method named " + name
	}
	if bases := s.binder.OutsideBases(s.target); len(bases) > 0 && symbol.Has(facts.Exported) {
		return fmt.Sprintf("it may override a member of %s, outside the tree", cmp.Or(bases[0], "a base that could not be found"))
	}
	return ""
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

// familyOf is also right for a file that was skipped, and so has no language.
func familyOf(f *index.File) string { return lexers.Detect(f.Path, nil).Binding().Family }
