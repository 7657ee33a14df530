package scan

import (
	"strings"

	"code-mcp/lexers/facts"
)

// Tests describes the blocks that a language's test frameworks name by a string.
// The engine finds them in the tokens after the grammar has run, so they change
// neither the names of other symbols nor what any name means. Each string is a
// list with spaces between its words.
type Tests struct {
	// Calls begin a block, alone or after one receiver, and before any modifiers:
	// it("a", f), RSpec.describe A do, test.each(rows)("a", f).
	Calls string
	// Joiners may stand between a title that comes first and its block:
	// "a cart" should "add" in { }. "{" allows a title right before its block.
	Joiners string
	// BareBlocks is set if braces by themselves are a block where an argument stands.
	BareBlocks bool
	// Needs is text of which a file with tests has at least one. If empty, any may.
	Needs string
}

// A testBlock is one as it is written.
type testBlock struct {
	start, end Cursor
	callee     string
	title      Cursor
	body       Cursor // at its bracket; done if it has none
}

func (p *Parser) declareTests(tests *Tests) {
	mayHave := tests.Needs == ""
	for text := range strings.FieldsSeq(tests.Needs) {
		mayHave = mayHave || strings.Contains(p.Src, text)
	}
	if tests.Calls == "" || !mayHave {
		return
	}
	outermostEnd := int32(0)
	for c := p.all(); c.at < c.end; c.at++ {
		block, ok := p.testAt(c, tests, c.at < outermostEnd)
		if ok {
			p.declareTest(block)
			outermostEnd = max(outermostEnd, block.end.at)
		}
	}
}

// testAt reads the block whose listed word, or leading title, is at c.
func (p *Parser) testAt(c Cursor, tests *Tests, nested bool) (testBlock, bool) {
	switch t := &p.tokens[c.at]; {
	case t.Kind == String && tests.Joiners != "" && beginsTest(c):
		return titleFirst(c, tests.Joiners)
	case t.Kind != Word || c.at+1 == c.end:
		return testBlock{}, false
	}
	if next := &p.tokens[c.at+1]; next.Kind == Close || next.Flags&NewLine != 0 || c.role()&testCall == 0 {
		return testBlock{}, false
	}
	start := c
	if c.Before().Is(".") && c.Before().Before().IsWord() {
		if start = c.Before().Before(); start.role()&testCall != 0 {
			return testBlock{}, false // test.describe was read from its first word
		}
	}
	callee := start
	if last := start.Before(); last.IsWord() && last.role()&prefix != 0 && !start.Has(NewLine) {
		start = last // await
	}
	if !beginsTest(start) {
		return testBlock{}, false
	}
	block, ok := callFirst(callee, tests)
	block.start = start
	// Inside another, a block may be given its function by name.
	isDelegated := nested && callee.Same(c) && block.title.Kind() == String && block.title.End().afterComma().IsWord()
	hasCode := !block.body.Done() || isDelegated
	return block, ok && hasCode
}

// afterComma returns the token after the comma that ends a range.
func (c Cursor) afterComma() Cursor {
	if c.end = int32(len(c.p.tokens)); !c.Accept(",") {
		return c.End()
	}
	return c
}

// beginsTest reports whether a statement may begin at c.
func beginsTest(c Cursor) bool {
	last := c.Before()
	switch {
	case c.at == 0:
		return true
	case last.Kind() == Open:
		return last.Token().Bracket == Braces || last.Token().Bracket == Words
	case last.Kind() == Punct:
		endsHead := c.Has(NewLine) && last.IsAny("|", "->", "=>", ":")
		return endsHead || last.Is(";")
	}
	return c.Has(NewLine) || last.IsAny("}", "<?php")
}

func (c Cursor) opensBlock() bool { return c.Opens(Braces) || c.Opens(Words) }

// goesOn reports whether the token belongs to the line that is being read.
func (c Cursor) goesOn() bool { return !c.Done() && c.Kind() != Close && !c.Has(NewLine) }

// callFirst reads it.only("title", f), or describe Title, option do … end.
func callFirst(c Cursor, tests *Tests) (block testBlock, ok bool) {
	start := c.Take()
	for c.Is(".") && c.After().IsWord() {
		c = c.After().After()
	}
	block.callee = start.To(c).Source()
	isTable := c.Is("(") || c.Kind() == String
	if isTable && c.After().Is("(") && c.After().goesOn() {
		c.Next()
	}
	arguments := c
	if c.Is("(") {
		arguments = c.Group()
		block.body = functionIn(arguments.Find(",", "=>"), tests)
	} else {
		for isArgument(c) {
			c.Next()
		}
		arguments, block.body = arguments.To(c), c.End()
	}
	block.title = titleOf(arguments)
	for c.role()&dot != 0 && c.After().IsWord() { // ->with([…]), .config(…)
		if c = c.After().After(); c.Is("(") {
			c.Next()
		}
	}
	if c.goesOn() && c.opensBlock() {
		block.body = c.Take()
	} else if block.title.Kind() != String {
		return block, false
	}
	if c.goesOn() {
		c.Accept(";")
	}
	block.end = c
	return block, !block.title.Done()
}

