package digest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

// A fixture is a tool's output in a project at /project, and its digest.
type fixture struct {
	name, output, want string
	files              []string
}

func fixtures(t testing.TB) []fixture {
	names, err := filepath.Glob("../../testdata/digest/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	var all []fixture
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		part := func(i int) string { return string(archive.Files[i].Data) }
		all = append(all, fixture{filepath.Base(name), part(1), part(2), strings.Fields(part(0))})
	}
	return all
}

func read(t testing.TB, output string, files ...string) Digest {
	d, err := Read(strings.NewReader(output), NewPaths("/project", ".", files))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestFailures(t *testing.T) {
	forms := map[string]string{"plain": "\n", "CRLF": "\r\n", "coloured": "\x1b[0m\n\x1b[1;31m"}
	for _, f := range fixtures(t) {
		for form, newline := range forms {
			t.Run(f.name+"/"+form, func(t *testing.T) {
				var got strings.Builder
				for _, failure := range read(t, strings.ReplaceAll(f.output, "\n", newline), f.files...).Failures {
					got.WriteString(failure.String() + "\n")
				}
				if diff := cmp.Diff(f.want, got.String()); diff != "" {
					t.Errorf("(-want +got)\n%s", diff)
				}
			})
		}
	}
}

func TestTestsThatRan(t *testing.T) {
	none, gaveUp, group := Tests{Reported: true}, Tests{Reported: true, GaveUp: true}, Tests{Reported: true, Groups: 1}
	three := Tests{Reported: true, Count: 3}
	for output, want := range map[string]Tests{
		"all good":                                  {},
		"?   \tm/a\t[no test files]":                none,
		"ok  \tm/a\t0.1s [no tests to run]":         none,
		"?   \tm/a\t[no test files]\nok  \tm/b\t1s": group,
		"no tests ran in 0.01s":                     gaveUp,
		"===== 2 skipped in 0.01s =====":            none,
		"3 passed, 1 skipped, 2 warnings in 0.1s":   three,
		"Ran 0 tests in 0.000s\n\nOK":               none,
		"Ran 2 tests in 0.000s\n\nOK (skipped=2)":   none,
		"Ran 3 tests in 0.000s\n\nOK":               three,
		"No tests found, exiting with code 0":       gaveUp,
		"No test projects were found.":              gaveUp,
		"No test files found, exiting with code 1":  gaveUp,
		"Tests:       1 skipped, 3 passed, 4 total": three,
		"      Tests  3 passed (3)":                 three,
		"      Tests  2 skipped (2)":                none,
		"  0 passing (1ms)":                         none,
		"# pass 3":                                  three,
		"[INFO] No tests to run.":                   none,
		"> Task :app:test NO-SOURCE":                none,
		"> Task :app:test":                          group,

		"--- SKIP: TestA (0s)\nok  \tm/a\t1s":                       none,
		"--- SKIP: TestA (0s)\n--- PASS: TestB (0s)\nok  \tm/a\t1s": group,
		"ss      [100%]":                    none,
		".s..    [100%]":                    three,
		"2 examples, 0 failures, 2 pending": none,
		"4 runs, 3 assertions, 0 failures, 0 errors, 1 skips":                   three,
		"OK (3 tests, 5 assertions)":                                            three,
		"Tests: 2, Assertions: 0, Skipped: 1, Incomplete: 1.":                   none,
		"1 doctest, 3 tests, 0 failures, 1 skipped":                             three,
		"00:01 +3 ~1: All tests passed!":                                        three,
		"00:01 +0 ~1: All tests skipped.":                                       none,
		"\t Executed 1 test, with 1 test skipped and 0 failures":                none,
		"100% tests passed, 0 tests failed out of 1\n\t  1 - a (Skipped)":       none,
		"libs/a test$ jest\nlibs/a test: Tests:       1 skipped, 1 total":       none,
		"a:test: cache miss, executing 1f\na:test: # pass 3":                    three,
		"Passed!  - Failed:     0, Passed:     3, Skipped:     2, Total:     5": three,

		"test result: ok. 3 passed; 0 failed;\ntest result: ok. 0 passed; 0 failed;": three,
		"[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 1":                    three,
		"Passed!  - Failed:     0, Passed:     3, Skipped:     0, Total:     3":      three,
	} {
		if got := read(t, output).Tests; got != want {
			t.Errorf("%q: got %+v, want %+v", output, got, want)
		}
	}
}

func TestUnknownOutputKeepsItsErrorsAndItsEnd(t *testing.T) {
	var output strings.Builder
	output.WriteString("starting\nFATAL: no database\n")
	for i := range 100 {
		fmt.Fprintf(&output, "item %d\n", i)
	}
	rest := read(t, output.String()+strings.Repeat("x", 1<<20)).Rest
	if len(rest) != 1+tailLines || rest[0] != "FATAL: no database" || !slices.Contains(rest, "item 99") {
		t.Errorf("got %q", rest)
	}
	if last := rest[len(rest)-1]; len(last) > 2*maxShownBytes {
		t.Errorf("a line of %d bytes was kept", len(last))
	}
}

func TestFailuresBeyondTheLimitAreCounted(t *testing.T) {
	var output strings.Builder
	for i := range maxFailures + 7 {
		fmt.Fprintf(&output, "a.go:%d:1: wrong\n", i+1)
	}
	if d := read(t, output.String(), "a.go"); len(d.Failures) != maxFailures || d.Omitted != 7 {
		t.Errorf("kept %d and omitted %d", len(d.Failures), d.Omitted)
	}
}

func TestResolve(t *testing.T) {
	paths := NewPaths("/project", "web", []string{"a.ts", "web/a.ts", "web/x/b.ts", "web/y/b.ts", "web/z/c d.ts"})
	for name, want := range map[string]string{
		"a.ts": "web/a.ts", "../a.ts": "a.ts", "/project/a.ts": "a.ts", `x\b.ts`: "web/x/b.ts",
		"c d.ts": "web/z/c d.ts", "b.ts": "", "/usr/lib/a.ts": "", "gone.ts": "",
	} {
		if got := paths.Resolve(name, ""); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, fixture := range fixtures(f) {
		f.Add(fixture.output)
	}
	f.Fuzz(func(t *testing.T, output string) {
		for _, failure := range read(t, output, "a/a.go", "calc.py", "src/lib.rs").Failures {
			if len(failure.Message) > maxDetailLines+1 || strings.Contains(failure.String(), "\x1b") {
				t.Errorf("not reduced: %q", failure)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	output := strings.Repeat("2024-01-01 12:00:00 INFO worker: handled request 12345 in 3 ms\n", 20000)
	b.SetBytes(int64(len(output)))
	for b.Loop() {
		read(b, output)
	}
}

func TestAFailureInTheMiddleOfAFloodIsFound(t *testing.T) {
	flood := strings.Repeat(strings.Repeat("z", 500)+"\n", 2*windowBytes/500)
	if got := read(t, flood+"a.c:7: error: lost\n"+flood, "a.c").Failures; len(got) != 1 || got[0].Location != "a.c:7" {
		t.Errorf("got %v", got)
	}
}

func FuzzReadJUnit(f *testing.F) {
	f.Add(`<testsuite><testcase name="a" classname="p.A"><failure message="m">boom
	at p.A.a(A.java:3)</failure></testcase></testsuite>`)
	f.Fuzz(func(t *testing.T, report string) {
		var d Digest
		if d.ReadJUnit(strings.NewReader(report), NewPaths("/project", ".", []string{"p/A.java"})); len(d.Failures) > d.Tests.Failed {
			t.Errorf("more failures than failed tests: %+v", d)
		}
	})
}
