package rewrite

import (
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// sections edits the sections of a document, or the cells of a notebook. Text is
// written as it was sent, a blank line apart from its neighbours, and may cost no
// other section its heading.
type sections struct {
	*Document
	*convention.Content
}

// startsWithHeading reports whether text would open a section.
func (d sections) startsWithHeading(text string) bool {
	symbols := d.WithText(text).Symbols()
	return len(symbols) > 0 && symbols[0].Kind == facts.Section && IsBlank(text[:symbols[0].Start])
}

// ReplaceSymbol keeps the heading if the text has none.
func (d sections) ReplaceSymbol(i int, text string) (*Change, error) {
	old := d.Symbol(i)
	if text = trimBlankLines(text); text == "" {
		return nil, refuse("the text is empty; to remove %s, use op delete", old.Name)
	}
	if d.startsWithHeading(text) {
		return d.checked(d.Apply(d.rewrite(old.Span, d.withoutBareMarker(old, text))))
	}
	body := span{Start: d.LineStart(d.NextText(old.Body.Start)), End: old.End}
	if old.Body.Empty() {
		body.Start, text = old.End, d.underHeading()+text
	}
	c, err := d.checked(d.Apply(d.rewrite(body, text)))
	if err == nil {
		c.Subject = c.Successor(i)
	}
	return c, err
}

// withoutBareMarker gives text that starts with the format's bare heading the old
// one, which says more.
func (d sections) withoutBareMarker(old *facts.Symbol, text string) string {
	if rest, isBare := strings.CutPrefix(text, d.Heading+"\n"); isBare && d.Heading != "" {
		return d.Text[old.Head:old.HeadEnd] + "\n" + rest
	}
	return text
}

// underHeading is what parts a heading from its first text.
func (d sections) underHeading() string {
	if d.Heading != "" {
		return "\n"
	}
	return "\n\n"
}

func (d sections) DeleteSymbol(i int) (*Change, error) {
	s := d.Symbol(i)
	return d.checked(d.Apply(d.removalWithGap(s.Span, d.NextText(s.End) == len(d.Text))))
}

// asSection gives text the format's heading, if it needs one.
func (d sections) asSection(text string) string {
	if text = trimBlankLines(text); d.Heading != "" && !d.startsWithHeading(text) {
		return d.Heading + "\n" + text
	}
	return text
}

func (d sections) InsertBeside(i int, text string, after bool) (*Change, error) {
	if after {
		return d.checked(d.Apply(d.Inserting(d.LineEnd(d.Symbol(i).End), "\n\n"+d.asSection(text))))
	}
	return d.checked(d.Apply(d.Inserting(d.LineStart(d.Symbol(i).Start), d.asSection(text)+"\n\n")))
}

// AppendToSymbol puts text without a heading above the first subsection, where it
// is still the section's own.
func (d sections) AppendToSymbol(i int, text string) (*Change, error) {
	text = trimBlankLines(text)
	end, isOwnText := d.Symbol(i).End, !d.startsWithHeading(text)
	if inner := d.children(i); len(inner) > 0 && isOwnText {
		end = d.textEnd(d.Symbol(inner[0]).Start)
	}
	parting := d.partingAt(end, text)
	if end <= d.Symbol(i).Body.Start {
		parting = d.underHeading()
	}
	return d.checked(d.Apply(d.Inserting(d.LineEnd(end), parting+text)))
}

func (d sections) AppendToFile(text string) (*Change, error) {
	text = d.asSection(text)
	return d.checked(d.appendLines(d.partingAt(d.textEnd(len(d.Text)), text), text))
}

// partingAt returns the line endings between the line that ends here and text. An
// item or a row goes on with the list or the table above it.
func (d sections) partingAt(end int, text string) string {
	bullet := func(line string) string {
		word, _, _ := strings.Cut(strings.TrimLeft(line, spaces), " ")
		return strings.TrimLeft(word, "0123456789")
	}
	if sign := bullet(text); len(sign) == 1 && strings.Contains("-*+.|", sign) && sign == bullet(d.Text[d.LineStart(end):end]) {
		return "\n"
	}
	return "\n\n"
}

// checked refuses a change that hides a heading, as an open code fence does, and
// gives it the first section that it wrote as its subject.
func (d sections) checked(c *Change) (*Change, error) {
	for _, s := range d.Symbols() {
		if to, kept := c.follow(s.NameAt); kept && s.Kind == facts.Section && c.After.symbolNamedAt(to.Start, s.Kind) < 0 {
			return nil, refuse("%s:%s would no longer be a section; is a code block left open?", d.Path, s.Name)
		}
	}
	c.trimFocus()
	c.Subject = slices.IndexFunc(c.After.Symbols(), func(s facts.Symbol) bool { return c.Focus.Holds(s.NameAt) })
	return c, nil
}
