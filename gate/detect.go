package gate

import (
	"os/exec"
	"path"
	"runtime"
	"slices"
	"strings"

	"code-mcp/internal/config"
)

// An ecosystem is a kind of project that marker files give away.
type ecosystem struct {
	name string
	// steps returns the checks of the project in dir; none if there is none.
	steps func(p *project, dir string) ([]*step, error)
	// covers reports whether the root's steps also check the project in dir.
	covers func(p *project, dir string) bool
}

func ecosystems() []ecosystem {
	always := func(*project, string) bool { return true }
	never := func(*project, string) bool { return false }
	return []ecosystem{
		{"python", pythonSteps, always},
		{"cargo", cargoSteps, inCargoWorkspace},
		{"node", nodeSteps, inNodeWorkspace},
		{"go", goSteps, never},
		{"maven", mavenSteps, always},
		{"gradle", gradleSteps, always},
		{"dotnet", dotnetSteps, always},
	}
}

// detect finds the projects at the root and one level down.
func (p *project) detect() ([]*step, error) {
	var all []*step
	atRoot := map[string]bool{}
	for _, dir := range p.folders() {
		for _, kind := range ecosystems() {
			if atRoot[kind.name] && kind.covers(p, dir) {
				continue
			}
			steps, err := kind.steps(p, dir)
			if err != nil {
				return nil, err
			}
			for _, s := range steps {
				s.name, s.dir, s.project = path.Join(dir, s.name), dir, path.Join(dir, kind.name)
				s.timeout = config.DefaultStepTimeout.Duration()
				if dir == "." && s.tests {
					atRoot[kind.name] = true
				}
			}
			all = append(all, steps...)
		}
	}
	return all, nil
}

// folders returns the root and those of its folders that may be projects of ours.
func (p *project) folders() []string {
	foreign := []string{"example", "examples", "fixtures", "node_modules", "samples", "testdata", "third_party", "vendor"}
	dirs := []string{"."}
	for _, file := range p.files {
		dir, _, nested := strings.Cut(file, "/")
		if nested && dir != dirs[len(dirs)-1] && dir[0] != '.' && !slices.Contains(foreign, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func testStep(name string, args ...string) *step { return &step{name: name, args: args, tests: true} }

func cargoSteps(p *project, dir string) ([]*step, error) {
	if !p.has(dir, "Cargo.toml") {
		return nil, nil
	}
	test := testStep("cargo-test", "cargo", "test", "--no-fail-fast")
	if strings.Contains(p.text(dir, "Cargo.toml"), "[workspace") {
		test.args = append(test.args, "--workspace")
	}
	return []*step{test}, nil
}

// inCargoWorkspace takes a crate for a member unless it is a workspace itself.
func inCargoWorkspace(p *project, dir string) bool {
	return strings.Contains(p.text(".", "Cargo.toml"), "[workspace") && !strings.Contains(p.text(dir, "Cargo.toml"), "[workspace]")
}

func mavenSteps(p *project, dir string) ([]*step, error) {
	if !p.has(dir, "pom.xml") {
		return nil, nil
	}
	test := testStep("maven-test", append(p.wrapper(dir, "mvnw", ".cmd", "mvn"), "--batch-mode", "test")...)
	test.counts = true
	return []*step{test}, nil
}

func gradleSteps(p *project, dir string) ([]*step, error) {
	if !p.has(dir, "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts") {
		return nil, nil
	}
	return []*step{testStep("gradle-test", append(p.wrapper(dir, "gradlew", ".bat", "gradle"), "--console=plain", "test")...)}, nil
}

// wrapper prefers the script that pins a build tool's version to the tool itself.
func (p *project) wrapper(dir, script, windowsExtension, program string) []string {
	if runtime.GOOS == "windows" {
		script += windowsExtension
	}
	if !p.has(dir, script) {
		return []string{program}
	}
	file := p.repo.Abs(path.Join(dir, script))
	if _, err := exec.LookPath(file); err != nil {
		return []string{"sh", script} // committed without its mode
	}
	return []string{file}
}

// dotnetSteps tests each solution, or else each project: dotnet refuses to choose.
func dotnetSteps(p *project, dir string) ([]*step, error) {
	files := p.matching(dir, "*.sln", "*.slnx")
	if len(files) == 0 {
		files = p.matching(dir, "*.csproj", "*.fsproj", "*.vbproj")
	}
	var steps []*step
	for _, file := range files {
		test := testStep("dotnet-test", "dotnet", "test", "./"+file)
		if len(files) > 1 {
			test.name += "-" + file
		}
		test.counts = true
		steps = append(steps, test)
	}
	return steps, nil
}
