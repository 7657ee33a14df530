package lint

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"code-mcp/gate/digest"
	"code-mcp/internal/textfile"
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

// runTSC checks the whole program, since tsc ignores its settings when given files.
func runTSC(ctx context.Context, j *job) ([]Finding, error) {
	scratch, err := os.MkdirTemp("", "code-mcp-tsc")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	var all []Finding
	sawOurs := false
	parse := func(output string) ([]Finding, error) {
		output = strings.ReplaceAll(output, "\r\n", "\n")
		sawOurs = sawOurs || slices.ContainsFunc(j.files, func(file string) bool { return strings.Contains(output, "/"+file+"\n") })
		return parseTSC(output)
	}
	for _, settings := range j.typescriptProjects() {
		// An incremental project would leave its build record in the tree.
		findings, err := j.exec(ctx, parse, "tsc", "--project", "./"+settings, "--noEmit", "--pretty", "false", "--listFiles",
			"--incremental", "--tsBuildInfoFile", filepath.Join(scratch, "build"))
		if all = append(all, findings...); err != nil {
			return all, err
		}
	}
	if !sawOurs {
		return all, errors.New("tsconfig.json includes none of the files")
	}
	return all, nil
}

// typescriptProjects looks through a tsconfig.json that only lists others:
// tsc would check nothing with it, and succeed.
func (j *job) typescriptProjects() []string {
	var settings struct {
		Files, Include []string
		References     []struct{ Path string }
	}
	text, err := hujson.Standardize([]byte(strings.TrimPrefix(j.project.text(j.dir, "tsconfig.json"), textfile.BOM)))
	if err != nil || decode(string(text), &settings) != nil || // tsc will say what is wrong
		settings.Files == nil || len(settings.Files)+len(settings.Include) > 0 {
		return []string{"tsconfig.json"}
	}
	var projects []string
	for _, reference := range settings.References {
		projects = append(projects, path.Clean(reference.Path))
	}
	return projects
}

func parseTSC(output string) ([]Finding, error) {
	var findings []Finding
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "error TS") {
			return findings, errors.New(complaint(line))
		}
		d, ok := digest.ParseDiagnostic(line)
		report, isError := strings.CutPrefix(d.Message, "error ")
		if !ok || !isError {
			continue
		}
		code, message, _ := strings.Cut(report, ": ")
		f := Finding{d.File, d.Line, "tsc/" + code, message, Error}
		// After an error in syntax or settings, tsc checks no types.
		inSyntax := strings.HasPrefix(code, "TS1") && len(code) == len("TS1005")
		if inSettings := strings.HasSuffix(d.File, ".json"); inSyntax || inSettings {
			f.Severity = Blocking
		}
		findings = append(findings, f)
	}
	return findings, nil
}
