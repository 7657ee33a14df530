package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// manyMatches is the number of lines from which replies are compared by size.
const manyMatches = 10

func grepCommand() *cobra.Command {
	var binary string
	var sample int
	cmd := &cobra.Command{
		Use:   "grep REPO...",
		Short: "Compare find --exact and --regex with ripgrep: lines, bytes and time",
		Long: `Compare find --exact and --regex with ripgrep: lines, bytes and time.

The patterns are made from each repository's own functions, the same on every
run. Lines and bytes are those of the whole answer, beside rg -n. Times are
medians, with the default budget. It fails if any pattern's lines differ.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, repos []string) error {
			first, err := newProduct(binary, repos[0])
			if err != nil {
				return err
			}
			defer first.close()
			var all []grepTrial
			for _, repo := range repos {
				trials, err := grepRepo(first.binary, repo, sample)
				if err != nil {
					return err
				}
				all = append(all, trials...)
			}
			return reportGrep(cmd.OutOrStdout(), all)
		},
	}
	cmd.Flags().StringVar(&binary, "binary", thisCheckout, "the program to measure; . builds the checkout")
	cmd.Flags().IntVar(&sample, "sample", 16, "how many patterns to try in each repository")
	return cmd
}

// A grepPattern is one search that both programs are given.
type grepPattern struct {
	text    string
	exact   bool
	hasWord bool // every match holds some literal word
}

// patternFor makes the i-th sort of pattern from a function.
func patternFor(i int, f function) grepPattern {
	name := f.ShortName()
	quoted := regexp.QuoteMeta(name)
	lines := strings.Split(strings.ReplaceAll(f.text, "\r", ""), "\n")
	line := []rune(strings.TrimSpace(lines[len(lines)/2]))
	phrase := cmp.Or(strings.TrimSpace(string(line[:min(len(line), 30)])), name)
	wordless := []string{`[A-Z]{5,}_[0-9]+`, `[0-9]+\.[0-9]+\.[0-9]+`, `^.{140,}$`, `[a-z]{18,}`}
	sorts := []grepPattern{
		{text: name, exact: true},
		{text: `\b` + quoted + `\(`},
		{text: phrase, exact: true},
		{text: "(?i)" + quoted},
		{text: strings.ToValidUTF8(name[len(name)/3:], ""), exact: true},
		{text: quoted + "|FIXME|deprecated"},
		{text: `^\s*\S.*` + quoted + `.*[;{:)]$`},
		{text: wordless[i/8%len(wordless)]},
	}
	p := sorts[i%len(sorts)]
	p.hasWord = !slices.Contains(wordless, p.text) && regexp.MustCompile(`\w{3}`).MatchString(p.text)
	return p
}

// A grepTrial is how both programs did on one pattern.
type grepTrial struct {
	grepPattern
	lines                int
	differing            []string // as path:line, that only one of them found
	ourBytes, theirBytes int
	ours, theirs         measure
}

func grepRepo(binary, repo string, sample int) (trials []grepTrial, err error) {
	p, err := newProduct(binary, repo)
	if err != nil {
		return nil, err
	}
	defer p.close()
	functions, err := p.sampleFunctions(sample)
	if err != nil {
		return nil, err
	}
	if _, err := timed(p.command("index")); err != nil {
		return nil, err
	}
	for i, f := range functions {
		trial, err := p.tryPattern(patternFor(i, f))
		if err != nil {
			return nil, err
		}
		trials = append(trials, trial)
	}
	return trials, nil
}

func (p *product) tryPattern(pattern grepPattern) (grepTrial, error) {
	ourMode, theirMode := "--regex", "--no-fixed-strings"
	if pattern.exact {
		ourMode, theirMode = "--exact", "--fixed-strings"
	}
	find := func(flags ...string) *exec.Cmd {
		return p.command(slices.Concat([]string{"find", ourMode}, flags, []string{"--", pattern.text})...)
	}
	rg := func(flags ...string) *exec.Cmd {
		return p.peer("rg", slices.Concat([]string{"-n", "--no-config", "--no-require-git", "--hidden", "--glob=!.git", theirMode}, flags, []string{"--", pattern.text})...)
	}
	ourText, err1 := answerOf(find("--budget=0"))
	theirText, err2 := answerOf(rg())
	ourJSON, err3 := answerOf(find("--budget=0", "--json"))
	theirLines, err4 := answerOf(rg("--null", "--crlf"))
	trial := grepTrial{grepPattern: pattern, ourBytes: len(ourText), theirBytes: len(theirText)}
	var ours, theirs measures
	for range 3 {
		own, ownErr := timed(find())
		peer, peerErr := timed(rg())
		ours, theirs, err4 = append(ours, own), append(theirs, peer), errors.Join(err4, ownErr, peerErr)
	}
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return trial, err
	}
	trial.ours, trial.theirs = ours.median(), theirs.median()
	return trial, trial.compareLines(ourJSON, string(theirLines))
}

// answerOf returns what a command prints. Exit status 1 is an answer.
func answerOf(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return nil, fmt.Errorf("%.150s: %w\n%s", cmd, err, &stderr)
	}
	return out, nil
}

func (t *grepTrial) compareLines(ourJSON []byte, theirLines string) error {
	var ours struct {
		Results []struct {
			Path string
			Line int
		}
	}
	if err := json.Unmarshal(ourJSON, &ours); err != nil {
		return err
	}
	balance := map[string]int{}
	for _, r := range ours.Results {
		balance[fmt.Sprintf("%s:%d", r.Path, r.Line)]++
	}
	for line := range strings.Lines(theirLines) {
		path, rest, _ := strings.Cut(line, "\x00")
		number, _, _ := strings.Cut(rest, ":")
		balance[path+":"+number]--
		t.lines++
	}
	maps.DeleteFunc(balance, func(_ string, surplus int) bool { return surplus == 0 })
	t.differing = slices.Sorted(maps.Keys(balance))
	return nil
}

func reportGrep(out io.Writer, trials []grepTrial) error {
	var failures []error
	var sizes []float64
	var lines, ourBytes, theirBytes, larger int
	for _, t := range trials {
		if lines += t.lines; len(t.differing) > 0 {
			failures = append(failures, fmt.Errorf("%q: %d lines differ, such as %s", t.text, len(t.differing), t.differing[0]))
		}
		if t.lines < manyMatches {
			continue
		}
		size := float64(t.ourBytes) / float64(t.theirBytes)
		sizes, ourBytes, theirBytes = append(sizes, size), ourBytes+t.ourBytes, theirBytes+t.theirBytes
		if size > 0.9 {
			larger++
		}
	}
	_, err := fmt.Fprintf(out, "the same lines for %d of %d patterns (%d lines)\n"+
		"bytes, for the %d with %d lines or more: %.2f of rg's in all, %.2f in the median; over 0.9 for %d\n\n",
		len(trials)-len(failures), len(trials), lines, len(sizes), manyMatches,
		float64(ourBytes)/float64(theirBytes), medianOf(sizes, func(size float64) float64 { return size }), larger)
	rows := [][]string{{"patterns", "count", "wall", "rg", "x rg", "CPU", "rg", "x rg"}}
	rows = append(rows, timeRows("with a word", trials, true)...)
	rows = append(rows, timeRows("without", trials, false)...)
	return errors.Join(append(failures, err, printTable(out, rows))...)
}

// timeRows returns one row, or none if no pattern is of that sort.
func timeRows(label string, trials []grepTrial, hasWord bool) [][]string {
	var ours, theirs measures
	for _, t := range trials {
		if t.hasWord == hasWord {
			ours, theirs = append(ours, t.ours), append(theirs, t.theirs)
		}
	}
	if len(ours) == 0 {
		return nil
	}
	own, peer := ours.median(), theirs.median()
	return [][]string{{
		label, fmt.Sprint(len(ours)), millis(own.wall), millis(peer.wall), ratio(own.wall, peer.wall),
		millis(own.cpu), millis(peer.cpu), ratio(own.cpu, peer.cpu),
	}}
}
