package search

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"code-mcp/index"
	"code-mcp/internal/fault"
)

// scope returns the test for the files that a path filter allows: a file or
// folder by its path, else a glob, which without a slash applies at any depth.
func scope(snapshot *index.Snapshot, filter string) (func(path string) bool, error) {
	if filter == "" {
		return func(string) bool { return true }, nil
	}
	glob := strings.Trim(strings.TrimPrefix(strings.ReplaceAll(filter, `\`, "/"), "./"), "/")
	path, err := snapshot.Repo().Rel(filter)
	switch {
	case fault.Code(err) == fault.OutsideRoot:
		return nil, err
	case err != nil: // a glob need not be a valid path
	case snapshot.File(path) != nil || len(snapshot.Under(path)) > 0:
		return func(file string) bool { return path == "." || file == path || strings.HasPrefix(file, path+"/") }, nil
	case filepath.IsAbs(filter):
		glob = path
	}
	if !doublestar.ValidatePattern(glob) {
		return nil, fault.New(fault.BadArgument, "path %q is not a valid glob", filter)
	}
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	allows := func(file string) bool {
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	}
	if !snapshot.Partial && !slices.ContainsFunc(snapshot.Files(), func(f *index.File) bool { return allows(f.Path) }) {
		return nil, fault.New(fault.NotFound, "no indexed file matches the path %q", filter)
	}
	return allows, nil
}
