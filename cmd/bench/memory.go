package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

func memoryCommand() *cobra.Command {
	var binary string
	cmd := &cobra.Command{
		Use:   "memory REPO CALLS",
		Short: "Give the peak memory and the CPU time of single calls",
		Long: `Give the peak memory and the CPU time of single calls.

CALLS has a line for each: a label, then the command and its arguments, with tabs
between. They run in order, each in a process of its own, and the first finds an
empty cache. The memory is the peak resident size. An edit that is no dry run
changes REPO.`,
		Example: "  bench memory kafka cmd/bench/tasks/kafka.tsv",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			calls, err := os.ReadFile(args[1])
			if err != nil {
				return err
			}
			p, err := newProduct(binary, args[0])
			if err != nil {
				return err
			}
			defer p.close()
			return peaks(cmd.OutOrStdout(), p, string(calls))
		},
	}
	cmd.Flags().StringVar(&binary, "binary", thisCheckout, "the program to measure; . builds the checkout")
	return cmd
}

func peaks(out io.Writer, p *product, calls string) error {
	rows := [][]string{{"call", "memory", "CPU"}}
	for line := range strings.Lines(calls) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		label, call, found := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if !found {
			return fmt.Errorf("%.60q: want a label and a command, with a tab between", line)
		}
		cost, err := timed(p.command(strings.Split(call, "\t")...))
		if err != nil {
			return err
		}
		rows = append(rows, []string{label, megabytes(cost.peakBytes), fmt.Sprintf("%.1f s", cost.cpu.Seconds())})
	}
	return printTable(out, rows)
}
