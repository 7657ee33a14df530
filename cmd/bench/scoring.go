package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/spf13/cobra"
)

// A scoring scores one binary on several repositories.
type scoring struct {
	binary  string
	verbose bool
	notes   io.Writer
}

func (s *scoring) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.binary, "binary", thisCheckout, "the program to measure; . is the checkout")
	cmd.Flags().BoolVarP(&s.verbose, "verbose", "v", false, "list every difference")
}

// each calls score with the absolute path of each repository and the binary's
// answers about it.
func (s *scoring) each(cmd *cobra.Command, repos []string, score func(repo string, answer answerer) error) error {
	s.notes = cmd.ErrOrStderr()
	for _, name := range repos {
		repo, err := filepath.Abs(name)
		if err == nil {
			err = withAnswerer(cmd.Context(), s.binary, repo, func(answer answerer) error { return score(repo, answer) })
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (s *scoring) note(format string, args ...any) {
	if s.verbose {
		_, _ = fmt.Fprintf(s.notes, format+"\n", args...)
	}
}

func share[N int | float64](part N, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f%%", 100*float64(part)/float64(whole))
}

// These do not ask the product, so that what it fails to read counts against it.
var (
	codeFile = regexp.MustCompile(`\.(go|py|tsx?|jsx?|java|rs|rb|php|cs|kt|swift|dart|c|cc|cpp|h)$`)
	foreign  = regexp.MustCompile(`\.min\.|(^|/)(vendor|node_modules|third_party|googletest[^/]*|dist|testdata|fixtures)/`)
)

// ownFiles returns the tracked files but for what is vendored, built or huge.
func ownFiles(repo string) ([]string, error) {
	const maxSize = 1_500_000
	paths, err := trackedFiles(repo)
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Lstat(filepath.Join(repo, path))
		return err != nil || !info.Mode().IsRegular() || info.Size() > maxSize || foreign.MatchString(path)
	}), err
}
