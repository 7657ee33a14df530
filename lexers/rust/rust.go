// Package rust scans Rust. Macros are not expanded: the arguments of a call are
// read as the items or the code that they look like.
package rust

import (
	"strings"

	"code-mcp/lexers/scan"
)

// Language is Rust.
var Language = &scan.Language{
	Name:       "rust",
	Extensions: []string{".rs"},
	Rules:      rules,
	Syntax: scan.Syntax{
		Operators: ":: -> => .. ..= ... == != <= && || += -= *= /= %= &= |= ^=",
		Letters:   "$",
		Keywords: `as async await break const continue crate dyn else enum extern fn for if impl in let loop match mod
			move mut pub ref return self static struct super trait type unsafe use where while _ $ $crate`,
		Literals:  "true false",
		SelfType:  "Self",
		Dots:      ". ::",
		Prefixes:  "& && * mut move async unsafe",
		Stops:     "=>",
		InnerDocs: "//! /*!",
	},
	Grammar:     func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      isTest,
}

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `//[/!]?`, Action: scan.LineComment},
		{Pattern: `"`, Action: quote},
		{Pattern: `'`, Action: apostrophe},
		scan.Shebang,
		{Pattern: `#`, Action: hash},
		{Pattern: `/\*`, Action: scan.NestedComment},
	}}
}

func isRawPrefix(word string) bool { return word == "r" || word == "br" || word == "cr" }

func quote(l *scan.Lexer) {
	prefix := l.TakePrefix(func(word string) bool { return word == "b" || word == "c" || isRawPrefix(word) })
	scan.Quote{Close: `"`, Multiline: true, Raw: isRawPrefix(prefix)}.Read(l)
}

// hash reads r#"a raw string"# or the raw name r#type.
func hash(l *scan.Lexer) {
	at := l.Start
	if l.TakePrefix(isRawPrefix) == "" {
		l.Plain()
		return
	}
	rest := strings.TrimLeft(l.Src[at:], "#")
	if !strings.HasPrefix(rest, `"`) {
		l.Emit(scan.Word, l.Start, l.WordEnd(l.Pos))
		return
	}
	hashes := l.Src[at : len(l.Src)-len(rest)]
	l.Pos = at + len(hashes) + 1
	scan.Quote{Close: `"` + hashes, Multiline: true, Raw: true}.Read(l)
}

// apostrophe reads a character, or a lifetime or label as one piece of punctuation.
func apostrophe(l *scan.Lexer) {
	if end := l.WordEnd(l.Pos); end > l.Pos && !strings.HasPrefix(l.Src[end:], "'") {
		l.Emit(scan.Punct, l.Start, end)
		return
	}
	l.TakePrefix(func(word string) bool { return word == "b" })
	scan.Quote{Close: "'"}.Read(l)
}

func isLifetime(c scan.Cursor) bool {
	return c.Kind() == scan.Punct && strings.HasPrefix(c.Text(), "'")
}
