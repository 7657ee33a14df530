package cpp

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Rename:    renaming,
	Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
	Names:     convention.Names{Marks: "~"},
	Modifiers: "export inline final override default",

	Directives: convention.Directives{File: "-*-", Next: "NOLINT clang-format"},
	Numbering:  convention.Counted,
	Epilogue:   epilogue,
}

func isTest(file string) bool {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	for _, suffix := range []string{"_test", "_tests", "-test", ".test", "_unittest", "_kunit", "Test", "Tests"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return name == "test" || name == "tests" || strings.HasPrefix(name, "test_") || strings.HasPrefix(name, "tst_")
}
