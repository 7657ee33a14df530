package scan

import (
	"strings"

	"code-mcp/lexers/facts"
)

// Comment notes a comment from Start up to end and moves past it.
func (l *Lexer) Comment(end int) {
	l.comments = append(l.comments, facts.Span{Start: l.Start, End: end})
	l.gap |= Spaced
	l.Pos = end
}

// LineComment is the action for a comment that runs to the end of its line.
func LineComment(l *Lexer) {
	opener := l.Match()
	l.Comment(min(l.LineEnd(l.Start), l.limit))
	// Reading the lines below at once saves the engine a match for each.
	for len(l.atLineEnd) == 0 && l.State() == Code {
		l.skipBlanks()
		if !strings.HasPrefix(l.Src[l.Pos:l.limit], opener+" ") {
			return
		}
		l.Start = l.Pos
		l.Comment(min(l.LineEnd(l.Start), l.limit))
	}
}

// BlockComment returns the action for a comment that ends at closer.
func BlockComment(closer string) Action {
	return func(l *Lexer) {
		n := strings.Index(l.Src[l.Pos:], closer)
		if n < 0 {
			l.unclosedComment()
			return
		}
		l.blockComment(l.Pos + n + len(closer))
	}
}

// NestedComment is the action for a /* comment */ that may hold others.
func NestedComment(l *Lexer) {
	for at, depth := l.Pos, 1; at+1 < len(l.Src); at++ {
		switch l.Src[at : at+2] {
		case "/*":
			depth, at = depth+1, at+1
		case "*/":
			if depth, at = depth-1, at+1; depth == 0 {
				l.blockComment(at + 1)
				return
			}
		}
	}
	l.unclosedComment()
}

func (l *Lexer) blockComment(end int) {
	if strings.IndexByte(l.Src[l.Start:end], '\n') >= 0 {
		l.gap |= NewLine
	}
	l.Comment(end)
}

func (l *Lexer) unclosedComment() {
	l.Problem(l.Start, "unclosed comment")
	l.Comment(len(l.Src))
}

// SkipLine is the action for a line that is neither code nor a doc comment,
// such as a shebang.
func SkipLine(l *Lexer) {
	l.Pos = l.LineEnd(l.Start)
	l.gap |= Spaced
}

// Directive is SkipLine for a comment that must stay above the first import.
func (l *Lexer) Directive() {
	SkipLine(l)
	l.preamble = l.Pos
}

// Shebang is the rule for a script's first line.
var Shebang = Rule{`#!(?<=\A(?:xxx)?#!)(?!\[)`, (*Lexer).Directive}

// Continuation is the rule for a backslash that joins two lines.
var Continuation = Rule{`\\\r?\n`, func(l *Lexer) { l.gap |= Spaced }}

// pastInnerDocs returns the end of the file's own documentation if that follows
// the offset with no code between them, or else the offset.
func (p *Parser) pastInnerDocs(offset int) int {
	end := offset
	for _, comment := range p.lexer.comments[p.commentsBefore(offset):] {
		if strings.Trim(p.Src[end:comment.Start], bom+" \t\r\n") != "" {
			break
		}
		if end = comment.End; p.isInnerDoc(comment) {
			offset = end
		}
	}
	return offset
}
