package shell

import (
	"strings"

	"code-mcp/lexers/scan"
)

// A lexer reads commands, and the words, quotes and expansions inside them.
type lexer struct {
	*scan.Lexer
	depth    int
	heredocs []heredoc // those whose text begins on the next line
}

type heredoc struct {
	marker  string
	expands bool
}

// A place is where in a command the next word stands.
type place uint8

const (
	atCommand  place = iota
	atArgument       // after the name of a command
	atBody           // after `function name` or `@test`, where a brace opens a block
	atSubject        // between case and in
	atPattern        // where a branch of a case begins
)

func (l *lexer) file() {
	if strings.HasPrefix(l.Src, "\uFEFF") {
		l.Pos = len("\uFEFF")
	}
	if l.Start = l.Pos; l.at("#!") {
		l.Directive()
	}
	l.commands(0)
	l.Switch(scan.Code)
}

func (l *lexer) at(text string) bool { return strings.HasPrefix(l.Src[l.Pos:], text) }

func (l *lexer) take(kind scan.Kind, n int) { l.Emit(kind, l.Pos, min(l.Pos+n, len(l.Src))) }

// group reads an opener of n bytes, what is inside, and the closer if it is there.
func (l *lexer) group(bracket scan.Bracket, n int, closer string, inside func()) {
	if l.depth++; l.depth > scan.MaxDepth {
		l.Problem(l.Pos, "nested too deep")
		l.Pos = len(l.Src)
		return
	}
	l.EmitBracket(scan.Open, bracket, l.Pos, l.Pos+n)
	if inside(); l.at(closer) {
		l.EmitBracket(scan.Close, bracket, l.Pos, l.Pos+len(closer))
	}
	l.depth--
}

// commands reads up to the closer, which is 0 for the end of the file.
func (l *lexer) commands(closer byte) {
	where := atCommand
	for l.Pos < len(l.Src) {
		switch b := l.Src[l.Pos]; {
		case b == '\n':
			if l.lineBreak(); where == atArgument {
				where = atCommand
			}
		case b <= ' ', l.at("\\\n"), l.at("\\\r\n"):
			l.blank()
		case b == '#':
			l.Start = l.Pos
			l.Comment(l.LineEnd(l.Pos))
		case where == atPattern && strings.IndexByte("(|", b) >= 0:
			l.take(scan.Punct, 1)
		case where == atPattern && b == ')':
			l.take(scan.Punct, 1)
			where = atCommand
		case b == closer:
			return
		case isOperator(b):
			where = l.operator(where)
		default:
			where = l.commandWord(where, closer)
		}
	}
}

func (l *lexer) blank() {
	if l.Src[l.Pos] == '\\' {
		l.Pos += strings.IndexByte(l.Src[l.Pos:], '\n')
	}
	l.Pos++
	l.SetGap(l.Gap() | scan.Spaced)
}

// lineBreak moves past one, and the text of the heredocs that were begun before it.
func (l *lexer) lineBreak() {
	waiting := l.heredocs
	l.heredocs = nil
	for _, h := range waiting {
		l.Pos = min(len(l.Src), l.Pos+strings.IndexByte(l.Src[l.Pos:], '\n')+1)
		l.SetGap(scan.Spaced)
		l.heredocText(h)
	}
	if waiting == nil {
		l.Pos++
	}
	l.SetGap(scan.Spaced | scan.NewLine)
}

func (l *lexer) heredocText(h heredoc) {
	start, end := l.Pos, l.Pos
	for line := range strings.Lines(l.Src[start:]) {
		if text := strings.TrimRight(line, "\r\n"); strings.TrimSpace(text) == h.marker {
			l.Searched(end - start)
			if end += len(text); h.expands {
				l.text(start, end, 0)
			} else {
				l.Literal(start, end)
			}
			return
		}
		end += len(line)
	}
	l.Problem(start, "unclosed heredoc")
	l.Literal(start, len(l.Src))
}

