package golang

import (
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Rename:  renaming,
	Files:   convention.Files{Module: convention.FolderOf, Sees: convention.SameFolder, LoadInOrder: true},
	Types:   convention.Types{Structural: &convention.Structural{IsKnown: isStandard}},
	Imports: convention.ImportWriter{Expand: convention.QuotedPath, Grouped: true},
}

func isTestFile(path string) bool { return strings.HasSuffix(path, "_test.go") }

// isStandard reports whether an import path names no host.
func isStandard(importPath string) bool {
	first, _, hasFolders := strings.Cut(importPath, "/")
	return !hasFolders || !strings.Contains(first, ".")
}
