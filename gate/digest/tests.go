package digest

import (
	"strconv"
	"strings"
)

// Tests is what the runners in an output say that they ran.
type Tests struct {
	Reported bool // a runner gave a total, which may be 0
	Count    int  // tests that ran; skipped ones did not
	Failed   int  // of those, by a report
	// Groups are the packages or tasks that ran tests without counting them.
	Groups int
	// GaveUp is set when a runner fails only because it found no test.
	GaveUp bool
}

// Ran reports whether any test is known to have run.
func (t Tests) Ran() bool { return t.Count > 0 || t.Groups > 0 }

// None reports whether the output says that no test ran.
func (t Tests) None() bool { return t.Reported && !t.Ran() }

var (
	noneFound = pattern(`^(?:No tests? (files )?found\b|=* ?(no tests ran|\d+ deselected) in |NO TESTS RAN|no packages to test|` +
		`No test projects were found|No tests executed!|No tests were found!|There are no tests to run|error: no tests found)`)
	noneRan = pattern(`^(?:\?\s+\S+\s+\[no test files\]|ok\s.*\[no tests to run\]|\t\S+\t+coverage: |` +
		`\[INFO\] (No tests to run|Tests are skipped)|> Task \S*:test (NO-SOURCE|SKIPPED)|No test (is available|matches)|` +
		`(\d\d:\d\d \+0 ~\d+: )?All tests skipped\.|No tests ran\.)`)
	groupRan = pattern(`^(?:ok +\t\S+\t|> Task \S*:\w*[tT]est( UP-TO-DATE| FROM-CACHE)?$|Test Case '.*' (passed|failed) |` +
		`\S+ +Test .* (passed|failed) after )`)
	// swiftTotal is repeated for each suite, so it only shows that tests are reported.
	swiftTotal = pattern(`^(?:\s*Executed \d+ tests?, with |\S+ +Test run with \d+ tests? )`)
	// A total is a runner's last line: those that it counts ran, but for those that it says did not.
	outcomeTotal = pattern(`^(?:(=+ )?\d+ \w+(, \d+ \w+)* in [\d.]+ ?s|\s*Tests:? +\d+ \w+|test result: |\s+\d+ passing\b)`)
	outcome      = pattern(`(\d+) (?:passed|passing|failed|xfailed|xpassed)\b`)
	plainTotal   = pattern(`^(?:Ran (\d+) tests? in |(?:#|ℹ) pass (\d+)$|\s*(?:Passed|Failed|Skipped)! +- Failed: +\d+, Passed: +(\d+)|` +
		`Test summary: .*succeeded: (\d+)|\s+(?:Passed|succeeded): (\d+)$|` +
		`(?:\[\w+\] )?Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$|` +
		`(\d+) (?:examples?|runs), \d+ (?:failures?|assertions)|OK \((\d+) tests?, |Tests: (\d+), Assertions: |` +
		`(?:(\d+) doctests?, )?(?:(\d+) propert\w+, )?(?:(\d+) tests?, )?\d+ failures?(?:,|$)|` +
		`\d\d:\d\d \+(\d+)[ ~\d-]*: (?:All|Some) (?:other )?tests|\d+% tests passed.* out of (\d+)$)`)
	notRun = pattern(`(?:Skipped|Incomplete): (\d+)|(\d+) (?:pending|skips|skipped|excluded)\b`)
	// lateSkips follows a total of unittest or of CTest that included them.
	lateSkips      = pattern(`^(?:OK \(skipped=(\d+)|\s+\d+ - .* \(Skipped\)$)`)
	pytestProgress = pattern(`^([.sxXFE]+) +\[ *\d+%\]$`)
)

// A tally adds up what the lines of an output say of tests.
type tally struct {
	Tests
	// goPassed and goSkipped tell of the package whose result comes next, under -v.
	goPassed, goSkipped bool
	// progress stands in for the total that a very quiet pytest leaves out.
	progress Tests
}

func (t *tally) total() Tests {
	if t.Reported {
		return t.Tests
	}
	return t.progress
}

func (t *tally) count(line string) {
	t.goPassed = t.goPassed || strings.HasPrefix(line, "--- PASS")
	t.goSkipped = t.goSkipped || strings.HasPrefix(line, "--- SKIP")
	switch {
	case noneFound().MatchString(line):
		t.GaveUp = true
	case noneRan().MatchString(line), swiftTotal().MatchString(line):
	case groupRan().MatchString(line):
		if t.goPassed || !t.goSkipped {
			t.Groups++
		}
		t.goPassed, t.goSkipped = false, false
	case outcomeTotal().MatchString(line):
		t.Count += sum(outcome().FindAllStringSubmatch(line, -1))
	case plainTotal().MatchString(line):
		t.Count += sum(plainTotal().FindAllStringSubmatch(line, 1))
		// dotnet counts those that passed, which leaves out the skipped.
		if !strings.Contains(line, "Passed:") && !strings.Contains(line, "succeeded:") {
			t.Count = max(0, t.Count-sum(notRun().FindAllStringSubmatch(line, -1)))
		}
	case lateSkips().MatchString(line):
		t.Count = max(0, t.Count-max(1, sum(lateSkips().FindAllStringSubmatch(line, 1))))
	default:
		if m := pytestProgress().FindStringSubmatch(line); m != nil {
			t.progress = Tests{Reported: true, Count: t.progress.Count + len(m[1]) - strings.Count(m[1], "s")}
		}
		return
	}
	t.Reported = true
}

// sum adds the numbers that the groups of the matches hold.
func sum(matches [][]string) (n int) {
	for _, groups := range matches {
		for _, digits := range groups[1:] {
			n += number(digits)
		}
	}
	return n
}

// number is 0 for no digits, and for those that overflow.
func number(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return n
}
