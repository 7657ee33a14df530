package csharp

import (
	"slices"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Rename:    renaming,
	Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
	Names:     convention.Names{Marks: "~@"},
	Modifiers: "public protected private internal override",

	Entry: convention.Entry{Paths: "Program.cs"},
}

// isTest knows test projects, such as Shop.UnitTests, and test classes.
func isTest(file string) bool {
	return slices.ContainsFunc(strings.Split(strings.TrimSuffix(file, ".cs"), "/"), func(name string) bool {
		return strings.HasSuffix(name, "Tests") || strings.HasSuffix(name, "Test") || strings.HasSuffix(name, ".Specs")
	})
}
