package gate

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"code-mcp/gate/process"
	"code-mcp/index"
)

func pytestSettings() []string {
	return []string{"pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg"}
}

func pythonSteps(p *project, dir string) ([]*step, error) {
	hasScript := p.has(dir, "run_tests.py")
	isDjango := p.has(dir, "manage.py") && strings.Contains(p.text(dir, "manage.py"), "django")
	if !hasScript && !isDjango && !p.has(dir, "pyproject.toml", "pytest.ini", "setup.py", "conftest.py") {
		return nil, nil
	}
	python, own := p.python(dir)
	if hasScript {
		return []*step{testStep("run_tests", append(python, "run_tests.py")...)}, nil
	}
	if isDjango && !p.has(dir, "conftest.py", "pytest.ini") && !strings.Contains(p.text(dir, pytestSettings()...), "pytest") {
		return []*step{testStep("django-test", append(python, "manage.py", "test", "--noinput")...)}, nil
	}
	pytest := process.Find(p.repo.Root, p.repo.Abs(dir), "pytest")
	switch {
	case pytest == "pytest" && !own:
		// It may belong to another Python. Unlike python -m, it does not look in the working folder.
		test := testStep("pytest", pytest, "-q")
		search := append([]string{p.repo.Abs(dir)}, filepath.SplitList(os.Getenv("PYTHONPATH"))...)
		test.env = []string{"PYTHONPATH=" + strings.Join(search, string(os.PathListSeparator))}
		return []*step{test}, nil
	case pytest == "" && p.usesOnlyUnittest(dir):
		test := testStep("unittest", append(python, "-m", "unittest", "discover")...)
		if len(p.matching(dir, "tests/test*.py")) > 0 && !p.has(dir, "tests/__init__.py") {
			test.args = append(test.args, "-s", "tests")
		}
		return []*step{test}, nil
	}
	return []*step{testStep("pytest", append(python, "-m", "pytest", "-q")...)}, nil
}

// djangoSites finds a manage.py two levels down, as in backend/src, unless dir
// is a project itself.
func djangoSites(p *project, dir string) (sites []string) {
	if steps, _ := pythonSteps(p, dir); dir == "." || steps != nil {
		return nil
	}
	for _, script := range p.matching(dir, "*/manage.py") {
		sites = append(sites, path.Join(dir, path.Dir(script)))
	}
	return sites
}

// python returns how to start the interpreter, and whether it is the project's own.
func (p *project) python(dir string) (args []string, own bool) {
	find := func(name string) string { return process.Find(p.repo.Root, p.repo.Abs(dir), name) }
	python := find("python")
	if python != "" && python != "python" {
		return []string{python}, true
	}
	for _, manager := range []string{"uv", "poetry", "pdm"} {
		if p.has(dir, manager+".lock") && find(manager) != "" {
			return []string{manager, "run", "python"}, true
		}
	}
	return []string{cmp.Or(python, "python3")}, false
}

func (p *project) usesOnlyUnittest(dir string) bool {
	tests := p.matching(dir, "test*.py", "*/test*.py")
	text := p.text(dir, slices.Concat(pytestSettings(), tests)...)
	return strings.Contains(text, "unittest") && !strings.Contains(text, "pytest")
}

// pytestRunner recognises pytest, however it is started.
func pytestRunner(p *project, snap *index.Snapshot, dir string, args []string) *runner {
	at := slices.IndexFunc(args, func(arg string) bool { return program(arg) == "pytest" })
	isMereArgument := at > 0 && args[at-1] != "-m" && args[at-1] != "run"
	if at < 0 || isMereArgument {
		return nil
	}
	flags, paths, ok := splitPytestArgs(args[at+1:])
	collects := pytestCollects(p.text(dir, pytestSettings()...), flags, paths)
	if !ok || collects == nil {
		return nil
	}
	return &runner{
		extensions: []string{".py"},
		unit:       "files",
		command:    func(paths []string) []string { return slices.Concat(args[:at+1], flags, paths) },
		selects: func(f *index.File) string {
			if name, inside := within(dir, f.Path); inside && collects(name) {
				return name
			}
			return ""
		},
		implies: func(f *index.File) []*index.File {
			if base := path.Base(f.Path); base != "__init__.py" && base != "conftest.py" {
				return nil
			}
			return snap.Under(path.Dir(f.Path))
		},
		global: func(f *index.File) bool {
			// The hooks of the topmost conftest.py apply to the whole run.
			name, _ := within(dir, f.Path)
			return matchesAny(name, []string{"conftest.py", "*/conftest.py", "setup.py", "sitecustomize.py"})
		},
		loaders: []string{"import_module", "__import__", "spec_from_file_location", "runpy"},
	}
}

// pytestCollects returns which files pytest would collect, since it runs any
// file that it is given. It is nil for settings that we cannot follow.
func pytestCollects(settings string, flags, paths []string) func(file string) bool {
	options := strings.Join(slices.Concat(flags, setting(settings, "addopts")), " ")
	if slices.ContainsFunc([]string{"--doctest", "--ignore", "--cov-fail-under"}, func(option string) bool {
		return strings.Contains(options, option)
	}) {
		return nil
	}
	if len(paths) == 0 {
		paths = setting(settings, "testpaths")
	}
	patterns := setting(settings, "python_files")
	if len(patterns) == 0 {
		patterns = []string{"test_*.py", "*_test.py"}
	}
	if strings.ContainsAny(strings.Join(paths, ""), "*?[:") {
		return nil
	}
	skipped := setting(settings, "norecursedirs")
	return func(file string) bool {
		named := matchesAny(path.Base(file), patterns) || matchesAny(file, patterns)
		collected := named && inAny(paths, file) && !inFolder(file, skipped...)
		return collected || slices.Contains(paths, file)
	}
}

// splitPytestArgs tells options from paths. It fails on a word that might be
// either, because it follows an option that we do not know.
func splitPytestArgs(args []string) (flags, paths []string, ok bool) {
	valued := []string{"-k", "-m", "-n", "-p", "-W", "--tb", "--maxfail", "--durations", "--timeout"}
	switches := []string{"-q", "-qq", "-v", "-vv", "-x", "-s", "-l", "-r?", "--quiet", "--verbose", "--strict-*", "--*=*"}
	previous := ""
	for _, arg := range args {
		switch {
		case arg == "-c" || arg == "-o" || arg == "--pyargs":
			return nil, nil, false
		case strings.HasPrefix(arg, "-") || slices.Contains(valued, previous):
			flags = append(flags, arg)
		case !strings.HasPrefix(previous, "-") || matchesAny(previous, switches):
			paths = append(paths, path.Clean(arg))
		default:
			return nil, nil, false
		}
		previous = arg
	}
	return flags, paths, true
}

// setting reads a list from TOML or INI text, whichever pytest's settings are in.
func setting(text, key string) []string {
	m := regexp.MustCompile(`(?m)^[ \t]*` + key + `[ \t]*[=:][ \t]*(\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*)`).FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	return strings.FieldsFunc(m[1], func(r rune) bool { return strings.ContainsRune("[]\"', \t\r\n", r) })
}
