package gate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

const goProject = `-- go.mod --
module m
go 1.22
-- base/base.go --
package base
func One() int { return 1 }
-- mid/mid.go --
package mid
import "m/base"
func Two() int { return base.One() + 1 }
-- mid/mid_test.go --
package mid
import "testing"
func TestTwo(t *testing.T) { if Two() != 2 { t.Fatal("not two") } }
-- top/top.go --
package top
-- top/top_test.go --
package top_test
import ("testing"; "m/mid")
func TestTop(t *testing.T) { mid.Two() }
-- other/other.go --
package other
-- other/other_test.go --
package other
import ("testing"; _ "m/top")
func TestOther(t *testing.T) { t.Fatal("must not run") }
-- other/testdata/in.go --
package in
-- lone/lone.go --
package lone
`

const pythonProject = `-- pyproject.toml --
[tool.pytest.ini_options]
testpaths = ["tests"]
pythonpath = ["."]
-- app/__init__.py --
-- app/base.py --
ONE = 1
-- app/mid.py --
from .base import ONE
-- app/cli.py --
-- app/db.py --
-- app/lone.py --
-- lib/stray.py --
-- tests/conftest.py --
-- tests/test_mid.py --
from app.mid import ONE
def test_one(): assert ONE == 1
-- tests/test_cli.py --
COMMAND = "python -m app.cli"
def test_cli(): assert False
-- tests/test_stray.py --
import stray
-- tests/db/conftest.py --
import app.db
-- tests/db/test_db.py --
-- examples/test_example.py --
import app.mid
`

const nodeProject = `-- .gitignore --
node_modules
-- src/base.js --
exports.one = 1
-- src/mid.js --
exports.two = require('./base').one + 1
-- src/aliased.js --
-- src/boot.js --
-- src/style.css --
-- mid.test.js --
test('two', () => { expect(require('./src/mid').two).toBe(2) })
-- other.test.js --
require('@/aliased')
`

func withScript(script string) string {
	return nodeProject + "-- package.json --\n{\"scripts\": {\"test\": \"" + script + "\"}, \"jest\": {\"setupFiles\": [\"./src/boot.js\"]}}\n"
}

// changed commits a project and appends a line to one file; "-" first deletes it.
func changed(t *testing.T, archive, file, line string) string {
	root := testrepo.New(t, archive)
	testrepo.Commit(t, root)
	if name, remove := strings.CutPrefix(file, "-"); remove {
		if err := os.Remove(filepath.Join(root, name)); err != nil {
			t.Fatal(err)
		}
	} else if file != "" {
		old, _ := os.ReadFile(filepath.Join(root, file)) // it may be new
		testrepo.Write(t, root, file, string(old)+line+"\n")
	}
	return root
}

