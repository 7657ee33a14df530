package lint

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"code-mcp/internal/config"
	"code-mcp/internal/testrepo"
)

func list(t *testing.T, root string) []string {
	var files []string
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != "Cargo.lock" {
			files = append(files, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(files)
	return files
}

// lint runs the linters on a whole project, and checks that they leave no file in it.
func lint(t *testing.T, archive string) (findings, notRun []string) {
	root := testrepo.New(t, archive)
	settings, err := config.Load(root)
	if err != nil {
		t.Fatal(err)
	}
	p := &Project{Root: root, Cache: t.TempDir(), Files: list(t, root), Settings: settings.Review}
	for _, result := range p.Run(t.Context(), p.Files) {
		for _, f := range result.Findings {
			findings = append(findings, fmt.Sprintf("%s:%d %s%s", f.Path, f.Line, f.Rule, map[Severity]string{Blocking: " blocking"}[f.Severity]))
		}
		if result.NotRun != "" {
			notRun = append(notRun, result.Name+": "+result.NotRun)
		}
	}
	if diff := cmp.Diff(p.Files, list(t, root)); diff != "" {
		t.Errorf("the linters changed the tree:\n%s", diff)
	}
	slices.Sort(findings)
	return slices.Compact(findings), notRun
}

const (
	goModule  = "-- go.mod --\nmodule m\ngo 1.22\n"
	badPrintf = "-- a/a.go --\npackage a\n\nimport \"fmt\"\n\nfunc A() { fmt.Printf(\"%d\", \"x\") }\n"
	badGo     = "-- b/b.go --\npackage b\n\nvar B int = \"x\"\n"
	golangci  = "-- .golangci.yml --\nversion: \"2\"\nlinters: {default: none, enable: [govet, ineffassign]}\n"
	crate     = "-- Cargo.toml --\n[package]\nname = \"x\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"
	strictTS  = `{"compilerOptions": {"composite": true, "types": [], "lib": ["es5"], "skipLibCheck": true}, "include": ["src"]}` + "\n"
	badTS     = "-- src/a.ts --\n\nexport const a: number = 'x'\n"
)

func TestRealLinters(t *testing.T) {
	for _, c := range []struct {
		name, program, archive string
		want                   []string
		notRun                 string
	}{
		{name: "go vet", program: "go", archive: goModule + badPrintf + badGo + "-- testdata/x.go --\nnot Go\n",
			want: []string{"a/a.go:5 vet/printf", "b/b.go:3 compile blocking"}},
		{name: "go vet in a nested module", program: "go", archive: strings.ReplaceAll(goModule+badPrintf, "-- ", "-- sub/"),
			want: []string{"sub/a/a.go:5 vet/printf"}},
		{name: "go vet with a bad go.mod", program: "go", archive: "-- go.mod --\nnonsense\n" + badPrintf, notRun: "go-vet: exit status 1"},
		{name: "golangci-lint", program: "golangci-lint",
			archive: goModule + golangci + "-- a/a.go --\npackage a\n\nfunc A() int {\n\tx := 1\n\tx = 2\n\treturn x\n}\n",
			want:    []string{"a/a.go:4 ineffassign"}},
		{name: "golangci-lint on broken code", program: "golangci-lint", archive: goModule + golangci + badGo,
			want: []string{"b/b.go:3 compile blocking"}},
		{name: "go vet stands in for golangci-lint", program: "go", archive: goModule + "-- .golangci.yml --\nversion: \"2\"\n{\n" + badPrintf,
			want: []string{"a/a.go:5 vet/printf"}, notRun: "golangci-lint: "},
		{name: "ruff", program: "ruff",
			archive: "-- pyproject.toml --\n[tool.ruff]\nfix = true\nlint.select = ['F']\n-- -a b.py --\nimport os\n-- b.py --\nx = 1\ndef = 2\n",
			want:    []string{"-a b.py:1 ruff/F401", "b.py:2 ruff/syntax blocking"}},
		{name: "ruff with bad settings", program: "ruff", archive: "-- ruff.toml --\nnonsense\n-- a.py --\n", notRun: "ruff: exit status 2"},
		{name: "ruff is not the project's", program: "ruff", archive: "-- a.py --\nimport os\n"},
		{name: "eslint", program: "eslint",
			archive: "-- eslint.config.mjs --\nexport default [{rules: {'no-debugger': 'error'}}, {ignores: ['c.js']}]\n" +
				"-- a.js --\n\ndebugger\n-- b.js --\nlet = = 1\n-- c.js --\ndebugger\n",
			want: []string{"a.js:2 eslint/no-debugger", "b.js:1 eslint blocking"}},
		{name: "eslint with bad settings", program: "eslint", archive: "-- eslint.config.mjs --\nthrow new Error('boom')\n",
			notRun: "eslint: exit status 2: Error: boom"},
		{name: "tsc", program: "tsc", archive: "-- tsconfig.json --\n" + strictTS + badTS, want: []string{"src/a.ts:2 tsc/TS2322"}},
		{name: "tsc with references", program: "tsc",
			archive: "-- tsconfig.json --\n{\"files\": [], /* app */ \"references\": [{\"path\": \"./app.json\"}]}\n-- app.json --\n" + strictTS + badTS,
			want:    []string{"src/a.ts:2 tsc/TS2322"}},
		{name: "tsc with a reference that is not built", program: "tsc",
			archive: "-- lib/tsconfig.json --\n" + strictTS + "-- lib/src/a.ts --\nexport const a = 'x'\n-- app/tsconfig.json --\n" +
				strings.Replace(strictTS, `"include"`, `"references": [{"path": "../lib"}], "include"`, 1) +
				"-- app/src/b.ts --\nimport { a } from '../../lib/src/a'\nexport const b: number = a\n",
			want: []string{"app/src/b.ts:2 tsc/TS2322"}},
		{name: "vue-tsc", program: "vue-tsc",
			archive: "-- tsconfig.json --\n" + strings.Replace(strictTS, "es5", "es2020", 1) + "-- src/A.vue --\n<script lang=\"ts\">\nexport const a: number = 'x'\n</script>\n",
			want:    []string{"src/A.vue:2 tsc/TS2322"}},
		{name: "eslint with an eslintrc", program: "eslint", archive: "-- .eslintrc.json --\n{\"rules\": {\"no-debugger\": 2}}\n-- a.js --\ndebugger\n",
			want: []string{"a.js:1 eslint/no-debugger"}},
		{name: "golangci-lint with old settings", program: "golangci-lint", archive: goModule + "-- .golangci.yml --\nrun: {}\n-- a.go --\npackage a\n",
			notRun: "golangci-lint: its settings are for version 1"},
		{name: "tsc that sees nothing", program: "tsc", archive: "-- tsconfig.json --\n{\"files\": [], \"references\": []}\n" + badTS,
			notRun: "tsc: tsconfig.json includes none"},
		{name: "clippy", program: "cargo-clippy", archive: crate + "-- src/lib.rs --\npub fn a() -> i32 {\n    return 1;\n}\n",
			want: []string{"src/lib.rs:2 clippy/needless_return"}},
		{name: "clippy on broken code", program: "cargo-clippy", archive: crate + "-- src/lib.rs --\npub fn a() -> i32 { \"\" }\n",
			want: []string{"src/lib.rs:1 rustc/E0308 blocking"}},
		{name: "a configured linter in SARIF", program: "ruff",
			archive: "-- .code-mcp.toml --\n[[review.linters]]\nname = 'mine'\nformat = 'sarif'\nextensions = ['.py']\n" +
				"command = 'ruff check --no-cache --select F --output-format sarif {files}'\n-- a b.py --\nimport os\n",
			want: []string{"a b.py:1 F401"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := exec.LookPath(c.program); err != nil {
				t.Skipf("%s is not installed", c.program)
			}
			findings, notRun := lint(t, c.archive)
			if diff := cmp.Diff(c.want, findings); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
			if got := strings.Join(notRun, "\n"); (got == "") != (c.notRun == "") || !strings.HasPrefix(got, c.notRun) {
				t.Errorf("not run: got %q, want %q", got, c.notRun)
			}
		})
	}
}

func TestAMissingLinterIsNotRun(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, notRun := lint(t, "-- ruff.toml --\n-- a.py --\n"); !slices.Equal(notRun, []string{"ruff: not installed"}) {
		t.Errorf("got %q", notRun)
	}
}

func TestConfiguredLinters(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for a POSIX shell")
	}
	const hostile = "$(touch x) `touch y`'.txt"
	for _, c := range []struct{ command, format, want, notRun string }{
		{command: `printf '%s:3: bad\n' {files}; exit 1`, want: hostile + ":3 mine"},
		{command: "true"},
		{command: "echo boom >&2; exit 3", notRun: "mine: exit status 3: boom"},
		{command: "echo /usr/lib/linter.py:3: crashed; exit 1", notRun: "mine: "},
		{command: "no-such-linter", notRun: "mine: exit status 127"},
		{command: "kill -9 $$", notRun: "mine: signal: killed"},
		{command: "sleep 60", notRun: "mine: timed out after 1s"},
		{command: "echo fine", format: "eslint", notRun: "mine: its output is not"},
	} {
		findings, notRun := lint(t, fmt.Sprintf("-- .code-mcp.toml --\n[review]\ntimeout = 1\n[[review.linters]]\nname = 'mine'\n"+
			"extensions = ['.txt']\ncommand = %q\nformat = %q\n-- %s --\n", c.command, c.format, hostile))
		got := strings.Join(notRun, "\n")
		if strings.Join(findings, "\n") != c.want || (got == "") != (c.notRun == "") || !strings.HasPrefix(got, c.notRun) {
			t.Errorf("%s: got %q, not run %q", c.command, findings, notRun)
		}
	}
}

func FuzzFormats(f *testing.F) {
	f.Add("a.go:1:2: x\n{\"p\": {\"printf\": [{\"posn\": \"a.go:1:2\", \"message\": \"m\"}]}}\n")
	f.Add(`[{"filePath": "a", "messages": [{"line": 1}], "code": null}]` + "\na.ts(1,2): error TS1005: x")
	f.Add(`{"runs": [{"results": [{"locations": [{}]}]}], "message": {"spans": [{"is_primary": true}]}}`)
	f.Fuzz(func(t *testing.T, output string) {
		for name, parse := range formats() {
			if findings, _ := parse(output); len(findings) > len(output) {
				t.Errorf("%s invents findings", name)
			}
		}
	})
}
