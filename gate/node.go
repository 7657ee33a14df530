package gate

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/gate/process"
	"code-mcp/index"
	"code-mcp/internal/fault"
)

// A manifest is what we need of a package.json.
type manifest struct {
	Scripts        map[string]json.RawMessage `json:"scripts"`
	PackageManager string                     `json:"packageManager"`
	Workspaces     json.RawMessage            `json:"workspaces"`
	Jest           json.RawMessage            `json:"jest"`
}

// manifest is empty for a folder without a package.json.
func (p *project) manifest(dir string) (m manifest, err error) {
	if !p.has(dir, "package.json") {
		return m, nil
	}
	if err := json.Unmarshal([]byte(p.text(dir, "package.json")), &m); err != nil {
		return m, fault.New(fault.Config, "%s: %w", path.Join(dir, "package.json"), err)
	}
	return m, nil
}

// script is "" if missing, and for the lists that some projects keep there as comments.
func (m manifest) script(name string) (line string) {
	_ = json.Unmarshal(m.Scripts[name], &line)
	return line
}

func nodeSteps(p *project, dir string) ([]*step, error) {
	m, err := p.manifest(dir)
	if err != nil {
		return nil, err
	}
	manager := p.packageManager(dir, m)
	var steps []*step
	if line := m.script("test"); line != "" && !strings.Contains(line, "no test specified") {
		test := testStep(manager+"-test", manager, "test")
		if manager == "bun" {
			test.args = []string{manager, "run", "test"} // bun test is a runner of its own
		}
		steps = append(steps, unlessItRewrites(test, p.scriptRewrites(dir, "test")))
	}
	for _, name := range []string{"typecheck", "type-check", "lint"} {
		if m.script(name) != "" && !p.scriptRewrites(dir, name) {
			steps = append(steps, &step{name: manager + "-" + name, args: []string{manager, "run", name}})
		}
	}
	return steps, nil
}

// scriptRewrites follows a script through its pre and post scripts, and into the
// other packages if it may forward to them.
func (p *project) scriptRewrites(dir, name string) bool {
	scripts := map[string]string{}
	read := func(dir string) {
		m, _ := p.manifest(dir) // a broken one runs nothing
		for name := range m.Scripts {
			scripts[name] += m.script(name) + "\npre" + name + " post" + name + "\n"
		}
	}
	read(dir)
	forwards := regexp.MustCompile(`(^|\s)(-ws?|-r|-F|-C|--(workspaces?|recursive|filter|prefix|dir|cwd)|cd|workspaces?|turbo|lerna|nx)[\s=]`)
	if reaches(scripts, name, func(words []string) bool { return forwards.MatchString(strings.Join(words, " ") + " ") }) {
		for _, file := range p.files {
			if path.Base(file) == "package.json" && path.Dir(file) != dir {
				read(path.Dir(file))
			}
		}
	}
	return reaches(scripts, name, rewrites)
}

func (p *project) packageManager(dir string, m manifest) string {
	locks := [][]string{
		{"pnpm", "pnpm-lock.yaml"}, {"yarn", "yarn.lock"}, {"bun", "bun.lock", "bun.lockb"}, {"npm", "package-lock.json"},
	}
	for _, at := range []string{dir, "."} {
		for _, lock := range locks {
			if p.has(at, lock[1:]...) {
				return lock[0]
			}
		}
	}
	for _, lock := range locks {
		if strings.HasPrefix(m.PackageManager, lock[0]+"@") {
			return lock[0]
		}
	}
	return "npm"
}

func inNodeWorkspace(p *project, _ string) bool {
	root, _ := p.manifest(".") // its error has been reported
	return len(root.Workspaces) > 0 || p.has(".", "pnpm-workspace.yaml")
}

