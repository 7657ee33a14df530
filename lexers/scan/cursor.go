package scan

import (
	"iter"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// A Cursor is a position in a range of tokens. It steps over a bracketed group
// or an interpolated string as one, and is a value: to look ahead or to
// remember a place, copy it.
type Cursor struct {
	p       *Parser
	at, end int32
	group   int32 // the Open token around the range, or -1
}

// Done reports whether the range is used up.
func (c Cursor) Done() bool {
	c.p.spend(c.at)
	return c.at >= c.end
}

// Token returns the token at the cursor, or a zero Token at the end.
func (c Cursor) Token() Token {
	if c.at >= c.end {
		return Token{}
	}
	return c.p.tokens[c.at]
}

// Kind returns the kind of the token at the cursor.
func (c Cursor) Kind() Kind { return c.Token().Kind }

// Text returns the source of the token at the cursor.
func (c Cursor) Text() string {
	if c.at >= c.end {
		return ""
	}
	t := &c.p.tokens[c.at]
	return c.p.Src[t.Start:t.End]
}

// Is reports whether the token is this one.
func (c Cursor) Is(text string) bool { return c.Text() == text }

// IsAny reports whether the token is one of these.
func (c Cursor) IsAny(texts ...string) bool { return slices.Contains(texts, c.Text()) }

// IsWord reports whether the token is a word, reserved or not.
func (c Cursor) IsWord() bool { return c.Kind() == Word }

// IsName reports whether the token is a word that is not reserved.
func (c Cursor) IsName() bool { return c.IsWord() && c.role()&reserved == 0 }

// Has reports whether the token has any of the flags.
func (c Cursor) Has(flags TokenFlags) bool { return c.Token().Flags&flags != 0 }

// Same reports whether two cursors stand at one token.
func (c Cursor) Same(other Cursor) bool { return c.at == other.at }

func (c Cursor) role() role { return c.p.words.role(c.Text()) }

// Next moves past one token, group or string.
func (c *Cursor) Next() {
	if c.Done() {
		return
	}
	tokens := c.p.tokens
	for joined := true; joined; joined = c.at < c.end && tokens[c.at].Flags&Joined != 0 {
		if tokens[c.at].Kind == Open {
			c.at = tokens[c.at].pair
		}
		c.at++
	}
}

// Take returns the cursor as it is and moves on.
func (c *Cursor) Take() Cursor {
	before := *c
	c.Next()
	return before
}

// Accept moves past the token if it is this one.
func (c *Cursor) Accept(text string) bool {
	if !c.Is(text) {
		return false
	}
	c.Next()
	return true
}

// AcceptAny moves past the token if it is one of these.
func (c *Cursor) AcceptAny(texts ...string) bool {
	if !c.IsAny(texts...) {
		return false
	}
	c.Next()
	return true
}

// After returns a cursor one step on.
func (c Cursor) After() Cursor {
	c.Next()
	return c
}

// Before returns a cursor at the token just before, which may lie outside the
// range. At the start of the file that cursor is done.
func (c Cursor) Before() Cursor {
	if c.at == 0 {
		c.end = 0
		return c
	}
	c.at--
	return c
}

// Group moves past the group that opens here and returns its inside. Anywhere
// else it returns an empty range, and moves only past an opener that lies too deep.
func (c *Cursor) Group() Cursor {
	t := c.Token()
	if t.Kind != Open {
		if c.IsStray() && c.IsAny("(", "[", "{") {
			c.Next()
		}
		return c.To(*c)
	}
	inside := Cursor{c.p, c.at + 1, t.pair, c.at}
	c.at = t.pair + 1
	return inside
}

// Inside returns the inside of the group that opens here, without moving.
func (c Cursor) Inside() Cursor { return c.Group() }

// Around returns a cursor at the bracket whose group holds c. At the top level
// that cursor is done.
func (c Cursor) Around() Cursor {
	if c.group < 0 {
		return c.To(c)
	}
	return Cursor{c.p, c.group, c.p.tokens[c.group].pair + 1, -1}
}

// To returns the range from c up to end.
func (c Cursor) To(end Cursor) Cursor {
	c.end = max(c.at, end.at)
	return c
}

// End returns a cursor at the end of the range.
func (c Cursor) End() Cursor {
	c.at = c.end
	return c
}

// Until moves to the first of these tokens, or to the end, and returns what
// it passed.
func (c *Cursor) Until(texts ...string) Cursor {
	start := *c
	for !c.Done() && !c.IsAny(texts...) {
		c.Next()
	}
	return start.To(*c)
}

// Find returns a cursor at the first of these tokens; it is done if none is here.
func (c Cursor) Find(texts ...string) Cursor {
	c.Until(texts...)
	return c
}

// Split yields the ranges between separators, leaving out empty ones.
func (c Cursor) Split(separator string) iter.Seq[Cursor] {
	return func(yield func(Cursor) bool) {
		for !c.Done() {
			if part := c.Until(separator); !part.Done() && !yield(part) {
				return
			}
			c.Next()
		}
	}
}

// Each calls read until the range is used up, and steps on whenever read does not.
func (c Cursor) Each(read func(*Cursor)) {
	c.p.enter(c.at)
	for !c.Done() {
		at := c.at
		if read(&c); c.at == at {
			c.Next()
		}
	}
	c.p.depth--
}

// Generics moves past <type arguments> and returns their inside. It stays put
// if what follows cannot be types, as in a < b && c > d.
func (c *Cursor) Generics() (Cursor, bool) {
	const reach, deepest = 400, 20 // they keep a long run of comparisons cheap
	if !c.Is("<") {
		return c.To(*c), false
	}
	ahead, depth := *c, 0
	for range reach {
		switch ahead.Text() {
		case "<":
			if depth++; depth > deepest {
				return c.To(*c), false
			}
		case ">":
			if depth--; depth == 0 {
				inside := c.After().To(ahead)
				*c = ahead.After()
				return inside, true
			}
		case "", ";", "||", "==", "===", "!=", "!==", "<=", ">=", "<<", "+=", "++", "/", "%":
			return c.To(*c), false
		case "&&":
			if !ahead.After().IsAny(">", ",", ".", "...") {
				return c.To(*c), false
			}
		}
		ahead.Next()
	}
	return c.To(*c), false
}

// Offset returns where the token begins; at the end, where the last one ends.
func (c Cursor) Offset() int {
	if c.at >= c.end {
		return c.Passed()
	}
	return int(c.p.tokens[c.at].Start)
}

// Passed returns the end of the token before the cursor.
func (c Cursor) Passed() int {
	if c.at == 0 {
		return 0
	}
	return int(c.p.tokens[c.at-1].End)
}

// Span returns the bytes from the first token of the range to its last.
func (c Cursor) Span() facts.Span { return facts.Span{Start: c.Offset(), End: c.End().Passed()} }

// Source returns the tokens of the range with nothing between them.
func (c Cursor) Source() string {
	var text strings.Builder
	for _, t := range c.p.tokens[c.at:max(c.at, c.end)] {
		text.WriteString(c.p.Src[t.Start:t.End])
	}
	return text.String()
}

// Unquote returns the inside of the string at the cursor, escapes left as they
// are. It fails for any other token and for a string with interpolations.
func (c Cursor) Unquote() (string, bool) {
	text := c.Text()
	quote := strings.IndexAny(text, "\"'`")
	if c.Kind() != String || quote < 0 || c.After().at != c.at+1 {
		return "", false
	}
	return strings.Trim(text[quote:], text[quote:quote+1]), true
}

// Groups yields each group of this kind in the range, at any depth, as a range
// of its own. It finds what may stand anywhere, such as a C directive.
func (c Cursor) Groups(bracket Bracket) iter.Seq[Cursor] {
	return func(yield func(Cursor) bool) {
		for at := c.at; at < c.end; at++ {
			if t := &c.p.tokens[at]; t.Kind == Open && t.Bracket == bracket && !yield(Cursor{c.p, at, t.pair + 1, -1}) {
				return
			}
		}
	}
}

// IsStray reports whether the token is a bracket that opens or closes no group,
// because it has no partner or lies too deep.
func (c Cursor) IsStray() bool {
	t := c.Token()
	return t.Kind == Punct && t.Bracket != 0
}
