package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// A place is a line of a file, relative to the repository.
type place struct {
	Path string
	Line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// A definition is a function, method or type as a real parser sees it.
type definition struct {
	place
	Name    string
	EndLine int
	Method  bool
	// Uses are the lines that a type checker resolves to it, and Unsure those
	// with its name that the checker could not resolve.
	Uses, Unsure []place
}

// A truth is what the language's own tools say about a repository.
type truth struct {
	Files       []string // those that were judged
	Definitions []*definition
}

// An accuracy run compares this checkout's packages with each truth.
type accuracy struct {
	snap    *index.Snapshot
	sample  int
	verbose io.Writer
}

func accuracyCommand() *cobra.Command {
	a := accuracy{verbose: io.Discard}
	var verbose bool
	var python string
	cmd := &cobra.Command{
		Use:   "accuracy REPO",
		Short: "Compare symbols and references with those of real parsers and type checkers",
		Long: `Compare symbols and references with those of real parsers and type checkers.

Go is checked against go/parser and go/types. Python's symbols are checked
against ast, and its references against jedi if the interpreter has it.
Recall is the mean over the sampled functions. REPO is not changed.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if verbose {
				a.verbose = cmd.ErrOrStderr()
			}
			return a.run(cmd.Context(), cmd.OutOrStdout(), args[0], python)
		},
	}
	cmd.Flags().IntVar(&a.sample, "sample", 100, "how many functions, and how many methods, to ask about")
	cmd.Flags().StringVar(&python, "python", "python3", "the interpreter to ask")
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "list every difference")
	return cmd
}

func (a *accuracy) run(ctx context.Context, out io.Writer, dir, python string) error {
	home, err := os.MkdirTemp("", "code-mcp-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(home) }()
	if err := os.Setenv("CODE_MCP_HOME", home); err != nil {
		return err
	}
	repo, err := index.Open(dir)
	if err != nil {
		return err
	}
	if a.snap, err = repo.Refresh(ctx, index.Options{}); err != nil {
		return err
	}
	defer a.snap.Close()

	pythonTruth, err := askPython(python, repo.Root, a.paths("python"), a.sample)
	if err != nil {
		return err
	}
	truths := map[string]truth{"go": askGo(repo.Root, a.paths("go")), "python": pythonTruth}
	symbols := [][]string{{"symbols", "checked", "found", "same last line"}}
	references := [][]string{{"references to", "checked", "uses", "exact precision", "exact recall", "with possible"}}
	for _, language := range slices.Sorted(maps.Keys(truths)) {
		t := truths[language]
		if len(t.Definitions) == 0 {
			continue
		}
		symbols = append(symbols, append([]string{language}, a.symbols(t)...))
		for _, kind := range []string{"functions", "methods"} {
			if row, err := a.references(ctx, t, kind == "methods"); err != nil {
				return err
			} else if row != nil {
				references = append(references, append([]string{language + " " + kind}, row...))
			}
		}
	}
	if len(symbols) == 1 {
		return errors.New("the repository has no Go or Python to check")
	}
	return errors.Join(printTable(out, symbols), printTable(out, references))
}

func (a *accuracy) paths(language string) []string {
	var paths []string
	for _, f := range a.snap.Files() {
		if f.Language == language && f.Skipped == "" {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func (a *accuracy) find(d *definition) (index.Decl, bool) {
	f := a.snap.File(d.Path)
	stored := a.snap.Facts(f)
	i := slices.IndexFunc(stored.Symbols, func(s facts.Symbol) bool { return s.Line == d.Line && s.ShortName() == d.Name })
	return index.Decl{File: f, Facts: stored, Index: i}, i >= 0
}

func (a *accuracy) note(what string, at place, d *definition) {
	_, _ = fmt.Fprintf(a.verbose, "%s %s -> %s %s\n", what, at, d.place, d.Name)
}

func (a *accuracy) symbols(t truth) []string {
	found, whole := 0.0, 0.0
	for _, d := range t.Definitions {
		switch decl, ok := a.find(d); {
		case !ok:
			a.note("no symbol", d.place, d)
		case decl.Symbol().EndLine != d.EndLine:
			a.note("other end", d.place, d)
			found++
		default:
			found, whole = found+1, whole+1
		}
	}
	n := len(t.Definitions)
	return []string{strconv.Itoa(n), share(found, n), share(whole, n)}
}

func share(part float64, whole int) string {
	return fmt.Sprintf("%.2f%%", 100*part/float64(max(whole, 1)))
}

// references returns nil if the truth has no uses of this kind.
func (a *accuracy) references(ctx context.Context, t truth, methods bool) ([]string, error) {
	used := slices.DeleteFunc(slices.Clone(t.Definitions), func(d *definition) bool { return len(d.Uses) == 0 || d.Method != methods })
	used = draw(used, a.sample)
	var uses, claimed int
	var right, exactRecall, anyRecall float64
	for _, d := range used {
		exact, err := a.users(ctx, t, d)
		if err != nil {
			return nil, err
		}
		wanted := slices.Compact(d.Uses)
		for _, use := range wanted {
			isExact, listed := exact[use]
			switch part := 1 / float64(len(wanted)); {
			case isExact:
				right, claimed, exactRecall, anyRecall = right+1, claimed+1, exactRecall+part, anyRecall+part
			case listed:
				a.note("only possible", use, d)
				anyRecall += part
			default:
				a.note("missed", use, d)
			}
		}
		for use, isExact := range exact {
			if isExact && !slices.Contains(wanted, use) && !slices.Contains(d.Unsure, use) {
				a.note("false", use, d)
				claimed++
			}
		}
		uses += len(wanted)
	}
	if len(used) == 0 {
		return nil, nil
	}
	return []string{strconv.Itoa(len(used)), strconv.Itoa(uses), share(right, claimed), share(exactRecall, len(used)), share(anyRecall, len(used))}, nil
}

// users returns the judged lines that we say use d, and whether exactly.
func (a *accuracy) users(ctx context.Context, t truth, d *definition) (map[place]bool, error) {
	decl, ok := a.find(d)
	if !ok {
		return nil, nil
	}
	usage, err := graph.New(a.snap).Users(ctx, decl)
	exact := map[place]bool{}
	for _, r := range usage.Refs {
		if at := (place{r.File.Path, r.Line}); r.Relation <= facts.AsType && slices.Contains(t.Files, at.Path) {
			exact[at] = exact[at] || r.Exact
		}
	}
	return exact, err
}
