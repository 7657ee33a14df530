package gate

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"code-mcp/index"
	"code-mcp/internal/testrepo"
)

func runGate(t *testing.T, root string, o Options) *Report {
	t.Helper()
	repo, err := index.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	o.Snapshot = func() (*index.Snapshot, error) {
		snap, err := repo.Refresh(t.Context(), index.Options{})
		if err == nil {
			t.Cleanup(snap.Close)
		}
		return snap, err
	}
	report, err := Run(t.Context(), repo, o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// plan gives a dry run as a line for each step.
func plan(t *testing.T, root string, o Options) string {
	t.Helper()
	o.DryRun = true
	var lines []string
	for _, step := range runGate(t, root, o).Steps {
		lines = append(lines, step.Name+": "+strings.ReplaceAll(strings.TrimPrefix(step.Note, "would run "), root, ""))
	}
	return strings.Join(lines, "\n")
}

func statuses(report *Report) string {
	var all []string
	for _, step := range report.Steps {
		all = append(all, string(step.Status))
	}
	return fmt.Sprintf("%s passed=%v", strings.Join(all, " "), report.Passed)
}

func needPOSIX(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for a POSIX shell")
	}
}

func need(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
}

// configured gives the archive of a project with these steps, named 1, 2 and so on.
func configured(commands ...string) string {
	archive := "-- .code-mcp.toml --\n"
	for i, command := range commands {
		archive += fmt.Sprintf("[[gate.steps]]\nname = '%d'\ncommand = %q\n", i+1, command)
	}
	return archive
}

func TestDetect(t *testing.T) {
	needPOSIX(t)
	const wouldRewrite = "would be skipped: it would rewrite source; to run it anyway, add it to [[gate.steps]]"
	const scripts = "-- package.json --\n" + `{"scripts": {"test": "jest", "//": ["a comment"]}}` + "\n"
	for name, c := range map[string]struct{ archive, want string }{
		"nothing":    {"-- a.txt --", ""},
		"configured": {configured("make check") + "-- go.mod --", "1: make check"},
		"go, but not its examples": {"-- go.mod --\n-- examples/go.mod --\n-- a/b/go.mod --",
			"go-test: go test ./... -v\ngo-vet: go vet ./..."},
		"a script over pyproject": {"-- run_tests.py --\n-- pyproject.toml --", "run_tests: python3 run_tests.py"},
		"pytest":                  {"-- pyproject.toml --", "pytest: python3 -m pytest -q"},
		"unittest": {"-- pyproject.toml --\n-- tests/test_a.py --\nimport unittest",
			"unittest: python3 -m unittest discover -s tests"},
		"tauri": {scripts + "-- pnpm-lock.yaml --\n-- src-tauri/Cargo.toml --",
			"pnpm-test: pnpm test\nsrc-tauri/cargo-test: cargo test --no-fail-fast in src-tauri"},
		"yarn, with a byte order mark": {strings.Replace(scripts, "{", "\uFEFF{", 1) + "-- yarn.lock --", "yarn-test: yarn test"},
		"bun":                          {scripts + "-- bun.lock --", "bun-test: bun run test"},
		"checks that do not write": {"-- package.json --\n" +
			`{"scripts": {"test": "echo \"Error: no test specified\"", "lint": "eslint --fix", "typecheck": "tsc"}}`,
			"npm-typecheck: npm run typecheck"},
		"a cargo workspace": {"-- Cargo.toml --\n[workspace]\n-- a/Cargo.toml --", "cargo-test: cargo test --no-fail-fast --workspace"},
		"maven modules":     {"-- pom.xml --\n-- a/pom.xml --", "maven-test: mvn --batch-mode test"},
		"a gradle wrapper":  {"-- build.gradle.kts --\n-- gradlew --", "gradle-test: sh gradlew --console=plain test"},
		"a solution":        {"-- -a.sln --\n-- A/A.csproj --", "dotnet-test: dotnet test ./-a.sln"},
		"the testing platform": {"-- a.sln --\n-- global.json --\n" + `{"test": {"runner": "Microsoft.Testing.Platform"}}`,
			"dotnet-test: dotnet test --solution ./a.sln"},
		"django":             {"-- web/site/manage.py --\nimport django", "web/site/django-test: python3 manage.py test --noinput in web/site"},
		"django with pytest": {"-- manage.py --\nimport django\n-- pytest.ini --", "pytest: python3 -m pytest -q"},
		"a go workspace": {"-- go.work --\nuse (\n./x/y\n../out\n)\n-- x/y/go.mod --\n-- Makefile --\ntest:",
			"x/y/go-test: go test ./... -v in x/y\nx/y/go-vet: go vet ./... in x/y"},
		"rspec":             {"-- Gemfile --\n-- bin/rails --\n-- spec/models/a_spec.rb --", "rspec: bundle exec rspec"},
		"rails":             {"-- Gemfile --\n-- bin/rails --\n-- test/a_test.rb --", "rails-test: ruby bin/rails test"},
		"phpunit":           {"-- phpunit.xml.dist --", "phpunit: php vendor/bin/phpunit"},
		"pest":              {"-- phpunit.xml --\n-- composer.json --\n" + `{"require-dev": {"pestphp/pest": "3"}}`, "pest: php vendor/bin/pest"},
		"mix and swift":     {"-- mix.exs --\n-- Package.swift --", "mix-test: mix test\nswift-test: swift test"},
		"flutter":           {"-- pubspec.yaml --\n    sdk: flutter\n-- test/a_test.dart --", "flutter-test: flutter test"},
		"make":              {"-- Makefile --\ntest: all\n\t./check\nfmt:\n\tgofmt -w .\n-- lib/Makefile --\ntest:", "make-test: make test"},
		"make that formats": {"-- Makefile --\nF := gofmt\ntest: fmt\n\t./check\nfmt:\n\t@$(F) -w .", "make-test: " + wouldRewrite},
		"a pretest that fixes": {"-- package.json --\n" + `{"scripts": {"test": "jest", "pretest": "run-s fix:*", "fix:js": "prettier -w ."}}`,
			"npm-test: " + wouldRewrite},
		"a forwarded fix": {"-- package.json --\n" + `{"workspaces": ["a/b"], "scripts": {"test": "jest", "lint": "turbo run lint"}}` +
			"\n-- a/b/package.json --\n" + `{"scripts": {"lint": "vue-cli-service lint"}}`, "npm-test: npm test"},
		"a fix that is not called": {"-- package.json --\n" + `{"scripts": {"lint": "eslint --fix-dry-run *", "fix": "eslint --fix"}}`,
			"npm-lint: npm run lint"},
		"projects alone": {"-- A/A.csproj --", "A/dotnet-test: dotnet test ./A.csproj in A"},
	} {
		t.Run(name, func(t *testing.T) {
			root := testrepo.New(t, c.archive)
			t.Setenv("PATH", t.TempDir())
			if diff := cmp.Diff(c.want, plan(t, root, Options{})); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func TestAVirtualEnvironmentComesFirst(t *testing.T) {
	needPOSIX(t)
	root := testrepo.New(t, "-- pyproject.toml --\n-- .gitignore --\n.venv\n-- .venv/bin/python --")
	if err := os.Chmod(filepath.Join(root, ".venv/bin/python"), 0o755); err != nil {
		t.Fatal(err)
	}
	if got := plan(t, root, Options{}); got != "pytest: /.venv/bin/python -m pytest -q" {
		t.Errorf("got %q", got)
	}
}

func TestVerdict(t *testing.T) {
	needPOSIX(t)
	const goModule = "-- go.mod --\nmodule m\ngo 1.22\n-- a.go --\npackage m\n"
	for name, c := range map[string]struct{ program, archive, step, want string }{
		"no steps":                 {"sh", "-- a.txt --", "", " passed=false"},
		"all pass":                 {"sh", configured("true", "true"), "", "passed passed passed=true"},
		"a failure stops the rest": {"sh", configured("true", "false", "true"), "", "passed failed skipped passed=false"},
		"one step":                 {"sh", configured("false", "true"), "2", "passed passed=true"},
		"a step with no tests":     {"sh", configured("true", "echo Ran 0 tests in 0.0s"), "", "passed skipped passed=false"},
		"tests in another step":    {"sh", configured("echo Ran 1 test in 0.0s", "echo Ran 0 tests in 0.0s"), "", "passed skipped passed=true"},
		"no tests, then a failure": {"sh", configured("echo No tests found; false"), "", "failed passed=false"},
		"go without tests":         {"go", goModule, "", "skipped passed passed=false"},
		"go skips them all": {"go", goModule + "-- a_test.go --\npackage m\nimport \"testing\"\nfunc TestA(t *testing.T) { t.Skip() }\n", "go-test",
			"skipped passed=false"},
		"a quiet pytest skips them all": {"pytest", "-- pytest.ini --\n[pytest]\naddopts = -q\n-- test_a.py --\nimport pytest\ndef test_a(): pytest.skip()", "",
			"skipped passed=false"},
		"ctest": {"cmake", "-- CMakeLists.txt --\ncmake_minimum_required(VERSION 3.20)\nproject(a NONE)\nenable_testing()\nadd_test(a true)\n", "",
			"passed passed passed passed=true"},
		"only go vet":          {"go", goModule, "go-vet", "passed passed=true"},
		"pytest without tests": {"pytest", "-- pyproject.toml --", "", "skipped passed=false"},
		"pytest skips them all": {"pytest", "-- pyproject.toml --\n-- test_a.py --\nimport pytest\ndef test_a(): pytest.skip()", "",
			"skipped passed=false"},
		"a script that says little": {"python3", "-- run_tests.py --\nprint('fine')", "", "passed passed=true"},
		"cargo without tests": {"cargo", "-- Cargo.toml --\n[package]\nname = 'x'\nversion = '0.1.0'\n-- src/lib.rs --", "",
			"skipped passed=false"},
	} {
		t.Run(name, func(t *testing.T) {
			need(t, c.program)
			if report := runGate(t, testrepo.New(t, c.archive), Options{Step: c.step}); statuses(report) != c.want {
				t.Errorf("got %s, want %s: %+v", statuses(report), c.want, report.Steps)
			}
		})
	}
}

func TestReportsCompleteTheOutput(t *testing.T) {
	needPOSIX(t)
	const (
		failure = `<testcase name="sums" classname="shop.CartTest"><failure>java.lang.AssertionError: wanted 3
	at org.junit.Assert.fail(Assert.java:89)
	at shop.CartTest.sums(CartTest.java:4)</failure></testcase>`
		passed, skipped = `<testcase name="a"/>`, `<testcase name="b"><skipped/></testcase>`
		gradle, maven   = "app/build/test-results/test/TEST-a.xml", "app/target/surefire-reports/TEST-a.xml"
		explained       = "app/src/test/java/shop/CartTest.java:4 CartTest.sums: java.lang.AssertionError: wanted 3"
	)
	for name, c := range map[string]struct{ report, cases, wrapper, script, want string }{
		"a terse failure": {gradle, failure, "gradlew",
			"touch $R; echo 'CartTest > sums FAILED'; echo '    java.lang.AssertionError at CartTest.java:4'; exit 1", "failed 1 " + explained},
		"an ignored failure":      {maven, failure, "mvnw", "touch $R", "failed 1 " + explained},
		"a quiet pass":            {maven, passed + skipped, "mvnw", "touch $R", "passed 1 "},
		"a stale report":          {maven, passed, "mvnw", "true", "skipped 0 "},
		"all skipped":             {gradle, skipped, "gradlew", "touch $R; echo '> Task :app:test'", "skipped 0 "},
		"all skipped, up to date": {gradle, skipped, "gradlew", "echo '> Task :app:test UP-TO-DATE'", "skipped 0 "},
	} {
		marker := map[string]string{"mvnw": "pom.xml", "gradlew": "build.gradle"}[c.wrapper]
		root := testrepo.New(t, fmt.Sprintf("-- %s --\n-- %s --\nR=%s; %s\n-- %[3]s --\n<testsuite>%[5]s</testsuite>\n-- app/src/test/java/shop/CartTest.java --\n",
			marker, c.wrapper, c.report, c.script, c.cases))
		if err := os.Chtimes(filepath.Join(root, c.report), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
		step := runGate(t, root, Options{}).Steps[0]
		got := fmt.Sprintf("%s %d ", step.Status, step.Digest.Tests.Count)
		for _, f := range step.Digest.Failures {
			got += f.String()
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyAFailureLeavesALog(t *testing.T) {
	needPOSIX(t)
	root := testrepo.New(t, configured("echo first", "echo out; echo err >&2; exit 4"))
	step := runGate(t, root, Options{}).Steps[1]
	logs, _ := filepath.Glob(filepath.Join(os.Getenv("CODE_MCP_HOME"), "logs", "*"))
	if len(logs) != 1 || logs[0] != step.Log || step.Note != "exit status 4" {
		t.Fatalf("logs %q for %+v", logs, step)
	}
	if got := testrepo.Read(t, filepath.Dir(step.Log), filepath.Base(step.Log)); got != "out\nerr\n" {
		t.Errorf("the log holds %q", got)
	}
}

func TestALogOfEndlessOutputKeepsBothEnds(t *testing.T) {
	t.Setenv("CODE_MCP_HOME", t.TempDir())
	log, err := createLog()
	if err != nil {
		t.Fatal(err)
	}
	log.room = 10
	for _, part := range []string{"the start\n", strings.Repeat("x", 3*logTailBytes), "the end"} {
		if n, err := log.Write([]byte(part)); n != len(part) || err != nil {
			t.Fatalf("wrote %d: %v", n, err)
		}
	}
	log.close(true)
	got := testrepo.Read(t, filepath.Dir(log.path()), filepath.Base(log.path()))
	if !strings.HasPrefix(got, "the start\n\n[2097152 bytes left out]") || !strings.HasSuffix(got, "xthe end") {
		t.Errorf("got %d bytes: %.60q", len(got), got)
	}
}

func TestOldLogsArePruned(t *testing.T) {
	dir := t.TempDir()
	for i := range keptLogs + 5 {
		name, age := fmt.Sprintf("gate-%02d.log", i), time.Now().Add(-time.Duration(i+2)*logMinAge)
		testrepo.Write(t, dir, name, "")
		if err := os.Chtimes(filepath.Join(dir, name), age, age); err != nil {
			t.Fatal(err)
		}
	}
	pruneLogs(dir)
	if left, _ := os.ReadDir(dir); len(left) != keptLogs || left[0].Name() != "gate-00.log" {
		t.Errorf("left %v", left)
	}
}
