package ruby

import (
	"strings"

	"code-mcp/lexers/scan"
)

// A rewriter turns the engine's tokens into Ruby's, in place:
//
//   - a keyword and its `end` become a group;
//   - a method's name is one Word, be it save!, name= or []=;
//   - a symbol is one String;
//   - a label is one Punct with its colon, so `if:` is never taken for `if`.
type rewriter struct {
	*scan.Lexer
	rest []scan.Token // still to read
	open []opener
	// expects is set if an expression may begin here, so that `if` is no modifier.
	expects bool
}

// An opener is a group that has not closed.
type opener struct {
	// loop is set until the condition of a while, until or for ends: a `do`
	// there opens nothing.
	loop bool
	// def is 1 + the index of the def whose parameters these are, or 0.
	def int
}

func prepare(l *scan.Lexer) {
	r := rewriter{Lexer: l, rest: l.Tokens}
	l.Tokens = l.Tokens[:0]
	for len(r.rest) > 0 {
		t := r.take()
		if n := len(r.open); n > 0 && (t.Flags&scan.NewLine != 0 && !r.expects || l.Text(t) == ";") {
			r.open[n-1].loop = false
		}
		switch t.Kind {
		case scan.Word:
			r.word(t)
		case scan.Punct:
			r.punct(t)
		case scan.String:
			if next := r.peek(0); next.Kind == scan.Word && r.touches(0) && strings.Trim(l.Text(next), "imxounes") == "" {
				t.End = r.take().End // the options of a regular expression
			}
			r.add(t)
		default:
			r.add(t)
		}
	}
}

func (r *rewriter) take() scan.Token {
	t := r.rest[0]
	r.rest = r.rest[1:]
	return t
}

func (r *rewriter) peek(n int) scan.Token {
	if n >= len(r.rest) {
		return scan.Token{Flags: scan.Spaced | scan.NewLine}
	}
	return r.rest[n]
}

// touches reports whether the nth token ahead follows the one before it directly.
func (r *rewriter) touches(n int) bool { return r.peek(n).Flags == 0 }

// absorb makes the next token part of t if it is this one, and touches it.
func (r *rewriter) absorb(t *scan.Token, text string) bool {
	if !r.touches(0) || r.Text(r.rest[0]) != text || r.rest[0].Bracket == scan.Hole {
		return false
	}
	t.End = r.take().End
	return true
}

func (r *rewriter) add(t scan.Token) {
	r.Tokens = append(r.Tokens, t)
	r.expects = t.Kind == scan.Punct || t.Kind == scan.Open
	switch n := len(r.open); {
	case t.Kind == scan.Open:
		r.open = append(r.open, opener{})
	case t.Kind == scan.Close && n > 0:
		closed := r.open[n-1]
		if r.open = r.open[:n-1]; closed.def > 0 {
			r.endHead(closed.def - 1)
		}
	}
}

func (r *rewriter) addBracket(t scan.Token, kind scan.Kind) {
	t.Kind, t.Bracket = kind, scan.Words
	r.add(t)
}

func (r *rewriter) word(t scan.Token) {
	last := r.Text(r.Back(1))
	if !isVariable(r.Text(t)) {
		r.absorb(&t, "!")
	}
	switch {
	case isDot(last):
		r.add(t)
	case last != "?" && !isVariable(r.Text(t)) && r.absorb(&t, ":"):
		t.Kind = scan.Punct
		r.add(t)
	case r.aliases():
		r.add(r.methodName(t))
	default:
		r.keyword(t)
	}
}

// aliases reports whether the next token is one of the names of an alias or undef.
func (r *rewriter) aliases() bool {
	is := func(n int, word string) bool {
		return r.Text(r.Back(n)) == word && !isDot(r.Text(r.Back(n+1))) && r.Text(r.Back(n+1)) != "def"
	}
	return is(1, "alias") || is(2, "alias") || is(1, "undef")
}

func (r *rewriter) keyword(t scan.Token) {
	begins := r.expects || t.Flags&scan.NewLine != 0
	switch word := r.Text(t); word {
	case "end":
		r.addBracket(t, scan.Close)
	case "def":
		r.def(t)
	case "class", "module", "begin", "case":
		r.addBracket(t, scan.Open)
	case "do":
		if n := len(r.open); n > 0 && r.open[n-1].loop {
			r.open[n-1].loop, t.Kind = false, scan.Punct
			r.add(t)
		} else {
			r.addBracket(t, scan.Open)
		}
	case "if", "unless", "while", "until", "for":
		if begins || word == "for" {
			r.addBracket(t, scan.Open)
			r.open[len(r.open)-1].loop = word != "if" && word != "unless"
			return
		}
		fallthrough
	default:
		r.add(t)
		r.expects = leadsOperand(word)
	}
}

// def reads up to the parameters. Until they end it is not known whether the
// definition has an `end`.
func (r *rewriter) def(t scan.Token) {
	at := len(r.Tokens)
	r.addBracket(t, scan.Open)
	if r.peek(0).Kind == scan.Word && isDot(r.Text(r.peek(1))) && r.touches(1) {
		r.add(r.take())
		r.add(r.take())
	}
	if next := r.peek(0); next.Kind == scan.Word || next.Kind == scan.Punct && !strings.Contains(r.Text(next), ".") || next.Bracket == scan.Squares && next.Kind == scan.Open {
		r.add(r.methodName(r.take()))
	}
	if next := r.peek(0); r.Text(next) == "(" && next.Kind == scan.Open && next.Flags&scan.NewLine == 0 {
		r.add(r.take())
		r.open[len(r.open)-1].def = at + 1
		return
	}
	r.endHead(at)
}

// endHead makes a plain word of the def at this index if it is endless.
func (r *rewriter) endHead(def int) {
	if r.expects = true; r.Text(r.peek(0)) == "=" && len(r.open) > 0 {
		r.Tokens[def].Kind, r.Tokens[def].Bracket = scan.Word, 0
		r.open = r.open[:len(r.open)-1]
	}
}

// methodName returns the whole of the name that t begins, as a Word.
func (r *rewriter) methodName(t scan.Token) scan.Token {
	switch {
	case t.Kind == scan.Word:
		_ = r.absorb(&t, "!") || r.absorb(&t, "=")
	case r.Text(t) == "[":
		_ = r.absorb(&t, "]") && r.absorb(&t, "=")
	default:
		r.absorb(&t, "@")
	}
	t.Kind, t.Bracket = scan.Word, 0
	return t
}

func (r *rewriter) punct(t scan.Token) {
	switch {
	case r.Text(t) == ":" && r.touches(0) && r.beginsSymbol(t):
		t.End, t.Kind = r.methodName(r.take()).End, scan.String
	case r.Text(t) == ":" && r.touches(0) && r.peek(0).Kind == scan.String && (r.expects || t.Flags != 0): // :"a b"
		t.End, t.Kind = r.take().End, scan.String
	case r.aliases() && !strings.ContainsAny(r.Text(t), ".,;"):
		t = r.methodName(t)
	}
	r.add(t)
}

// beginsSymbol reports whether the colon and what touches it are a symbol.
func (r *rewriter) beginsSymbol(colon scan.Token) bool {
	if colon.Flags == 0 && !r.expects { // a ? 1:b, or "key":b
		return false
	}
	switch next := r.peek(0); next.Kind {
	case scan.Word:
		return true
	case scan.Open:
		return r.Text(next) == "[" && r.Text(r.peek(1)) == "]"
	case scan.Punct:
		return strings.IndexByte("+-*/%<>=!~&|^`", r.Src[next.Start]) >= 0 && r.Text(next) != "->"
	}
	return false
}
