package ruby

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"code-mcp/lexers/scan"
)

const hole = "#{"

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `=`, Action: equals},
		{Pattern: `#`, Action: comment},
		{Pattern: "[\"'`]", Action: quote},
		{Pattern: `\?`, Action: question},
		{Pattern: `<<[~-]?(?=[\w"'` + "`])", Action: heredoc},
		{Pattern: `/`, Action: slash},
		{Pattern: `%[qQwWiIrsx]?[^\w\s]`, Action: percent},
		{Pattern: `\$(?:-\w|[^\w\s])`, Action: func(l *scan.Lexer) { l.Emit(scan.Word, l.Start, l.Pos) }},
		{Pattern: `__END__(?<=(?:\A|\n)__END__)(?=\r?\n|\z)`, Action: func(l *scan.Lexer) { l.Pos = len(l.Src) }},
		scan.Continuation,
	}}
}

// equals reads a comment from =begin to =end, or else an operator.
func equals(l *scan.Lexer) {
	if !strings.HasPrefix(l.Src[l.Start:], "=begin") || l.LineStart(l.Start) != l.Start || l.WordEnd(l.Pos) != l.Start+len("=begin") {
		l.Plain()
		return
	}
	n := strings.Index(l.Src[l.Pos:], "\n=end")
	if n < 0 {
		l.Problem(l.Start, "unclosed comment")
		l.Comment(len(l.Src))
		return
	}
	l.Comment(l.LineEnd(l.Pos + n + 1))
}

// comment passes over a shebang or a magic comment, which must stay at the top
// of the file and so documents nothing.
func comment(l *scan.Lexer) {
	if len(l.Tokens) > 0 {
		scan.LineComment(l)
		return
	}
	end := l.LineEnd(l.Start)
	text := l.Src[l.Pos:end]
	key, _, _ := strings.Cut(strings.TrimLeft(text, " -*"), ":")
	switch strings.ReplaceAll(key, "-", "_") {
	case "frozen_string_literal", "encoding", "coding", "typed", "warn_indent", "shareable_constant_value", "rbs_inline":
		l.Directive()
	default:
		if strings.HasPrefix(text, "!") {
			scan.SkipLine(l)
		} else {
			l.Comment(end)
		}
	}
}

func quote(l *scan.Lexer) {
	q := scan.Quote{Multiline: true, Hole: hole}
	switch l.Match() {
	case "'":
		q.Hole = ""
	case "`":
		if namesOperator(l) {
			l.Plain()
			return
		}
	}
	q.Read(l)
}

// namesOperator reports whether the match is the name of a method, as in
// `def /`, `a.%` and `:/`.
func namesOperator(l *scan.Lexer) bool {
	last := l.Back(1)
	switch l.Text(last) {
	case "def", "alias", "undef":
		return !followsDot(l) && l.Gap()&scan.NewLine == 0
	case ".", "&.":
		return true
	case ":":
		before := l.Back(2)
		return l.Gap() == 0 && (last.Flags&scan.Spaced != 0 || before.Kind != scan.Word && before.Kind != scan.String)
	}
	return false
}

// followsDot reports whether the last token is a member's name or a symbol's.
func followsDot(l *scan.Lexer) bool {
	before := l.Text(l.Back(2))
	return isDot(before) || before == ":" && l.Back(1).Flags&scan.Spaced == 0
}

func isDot(text string) bool { return text == "." || text == "&." || text == "::" }

// beginsOperand reports whether the match stands where a literal may. After a
// name it does if it is spaced as an argument is: `split /,/` but not `a / b`.
func beginsOperand(l *scan.Lexer) bool {
	last := l.Back(1)
	switch {
	case namesOperator(l):
		return false
	case l.Gap()&scan.NewLine != 0, last.Kind == scan.Punct, last.Kind == scan.Open:
		return true
	case last.Kind != scan.Word:
		return false
	}
	word := l.Text(last)
	if !followsDot(l) && (leadsOperand(word) || word == "return") {
		return true
	}
	isValue := isVariable(word) || word == "end" || word == "self" || word == "class"
	return !isValue && l.Gap()&scan.Spaced != 0 && l.Start+1 < len(l.Src) && l.Src[l.Start+1] > ' ' && l.Src[l.Start+1] != '='
}

