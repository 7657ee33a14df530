package swift

import (
	"strings"

	"code-mcp/lexers/scan"
)

func rules() scan.Rules {
	return scan.Rules{scan.Code: {
		{Pattern: `//`, Action: scan.LineComment},
		{Pattern: `"""`, Action: scan.Quote{Multiline: true, Hole: `\(`}.Read},
		{Pattern: `"`, Action: scan.Quote{Hole: `\(`}.Read},
		{Pattern: `\$[0-9]*`, Action: dollar},
		{Pattern: `/\*`, Action: scan.NestedComment},
		{Pattern: `/(?=[^\s])`, Action: regex},
		{Pattern: `#(?:if|elseif|else|endif)\b`, Action: conditional},
		{Pattern: `#{1,20}(?:"""(?=[ \t]*\r?\n)|"|/)`, Action: extended},
		{Pattern: "`[^`\\n]{1,300}`", Action: func(l *scan.Lexer) { l.Emit(scan.Word, l.Start, l.Pos) }},
		scan.Shebang,
	}}
}

// dollar makes a name of $0, and leaves the $ out of $name, which is a use of name.
func dollar(l *scan.Lexer) {
	if len(l.Match()) > 1 {
		l.Emit(scan.Word, l.Start, l.Pos)
	}
}

// extended reads a string or a regular expression that has # around it.
func extended(l *scan.Lexer) {
	opener := strings.TrimLeft(l.Match(), "#")
	hashes := strings.TrimSuffix(l.Match(), opener)
	quote := scan.Quote{Close: opener + hashes, Multiline: opener != `"`}
	if opener != "/" {
		quote.Raw, quote.Hole = true, `\`+hashes+"("
	}
	quote.Read(l)
}

// regex reads /…/ where an operand may stand, and otherwise an operator.
func regex(l *scan.Lexer) {
	if end := regexEnd(l.Src, l.Pos); end > 0 && wantsOperand(l) {
		l.Literal(l.Start, end)
	} else {
		l.Plain()
	}
}

func wantsOperand(l *scan.Lexer) bool {
	switch last := l.Back(1); {
	case l.Gap()&scan.NewLine != 0, last.Kind == scan.Open:
		return true
	case last.Kind == scan.Punct:
		return l.Gap()&scan.Spaced != 0 || l.Text(last) == "," || l.Text(last) == ":"
	default:
		word := l.Text(last)
		return word == "return" || word == "try" || word == "case" || word == "in" || word == "if"
	}
}

// regexEnd returns the end of the literal whose text begins at start, or 0 if
// that text cannot be one, as in reduce(1, /) or a prefix operator's operand.
func regexEnd(src string, start int) int {
	const longest = 1000
	depth, inClass := 0, false
	for at := start; at < min(len(src), start+longest) && src[at] != '\n' && depth >= 0; at++ {
		switch b := src[at]; {
		case b == '\\':
			at++
		case b == '/' && src[at-1] == ' ':
			return 0
		case b == '/':
			return at + 1
		case b == '[' || b == ']':
			inClass = b == '['
		case b == '(' && !inClass:
			depth++
		case b == ')' && !inClass:
			depth--
		}
	}
	return 0
}

// conditional makes one marked token of an #if line or its like.
func conditional(l *scan.Lexer) {
	end := l.Pos
	for end < len(l.Src) && l.Src[end] != '\n' && l.Src[end] != '/' {
		end++
	}
	l.SetGap(l.Gap() | scan.Marked)
	l.Emit(scan.Punct, l.Start, end)
}

// dropConditionals checks that each #if has its #endif, and takes their lines
// out: every branch is whole code, so all are read. The token after one is marked.
func dropConditionals(l *scan.Lexer) {
	var open []int
	var mark scan.TokenFlags
	kept := l.Tokens[:0]
	for _, t := range l.Tokens {
		if t.Flags&scan.Marked == 0 {
			t.Flags, mark = t.Flags|mark, 0
			kept = append(kept, t)
			continue
		}
		mark = scan.Marked
		switch directive := l.Src[t.Start:l.WordEnd(int(t.Start)+1)]; {
		case directive == "#if":
			open = append(open, int(t.Start))
		case len(open) == 0:
			l.Problem(int(t.Start), directive+" without #if")
		case directive == "#endif":
			open = open[:len(open)-1]
		}
	}
	if l.Tokens = kept; len(open) > 0 {
		l.Problem(open[len(open)-1], "unclosed #if")
	}
}
