package perl

import (
	"regexp"
	"strings"
	"sync"

	"code-mcp/lexers/scan"
)

// A lexer cuts tokens. A name with its :: is one Word, and so is a variable with its sigil.
type lexer struct {
	*scan.Lexer
	heredocs []string // the markers of those whose text begins on the next line
}

func (l *lexer) file() {
	if strings.HasPrefix(l.Src, "\uFEFF") {
		l.Pos = len("\uFEFF")
	}
	if l.Start = l.Pos; l.at("#!") {
		l.Directive()
	}
	for l.Pos < len(l.Src) {
		l.Start = l.Pos
		l.token()
	}
	l.Switch(scan.Code)
}

func (l *lexer) at(text string) bool { return strings.HasPrefix(l.Src[l.Pos:], text) }

// peek returns the byte n ahead, or 0.
func (l *lexer) peek(n int) byte {
	if l.Pos+n >= len(l.Src) {
		return 0
	}
	return l.Src[l.Pos+n]
}

func (l *lexer) token() {
	switch b := l.peek(0); {
	case b == '\n':
		l.lineBreak()
	case b <= ' ':
		l.Pos++
		l.SetGap(l.Gap() | scan.Spaced)
	case b == '#':
		l.Comment(l.LineEnd(l.Pos))
	case b == '=' && scan.IsLetter(l.peek(1)) && l.LineStart(l.Pos) == l.Pos:
		l.pod()
	case b == '"', b == '\'', b == '`', b == '/' && l.wantsOperand():
		l.quoted(1)
	case b == '$', strings.IndexByte("@%&*", b) >= 0 && l.wantsOperand():
		l.variable()
	case b == '<' && l.heredoc():
	case scan.IsLetter(b) && !scan.IsDigit(b):
		l.word()
	case b == '(' && l.isPrototype():
		l.quoted(1)
	default:
		l.Plain()
	}
}

func (l *lexer) lineBreak() {
	for _, marker := range l.heredocs {
		l.Pos += strings.IndexByte(l.Src[l.Pos:], '\n') + 1
		l.Start = l.Pos
		l.SetGap(scan.Spaced)
		scan.Quote{Raw: true}.Heredoc(l.Lexer, scan.Alone(marker))
	}
	if l.heredocs == nil {
		l.Pos++
	}
	l.heredocs = nil
	l.SetGap(scan.Spaced | scan.NewLine)
}

// pod passes over documentation, which stands apart from the code around it.
func (l *lexer) pod() {
	end := strings.Index(l.Src[l.Pos:], "\n=cut")
	if l.at("=cut") {
		end = -1
	} else if end < 0 {
		l.Comment(len(l.Src))
		return
	}
	l.Comment(l.LineEnd(l.Pos + end + 1))
}

// wantsOperand reports whether a value must come next, and no operator.
func (l *lexer) wantsOperand() bool {
	switch last := l.Back(1); {
	case last.Kind == scan.Close:
		endsBlock := last.Bracket == scan.Braces && l.Gap()&scan.NewLine != 0
		return endsBlock || l.isSigil()
	case last.Kind == scan.Punct:
		return !scan.Among(l.Text(last), "++ --")
	case last.Kind != scan.Word:
		return last.Kind == scan.Open || last.Kind == scan.None
	case isVariable(l.Text(last)) || l.Text(l.Back(2)) == "->":
		return l.isSigil()
	}
	takesPattern := scan.Among(l.Text(l.Back(1)), "split grep map and or not if elsif unless while until return when")
	isArgument := l.Gap() != 0 && l.peek(1) > ' ' && l.peek(1) != '=' && !l.at("//")
	return takesPattern || isArgument || l.isSigil()
}

// isSigil reports whether the sign at Pos begins a variable, even after a value.
func (l *lexer) isSigil() bool { return l.at("@") }

func isVariable(word string) bool { return word != "" && strings.IndexByte("$@%&*", word[0]) >= 0 }

// nameEnd returns the end of the name at offset, with its ::.
func (l *lexer) nameEnd(offset int) int {
	for offset = l.WordEnd(offset); strings.HasPrefix(l.Src[offset:], "::"); {
		offset = l.WordEnd(offset + len("::"))
	}
	return offset
}

