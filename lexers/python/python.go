// Package python scans Python.
package python

import (
	"strings"

	"code-mcp/lexers/scan"
)

// Language is Python.
var Language = &scan.Language{
	Name:         "python",
	Extensions:   []string{".py", ".pyi", ".pyw"},
	Interpreters: []string{"python", "pypy", "uv"},
	Rules:        rules,
	Syntax: scan.Syntax{
		Operators: "-> := ** // == != <= >= << ... += -= *= /= %= &= |= ^= @= **= //= <<=",
		Keywords: `and as assert async await break class continue def del elif else except finally for from
			global if import in is lambda nonlocal not or pass raise return try while with yield`,
		Literals: "True False",
		Null:     "None",
		Dots:     ".",
		Prefixes: "await",
		Infixes:  "in is not",
		// Read left to right, `a if b else c` is a, or c on a condition.
		Alternatives: "or if",
		Conditions:   "and else",
		Stops:        "=",
		Spreads:      "* **",
		Label:        "=",
	},
	Grammar:     func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p, typeVars: map[string]bool{}} },
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      isTest,
	EmptyBlock:  "pass",
}

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `["'](?:(?<=")""|(?<=')'')?`, Action: quote},
		scan.Shebang,
		// An encoding line must stay at the top, so it documents nothing.
		{Pattern: `#(?=[^\n]{0,40}coding[:=])`, Action: (*scan.Lexer).Directive},
		{Pattern: `#`, Action: scan.LineComment},
		scan.Continuation,
	}}
}

func quote(l *scan.Lexer) {
	// A backslash guards a quote even in a raw string.
	q := scan.Quote{Close: l.Match(), Multiline: len(l.Match()) == 3}
	prefix := l.TakePrefix(func(word string) bool { return len(word) <= 2 && strings.Trim(word, "rRbBuUfFtT") == "" })
	if strings.ContainsAny(prefix, "fFtT") {
		q.Hole, q.Format = "{", true
	}
	q.Read(l)
}
