package javascript

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Rename:    renaming,
	Files:     convention.Files{Module: convention.FolderFor("index"), LoadInOrder: true},
	Names:     convention.Names{Sigils: "#", Marks: "$"}, // Svelte reads the store a as $a
	Types:     convention.Types{Structural: &convention.Structural{Literals: true}},
	Imports:   convention.ImportWriter{Expand: convention.QuotedPath},
	Modifiers: "export default public protected private override",

	Entry: entry,
}

func isTest(file string) bool {
	name := path.Base(file)
	return strings.Contains(name, ".test.") || strings.Contains(name, ".spec.") || strings.Contains(name, ".cy.")
}
