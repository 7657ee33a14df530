package dart

import (
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Rename:    renaming,
	Imports:   importWriter,
	Names:     convention.Names{Marks: "$"},
	Modifiers: "final",

	Directives: convention.Directives{File: "@dart ignore_for_file:", Next: "ignore:"},
}

func isTest(path string) bool {
	return strings.HasSuffix(path, "_test.dart") || strings.Contains("/"+path, "/test_driver/")
}
