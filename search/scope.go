package search

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/secret"
)

// A scope is the files that a query's path allows.
type scope struct {
	snapshot *index.Snapshot
	inScope  func(file string) bool
	written  string // the path or glob, from the root
}

// PathFilter returns the test for the paths that a query's Path allows.
func PathFilter(snapshot *index.Snapshot, filter string) (func(path string) bool, error) {
	s, err := newScope(snapshot, filter)
	return s.inScope, err
}

// newScope reads a filter as a file or folder by its path, else as a glob,
// which without a slash applies at any depth.
func newScope(snapshot *index.Snapshot, filter string) (scope, error) {
	if filter == "" {
		return scope{snapshot: snapshot, inScope: func(string) bool { return true }}, nil
	}
	written := strings.Trim(strings.TrimPrefix(strings.ReplaceAll(filter, `\`, "/"), "./"), "/")
	rel, err := snapshot.Repo().Rel(filter)
	switch {
	case fault.Code(err) == fault.OutsideRoot:
		return scope{}, err
	case err != nil: // a glob need not be a valid path
	case snapshot.File(rel) != nil || len(snapshot.Under(rel)) > 0:
		return scope{snapshot, func(file string) bool { return rel == "." || file == rel || strings.HasPrefix(file, rel+"/") }, rel}, nil
	case filepath.IsAbs(filter):
		written = rel
	}
	glob := escapeRealBrackets(snapshot, written)
	if !doublestar.ValidatePattern(glob) {
		return scope{}, fault.New(fault.BadArgument, "path %q is not a valid glob", filter)
	}
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	allows := func(file string) bool {
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	}
	if !snapshot.Partial && !slices.ContainsFunc(snapshot.Files(), func(f *index.File) bool { return allows(f.Path) }) {
		return scope{}, fault.New(fault.NotFound, "no indexed file matches the path %q", filter)
	}
	return scope{snapshot, allows, written}, nil
}

// escapeRealBrackets makes [id] stand for itself where a path really has it,
// as the routes of several web frameworks do.
func escapeRealBrackets(snapshot *index.Snapshot, glob string) string {
	parts := strings.Split(glob, "/")
	for i, part := range parts {
		start, end := strings.IndexByte(part, '['), strings.LastIndexByte(part, ']')
		if start < 0 || end < start {
			continue
		}
		if slices.ContainsFunc(snapshot.Files(), func(f *index.File) bool { return strings.Contains(f.Path, part[start:end+1]) }) {
			parts[i] = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(part)
		}
	}
	return strings.Join(parts, "/")
}

// hides reports whether a file holds secrets and the query does not name it.
func (s scope) hides(file, text string) bool {
	return s.written != file && s.written != path.Base(file) && secret.Holds(file, text)
}
