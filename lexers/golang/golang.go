// Package golang scans Go.
package golang

import (
	"code-mcp/lexers/scan"
)

// Language is Go.
var Language = &scan.Language{
	Name:       "go",
	Extensions: []string{".go"},
	Rules:      rules,
	Syntax: scan.Syntax{
		Operators: ":= <- ... == != <= >= && || ++ -- << += -= *= /= %= &= |= ^= &^",
		Keywords: `break case chan const continue default defer else fallthrough for func go goto if
			import interface map package range return select struct switch type var`,
		Literals: "true false",
		Null:     "nil",
		Dots:     ".",
		Prefixes: "& *",
		Suffixes: "++ -- ...",
		Stops:    ":= =",
		Lines:    true,
	},
	Grammar:     func(p *scan.Parser) scan.Grammar { return grammar{p} },
	Tests:       scan.Tests{Calls: "Run Describe Context When It Specify", Needs: `"testing" /testify/suite" /ginkgo`},
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      isTestFile,
}

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `"`, Action: scan.Quote{}.Read},
		{Pattern: `//`, Action: scan.LineComment},
		{Pattern: `'`, Action: scan.Quote{}.Read},
		{Pattern: "`", Action: scan.Quote{Raw: true, Multiline: true}.Read},
		{Pattern: `/\*`, Action: scan.BlockComment("*/")},
	}}
}
