package gate

// What the table in detect.go needs to know of single build tools.

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// inCargoWorkspace takes a crate for a member unless it is a workspace itself.
func inCargoWorkspace(p *project, dir string) bool {
	return strings.Contains(p.text(".", "Cargo.toml"), "[workspace") && !strings.Contains(p.text(dir, "Cargo.toml"), "[workspace]")
}

// wrapped prefers the script that pins a build tool's version to the tool itself.
func wrapped(script, windowsExtension string) func(*project, string, string) []string {
	if runtime.GOOS == "windows" {
		script += windowsExtension
	}
	return func(p *project, dir, program string) []string {
		if !p.has(dir, script) {
			return []string{program}
		}
		file := p.repo.Abs(path.Join(dir, script))
		if _, err := exec.LookPath(file); err != nil {
			return []string{"sh", script} // committed without its mode
		}
		return []string{file}
	}
}

func bundled(p *project, dir, program string) []string {
	if p.has(dir, "Gemfile") {
		return []string{"bundle", "exec", program}
	}
	return []string{program}
}

// vendored prefers the copy that Composer installs, which git ignores.
func vendored(p *project, dir, program string) []string {
	script := "vendor/bin/" + program
	_, missing := os.Stat(p.repo.Abs(path.Join(dir, script)))
	if _, err := exec.LookPath(program); missing != nil && err == nil {
		return []string{program}
	}
	return []string{"php", script}
}

// dotnetSteps tests each solution, or else each project: dotnet refuses to choose.
func dotnetSteps(p *project, dir string) ([]*step, error) {
	files, option := p.matching(dir, "*.sln", "*.slnx"), "--solution"
	if len(files) == 0 {
		files, option = p.matching(dir, "*.csproj", "*.fsproj", "*.vbproj"), "--project"
	}
	var steps []*step
	for _, file := range files {
		test := testStep("dotnet-test", "dotnet", "test", "./"+file)
		if strings.Contains(p.text(dir, "global.json", path.Join("..", "global.json")), `"Microsoft.Testing.Platform"`) {
			test.args = []string{"dotnet", "test", option, "./" + file}
		}
		if len(files) > 1 {
			test.name += "-" + file
		}
		test.counts = true
		steps = append(steps, test)
	}
	return steps, nil
}

// cmakeSteps builds beside the index, and leaves the user's own build folder alone.
func cmakeSteps(p *project, dir string) ([]*step, error) {
	enablesTests := regexp.MustCompile(`(?im)^\s*(enable_testing\s*\(|include\s*\(\s*CTest\b)`)
	if !p.has(dir, "CMakeLists.txt") || !enablesTests.MatchString(p.text(dir, "CMakeLists.txt")) {
		return nil, nil
	}
	build := filepath.Join(p.repo.Dir(), "cmake", dir, "build")
	return []*step{
		{name: "cmake-configure", args: []string{"cmake", "-S", ".", "-B", build}},
		{name: "cmake-build", args: []string{"cmake", "--build", build, "--config", "Debug"}},
		testStep("ctest", "ctest", "--test-dir", build, "-C", "Debug", "--output-on-failure"),
	}, nil
}

func makeSteps(p *project, dir string) ([]*step, error) {
	rules := makeRules(p.text(dir, p.matching(dir, "GNUmakefile", "makefile", "Makefile")...))
	if _, ok := rules["test"]; !ok {
		return nil, nil
	}
	return []*step{unlessItRewrites(testStep("make-test", "make", "test"), reaches(rules, "test", rewrites))}, nil
}

// makeRules gives each target its prerequisites and its recipe, and each variable its value.
func makeRules(text string) map[string]string {
	head := regexp.MustCompile(`^([^\s#:=][^#:=]*?)\s*(:*[?+]?=|:)(.*)`)
	rules := map[string]string{}
	var targets []string
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(text)) {
		if m := head.FindStringSubmatch(line); m != nil {
			targets, line = strings.Fields(m[1]), m[3]
		} else if !strings.HasPrefix(line, "\t") {
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		for _, target := range targets {
			rules[target] += line + "\n"
		}
	}
	variable := regexp.MustCompile(`\$[({]\w+[)}]`)
	expanded := map[string]string{}
	for target, rule := range rules {
		expanded[target] = variable.ReplaceAllStringFunc(rule, func(use string) string {
			if value, ok := rules[use[2:len(use)-1]]; ok {
				return strings.TrimSpace(value)
			}
			return strings.ToLower(use[2 : len(use)-1]) // as $(MAKE) is make
		})
	}
	return expanded
}