func TestAffectedChoosesTests(t *testing.T) {
	needPOSIX(t)
	python, jest := pythonProject+configured("pytest -q"), withScript("jest")
	for _, c := range []struct{ archive, file, want string }{
		{goProject, "base/base.go", "go test ./mid ./top -v (affected packages: 2)"},
		{goProject, "mid/mid_test.go", "go test ./mid -v (affected packages: 1)"},
		{goProject + "-- e2e/a_test.go --\n//go:build e2e\n\npackage e2e", "e2e/a_test.go", "go test ./e2e/... -v (affected packages: 1)"},
		{goProject, "lone/lone.go", "would be skipped: no test reaches the change"},
		{goProject, "", "would be skipped: nothing changed since HEAD"},
		{goProject, "go.mod", "go test ./... -v (all tests: go.mod changed)"},
		{goProject, "-lone/lone.go", "go test ./... -v (all tests: lone/lone.go changed)"},
		{goProject, "other/testdata/in.go", "go test ./... -v (all tests: other/testdata/in.go changed)"},
		{goProject + configured("go test -race ./top/... -count=1"), "base/base.go", "go test -race ./top -count=1 (affected packages: 1)"},
		{goProject + configured("go vet ./... && go test ./..."), "base/base.go", "go vet ./... && go test ./..."},

		{python, "app/base.py", "pytest -q ./tests/test_mid.py (affected files: 1)"},
		{python, "app/cli.py", "pytest -q ./tests/test_cli.py (affected files: 1)"},
		{python, "app/db.py", "pytest -q ./tests/db/test_db.py (affected files: 1)"},
		{python, "lib/stray.py", "pytest -q ./tests/test_stray.py (affected files: 1)"},
		{python, "app/lone.py", "would be skipped: no test reaches the change"},
		{python, "tests/conftest.py", "pytest -q (all tests: the change reaches tests/conftest.py)"},
		{python, "app/rates.json", "pytest -q (all tests: app/rates.json changed)"},
		{python, "tests/test_$(x) y.py", `pytest -q "./tests/test_$(x) y.py" (affected files: 1)`},
		{python + "-- tests/test_plugins.py --\nfrom importlib import import_module", "app/lone.py",
			"pytest -q ./tests/test_plugins.py (affected files: 1)"},
		{pythonProject + configured("python -m pytest -k one examples"), "app/base.py",
			"python -m pytest -k one ./examples/test_example.py (affected files: 1)"},
		{pythonProject + configured("pytest --cov app"), "app/base.py", "pytest --cov app"},

		{jest, "src/base.js", "npm test -- --runTestsByPath ./mid.test.js (affected files: 1)"},
		{jest, "src/aliased.js", "npm test -- --runTestsByPath ./other.test.js (affected files: 1)"},
		{jest, "src/boot.js", "npm test (all tests: the change reaches src/boot.js)"},
		{jest, "src/style.css", "npm test (all tests: src/style.css changed)"},
		{withScript("vitest run") + "-- pnpm-lock.yaml --", "src/base.js", "pnpm test --run ./mid.test.js (affected files: 1)"},
		{withScript("tsc && TZ=UTC jest"), "src/base.js", "npm test -- --runTestsByPath ./mid.test.js (affected files: 1)"},
		{withScript("jest && tsc"), "src/base.js", "npm test (all tests: this command cannot be narrowed)"},
	} {
		t.Run(c.file, func(t *testing.T) {
			first, _, _ := strings.Cut(plan(t, changed(t, c.archive, c.file, ""), Options{Affected: true}), "\n")
			if _, got, _ := strings.Cut(first, ": "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// Each project has a failing test that the change does not reach.
func TestAffectedWithRealRunners(t *testing.T) {
	for _, c := range []struct{ program, archive, file, breaks, want string }{
		{"go", goProject, "mid/mid_test.go", "func TestNew(t *testing.T) { t.Fail(); t.Log(1) }", "mid/mid_test.go:5 TestNew"},
		{"pytest", pythonProject, "app/base.py", "ONE = 2", "tests/test_mid.py:2 test_one"},
		{"jest", withScript(`npm run unit", "unit": "jest`), "src/base.js", "exports.one = 2", "mid.test.js:1 two"},
		{"vitest", withScript("vitest --globals"), "src/base.js", "exports.one = 2", "mid.test.js:1 two"},
	} {
		t.Run(c.program, func(t *testing.T) {
			need(t, c.program)
			root := changed(t, c.archive, c.file, "")
			if report := runGate(t, root, Options{Affected: true}); !report.Passed {
				t.Errorf("a harmless change: %+v", report)
			}
			testrepo.Write(t, root, c.file, testrepo.Read(t, root, c.file)+c.breaks+"\n")
			report := runGate(t, root, Options{Affected: true})
			if failures := report.Steps[0].Digest.Failures; report.Passed || len(failures) != 1 || !strings.HasPrefix(failures[0].String(), c.want) {
				t.Errorf("a breaking change: %+v", report)
			}
		})
	}
}
