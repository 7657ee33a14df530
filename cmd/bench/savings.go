package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"code-mcp/internal/tokens"
	"code-mcp/pack"
)

func savingsCommand() *cobra.Command {
	var binary string
	var sample sampling
	cmd := &cobra.Command{
		Use:   "savings REPO",
		Short: "Compare the tokens of slice and pack with those of reading the file",
		Long: `Compare the tokens of slice and pack with those of reading the file.

It counts what a model is sent over MCP, in o200k tokens, for functions of four
lines or more. A pack that answers read_file saves nothing. It also gives the
standing cost of the tools and the instructions. REPO is not changed.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if sample.size < 1 {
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
	sample.addFlags(cmd, 60, "functions")
	return cmd
}

func savings(out io.Writer, p *product, sample sampling) error {
	functions, err := longFunctions(p, sample)
	if err != nil {
		return err
	}
	server, err := p.serve()
	if err != nil {
		return err
	}
	defer server.close()
	if err := printStandingCost(out, server); err != nil {
		return err
	}
	rows := [][]string{{"saving", "functions", "median", "mean", "worst", "read_file", "cut short"}}
	for _, tool := range []string{"slice_symbol", "pack"} {
		var s saving
		for _, f := range functions {
			reply, err := server.call(tool, arguments{"target": f.file.target(f.symbol)})
			if err != nil {
				return err
			}
			source, err := os.ReadFile(filepath.Join(p.repo, f.file.Path))
			if err != nil {
				return err
			}
			s.add(reply, string(source), f.symbol)
		}
		rows = append(rows, s.row(tool))
	}
	return printTable(out, rows)
}

// longFunctions draws functions of four lines or more from a sample of the files.
func longFunctions(p *product, sample sampling) ([]listed, error) {
	paths, err := trackedFiles(p.repo)
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !codeFile.MatchString(path) })
	files, err := outlines(p.answer, sampleOf(sampling{150, sample.seed}, paths, func(path string) string { return path }))
	if err != nil {
		return nil, err
	}
	functions := slices.DeleteFunc(allSymbols(files), func(s listed) bool {
		isFunction := s.Kind == "function" || s.Kind == "method"
		return !isFunction || s.EndLine-s.StartLine < 3
	})
	if len(functions) == 0 {
		return nil, fmt.Errorf("%s has no function of four lines", p.repo)
	}
	return sampleOf(sample, functions, listed.String), nil
}

// printStandingCost counts what a client puts before the model on every turn.
func printStandingCost(out io.Writer, server *session) error {
	list, err := exchange[struct {
		Tools []struct {
			Name        string          `json:"name"`
			Description string          `json:"description"`
			InputSchema json.RawMessage `json:"inputSchema"`
		}
	}](server, "tools/list", "{}")
	if err != nil {
		return err
	}
	var sent strings.Builder
	encoder := json.NewEncoder(&sent)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(list.Tools); err != nil {
		return err
	}
	cost := tokens.Count(sent.String()) + tokens.Count(server.instructions)
	_, err = fmt.Fprintf(out, "%d tools and the instructions cost %d tokens\n\n", len(list.Tools), cost)
	return err
}

// A saving sums up the replies of one tool.
type saving struct {
	percents []float64
	declined int
	cut      int // replies that save by leaving out some of the function
}

func (s *saving) add(reply, source string, function symbol) {
	if strings.HasPrefix(reply, pack.ReadFile+": ") {
		s.percents, s.declined = append(s.percents, 0), s.declined+1
		return
	}
	s.percents = append(s.percents, 100-100*float64(tokens.Count(reply))/float64(tokens.Count(source)))
	isMissing := func(line string) bool { return !strings.Contains(reply, strings.TrimSpace(line)) }
	if slices.ContainsFunc(strings.Split(source[function.StartByte:function.EndByte], "\n"), isMissing) {
		s.cut++
	}
}

func (s *saving) row(tool string) []string {
	sum := 0.0
	for _, percent := range s.percents {
		sum += percent
	}
	median, mean := medianOf(s.percents, func(percent float64) float64 { return percent }), sum/float64(len(s.percents))
	return []string{
		tool, strconv.Itoa(len(s.percents)), fmt.Sprintf("%.1f%%", median), fmt.Sprintf("%.1f%%", mean),
		fmt.Sprintf("%.1f%%", slices.Min(s.percents)), strconv.Itoa(s.declined), strconv.Itoa(s.cut),
	}
}
