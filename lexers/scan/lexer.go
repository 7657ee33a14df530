package scan

import (
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"code-mcp/lexers/facts"
)

// A Lexer cuts one file into tokens. The actions of a rule table drive it.
type Lexer struct {
	Src    string
	Start  int // where the rule's match begins
	Pos    int // the next byte to read
	Tokens []Token

	words    *wordTable
	engine   *chroma.RegexLexer
	state    *chroma.LexerState
	triggers [256]bool // the bytes at which a rule of the state Code may begin
	first    string

	deep      bool
	gap       TokenFlags // what lies between the last token and the next
	limit     int        // where the present stretch of code ends
	holes     []hole
	atLineEnd []Action
	steps     int

	lines    []int32 // the offset of each line
	comments []facts.Span
	strings  []facts.Span
	problem  *facts.Problem
	preamble int // the end of the last directive
	written  written
}

const (
	bom = "\xEF\xBB\xBF"
	// noBreakSpace comes with code that is pasted from a web page, and is a blank.
	noBreakSpace = "\u00A0"
)

func isNoBreakSpace(src string, at int) bool {
	return src[at] == noBreakSpace[0] && strings.HasPrefix(src[at:], noBreakSpace)
}

func (l *Lexer) reset(src string, deep bool) {
	l.Src, l.deep, l.state, l.problem = src, deep, nil, nil
	l.Tokens, l.comments, l.strings = l.Tokens[:0], l.comments[:0], nil
	l.holes, l.atLineEnd, l.preamble = nil, nil, 0
	l.written.reset()
	l.gap, l.limit, l.steps = NewLine|Spaced, len(src), 4*len(src)+16
	l.lines = append(l.lines[:0], 0)
	for at := 0; ; {
		n := strings.IndexByte(src[at:], '\n')
		if n < 0 {
			return
		}
		at += n + 1
		l.lines = append(l.lines, int32(at))
	}
}

// Line returns the line that holds the byte at offset.
func (l *Lexer) Line(offset int) int {
	n, _ := slices.BinarySearch(l.lines, int32(offset)+1)
	return n
}

// LineStart returns the offset of the line that holds the byte at offset.
func (l *Lexer) LineStart(offset int) int {
	start := int(l.lines[l.Line(offset)-1])
	if start == 0 && offset >= len(bom) && strings.HasPrefix(l.Src, bom) {
		return len(bom)
	}
	return start
}

// LineEnd returns the offset of the first line break from offset on, or the
// file's length.
func (l *Lexer) LineEnd(offset int) int {
	line := l.Line(offset)
	if line == len(l.lines) {
		return len(l.Src)
	}
	end := int(l.lines[line]) - 1
	if end > offset && l.Src[end-1] == '\r' {
		end--
	}
	return end
}

// beginsLine reports whether only blanks stand before offset on its line.
func (l *Lexer) beginsLine(offset int) bool {
	for offset > 0 && (l.Src[offset-1] == ' ' || l.Src[offset-1] == '\t') {
		offset--
	}
	return offset == 0 || l.Src[offset-1] == '\n' || l.Src[:offset] == bom
}

// Problem notes that the source does not scan. The first one is kept.
func (l *Lexer) Problem(offset int, message string) {
	if l.problem == nil {
		l.problem = &facts.Problem{Line: l.Line(offset), Message: message}
	}
}

// Searched charges n bytes that an action looked through without moving past
// them. A file that makes actions search the same text over and over is too complex.
func (l *Lexer) Searched(n int) { l.steps -= n }

// Match returns the text that the rule matched.
func (l *Lexer) Match() string { return l.Src[l.Start:l.Pos] }

// Text returns a token's source.
func (l *Lexer) Text(t Token) string { return l.Src[t.Start:t.End] }

// Back returns the nth token from the end, counting from 1, or a zero Token.
func (l *Lexer) Back(n int) Token {
	if n > len(l.Tokens) {
		return Token{}
	}
	return l.Tokens[len(l.Tokens)-n]
}

