package gate

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"code-mcp/gate/digest"
)

// reports are JUnit XML files, by their full path, with the time of each.
type reports map[string]time.Time

// findReports looks where runners write them, in dir and in each module below
// it. Such folders are ignored by git, and so are not among the project's files.
func (p *project) findReports(dir string) reports {
	places := [][2]string{
		{"target/surefire-reports", "TEST-*.xml"}, {"target/failsafe-reports", "TEST-*.xml"}, {"build/test-results", "*/TEST-*.xml"},
		{".", "*junit*.xml"}, {"build/logs", "junit.xml"}, {"test-results", "*.xml"}, {"reports", "*junit*.xml"},
	}
	modules := map[string]bool{dir: true}
	for _, file := range p.files {
		module, _, hasSources := strings.Cut(file, "/src/")
		if _, inside := within(dir, module); hasSources && inside {
			modules[module] = true
		}
	}
	found := reports{}
	for module := range modules {
		for _, place := range places {
			folder := p.repo.Abs(path.Join(module, place[0]))
			names, _ := fs.Glob(os.DirFS(folder), place[1]) // the patterns are ours
			for _, name := range names {
				if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Mode().IsRegular() {
					found[filepath.Join(folder, name)] = info.ModTime()
				}
			}
		}
	}
	return found
}

// addReports completes a digest from the reports that a step has written. Gradle
// keeps the report of a task that is up to date, so in a run that passes its
// older ones count too.
func (p *project) addReports(d *digest.Digest, s *step, before reports, passed bool, paths *digest.Paths) {
	var fresh, kept digest.Digest
	after := p.findReports(s.dir)
	for _, name := range slices.Sorted(maps.Keys(after)) {
		switch {
		case !after[name].Equal(before[name]):
			readReport(name, &fresh, paths)
		case passed && d.Tests.Groups > 0 && strings.Contains(filepath.ToSlash(name), "/build/test-results/"):
			readReport(name, &kept, paths)
		}
	}
	fresh.Tests.Count += kept.Tests.Count
	fresh.Tests.Reported = fresh.Tests.Reported || kept.Tests.Reported
	d.Prefer(fresh)
}

// readReport leaves one that cannot be read to the step's own output.
func readReport(name string, into *digest.Digest, paths *digest.Paths) {
	if file, err := os.Open(name); err == nil {
		into.ReadJUnit(file, paths)
		_ = file.Close()
	}
}
