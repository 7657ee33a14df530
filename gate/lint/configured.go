package lint

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"code-mcp/gate/digest"
	"code-mcp/gate/process"
	"code-mcp/internal/config"
	"code-mcp/internal/fault"
)

// Names returns the linters that can be switched off: ours and the project's.
func Names(settings config.Review) []string {
	var names []string
	for _, linter := range builtins() {
		names = append(names, linter.name)
	}
	for _, linter := range settings.Linters {
		names = append(names, linter.Name)
	}
	return names
}

func formats() map[string]parser {
	all := map[string]parser{"line": parseLines, "sarif": parseSARIF}
	for _, linter := range builtins() {
		all[linter.name] = linter.parse
	}
	return all
}

// CheckFormats refuses a configured linter whose output we could not read.
func CheckFormats(settings config.Review) error {
	for _, linter := range settings.Linters {
		if linter.Format != "" && formats()[linter.Format] == nil {
			return fault.New(fault.Config, "%s: linter %s has the unknown format %q; formats: %s",
				config.FileName, linter.Name, linter.Format, strings.Join(slices.Sorted(maps.Keys(formats())), ", "))
		}
	}
	return nil
}

func (p *Project) configures(name string) bool {
	return slices.ContainsFunc(p.Settings.Linters, func(l config.Linter) bool { return l.Name == name })
}

func (p *Project) configuredJobs(files []string) []*job {
	var jobs []*job
	for _, linter := range p.Settings.Linters {
		own := withExtension(files, linter.Extensions)
		if len(own) == 0 || slices.Contains(p.Settings.Disable, linter.Name) {
			continue
		}
		jobs = append(jobs, &job{name: linter.Name, dir: ".", files: own, project: p, run: func(ctx context.Context, j *job) ([]Finding, error) {
			run := func(files []string) ([]Finding, error) {
				return j.capture(ctx, formats()[cmp.Or(linter.Format, "line")], process.Command{Shell: linter.Command, Files: files})
			}
			if !strings.Contains(linter.Command, process.FilesMark) {
				return run(nil)
			}
			return inBatches(j.files, run)
		}})
	}
	return jobs
}

// parseLines reads path:line: message and its like.
func parseLines(output string) ([]Finding, error) {
	var findings []Finding
	for line := range strings.Lines(output) {
		if d, ok := digest.ParseDiagnostic(line); ok {
			findings = append(findings, Finding{Path: d.File, Line: d.Line, Message: d.Message, Severity: severityOf(d.Message)})
		}
	}
	return findings, nil
}

func severityOf(level string) Severity {
	if strings.HasPrefix(level, "error") {
		return Error
	}
	return Warning
}

func parseSARIF(output string) ([]Finding, error) {
	type location struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI string }
			Region           struct{ StartLine int }
		}
	}
	var report struct {
		Runs []struct {
			Results []struct {
				RuleID, Level string
				Message       struct{ Text string }
				Locations     []location
			}
		}
	}
	if err := decodeFirst(output, "{", &report); err != nil {
		return nil, err
	}
	if report.Runs == nil {
		return nil, errUnreadable
	}
	var findings []Finding
	for _, run := range report.Runs {
		for _, result := range run.Results {
			for _, at := range result.Locations[:min(1, len(result.Locations))] {
				file := at.PhysicalLocation.ArtifactLocation.URI
				if plain, err := url.PathUnescape(file); err == nil {
					file = plain
				}
				findings = append(findings, Finding{file, at.PhysicalLocation.Region.StartLine, result.RuleID, result.Message.Text, severityOf(result.Level)})
			}
		}
	}
	return findings, nil
}
