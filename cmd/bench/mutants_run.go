package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A verdict is what became of one mutant.
type verdict string

const (
	killed    verdict = "killed"
	hung      verdict = "hung"
	idle      verdict = "idle"
	unchecked verdict = "unchecked"
)

// A suite is the built tests of one package.
type suite struct {
	binary, dir string
	work        string // for its temporary files, which a crash leaves behind
}

// A test is one test function, and what its run with no mutant showed.
type test struct {
	suite
	wall, cpu time.Duration
	// meets has, for each condition that decided something, the patterns for
	// -test.run under which it did.
	meets map[int][]string
}

// prepare builds the tests and runs each once. The cheapest come first.
func (s survey) prepare(overlay, work string) ([]*test, error) {
	split, err := regexp.Compile(s.split)
	if err != nil {
		return nil, fmt.Errorf("--split: %w", err)
	}
	dirs, err := outputOf(exec.Command("go", append([]string{"list", "-f", "{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}\n{{end}}"}, s.packages...)...))
	if err != nil {
		return nil, err
	}
	var tests []*test
	for i, dir := range strings.FieldsFunc(dirs, func(r rune) bool { return r == '\n' }) {
		built := suite{filepath.Join(work, strconv.Itoa(i)+".exe"), dir, work}
		if _, err := outputOf(exec.Command("go", "test", "-c", "-vet=off", "-overlay", overlay, "-o", built.binary, dir)); err != nil {
			return nil, err
		}
		names, err := outputOf(built.command(context.Background(), "MUTANT=", "-test.list", s.run))
		if err != nil {
			return nil, err
		}
		for name := range strings.FieldsSeq(names) {
			t, err := built.observe(name, split.MatchString(name))
			if err != nil {
				return nil, err
			}
			tests = append(tests, t)
		}
	}
	if len(tests) == 0 {
		return nil, fmt.Errorf("no test of %s matches %s", strings.Join(s.packages, ", "), s.run)
	}
	slices.SortStableFunc(tests, func(a, b *test) int { return cmp.Compare(a.cpu, b.cpu) })
	return tests, nil
}

func (s suite) command(ctx context.Context, setting string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.binary, args...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), setting, "TMPDIR="+s.work)
	return cmd
}

var subtestLine = regexp.MustCompile(`(?m)^=== RUN +(\S+/\S+)$`)

// observe runs a test with no mutant and, with split, each of its subtests too.
func (s suite) observe(name string, split bool) (*test, error) {
	t := &test{suite: s, meets: map[int][]string{}}
	printed, err := t.record(name)
	subtests := subtestLine.FindAllStringSubmatch(printed, -1)
	if err != nil || !split || subtests == nil {
		return t, err
	}
	clear(t.meets)
	wall, cpu := t.wall, t.cpu
	for _, match := range subtests {
		if _, err := t.record(match[1]); err != nil {
			return nil, err
		}
	}
	t.wall, t.cpu = wall, cpu
	return t, nil
}

// record runs the test or subtest of this name, and notes the conditions that it meets.
func (t *test) record(name string) (printed string, err error) {
	log := filepath.Join(t.work, "log")
	if err := os.WriteFile(log, nil, 0o600); err != nil {
		return "", err
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
	cmd, start := t.command(context.Background(), "MUTANT_LOG="+log, "-test.v", "-test.run", pattern), time.Now()
	if printed, err = outputOf(cmd); err != nil {
		return "", fmt.Errorf("with no mutant: %w", err)
	}
	t.wall, t.cpu = time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	ids, err := os.ReadFile(log)
	if err != nil {
		return "", err
	}
	for field := range strings.FieldsSeq(string(ids)) {
		id, err := strconv.Atoi(field)
		if err != nil {
			return "", err
		}
		t.meets[id] = append(t.meets[id], pattern)
	}
	return printed, nil
}

// try switches a condition off in the tests that meet it, until one fails.
func try(tests []*test, id int) (verdict, error) {
	result := idle
	for _, t := range tests {
		if t.meets[id] == nil {
			continue
		}
		var err error
		if result, err = t.runMutant(id); result != unchecked {
			return result, err
		}
	}
	return result, nil
}

func (t *test) runMutant(id int) (verdict, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second+5*t.wall)
	defer cancel()
	err := t.command(ctx, "MUTANT="+strconv.Itoa(id), "-test.failfast", "-test.run", strings.Join(t.meets[id], "|")).Run()
	var failure *exec.ExitError
	switch {
	case err == nil:
		return unchecked, nil
	case ctx.Err() != nil:
		return hung, nil
	case errors.As(err, &failure):
		return killed, nil
	}
	return "", err
}

// outputOf runs cmd. If it fails, the error has all that it printed.
func outputOf(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%.200s: %w\n%s%s", cmd, err, out, &stderr)
	}
	return string(out), nil
}
