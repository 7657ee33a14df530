package lint

import (
	"context"
	"strings"
)

func usesRuff(p *Project, dir string) bool {
	return p.has(dir, "ruff.toml", ".ruff.toml") ||
		strings.Contains(p.text(dir, "pyproject.toml", ".pre-commit-config.yaml", "requirements-dev.txt"), "ruff")
}

func runRuff(ctx context.Context, j *job) ([]Finding, error) {
	args := []string{"check", "--output-format=json", "--no-fix", "--no-fix-only", "--no-cache", "--force-exclude"}
	return inBatches(j.files, func(files []string) ([]Finding, error) {
		return j.exec(ctx, parseRuff, "ruff", append(args, files...)...)
	})
}

func parseRuff(output string) ([]Finding, error) {
	var reports []struct {
		Code, Filename, Message string
		Location                struct{ Row int }
	}
	if err := decodeFirst(output, "[", &reports); err != nil {
		return nil, err
	}
	var findings []Finding
	for _, report := range reports {
		f := Finding{report.Filename, report.Location.Row, "ruff/" + report.Code, report.Message, Warning}
		switch {
		case report.Code == "" || report.Code == "invalid-syntax" || report.Code == "E999":
			f.Rule, f.Severity = "ruff/syntax", Blocking
		case strings.HasPrefix(report.Code, "F82"): // undefined names
			f.Severity = Error
		}
		findings = append(findings, f)
	}
	return findings, nil
}
