package lint

import (
	"context"
	"path"
	"strings"
)

func usesESLint(p *Project, dir string) bool {
	for _, extension := range []string{"", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json", ".yml", ".yaml"} {
		if p.has(dir, "eslint.config"+extension, ".eslintrc"+extension) {
			return true
		}
	}
	return strings.Contains(p.text(dir, "package.json"), `"eslintConfig"`)
}

func runESLint(ctx context.Context, j *job) ([]Finding, error) {
	if len(j.project.named(j.dir, "eslint.config.*")) == 0 {
		j.env = []string{"ESLINT_USE_FLAT_CONFIG=false"} // or ESLint 9 looks for no .eslintrc
	}
	return inBatches(j.files, func(files []string) ([]Finding, error) {
		return j.exec(ctx, parseESLint, "eslint", append([]string{"--format", "json"}, files...)...)
	})
}

func parseESLint(output string) ([]Finding, error) {
	var files []struct {
		FilePath string
		Messages []struct {
			RuleID, Message string
			Line, Severity  int
			Fatal           bool
		}
	}
	if err := decodeFirst(output, "[", &files); err != nil {
		return nil, err
	}
	var findings []Finding
	for _, file := range files {
		for _, m := range file.Messages {
			f := Finding{file.FilePath, m.Line, path.Join("eslint", m.RuleID), m.Message, Warning}
			switch {
			case m.Fatal:
				f.Severity = Blocking
			case m.Line == 0:
				continue // it only says that the file is ignored
			case m.Severity == 2:
				f.Severity = Error
			}
			findings = append(findings, f)
		}
	}
	return findings, nil
}
