package scan

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
)

// Rules is a Chroma rule table: for each state, the rules to try in order.
type Rules map[string][]Rule

// Code is the state in which text that no rule takes is cut into tokens. In
// any other state it is passed over.
const Code = "root"

// A Rule matches how something begins, and its action reads on from there.
// Patterns stay short because Chroma's engine costs more for each byte than a
// loop does, and silently fails a rule that runs for 250 ms.
//
// In the state [Code] a pattern begins with a literal byte or a class of them,
// such as `/\*` or `["']`, and is tried only where a token would begin with one.
// Every byte above 0x7F appears to it as "x".
type Rule struct {
	Pattern string
	Action  Action
}

// An Action runs with the matched text between the lexer's Start and Pos.
type Action func(*Lexer)

// begin is the state whose one rule hands the engine's state to the Lexer.
const begin = "begin"

func newLexer(rules Rules, words *wordTable) *Lexer {
	l := &Lexer{words: words}
	table := chroma.Rules{begin: {l.bind(Rule{``, func(l *Lexer) { l.state.Stack[0] = l.first }})}}
	for state, list := range rules {
		other := Rule{`[\s\S]`, func(*Lexer) {}}
		if state == Code {
			other.Action = (*Lexer).Plain
		}
		for _, rule := range list {
			table[state] = append(table[state], l.bind(rule))
		}
		table[state] = append(table[state], l.bind(other))
	}
	for _, rule := range rules[Code] {
		for _, b := range []byte(firstBytes(rule.Pattern)) {
			l.triggers[b] = true
		}
	}
	l.engine = chroma.MustNewLexer(&chroma.Config{}, func() chroma.Rules { return table })
	return l
}

func firstBytes(pattern string) string {
	switch pattern[0] {
	case '\\':
		return pattern[1:2]
	case '[':
		return strings.ReplaceAll(pattern[1:strings.IndexByte(pattern, ']')], `\`, "")
	}
	return pattern[:1]
}

// bind makes a Chroma rule whose mutator runs the action and then cuts the code
// that follows, so that the engine matches once for each string or comment.
func (l *Lexer) bind(rule Rule) chroma.Rule {
	mutate := func(state *chroma.LexerState) error {
		l.state = state
		l.Start, l.Pos = state.Pos-len(state.Groups[0]), state.Pos
		if l.steps--; l.steps < 0 {
			panic(tooComplex{l.Pos})
		}
		rule.Action(l)
		l.cut()
		state.Pos = min(l.Pos, len(l.Src))
		return nil
	}
	return chroma.Rule{Pattern: rule.Pattern, Mutator: chroma.MutatorFunc(mutate)}
}

func (l *Lexer) run(first string) {
	if l.first = first; first == "" {
		l.first = Code
	}
	// Options of our own, because the default ones turn CRLF into LF.
	next, err := l.engine.Tokenise(&chroma.TokeniseOptions{State: begin}, ascii(l.Src))
	if err != nil {
		panic(err)
	}
	for next() != chroma.EOF { // actions write the tokens themselves
	}
	if len(l.holes) > 0 {
		l.Problem(l.holes[0].at, "unclosed interpolation")
	}
}

// ascii returns a copy of the same length in which every byte is one rune, so
// that Chroma's positions are byte offsets even in invalid UTF-8.
func ascii(src string) string {
	const step, highBits = 8, 0x8080808080808080
	at := 0
	for at+step <= len(src) && binary.LittleEndian.Uint64([]byte(src[at:at+step]))&highBits == 0 {
		at += step
	}
	var clean []byte
	for ; at < len(src); at++ {
		if src[at] >= utf8.RuneSelf {
			if clean == nil {
				clean = []byte(src)
			}
			clean[at] = 'x'
		}
	}
	if clean == nil {
		return src
	}
	return string(clean)
}

// Push enters a state of the rule table.
func (l *Lexer) Push(state string) { l.state.Stack = append(l.state.Stack, state) }

// Pop returns to the state before.
func (l *Lexer) Pop() {
	if n := len(l.state.Stack); n > 1 {
		l.state.Stack = l.state.Stack[:n-1]
	}
}

// Switch leaves the current state for another.
func (l *Lexer) Switch(state string) { l.state.Stack[len(l.state.Stack)-1] = state }

// State returns the current state.
func (l *Lexer) State() string { return l.state.Stack[len(l.state.Stack)-1] }
