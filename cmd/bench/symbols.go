package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"
)

// A symbolScore is what scripts/symbols.mjs says of one language's outlines.
type symbolScore struct {
	Language             string
	Offered, Files       int // all its files, and those that tree-sitter parses
	Wanted, Found, Exact int // tree-sitter's declarations
	Listed, Real         int // the product's
	Notes                []string
}

func symbolsCommand() *cobra.Command {
	var s scoring
	cmd := &cobra.Command{
		Use:   "symbols REPO...",
		Short: "Compare the outline of every file with tree-sitter's",
		Long: `Compare the outline of every file that tree-sitter parses without error.

A symbol is not real if it is a call or lies in a comment. Needs Node 20, and
installs its packages into the user's cache on first use. REPO is not changed.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, repos []string) error {
			rows := [][]string{{"repository", "language", "files", "symbols", "found", "exact span", "real"}}
			err := s.each(cmd, repos, func(repo string, answer answerer) error {
				scores, err := scoreSymbols(repo, answer)
				for _, score := range scores {
					for _, note := range score.Notes {
						s.note("%s", note)
					}
					rows = append(rows, []string{
						filepath.Base(repo), score.Language, fmt.Sprintf("%d of %d", score.Files, score.Offered), strconv.Itoa(score.Wanted),
						share(score.Found, score.Wanted), share(score.Exact, score.Wanted), share(score.Real, score.Listed),
					})
				}
				return err
			})
			if err != nil {
				return err
			}
			return printTable(cmd.OutOrStdout(), rows)
		},
	}
	s.addFlags(cmd)
	return cmd
}

func scoreSymbols(repo string, answer answerer) (scores []symbolScore, err error) {
	paths, err := ownFiles(repo)
	if err != nil {
		return nil, err
	}
	byPath, err := outlinesByPath(answer, paths)
	if err != nil {
		return nil, err
	}
	files := make([]outline, len(paths))
	for i, path := range paths {
		files[i] = outline{path, byPath[path].Symbols} // a file that it skips has none
	}
	input, err := json.Marshal(files)
	if err != nil {
		return nil, err
	}
	tools, err := openToolbox()
	if err != nil {
		return nil, err
	}
	script, err := tools.node("symbols.mjs", repo)
	if err != nil {
		return nil, err
	}
	out, err := output(script, string(input))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(out, &scores)
	return scores, err
}
