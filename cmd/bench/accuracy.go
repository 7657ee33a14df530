package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

func accuracyCommand() *cobra.Command {
	var s scoring
	var j judge
	cmd := &cobra.Command{
		Use:   "accuracy REPO...",
		Short: "Compare symbols and references with those of a compiler or a language server",
		Long: `Compare symbols and references with those of a compiler or a language server,
in each repository's main language. Recall is the mean over the sampled symbols.

The compilers judge functions and methods: go/types, TypeScript's (which needs
Node 20), javac, and Python's ast, with jedi if the interpreter has it.

The servers (see bench servers) also judge types and fields, and also C, C++,
C#, Dart, Kotlin, PHP and Rust. A reference is false only if its definition
leads elsewhere; comments, imports, declarations and what the server cannot
resolve count neither way. They work offline on a copy, without the project's
dependencies. C and C++ are configured with CMake, which runs the project's
build scripts.

Ruby is judged by running its tests in REPO: a line uses the method that it
called. Only lines that ran count, and one that could call several is known to
call only those that it did.

"Empty" is the share of used symbols for which impact lists nothing, and
"unlisted" of those that outline lacks. REPO is not changed.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, repos []string) error {
			return s.each(cmd, repos, func(repo string, answer answerer) error {
				return (&accuracy{scoring: &s, answer: answer}).run(cmd.OutOrStdout(), repo, j)
			})
		},
	}
	s.addFlags(cmd)
	j.sample.addFlags(cmd, 150, "symbols of each kind")
	cmd.Flags().BoolVar(&j.server, "server", false, "ask a language server")
	cmd.Flags().StringVar(&j.python, "python", "python3", "the interpreter to ask")
	cmd.Flags().StringVar(&j.tests, "ruby-tests", "", "a glob of the tests to run and trace")
	cmd.Flags().StringArrayVar(&j.cmake, "cmake", nil, "an option for CMake")
	return cmd
}

// An accuracy run compares the answers about one repository with the truth.
type accuracy struct {
	*scoring
	answer   answerer
	truth    truth
	outlines map[string]outline
}

func (a *accuracy) run(out io.Writer, repo string, j judge) error {
	paths, err := ownFiles(repo)
	if err != nil {
		return err
	}
	language, paths := j.mainLanguage(paths)
	if language == "" {
		return fmt.Errorf("it has no file in %s", strings.Join(j.languages(), ", "))
	}
	if a.truth, err = j.ask(repo, language, paths); err != nil {
		return err
	}
	if len(a.truth.Definitions) == 0 {
		return errors.New("the judge found no symbol")
	}
	if a.outlines, err = outlinesByPath(a.answer, paths); err != nil {
		return err
	}
	title := fmt.Sprintf("%s (%s)", filepath.Base(repo), language)
	if a.truth.Definitions[0].EndLine > 0 {
		if err := printTable(out, [][]string{{title, "checked", "found", "same last line"}, a.symbols()}); err != nil {
			return err
		}
	}
	rows := [][]string{{title, "checked", "uses", "exact precision", "exact recall", "with possible", "empty", "unlisted"}}
	for _, group := range []string{"functions", "methods", "types", "fields"} {
		used := slices.DeleteFunc(slices.Clone(a.truth.Definitions), func(d *definition) bool { return len(d.Uses) == 0 || d.Group != group })
		var score referenceScore
		for _, d := range sampleOf(j.sample, used, (*definition).String) {
			if err := a.references(d, &score); err != nil {
				return err
			}
		}
		if score.symbols > 0 {
			rows = append(rows, score.row(group))
		}
	}
	return printTable(out, rows)
}

// find returns the innermost listed symbol of d's name around its declaration.
func (a *accuracy) find(d *definition) (listed, bool) {
	for _, at := range append([]place{d.place}, d.Redeclared...) {
		file := a.outlines[at.Path]
		for _, s := range slices.Backward(file.Symbols) {
			if s.shortName() == d.Name && s.StartLine <= at.Line && at.Line <= s.EndLine {
				return listed{s, &file}, true
			}
		}
	}
	return listed{}, false
}

func (a *accuracy) differs(how string, at place, d *definition) {
	a.note("%s %s -> %s %s", how, at, d.place, d.Name)
}

func (a *accuracy) symbols() []string {
	found, whole := 0, 0
	for _, d := range a.truth.Definitions {
		switch s, ok := a.find(d); {
		case !ok || s.Line != d.Line:
			a.differs("no symbol", d.place, d)
		case s.EndLine != d.EndLine:
			a.differs("other end", d.place, d)
			found++
		default:
			found, whole = found+1, whole+1
		}
	}
	n := len(a.truth.Definitions)
	return []string{"symbols", strconv.Itoa(n), share(found, n), share(whole, n)}
}

// A referenceScore sums up the answers about one group of symbols.
type referenceScore struct {
	symbols, empty, unlisted int
	uses, right, wrong       int     // lines
	exactRecall, anyRecall   float64 // summed over the symbols
}

func (s referenceScore) row(group string) []string {
	return []string{
		group, strconv.Itoa(s.symbols), strconv.Itoa(s.uses), share(s.right, s.right+s.wrong),
		share(s.exactRecall, s.symbols), share(s.anyRecall, s.symbols), share(s.empty, s.symbols), share(s.unlisted, s.symbols),
	}
}

func (a *accuracy) references(d *definition, score *referenceScore) error {
	wanted := map[place]bool{}
	for _, use := range d.Uses {
		wanted[use] = true
	}
	score.symbols++
	score.uses += len(wanted)
	s, ok := a.find(d)
	if !ok {
		a.differs("no symbol", d.place, d)
		score.unlisted++
		return nil
	}
	exact, err := a.users(s)
	if len(exact) == 0 {
		score.empty++
	}
	part := 1 / float64(len(wanted))
	for use := range wanted {
		switch isExact, isListed := exact[use]; {
		case isExact:
			score.right++
			score.exactRecall += part
			score.anyRecall += part
		case isListed:
			a.differs("only possible", use, d)
			score.anyRecall += part
		default:
			a.differs("missed", use, d)
		}
	}
	for use, isExact := range exact {
		if isExact && !wanted[use] && a.truth.refutes(d, use) {
			a.differs("false", use, d)
			score.wrong++
		}
	}
	return err
}

// users returns the lines that impact says use a symbol, and whether exactly.
func (a *accuracy) users(s listed) (map[place]bool, error) {
	reply, err := ask[struct {
		References []struct {
			place
			Relation, Evidence string
		}
	}](a.answer, request{"impact", arguments{"target": s.file.target(s.symbol), "possible": "true", "depth": "1"}})
	exact := map[place]bool{}
	for _, r := range reply.References {
		if r.Relation != "import" && r.Relation != "overrides" {
			exact[r.place] = exact[r.place] || r.Evidence == "exact"
		}
	}
	return exact, err
}
