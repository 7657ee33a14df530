// Package stray finds the imports that lead to no file but look meant for a
// given one. Gate follows them, since a bundler's alias or a changed search
// path may lead them there; review blames them when the file is gone.
package stray

import (
	"path"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/search/graph"
)

// Module returns the path that a file is imported by: without its extension,
// or its folder if it stands for that.
func Module(file string) string {
	if language := lexers.Detect(file, nil); language != nil {
		return language.Conventions.Files.ModuleOf(file)
	}
	return convention.FolderFor("index")(file) // as a bundler finds data and styles
}

// Imports returns the imports that lead to no file and end in the name of this
// one, which need not exist.
func Imports(g *graph.Graph, snap *index.Snapshot, file string) []graph.Link {
	name := path.Base(Module(file))
	var links []graph.Link
	for _, f := range snap.Importing(name) {
		for _, link := range g.Imports(f) {
			written := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(link.Import.Path, ".js"), path.Ext(file)), "/index")
			endsInName := written == name || strings.HasSuffix(written, "/"+name) || strings.HasSuffix(written, "."+name)
			looksMeant := endsInName || link.Import.Name == name
			if len(link.Files) == 0 && looksMeant {
				links = append(links, link)
			}
		}
	}
	return links
}
