package scan

import (
	"cmp"
	"strings"

	"code-mcp/lexers/facts"
)

// A Quote describes one kind of string literal.
type Quote struct {
	Close string // the closing text; if empty, the text that the rule matched
	// End is where the string ends, when that is known ahead, as for a heredoc.
	End       int
	Nest      byte // an opener that pairs with Close inside the text: %w( () )
	Raw       bool // a backslash is an ordinary character
	Escape    byte // stands in place of the backslash, if it is not 0
	Doubled   bool // Close written twice stands for itself
	Multiline bool

	// Hole begins an interpolation, which the partner of its last byte ends:
	// "${", "#{", `\(` or "{".
	Hole string
	// Format is set if a Hole written twice stands for itself and ":" begins a
	// format that is not code, as in f"{{{x:#x}}}".
	Format bool
	// Sigil begins an interpolation of one name, as $ does in "$name". It is
	// part of the name if it is one of the language's letters.
	Sigil byte
	Apart bool // the Sigil is no part of the name even so

	depth    int  // how many of Nest are open, which an interpolation must not forget
	inFormat bool // what goes on after the interpolation is a format
}

// A hole is code inside a string or inside markup.
type hole struct {
	at    int
	depth int    // the brackets that are open inside it
	quote *Quote // the string to go on with; nil in markup
}

// Read is the action that reads the string. Its opening runs from the lexer's
// Start to its Pos.
func (q Quote) Read(l *Lexer) {
	if q.Close == "" && q.End == 0 {
		q.Close = l.Match()
	}
	l.readText(&q, l.Start)
}

// TakePrefix makes the word just before the match part of it and returns that
// word, if accept agrees: the r of r"…".
func (l *Lexer) TakePrefix(accept func(string) bool) string {
	last := l.Back(1)
	if last.Kind != Word || int(last.End) != l.Start || !accept(l.Text(last)) {
		return ""
	}
	l.Tokens, l.Start, l.gap = l.Tokens[:len(l.Tokens)-1], int(last.Start), last.Flags
	return l.Text(last)
}

// Literal adds a string token from start up to end.
func (l *Lexer) Literal(start, end int) {
	l.Emit(String, start, end)
	if l.deep {
		l.strings = append(l.strings, facts.Span{Start: start, End: end})
	}
}

// readText reads from Pos to the string's end or its next interpolation.
func (l *Lexer) readText(q *Quote, start int) {
	src, escape := l.Src, cmp.Or(q.Escape, '\\')
	if q.End > 0 {
		src = src[:q.End]
	}
	for at := l.Pos; at < len(src); at++ {
		switch b := src[at]; {
		case q.Hole != "" && b == q.Hole[0] && strings.HasPrefix(src[at:], q.Hole):
			if q.Format && strings.HasPrefix(src[at+len(q.Hole):], q.Hole) {
				at += 2*len(q.Hole) - 1
				continue
			}
			l.Literal(start, at)
			l.gap = Joined
			resume := *q
			l.openHole(&resume, at, at+len(q.Hole))
			return
		case b == escape && !q.Raw:
			if strings.HasPrefix(src[at+1:], "\r\n") {
				at++
			}
			if !q.Format || !strings.HasPrefix(src[at+1:], q.Hole) {
				at++
			}
		case q.Close != "" && b == q.Close[0] && strings.HasPrefix(src[at:], q.Close):
			end := at + len(q.Close)
			switch {
			case q.depth > 0:
				q.depth--
			case q.Doubled && strings.HasPrefix(src[end:], q.Close):
				at = end + len(q.Close) - 1
			default:
				l.Literal(start, end)
				return
			}
		case b == '\n' && !q.Multiline && q.End == 0:
			l.Problem(start, "unclosed string")
			l.Literal(start, at)
			return
		case b == q.Nest && b != 0:
			q.depth++
		case b == q.Sigil && b != 0 && at+1 < len(src) && IsLetter(src[at+1]) && !IsDigit(src[at+1]):
			l.Literal(start, at)
			l.nameHole(src, at, q.Apart)
			start, at = l.Pos, l.Pos-1
		}
	}
	if q.End == 0 {
		l.Problem(start, "unclosed string")
	}
	l.Literal(start, max(len(src), start))
}

func (l *Lexer) nameHole(src string, sigil int, apart bool) {
	name, end := sigil+1, sigil+1
	if l.words.letters[src[sigil]] && !apart {
		name = sigil
	}
	for end < len(src) && IsLetter(src[end]) {
		end++
	}
	l.gap = Joined
	l.EmitBracket(Open, Hole, sigil, name)
	l.Emit(Word, name, end)
	l.EmitBracket(Close, Hole, end, end)
	l.gap = Joined
}

// OpenHole is the action for a bracket that begins code inside markup. Its
// partner returns to the current state.
func OpenHole(l *Lexer) { l.openHole(nil, l.Start, l.Pos) }

func (l *Lexer) openHole(q *Quote, start, end int) {
	l.holes = append(l.holes, hole{at: start, quote: q})
	l.EmitBracket(Open, Hole, start, end)
	l.Push(Code)
}

func (l *Lexer) enterBracket() {
	if n := len(l.holes); n > 0 {
		l.holes[n-1].depth++
	}
}

// leaveBracket reports whether the closing bracket at Pos ended a hole.
func (l *Lexer) leaveBracket() bool {
	n := len(l.holes) - 1
	if n < 0 {
		return false
	}
	if l.holes[n].depth > 0 {
		l.holes[n].depth--
		return false
	}
	q := l.holes[n].quote
	l.holes = l.holes[:n]
	l.EmitBracket(Close, Hole, l.Pos, l.Pos+1)
	l.Pop()
	if q != nil && q.inFormat {
		l.skipFormat()
	} else if q != nil {
		l.gap = Joined
		l.readText(q, l.Pos)
	}
	return true
}

// skipFormat moves past the format at Pos, if the hole may have one: to the
// hole's end, or into a hole of the format's own, as in {x:>{width}}.
func (l *Lexer) skipFormat() bool {
	n := len(l.holes) - 1
	if n < 0 || l.holes[n].depth > 0 || l.holes[n].quote == nil || !l.holes[n].quote.Format {
		return false
	}
	if end := strings.IndexAny(l.Src[l.Pos:], "{}\n"); end < 0 {
		l.Pos = len(l.Src)
	} else if l.Pos += end; l.Src[l.Pos] == '{' {
		l.openHole(&Quote{Format: true, inFormat: true}, l.Pos, l.Pos+1)
	}
	return true
}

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
