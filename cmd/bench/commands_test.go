package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"code-mcp/internal/testrepo"
)

const shop = `
-- go.mod --
module shop
-- price.go --
package shop

func Discount(price int) int { return price / 2 }
-- cart.go --
package shop

type Cart struct{ price int }

func (c Cart) Total() int { return Discount(c.price) }

func Checkout(c Cart) int { return c.Total() + Discount(1) }
`

// prints checks a command's output, with the columns one space apart.
func prints(t *testing.T, cmd *cobra.Command, args []string, lines ...string) {
	t.Helper()
	var out strings.Builder
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	if err := cmd.Execute(); err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), line) {
			t.Errorf("no %q in:\n%s", line, &out)
		}
	}
}

// shopWithHistory returns a repository whose last commit changes price.go.
func shopWithHistory(t *testing.T) string {
	repo := testrepo.New(t, shop)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	testrepo.Commit(t, repo)
	testrepo.Write(t, repo, "price.go", "package shop\n\n// Discount is rounded down.\nfunc Discount(price int) int { return price / 3 }\n")
	testrepo.Git(t, repo, "commit", "-am", "fix: a discount is rounded down (#12)")
	return repo
}

func TestAccuracyAgainstTheCompiler(t *testing.T) {
	prints(t, accuracyCommand(), []string{shopWithHistory(t)},
		"symbols 4 100.00% 100.00%", "functions 1 2 100.00% 100.00% 100.00% 0.00% 0.00%", "methods 1 1 100.00%")
}

func TestWrongReferencesLowerTheScore(t *testing.T) {
	file := outline{"a.go", []symbol{{Name: "F", Line: 1, StartLine: 1, EndLine: 1}}}
	a := accuracy{
		scoring: &scoring{}, outlines: map[string]outline{"a.go": file},
		truth: truth{Files: []string{"a.go"}, Unsure: map[string][]place{"F": {{"a.go", 9}}}},
		answer: func(request) ([]byte, error) {
			return []byte(`{"references": [
				{"path": "a.go", "line": 2, "evidence": "exact"}, {"path": "a.go", "line": 3, "evidence": "possible"},
				{"path": "a.go", "line": 8, "evidence": "exact"}, {"path": "a.go", "line": 9, "evidence": "exact"}]}`), nil
		},
	}
	d := &definition{place: place{"a.go", 1}, Name: "F", Uses: []place{{"a.go", 2}, {"a.go", 3}, {"a.go", 4}, {"a.go", 5}}}
	var got referenceScore
	err := a.references(d, &got)
	if want := (referenceScore{symbols: 1, uses: 4, right: 1, wrong: 1, exactRecall: 0.25, anyRecall: 0.5}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestFindAsksAboutPastCommits(t *testing.T) {
	prints(t, findCommand(), []string{shopWithHistory(t)}, "all 1 100.00% 100.00%")
}

func TestTrialCountsEveryTurn(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	repo, dir := shopWithHistory(t), t.TempDir()
	testrepo.Write(t, dir, "tasks.tsv", "1\t"+repo+"\tHEAD\tA third off\r\n")
	prints(t, trialCommand(), []string{"--dir", dir, "lay", "plain", filepath.Join(dir, "tasks.tsv")})
	for script, want := range map[string]string{"tail -n 1 price.go": "price / 2", "echo no; exit 1": "no"} {
		turn := trialCommand()
		turn.SetIn(strings.NewReader(script))
		prints(t, turn, []string{"--dir", dir, "do", "plain", "1"}, want)
	}
	prints(t, trialCommand(), []string{"--dir", dir, "score", "plain"}, "total 2 ")
}

func TestMemoryRunsEachCall(t *testing.T) {
	echo, err := exec.LookPath("echo") // any program has a peak
	if err != nil {
		t.Skip(err)
	}
	dir := testrepo.New(t, "-- calls.tsv --\nfirst\tindex\r\n\nsecond one\tfind\ta b\n")
	prints(t, memoryCommand(), []string{"--binary", echo, dir, filepath.Join(dir, "calls.tsv")}, "call memory CPU first ", " s second one ")
}
