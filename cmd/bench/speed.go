package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
)

func speedCommand() *cobra.Command {
	var binary string
	var runs, sample int
	cmd := &cobra.Command{
		Use:   "speed REPO",
		Short: "Time a cold index beside ctags -R, and warm queries beside rg -nw",
		Long: `Time a cold index beside ctags -R, and warm queries beside rg -nw.

Needs Universal Ctags and ripgrep. Every figure is a median, and the programs
take turns, so that a busy machine slows them alike. REPO is not changed.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if runs < 1 || sample < 1 {
				return errors.New("--runs and --sample must be 1 or more")
			}
			p, err := newProduct(binary, args[0])
			if err != nil {
				return err
			}
			defer p.close()
			if err := coldIndex(cmd.OutOrStdout(), p, runs); err != nil {
				return err
			}
			return warm(cmd.OutOrStdout(), p, sample)
		},
	}
	cmd.Flags().StringVar(&binary, "binary", thisCheckout, "the program to time; . builds the checkout")
	cmd.Flags().IntVar(&runs, "runs", 5, "how many cold indexes to time")
	cmd.Flags().IntVar(&sample, "sample", 20, "how many functions to ask about")
	return cmd
}

// coldIndex leaves the index built.
func coldIndex(out io.Writer, p *product, runs int) error {
	var ours, theirs measures
	tags := filepath.Join(p.scratch, "tags")
	for range runs {
		if err := errors.Join(os.RemoveAll(p.home()), os.RemoveAll(tags)); err != nil {
			return err
		}
		peer, err := timed(p.peer("ctags", "-R", "-f", tags, "."))
		if err != nil {
			return err
		}
		own, err := timed(p.command("index"))
		if err != nil {
			return err
		}
		ours, theirs = append(ours, own), append(theirs, peer)
	}
	ctags := theirs.median()
	row := func(label string, m measure, output string) []string {
		return []string{label, millis(m.wall), ratio(m.wall, ctags.wall), millis(m.cpu), megabytes(m.peakBytes), megabytes(diskBytes(output))}
	}
	return printTable(out, [][]string{
		{fmt.Sprintf("cold, %d runs", runs), "wall", "x ctags", "CPU", "memory", "on disk"},
		row("ctags -R", ctags, tags),
		row("index", ours.median(), p.home()),
	})
}

// timings are those of one query through both doors.
type timings struct {
	cli, mcp measures
	failures []error
}

func warm(out io.Writer, p *product, sample int) error {
	functions, err := p.sampleFunctions(sample)
	if err != nil {
		return err
	}
	server, err := p.serve()
	if err != nil {
		return err
	}
	defer server.close()
	if _, err := server.timed("index", map[string]string{}); err != nil {
		return err
	}
	queries := warmQueries()
	times := make([]timings, len(queries))
	var grep measures
	for _, f := range functions {
		peer, err := timed(p.peer("rg", "-nwF", "--", f.ShortName(), "."))
		if err != nil {
			return err
		}
		grep = append(grep, peer)
		for i, q := range queries {
			cli, cliErr := timed(p.command(q.on(f).commandLine()...))
			mcp, mcpErr := server.timed(q.on(f).tool().MCPName(), q.arguments(f))
			times[i].add(cli, mcp, errors.Join(cliErr, mcpErr))
		}
	}
	return reportWarm(out, queries, times, grep)
}

func (t *timings) add(cli, mcp measure, err error) {
	if err != nil {
		t.failures = append(t.failures, err)
		return
	}
	t.cli, t.mcp = append(t.cli, cli), append(t.mcp, mcp)
}

// reportWarm prints the table, and returns an error if a query failed.
func reportWarm(out io.Writer, queries []query, times []timings, grep measures) error {
	rg := grep.median()
	rows := [][]string{
		{fmt.Sprintf("warm, %d functions", len(grep)), "CLI", "x rg", "CPU", "MCP", "x rg"},
		{"rg -nw NAME", millis(rg.wall), ratio(rg.wall, rg.wall), millis(rg.cpu), "-", "-"},
	}
	var failures []error
	for i, t := range times {
		label := queries[i].label
		if len(t.failures) > 0 {
			failures = append(failures, fmt.Errorf("%s: %d failed and are left out; the first: %.400v", label, len(t.failures), t.failures[0]))
		}
		if cli, mcp := t.cli.median(), t.mcp.median(); len(t.cli) > 0 {
			rows = append(rows, []string{label, millis(cli.wall), ratio(cli.wall, rg.wall), millis(cli.cpu), millis(mcp.wall), ratio(mcp.wall, rg.wall)})
		}
	}
	return errors.Join(append(failures, printTable(out, rows))...)
}

func printTable(out io.Writer, rows [][]string) error {
	table := tabwriter.NewWriter(out, 10, 0, 2, ' ', 0)
	for _, row := range append(rows, nil) {
		if _, err := fmt.Fprintln(table, strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}

func millis(d time.Duration) string   { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
func ratio(a, b time.Duration) string { return fmt.Sprintf("%.2f", a.Seconds()/b.Seconds()) }

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// diskBytes returns the size of a file, or of all the files in a folder.
func diskBytes(path string) (total int64) {
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			total += info.Size()
		}
		return nil
	})
	return total
}
