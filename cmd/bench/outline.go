package main

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// An outline is as much of a file's JSON as the benchmarks read.
type outline struct {
	Path    string
	Symbols []symbol
}

type symbol struct {
	Name, Kind string
	Line       int
	StartLine  int `json:"start_line"`
	EndLine    int `json:"end_line"`
	StartByte  int `json:"start_byte"`
	EndByte    int `json:"end_byte"`
}

func (s symbol) shortName() string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

// outlineRequests cover the files, as many at once as still get their importers.
func outlineRequests(paths []string) (requests []request) {
	for batch := range slices.Chunk(paths, 20) {
		requests = append(requests, request{"outline", arguments{"target": severalTargets(batch)}})
	}
	return requests
}

func outlines(answer answerer, paths []string) (files []outline, err error) {
	for _, r := range outlineRequests(paths) {
		reply, err := ask[struct{ Files []outline }](answer, r)
		if err != nil {
			return nil, err
		}
		files = append(files, reply.Files...)
	}
	return files, nil
}

func outlinesByPath(answer answerer, paths []string) (map[string]outline, error) {
	files, err := outlines(answer, paths)
	byPath := map[string]outline{}
	for _, file := range files {
		byPath[file.Path] = file
	}
	return byPath, err
}

// target names one of the file's symbols: by its line, unless others share that.
func (o outline) target(s symbol) string {
	onLine, namesakes, ordinal := 0, 0, 0
	for _, other := range o.Symbols {
		if other.Line == s.Line {
			onLine++
		}
		if other.Name == s.Name {
			namesakes++
		}
		if other == s {
			ordinal = namesakes
		}
	}
	if onLine == 1 {
		return fmt.Sprintf("%s:%d", o.Path, s.Line)
	}
	return fmt.Sprintf("%s:%s@%d", o.Path, s.Name, ordinal)
}

// A listed symbol is one with its file.
type listed struct {
	symbol
	file *outline
}

func (l listed) String() string { return fmt.Sprintf("%s:%d", l.file.Path, l.Line) }

func allSymbols(files []outline) (all []listed) {
	for i := range files {
		for _, s := range files[i].Symbols {
			all = append(all, listed{s, &files[i]})
		}
	}
	return all
}

// A sampling draws items by a hash of the seed and their names. So a sample
// holds every smaller one, and barely changes when the items do.
type sampling struct {
	size int
	seed string
}

func (s *sampling) addFlags(cmd *cobra.Command, size int, what string) {
	cmd.Flags().IntVar(&s.size, "sample", size, "how many "+what+" to ask about")
	cmd.Flags().StringVar(&s.seed, "seed", "", "any text, to draw another sample")
}

func sampleOf[T any](s sampling, items []T, name func(T) string) []T {
	type ranked struct {
		rank string
		item T
	}
	all := make([]ranked, len(items))
	for i, item := range items {
		rank := sha1.Sum([]byte(s.seed + name(item)))
		all[i] = ranked{string(rank[:]), item}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	var drawn []T
	for _, r := range all[:min(max(s.size, 0), len(all))] {
		drawn = append(drawn, r.item)
	}
	return drawn
}
