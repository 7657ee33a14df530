package csharp

import (
	"slices"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Types:     convention.Types{OverridesUnmarked: mayBeInterface},
	Entry:     convention.Entry{Paths: "Program.cs"},
	Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
	Names:     convention.Names{Marks: "~@"},
	Modifiers: "public protected private internal override",
}

// isTest knows test projects, such as Shop.UnitTests, and test classes.
func isTest(file string) bool {
	return slices.ContainsFunc(strings.Split(strings.TrimSuffix(file, ".cs"), "/"), func(name string) bool {
		return strings.HasSuffix(name, "Tests") || strings.HasSuffix(name, "Test") || strings.HasSuffix(name, ".Specs")
	})
}

// mayBeInterface goes by the custom of a leading I. "" is a base that is not known.
func mayBeInterface(base string) bool {
	name := base[strings.LastIndexByte(base, '.')+1:]
	return name == "" || len(name) > 1 && name[0] == 'I' && name[1] <= 'Z'
}