// Gap returns the flags that the next token will have.
func (l *Lexer) Gap() TokenFlags { return l.gap }

// SetGap sets the flags of the next token.
func (l *Lexer) SetGap(flags TokenFlags) { l.gap = flags }

// Emit adds a token and moves past it.
func (l *Lexer) Emit(kind Kind, start, end int) { l.EmitBracket(kind, 0, start, end) }

// EmitBracket adds an Open or Close token and moves past it.
func (l *Lexer) EmitBracket(kind Kind, bracket Bracket, start, end int) {
	l.Tokens = append(l.Tokens, Token{Start: int32(start), End: int32(end), Kind: kind, Bracket: bracket, Flags: l.gap})
	l.gap, l.Pos = 0, end
}

// Plain is the action that takes the start of the match as ordinary code.
func (l *Lexer) Plain() {
	l.Pos = l.Start
	l.token()
}

// AtLineEnd runs the action after the next line break in code, as a heredoc needs.
func (l *Lexer) AtLineEnd(action Action) { l.atLineEnd = append(l.atLineEnd, action) }

// Embed reads code from Pos up to end, then returns to the current state.
func (l *Lexer) Embed(end int) {
	l.limit = end
	l.Push(Code)
}

// cut makes tokens of code until a rule may begin or the state changes.
func (l *Lexer) cut() {
	if l.Pos == 0 && strings.HasPrefix(l.Src, bom) {
		l.Pos = len(bom)
	}
	for l.State() == Code {
		l.skipBlanks()
		switch {
		case l.Pos >= l.limit:
			l.leaveEmbedded()
			return
		case l.Src[l.Pos] == '\n':
			l.Pos++
			action := l.atLineEnd[0]
			l.atLineEnd = l.atLineEnd[1:]
			action(l)
		case l.triggers[l.Src[l.Pos]]:
			return
		default:
			l.token()
		}
	}
}

func (l *Lexer) leaveEmbedded() {
	if l.limit < len(l.Src) {
		l.Pos, l.limit, l.holes = max(l.limit, int(l.Back(1).End)), len(l.Src), nil
		l.state.Stack = l.state.Stack[:max(1, slices.Index(l.state.Stack, Code))]
	}
}

// skipBlanks stops at a line break only when an action waits for it.
func (l *Lexer) skipBlanks() {
	src, at := l.Src[:l.limit], l.Pos
	for ; at < len(src) && (src[at] <= ' ' || isNoBreakSpace(src, at)); at++ {
		if src[at] == noBreakSpace[0] {
			at++
		} else if src[at] == '\n' {
			if len(l.atLineEnd) > 0 {
				break
			}
			l.gap |= NewLine
		}
	}
	if at > l.Pos {
		l.gap |= Spaced
		l.Pos = at
	}
}

// token cuts one word, number, bracket or operator.
func (l *Lexer) token() {
	src, start := l.Src, l.Pos
	b, end := src[start], start+1
	switch {
	case IsDigit(b):
		for end < len(src) && (IsLetter(src[end]) || src[end] == '.' && end+1 < len(src) && IsDigit(src[end+1])) {
			end++
		}
		l.Emit(Number, start, end)
	case l.words.letters[b]:
		l.Emit(Word, start, l.WordEnd(end))
	case b == '(' || b == '[' || b == '{':
		l.enterBracket()
		l.EmitBracket(Open, brackets[b], start, end)
	case brackets[b] != 0:
		if !l.leaveBracket() {
			l.EmitBracket(Close, brackets[b], start, end)
		}
	case b == ':' && l.skipFormat():
	default:
		for _, operator := range l.words.operators[b] {
			if strings.HasPrefix(src[start:], operator) {
				end = start + len(operator)
				break
			}
		}
		l.Emit(Punct, start, end)
	}
}

// WordEnd returns the end of the run of the language's letters at offset.
func (l *Lexer) WordEnd(offset int) int {
	for offset < len(l.Src) && l.words.letters[l.Src[offset]] && !isNoBreakSpace(l.Src, offset) {
		offset++
	}
	return offset
}
