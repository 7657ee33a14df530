package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"
)

func dependenciesCommand() *cobra.Command {
	var binary string
	var sample int
	cmd := &cobra.Command{
		Use:   "dependencies REPO",
		Short: "Compare impact with a repository's dependencies and without them",
		Long: `Compare impact with a repository's dependencies and without them. They must be
installed. "Without" is a clone of REPO, which has no ignored folders, with the
caches of Go and Cargo and any Python environment out of sight.

For a sample of functions and methods it sums the references in each direction,
and the processor time of a warm call, each being the median of three. Whether
the exact ones are right is for bench accuracy to say. REPO is not changed.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := newProduct(binary, args[0])
			if err != nil {
				return err
			}
			defer p.close()
			return compareDependencies(cmd.OutOrStdout(), p, sample)
		},
	}
	cmd.Flags().StringVar(&binary, "binary", thisCheckout, "the program to measure; . is the checkout")
	cmd.Flags().IntVar(&sample, "sample", 100, "functions and methods to ask about")
	return cmd
}

func compareDependencies(out io.Writer, with *product, sample int) error {
	bare := &product{binary: with.binary, repo: filepath.Join(with.scratch, "clone"), scratch: with.scratch}
	if _, err := git(with.scratch, "clone", "--quiet", "--shared", with.repo, bare.repo); err != nil {
		return err
	}
	without := func(args ...string) *exec.Cmd {
		cmd := bare.command(args...)
		for _, name := range []string{"GOROOT", "GOMODCACHE", "CARGO_HOME", "VIRTUAL_ENV"} {
			cmd.Env = append(cmd.Env, name+"="+os.DevNull)
		}
		return cmd
	}
	functions, err := bare.sampleFunctions(sample)
	if err != nil {
		return err
	}
	rows := [][]string{{filepath.Base(with.repo), "exact", "with", "possible", "with", "time", "with", "times", "at worst"}}
	for _, direction := range []string{"in", "out"} {
		var before, after impactSum
		worst := 0.0
		for _, f := range functions {
			args := []string{"impact", f.target(), "--direction", direction}
			first, err := before.add(without, args)
			if err != nil {
				return err
			}
			second, err := after.add(with.command, args)
			if err != nil {
				return err
			}
			worst = max(worst, second.Seconds()/first.Seconds())
		}
		calls := time.Duration(len(functions))
		rows = append(rows, []string{
			direction, strconv.Itoa(before.exact), strconv.Itoa(after.exact), strconv.Itoa(before.possible), strconv.Itoa(after.possible),
			millis(before.cpu / calls), millis(after.cpu / calls), ratio(after.cpu, before.cpu), strconv.FormatFloat(worst, 'f', 2, 64),
		})
	}
	return printTable(out, rows)
}

// An impactSum adds up the references to the project's own symbols in several replies.
type impactSum struct {
	exact, possible int
	cpu             time.Duration
}

// add returns the time of one warm call. The first, which it counts, warms the rest.
func (s *impactSum) add(command func(...string) *exec.Cmd, args []string) (time.Duration, error) {
	var reply struct {
		References []struct{ Evidence, Dependency string }
		Possible   int
	}
	data, err := command(append(args, "--json", "--budget", "0")...).Output()
	if err == nil {
		err = json.Unmarshal(data, &reply)
	}
	for _, r := range reply.References {
		if r.Evidence == "exact" && r.Dependency == "" {
			s.exact++
		}
	}
	runs := make(measures, 3)
	for i := 0; i < len(runs) && err == nil; i++ {
		runs[i], err = timed(command(args...))
	}
	s.possible, s.cpu = s.possible+reply.Possible, s.cpu+runs.median().cpu
	return runs.median().cpu, err
}
