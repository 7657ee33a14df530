package golang

import (
	"go/format"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Signature: signatures,
	Move:      moving,
	Imports:   importWriter,
	Files:     convention.Files{Module: convention.FolderOf, Sees: convention.SameFolder, LoadInOrder: true},
	Types:     convention.Types{Structural: &convention.Structural{IsKnown: isStandard}},
	Rename:    renaming,

	Directives: convention.Directives{Next: "go: export nolint lint: +kubebuilder +k8s"},
	Numbering:  convention.Repeated,
	Format:     gofmt,
}

func isTestFile(path string) bool { return strings.HasSuffix(path, "_test.go") }

// isStandard reports whether an import path names no host.
func isStandard(importPath string) bool {
	first, _, hasFolders := strings.Cut(importPath, "/")
	return !hasFolders || !strings.Contains(first, ".")
}

func gofmt(source string) (string, error) {
	formatted, err := format.Source([]byte(source))
	return string(formatted), err
}
