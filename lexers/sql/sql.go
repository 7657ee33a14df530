// Package sql scans SQL, in the dialects of PostgreSQL, MySQL, SQLite and SQL
// Server at once. A table or a view has its columns as fields. A statement that
// alters a table is one more part of it, with the columns that it adds.
package sql

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

// Language is SQL.
var Language = &scan.Language{
	Name:       "sql",
	Extensions: []string{".sql", ".ddl", ".pgsql", ".psql"},
	Standing:   scan.Auxiliary,
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `'`, Action: text},
			{Pattern: "`[^`\r\n]{1,200}`", Action: quotedName},
			{Pattern: `"(?:[^"\\\r\n]|\\.){0,1000}"`, Action: quotedName},
			{Pattern: `"`, Action: scan.Quote{Multiline: true}.Read},
			{Pattern: `--`, Action: scan.LineComment},
			{Pattern: `/\*`, Action: scan.BlockComment("*/")},
			{Pattern: `#(?=[ #]|\r?\n)`, Action: scan.LineComment},
			{Pattern: `\$(?:[A-Za-z_]\w{0,60})?\$`, Action: dollars},
			{Pattern: `;(?<=stdin;)`, Action: copiedRows},
			{Pattern: `\\(?<=(?:\A|\n)\\)`, Action: scan.SkipLine}, // a command of psql
		}}
	},
	Syntax:  scan.Syntax{Letters: "@"},
	Grammar: scan.Simple(statements),
	Semantics: &binding.Semantics{
		Family:   "sql",
		Resolver: binding.ByFile{}.Resolver,
		Scopes:   binding.Scopes{By: binding.ByPackage},
		Members:  binding.Members{Declared: binding.InBlocks},
	},
	Conventions: convention.Conventions{Files: convention.Files{Sees: convention.AnyFile}},
}

func quotedName(l *scan.Lexer) { l.Emit(scan.Word, l.Start, l.Pos) }

// text reads a string. A backslash escapes in E'…' and in MySQL, whose files give
// themselves away by their backticks.
func text(l *scan.Lexer) {
	const head = 4096
	escapes := l.TakePrefix(func(word string) bool { return word == "E" || word == "e" }) != ""
	if end := strings.IndexByte(l.Src[l.Pos:], '\''); end > 0 && l.Src[l.Pos+end-1] == '\\' {
		escapes = escapes || strings.Contains(l.Src[:min(head, len(l.Src))], "`")
	}
	scan.Quote{Close: "'", Doubled: true, Multiline: true, Raw: !escapes}.Read(l)
}

// dollars reads PostgreSQL's $tag$…$tag$. After anything but AS, DO and the like,
// $$ is the delimiter that a MySQL script has chosen.
func dollars(l *scan.Lexer) {
	last := l.Back(1)
	endsStatement := l.Gap() == 0 && last.Kind != scan.Open && !scan.Among(strings.ToUpper(l.Text(last)), "AS , = ||")
	isDelimiter := endsStatement || scan.Among(strings.ToUpper(l.Text(last)), "DELIMITER END ;")
	if l.Match() == "$$" && isDelimiter {
		l.Emit(scan.Punct, l.Start, l.Pos)
		return
	}
	scan.Quote{Raw: true, Multiline: true}.Read(l)
}

// copiedRows passes over the data after COPY … FROM stdin.
func copiedRows(l *scan.Lexer) {
	l.Emit(scan.Punct, l.Start, l.Pos)
	end := strings.Index(l.Src[l.Pos:], "\n\\.")
	if end < 0 {
		l.Searched(len(l.Src) - l.Pos)
		return
	}
	l.Pos += end
}
