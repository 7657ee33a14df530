package swift

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Rename:    renaming,
	Files:     convention.Files{Sees: convention.AnyFile},
	Names:     convention.Names{Marks: "`$"},
	Modifiers: "public private internal final override",

	Entry: convention.Entry{Paths: "main.swift", Marker: "@main"},

	Directives: convention.Directives{File: "swift-tools-version", Next: "swiftlint: sourcery:"},
}

// isTest knows the names that Xcode gives to tests and to their targets.
func isTest(file string) bool {
	return strings.HasSuffix(file, "Tests.swift") || strings.HasSuffix(file, "Test.swift") || strings.Contains(path.Dir(file)+"/", "Tests/")
}
