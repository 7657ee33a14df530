package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// maxSampledFiles bounds the work of sampling a very large tree.
const maxSampledFiles = 2000

// A function is a sampled function or method.
type function struct {
	facts.Symbol
	path string
	text string // of its span
}

func (f function) target() string { return fmt.Sprintf("%s:%d", f.path, f.Line) }

// sampleFunctions draws up to n functions and methods from the index, which
// must have been built. Every run on one tree draws the same.
func (p *product) sampleFunctions(n int) ([]function, error) {
	repo, err := index.Open(p.repo)
	if err != nil {
		return nil, err
	}
	snap, ok := repo.Stored()
	if !ok {
		return nil, errors.New("the index cannot be read: is the binary from this checkout?")
	}
	defer snap.Close()

	files := slices.DeleteFunc(slices.Clone(snap.Files()), func(f *index.File) bool { return f.Symbols == 0 })
	var all []index.Decl
	for _, file := range draw(files, maxSampledFiles) {
		declared := snap.Facts(file)
		for i, symbol := range declared.Symbols {
			if symbol.Kind == facts.Function || symbol.Kind == facts.Method {
				all = append(all, index.Decl{File: file, Facts: declared, Index: i})
			}
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no functions", p.repo)
	}
	var sample []function
	for _, decl := range draw(all, n) {
		source, err := snap.Source(decl.File)
		if err != nil {
			return nil, err
		}
		symbol := decl.Symbol()
		sample = append(sample, function{*symbol, decl.File.Path, source.Text[symbol.Start:symbol.End]})
	}
	return sample, nil
}

// draw shuffles items, the same way every time, and returns the first n.
func draw[T any](items []T, n int) []T {
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(n, len(items))]
}
