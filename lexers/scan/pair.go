package scan

import (
	"fmt"

	"code-mcp/lexers/facts"
)

// MaxDepth is how deep brackets, blocks or expressions may nest. What lies
// deeper is not read, and the file is partial.
const MaxDepth = 250

// pair gives every bracket its partner. When they do not all match, it closes
// groups by their indentation instead, so that one missing brace costs one
// symbol and not the rest of the file.
func (l *Lexer) pair() {
	if !l.pairExactly() {
		l.pairByIndent()
	}
}

func (l *Lexer) pairExactly() bool {
	open := make([]int32, 0, MaxDepth)
	for i := range l.Tokens {
		switch t := &l.Tokens[i]; t.Kind {
		case Open:
			if len(open) == MaxDepth {
				l.Problem(int(t.Start), fmt.Sprintf("nested more than %d deep", MaxDepth))
				return false
			}
			open = append(open, int32(i))
		case Close:
			n := len(open) - 1
			if n < 0 || l.Tokens[open[n]].Bracket != t.Bracket {
				l.Problem(int(t.Start), fmt.Sprintf("unmatched %q", l.Text(*t)))
				return false
			}
			t.pair, l.Tokens[open[n]].pair = open[n], int32(i)
			open = open[:n]
		}
	}
	return len(open) == 0
}

// groups returns the pairs of brackets as facts.
func (l *Lexer) groups() []facts.Group {
	n := 0
	for i := range l.Tokens {
		if l.Tokens[i].Kind == Open {
			n++
		}
	}
	groups, open := make([]facts.Group, 0, n), -1
	for i := range l.Tokens {
		switch t := &l.Tokens[i]; t.Kind {
		case Open:
			closer := &l.Tokens[t.pair]
			groups = append(groups, facts.Group{
				Span:   facts.Span{Start: int(t.Start), End: int(closer.End)},
				Inside: facts.Span{Start: int(t.End), End: int(closer.Start)},
				Parent: open, Bracket: t.Bracket,
			})
			open = len(groups) - 1
		case Close:
			open = groups[open].Parent
		}
	}
	return groups
}

// A repair rebuilds a token list, adding an empty Close where one is missing.
type repair struct {
	*Lexer
	open    []int // indexes in Tokens
	indents []int // of the line on which each was opened
}

func (l *Lexer) pairByIndent() {
	tokens, r, indent := l.Tokens, repair{Lexer: l}, 0
	l.Tokens = make([]Token, 0, len(tokens)+MaxDepth)
	for _, t := range tokens {
		if t.Flags&NewLine != 0 {
			indent = l.indent(int(t.Start))
			r.dedent(t, indent)
		}
		r.add(t, indent)
	}
	for len(r.open) > 0 {
		r.closeMissing()
	}
}

// dedent closes the groups that a line of this indentation cannot be inside.
func (r *repair) dedent(first Token, indent int) {
	for n := len(r.open); n > 0; n-- {
		// Labels, `case` and `else` stand level with a group that is itself indented.
		level := first.Kind != Close && (indent == 0 || r.Tokens[r.open[n-1]].Bracket != Braces && r.Tokens[r.open[n-1]].Bracket != Words)
		if r.indents[n-1] < indent || r.indents[n-1] == indent && !level {
			return
		}
		r.closeMissing()
	}
}

func (r *repair) add(t Token, indent int) {
	const reach = 3 // how many unclosed groups a closer may pass to find its own
	switch n := len(r.open); {
	case t.Kind == Open && n < MaxDepth:
		r.open, r.indents = append(r.open, len(r.Tokens)), append(r.indents, indent)
	case t.Kind == Open:
		t.Kind = Punct
	case t.Kind == Close:
		for i := n - 1; i >= max(0, n-1-reach); i-- {
			if r.Tokens[r.open[i]].Bracket == t.Bracket {
				for len(r.open) > i+1 {
					r.closeMissing()
				}
				r.close(t)
				return
			}
		}
		t.Kind = Punct
	}
	r.Tokens = append(r.Tokens, t)
}

func (r *repair) closeMissing() {
	opener, end := r.Tokens[r.open[len(r.open)-1]], r.Back(1).End
	r.Problem(int(opener.Start), fmt.Sprintf("unclosed %q", r.Text(opener)))
	r.close(Token{Start: end, End: end, Kind: Close, Bracket: opener.Bracket})
}

func (r *repair) close(t Token) {
	n := len(r.open) - 1
	t.pair, r.Tokens[r.open[n]].pair = int32(r.open[n]), int32(len(r.Tokens))
	r.Tokens = append(r.Tokens, t)
	r.open, r.indents = r.open[:n], r.indents[:n]
}

// indent returns the width of the blanks that begin the line of offset.
func (l *Lexer) indent(offset int) int {
	const tab = 8
	width, start := 0, offset
	for start > 0 && l.Src[start-1] == ' ' {
		start--
	}
	if start == 0 || l.Src[start-1] == '\n' {
		return offset - start
	}
	for at := l.LineStart(offset); at < offset; at++ {
		switch l.Src[at] {
		case ' ', noBreakSpace[1]:
			width++
		case noBreakSpace[0]:
		case '\t':
			width += tab - width%tab
		case '\f':
			width = 0
		default:
			return width
		}
	}
	return width
}
