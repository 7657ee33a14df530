package golang

import (
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var conventions = convention.Conventions{
	Files:   convention.Files{Module: convention.FolderOf, Sees: convention.SameFolder, LoadInOrder: true},
	Types:   convention.Types{Structural: &convention.Structural{IsKnown: isStandard}},
	Rename:  convention.Rename{IsExampleOf: isExampleOf, Doubt: doubtRename},
	Imports: convention.ImportWriter{Expand: convention.QuotedPath, Grouped: true},
}

func isTestFile(path string) bool { return strings.HasSuffix(path, "_test.go") }

// isStandard reports whether an import path names no host.
func isStandard(importPath string) bool {
	first, _, hasFolders := strings.Cut(importPath, "/")
	return !hasFolders || !strings.Contains(first, ".")
}

const examplePrefix = "Example"

// isExampleOf knows ExampleF, ExampleT_M and ExampleT_M_suffix.
func isExampleOf(example, s *facts.Symbol) bool {
	name := s.ShortName()
	if owner := s.Qualifier(); owner != "" {
		name = owner + "_" + name
	}
	return strings.HasPrefix(example.Name+"_", examplePrefix+name+"_")
}

// doubtRename lets an example change only its suffix, since go vet checks the rest.
func doubtRename(file string, s *facts.Symbol, to string) string {
	isExample := isTestFile(file) && strings.HasPrefix(s.ShortName(), examplePrefix)
	if isExample && !strings.HasPrefix(to, s.ShortName()+"_") {
		return "an example must be named after a symbol"
	}
	return ""
}
