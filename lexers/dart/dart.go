// Package dart scans Dart.
package dart

import (
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Language is Dart.
var Language = &scan.Language{
	Name:         "dart",
	Extensions:   []string{".dart"},
	Interpreters: []string{"dart"},
	Rules:        rules,
	Syntax: scan.Syntax{
		Operators: "=> ...? ... ?.. .. ?. ??= ?? == != <= >= && || ++ -- << ~/ += -= *= /= %= &= |= ^=",
		Letters:   "$",
		Keywords: `assert await break case catch class const continue default do else enum extends final finally for if in is
			new rethrow return switch throw try var void while with`,
		Literals:     "true false",
		Null:         "null",
		Self:         "this",
		Super:        "super",
		Dots:         ". ?.",
		Prefixes:     "await const new",
		Suffixes:     "! ++ --",
		Alternatives: "??",
		Label:        ":",
		Ternary:      true,
	},
	Grammar:     newGrammar,
	Tests:       scan.Tests{Calls: "group test testWidgets blocTest"},
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      isTest,
}

var style = &typed.Style{
	Arrow:  "=>",
	Headed: []string{"while"},
	Bare:   []string{"do", "try", "finally"},
}

type grammar struct {
	typed.Grammar
	// hasParts is set if other files share the file's private names.
	hasParts bool
	// superclass is the name of the class that the class being read extends.
	superclass string
}

func newGrammar(p *scan.Parser) scan.Grammar {
	g := &grammar{Grammar: typed.Grammar{Parser: p, Style: style}}
	g.Dialect = g
	return g
}

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `//`, Action: scan.LineComment},
		{Pattern: `'(?:'')?`, Action: quote},
		{Pattern: `"(?:"")?`, Action: quote},
		{Pattern: `/\*`, Action: scan.NestedComment},
		scan.Shebang,
	}}
}

func quote(l *scan.Lexer) {
	q := scan.Quote{Close: l.Match(), Multiline: len(l.Match()) > 1}
	if q.Raw = l.TakePrefix(func(word string) bool { return word == "r" }) != ""; !q.Raw {
		q.Hole, q.Sigil, q.Apart = "${", '$', true
	}
	q.Read(l)
}
