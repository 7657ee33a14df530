// Package lint runs the linters that a project uses and reads their findings.
// A linter that gives no readable answer is reported as not run, never as clean.
//
// [Project.Run] makes a job of each linter in each folder: those that the
// project's own files call for, and those of its configuration. A job has a
// command, a parser of its output, and perhaps a fallback. Each ecosystem's
// linters are in a file of their own.
package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"code-mcp/gate/digest"
	"code-mcp/gate/process"
	"code-mcp/internal/config"
)

// Severity orders findings, worst first.
type Severity int

// The severities.
const (
	// Blocking is an error that kept the linter from looking further, so it
	// matters wherever it is.
	Blocking Severity = iota
	Error
	Warning
	Advice
)

// A Finding is one complaint about one line.
type Finding struct {
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Rule     string   `json:"rule"`
	Message  string   `json:"message"`
	Severity Severity `json:"-"`
}

// A Result is the outcome of one linter in one folder.
type Result struct {
	Name     string
	Findings []Finding
	NotRun   string // why its findings, if any, are not the whole answer
}

// A Project is the tree to lint.
type Project struct {
	Root     string
	Cache    string   // a folder outside the tree for what a linter builds
	Files    []string // all of them, sorted
	Settings config.Review
}

// A job is one linter with the files that it should see.
type job struct {
	env   []string // added to the environment of what it runs
	name  string
	dir   string   // where it runs, from the root
	files []string // from dir
	run   func(ctx context.Context, j *job) ([]Finding, error)
	// fallback runs in its place if it cannot.
	fallback *job
	project  *Project
}

// Run lints the files, which must exist. Linters that see whole packages also
// report on other files.
func (p *Project) Run(ctx context.Context, files []string) []Result {
	jobs := slices.Concat(p.builtinJobs(files), p.configuredJobs(files))
	results := make([][]Result, len(jobs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, j := range jobs {
		group.Go(func() error {
			results[i] = j.results(ctx)
			return nil
		})
	}
	_ = group.Wait() // failures are results
	return withoutRepeats(slices.Concat(results...))
}

// withoutRepeats keeps a finding once: projects that refer to each other share files.
func withoutRepeats(results []Result) []Result {
	seen := map[Finding]bool{}
	for i := range results {
		results[i].Findings = slices.DeleteFunc(results[i].Findings, func(f Finding) bool {
			repeated := seen[f]
			seen[f] = true
			return repeated
		})
	}
	return results
}

func (j *job) results(ctx context.Context) []Result {
	found, err := j.run(ctx, j)
	result := Result{Name: j.name, Findings: found}
	if err == nil {
		return []Result{result}
	}
	result.NotRun = err.Error()
	if j.dir != "." {
		result.NotRun += " (in " + j.dir + ")"
	}
	if j.fallback == nil {
		return []Result{result}
	}
	return append([]Result{result}, j.fallback.results(ctx)...)
}

func (j *job) abs(dir string) string { return filepath.Join(j.project.Root, filepath.FromSlash(dir)) }

var errNotInstalled = errors.New("not installed")

// A parser reads a linter's output. File names stay as printed.
type parser func(output string) ([]Finding, error)

// exec runs an installed program in the job's folder.
func (j *job) exec(ctx context.Context, parse parser, program string, args ...string) ([]Finding, error) {
	found := process.Find(j.project.Root, j.abs(j.dir), program)
	if found == "" {
		return nil, errNotInstalled
	}
	return j.capture(ctx, parse, process.Command{Args: append([]string{found}, args...), Env: j.env})
}

// capture runs a command and reads its findings. Linters fail when they find
// something, so only a failure without findings counts as a crash.
func (j *job) capture(ctx context.Context, parse parser, command process.Command) ([]Finding, error) {
	var stdout, stderr boundedBuffer
	command.Dir, command.Timeout = j.abs(j.dir), j.project.Settings.Timeout.Duration()
	command.Stdout, command.Stderr = &stdout, &stderr
	result, err := process.Run(ctx, command)
	switch {
	case err != nil:
		return nil, err
	case result.TimedOut:
		return nil, fmt.Errorf("timed out after %v", command.Timeout)
	case stdout.overflowed || stderr.overflowed:
		return nil, fmt.Errorf("printed more than %d MB", maxOutput>>20)
	}
	findings, err := parse(stdout.text.String() + "\n" + stderr.text.String())
	findings, outsideErr := j.locate(findings)
	killed := result.ExitCode < 0 || result.ExitCode >= 126
	failedUnexplained := result.ExitCode != 0 && len(findings) == 0
	if killed || failedUnexplained {
		return findings, errors.New(strings.TrimSuffix(result.State+": "+complaint(stderr.text.String()+"\n"+stdout.text.String()), ": "))
	}
	return findings, cmp.Or(err, outsideErr)
}

// locate keeps the findings about the project's files, with their paths from
// the root. A blocking one elsewhere, as in a dependency, becomes the error.
func (j *job) locate(found []Finding) (kept []Finding, err error) {
	paths := digest.NewPaths(j.project.Root, j.dir, j.project.Files)
	for _, f := range found {
		file := paths.Resolve(f.Path, "")
		if file != "" {
			kept = append(kept, Finding{file, max(f.Line, 1), cmp.Or(f.Rule, j.name), strings.Join(strings.Fields(f.Message), " "), f.Severity})
		} else if f.Severity == Blocking && err == nil {
			err = errors.New(complaint(f.Path + ": " + f.Message))
		}
	}
	return kept, err
}

// inBatches runs a linter on as many paths at a time as a command line holds.
func inBatches(paths []string, run func(args []string) ([]Finding, error)) ([]Finding, error) {
	if args, ok := process.FileArgs(paths); ok {
		return run(args)
	}
	if len(paths) == 1 {
		return nil, fmt.Errorf("%s cannot be passed to a command", paths[0])
	}
	first, err := inBatches(paths[:len(paths)/2], run)
	if err != nil {
		return first, err
	}
	second, err := inBatches(paths[len(paths)/2:], run)
	return append(first, second...), err
}

// complaint picks the line that best says why a program failed.
func complaint(output string) string {
	const maxBytes = 200
	lines := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' || r == '\r' })
	lines = slices.DeleteFunc(lines, func(line string) bool { // ESLint's banner
		return strings.HasPrefix(line, "Oops!") || strings.HasPrefix(line, "ESLint: ")
	})
	if len(lines) == 0 {
		return ""
	}
	at := slices.IndexFunc(lines, func(line string) bool {
		return strings.Contains(strings.ToLower(line), "error") || strings.Contains(line, "Cause:") || strings.HasPrefix(line, "ESLint couldn't")
	})
	line := strings.TrimSpace(lines[max(at, 0)])
	return strings.ToValidUTF8(line[:min(len(line), maxBytes)], "")
}

const maxOutput = 64 << 20

type boundedBuffer struct {
	text       strings.Builder
	overflowed bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.overflowed = b.overflowed || b.text.Len()+len(p) > maxOutput; !b.overflowed {
		b.text.Write(p)
	}
	return len(p), nil
}

func withExtension(files, extensions []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return len(extensions) > 0 && !slices.Contains(extensions, path.Ext(file))
	})
}
