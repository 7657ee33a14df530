package digest

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Paths turns the file names that tools print into paths from the root.
type Paths struct {
	roots  []string // the root as given and as the system resolves it, each ending in /
	dir    string
	byBase map[string][]string
}

// NewPaths serves a command that ran in dir. Both dir and files are slash
// paths from the root.
func NewPaths(root, dir string, files []string) *Paths {
	p := &Paths{roots: []string{filepath.ToSlash(root) + "/"}, dir: dir, byBase: map[string][]string{}}
	if resolved, err := filepath.EvalSymlinks(root); err == nil && resolved != root {
		p.roots = slices.Insert(p.roots, 0, filepath.ToSlash(resolved)+"/")
	}
	for _, file := range files {
		p.byBase[path.Base(file)] = append(p.byBase[path.Base(file)], file)
	}
	return p
}

// Resolve gives the project's file that name stands for, or "". Some tools
// print only the end of a path; within, the folder as a package's name gives
// it, then tells namesakes apart.
func (p *Paths) Resolve(name, within string) string {
	name = strings.ReplaceAll(strings.TrimPrefix(name, "file://"), `\`, "/")
	namesakes := p.byBase[path.Base(name)]
	for _, root := range p.roots {
		if rest, ok := strings.CutPrefix(strings.TrimPrefix(name, "/"), strings.TrimPrefix(root, "/")); ok {
			return pick(namesakes, path.Clean(rest))
		}
	}
	if within != "" {
		if file := closest(namesakes, path.Join(within, name), p.dir); file != "" {
			return file
		}
	}
	if path.IsAbs(name) {
		return ""
	}
	if file := pick(namesakes, path.Join(p.dir, name)); file != "" {
		return file
	}
	return only(namesakes, func(file string) bool { return endsIn(file, path.Clean(name)) })
}

// closest finds a file by a longer or a shorter path: a Go package's starts
// with its module, and a Java package's lacks the source folder.
func closest(files []string, name, dir string) string {
	best, bestLength := "", 0
	for _, file := range files {
		if local := strings.TrimPrefix(file, dir+"/"); endsIn(name, local) && len(local) > bestLength {
			best, bestLength = file, len(local)
		}
	}
	if best != "" {
		return best
	}
	return only(files, func(file string) bool { return endsIn(file, name) })
}

func endsIn(name, tail string) bool { return name == tail || strings.HasSuffix(name, "/"+tail) }

func pick(files []string, want string) string {
	return only(files, func(file string) bool { return file == want })
}

func only(files []string, match func(string) bool) string {
	found := ""
	for _, file := range files {
		if match(file) {
			if found != "" {
				return ""
			}
			found = file
		}
	}
	return found
}

// strip removes the root from the paths in a message.
func (p *Paths) strip(text string) string {
	for _, root := range p.roots {
		text = strings.ReplaceAll(strings.ReplaceAll(text, root, ""), filepath.FromSlash(root), "")
	}
	return text
}

// frames are the forms of a place in a stack trace, as file and line.
var (
	pythonFrame = pattern(`^\s*File "(.+)", line (\d+)`)
	pytestFrame = pattern(`^(\S.*?\.py):(\d+):`)
	goFrame     = pattern(`^\t(.+\.go):(\d+)`)
	scriptFrame = pattern(`^\s*(?:at (?:.*? \()?|❯ (?:\S+ )?|location: '|.*\((?:file://)?)(.+?):(\d+):\d+[)']?$`)
	plainFrame  = pattern(`^\s*(?:# )?(\S+\.\w+):(\d+)(?::in .*)?$`)
	dotnetFrame = pattern(`^\s*at .* in (.+):line (\d+)$`)
	jvmFrame    = pattern(`\bat (?:\S*/)?(?:([\w.]+)\.[\w$]+\.[^.(]+\(|.*\()?([\w$]+\.\w+):(\d+)`)
)

// locate gives the places in the project that the lines name, in order.
// frame must capture a file and a line.
func (r *reader) locate(lines []string, frame *regexp.Regexp) []string {
	var places []string
	for _, line := range lines {
		if m := frame.FindStringSubmatch(line); m != nil {
			if file := r.paths.Resolve(m[1], ""); file != "" {
				places = append(places, file+":"+m[2])
			}
		}
	}
	return places
}

// traced makes the failure of a stack, given innermost first. It is placed
// where it was raised, and names the test's own line when that is elsewhere.
func traced(test string, message, stack []string) Failure {
	f := Failure{Test: test, Message: message}
	if len(stack) == 0 {
		return f
	}
	f.Location = stack[0]
	if outer := stack[len(stack)-1]; outer != f.Location {
		f.Test = strings.TrimSpace(test + " (from " + outer + ")")
	}
	return f
}
