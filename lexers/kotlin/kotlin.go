// Package kotlin scans Kotlin.
package kotlin

import (
	"strings"

	"code-mcp/lexers/java"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Language is Kotlin.
var Language = &scan.Language{
	Name:         "kotlin",
	Extensions:   []string{".kt", ".kts"},
	Interpreters: []string{"kotlin", "kscript"},
	Rules:        rules,
	Syntax: scan.Syntax{
		Operators: "-> :: ?. ?: .. ..< !! == != === !== <= >= && || ++ -- += -= *= /= %=",
		Keywords: `as break class continue do else for fun if in interface is object package return throw try typealias
			val var when while`,
		Literals:     "true false",
		Null:         "null",
		Self:         "this",
		Super:        "super",
		Dots:         ". ?.",
		Suffixes:     "!! ++ --",
		Infixes:      "in",
		Alternatives: "?:",
		Stops:        "-> else",
		Spreads:      "*",
		Label:        "=",
		Lines:        true,
		Continues:    ". ?. ?: && || as",
	},
	Grammar: func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
	Tests: scan.Tests{
		Calls:   "test context describe it should feature scenario expect given Given When Then And and then xtest xit xdescribe xcontext",
		Joiners: "{ - should When",
		Needs:   "kotest kotlintest spek",
	},
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      java.IsTest,
}

var scalars = &typed.Scalars{Text: "String", Character: "Char", Integer: "Int", Boolean: "Boolean"}

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `"(?:"")?`, Action: quoted},
		{Pattern: `//`, Action: scan.LineComment},
		{Pattern: `/\*`, Action: scan.NestedComment},
		{Pattern: `'`, Action: scan.Quote{}.Read},
		{Pattern: "`[^`\r\n]{1,1000}`", Action: func(l *scan.Lexer) { l.Emit(scan.Word, l.Start, l.Pos) }},
		{Pattern: `\$\${0,20}"(?:"")?`, Action: quoted},
		scan.Shebang,
	}}
}

// quoted reads a string. Dollars before it say how many begin an interpolation.
func quoted(l *scan.Lexer) {
	if last := l.Back(1); last.Kind == scan.String && int(last.End) == l.Start && strings.HasSuffix(l.Src[:l.Start], `"""`) {
		l.SetGap(scan.Joined) // a raw string whose text ends with a quote
		l.Literal(l.Start, l.Start+1)
		return
	}
	dollars := strings.TrimRight(l.Match(), `"`)
	q := scan.Quote{Close: l.Match()[len(dollars):], Hole: dollars + "{"}
	if len(dollars) < 2 {
		q.Hole, q.Sigil = "${", '$'
	}
	q.Raw, q.Multiline = len(q.Close) > 1, len(q.Close) > 1
	q.Read(l)
}
