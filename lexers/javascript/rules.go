package javascript

import (
	"strings"

	"code-mcp/lexers/scan"
)

// The states inside a JSX element.
const (
	inTag      = "tag"
	inProps    = "props" // in the tag of a component
	inChildren = "children"
)

// Rules returns the rule table without JSX.
func Rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `["']`, Action: scan.Quote{}.Read},
		{Pattern: `/\*`, Action: scan.BlockComment("*/")},
		{Pattern: `//`, Action: scan.LineComment},
		{Pattern: "`", Action: scan.Quote{Multiline: true, Hole: "${"}.Read},
		{Pattern: `/`, Action: slash},
		scan.Shebang,
	}}
}

// JSXRules returns the rule table with JSX. An element becomes one group that
// holds its strings, the holes with its code and the elements in it. That of a
// component also has its name, the names of its props, which are Marked, the >
// after them, and the Marked name of its closing tag.
func JSXRules() scan.Rules {
	rules := Rules()
	rules[scan.Code] = append(rules[scan.Code], scan.Rule{Pattern: `<`, Action: func(l *scan.Lexer) {
		if expectsOperand(l) && isElement(l.Src[l.Pos:]) {
			openElement(l)
		} else {
			l.Plain()
		}
	}})
	rules[inTag] = []scan.Rule{
		{Pattern: `[^{>/"'<]{1,4000}`, Action: attributes},
		{Pattern: `\{`, Action: scan.OpenHole},
		{Pattern: `>`, Action: endTag},
		{Pattern: `["']`, Action: scan.Quote{Raw: true, Multiline: true}.Read},
		{Pattern: `/>`, Action: closeElement},
		{Pattern: `//`, Action: scan.LineComment},
		{Pattern: `/\*`, Action: scan.BlockComment("*/")},
		{Pattern: `<`, Action: openElement},
	}
	rules[inProps] = rules[inTag]
	rules[inChildren] = []scan.Rule{
		{Pattern: `[^{<]{1,4000}`, Action: func(*scan.Lexer) {}},
		{Pattern: `</\s{0,100}`, Action: closingTag},
		{Pattern: `<`, Action: openElement},
		{Pattern: `\{`, Action: scan.OpenHole},
	}
	return rules
}

// expectsOperand reports whether what comes next begins an operand, so that a
// slash is a regular expression and < an element.
func expectsOperand(l *scan.Lexer) bool {
	last := l.Back(1)
	switch text := l.Text(last); last.Kind {
	case scan.Word:
		const before = "return typeof case in of instanceof void delete throw new await yield else do default"
		return l.Text(l.Back(2)) != "." && scan.Among(text, before)
	case scan.Punct:
		nonNull := text == "!" && last.Flags&scan.Spaced == 0 && (l.Back(2).Kind == scan.Word || l.Back(2).Kind == scan.Close)
		return text != "++" && text != "--" && !nonNull
	case scan.Close:
		return text == "}" && l.Gap()&scan.NewLine != 0 || text == ")" && endsCondition(l)
	}
	return last.Kind == scan.Open || last.Kind == scan.None
}

// endsCondition reports whether the last token closes the (…) of an if or a loop.
func endsCondition(l *scan.Lexer) bool {
	const reach = 200
	for n, depth := 1, 0; n < reach; n++ {
		switch l.Back(n).Kind {
		case scan.Close:
			depth++
		case scan.Open:
			if depth--; depth == 0 {
				word := l.Text(l.Back(n + 1))
				return word == "if" || word == "while" || word == "for"
			}
		}
	}
	return false
}

func slash(l *scan.Lexer) {
	if expectsOperand(l) {
		end, closed := regexpEnd(l.Src, l.Pos)
		if closed {
			l.Literal(l.Start, l.WordEnd(end))
			return
		}
		l.Searched(end - l.Pos)
	}
	l.Plain()
}