// isArgument reports whether the token is among the arguments of a call that has no
// parentheses. After an operator or a key, a brace opens a value and no block.
func isArgument(c Cursor) bool {
	if c.Before().Kind() == Punct && !c.Opens(Words) {
		return !c.Done() && c.Kind() != Close
	}
	return c.goesOn() && !c.opensBlock() && !c.Is(";")
}

// titleOf returns the first argument if it is a string or names a type. The string
// that follows a type is part of the title: describe Cart, "#add".
func titleOf(arguments Cursor) Cursor {
	rest := arguments
	first := rest.Until(",", "=>")
	switch {
	case first.Kind() == String: // without the options that follow it in a shell's manner
		end := first
		for end.Next(); !end.Done(); {
			if end.IsWord() && end.Before().Kind() != Punct {
				break
			}
			end.Next()
		}
		return first.To(end)
	case !IsCapitalised(strings.TrimPrefix(first.Text(), "::")) && !first.Is("::"):
		return first.End()
	case rest.After().Kind() == String && rest.After().Text()[0] != ':':
		return arguments.To(rest.After().After())
	}
	return first
}

// functionIn returns the body of the last function among the arguments, also of
// one that a call wraps. For one without braces, that is its arrow.
func functionIn(c Cursor, tests *Tests) Cursor {
	const deepest = 2
	body := c.End()
	for depth := 0; depth < deepest && body.Done(); depth++ {
		wrapped := c.End()
		for ; !c.Done(); c.Next() {
			isRecord := !tests.BareBlocks && c.Opens(Braces) && c.Before().IsAny(",", ":", "(")
			switch {
			case c.opensBlock() && !isRecord, c.Is("=>"):
				body = c
			case c.Is("(") && c.Before().IsName():
				wrapped = c.Inside()
			}
		}
		c = wrapped
	}
	return body
}

// titleFirst reads "title" should "more" in { }.
func titleFirst(c Cursor, joiners string) (testBlock, bool) {
	block := testBlock{start: c, title: c.To(c.After())}
	joined := Among("{", joiners)
	for c.Next(); c.goesOn() && !c.opensBlock(); c.Next() {
		switch {
		case c.Kind() == String:
			block.title = block.start.To(c.After())
		case Among(c.Text(), joiners):
			joined = true
		case !c.IsAny(".", "(") && !c.Before().Is("."):
			return block, false
		}
	}
	if !joined || !c.goesOn() {
		return block, false
	}
	block.body = c.Take()
	block.end = c
	return block, true
}

func (p *Parser) declareTest(block testBlock) {
	// Its name stands on no word, so that it is never taken for one that is used there.
	at := block.title.Offset()
	if block.title.Kind() != String {
		at--
	}
	p.open = nil
	d := p.DeclareTitle(facts.TestBlock, block.start, titleText(block.title), at)
	d.Flags = facts.Test | facts.Unscoped
	if block.body.opensBlock() {
		d.Block(&block.body)
	}
	d.EndHead(block.title.End())
	d.Summary = strings.TrimSpace(block.callee + " " + strings.Join(strings.Fields(block.title.Raw()), " "))
	d.Finish(block.end)
}

// nestTest names a block after the symbol around it. If it stands in that symbol's
// head, as in class A : Spec({ … }), the signature ends before it.
func (p *Parser) nestTest(d *Decl, parent *facts.Symbol) {
	d.HeadEnd = min(d.HeadEnd, d.End)
	if len(parent.Name) < longestOwner {
		d.NameAs(parent, d.Name)
	}
	if parent.Head < d.Start && d.Start < parent.HeadEnd {
		parent.HeadEnd, parent.Summary = len(strings.TrimRight(p.Src[:d.Start], " \t\r\n")), ""
	}
}

var unescape = strings.NewReplacer(`\'`, `'`, `\"`, `"`, "\\`", "`", `\\`, `\`)

// titleText returns a title on one line, without its quotes and what joins its parts.
func titleText(c Cursor) string {
	var text strings.Builder
	for !c.Done() {
		switch part := c.Take().To(c); {
		case part.Kind() == String:
			text.WriteString(unescape.Replace(unquoted(part.Raw())))
		case part.Is(","):
			text.WriteString(" ")
		case part.IsWord() && part.Has(Spaced):
			text.WriteString(" " + part.Raw() + when(c.Kind() == String, " "))
		case !part.IsAny("+", "."):
			text.WriteString(part.Raw())
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// unquoted returns a string without its prefix and quotes, or a symbol without its colon.
func unquoted(literal string) string {
	const longestPrefix = 2
	at := strings.IndexAny(literal, "\"'`")
	if at < 0 || at > longestPrefix {
		return strings.TrimPrefix(literal, ":")
	}
	quote := literal[at : at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(literal[at:], triple) {
		quote = triple
	}
	return strings.TrimSuffix(literal[at+len(quote):], quote)
}
