package rust

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Signature: signatures,
	Move:      moving,
	Rename:    renaming,
	Files:     convention.Files{Module: convention.FolderFor("mod")},
	Modifiers: "pub default",

	Entry: convention.Entry{Paths: "src/lib.rs"},

	Imports: importWriter,
}

func isTest(file string) bool {
	name := "_" + path.Base(file)
	return strings.HasSuffix(name, "_tests.rs") || strings.HasSuffix(name, "_test.rs") || strings.Contains("/"+file, "/benches/")
}
