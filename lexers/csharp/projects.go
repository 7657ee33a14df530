package csharp

import (
	"encoding/xml"
	"io"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

type resolver struct {
	binding.ByName
	tree     binding.Tree
	projects map[string]string         // by folder
	preludes map[string][]facts.Import // by project
}

func newResolver(tree binding.Tree) binding.Resolver {
	return &resolver{tree: tree, projects: map[string]string{}, preludes: map[string][]facts.Import{}}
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

// Prelude returns what <Using> says in a file's project, and in the nearest
// Directory.Build.props above that.
func (r *resolver) Prelude(from string) []facts.Import {
	project := r.Project(from)
	imports, known := r.preludes[project]
	if known || project == "" {
		return imports
	}
	for dir := range binding.Above(path.Join(project, "*")) {
		if shared := path.Join(dir, "Directory.Build.props"); r.tree.Has(shared) {
			imports = addUsings(imports, r.tree.Read(shared))
			break
		}
	}
	for _, file := range r.tree.Files(project) {
		if path.Ext(file) == ".csproj" {
			imports = addUsings(imports, r.tree.Read(file))
		}
	}
	r.preludes[project] = imports
	return imports
}

func addUsings(imports []facts.Import, project string) []facts.Import {
	var written struct {
		Usings []struct {
			Include string `xml:",attr"`
			Remove  string `xml:",attr"`
			Alias   string `xml:",attr"`
		} `xml:"ItemGroup>Using"`
	}
	decoder := xml.NewDecoder(strings.NewReader(project))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // the tree has decoded it
	_ = decoder.Decode(&written)                                                                   // a broken file gives those before the fault
	for _, using := range written.Usings {
		imports = slices.DeleteFunc(imports, func(imp facts.Import) bool { return imp.Path == using.Remove })
		for name := range strings.SplitSeq(using.Include, ";") {
			imp := facts.Import{Path: strings.TrimSpace(name), Name: facts.All, Flags: facts.Everywhere}
			if using.Alias != "" {
				imp.Name, imp.Alias = "", using.Alias
			}
			if imp.Path != "" {
				imports = append(imports, imp)
			}
		}
	}
	return imports
}
