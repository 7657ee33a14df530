package cpp

import (
	"strings"

	"code-mcp/lexers/scan"
)

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `/\*`, Action: scan.BlockComment("*/")},
		{Pattern: `"`, Action: text},
		{Pattern: `#`, Action: directives},
		{Pattern: `//`, Action: lineComment},
		{Pattern: `'`, Action: character},
		scan.Continuation,
	}}
}

// lineComment reads a // comment, which a backslash carries on to the next line.
func lineComment(l *scan.Lexer) { l.Comment(logicalLineEnd(l.Src, l.Start)) }

// logicalLineEnd returns the offset of the first line break from at on that no
// backslash cancels.
func logicalLineEnd(src string, at int) int {
	for {
		n := strings.IndexByte(src[at:], '\n')
		if n < 0 {
			return len(src)
		}
		line := strings.TrimSuffix(src[at:at+n], "\r")
		if !strings.HasSuffix(line, `\`) {
			return at + len(line)
		}
		at += n + 1
	}
}

func isEncoding(prefix string) bool {
	return prefix == "" || prefix == "L" || prefix == "u" || prefix == "U" || prefix == "u8"
}

// text reads a string, which may be raw: R"tag( … )tag".
func text(l *scan.Lexer) {
	const longestTag = 16
	prefix := l.TakePrefix(func(word string) bool { return isEncoding(strings.TrimSuffix(word, "R")) })
	if strings.HasSuffix(prefix, "R") {
		tag, _, ok := strings.Cut(l.Src[l.Pos:min(len(l.Src), l.Pos+longestTag+1)], "(")
		if ok && !strings.ContainsAny(tag, " \\)\n") {
			l.Pos += len(tag) + 1
			scan.Quote{Close: ")" + tag + `"`, Raw: true, Multiline: true}.Read(l)
			return
		}
	}
	scan.Quote{Close: `"`}.Read(l)
}

// character reads a character, or the rest of a number such as 1'000.
func character(l *scan.Lexer) {
	last := l.Back(1)
	follows := int(last.End) == l.Start
	switch {
	case follows && last.Kind == scan.Number:
		l.Pos = l.WordEnd(l.Pos)
		l.Tokens[len(l.Tokens)-1].End = int32(l.Pos)
	case l.TakePrefix(isEncoding) == "" && follows && last.Kind == scan.Word && !closesOnLine(l.Src, l.Pos-1):
		l.Plain() // an apostrophe, in a remark among assembler
	default:
		scan.Quote{Close: "'"}.Read(l)
	}
}

// closesOnLine reports whether the quote at offset at has a partner on its line.
func closesOnLine(src string, at int) bool {
	for i := at + 1; i < len(src) && src[i] != '\n'; i++ {
		if src[i] == src[at] {
			return true
		}
		if src[i] == '\\' {
			if i++; strings.HasPrefix(src[i:], "\r\n") {
				i++
			}
		}
	}
	return false
}

// directives reads the directive whose # was matched, and those right below it.
func directives(l *scan.Lexer) {
	if l.Gap()&scan.NewLine == 0 {
		l.Plain()
		return
	}
	for {
		directive(l)
		next := l.Pos
		for next < len(l.Src) && l.Src[next] <= ' ' {
			next++
		}
		if next == len(l.Src) || l.Src[next] != '#' {
			return
		}
		l.SetGap(scan.NewLine | scan.Spaced)
		l.Start = next
	}
}

// directive makes one group of the directive at Start.
func directive(l *scan.Lexer) {
	l.EmitBracket(scan.Open, scan.Hole, l.Start, l.Start+1)
	first, name := len(l.Tokens), ""
	if directiveToken(l) {
		name = l.Text(l.Back(1))
	}
	switch name {
	case "include", "include_next", "import", "embed":
		headerName(l)
	case "define", "undef", "if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif", "pragma", "":
	default: // free text, as after #error
		l.Pos = freeTextEnd(l.Src, l.Pos)
	}
	for directiveToken(l) {
	}
	tokens, pos, end := l.Tokens[first:], l.Pos, int(l.Back(1).End)
	disarm(tokens)
	isDead := len(tokens) == 2 && l.Text(tokens[1]) == "0" && (name == "if" || name == "elif")
	l.SetGap(0)
	l.EmitBracket(scan.Close, scan.Hole, end, end)
	if l.Pos = pos; isDead {
		l.Start = pos
		l.Comment(deadBranchEnd(l.Src, pos))
	}
}

// freeTextEnd returns where the line ends, or a block comment on it begins.
func freeTextEnd(src string, at int) int {
	line, _, _ := strings.Cut(src[at:logicalLineEnd(src, at)], " /*")
	return at + len(line)
}

// headerName reads <a/b.h> as a string.
func headerName(l *scan.Lexer) {
	line := l.Src[l.Pos:logicalLineEnd(l.Src, l.Pos)]
	rest := strings.TrimLeft(line, " \t")
	if n := strings.IndexByte(rest, '>'); n > 0 && rest[0] == '<' {
		start := l.Pos + len(line) - len(rest)
		l.Literal(start, start+n+1)
	}
}

// directiveToken reads the directive's next token, and reports whether it has one.
func directiveToken(l *scan.Lexer) bool {
	for src := l.Src; l.Pos < len(src) && src[l.Pos] != '\n'; {
		l.Start = l.Pos
		l.Pos++
		switch b, rest := src[l.Start], src[l.Pos:]; {
		case b <= ' ':
			l.SetGap(scan.Spaced)
		case b == '\\':
			if blanks := len(rest) - len(strings.TrimLeft(rest, " \t\r")); strings.HasPrefix(rest[blanks:], "\n") {
				l.Pos += blanks + 1
			} else if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
				l.Pos++ // an escape, in assembler
			}
		case b == '/' && strings.HasPrefix(rest, "/"):
			lineComment(l)
		case b == '/' && strings.HasPrefix(rest, "*"):
			l.Pos++
			scan.BlockComment("*/")(l)
		case b == '"' && (closesOnLine(src, l.Start) || src[l.Start-1] == 'R'):
			text(l)
			return true
		case b == '\'' && (closesOnLine(src, l.Start) || scan.IsDigit(src[l.Start-1])):
			character(l)
			return true
		default:
			l.Plain()
			return true
		}
	}
	return false
}

// deadBranchEnd returns the end of the lines below at that #if 0 leaves out.
// They need not be code, so they are one comment.
func deadBranchEnd(src string, at int) int {
	for depth := 0; at < len(src); {
		start := len(src) - len(strings.TrimLeft(src[at:], " \t\r\n"))
		end := logicalLineEnd(src, start)
		if rest, ok := strings.CutPrefix(src[start:end], "#"); ok {
			switch rest = strings.TrimLeft(rest, " \t"); {
			case strings.HasPrefix(rest, "if"):
				depth++
			case depth == 0 && (strings.HasPrefix(rest, "el") || strings.HasPrefix(rest, "endif")):
				return at
			case strings.HasPrefix(rest, "endif"):
				depth--
			}
		}
		at = end
	}
	return at
}
