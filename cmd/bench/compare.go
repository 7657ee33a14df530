package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
)

// A comparison asks two binaries the same, and prints where they differ.
type comparison struct {
	before, after string // the binaries
	sample        sampling
	only          []string
	moreFields    bool
	out           io.Writer
}

func compareCommand() *cobra.Command {
	var c comparison
	cmd := &cobra.Command{
		Use:   "compare OLD_BINARY NEW_BINARY REPO...",
		Short: "List the answers that differ between two binaries",
		Long: `List the answers that differ between two binaries, and fail if any does.

It compares the JSON of outline for every file, and of find, impact, pack and a
dry-run rename for a sample of symbols. The old binary's answers are kept in the
user's cache. NEW_BINARY may be ".", for this checkout: that is the cheapest,
since it starts no process. REPO is not changed.`,
		Example: "  bench compare ./released . ../corpus/* --only impact,edit",
		Args:    cobra.MinimumNArgs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, name := range c.only {
				if !slices.Contains(comparedTools(), name) {
					return fmt.Errorf("--only takes %v, not %q", comparedTools(), name)
				}
			}
			c.before, c.after, c.out = args[0], args[1], cmd.OutOrStdout()
			var failures []error
			for _, repo := range args[2:] {
				failures = append(failures, c.run(cmd.Context(), repo))
			}
			return errors.Join(failures...)
		},
	}
	c.sample.addFlags(cmd, 100, "symbols")
	cmd.Flags().StringSliceVar(&c.only, "only", comparedTools(), "the tools to compare")
	cmd.Flags().BoolVar(&c.moreFields, "more-fields", false, "let a new reply have more fields, and so cost more tokens")
	return cmd
}

func comparedTools() []string { return []string{"outline", "find", "impact", "pack", "edit"} }

func (c *comparison) run(ctx context.Context, repo string) error {
	binary, err := findProgram(c.before)
	if err != nil {
		return err
	}
	program, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	kept, err := openCache(repo, program)
	if err != nil {
		return err
	}
	return withAnswerer(ctx, binary, repo, func(uncached answerer) error {
		before := func(r request) ([]byte, error) {
			return kept.get(r.String(), func() ([]byte, error) { return uncached(r) })
		}
		return withAnswerer(ctx, c.after, repo, func(after answerer) error { return c.compare(repo, before, after) })
	})
}

func (c *comparison) compare(repo string, before, after answerer) error {
	requests, err := c.requests(repo, before)
	if err != nil {
		return err
	}
	name, differing := filepath.Base(repo), 0
	for _, r := range requests {
		was, wasErr := ask[jsonValue](before, r)
		is, isErr := ask[jsonValue](after, r)
		if err := errors.Join(wasErr, isErr); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if lines := (differ{c.moreFields}).replies(was, is); len(lines) > 0 {
			differing++
			c.print(name, r, lines)
		}
	}
	if _, err := fmt.Fprintf(c.out, "%s: %d of %d replies differ\n", name, differing, len(requests)); err != nil || differing == 0 {
		return err
	}
	return fmt.Errorf("%s: the binaries differ", name)
}

func (c *comparison) print(repo string, r request, lines []string) {
	const shown = 6
	if len(lines) > shown {
		lines = append(lines[:shown], fmt.Sprintf("+%d more", len(lines)-shown))
	}
	_, _ = fmt.Fprintf(c.out, "%s: %.200s\n", repo, r)
	for _, line := range lines {
		_, _ = fmt.Fprintf(c.out, "  %s\n", line)
	}
}

// requests draws the symbols from the old binary's outlines, so that the
// questions stay the same whatever the new one lists.
func (c *comparison) requests(repo string, before answerer) ([]request, error) {
	paths, err := trackedFiles(repo)
	if err != nil {
		return nil, err
	}
	files, err := outlines(before, paths)
	if err != nil {
		return nil, err
	}
	requests := outlineRequests(paths)
	for _, s := range sampleOf(c.sample, allSymbols(files), func(s listed) string { return s.String() + s.Name }) {
		target := s.file.target(s.symbol)
		requests = append(requests,
			request{"find", arguments{"query": s.shortName()}},
			request{"impact", arguments{"target": target, "possible": "true", "direction": "both"}},
			request{"pack", arguments{"target": target}},
			request{"edit", arguments{"target": target, "op": "rename", "text": s.shortName() + "Renamed", "dry_run": "true"}},
		)
	}
	return slices.DeleteFunc(requests, func(r request) bool { return !slices.Contains(c.only, r.command) }), nil
}
