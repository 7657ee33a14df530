package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"code-mcp/internal/tokens"
	"code-mcp/pack"
)

func savingsCommand() *cobra.Command {
	var binary string
	var sample int
	cmd := &cobra.Command{
		Use:   "savings REPO",
		Short: "Compare the tokens of slice and pack with those of reading the file",
		Long: `Compare the tokens of slice and pack with those of reading the file.

The costs are those that each reply states in its closing line. A pack that
answers read_file saves nothing. REPO is not changed.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if sample < 1 {
				return errors.New("--sample must be 1 or more")
			}
			p, err := newProduct(binary, args[0])
			if err != nil {
				return err
			}
			defer p.close()
			return savings(cmd.OutOrStdout(), p, sample)
		},
	}
	cmd.Flags().StringVar(&binary, "binary", thisCheckout, "the program to measure; . builds the checkout")
	cmd.Flags().IntVar(&sample, "sample", 40, "how many functions to ask about")
	return cmd
}

func savings(out io.Writer, p *product, sample int) error {
	if _, err := timed(p.command("index")); err != nil {
		return err
	}
	functions, err := p.sampleFunctions(sample)
	if err != nil {
		return err
	}
	rows := [][]string{{"saving", "functions", "median", "mean", "worst", "read_file"}}
	for _, tool := range []string{"slice", "pack"} {
		var saved []float64
		sum, declined := 0.0, 0
		for _, f := range functions {
			text, err := p.command(tool, f.target()).Output()
			if err != nil {
				return fmt.Errorf("%s %s: %w", tool, f.target(), err)
			}
			percent := 0.0
			if strings.HasPrefix(string(text), pack.ReadFile+": ") {
				declined++
			} else if percent, err = statedSaving(string(text)); err != nil {
				return fmt.Errorf("%s %s: %w", tool, f.target(), err)
			}
			saved, sum = append(saved, percent), sum+percent
		}
		rows = append(rows, []string{
			tool, strconv.Itoa(len(saved)), fmt.Sprintf("%.1f%%", medianOf(saved, func(percent float64) float64 { return percent })),
			fmt.Sprintf("%.1f%%", sum/float64(len(saved))), fmt.Sprintf("%.1f%%", slices.Min(saved)), strconv.Itoa(declined),
		})
	}
	return printTable(out, rows)
}

// statedSaving returns the percentage that a reply's closing line says it
// saves, and fails if that line is not true of the reply.
func statedSaving(text string) (float64, error) {
	var spent, file int
	closing := text[strings.LastIndexByte(text, '[')+1:]
	if _, err := fmt.Sscanf(closing, "%d tokens; file %d]", &spent, &file); err != nil {
		return 0, fmt.Errorf("no closing cost line: %w", err)
	}
	if counted := tokens.Count(text); counted != spent {
		return 0, fmt.Errorf("the reply says %d tokens, and has %d", spent, counted)
	}
	return 100 - 100*float64(spent)/float64(file), nil
}
