package shell

import (
	"strings"

	"code-mcp/lexers/scan"
)

// special are the bytes that end the plain text of a word.
var special = func() (set [256]bool) {
	for b := range set {
		set[b] = b <= ' ' || strings.IndexByte(";&|<>()'\"`$\\", byte(b)) >= 0
	}
	return set
}()

// nameEnd returns the end of the name of a variable at offset.
func (l *lexer) nameEnd(offset int) int {
	if offset < len(l.Src) && scan.IsDigit(l.Src[offset]) {
		return offset
	}
	return l.WordEnd(offset)
}

// word reads one as tokens that touch, and reports whether it is an assignment.
func (l *lexer) word(closer byte) (assigns bool) {
	if end := l.nameEnd(l.Pos); end > l.Pos {
		rest := l.Src[end:]
		if assigns = strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, "+="); assigns {
			l.Emit(scan.Word, l.Pos, end)
			l.take(scan.Punct, strings.IndexByte(rest, '=')+1)
		}
	}
	for l.Pos < len(l.Src) {
		switch b := l.Src[l.Pos]; {
		case b == '(' && l.Gap() == 0 && strings.IndexByte("=@?*+!", l.Src[max(l.Pos-1, 0)]) >= 0 && !l.at("()"), b == '(' && assigns:
			l.group(scan.Parens, 1, ")", l.list)
		case b <= ' ', isOperator(b), b == closer, l.at("\\\n"), l.at("\\\r\n"):
			return assigns
		case special[b]:
			l.quoted()
		default:
			end := l.Pos
			for end < len(l.Src) && !special[l.Src[end]] {
				end++
			}
			l.Emit(scan.Word, l.Pos, end)
		}
	}
	return assigns
}

// list reads the words of an array, or the choices of a pattern.
func (l *lexer) list() {
	for l.Pos < len(l.Src) && !l.at(")") {
		switch b := l.Src[l.Pos]; {
		case b <= ' ', l.at("\\\n"), l.at("\\\r\n"):
			l.blank()
		case b == '#' && l.Gap() != 0:
			l.Start = l.Pos
			l.Comment(l.LineEnd(l.Pos))
		case b == '(':
			l.group(scan.Parens, 1, ")", l.list)
		case isOperator(b):
			l.take(scan.Punct, 1)
		default:
			l.word(0)
		}
	}
}

// quoted reads an escape, a string or an expansion.
func (l *lexer) quoted() {
	switch l.Start = l.Pos; {
	case l.at(`\`):
		l.take(scan.String, len(`\a`))
	case l.at(`$'`):
		l.Pos += len(`$'`)
		scan.Quote{Close: "'", Multiline: true}.Read(l.Lexer)
	case l.at(`'`):
		l.Pos++
		scan.Quote{Raw: true, Multiline: true}.Read(l.Lexer)
	case l.at(`"`):
		l.Pos++
		l.text(l.Start, len(l.Src), '"')
	default:
		l.expansion()
	}
}

// text reads a string that has expansions, from start up to its closer or to end.
func (l *lexer) text(start, end int, closer byte) {
	opened := start
	for l.Pos < end {
		switch b := l.Src[l.Pos]; {
		case b == '\\':
			l.Pos = min(l.Pos+len(`\a`), end)
		case b == closer && b != 0:
			l.Literal(start, l.Pos+1)
			return
		case b == '$' || b == '`':
			l.Literal(start, l.Pos)
			l.expansion()
			start = l.Pos
		default:
			l.Pos++
		}
	}
	if closer != 0 {
		l.Problem(opened, "unclosed string")
	}
	l.Literal(start, max(start, end))
}

// expansion reads what begins with a dollar or a backtick.
func (l *lexer) expansion() {
	switch {
	case l.at("`"):
		l.group(scan.Parens, 1, "`", func() { l.commands('`') })
	case l.at("$((") && l.isArithmetic(l.Pos+1):
		l.group(scan.Parens, len("$(("), "))", l.arithmetic)
	case l.at("$("):
		l.group(scan.Parens, len("$("), ")", func() { l.commands(')') })
	case l.at("${"):
		l.group(scan.Hole, len("${"), "}", l.parameter)
	case l.at("$#"), l.at("$$"):
		l.take(scan.Punct, len("$#"))
	default:
		l.take(scan.Punct, 1)
		l.variable()
	}
}

func (l *lexer) variable() {
	if end := l.nameEnd(l.Pos); end > l.Pos {
		l.Emit(scan.Word, l.Pos, end)
	}
}

// parameter reads the inside of ${…}.
func (l *lexer) parameter() {
	if l.at("#") || l.at("!") {
		l.Pos++
	}
	for l.variable(); l.Pos < len(l.Src) && !l.at("}"); {
		switch l.Src[l.Pos] {
		case '\\', '"', '$', '`':
			l.quoted()
		case '\'': // inside double quotes it is only an apostrophe
			if rest := l.Src[l.Pos+1 : l.LineEnd(l.Pos+1)]; strings.Contains(rest, "'") && strings.LastIndexByte(rest, '}') > strings.IndexByte(rest, '\'') {
				l.Searched(len(rest) / 16)
				l.quoted()
			} else {
				l.Pos++
			}
		default:
			l.Pos++
		}
	}
}

// isArithmetic tells the (( at offset from two subshells, by its closing with )).
func (l *lexer) isArithmetic(offset int) bool {
	const longest = 1000
	depth := 0
	for at := offset + len("(("); at+1 < min(len(l.Src), offset+longest); at++ {
		switch l.Src[at] {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return l.Src[at+1] == ')'
			}
		}
	}
	return false
}

// arithmetic reads up to the closing )). Each name there is a variable.
func (l *lexer) arithmetic() {
	for depth := 0; l.Pos < len(l.Src); {
		if depth == 0 && l.at(")") {
			return
		}
		switch b := l.Src[l.Pos]; {
		case b == '$' || b == '"' || b == '`':
			l.quoted()
			continue
		case scan.IsDigit(b):
			l.Pos = l.WordEnd(l.Pos)
			continue
		case scan.IsLetter(b) && l.nameEnd(l.Pos) > l.Pos:
			l.take(scan.Punct, 0)
			l.variable()
			continue
		case b == '(':
			depth++
		case b == ')':
			depth--
		}
		l.Pos++
	}
}
