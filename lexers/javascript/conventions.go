package javascript

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Signature: signatures,
	Move:      moving,
	Rename:    renaming,
	Files: convention.Files{
		Module: convention.FolderFor("index"), LoadInOrder: true,
		Described: [][2]string{{".js", ".d.ts"}, {".mjs", ".d.mts"}, {".cjs", ".d.cts"}},
	},
	Names:     convention.Names{Sigils: "#", Marks: "$"}, // Svelte reads the store a as $a
	Types:     convention.Types{Structural: &convention.Structural{Literals: true}},
	Modifiers: "export default public protected private override",

	Entry: entry,

	Imports: importWriter,
	Directives: convention.Directives{
		File: "@ts-nocheck @ts-check <reference @flow @jsx @jest-environment @vitest-environment eslint-disable eslint-env",
		Next: "@ts-expect-error @ts-ignore eslint-disable-next-line prettier-ignore biome-ignore istanbul @__PURE__ @type @template",
	},
	Numbering: convention.Counted,
}

func isTest(file string) bool {
	name := path.Base(file)
	return strings.Contains(name, ".test.") || strings.Contains(name, ".spec.") || strings.Contains(name, ".cy.")
}
