package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"code-mcp/index/worktree"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// maxSampledFiles bounds the work of sampling a very large tree.
const maxSampledFiles = 1000

// A function is a sampled function or method.
type function struct {
	facts.Symbol
	path string
	text string // of its span
}

func (f function) target() string { return fmt.Sprintf("%s:%d", f.path, f.Line) }

// sampleFunctions draws up to n functions and methods. Every run on one tree
// draws the same.
func (p *product) sampleFunctions(n int) ([]function, error) {
	repo, err := p.open()
	if err != nil {
		return nil, err
	}
	settings, err := repo.Config()
	if err != nil {
		return nil, err
	}
	files, err := worktree.NewLister(repo.Root, settings.Project.Exclude, settings.Project.Include).List(context.Background())
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(f worktree.Entry) bool { return lexers.Detect(f.Path, nil) == nil })
	var all []function
	for _, file := range draw(files, maxSampledFiles) {
		source, err := repo.Read(file.Path)
		if err != nil {
			continue // the index skips it too
		}
		for _, symbol := range source.Facts().Symbols {
			if symbol.Kind == facts.Function || symbol.Kind == facts.Method {
				all = append(all, function{symbol, source.Path, source.Text[symbol.Start:symbol.End]})
			}
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no functions", p.repo)
	}
	return draw(all, n), nil
}

// draw shuffles items, the same way every time, and returns the first n.
func draw[T any](items []T, n int) []T {
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(n, len(items))]
}