func (l *lexer) variable() {
	name := l.Pos + 1
	if l.at("$#") {
		name++
	}
	end := l.nameEnd(name)
	isSpecial := l.peek(0) == '$' && strings.IndexByte("\"'`/\\&|!@,.;?+<>([]^", l.peek(1)) >= 0 // $" and the like
	isProcess := l.at("$$") && !scan.IsLetter(l.peek(2)) && l.peek(2) != '{' && l.peek(2) != '$'
	switch {
	case end > name:
		l.Emit(scan.Word, l.Pos, end)
	case isSpecial, isProcess, l.at("$#"), l.at("*\""), l.at("*/"):
		l.Emit(scan.Word, l.Pos, l.Pos+len("$."))
	default:
		l.Plain()
	}
}

func (l *lexer) word() {
	end := l.nameEnd(l.Pos)
	word, rest := l.Src[l.Pos:end], strings.TrimLeft(l.Src[end:], " \t\r\n")
	last := l.Text(l.Back(1))
	isSubscript, isFileTest := last == "{" && strings.HasPrefix(rest, "}"), last == "-" && l.Gap() == 0
	isName := isSubscript || isFileTest || strings.HasPrefix(rest, "=>") || last == "->" || last == "sub"
	isSpacedHash := strings.HasPrefix(rest, "#") && len(rest) < len(l.Src)-end
	switch {
	case word == "__END__" || word == "__DATA__":
		l.Emit(scan.Punct, l.Pos, end)
		l.Start = l.Pos
		l.Literal(l.Pos, len(l.Src))
	case isName, rest == "", isSpacedHash, scan.IsLetter(rest[0]), strings.IndexByte(",;)=", rest[0]) >= 0 && len(rest) < len(l.Src)-end:
		l.Emit(scan.Word, l.Pos, end)
	case scan.Among(word, "q qq qw qr qx m") && rest[0] != ')' && rest[0] != ';':
		l.Pos = len(l.Src) - len(rest)
		l.quoted(1)
	case scan.Among(word, "s tr y") && rest[0] != ')' && rest[0] != ';':
		l.Pos = len(l.Src) - len(rest)
		l.quoted(2)
	default:
		l.Emit(scan.Word, l.Pos, end)
	}
}

// quoted reads a literal that begins at Start, has its delimiter at Pos, and has
// one or two parts. Any letters after a pattern are its flags.
func (l *lexer) quoted(parts int) {
	first := l.peek(0)
	for ; parts > 0; parts-- {
		if !l.delimited() {
			l.Problem(l.Start, "unclosed string")
			break
		}
		if parts > 1 && closerOf(first) == first {
			l.Pos--
		} else if parts > 1 {
			l.Pos = len(l.Src) - len(strings.TrimLeft(l.Src[l.Pos:], " \t\r\n"))
		}
	}
	if head := l.Src[l.Start]; head != '"' && head != '\'' && head != '(' {
		l.Pos = l.WordEnd(l.Pos)
	}
	l.Literal(l.Start, l.Pos)
}

func closerOf(b byte) byte {
	if at := strings.IndexByte("([{<", b); at >= 0 {
		return ")]}>"[at]
	}
	return b
}

// delimited moves past the delimiter at Pos and its partner, if it has one.
func (l *lexer) delimited() bool {
	opener, closer := l.peek(0), closerOf(l.peek(0))
	for at, depth := l.Pos+1, 1; at < len(l.Src); at++ {
		switch l.Src[at] {
		case closer:
			if depth--; depth == 0 {
				l.Pos = at + 1
				return true
			}
		case '\\':
			at++
		case opener:
			depth++
		}
	}
	l.Pos = len(l.Src)
	return false
}

var (
	heredocOpener = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^<<~?(?:([A-Za-z_]\w*)| ?"([^"\n]*)"| ?'([^'\n]*)')`)
	})
	prototype = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\([$@%&*;\\\[\]_+ ]+\)`) })
)

// ahead returns as much from Pos on as an opener can take.
func (l *lexer) ahead() string {
	const longest = 100
	return l.Src[l.Pos:min(len(l.Src), l.Pos+longest)]
}

func (l *lexer) heredoc() bool {
	if !l.at("<<") || l.Back(1).Kind == scan.Number {
		return false
	}
	found := heredocOpener().FindStringSubmatch(l.ahead())
	if found != nil {
		l.heredocs = append(l.heredocs, strings.TrimSpace(strings.Join(found[1:], "")))
		l.Emit(scan.Punct, l.Pos, l.Pos+len(found[0]))
	}
	return found != nil
}

// isPrototype reports whether the parenthesis begins the ($;@) of a sub.
func (l *lexer) isPrototype() bool {
	follows := l.Text(l.Back(1)) == "sub" || l.Text(l.Back(2)) == "sub" || l.Text(l.Back(1)) == "prototype"
	return follows && prototype().MatchString(l.ahead())
}
