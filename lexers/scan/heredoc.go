package scan

import "strings"

// Heredoc reads a string that begins at the lexer's Start, whose text begins at
// its Pos, and that a line of its own ends. closes returns how much of a line is
// the terminator, or 0 for a line of text.
func (q Quote) Heredoc(l *Lexer, closes func(line string) int) {
	at := l.Pos
	for line := range strings.Lines(l.Src[at:]) {
		if n := closes(strings.TrimRight(line, "\r\n")); n > 0 {
			l.Searched(at - l.Pos) // heredocs inside heredocs search the same text again
			q.End = at + n
			q.Read(l)
			return
		}
		at += len(line)
	}
	l.Problem(l.Start, "unclosed heredoc")
	l.Literal(l.Start, len(l.Src))
}

// InHeredoc reports whether the lexer is in code that a heredoc interpolates.
func (l *Lexer) InHeredoc() bool {
	n := len(l.holes)
	return n > 0 && l.holes[n-1].quote != nil && l.holes[n-1].quote.End > 0
}
