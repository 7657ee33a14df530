package main

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

func moveCommand() *cobra.Command {
	return refactorCommand("move", "Move sampled symbols and files", (*product).sampleMoves, 40)
}

func signatureCommand() *cobra.Command {
	return refactorCommand("signature", "Change the parameters of sampled functions", (*product).sampleSignatures, 40)
}

// A sampledSymbol is one symbol of a file.
type sampledSymbol struct {
	*index.Source
	*facts.Symbol
	target     string
	isDictated func() bool
}

// sampleSources reads a draw of the source files that pass, of those whose paths start so.
func (p *product) sampleSources(under string, pass func(*lexers.Language, string) bool) (sources []*index.Source, err error) {
	repo, err := p.open()
	if err != nil {
		return nil, err
	}
	files, err := worktree.NewLister(repo.Root, nil, nil).List(context.Background())
	files = slices.DeleteFunc(files, func(f worktree.Entry) bool {
		language := lexers.Detect(f.Path, nil)
		return language == nil || !pass(language, f.Path) || !strings.HasPrefix(f.Path, under)
	})
	for _, file := range draw(files, maxSampledFiles) {
		if source, err := repo.Read(file.Path); err == nil { // the index skips the others too
			sources = append(sources, source)
		}
	}
	return sources, err
}

// sampleSymbols shuffles the symbols outside of tests that pass.
func (p *product) sampleSymbols(under string, pass func(sampledSymbol) bool) ([]sampledSymbol, error) {
	sources, err := p.sampleSources(under, func(l *lexers.Language, path string) bool { return l.Conventions.Move != nil && !lexers.IsTest(path) })
	if err != nil {
		return nil, err
	}
	var all []sampledSymbol
	own := ownMembers{}
	for _, source := range sources {
		for i := range source.Deep().Symbols {
			s := sampledSymbol{source, &source.Deep().Symbols[i], source.Path + ":" + locate.Name(source.Deep(), i), own.read(source, source.Deep().Symbols, i)}
			if s.Kind.IsIdentifier() && !s.Has(facts.Test) && pass(s) {
				all = append(all, s)
			}
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no such symbols", p.repo)
	}
	return draw(all, len(all)), nil
}

// sampleMoves sends, of every four top-level symbols, two to a new file beside their
// own and one to a file in a new folder. Of the fourth it moves the whole file: to a
// new folder, or to a new name where its folder is its package.
func (p *product) sampleMoves(under string) (edits []trialEdit, err error) {
	symbols, err := p.sampleSymbols(under, func(s sampledSymbol) bool {
		isInBlock := s.Language.Conventions.Move.Package == nil && strings.IndexAny(s.Text[textfile.LineStart(s.Text, s.Head):], " \t") == 0
		return s.Parent < 0 && !isInBlock && !s.IsQualified() && !s.Has(facts.Reopens)
	})
	for i, s := range symbols {
		e := trialEdit{Target: s.target, Op: "move", kind: s.Kind}
		folder, name, fresh := path.Dir(s.Path), fmt.Sprintf("moved%d", i)+path.Ext(s.Path), fmt.Sprintf("part%d", i)
		switch {
		case s.Language.Conventions.Files.IsNamedAfter(s.Path, s.Symbol):
			e.Text = path.Join(folder, fresh, path.Base(s.Path))
		case i%4 < 2:
			e.Text = path.Join(folder, name)
		case i%4 == 2:
			e.Text = path.Join(folder, fresh, name)
		case s.Language.Conventions.Imports.ModulesOnly:
			e.Target, e.Text = s.Path, path.Join(folder, name)
		default:
			e.Target, e.Text = s.Path, path.Join(folder, fresh, path.Base(s.Path))
		}
		edits = append(edits, e)
	}
	return edits, err
}

// extraParameters has a new parameter in each language, and an argument for it.
var extraParameters = map[string][2]string{
	"go": {"_extra bool", "true"}, "python": {"_extra", "True"}, "typescript": {"_extra: boolean", "true"}, "tsx": {"_extra: boolean", "true"},
	"javascript": {"_extra", "true"}, "java": {"char _extra", "'x'"}, "kotlin": {"_extra: Char", "'x'"}, "csharp": {"char _extra", "'x'"},
	"php": {"$_extra", "true"}, "rust": {"_extra: bool", "true"},
}

// sampleSignatures swaps the first two parameters of every other function that allows
// it. The rest get a new first one.
func (p *product) sampleSignatures(under string) (edits []trialEdit, err error) {
	symbols, err := p.sampleSymbols(under, func(s sampledSymbol) bool {
		return s.Kind.IsCallable() && !s.Has(facts.Accessor) && s.Deep().Detail.ParamsOf(s.Symbol) != nil && extraParameters[s.Language.Name][0] != ""
	})
	for i, s := range symbols {
		var items []string
		first, canSwap, isNamed := 0, len(s.Params) > 1, true
		for n, item := range s.Deep().Detail.ParamsOf(s.Symbol).Items {
			items = append(items, s.Text[item.Start:item.End])
			hasName := item.Index < 0 || !item.Name.Empty()
			isNamed = isNamed && hasName
			isSelf := n == 0 && item.Index < 0 && !item.Name.Empty()
			if isReceiver := isSelf || strings.HasPrefix(items[n], "this "); isReceiver {
				first = 1
			} else if n < first+2 {
				sharesType := s.Language.Conventions.Signature.SharedTypes && item.Span == item.Name
				canSwap = canSwap && item.Index >= 0 && !s.Params[item.Index].Optional && !s.Params[item.Index].Variadic && !sharesType
			}
		}
		e, extra := trialEdit{Target: s.target, Op: "signature", kind: s.Kind}, extraParameters[s.Language.Name]
		if takesWhatItLikes := s.ShortName() == "__call__" || s.ShortName() == "__new__"; !takesWhatItLikes {
			e.isDictated = s.isDictated
		}
		switch {
		case i%2 == 1 && canSwap && len(items) > first+1, !isNamed && canSwap:
			items[first], items[first+1] = items[first+1], items[first]
		default:
			for n := range items {
				if !isNamed {
					items[n] = "_ " + items[n]
				}
			}
			items, e.Fill = slices.Insert(items, first, extra[0]), "_extra="+extra[1]
		}
		e.Text = strings.Join(items, ", ")
		edits = append(edits, e)
	}
	return edits, err
}
