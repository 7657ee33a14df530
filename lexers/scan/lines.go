package scan

// Indent returns the width of the indentation of the token's line.
func (c Cursor) Indent() int { return c.p.lexer.indent(c.Offset()) }

// Line moves to the next token that begins a line, and returns what it passed.
// A line break inside a group does not count.
func (c *Cursor) Line() Cursor {
	start := *c
	for c.Next(); !c.Done() && !c.Has(NewLine); {
		c.Next()
	}
	return start.To(*c)
}

// Indentation returns the blanks before a token that begins its line.
func (c Cursor) Indentation() string {
	end := c.Offset()
	start := end
	for start > 0 && (c.p.Src[start-1] == ' ' || c.p.Src[start-1] == '\t') {
		start--
	}
	return c.p.Src[start:end]
}

// Statement moves past one statement, and its semicolon if it has one, and
// returns it without that semicolon. Where the language's [Syntax] has Lines, a
// line break ends it too, unless an operator joins the two lines.
func (c *Cursor) Statement() Cursor {
	start := *c
	for !c.Done() && !c.Is(";") {
		last := c.Take()
		if c.EndsLine() && (last.Kind() != Punct || last.role()&suffix != 0 || last.Is(":")) {
			break
		}
	}
	statement := start.To(*c)
	c.Accept(";")
	return statement
}

// EndsLine reports whether the line break before the token, if there is one,
// ends an expression that is complete.
func (c Cursor) EndsLine() bool {
	if !c.p.words.Lines || !c.Has(NewLine) {
		return false
	}
	if c.group >= 0 {
		if b := c.p.tokens[c.group].Bracket; b != Braces && b != Words {
			return false
		}
	}
	return c.role()&continues == 0 || c.at == c.p.sealed
}

// Seal notes that no call or index can follow the operand that ends before c, so
// that a bracket on the next line begins something new.
func (c Cursor) Seal() {
	if c.Kind() == Open {
		c.p.sealed = c.at
	}
}

// AsLines returns the range with its line breaks counting as they do at the
// top level, as they do in a Go group.
func (c Cursor) AsLines() Cursor {
	c.group = -1
	return c
}

// statements returns the offsets of the tokens that begin a line and a statement.
func (p *Parser) statements() []int {
	var starts []int
	var open []Bracket
	for i, t := range p.tokens {
		inBlock := len(open) == 0 || open[len(open)-1] == Braces || open[len(open)-1] == Words
		if t.Flags&NewLine != 0 && inBlock && t.Kind != Close && p.beginsStatement(i) {
			starts = append(starts, int(t.Start))
		}
		switch t.Kind {
		case Open:
			open = append(open, t.Bracket)
		case Close:
			open = open[:len(open)-1]
		}
	}
	return starts
}

func (p *Parser) beginsStatement(i int) bool {
	c := Cursor{p, int32(i), int32(len(p.tokens)), -1}
	if c.Is("{") || c.Kind() == Punct && !c.IsAny("@", "#", "*", "++", "--") {
		return false
	}
	last := c.Before()
	return last.Kind() != Punct || last.IsAny(";", ":", ",", "|", "...") || last.role()&suffix != 0
}
