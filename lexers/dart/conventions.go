package dart

import (
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var conventions = convention.Conventions{
	Rename:    renaming,
	Names:     convention.Names{Marks: "$"},
	Imports:   convention.ImportWriter{Expand: convention.QuotedPath, Last: isPart},
	Modifiers: "final",
}

func isTest(path string) bool {
	return strings.HasSuffix(path, "_test.dart") || strings.Contains("/"+path, "/test_driver/")
}

func isPart(imp facts.Import) bool { return imp.Flags&facts.HasPart != 0 }
