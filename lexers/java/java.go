// Package java scans Java.
package java

import (
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Language is Java.
var Language = &scan.Language{
	Name:         "java",
	Extensions:   []string{".java"},
	Interpreters: []string{"java", "jbang"},
	Rules:        rules,
	Syntax: scan.Syntax{
		Operators: "-> :: ... == != <= >= && || ++ -- << += -= *= /= %= &= |= ^=",
		Letters:   "$",
		Keywords: `abstract assert boolean break byte case catch char class const continue default do double else enum
			extends final finally float for goto if implements import instanceof int interface long native new package
			private protected public return short static strictfp switch synchronized throw throws transient try void
			volatile while`,
		Literals: "true false",
		Null:     "null",
		Self:     "this",
		Super:    "super",
		Dots:     ".",
		Suffixes: "++ --",
		Ternary:  true,
	},
	Grammar:     newGrammar,
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      IsTest,
}

var style = &typed.Style{
	Arrow:      "->",
	Primitives: []string{"void", "int", "boolean", "long", "char", "byte", "double", "float", "short"},
	Inferred:   []string{"var"},
	Modifiers:  []string{"final"},
	Headed:     []string{"for", "while", "try", "synchronized"},
	Bare:       []string{"do", "try", "finally", "yield"},
}

var scalars = &typed.Scalars{Text: "String", Character: "char", Integer: "int", Boolean: "boolean"}

type grammar struct{ typed.Grammar }

func newGrammar(p *scan.Parser) scan.Grammar {
	g := &grammar{typed.Grammar{Parser: p, Style: style}}
	g.Dialect = g
	return g
}

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `"""`, Action: scan.Quote{Multiline: true}.Read},
		{Pattern: `["']`, Action: scan.Quote{}.Read},
		{Pattern: `//`, Action: scan.LineComment},
		{Pattern: `/\*`, Action: scan.BlockComment("*/")},
		scan.Shebang,
	}}
}
