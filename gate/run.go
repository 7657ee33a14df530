package gate

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"code-mcp/gate/digest"
	"code-mcp/gate/process"
)

func preview(steps []*step) *Report {
	report := &Report{}
	for _, s := range steps {
		note := "would run " + cmp.Or(s.shell, process.Join(s.args))
		if s.dir != "." {
			note += " in " + s.dir
		}
		switch {
		case s.skip:
			note = "would be skipped: " + s.note
		case s.note != "":
			note += " (" + s.note + ")"
		}
		report.Steps = append(report.Steps, Outcome{Name: s.name, Status: Skipped, Note: note})
	}
	return report
}

func (p *project) runAll(ctx context.Context, steps []*step, progress func(string, int, int)) (*Report, error) {
	report := &Report{}
	failed := map[string]string{} // by project
	for i, s := range steps {
		outcome := Outcome{Name: s.name, Status: Skipped, Note: s.note, foundNoTest: s.skip}
		if earlier := failed[s.project]; earlier != "" {
			outcome.Note = earlier + " failed"
		} else if !s.skip {
			if progress != nil {
				progress(s.name, i, len(steps))
			}
			if err := p.run(ctx, s, &outcome); err != nil {
				return nil, err
			}
		}
		if outcome.Status == Failed || outcome.Status == TimedOut {
			failed[s.project] = s.name
		}
		report.Steps = append(report.Steps, outcome)
	}
	return report, nil
}

// run fills in the outcome of one step. The error is ours, never the step's.
func (p *project) run(ctx context.Context, s *step, o *Outcome) error {
	if _, err := p.repo.Rel(s.dir); err != nil {
		return fmt.Errorf("step %s: %w", s.name, err)
	}
	log, err := createLog()
	if err != nil {
		return err
	}
	defer func() { log.close(o.Log != "") }()
	formerReports := p.findReports(s.dir)
	result, err := process.Run(ctx, process.Command{
		Args: s.args, Shell: s.shell, Dir: p.repo.Abs(s.dir), Env: s.env,
		Timeout: s.timeout, Stdout: log, Stderr: log,
	})
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		o.Status, o.Note = Failed, err.Error()
		return nil
	}
	paths := digest.NewPaths(p.repo.Root, s.dir, p.files)
	if o.Digest, err = digest.Read(log.reader(), paths); err != nil {
		return fmt.Errorf("reading the log of step %s: %w", s.name, err)
	}
	p.addReports(&o.Digest, s, formerReports, result.ExitCode == 0, paths)
	o.Elapsed = result.Elapsed
	o.conclude(s, result)
	if o.Status == Failed || o.Status == TimedOut {
		o.Log = log.path()
	}
	return nil
}

func (o *Outcome) conclude(s *step, result process.Result) {
	tests := &o.Digest.Tests
	exitedAsIfEmpty := result.ExitCode == 1 || result.ExitCode == 5
	// Only of a bare runner do we know that nothing else made it exit so.
	gaveUp := s.tests && tests.GaveUp && !tests.Ran() && len(o.Digest.Failures) == 0 && exitedAsIfEmpty
	silentlyEmpty := s.counts && !tests.Ran()
	switch {
	case result.TimedOut:
		o.Status = TimedOut
	case result.ExitCode != 0 && !gaveUp:
		o.Status = Failed
		if len(o.Digest.Failures) == 0 {
			o.Note = strings.TrimPrefix(o.Note+"; "+result.State, "; ")
		}
	case s.tests && tests.Failed > 0:
		o.Status, o.Note = Failed, strings.TrimPrefix(o.Note+"; it exits with 0, but its report has failures", "; ")
	case tests.None() || silentlyEmpty:
		o.Status, o.Note, o.foundNoTest = Skipped, "it found no tests to run, or skipped them all", true
	default:
		o.Status = Passed
		if s.tests && !tests.Reported {
			tests.Groups++ // the project's own script, which we take at its word
		}
	}
}
