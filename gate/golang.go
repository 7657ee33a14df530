package gate

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"code-mcp/index"
)

// goSteps tests first: the compiler names more errors than go vet does. Only -v
// tells a package whose tests all skip from one that passes.
func goSteps(p *project, dir string) ([]*step, error) {
	if !p.has(dir, "go.mod") {
		return nil, nil
	}
	return []*step{testStep("go-test", "go", "test", "./...", "-v"), {name: "go-vet", args: []string{"go", "vet", "./..."}}}, nil
}

// goWorkspace returns the modules that dir's go.work uses.
func goWorkspace(p *project, dir string) (modules []string) {
	if !p.has(dir, "go.work") {
		return nil
	}
	work, err := modfile.ParseWork("go.work", []byte(p.text(dir, "go.work")), nil)
	if err != nil {
		return nil // go will say what is wrong
	}
	for _, use := range work.Use {
		modules = append(modules, path.Join(dir, use.Path))
	}
	return modules
}

// goRunner recognises go test on one pattern such as ./... or ./internal/....
func goRunner(p *project, snap *index.Snapshot, dir string, args []string) *runner {
	isPackage := func(arg string) bool { return strings.HasPrefix(arg, ".") || strings.HasSuffix(arg, "...") }
	at := slices.IndexFunc(args, isPackage)
	if at < 2 || program(args[0]) != "go" || args[1] != "test" || slices.Contains(args, "-C") ||
		slices.ContainsFunc(args[at+1:], isPackage) {
		return nil
	}
	scope, recursive := strings.CutSuffix(args[at], "/...")
	isRelative := scope == "." || strings.HasPrefix(scope, "./")
	if !recursive || !isRelative {
		return nil
	}
	return &runner{
		extensions: []string{".go"},
		unit:       "packages",
		command:    func(paths []string) []string { return slices.Concat(args[:at], paths, args[at+1:]) },
		selects: func(f *index.File) string {
			pkg, inside := within(dir, path.Dir(f.Path))
			if !inside || !isGoTest(f) || !inAny([]string{scope}, pkg) || !p.inGoPattern(dir, pkg) {
				return ""
			}
			if isOptional(snap, path.Dir(f.Path)) {
				return path.Join(pkg, "...")
			}
			return pkg
		},
		implies: func(f *index.File) []*index.File {
			if isGoTest(f) {
				return nil
			}
			return goFiles(snap, path.Dir(f.Path))
		},
		global: func(*index.File) bool { return false },
	}
}

func isGoTest(f *index.File) bool { return strings.HasSuffix(f.Path, "_test.go") }

func goFiles(snap *index.Snapshot, dir string) (files []*index.File) {
	for _, f := range snap.Under(dir) {
		if path.Ext(f.Path) == ".go" && path.Dir(f.Path) == dir {
			files = append(files, f)
		}
	}
	return files
}

// isOptional reports whether build tags may leave a package empty. go test
// passes over such a one in a pattern, but fails if it is named.
func isOptional(snap *index.Snapshot, dir string) bool {
	return !slices.ContainsFunc(goFiles(snap, dir), func(f *index.File) bool {
		source, err := snap.Source(f)
		return err == nil && !strings.Contains(source.Text, "//go:build")
	})
}

// inGoPattern reports whether ./... in dir includes the package at pkg.
func (p *project) inGoPattern(dir, pkg string) bool {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if matchesAny(path.Base(pkg), []string{"_*", ".*", "testdata", "vendor"}) || p.has(path.Join(dir, pkg), "go.mod") {
			return false
		}
	}
	return true
}
