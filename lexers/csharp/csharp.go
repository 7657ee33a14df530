// Package csharp scans C#.
package csharp

import (
	"strings"

	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

const primitives = "void string int bool object long float double byte char decimal uint ulong short ushort sbyte"

// Language is C#.
var Language = &scan.Language{
	Name:         "csharp",
	Extensions:   []string{".cs", ".csx"},
	Interpreters: []string{"dotnet", "dotnet-script"},
	Rules:        rules,
	Prepare:      mergeBranches,
	Syntax: scan.Syntax{
		Operators: "=> -> :: ?. ?? ??= .. == != <= >= && || ++ -- << += -= *= /= %= &= |= ^=",
		Letters:   "@",
		Keywords: primitives + ` abstract as await break case catch checked class const continue default delegate do else enum
			event explicit extern finally fixed for foreach goto if implicit in interface internal is lock namespace new
			operator out override params private protected public readonly ref return sealed sizeof stackalloc static
			struct switch throw try typeof unchecked unsafe using virtual volatile while`,
		Literals:     "true false",
		Null:         "null",
		Self:         "this",
		Super:        "base",
		Dots:         ". ?. -> ::",
		Prefixes:     "await ref in out checked unchecked & *",
		Suffixes:     "! ++ --",
		Alternatives: "??",
		Stops:        "=>",
		Spreads:      "..",
		Label:        ":",
		Ternary:      true,
		Operations:   true,
	},
	Grammar:     newGrammar,
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      isTest,
}

var style = &typed.Style{
	Arrow:          "=>",
	Root:           "global",
	Primitives:     strings.Fields(primitives),
	Inferred:       []string{"var", "dynamic"},
	Modifiers:      []string{"this", "ref", "out", "in", "params", "const", "readonly", "scoped"},
	Variadic:       "params",
	Headed:         []string{"for", "foreach", "while", "using", "lock", "fixed"},
	Bare:           []string{"do", "try", "catch", "finally", "using", "unsafe", "checked", "unchecked"},
	Nullable:       true,
	Tuples:         true,
	OpenConditions: true,
}

var scalars = &typed.Scalars{Text: "string", Character: "char", Integer: "int", Boolean: "bool"}

type grammar struct{ typed.Grammar }

func newGrammar(p *scan.Parser) scan.Grammar {
	g := &grammar{typed.Grammar{Parser: p, Style: style}}
	g.Dialect = g
	return g
}
