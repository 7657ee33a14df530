package rewrite

import (
	"slices"
	"strings"

	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
)

// ReplaceSymbol puts a new declaration in the place of symbol i.
func (d *Document) ReplaceSymbol(i int, text string) (*Change, error) {
	old := d.Symbol(i)
	text = trimBlankLines(text)
	if d.readsAs(old.Span, strings.TrimLeft(text, spaces)) {
		return d.Unchanged(old.Span, i), nil
	}
	if err := d.CheckScans(); err != nil {
		return nil, err
	}
	if text == "" {
		return nil, refuse("the text is not a declaration; to remove %s, use op delete", old.Name)
	}
	at := d.layoutOf(i)
	text, comment := at.withoutRepeatedEnd(text)
	readings := d.fragment(old.Span, text).readings(at.indent())
	if _, rest, ok := strings.Cut(text, "\n"); ok && strings.HasSuffix(d.shown(d.Bytes(old.Span)), "\n"+d.shown(rest)) {
		readings = []string{strings.TrimLeft(text, spaces)} // the later lines are the old ones, however odd
	}
	var attempts []attempt
	for _, reading := range readings {
		attempts = append(attempts, func() (*Change, error) { return at.replaceWith(i, reading, comment) })
	}
	return firstThatWorks(attempts...)
}

// readsAs reports whether a span and a text look the same to a caller.
func (d *Document) readsAs(s span, text string) bool { return d.shown(d.Bytes(s)) == d.shown(text) }

// shown returns stored text as a reply prints it, and so as it may come back.
func (d *Document) shown(stored string) string { return reply.Escape(d.Format.Decode(stored)) }

// withoutRepeatedEnd takes from the end of text what the file has after the element
// anyway: its separator and its comment. A new comment is returned apart if it
// has to go behind the separator.
func (l layout) withoutRepeatedEnd(text string) (code, comment string) {
	code, comment = l.fragment(l.span, text).cutComment(text)
	if l.listed {
		code = strings.TrimSuffix(code, ",")
	}
	code = strings.TrimSuffix(code, l.terminator())
	if l.endsLine && strings.HasSuffix(strings.TrimRight(l.Text[l.End:l.trailingEnd], spaces), strings.TrimSpace(comment)) {
		return code, ""
	}
	if l.separator < 0 || !l.endsLine {
		return code + comment, ""
	}
	return code, comment
}

func (l layout) replaceWith(i int, text, comment string) (*Change, error) {
	splices := []Splice{l.rewrite(l.span, text)}
	if comment != "" {
		splices = append(splices, Insertion(l.separator+1, comment))
	}
	c := l.Apply(splices...)
	if err := c.CheckWhole(); err != nil {
		return nil, err
	}
	replacement, err := c.replacementOf(i)
	if err != nil {
		return nil, err
	}
	if err := c.checkDeclarations(); err != nil {
		return nil, err
	}
	if doc := l.Text[l.Start:l.symbol.Decorators]; replacement.Start == replacement.Decorators && c.Focus.Holds(replacement.Start) {
		at := replacement.Start - c.Focus.Start
		splices[0].Text = splices[0].Text[:at] + doc + splices[0].Text[at:]
		c = l.Apply(splices...)
		if replacement, err = c.replacementOf(i); err != nil {
			return nil, err
		}
	}
	c.Subject = c.After.symbolNamedAt(replacement.NameAt, replacement.Kind)
	return c, c.checkCodeclared(i)
}

// rewrite returns the splice that puts text in the place of a span. Lines that
// say what an old line said keep that line's bytes, its ending included.
func (d *Document) rewrite(at span, text string) Splice {
	kept := map[string][]string{}
	for line := range strings.Lines(d.Bytes(at)) {
		key := d.shown(line)
		kept[key] = append(kept[key], line)
	}
	newline := d.newlineAt(at.Start)
	var stored strings.Builder
	for line := range strings.Lines(text) {
		if key := d.shown(line); len(kept[key]) > 0 {
			line, kept[key] = kept[key][0], kept[key][1:]
		} else {
			line = strings.Replace(line, "\n", newline, 1)
		}
		stored.WriteString(line)
	}
	return Splice{at, stored.String()}
}

// replacementOf returns the declaration in the new text that takes the place of symbol
// i: one of the same name, or else of the same sort.
func (c *Change) replacementOf(i int) (*facts.Symbol, error) {
	old := c.Before.Symbol(i)
	declared := c.After.DeclaredIn(c.Focus)
	if j := c.Successor(i); slices.Contains(declared, j) && c.isDeclaration(old, c.After.Symbol(j)) {
		return c.After.Symbol(j), nil
	}
	if c.coveredBy(declared) {
		for _, j := range declared {
			if now := c.After.Symbol(j); sameSort(old, now) && !c.After.Language.IsKeyword(now.ShortName()) {
				return now, nil
			}
		}
	}
	return nil, refuse("the text is not a declaration to replace %s %s (lines %d-%d); send it whole, or change a part with old or a line range",
		old.Kind, old.Name, old.StartLine, old.EndLine)
}

// isDeclaration tells a new declaration of old's name from a statement that
// merely scans as one, such as a recursive call.
func (c *Change) isDeclaration(old, now *facts.Symbol) bool {
	if now.End > c.Focus.End && !now.Has(facts.Listed) && !old.Has(facts.Listed) {
		return c.After.holdsOnly(";", c.Focus.End, now.End)
	}
	looksLikeCall := now.Kind.IsCallable() && !hasBody(now) && !hasPrefix(now)
	return !looksLikeCall || !isBlock(old) || !hasPrefix(old)
}

// sameSort reports whether now could be old under another name.
func sameSort(old, now *facts.Symbol) bool {
	switch {
	case now.Kind.IsType():
		return true
	case old.Kind.IsCallable():
		losesBody := hasBody(old) && !hasBody(now)
		return now.Kind.IsCallable() && !losesBody
	}
	return !old.Kind.IsType() || isBlock(now)
}

// coveredBy reports whether the focus holds no code outside these symbols.
func (c *Change) coveredBy(symbols []int) bool {
	at := c.Focus.Start
	for _, i := range symbols {
		symbol := c.After.Symbol(i)
		if !c.After.holdsOnly(",;", at, symbol.Start) {
			return false
		}
		at = max(at, symbol.End)
	}
	return c.After.holdsOnly(",;", at, c.Focus.End)
}

// checkCodeclared refuses a change that loses a name which shares the
// declaration of symbol i, as b does in `var a, b int`.
func (c *Change) checkCodeclared(i int) error {
	old := c.Before.Symbol(i)
	for j, other := range c.Before.Symbols() {
		if old.Holds(other.NameAt) && !c.Before.isInside(j, i) && !c.Before.isInside(i, j) && c.Successor(j) < 0 {
			return refuse("%s shares its declaration with %s, which would vanish; change it with old", old.Name, other.Name)
		}
	}
	return nil
}
