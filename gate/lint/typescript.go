package lint

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"code-mcp/gate/digest"
	"code-mcp/gate/process"
	"code-mcp/internal/textfile"
)

//go:embed references.cjs
var referencesScript []byte

// A tsconfig is what we need of one. tsc will say what is wrong with a bad one.
type tsconfig struct {
	Files, Include []string
	References     []struct{ Path string }

	path string // from the root
}

func (p *Project) tsconfig(file string) tsconfig {
	if !strings.HasSuffix(file, ".json") {
		file = path.Join(file, "tsconfig.json")
	}
	c := tsconfig{path: file}
	if text, err := hujson.Standardize([]byte(strings.TrimPrefix(p.text(".", file), textfile.BOM))); err == nil {
		_ = decode(string(text), &c)
	}
	return c
}

// onlyLists reports whether c has no files of its own: tsc would check nothing
// with it, and succeed.
func (c tsconfig) onlyLists() bool { return c.Files != nil && len(c.Files)+len(c.Include) == 0 }

func (p *Project) referredTo(c tsconfig) (configs []tsconfig) {
	for _, reference := range c.References {
		configs = append(configs, p.tsconfig(path.Join(path.Dir(c.path), reference.Path)))
	}
	return configs
}

// typescriptProjects returns the job's own projects, and those that refer to them.
func (j *job) typescriptProjects() []tsconfig {
	p := j.project
	own := []tsconfig{p.tsconfig(j.dir)}
	if own[0].onlyLists() {
		own = p.referredTo(own[0])
	}
	isOwn := func(c tsconfig) bool {
		return slices.ContainsFunc(own, func(other tsconfig) bool { return other.path == c.path })
	}
	all := slices.Clone(own)
	for _, file := range withExtension(p.Files, []string{".json"}) {
		if !strings.HasPrefix(path.Base(file), "tsconfig") {
			continue
		}
		if c := p.tsconfig(file); !c.onlyLists() && !isOwn(c) && slices.ContainsFunc(p.referredTo(c), isOwn) {
			all = append(all, c)
		}
	}
	return all
}

// runTSC checks whole programs, since tsc ignores its settings when given files.
func runTSC(ctx context.Context, j *job) ([]Finding, error) {
	scratch, err := os.MkdirTemp("", "code-mcp-tsc")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	hasVue := slices.ContainsFunc(withExtension(j.project.Files, []string{".vue"}), func(file string) bool {
		return j.project.nearest(path.Dir(file), marked("tsconfig.json")) == j.dir
	})
	compiler := "tsc"
	if hasVue && process.Find(j.project.Root, j.abs(j.dir), "vue-tsc") != "" {
		compiler = "vue-tsc"
	}
	var all []Finding
	sawOurs := false
	parse := func(output string) ([]Finding, error) {
		output = strings.ReplaceAll(output, "\r\n", "\n")
		sawOurs = sawOurs || slices.ContainsFunc(j.files, func(file string) bool { return strings.Contains(output, "/"+file+"\n") })
		return parseTSC(output)
	}
	for _, c := range j.typescriptProjects() {
		findings, err := j.checkTypes(ctx, parse, compiler, c, scratch)
		if all = append(all, findings...); err != nil {
			return all, err
		}
	}
	if hasVue && compiler == "tsc" {
		return slices.DeleteFunc(all, func(f Finding) bool { return strings.Contains(f.Message, ".vue'") }),
			errors.New("vue-tsc is not installed, so no .vue file was checked")
	}
	if !sawOurs {
		return all, errors.New("tsconfig.json includes none of the files")
	}
	return all, nil
}

func (j *job) checkTypes(ctx context.Context, parse parser, compiler string, c tsconfig, scratch string) ([]Finding, error) {
	if len(c.References) == 0 || compiler != "tsc" {
		// An incremental project would leave its build record in the tree.
		return j.exec(ctx, parse, compiler, "--project", j.abs(c.path), "--noEmit", "--pretty", "false", "--listFiles",
			"--incremental", "--tsBuildInfoFile", filepath.Join(scratch, "build"))
	}
	tsc, err := exec.LookPath(process.Find(j.project.Root, j.abs(j.dir), compiler))
	if err != nil {
		return nil, errNotInstalled
	}
	script := filepath.Join(scratch, "references.cjs")
	if err := os.WriteFile(script, referencesScript, 0o600); err != nil {
		return nil, err
	}
	return j.exec(ctx, parse, "node", script, tsc, j.abs(c.path))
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
		if code == "TS6305" {
			return findings, errors.New("a project that it refers to has not been built")
		}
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
