package main

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

func findCommand() *cobra.Command {
	var s scoring
	var sample sampling
	cmd := &cobra.Command{
		Use:   "find REPO...",
		Short: "Ask find --files the subjects of past commits, and look for the files that they changed",
		Long: `Ask find --files the subjects of past commits, and look for the files that they changed.

It draws from the last 1,200 commits those that are no chore, have a subject of
four words or more, and changed one or two source files that are still there.
REPO is not changed.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, repos []string) error {
			rows := [][]string{{"repository", "commits", "first", "in the first five"}}
			var all ranks
			err := s.each(cmd, repos, func(repo string, answer answerer) error {
				own, err := rankCommits(&s, repo, answer, sample)
				rows, all = append(rows, own.row(filepath.Base(repo))), append(all, own...)
				return err
			})
			if err != nil {
				return err
			}
			return printTable(cmd.OutOrStdout(), append(rows, all.row("all")))
		},
	}
	s.addFlags(cmd)
	sample.addFlags(cmd, 100, "commits")
	return cmd
}

// ranks say where each query first named a changed file: from 0, or -1.
type ranks []int

func (r ranks) row(title string) []string {
	first, found := 0, 0
	for _, rank := range r {
		if rank == 0 {
			first++
		}
		if rank >= 0 {
			found++
		}
	}
	return []string{title, strconv.Itoa(len(r)), share(first, len(r)), share(found, len(r))}
}

func rankCommits(s *scoring, repo string, answer answerer, sample sampling) (all ranks, err error) {
	commits, err := pastCommits(repo)
	if err != nil {
		return nil, err
	}
	if len(commits) == 0 {
		return nil, errors.New("its history has no commit to ask about")
	}
	type result struct{ Path string }
	for _, c := range sampleOf(sample, commits, func(c commit) string { return c.query }) {
		reply, err := ask[struct{ Results []result }](answer, request{"find", arguments{"query": c.query, "files": "true", "limit": "5"}})
		if err != nil {
			return nil, err
		}
		rank := slices.IndexFunc(reply.Results, func(r result) bool { return slices.Contains(c.files, r.Path) })
		if all = append(all, rank); rank < 0 {
			s.note("missed %q: want %v, got %v", c.query, c.files, reply.Results)
		}
	}
	return all, nil
}

// A commit is the words of a subject, and the source files that it changed.
type commit struct {
	query string
	files []string
}

var (
	supportFile = regexp.MustCompile(`(^|/)(tests?|testing|spec|docs?|examples?|benchmarks?)/|[._](test|spec)\.|(^|/)test_`)
	chore       = regexp.MustCompile(`(?i)\b(typos?|bump|release|version|lint|format|merge|revert|docs?|comments?|chore|style|tests?|ci)\b`)
	commitLabel = regexp.MustCompile(`^(feat|fix|perf|refactor)\b|\(?#\d+\)?`)
	queryWord   = regexp.MustCompile(`[\w.]+`)
)

func pastCommits(repo string) (commits []commit, err error) {
	present, err := trackedFiles(repo)
	if err != nil {
		return nil, err
	}
	isGone := func(file string) bool { return !slices.Contains(present, file) }
	log, err := git(repo, "log", "-n", "1200", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s")
	for entry := range strings.SplitSeq(log, "\x00") {
		lines := strings.Split(entry, "\n")
		words := queryWord.FindAllString(commitLabel.ReplaceAllString(lines[0], ""), -1)
		files := slices.DeleteFunc(lines[1:], func(file string) bool { return !codeFile.MatchString(file) || supportFile.MatchString(file) })
		c := commit{strings.Join(words, " "), files}
		isTask := len(words) >= 4 && !chore.MatchString(c.query)
		isSmall := len(files) == 1 || len(files) == 2
		if isTask && isSmall && !slices.ContainsFunc(files, isGone) {
			commits = append(commits, c)
		}
	}
	return commits, err
}