// regexpEnd returns the offset after the closing slash, or else the line's end.
func regexpEnd(src string, at int) (end int, closed bool) {
	inClass := false
	for ; at < len(src) && src[at] != '\n'; at++ {
		switch src[at] {
		case '\\':
			at++
		case '[', ']':
			inClass = src[at] == '['
		case '/':
			if !inClass {
				return at + 1, true
			}
		}
	}
	return at, false
}

// isElement tells a tag from the type parameters of a function. rest follows the <.
func isElement(rest string) bool {
	const reach = 2000
	rest = rest[:min(len(rest), reach)]
	end := 0
	for end < len(rest) && (scan.IsLetter(rest[end]) || rest[end] == '$') {
		end++
	}
	name, after := rest[:end], strings.TrimLeft(rest[end:], " \t\r\n")
	switch {
	case name == "":
		return strings.HasPrefix(rest, ">")
	case name == "const", strings.HasPrefix(after, ","), strings.HasPrefix(after, "="), strings.HasPrefix(after, "extends "):
		return false
	case strings.HasPrefix(after, ">("):
		return strings.Contains(after, "</"+name)
	}
	return true
}

func openElement(l *scan.Lexer) {
	l.EmitBracket(scan.Open, scan.Markup, l.Start, l.Pos)
	state := inTag
	if tagName(l, 0); l.Back(1).Kind == scan.Word {
		state = inProps
	}
	if strings.HasPrefix(l.Src[l.Pos:], "<") {
		skipTypeArguments(l)
	}
	l.Push(state)
}

// attributes adds the names of props, but for those such as aria-label.
func attributes(l *scan.Lexer) {
	if l.State() != inProps {
		return
	}
	end := l.Pos
	for at := l.Start; at < end; at++ {
		word := min(l.WordEnd(at), end)
		isJoined := strings.IndexByte("-:", l.Src[at-1]) >= 0 || word < end && strings.IndexByte("-:", l.Src[word]) >= 0
		if word > at && !isJoined {
			l.SetGap(scan.Marked)
			l.Emit(scan.Word, at, word)
		}
		at = word
	}
	l.Pos = end
}

func endTag(l *scan.Lexer) {
	if l.State() == inProps {
		l.Emit(scan.Punct, l.Start, l.Pos)
	}
	l.Switch(inChildren)
}

// tagName adds the tokens of a component's name; a tag of HTML has none.
func tagName(l *scan.Lexer, flags scan.TokenFlags) {
	end := l.WordEnd(l.Pos)
	if end == l.Pos || l.Src[l.Pos]-'a' < 26 && !strings.HasPrefix(l.Src[end:], ".") {
		l.Pos = end
		return
	}
	l.SetGap(flags)
	l.Emit(scan.Word, l.Pos, end)
	for strings.HasPrefix(l.Src[l.Pos:], ".") && l.WordEnd(l.Pos+1) > l.Pos+1 {
		l.Emit(scan.Punct, l.Pos, l.Pos+1)
		l.Emit(scan.Word, l.Pos, l.WordEnd(l.Pos))
	}
}

// skipTypeArguments moves past those of <List<Item> …>, keeping their names.
func skipTypeArguments(l *scan.Lexer) {
	for depth := 0; l.Pos < len(l.Src); l.Pos++ {
		if end := l.WordEnd(l.Pos); end > l.Pos {
			l.Emit(scan.Word, l.Pos, end)
			l.Pos--
		} else if l.Src[l.Pos] == '<' {
			depth++
		} else if l.Src[l.Pos] == '>' && l.Src[l.Pos-1] != '=' {
			if depth--; depth == 0 {
				l.Pos++
				return
			}
		}
	}
}

func closingTag(l *scan.Lexer) {
	tagName(l, scan.Marked)
	l.Start = l.Pos
	if n := strings.IndexByte(l.Src[l.Pos:], '>'); n >= 0 {
		l.Pos += n + 1
	} else {
		l.Pos = len(l.Src)
	}
	closeElement(l)
}

func closeElement(l *scan.Lexer) {
	l.EmitBracket(scan.Close, scan.Markup, l.Start, l.Pos)
	l.Pop()
}
