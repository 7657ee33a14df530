package gate

import (
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/config"
	"code-mcp/internal/textfile"
)

// A project is the tree that the gate checks. It needs no index.
type project struct {
	repo   *index.Repo
	config *config.Config
	files  []string // sorted
}

// has reports whether dir holds a file of any of these names.
func (p *project) has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(p.files, path.Join(dir, name))
		return found
	})
}

func (p *project) hasFolder(dir string) bool {
	at, _ := slices.BinarySearch(p.files, dir+"/")
	return at < len(p.files) && strings.HasPrefix(p.files[at], dir+"/")
}

// matching returns the names in dir that match any of the patterns.
func (p *project) matching(dir string, patterns ...string) []string {
	start := 0
	if dir != "." {
		start, _ = slices.BinarySearch(p.files, dir+"/")
	}
	var names []string
	for _, file := range p.files[start:] {
		name, inside := within(dir, file)
		if !inside {
			break
		}
		if matchesAny(name, patterns) {
			names = append(names, name)
		}
	}
	return names
}

// text joins the files of these names in dir, leaving out any that cannot be read.
func (p *project) text(dir string, names ...string) string {
	var all strings.Builder
	for _, name := range names {
		if source, err := p.repo.Read(path.Join(dir, name)); err == nil {
			all.WriteString(strings.TrimPrefix(source.Text, textfile.BOM) + "\n")
		}
	}
	return all.String()
}

// within gives a path as seen from a folder that holds it.
func within(dir, file string) (string, bool) {
	switch dir {
	case ".":
		return file, true
	case file:
		return ".", true
	}
	return strings.CutPrefix(file, dir+"/")
}

func matchesAny(name string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // a bad pattern matches nothing
		return matched
	})
}

// inFolder reports whether any folder on the way to file has one of these names.
func inFolder(file string, names ...string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(part string) bool { return slices.Contains(names, part) })
}