func isOperator(b byte) bool { return strings.IndexByte(";&|<>()", b) >= 0 }

// operator reads one, or a subshell, and returns where the next word stands.
func (l *lexer) operator(where place) place {
	switch {
	case l.at("((") && l.isArithmetic(l.Pos):
		l.group(scan.Parens, len("(("), "))", l.arithmetic)
		return atCommand
	case l.at("("):
		l.group(scan.Parens, 1, ")", func() { l.commands(')') })
		return atCommand
	case l.at(")"):
		l.EmitBracket(scan.Close, scan.Parens, l.Pos, l.Pos+1)
	case l.at(";;&"):
		l.take(scan.Punct, len(";;&"))
		return atPattern
	case l.at(";;"), l.at(";&"):
		l.take(scan.Punct, len(";;"))
		return atPattern
	case l.at("<<<"):
		l.take(scan.Punct, len("<<<"))
	case l.at("<<"):
		l.beginHeredoc()
	case l.at(">&"), l.at("<&"), l.at("&>"), l.at(">|"):
		l.take(scan.Punct, len(">&"))
	case l.at("<"), l.at(">"):
		l.take(scan.Punct, 1)
	default:
		l.take(scan.Punct, 1)
		return atCommand
	}
	return max(where, atArgument)
}

func (l *lexer) beginHeredoc() {
	rest := strings.TrimLeft(strings.TrimPrefix(l.Src[l.Pos+len("<<"):], "-"), " \t")
	n := strings.IndexAny(rest, " \t\r\n;&|<>()")
	if n < 0 {
		n = len(rest)
	}
	if n > 0 && strings.ContainsAny(rest[:1], `'"`) { // the marker may hold blanks
		n = max(n, strings.IndexByte(rest[1:min(len(rest), 100)], rest[0])+len(`""`))
	}
	n = min(n, len(rest))
	if marker := quotes.Replace(rest[:n]); marker != "" {
		l.heredocs = append(l.heredocs, heredoc{marker, marker == rest[:n]})
	}
	l.Emit(scan.Punct, l.Pos, len(l.Src)-len(rest)+n)
}

var quotes = strings.NewReplacer(`'`, "", `"`, "", `\`, "")

// commandWord reads a word, gives it the role that its place has, and returns
// where the next one stands.
func (l *lexer) commandWord(where place, closer byte) place {
	first := len(l.Tokens)
	assigns := l.word(closer)
	if first == len(l.Tokens) {
		return where
	}
	t, text := &l.Tokens[first], ""
	if first == len(l.Tokens)-1 && t.Kind == scan.Word {
		text = l.Text(*t)
	}
	switch {
	case where == atSubject && text == "in":
		return atPattern
	case where == atPattern && text != "esac", where == atSubject:
		return where
	case where == atArgument && text == "do" && l.Text(l.Back(3)) == "for":
	case where == atArgument, where == atBody && text != "{":
		return where
	case assigns:
		t.Flags |= scan.Marked
		return atCommand
	}
	return keyword(t, text)
}

// keyword makes a bracket of a word that is one, or else marks it as a command.
func keyword(t *scan.Token, text string) place {
	switch text {
	case "{":
		t.Kind, t.Bracket = scan.Open, scan.Braces
	case "}":
		t.Kind, t.Bracket = scan.Close, scan.Braces
	case "if", "do":
		t.Kind, t.Bracket = scan.Open, scan.Words
	case "fi", "done", "esac":
		t.Kind, t.Bracket = scan.Close, scan.Words
	case "case":
		t.Kind, t.Bracket = scan.Open, scan.Words
		return atSubject
	case "then", "else", "elif", "while", "until", "!", "time", "always":
	case "function", "@test":
		t.Flags |= scan.Marked
		return atBody
	default:
		t.Flags |= scan.Marked
		return atArgument
	}
	return atCommand
}
