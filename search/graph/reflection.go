package graph

// This file finds the code by which a program reaches its symbols without naming them.

import (
	"path"
	"regexp"
	"slices"
	"sync"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// A Match is a place in some code.
type Match struct {
	File   *index.File
	Source *index.Source
	At     int
}

// Matching returns the first match of a regular expression in each file of a language's
// code, outside of comments and strings. Only the files are read that have one of its words.
func (g *Graph) Matching(language *lexers.Language, pattern string) []Match {
	if known, ok := g.matches[pattern]; ok {
		return known
	}
	candidates := map[*index.File]bool{}
	for _, word := range regexp.MustCompile(`\\?\w+`).FindAllString(pattern, -1) {
		if word = regexp.MustCompile(`^\\.`).ReplaceAllString(word, ""); len(word) >= len("dir") {
			for _, f := range g.snap.Mentioning(word) {
				candidates[f] = true
			}
		}
	}
	var matches []Match
	code := regexp.MustCompile(pattern)
	for _, f := range sortedFiles(candidates) {
		source, err := g.snap.Source(f)
		if err != nil || !source.Language.SharesNamesWith(language) {
			continue // the snapshot has noted the error
		}
		found := code.FindAllStringIndex(source.Text, -1)
		if i := slices.IndexFunc(found, func(at []int) bool {
			detail := source.Deep().Detail
			return spanAt(detail.Strings, at[0]).Empty() && spanAt(detail.Comments, at[0]).Empty()
		}); i >= 0 {
			matches = append(matches, Match{f, source, found[i][0]})
		}
	}
	g.matches[pattern] = matches
	return matches
}

// ModuleHolders returns the files that use as a value a module which offers the top-level
// symbol d. If there are any, an unknown receiver may be that module.
func (g *Graph) ModuleHolders(d index.Decl) (holders []*index.File) {
	files := []*index.File{d.File}
	for next := 0; next < len(files); next++ {
		module := path.Base(lexers.Named(d.File.Language).Conventions.Files.ModuleOf(files[next].Path))
		for _, link := range g.Importers(files[next]) {
			name := link.Import.Name
			if name == d.Symbol().Name || name == facts.All {
				if !slices.Contains(files, link.From) && !link.From.Test {
					files = append(files, link.From)
				}
			} else if (name == "" || name == module) && g.usesWhole(link) {
				holders = append(holders, link.From)
			}
		}
	}
	return holders
}

// namesMember is what follows a value in a.b, and in getattr(a, "b").
var namesMember = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\.[^_]|\._[^_]|\.__(?:file|name|doc|version|all)__|,\s*["']\w+["']\s*[,)])`)
})

// usesWhole reports whether a file uses the name of an import other than for a member that it names.
func (g *Graph) usesWhole(link Link) bool {
	source, err := g.snap.Source(link.From)
	return err != nil || slices.ContainsFunc(source.Deep().Detail.Refs, func(ref facts.Ref) bool {
		end := ref.At + len(ref.Name)
		isNamed := ref.Name == link.Import.Alias && ref.Expr.Op == facts.Name || ref.Name == path.Ext("." + link.Import.Path)[1:] && ref.Expr.Op == facts.Member
		return isNamed && ref.Relation == facts.AsValue && !namesMember().MatchString(source.Text[end:])
	})
}
