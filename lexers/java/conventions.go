package java

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Signature: signatures,
	Move:      moving,
	Rename:    renaming,
	Imports:   importWriter,
	Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
	Modifiers: "public protected private final default",
}

// IsTest knows the names that Maven and Gradle give to tests and to their source sets.
func IsTest(file string) bool {
	_, below, _ := strings.Cut("/"+path.Dir(file), "/src/")
	if sourceSet, _, _ := strings.Cut(below, "/"); sourceSet == "main" {
		return false
	} else if strings.HasSuffix(sourceSet, "Test") || sourceSet == "testFixtures" {
		return true
	}
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return slices.ContainsFunc([]string{"Test", "Tests", "TestCase"}, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
