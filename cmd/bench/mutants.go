package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/spf13/cobra"
)

// A survey says which conditions to switch off, and which tests should notice.
type survey struct {
	paths    []string // files, folders or FILE:LINE
	sample   int      // 0 for all
	seed     uint64
	packages []string
	run      string // which of their tests
	split    string // the tests whose subtests stand alone
}

func mutantsCommand() *cobra.Command {
	var s survey
	cmd := &cobra.Command{
		Use:   "mutants [FOLDER|FILE|FILE:LINE]...",
		Short: "Switch conditions off one at a time, and count those that a test misses",
		Long: `Switch conditions off one at a time, and count those that a test misses.

A condition is an operand of && or ||, or the whole test of an if or a case.
Switched off, an operand of && is true and any other is false. They are drawn
from the given code, by default the binder, the rename and the editor.

A survivor is "idle" if it decided nothing in any test, and "unchecked" if it
did and every test passed all the same. The checkout is not changed.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if s.sample < 0 {
				return errors.New("--sample must be 0 or more")
			}
			if s.paths = args; len(args) == 0 {
				s.paths = []string{"search/graph/bind", "search/graph/rename.go", "edit"}
			}
			return s.report(cmd.OutOrStdout())
		},
	}
	cmd.Flags().IntVar(&s.sample, "sample", 60, "how many conditions to draw; 0 for all")
	cmd.Flags().Uint64Var(&s.seed, "seed", 1, "another seed draws other conditions")
	cmd.Flags().StringSliceVar(&s.packages, "tests", []string{"./search/graph/...", "./edit/..."}, "the packages whose tests are run")
	cmd.Flags().StringVar(&s.run, "run", "^(Test|Fuzz|Example)", "run only the tests that match")
	cmd.Flags().StringVar(&s.split, "split", "^Test(Markers|Fixtures)$", "the tests of which only the subtests that meet a condition are run")
	return cmd
}

func (s survey) report(out io.Writer) error {
	work, err := os.MkdirTemp("", "mutants")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	conditions, overlay, err := instrument(s.paths, work)
	if err != nil {
		return err
	}
	tests, err := s.prepare(overlay, work)
	if err != nil {
		return err
	}
	drawn := s.draw(conditions)
	count := map[verdict]int{}
	for _, c := range drawn {
		v, err := try(tests, c.id)
		if err != nil {
			return err
		}
		if count[v]++; v == killed {
			continue
		}
		if _, err := fmt.Fprintf(out, "%s:%d: %s: %t for %.100s\n", c.path, c.line, v, c.off, c.text); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(out, "%d of %d fail a test (%d by hanging); %d idle, %d unchecked; drawn from %d with seed %d\n",
		count[killed]+count[hung], len(drawn), count[hung], count[idle], count[unchecked], len(conditions), s.seed)
	return err
}

// draw returns the sample, in the order of the source.
func (s survey) draw(conditions []condition) []condition {
	if s.sample == 0 || s.sample >= len(conditions) {
		return conditions
	}
	chosen := rand.New(rand.NewPCG(s.seed, 0)).Perm(len(conditions))[:s.sample]
	slices.Sort(chosen)
	drawn := make([]condition, len(chosen))
	for i, at := range chosen {
		drawn[i] = conditions[at]
	}
	return drawn
}
