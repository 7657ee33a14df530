package digest

import (
	"strconv"
	"strings"
)

// Tests is what the runners in an output say that they ran.
type Tests struct {
	Reported bool // a runner gave a total, which may be 0
	Count    int  // tests that ran; skipped ones did not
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
	noneFound = pattern(`^(?:No tests? (files )?found\b|=* ?(no tests ran|\d+ deselected) in |NO TESTS RAN|no packages to test)`)
	noneRan   = pattern(`^(?:\?\s+\S+\s+\[no test files\]|ok\s.*\[no tests to run\]|\t\S+\t+coverage: |` +
		`\[INFO\] (No tests to run|Tests are skipped)|> Task \S*:test (NO-SOURCE|SKIPPED)|No test (is available|matches))`)
	groupRan = pattern(`^(?:ok +\t\S+\t|> Task \S*:\w*[tT]est( UP-TO-DATE| FROM-CACHE)?$)`)
	// outcomeTotal is the last line of pytest, jest, vitest, cargo or mocha.
	outcomeTotal = pattern(`^(?:(=+ )?\d+ \w+(, \d+ \w+)* in [\d.]+ ?s|\s*Tests:? +\d+ \w+|test result: |\s+\d+ passing\b)`)
	outcome      = pattern(`(\d+) (?:passed|passing|failed|xfailed|xpassed)\b`)
	plainTotal   = pattern(`^(?:Ran (\d+) tests? in |(?:#|ℹ) pass (\d+)$|\s*(?:Passed|Failed|Skipped)! +- Failed: +\d+, Passed: +(\d+)|` +
		`Test summary: .*succeeded: (\d+)|\s+(?:Passed|succeeded): (\d+)$)`)
	surefireTotal = pattern(`^(?:\[\w+\] )?Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: (\d+)$`)
	unittestSkips = pattern(`^OK \(skipped=(\d+)`)
)

func (t *Tests) count(line string) {
	switch {
	case noneFound().MatchString(line):
		t.GaveUp = true
	case noneRan().MatchString(line):
	case groupRan().MatchString(line):
		t.Groups++
	case outcomeTotal().MatchString(line):
		for _, m := range outcome().FindAllStringSubmatch(line, -1) {
			t.Count += number(m[1])
		}
	case plainTotal().MatchString(line):
		t.Count += number(strings.Join(plainTotal().FindStringSubmatch(line)[1:], ""))
	case surefireTotal().MatchString(line):
		m := surefireTotal().FindStringSubmatch(line)
		t.Count += number(m[1]) - number(m[2])
	case unittestSkips().MatchString(line):
		t.Count = max(0, t.Count-number(unittestSkips().FindStringSubmatch(line)[1]))
	default:
		return
	}
	t.Reported = true
}

// number is 0 for digits that overflow.
func number(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return n
}
