package csharp

import (
	"strings"

	"code-mcp/lexers/scan"
)

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `//`, Action: scan.LineComment},
		{Pattern: `"(?:""+)?`, Action: quoted},
		{Pattern: `'`, Action: scan.Quote{}.Read},
		{Pattern: `/\*`, Action: scan.BlockComment("*/")},
		{Pattern: `[@$](?:(?<=@)\$?|(?<=\$)@)"`, Action: quoted},
		{Pattern: `\$\${0,20}"(?:""+)?`, Action: quoted},
		{Pattern: `#[ \t]*[a-z]*`, Action: directive},
	}}
}

// quoted reads a string that may be verbatim (@), interpolated ($) or raw (""").
func quoted(l *scan.Lexer) {
	prefix := strings.TrimRight(l.Match(), `"`)
	q := scan.Quote{Close: l.Match()[len(prefix):], Doubled: strings.Contains(prefix, "@")}
	q.Raw = q.Doubled || len(q.Close) > 1
	q.Multiline = q.Raw
	q.Hole = strings.Repeat("{", strings.Count(prefix, "$"))
	q.Format = q.Hole != ""
	q.Read(l)
}

// directive passes over a line of the preprocessor. One that makes a branch
// leaves a token for mergeBranches.
func directive(l *scan.Lexer) {
	switch directiveName(l.Match()) {
	case "if", "elif", "else", "endif":
		l.Emit(scan.Punct, l.Start, l.Pos)
		scan.SkipLine(l)
	case "define", "undef":
		l.Directive()
	default:
		scan.SkipLine(l)
	}
}

func directiveName(text string) string { return strings.TrimLeft(text, "# \t") }

// mergeBranches keeps every branch of an #if, since any may be compiled. But after
// one that leaves a bracket open or closes one, the others would do so again.
func mergeBranches(l *scan.Lexer) {
	var depths []int // of brackets, at each #if that is open
	kept, depth, dropping := l.Tokens[:0], 0, 0
	for _, t := range l.Tokens {
		if t.Kind != scan.Punct || l.Src[t.Start] != '#' {
			if dropping == 0 {
				kept, depth = append(kept, t), depth+nesting(t)
			}
			continue
		}
		switch n, name := len(depths), directiveName(l.Text(t)); {
		case name == "if":
			depths = append(depths, depth)
		case n == 0:
		case name == "endif":
			if depths = depths[:n-1]; dropping == n {
				dropping = 0
			}
		case dropping == 0 && depth != depths[n-1]:
			dropping = n
		}
	}
	l.Tokens = kept
}

func nesting(t scan.Token) int {
	switch t.Kind {
	case scan.Open:
		return 1
	case scan.Close:
		return -1
	}
	return 0
}