// leadsOperand reports whether a keyword must be followed by an expression.
func leadsOperand(word string) bool {
	switch word {
	case "and", "or", "not", "if", "elsif", "unless", "while", "until", "case", "when", "in", "then", "else", "do", "begin", "ensure":
		return true
	}
	return false
}

// isVariable reports whether a word has the sigil of a field or a global.
func isVariable(word string) bool { return word != "" && (word[0] == '@' || word[0] == '$') }

func isConstant(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func slash(l *scan.Lexer) {
	if !beginsOperand(l) {
		l.Plain()
		return
	}
	scan.Quote{Multiline: true, Hole: hole}.Read(l)
}

// percent reads %w[…] and its kin.
func percent(l *scan.Lexer) {
	if !beginsOperand(l) {
		l.Plain()
		return
	}
	opener := l.Src[l.Pos-1]
	q := scan.Quote{Close: string(opener), Multiline: true, Hole: hole}
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		q.Nest, q.Close = opener, ")]}>"[i:i+1]
	}
	if strings.ContainsAny(l.Match(), "qwis") {
		q.Hole = ""
	}
	q.Read(l)
}

// question reads the end of a name, a character such as ?a, or an operator.
func question(l *scan.Lexer) {
	last, rest := l.Back(1), l.Src[l.Pos:]
	if last.Kind == scan.Word && l.Gap() == 0 && !isVariable(l.Text(last)) && scan.IsLetter(l.Src[l.Start-1]) {
		l.Tokens[len(l.Tokens)-1].End++
		return
	}
	n := characterLength(rest)
	afterName := last.Kind == scan.Word && !leadsOperand(l.Text(last))
	if n == 0 || !beginsOperand(l) || afterName && strings.IndexByte(`"'([:@`, rest[0]) >= 0 {
		l.Plain()
		return
	}
	l.Literal(l.Start, l.Pos+n)
}

// characterLength returns the length of the one character, maybe escaped, that
// text begins with, or 0 if it begins with a blank or a longer word.
func characterLength(text string) int {
	if text == "" || text[0] <= ' ' {
		return 0
	}
	if text[0] == '\\' {
		n := min(2, len(text))
		for n < len(text) && scan.IsLetter(text[n-1]) && scan.IsLetter(text[n]) {
			n++
		}
		return n
	}
	_, n := utf8.DecodeRuneInString(text)
	if scan.IsLetter(text[0]) && n < len(text) && scan.IsLetter(text[n]) {
		return 0
	}
	return n
}

// heredoc reads the <<~NAME that stands for a string, and leaves its body for
// the end of the line. The body's first token is Marked.
func heredoc(l *scan.Lexer) {
	indented := len(l.Match()) > len("<<")
	name, end := l.Src[l.Pos:l.WordEnd(l.Pos)], l.WordEnd(l.Pos)
	q := scan.Quote{Hole: hole}
	if mark := l.Src[l.Pos]; name == "" {
		name, _, _ = strings.Cut(l.Src[l.Pos+1:l.LineEnd(l.Pos)], string(mark))
		if end = min(l.Pos+len(name)+2, len(l.Src)); mark == '\'' {
			q = scan.Quote{Raw: true}
		}
	}
	// `list <<item` appends, and `1 <<-2` shifts.
	shifts := l.Back(1).Kind == scan.Word && !indented && !isConstant(name) && !leadsOperand(l.Text(l.Back(1)))
	if name == "" || shifts || scan.IsDigit(l.Src[l.Pos]) || !beginsOperand(l) {
		l.Plain()
		return
	}
	l.Literal(l.Start, end)
	const reach = 200
	if l.InHeredoc() && strings.Contains(l.Src[end:min(l.LineEnd(end), end+reach)], "}") {
		return // its body is read as more of the outer one's
	}
	l.AtLineEnd(func(l *scan.Lexer) {
		l.Start = l.Pos - 1
		l.SetGap(scan.Marked)
		q.Heredoc(l, func(line string) int {
			if line == name || indented && strings.TrimLeft(line, " \t") == name {
				return len(line)
			}
			return 0
		})
	})
}
