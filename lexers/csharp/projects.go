package csharp

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
)

type resolver struct {
	binding.ByName
	tree     binding.Tree
	projects map[string]string // by folder
}

func newResolver(tree binding.Tree) binding.Resolver {
	return &resolver{tree: tree, projects: map[string]string{}}
}

// Project returns the nearest folder around the file that has a project file.
func (r *resolver) Project(file string) string {
	dir := path.Dir(file)
	project, known := r.projects[dir]
	switch {
	case known:
	case slices.ContainsFunc(r.tree.Files(dir), func(name string) bool { return strings.HasSuffix(name, ".csproj") }):
		project = dir
	case dir != ".":
		project = r.Project(dir)
	}
	r.projects[dir] = project
	return project
}
