package php

import (
	"strings"

	"code-mcp/lexers/scan"
)

// markup is the state before the first opening tag.
const markup = "markup"

// hole begins {$a}. The $ is given back to the variable by [splitHoles].
const hole = "{$"

func rules() scan.Rules {
	return scan.Rules{
		markup: {{Pattern: ``, Action: func(l *scan.Lexer) {
			l.Switch(scan.Code)
			text(l)
		}}},
		scan.Code: {
			{Pattern: `'`, Action: scan.Quote{Multiline: true}.Read},
			{Pattern: `/\*`, Action: scan.BlockComment("*/")},
			{Pattern: `//`, Action: lineComment},
			{Pattern: "[\"`]", Action: scan.Quote{Multiline: true, Hole: hole, Sigil: '$'}.Read},
			{Pattern: `\?>`, Action: func(l *scan.Lexer) {
				l.Emit(scan.Punct, l.Start, l.Pos)
				text(l)
			}},
			{Pattern: `#(?!\[)`, Action: lineComment},
			{Pattern: `<<<[ \t]*["']?\w{1,200}["']?(?=\r?\n)`, Action: heredoc},
			{Pattern: `__halt_compiler\(\);`, Action: func(l *scan.Lexer) { l.Pos = len(l.Src) }},
		},
	}
}

// text reads what is output as it stands, and the opening tag that ends it.
func text(l *scan.Lexer) {
	start := l.Pos
	if start == 0 && strings.HasPrefix(l.Src, "\uFEFF") {
		start = len("\uFEFF")
	}
	at, end := openingTag(l.Src, start)
	if at > start {
		l.Literal(start, at)
	}
	if l.Pos = end; end > at {
		l.Emit(scan.Punct, at, end)
	}
}

// openingTag returns the span of the next one, which is empty at the end of src.
func openingTag(src string, at int) (start, end int) {
	for {
		n := strings.Index(src[at:], "<?")
		if n < 0 {
			return len(src), len(src)
		}
		start, at = at+n, at+n+len("<?")
		switch rest := src[at:]; {
		case len(rest) >= len("php") && strings.EqualFold(rest[:len("php")], "php"):
			return start, at + len("php")
		case strings.HasPrefix(rest, "="):
			return start, at + 1
		case rest != "" && rest[0] <= ' ':
			return start, at
		}
	}
}

// lineComment reads to the end of the line or of the code, whichever is first.
func lineComment(l *scan.Lexer) {
	end := l.LineEnd(l.Start)
	if n := strings.Index(l.Src[l.Start:end], "?>"); n >= 0 {
		end = l.Start + n
	}
	l.Comment(end)
}

func heredoc(l *scan.Lexer) {
	label := strings.TrimLeft(l.Match(), "< \t")
	q := scan.Quote{Hole: hole, Sigil: '$'}
	if label[0] == '\'' {
		q = scan.Quote{Raw: true}
	}
	label = strings.Trim(label, `"'`)
	q.Heredoc(l, func(line string) int {
		rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), label)
		if !ok || rest != "" && scan.IsLetter(rest[0]) {
			return 0
		}
		return len(line) - len(rest)
	})
}

func prepare(l *scan.Lexer) {
	splitHoles(l)
	markDeclaring(l)
}

// splitHoles puts all of an interpolation inside its brackets: the $ of "{$a}",
// and the ->b of "$a->b".
func splitHoles(l *scan.Lexer) {
	tokens := l.Tokens
	var split []scan.Token
	copied := 0
	for i := range max(0, len(tokens)-1) {
		t, next := &tokens[i], &tokens[i+1]
		switch {
		case t.Bracket != scan.Hole:
		case t.Kind == scan.Open && l.Text(*t) == hole && next.Kind == scan.Word && next.Start == t.End:
			t.End--
			next.Start--
		case t.Kind == scan.Close && t.Start == t.End && strings.HasPrefix(l.Text(*next), "->"):
			name := next.Start + int32(len("->"))
			end := name
			for end < next.End && scan.IsLetter(l.Src[end]) {
				end++
			}
			if end > name {
				split = append(append(split, tokens[copied:i]...),
					scan.Token{Kind: scan.Punct, Start: next.Start, End: name}, scan.Token{Kind: scan.Word, Start: name, End: end})
				copied, t.Start, t.End, next.Start = i, end, end, end
			}
		}
	}
	if split != nil {
		l.Tokens = append(split, tokens[copied:]...)
	}
}

// markDeclaring marks the groups that may hold a declaration or an import, so
// that a scan which is not deep can pass over all the others. Where brackets
// do not match, the groups are not known yet, and so any of them may.
func markDeclaring(l *scan.Lexer) {
	var open []int
	matched := true
	for i, t := range l.Tokens {
		switch {
		case t.Kind == scan.Open:
			open = append(open, i)
		case t.Kind == scan.Close && len(open) > 0 && l.Tokens[open[len(open)-1]].Bracket == t.Bracket:
			open = open[:len(open)-1]
		case t.Kind == scan.Close:
			matched = false
		case t.Kind == scan.Word && i > 0 && mayDeclare(l, i):
			for n := len(open) - 1; n >= 0 && l.Tokens[open[n]].Flags&scan.Marked == 0; n-- {
				l.Tokens[open[n]].Flags |= scan.Marked
			}
		}
	}
	if matched && len(open) == 0 {
		return
	}
	for i, t := range l.Tokens {
		if t.Kind == scan.Open {
			l.Tokens[i].Flags |= scan.Marked
		}
	}
}

func mayDeclare(l *scan.Lexer, i int) bool {
	switch lower(l.Text(l.Tokens[i])) {
	case "class":
		return l.Text(l.Tokens[i-1]) != "::" || i+1 < len(l.Tokens) && l.Tokens[i+1].Kind == scan.Word
	case "function":
		return i+1 < len(l.Tokens) && l.Text(l.Tokens[i+1]) != "("
	case "interface", "trait", "enum", "const", "define", "namespace", "require", "require_once", "include", "include_once":
		return true
	}
	return false
}
