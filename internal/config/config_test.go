package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"code-mcp/internal/fault"
)

func load(t *testing.T, text string) (*Config, error) {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, FileName), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(root)
}

func TestNoFileGivesDefaults(t *testing.T) {
	got, err := Load(t.TempDir())
	if err != nil || !cmp.Equal(got, Default()) {
		t.Errorf("Load = %+v, %v", got, err)
	}
}

func TestLoad(t *testing.T) {
	const text = "# caf\xe9" + `
[project]
exclude = ["vendor"]
[[gate.steps]]
name = "a"
command = "x"
[[gate.steps]]
name = "b"
command = "y"
dir = '.\web\'
timeout = 0.5
[review]
max_nesting = 0
[[review.linters]]
name = "l"
command = "z"
extensions = ["sh", "*.py", ".rb"]`
	want := Default()
	want.Project.Exclude = []string{"vendor"}
	want.Gate.Steps = []Step{{"a", "x", "", DefaultStepTimeout}, {"b", "y", "web", 0.5}}
	want.Review.MaxNesting = 0
	want.Review.Linters = []Linter{{Name: "l", Command: "z", Extensions: []string{".sh", ".py", ".rb"}}}
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		got, err := load(t, saved)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
		if d := got.Gate.Steps[1].Timeout.Duration(); d != 500*time.Millisecond {
			t.Errorf("time-out = %v", d)
		}
	}
}

func TestErrorsGiveTheLine(t *testing.T) {
	const step = "[[gate.steps]]\nname = 'a'\ncommand = 'x'\n"
	for text, want := range map[string]string{
		"[project]\nexlude = []":                "2: unknown key project.exlude (known here: exclude, include, encoding)",
		"\n\n[projekt]":                         "3: unknown key projekt",
		"[project]\n\nexclude = 'a'":            "3: project.exclude must be an array of strings",
		"[project]\nexclude = [1]":              "2: project.exclude must be an array of strings",
		"[hook]\nmin_tokens = '5'":              "2: hook.min_tokens must be a whole number",
		"[hook]\nmin_tokens = 1.5":              "2: hook.min_tokens must be a whole number",
		"[hook]\nmin_tokens = true":             "2: hook.min_tokens must be a whole number",
		"[hook]\nmin_tokens = -1":               "2: hook.min_tokens must not be negative",
		"\nproject = 1":                         "2: project must be a table",
		"[project\n":                            "1: ",
		"[hook]\nmin_tokens=1\nmin_tokens=2":    "3: ",
		step + "timeout = '9s'":                 "4: gate.steps.timeout must be a number of seconds",
		step + "timeout = nan":                  "4: gate.steps.timeout must be above 0",
		step + "dir = '../x'":                   "4: gate.steps.dir must be a relative path",
		step + step:                             `5: gate.steps.name "a" is used twice`,
		step + "[[gate.steps]]\nname = 'b'\n":   "4: gate.steps.command is required",
		"[gate]\nsteps = [{name = 'a'}]":        "2: gate.steps.command is required",
		"\n[[review.linters]]\ncommand = 'x'\n": "2: review.linters.name is required",
		"\xff\xfe[\x00":                         "1: the file is UTF-16",
	} {
		_, err := load(t, text)
		if fault.Code(err) != fault.Config || !strings.HasPrefix(err.Error(), FileName+":"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestHome(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
	for env, want := range map[string]string{"": filepath.Join(dir, ".code-mcp"), dir: dir} {
		t.Setenv("CODE_MCP_HOME", env)
		if got, err := Home(); got != want || err != nil {
			t.Errorf("Home with %q = %q, %v", env, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[[gate.steps]]\nname = 'a'\ncommand = 'x'\ntimeout = -1\n[review]\ndisable = ['x']")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse([]byte(text)); err != nil && fault.Code(err) != fault.Config {
			t.Errorf("uncoded error: %v", err)
		}
	})
}

func TestAPastedCharacterIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"[project]\nexclude = [“vendor”]": ":2: unexpected character U+201C",
		"[project]\nexclude =\u00a0[]":    ":2: unexpected character U+00A0",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
