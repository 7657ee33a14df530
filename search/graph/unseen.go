package graph

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/index/worktree"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph/bind"
)

// unseen says where references may be that the search could not find.
func (s *search) unseen() []string {
	var notes []string
	symbol := s.target.Symbol()
	if len(s.unread) > 0 {
		notes = append(notes, "could not read "+listFiles(sortedFiles(s.unread)))
	}
	if len(s.partial) > 0 {
		notes = append(notes, "only partly scanned: "+listFiles(sortedFiles(s.partial)))
	}
	var skipped []*index.File
	for _, f := range s.snap.Files() {
		if f.Skipped != "" && !strings.HasPrefix(f.Skipped, worktree.InnerLink) && familyOf(f) == s.rules.Family && s.mayReach(f) {
			skipped = append(skipped, f)
		}
	}
	if len(skipped) > 0 && !symbol.Has(facts.Nested) {
		notes = append(notes, "not indexed: "+listFiles(skipped))
	}
	if linked := s.Linked(s.target); len(linked) > 0 {
		notes = append(notes, "also named in unscanned code: "+listFiles(linked))
	}
	if name := symbol.ShortName(); symbol.Kind.IsCallable() && (strings.ContainsAny(name, "+*/<>%&|^[(") || strings.HasSuffix(name, "-") || strings.HasSuffix(name, "==")) {
		return append(notes, "uses that are written as an operator")
	}
	if _, isMember := s.binder.Owner(s.target); !isMember && !symbol.IsQualified() || !symbol.Kind.IsCallable() ||
		symbol.Kind == facts.Constructor || symbol.Has(facts.Static) {
		return notes
	}
	if slices.Contains(strings.Fields(s.rules.Protocol), symbol.ShortName()) {
		notes = append(notes, fmt.Sprintf("library code may call any method named %s", symbol.ShortName()))
	} else if bases := s.binder.OutsideBases(s.target); len(bases) > 0 && symbol.Has(facts.Exported) {
		if bases[0] == "" {
			bases[0] = "a base that could not be found"
		}
		notes = append(notes, fmt.Sprintf("it may override a member of %s, outside the tree", bases[0]))
	}
	return notes
}

// Linked returns the files that have d's name and are built with it, but are not
// scanned, as assembly is. One that cannot be read counts.
func (g *Graph) Linked(d index.Decl) []*index.File {
	rules, name := bind.Rules(d.File), d.Symbol().ShortName()
	if rules.Linked == "" || d.Symbol().Has(facts.Nested|facts.FileLocal) {
		return nil
	}
	dir := path.Dir(d.File.Path)
	files := g.snap.Mentioning(name)
	if rules.Packages { // Go's assembler writes pkg·Name, which the index takes for one word
		files = g.snap.Under(dir)
	}
	var linked []*index.File
	for _, f := range files {
		if !scan.Among(strings.ToLower(path.Ext(f.Path)), rules.Linked) || rules.Packages && path.Dir(f.Path) != dir {
			continue
		}
		if source, err := g.snap.Source(f); err != nil || len(words.Offsets(strings.ReplaceAll(source.Text, "·", " "), name)) > 0 {
			linked = append(linked, f)
		}
	}
	return linked
}

// familyOf is also right for a file that was skipped, and so has no language.
func familyOf(f *index.File) string {
	if language := lexers.Detect(f.Path, nil); language != nil {
		return language.Binding.Family
	}
	return ""
}
