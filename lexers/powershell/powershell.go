// Package powershell scans PowerShell. Names match as they are written, although
// the language ignores their case.
package powershell

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

// Language is PowerShell.
var Language = &scan.Language{
	Name:         "powershell",
	Extensions:   []string{".ps1", ".psm1", ".psd1"},
	Interpreters: []string{"pwsh"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `"`, Action: scan.Quote{Hole: "$(", Sigil: '$', Escape: '`', Doubled: true, Multiline: true}.Read},
			{Pattern: `'`, Action: scan.Quote{Raw: true, Doubled: true, Multiline: true}.Read},
			{Pattern: `<#`, Action: scan.BlockComment("#>")},
			scan.Shebang,
			{Pattern: `#(?<![\w/]#)`, Action: func(l *scan.Lexer) { l.Comment(l.LineEnd(l.Start)) }},
			{Pattern: `@["'](?=[ \t]*\r?\n)`, Action: hereString},
			{Pattern: "`\r?\n", Action: func(l *scan.Lexer) { l.SetGap(l.Gap() | scan.Spaced) }},
			{Pattern: "`.", Action: func(l *scan.Lexer) { l.Literal(l.Start, l.Pos) }},
		}}
	},
	Syntax:  scan.Syntax{Operators: ":: += -= .. && ||", Letters: "-$"},
	Grammar: scan.Simple(file),
	Tests:   scan.Tests{Calls: "Describe Context It describe context it"},
	Semantics: &binding.Semantics{
		Family:   "powershell",
		Resolver: binding.ByFile{Spellings: spellings}.Resolver,
		Subtypes: binding.Duck,
	},
	Conventions: convention.Conventions{
		Files: convention.Files{Sees: convention.AnyFile},
		Names: convention.Names{Inner: "-"},
	},
	IsTest: func(file string) bool { return strings.HasSuffix(strings.ToLower(file), ".tests.ps1") },
}

func hereString(l *scan.Lexer) {
	closer := l.Match()[1:] + "@"
	q := scan.Quote{Raw: true}
	if closer[0] == '"' {
		q = scan.Quote{Hole: "$(", Sigil: '$', Escape: '`'}
	}
	q.Heredoc(l, func(line string) int {
		if strings.HasPrefix(line, closer) {
			return len(closer)
		}
		return 0
	})
}

func spellings(written string) []string { return []string{written, written + ".psm1"} }
