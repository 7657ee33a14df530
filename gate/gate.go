// Package gate runs a project's own checks and says what failed.
//
// A step is one command in one folder. The steps are those of the configuration,
// or else are detected from files such as go.mod. [Run] runs them in order, and
// digests the output of each into an [Outcome]. To run only the affected tests,
// a step that is a known test runner is given the tests that reach a changed
// file through imports; a step about which there is any doubt is left whole.
//
// Its subpackages hold review, and what the two share: running a command and
// reading its output.
package gate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"code-mcp/gate/digest"
	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/config"
	"code-mcp/internal/fault"
)

// Options choose what [Run] does.
type Options struct {
	Step     string // run only the step of this name
	Affected bool   // run only the tests that the change can reach
	DryRun   bool
	// Snapshot is called only for Affected.
	Snapshot func() (*index.Snapshot, error)
	// Progress, if set, is called before each step.
	Progress func(step string, done, total int)
}

// Status is how a step ended.
type Status string

// The statuses.
const (
	Passed   Status = "passed"
	Failed   Status = "failed"
	TimedOut Status = "timeout"
	Skipped  Status = "skipped"
)

// An Outcome is the result of one step.
type Outcome struct {
	Name    string
	Status  Status
	Elapsed time.Duration
	// Note says why a step was skipped, how it failed or which tests it chose.
	// In a dry run it is the command.
	Note   string
	Digest digest.Digest
	Log    string // the path of the whole output, unless the step passed

	foundNoTest bool
}

// A Report is the outcome of every step.
type Report struct {
	Steps  []Outcome
	Passed bool
	// Reason says why the gate did not pass, if no failed step does.
	Reason string
}

// A step is one check, configured or detected.
type step struct {
	name    string
	dir     string // a slash path from the root
	timeout time.Duration
	shell   string   // a configured command, or
	args    []string // a program and its arguments
	env     []string
	// project groups the steps that are pointless after one of them has failed.
	project string
	tests   bool // it is known to be a test runner
	// counts marks a runner that is silent, and succeeds, when it has no tests.
	counts bool
	note   string
	skip   bool // the note says why
}

// Run runs the project's steps in order.
func Run(ctx context.Context, repo *index.Repo, o Options) (*Report, error) {
	p, err := openProject(ctx, repo)
	if err != nil {
		return nil, err
	}
	steps, err := p.steps(o.Step)
	if err != nil {
		return nil, err
	}
	if len(steps) == 0 {
		return &Report{Reason: "no steps: none detected, and no [[gate.steps]] in " + config.FileName}, nil
	}
	if o.Affected {
		if err := p.narrow(ctx, steps, o.Snapshot); err != nil {
			return nil, err
		}
	}
	if o.DryRun {
		return preview(steps), nil
	}
	report, err := p.runAll(ctx, steps, o.Progress)
	if err != nil {
		return nil, err
	}
	report.judge(o.Step == "" && len(p.config.Gate.Steps) == 0)
	return report, nil
}

func openProject(ctx context.Context, repo *index.Repo) (*project, error) {
	settings, err := repo.Config()
	if err != nil {
		return nil, err
	}
	entries, err := worktree.NewLister(repo.Root, settings.Project.Exclude, settings.Project.Include).List(ctx)
	if err != nil {
		return nil, err
	}
	p := &project{repo: repo, config: settings}
	for _, entry := range entries {
		p.files = append(p.files, entry.Path)
	}
	return p, nil
}

// steps returns the configured steps, else the detected ones; with a name,
// only that one.
func (p *project) steps(only string) (steps []*step, err error) {
	for _, s := range p.config.Gate.Steps {
		steps = append(steps, &step{name: s.Name, dir: cmp.Or(s.Dir, "."), timeout: s.Timeout.Duration(), shell: s.Command})
	}
	if len(steps) == 0 {
		steps, err = p.detect()
	}
	if err != nil || only == "" {
		return steps, err
	}
	var names []string
	for _, s := range steps {
		if s.name == only {
			return []*step{s}, nil
		}
		names = append(names, s.name)
	}
	return nil, fault.New(fault.BadArgument, "no step %q; steps: %s", only, cmp.Or(strings.Join(names, ", "), "none"))
}

// judge decides whether the gate passed. Configured steps may run tests in a
// way that we cannot see; detected ones must show theirs.
func (r *Report) judge(needTests bool) {
	some := func(is func(Outcome) bool) bool { return slices.ContainsFunc(r.Steps, is) }
	if some(func(o Outcome) bool { return o.Status == Failed || o.Status == TimedOut }) {
		return
	}
	needTests = needTests || some(func(o Outcome) bool { return o.foundNoTest })
	r.Passed = !needTests || some(func(o Outcome) bool { return o.Digest.Tests.Ran() })
	if !r.Passed {
		r.Reason = "no tests ran"
	}
}
