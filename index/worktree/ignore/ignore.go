// Package ignore matches paths against gitignore patterns as git does.
//
// [Parse] compiles each line into a rule: one segment for each part between
// slashes, made of atoms. The last rule that matches a path gives the [Verdict].
//
// go-git's matcher is not used, because every query matches every file: against
// 100 patterns a path takes 0.15 µs here, and 5 µs in version 6.0.0-beta.1.
package ignore

import (
	"slices"
	"strings"
)

// Verdict is what a list of patterns says about a path.
type Verdict uint8

// The last pattern that matches a path decides.
const (
	Silent  Verdict = iota // no pattern matches
	Matched                // a plain pattern matches
	Negated                // a pattern that starts with ! matches
)

// Rules is a list of patterns. A nil *Rules matches nothing.
type Rules struct {
	rules    []rule
	foldCase bool
}

type rule struct {
	last     byteSet // what a matching path can end with; settles most paths
	segments []segment
	anchored bool // matches the whole path rather than its last name
	dirOnly  bool
	verdict  Verdict
}

// Parse reads the text of a gitignore file, and returns nil if it has no
// pattern. With foldCase, ASCII letters match in either case.
func Parse(text string, foldCase bool) *Rules {
	var rules []rule
	for line := range strings.SplitSeq(strings.TrimPrefix(text, "\ufeff"), "\n") {
		if r, ok := parseRule(strings.TrimSuffix(line, "\r"), foldCase); ok {
			rules = append(rules, r)
		}
	}
	if rules == nil {
		return nil
	}
	return &Rules{rules, foldCase}
}

func parseRule(line string, foldCase bool) (r rule, ok bool) {
	line = trimSpaces(line)
	if line == "" || line[0] == '#' {
		return r, false
	}
	r.verdict = Matched
	if line[0] == '!' {
		line, r.verdict = line[1:], Negated
	}
	line, r.dirOnly = strings.CutSuffix(line, "/")
	r.anchored = strings.Contains(line, "/")
	if r.segments, ok = parseGlob(strings.TrimPrefix(line, "/"), foldCase); !ok {
		return r, false
	}
	r.last = r.segments[len(r.segments)-1].lastBytes()
	return r, true
}

// trimSpaces drops the trailing spaces that no backslash protects.
func trimSpaces(line string) string {
	end := 0
	for i := 0; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if line[i] == ' ' {
			continue
		}
		end = min(i+1, len(line))
	}
	return line[:end]
}

// Match judges one slash path, relative to the folder that the patterns
// belong to. It does not look at the path's parents: a caller that walks a
// tree has judged those already.
func (rs *Rules) Match(path string, isDir bool) Verdict {
	if rs == nil || path == "" {
		return Silent
	}
	if rs.foldCase {
		path = FoldCase(path)
	}
	name := path[strings.LastIndexByte(path, '/')+1:]
	last := path[len(path)-1]
	for i := len(rs.rules) - 1; i >= 0; i-- {
		r := &rs.rules[i]
		fitsKind := isDir || !r.dirOnly
		if fitsKind && r.last.has(last) && r.matches(path, name) {
			return r.verdict
		}
	}
	return Silent
}

func (r *rule) matches(path, name string) bool {
	if r.anchored {
		return matchPath(r.segments, path)
	}
	return r.segments[0].match(name)
}

// Covers reports whether the patterns match a file or any folder above it.
func (rs *Rules) Covers(file string) bool {
	for i := range len(file) {
		if file[i] == '/' && rs.Match(file[:i], true) == Matched {
			return true
		}
	}
	return rs.Match(file, false) == Matched
}

// Reach says how patterns can match below a folder.
type Reach uint8

// From least to most specific.
const (
	Unreached Reach = iota
	Anywhere        // by a pattern that fits below any folder, such as *.pb.go
	Named           // by a pattern that leads through this folder
)

// Below tells whether a plain pattern could match something inside dir.
func (rs *Rules) Below(dir string) Reach {
	if rs == nil {
		return Unreached
	}
	if rs.foldCase {
		dir = FoldCase(dir)
	}
	reach := Unreached
	for i := range rs.rules {
		switch r := &rs.rules[i]; {
		case r.verdict != Matched:
		case !r.anchored || r.segments[0].anyDepth:
			reach = Anywhere
		case leadsThrough(r.segments, dir):
			return Named
		}
	}
	return reach
}

func leadsThrough(segments []segment, dir string) bool {
	for name := range strings.SplitSeq(dir, "/") {
		if segments[0].anyDepth {
			return true
		}
		if len(segments) == 1 || !segments[0].match(name) {
			return false
		}
		segments = segments[1:]
	}
	return true
}

// FoldCase lowers ASCII letters and no others, as git's core.ignoreCase does.
func FoldCase(s string) string {
	folded := []byte(s)
	if !slices.ContainsFunc(folded, isUpper) {
		return s
	}
	for i, c := range folded {
		folded[i] = lower(c)
	}
	return string(folded)
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func lower(c byte) byte {
	if isUpper(c) {
		return c + 'a' - 'A'
	}
	return c
}
