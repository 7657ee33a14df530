package scan

import "strings"

// WordBlocks makes brackets of the keywords that open and close a block, for a
// language's Prepare. A word that names a member or a key is left as it is.
func (l *Lexer) WordBlocks(opens, closes string) {
	for i := range l.Tokens {
		t := &l.Tokens[i]
		if t.Kind != Word {
			continue
		}
		kind := Open
		if text := l.Text(*t); Among(text, closes) {
			kind = Close
		} else if !Among(text, opens) {
			continue
		}
		isMember := i > 0 && l.words.role(l.Text(l.Tokens[i-1]))&dot != 0 && t.Flags&NewLine == 0
		isKey := int(t.End) < len(l.Src) && l.Src[t.End] == ':' && kind == Open
		if !isMember && !isKey {
			t.Kind, t.Bracket = kind, Words
		}
	}
}

// Alone returns the test of a [Quote.Heredoc] that ends at a line which holds the
// marker and blanks alone.
func Alone(marker string) func(line string) int {
	return func(line string) int {
		if strings.TrimSpace(line) == marker {
			return len(line)
		}
		return 0
	}
}

// FollowsOperand reports whether the match comes after something that has a value,
// so that a slash divides and begins no regular expression.
func (l *Lexer) FollowsOperand() bool {
	switch last := l.Back(1); last.Kind {
	case Word:
		return l.words.role(l.Text(last))&keyword == 0
	case Number, String, Close:
		return true
	}
	return false
}

// One returns the range of just the token, group or string at c.
func (c Cursor) One() Cursor { return c.To(c.After()) }

// Opens reports whether a group of this kind begins at c.
func (c Cursor) Opens(bracket Bracket) bool {
	t := c.Token()
	return t.Kind == Open && t.Bracket == bracket
}

// Opener returns a cursor at the partner of the closing bracket at c.
func (c Cursor) Opener() Cursor {
	if t := c.Token(); t.Kind == Close {
		c.at = t.pair
	}
	return c
}

// Outside makes what is declared next belong to no symbol around it, as C among the
// methods of a class does, until its result is called.
func (p *Parser) Outside() (back func()) {
	open := p.open
	p.open = nil
	return func() { p.open = open }
}
