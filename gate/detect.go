package gate

import (
	"path"
	"slices"
	"strings"

	"code-mcp/internal/config"
)

// An ecosystem is a kind of project. Adding one is adding a row to [ecosystems].
type ecosystem struct {
	name string
	// choices are its test commands, of which the first that fits is taken, or
	choices []choice
	// steps works out the checks of the project in dir; none if there is none.
	steps func(p *project, dir string) ([]*step, error)
	// covers reports whether the root's steps also check the project in dir.
	covers func(p *project, dir string) bool
	// members are the projects that dir's own files list, however deep they lie.
	members func(p *project, dir string) []string
}

// A choice is a test command, and the files that call for it.
type choice struct {
	name    string
	markers string // patterns, of which a file in the folder must match one
	saying  string // what one of those files must hold
	tests   string // a folder that must have files
	command string
	// launch, if set, says how to start the command's program.
	launch func(p *project, dir, program string) []string
	counts bool // see step
}

func ecosystems() []ecosystem {
	const (
		gradleFiles  = "build.gradle build.gradle.kts settings.gradle settings.gradle.kts"
		phpunitFiles = "phpunit.xml phpunit.xml.dist phpunit.dist.xml"
	)
	always := func(*project, string) bool { return true }
	never := func(*project, string) bool { return false }
	return []ecosystem{
		{name: "python", steps: pythonSteps, covers: always, members: djangoSites},
		{name: "cargo", covers: inCargoWorkspace, choices: []choice{
			{name: "cargo-test", markers: "Cargo.toml", saying: "[workspace", command: "cargo test --no-fail-fast --workspace"},
			{name: "cargo-test", markers: "Cargo.toml", command: "cargo test --no-fail-fast"},
		}},
		{name: "node", steps: nodeSteps, covers: inNodeWorkspace},
		{name: "go", steps: goSteps, covers: never, members: goWorkspace},
		{name: "maven", covers: always, choices: []choice{
			{name: "maven-test", markers: "pom.xml", command: "mvn --batch-mode test", launch: wrapped("mvnw", ".cmd"), counts: true},
		}},
		{name: "gradle", covers: always, choices: []choice{
			{name: "gradle-test", markers: gradleFiles, command: "gradle --console=plain test", launch: wrapped("gradlew", ".bat")},
		}},
		{name: "dotnet", steps: dotnetSteps, covers: always},
		{name: "ruby", covers: never, choices: []choice{
			{name: "rspec", markers: ".rspec spec/spec_helper.rb spec/*_spec.rb spec/*/*_spec.rb", command: "rspec", launch: bundled},
			{name: "rails-test", markers: "bin/rails", tests: "test", command: "ruby bin/rails test"},
			{name: "rake-test", markers: "Rakefile", saying: "TestTask", command: "rake test", launch: bundled},
		}},
		{name: "php", covers: never, choices: []choice{
			{name: "pest", markers: "composer.json", saying: `"pestphp/pest"`, command: "pest", launch: vendored},
			{name: "phpunit", markers: phpunitFiles, command: "phpunit", launch: vendored},
			{name: "phpunit", markers: "composer.json", saying: `"phpunit/phpunit"`, tests: "tests", command: "phpunit tests", launch: vendored},
		}},
		{name: "mix", covers: never, choices: []choice{{name: "mix-test", markers: "mix.exs", command: "mix test"}}},
		{name: "swift", covers: never, choices: []choice{
			{name: "swift-test", markers: "Package.swift", command: "swift test"},
		}},
		{name: "dart", covers: never, choices: []choice{
			{name: "flutter-test", markers: "pubspec.yaml", saying: "sdk: flutter", tests: "test", command: "flutter test"},
			{name: "dart-test", markers: "pubspec.yaml", tests: "test", command: "dart test"},
		}},
	}
}

// lastResorts are build systems that projects of every kind have beside their own.
func lastResorts() []ecosystem {
	return []ecosystem{{name: "cmake", steps: cmakeSteps}, {name: "make", steps: makeSteps}}
}

// detect finds the projects at the root and one level down.
func (p *project) detect() ([]*step, error) {
	var all []*step
	hasTests := func(is func(*step) bool) bool {
		return slices.ContainsFunc(all, func(s *step) bool { return s.tests && is(s) })
	}
	add := func(kind ecosystem, dir string) error {
		name := path.Join(dir, kind.name)
		if slices.ContainsFunc(all, func(s *step) bool { return s.project == name }) {
			return nil
		}
		steps, err := kind.stepsIn(p, dir)
		for _, s := range steps {
			s.name, s.dir, s.project = path.Join(dir, s.name), dir, name
			s.timeout = config.DefaultStepTimeout.Duration()
		}
		all = append(all, steps...)
		return err
	}
	for _, dir := range p.folders() {
		for _, kind := range ecosystems() {
			if hasTests(func(s *step) bool { return s.project == kind.name }) && kind.covers(p, dir) {
				continue
			}
			for _, member := range kind.projectsIn(p, dir) {
				if err := add(kind, member); err != nil {
					return nil, err
				}
			}
		}
	}
	for _, dir := range p.folders() {
		overlaps := func(s *step) bool { return dir == "." || s.dir == "." || s.dir == dir }
		for _, kind := range lastResorts() {
			if hasTests(overlaps) {
				break
			}
			if err := add(kind, dir); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

func (kind ecosystem) projectsIn(p *project, dir string) []string {
	if kind.members == nil {
		return []string{dir}
	}
	return append([]string{dir}, kind.members(p, dir)...)
}

func (kind ecosystem) stepsIn(p *project, dir string) ([]*step, error) {
	if kind.steps != nil {
		return kind.steps(p, dir)
	}
	for _, c := range kind.choices {
		markers := p.matching(dir, strings.Fields(c.markers)...)
		lacksTests := c.tests != "" && !p.hasFolder(path.Join(dir, c.tests))
		if len(markers) == 0 || lacksTests || !strings.Contains(p.text(dir, markers[0]), c.saying) {
			continue
		}
		test := testStep(c.name, strings.Fields(c.command)...)
		if c.launch != nil {
			test.args = append(c.launch(p, dir, test.args[0]), test.args[1:]...)
		}
		test.counts = c.counts
		return []*step{test}, nil
	}
	return nil, nil
}

// folders returns the root and those of its folders that may be projects of ours.
func (p *project) folders() []string {
	foreign := []string{"_examples", "example", "examples", "fixtures", "node_modules", "samples", "testdata", "third_party", "vendor"}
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
