package review

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"code-mcp/index"
	"code-mcp/internal/testrepo"
)

// change commits the files of an archive that are under both/ and before/, and
// then has those under both/ and after/ on disk.
func change(t *testing.T, archive *txtar.Archive, save func(string) string) string {
	root := testrepo.New(t, "")
	each := func(side string, do func(name, text string)) {
		for _, file := range archive.Files {
			if name, ok := strings.CutPrefix(file.Name, side); ok {
				do(name, string(file.Data))
			}
		}
	}
	write := func(name, text string) {
		if name != "go.mod" { // Go refuses one with a byte order mark
			text = save(text)
		}
		testrepo.Write(t, root, name, text)
	}
	each("both/", write)
	each("before/", write)
	testrepo.Commit(t, root)
	each("before/", func(name, _ string) {
		if err := os.Remove(filepath.Join(root, name)); err != nil {
			t.Fatal(err)
		}
	})
	each("after/", write)
	return root
}

func runReview(t *testing.T, root string) *Report {
	repo, err := index.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	snap, err := repo.Refresh(t.Context(), index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer snap.Close()
	report, err := Run(t.Context(), snap, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func describe(report *Report) (changed, findings string) {
	for _, file := range report.Files {
		var names []string
		for _, symbol := range file.Symbols {
			names = append(names, string(symbol.Kind)+" "+symbol.Name)
		}
		if len(names) > 0 {
			changed += file.Path + ": " + strings.Join(names, ", ") + "\n"
		}
	}
	for _, f := range report.Findings {
		findings += fmt.Sprintf("%s:%d %s: %s\n", f.Path, f.Line, f.Rule, f.Message)
	}
	return changed, findings
}

// TestRules runs testdata/review/*.txtar without linters. Besides its files, a
// case has the findings that it expects, and may have the changed symbols, keys
// of [review] as settings, and rules to disable.
func TestRules(t *testing.T) {
	cases, err := filepath.Glob("../../testdata/review/*.txtar")
	if err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, name := range cases {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		part := map[string]string{}
		for _, file := range archive.Files {
			part[file.Name] = string(file.Data)
		}
		disabled := strings.Join(append(strings.Fields(part["disable"]), "go-vet"), "', '")
		for form, save := range map[string]func(string) string{
			"plain":   func(text string) string { return text },
			"windows": func(text string) string { return "\uFEFF" + strings.TrimSpace(strings.ReplaceAll(text, "\n", "\r\n")) },
		} {
			t.Run(filepath.Base(name)+"/"+form, func(t *testing.T) {
				root := change(t, archive, save)
				testrepo.Write(t, root, ".code-mcp.toml", "[review]\ndisable = ['"+disabled+"']\n"+part["settings"])
				changed, findings := describe(runReview(t, root))
				if findings != part["findings"] {
					t.Errorf("findings:\n%swant:\n%s", findings, part["findings"])
				}
				if want, ok := part["changed"]; ok && changed != want {
					t.Errorf("changed:\n%swant:\n%s", changed, want)
				}
			})
		}
	}
}

func TestLintersAreHeardOnlyOnTheChange(t *testing.T) {
	for program, c := range map[string]struct {
		archive   string
		want      []string
		elsewhere int
	}{
		"ruff": {`-- both/ruff.toml --
lint.select = ["F"]
-- before/a.py --
import os
import sys
def old(): return missing
def edited():
    idle = 1
    return sys.argv
-- after/a.py --
import os
import sys
def old(): return missing
def edited():
    idle = 1
    return []
`, []string{"a.py:2 ruff/F401", "a.py:5 ruff/F841"}, 2},
		"tsc": {`-- both/tsconfig.json --
{"compilerOptions": {"types": [], "lib": ["es5"], "skipLibCheck": true}}
-- before/a.ts --
export const limit = 1
-- after/a.ts --
export const limit = 'one'
-- both/b.ts --
import { limit } from './a'
export const broken: number = limit
export const old: number = ''
`, []string{"b.ts:2 tsc/TS2322"}, 1},
	} {
		t.Run(program, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skipf("%s is not installed", program)
			}
			report := runReview(t, change(t, txtar.Parse([]byte(c.archive)), strings.Clone))
			var got []string
			for _, f := range report.Findings {
				got = append(got, fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Rule))
			}
			if diff := cmp.Diff(c.want, got); diff != "" || report.Elsewhere != c.elsewhere {
				t.Errorf("%d elsewhere, want %d; (-want +got)\n%s", report.Elsewhere, c.elsewhere, diff)
			}
		})
	}
}

func TestAFileWithoutItsBaseIsReviewedAsNew(t *testing.T) {
	root := change(t, txtar.Parse([]byte("-- before/a.py --\nx = 1\n-- after/a.py --\ndef _idle(): pass\n")), strings.Clone)
	blob := testrepo.Git(t, root, "rev-parse", "HEAD:a.py")
	if err := os.Remove(filepath.Join(root, ".git/objects", blob[:2], blob[2:])); err != nil {
		t.Fatal(err)
	}
	if report := runReview(t, root); report.Files[0].BaseErr == nil || len(report.Findings) != 1 {
		t.Errorf("got %+v and %+v", report.Files[0], report.Findings)
	}
}
