package dart

import (
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Names:     convention.Names{Marks: "$"},
	Modifiers: "final",
}

func isTest(path string) bool {
	return strings.HasSuffix(path, "_test.dart") || strings.Contains("/"+path, "/test_driver/")
}
