package lint

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"code-mcp/gate/digest"
)

const (
	vetName      = "go-vet"
	golangciName = "golangci-lint"
)

// packages returns the folders of the job's files.
func (j *job) packages() []string {
	var dirs []string
	for _, file := range j.files {
		dirs = append(dirs, path.Dir(file))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func runVet(ctx context.Context, j *job) ([]Finding, error) {
	return inBatches(j.packages(), func(packages []string) ([]Finding, error) {
		// With -trimpath, vet's cache would answer with the paths of another checkout.
		return j.exec(ctx, parseVet, "go", append([]string{"vet", "-json", "-trimpath=false"}, packages...)...)
	})
}

// parseVet reads an object for each package, and plain lines for those that do not compile.
func parseVet(output string) ([]Finding, error) {
	findings := compileErrors(output)
	for text := range jsonStarts(output, "{") {
		var packages map[string]map[string][]struct{ Posn, Message string }
		if err := decode(text, &packages); err != nil {
			return findings, errUnreadable
		}
		for _, analyzers := range packages {
			for analyzer, reports := range analyzers {
				for _, report := range reports {
					if d, ok := digest.ParseDiagnostic(report.Posn + ": " + report.Message); ok {
						findings = append(findings, Finding{d.File, d.Line, "vet/" + analyzer, d.Message, Warning})
					}
				}
			}
		}
	}
	// One such package keeps go vet from looking at any.
	if at := strings.Index(output, "build constraints exclude"); at >= 0 {
		return findings, errors.New(complaint(output[at:]))
	}
	return findings, nil
}

func compileErrors(output string) []Finding {
	var findings []Finding
	for line := range strings.Lines(output) {
		if d, ok := digest.ParseDiagnostic(line); ok && strings.HasSuffix(d.File, ".go") {
			findings = append(findings, Finding{d.File, d.Line, "compile", d.Message, Blocking})
		}
	}
	return findings
}

func golangciSettings() []string {
	return []string{".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json"}
}

func usesGolangci(p *Project, dir string) bool {
	return p.has(dir, "go.mod") && p.nearest(dir, marked(golangciSettings()...)) != ""
}

func runGolangci(ctx context.Context, j *job) ([]Finding, error) {
	args := []string{"run", "--fix=false", "--allow-parallel-runners", "--max-same-issues=0", "--max-issues-per-linter=0"}
	settings := j.project.text(j.project.nearest(j.dir, marked(golangciSettings()...)), golangciSettings()...)
	// Each major version refuses the other's settings, so these say which is in use.
	mismatch := "its settings are for version 2, and version 1 is installed"
	if regexp.MustCompile(`version"?\s*[:=]\s*["']?2\b`).MatchString(settings) {
		args = append(args, "--output.json.path=stdout", "--path-mode=abs")
	} else {
		args = append(args, "--out-format=json")
		mismatch = `its settings are for version 1, and a later one is installed: run "golangci-lint migrate"`
	}
	// Its cache goes by content and holds whole paths, so a shared one would
	// answer with the files of another checkout.
	j.env = []string{"GOLANGCI_LINT_CACHE=" + filepath.Join(j.project.Cache, "golangci-lint")}
	return inBatches(j.packages(), func(packages []string) ([]Finding, error) {
		findings, err := j.exec(ctx, parseGolangci, golangciName, slices.Concat(args, packages)...)
		if err != nil && strings.Contains(err.Error(), "unknown flag: --") {
			err = errors.New(mismatch)
		}
		return findings, err
	})
}

func parseGolangci(output string) ([]Finding, error) {
	var report struct {
		Issues []struct {
			FromLinter, Text string
			Pos              struct {
				Filename string
				Line     int
			}
		}
		Report struct{ Error string }
	}
	if err := decodeFirst(output, `{"Issues"`, &report); err != nil {
		return nil, err
	}
	var findings []Finding
	for _, issue := range report.Issues {
		f := Finding{issue.Pos.Filename, issue.Pos.Line, issue.FromLinter, issue.Text, Warning}
		if issue.FromLinter == "typecheck" {
			// The compiler's whole output may come as one issue at the top of a file.
			if inner := compileErrors(issue.Text); len(inner) > 0 {
				findings = append(findings, inner...)
				continue
			}
			f.Rule, f.Severity = "compile", Blocking
		}
		findings = append(findings, f)
	}
	if report.Report.Error != "" {
		return findings, errors.New(complaint(report.Report.Error))
	}
	return findings, nil
}
