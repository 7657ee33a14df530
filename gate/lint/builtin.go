package lint

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A builtin is a linter that we know how to detect, run and read.
type builtin struct {
	name       string
	extensions []string
	// uses reports whether dir is the top of a project that uses the linter.
	uses  func(p *Project, dir string) bool
	run   func(ctx context.Context, j *job) ([]Finding, error)
	parse parser
}

func builtins() []builtin {
	typescript := []string{".ts", ".tsx", ".mts", ".cts", ".vue"}
	scripts := append([]string{".js", ".jsx", ".mjs", ".cjs", ".svelte", ".astro"}, typescript...)
	return []builtin{
		{golangciName, []string{".go"}, usesGolangci, runGolangci, parseGolangci},
		{vetName, []string{".go"}, marked("go.mod"), runVet, parseVet},
		{"ruff", []string{".py", ".pyi"}, usesRuff, runRuff, parseRuff},
		{"eslint", scripts, usesESLint, runESLint, parseESLint},
		{"tsc", typescript, marked("tsconfig.json"), runTSC, parseTSC},
		{"clippy", []string{".rs"}, marked("Cargo.toml"), runClippy, parseClippy},
	}
}

// builtinJobs gives each file to the nearest project above it.
func (p *Project) builtinJobs(files []string) []*job {
	var jobs []*job
	for _, linter := range builtins() {
		if slices.Contains(p.Settings.Disable, linter.name) || p.configures(linter.name) {
			continue
		}
		byProject := p.group(withExtension(files, linter.extensions), linter.uses)
		for _, dir := range slices.Sorted(maps.Keys(byProject)) {
			j := &job{name: linter.name, dir: dir, files: byProject[dir], run: linter.run, project: p}
			// golangci-lint includes go vet.
			if at := slices.IndexFunc(jobs, func(other *job) bool {
				return j.name == vetName && other.name == golangciName && other.dir == dir
			}); at >= 0 {
				jobs[at].fallback = j
			} else {
				jobs = append(jobs, j)
			}
		}
	}
	return jobs
}

func (p *Project) group(files []string, uses func(*Project, string) bool) map[string][]string {
	tops := map[string]string{} // by folder
	byProject := map[string][]string{}
	for _, file := range files {
		top, known := tops[path.Dir(file)]
		if !known {
			top = p.nearest(path.Dir(file), uses)
			tops[path.Dir(file)] = top
		}
		if top != "" {
			byProject[top] = append(byProject[top], strings.TrimPrefix(file, top+"/"))
		}
	}
	return byProject
}

// nearest returns dir or the first folder above it that passes the test, or "".
// Fixtures and vendored code belong to no project of ours.
func (p *Project) nearest(dir string, test func(*Project, string) bool) string {
	if slices.ContainsFunc(strings.Split(dir, "/"), func(part string) bool {
		return part == "testdata" || part == "vendor" || part == "node_modules"
	}) {
		return ""
	}
	for ; !test(p, dir); dir = path.Dir(dir) {
		if dir == "." {
			return ""
		}
	}
	return dir
}

func marked(names ...string) func(*Project, string) bool {
	return func(p *Project, dir string) bool { return p.has(dir, names...) }
}

func (p *Project) has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(p.Files, path.Join(dir, name))
		return found
	})
}

// named returns the files in dir whose names match a pattern.
func (p *Project) named(dir, pattern string) []string {
	return slices.DeleteFunc(slices.Clone(p.Files), func(file string) bool {
		matched, _ := path.Match(pattern, path.Base(file)) // the patterns are ours
		return !matched || path.Dir(file) != dir
	})
}

// text joins the files of these names in dir, leaving out any that cannot be read.
func (p *Project) text(dir string, names ...string) string {
	var all strings.Builder
	for _, name := range names {
		if p.has(dir, name) {
			data, _ := os.ReadFile(filepath.Join(p.Root, dir, name))
			all.Write(data)
		}
	}
	return all.String()
}
