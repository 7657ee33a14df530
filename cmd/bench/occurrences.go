package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

func occurrencesCommand() *cobra.Command {
	var s scoring
	var sample sampling
	cmd := &cobra.Command{
		Use:   "occurrences REPO EXTENSION",
		Short: "Put impact's verdict beside every line that has a symbol's name",
		Long: `Put impact's verdict beside every line that has a symbol's name, for a reader to
judge where a language has no compiler or server to ask.

It draws symbols of the files that end in EXTENSION, among those whose name is on
2 to 40 lines of them. Each line is exact, possible or left out. Lines that begin
as a comment or declare the name are not counted. REPO is not changed.`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return s.each(cmd, args[:1], func(repo string, answer answerer) error {
				return occurrences(cmd.OutOrStdout(), &accuracy{scoring: &s, answer: answer}, repo, args[1], sample)
			})
		},
	}
	s.addFlags(cmd)
	sample.addFlags(cmd, 100, "symbols")
	return cmd
}

var (
	word        = regexp.MustCompile(`\w+`)
	commentLine = regexp.MustCompile(`^(//|# |#$|/?\*)`)
)

// linesByWord returns the lines of some files that have each word.
func linesByWord(repo string, paths []string) (map[string][]sourceLine, error) {
	lines := map[string][]sourceLine{}
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join(repo, path))
		if err != nil {
			return nil, err
		}
		for i, line := range strings.Split(string(text), "\n") {
			if line = strings.TrimSpace(line); commentLine.MatchString(line) {
				continue
			}
			for _, w := range slices.Compact(slices.Sorted(slices.Values(word.FindAllString(line, -1)))) {
				lines[w] = append(lines[w], sourceLine{place{path, i + 1}, line})
			}
		}
	}
	return lines, nil
}

func occurrences(out io.Writer, a *accuracy, repo, extension string, sample sampling) error {
	const mostLines = 40
	paths, err := ownFiles(repo)
	if err != nil {
		return err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !strings.HasSuffix(path, extension) })
	lines, err := linesByWord(repo, paths)
	if err != nil {
		return err
	}
	files, err := outlines(a.answer, paths)
	if err != nil {
		return err
	}
	symbols, declares := allSymbols(files), map[string]bool{}
	for _, s := range symbols {
		declares[fmt.Sprint(place{s.file.Path, s.Line}, word.FindString(s.shortName()))] = true
	}
	for w := range lines {
		lines[w] = slices.DeleteFunc(lines[w], func(l sourceLine) bool { return declares[fmt.Sprint(l.place, w)] })
	}
	linesOf := func(s listed) []sourceLine { return lines[word.FindString(s.shortName())] }
	symbols = slices.DeleteFunc(symbols, func(s listed) bool { return len(linesOf(s)) < 2 || len(linesOf(s)) > mostLines })
	symbols = sampleOf(sample, symbols, listed.String)
	counts := map[string]int{}
	for _, s := range symbols {
		exact, err := a.users(s)
		if err != nil {
			return err
		}
		a.note("%s %s:%d %s", s.Kind, s.file.Path, s.Line, s.Name)
		for _, line := range linesOf(s) {
			verdict := "left out"
			if isExact, isListed := exact[line.place]; isExact {
				verdict = "exact"
			} else if isListed {
				verdict = "possible"
			}
			counts[verdict]++
			a.note("  %s %s %s", verdict, line.place, line.text)
		}
	}
	return printTable(out, [][]string{
		{"symbols", "exact", "possible", "left out"},
		{strconv.Itoa(len(symbols)), strconv.Itoa(counts["exact"]), strconv.Itoa(counts["possible"]), strconv.Itoa(counts["left out"])},
	})
}