// nodeRunner recognises jest and vitest, also as the whole of a package's script.
func nodeRunner(p *project, snap *index.Snapshot, dir string, args []string) *runner {
	m, _ := p.manifest(dir) // without one, only a direct command is recognised
	command, separator := scriptOf(m, args)
	flag := filesFlag(command)
	if flag == "" {
		return nil
	}
	settings := string(m.Jest) + p.text(dir, p.matching(dir, "jest.config.*", "vitest.*", "vite.config.*")...)
	// The settings may call any file a test, and the runner drops those that are not.
	asserting := snap.Mentioning("expect")
	return &runner{
		extensions: []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro"},
		unit:       "files",
		command:    func(paths []string) []string { return slices.Concat(args, separator, []string{flag}, paths) },
		selects: func(f *index.File) string {
			isTest := f.Test || slices.Contains(asserting, f)
			if name, inside := within(dir, f.Path); inside && isTest {
				return name
			}
			return ""
		},
		implies: func(*index.File) []*index.File { return nil },
		global: func(f *index.File) bool {
			name := path.Base(f.Path)
			stem := "/" + strings.TrimSuffix(name, path.Ext(name))
			return matchesAny(name, []string{"*.config.*", ".*rc.*", "setupTests.*", "jest.*", "vitest.*"}) || inFolder(f.Path, "__mocks__") ||
				strings.Contains(settings, name) || strings.Contains(settings, stem+`"`) || strings.Contains(settings, stem+`'`)
		},
		loaders: []string{"import.meta.glob", "require.context", "import(`", "require(`", "require(path."},
	}
}

// scriptOf looks through a package manager, and scripts that call scripts, to
// the command that further arguments end up with. It also gives what must
// precede them.
func scriptOf(m manifest, args []string) (command, separator []string) {
	const maxDepth = 4
	for range maxDepth {
		manager := program(args[0])
		byShorthand := len(args) == 2 && manager != "bun" // bun test is Bun's own runner
		byRun := len(args) == 3 && args[1] == "run"
		isScript := byShorthand || byRun
		line := m.script(args[len(args)-1])
		if !isScript || line == "" || !slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, manager) {
			break
		}
		if manager == "npm" { // each one on the way takes a "--" for itself
			separator = append(separator, "--")
		}
		if args = lastCommand(line); len(args) == 0 {
			return nil, nil
		}
		if manager != "npm" && program(args[0]) == "npm" {
			return nil, nil
		}
	}
	return args, separator
}

// lastCommand gives the end of a && b, without the variables that are set for it.
func lastCommand(line string) []string {
	commands := strings.Split(line, "&&")
	if slices.ContainsFunc(commands, func(command string) bool { return strings.HasPrefix(strings.TrimSpace(command), "cd ") }) {
		return nil
	}
	// Split refuses a line that starts with a variable.
	args, plain := process.Split("cross-env " + commands[len(commands)-1])
	if !plain {
		return nil
	}
	setsVariables := func(arg string) bool { return arg == "cross-env" || strings.Contains(arg, "=") }
	for len(args) > 0 && setsVariables(args[0]) {
		args = args[1:]
	}
	return args
}

// filesFlag returns the option after which the command takes test files: "" if
// it is no runner that we know, or already chooses its tests or their folder.
func filesFlag(command []string) string {
	for len(command) > 0 && slices.Contains([]string{"npx", "bunx", "npm", "pnpm", "yarn", "exec"}, program(command[0])) {
		command = command[1:]
	}
	if len(command) == 0 {
		return ""
	}
	for i, arg := range command[1:] {
		option, _, _ := strings.Cut(arg, "=")
		isSubcommand := i == 0 && arg == "run"
		isFilter := !strings.HasPrefix(arg, "-") && !isSubcommand
		if isFilter || slices.Contains([]string{"--", "--config", "--root", "--rootDir", "--dir", "--changed", "--onlyChanged"}, option) {
			return ""
		}
	}
	return map[string]string{"jest": "--runTestsByPath", "vitest": "--run"}[program(command[0])]
}
