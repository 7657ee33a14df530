package edit

import (
	"slices"
	"strings"

	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
)

// replaceSymbol puts a new declaration in the place of symbol i.
func (p *page) replaceSymbol(i int, text string) (*change, error) {
	old := p.symbol(i)
	text = trimBlankLines(text)
	if p.says(old.Span, strings.TrimLeft(text, spaces)) {
		return p.unchanged(old.Span, i), nil
	}
	if err := p.checkSound(); err != nil {
		return nil, err
	}
	if text == "" {
		return nil, refuse("the text is not a declaration; to remove %s, use op delete", old.Name)
	}
	at := p.slotOf(i)
	text, comment := at.withoutEcho(text)
	readings := p.sketch(old.Span, text).readings(at.indent())
	if _, rest, ok := strings.Cut(text, "\n"); ok && strings.HasSuffix(p.shown(p.bytes(old.Span)), "\n"+p.shown(rest)) {
		readings = []string{strings.TrimLeft(text, spaces)} // the later lines are the old ones, however odd
	}
	var attempts []attempt
	for _, reading := range readings {
		attempts = append(attempts, func() (*change, error) { return at.replaceWith(i, reading, comment) })
	}
	return firstThatWorks(attempts...)
}

// says reports whether a span and a text look the same to a caller.
func (p *page) says(s span, text string) bool { return p.shown(p.bytes(s)) == p.shown(text) }

// shown returns stored text as a reply prints it, and so as it may come back.
func (p *page) shown(stored string) string { return reply.Escape(p.format.Decode(stored)) }

// withoutEcho takes from the end of text what the file has after the slot
// anyway: its separator and its comment. A new comment is returned apart if it
// has to go behind the separator.
func (s slot) withoutEcho(text string) (code, comment string) {
	code, comment = s.sketch(s.span, text).cutComment(text)
	if s.listed {
		code = strings.TrimSuffix(code, ",")
	}
	if s.separator >= 0 {
		code = strings.TrimSuffix(code, s.terminator())
	}
	if s.closes && strings.HasSuffix(strings.TrimRight(s.Text[s.End:s.last], spaces), strings.TrimSpace(comment)) {
		return code, ""
	}
	if s.separator < 0 || !s.closes {
		return code + comment, ""
	}
	return code, comment
}

func (s slot) replaceWith(i int, text, comment string) (*change, error) {
	splices := []splice{s.rewrite(s.span, text)}
	if comment != "" {
		splices = append(splices, insertion(s.separator+1, comment))
	}
	c := s.change(splices...)
	if err := c.checkWhole(); err != nil {
		return nil, err
	}
	heir, err := c.heir(i)
	if err != nil {
		return nil, err
	}
	if err := c.checkDeclarations(); err != nil {
		return nil, err
	}
	if doc := s.Text[s.Start:s.symbol.Decorators]; doc != "" && heir.Start == heir.Decorators && c.focus.Holds(heir.Start) {
		at := heir.Start - c.focus.Start
		splices[0].text = splices[0].text[:at] + doc + splices[0].text[at:]
		c = s.change(splices...)
		if heir, err = c.heir(i); err != nil {
			return nil, err
		}
	}
	c.subject = c.after.symbolNamedAt(heir.NameAt, heir.Kind)
	return c, c.checkCompanions(i)
}

// rewrite returns the splice that puts text in the place of a span. Lines that
// say what an old line said keep that line's bytes, its ending included.
func (p *page) rewrite(at span, text string) splice {
	kept := map[string][]string{}
	for line := range strings.Lines(p.bytes(at)) {
		key := p.shown(line)
		kept[key] = append(kept[key], line)
	}
	newline := p.newlineAt(at.Start)
	var stored strings.Builder
	for line := range strings.Lines(text) {
		if key := p.shown(line); len(kept[key]) > 0 {
			line, kept[key] = kept[key][0], kept[key][1:]
		} else {
			line = strings.Replace(line, "\n", newline, 1)
		}
		stored.WriteString(line)
	}
	return splice{at, stored.String()}
}

// heir returns the declaration in the new text that takes the place of symbol
// i: one of the same name, or else of the same sort.
func (c *change) heir(i int) (*facts.Symbol, error) {
	old := c.before.symbol(i)
	declared := c.after.declaredIn(c.focus)
	if j := c.successor(i); slices.Contains(declared, j) && c.isDeclaration(old, c.after.symbol(j)) {
		return c.after.symbol(j), nil
	}
	if len(declared) > 0 && c.coveredBy(declared) {
		for _, j := range declared {
			if now := c.after.symbol(j); sameSort(old, now) && !c.after.Language.IsKeyword(now.ShortName()) {
				return now, nil
			}
		}
	}
	return nil, refuse("the text is not a declaration to replace %s %s (lines %d-%d); send it whole, or change a part with old or a line range",
		old.Kind, old.Name, old.StartLine, old.EndLine)
}

// isDeclaration tells a new declaration of old's name from a statement that
// merely scans as one, such as a recursive call.
func (c *change) isDeclaration(old, now *facts.Symbol) bool {
	if now.End > c.focus.End && !now.Has(facts.Listed) && !old.Has(facts.Listed) {
		return strings.Trim(c.after.code()[c.focus.End:now.End], blanks+";") == ""
	}
	isCall := isBlock(old) && now.Kind.IsCallable() && now.Body.Start == 0 && now.Head == now.NameAt && old.Head != old.NameAt
	return !isCall
}

// sameSort reports whether now could be old under another name.
func sameSort(old, now *facts.Symbol) bool {
	if old.Kind.IsCallable() {
		return now.Kind.IsCallable() && (old.Body.Start == 0 || now.Body.Start > 0) || now.Kind.IsType()
	}
	return !old.Kind.IsType() || now.Kind.IsType() || isBlock(now)
}

// coveredBy reports whether the focus holds no code outside these symbols.
func (c *change) coveredBy(symbols []int) bool {
	at := c.focus.Start
	for _, i := range symbols {
		symbol := c.after.symbol(i)
		if symbol.Start > at && strings.Trim(c.after.code()[at:symbol.Start], blanks+",;") != "" {
			return false
		}
		at = max(at, symbol.End)
	}
	return at >= c.focus.End || strings.Trim(c.after.code()[at:c.focus.End], blanks+",;") == ""
}

// checkCompanions refuses a change that loses a name which shares the
// declaration of symbol i, as b does in `var a, b int`.
func (c *change) checkCompanions(i int) error {
	old := c.before.symbol(i)
	for j, other := range c.before.symbols() {
		if old.Holds(other.NameAt) && !c.before.isInside(j, i) && !c.before.isInside(i, j) && c.successor(j) < 0 {
			return refuse("%s shares its declaration with %s, which would vanish; change it with old", old.Name, other.Name)
		}
	}
	return nil
}
