package kotlin

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
	"code-mcp/lexers/scan"
)

var importWriter = convention.ImportWriter{
	Spell:     java.SpellImport(""),
	IsBuiltin: func(name string) bool { return scan.Among(name, java.LangTypes) || scan.Among(name, defaultNames) },
	Standard:  convention.Listed("import %s.%s", java.StandardTypes),
	// An operator is called by its sign, or by a delegated property.
	WorksUnnamed: func(imp facts.Import, _, _ string) bool {
		return scan.Among(imp.Name, "getValue setValue provideDelegate get set invoke contains iterator compareTo plus minus times div")
	},
}

const defaultNames = `Any Array ArrayList ByteArray Char Collection Comparator Function HashMap HashSet Int Iterator Lazy List Map
	MutableList MutableMap MutableSet Nothing Pair Regex Result Sequence Set Triple Unit also apply arrayOf check emptyList error
	it lazy let listOf mapOf print println repeat require run setOf with JvmField JvmName JvmOverloads JvmStatic Throws Volatile`
