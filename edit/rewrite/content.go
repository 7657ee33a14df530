package rewrite

import (
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// A SymbolEditor changes the symbols of one document. A [Document] is the one for
// code; keys and sections have their own, since other rules keep them whole.
type SymbolEditor interface {
	ReplaceSymbol(i int, text string) (*Change, error)
	DeleteSymbol(i int) (*Change, error)
	InsertBeside(i int, text string, after bool) (*Change, error)
	AppendToSymbol(i int, text string) (*Change, error)
	AppendToFile(text string) (*Change, error)
}

// EditorOf returns the editor of symbol i, or of the file for -1.
func (d *Document) EditorOf(i int) SymbolEditor {
	content := d.content()
	switch {
	case content == nil:
		return d
	case content.HasKeys:
		return keys{d, content}
	case i < 0 || d.Symbol(i).Kind == facts.Section:
		return sections{d, content}
	}
	return d
}

// content is nil unless the file is data or a document.
func (d *Document) content() *convention.Content {
	if d.Language == nil {
		return nil
	}
	return d.Language.Content
}

// isCodeless reports whether the file has keys or sections, and nothing else.
func (d *Document) isCodeless() bool { return d.Language != nil && !d.Language.IsIndexed() }

// MayRepeat reports whether a namesake of symbol i is no news: a section may have
// one, and so may a key whose format's parser allows it.
func (d *Document) MayRepeat(i int) bool {
	isParsed := d.content() != nil && d.content().Check != nil
	return isParsed || d.Symbol(i).Kind == facts.Section
}

// CheckValid refuses a later state of the document that its format's parser would.
func (d *Document) CheckValid(after *Document) error {
	if _, err := after.Stored(); err != nil {
		return refuse("%s: %w", d.Path, err)
	}
	content := after.content()
	if content == nil || content.Check == nil {
		return nil
	}
	if problem := content.Check(d.Text, after.Text); problem != nil {
		return refuse("%s would not be valid %s (line %d: %s)", d.Path, strings.ToUpper(after.Language.Name), problem.Line, problem.Message)
	}
	return nil
}

// placeData is placeLines for data and documents. Text at column 0 takes the
// indentation of its place only where entries nest, and if the file stays valid.
func (d *Document) placeData(at span, text string, put func(text string) Splice) *Change {
	asSent := d.Apply(put(text))
	if !d.content().Nests || indentOf(strings.TrimLeft(text, "\n")) != "" || d.Problem() != nil {
		return asSent
	}
	below, above := d.NextText(at.Start), d.IndentAt(max(0, d.PrevCode(at.Start)))
	indents := []string{d.IndentAt(below), above}
	beginsEntry := slices.ContainsFunc(d.Symbols(), func(s facts.Symbol) bool { return s.Start == below || s.Head == below })
	if atEndOfOwner := at.Empty() && !beginsEntry && below < len(d.Text); atEndOfOwner {
		slices.Reverse(indents)
	}
	for _, indent := range indents {
		c := d.Apply(put(indent + reindented(text, "", indent)))
		if c.After.Problem() == nil && d.CheckValid(c.After) == nil {
			if indent != "" {
				c.Notes = []string{indentedNote}
			}
			return c
		}
	}
	return asSent
}

// reindented returns text with one indentation for another on all but its first
// line. An empty line stays empty.
func reindented(text, from, to string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = to + strings.TrimPrefix(line, from)
		}
	}
	return strings.Join(lines, "\n")
}

// appendLines adds text at the end of the file, after some line endings.
func (d *Document) appendLines(parting, text string) *Change {
	end := d.LineEnd(d.textEnd(len(d.Text)))
	if IsBlank(d.Text[d.LineStart(0):]) {
		parting, end = "", len(d.Text)
	}
	if text = trimBlankLines(text); end == len(d.Text) && parting == "" && text != "" {
		text += "\n"
	}
	return d.Apply(d.Inserting(end, parting+text)).trimFocus()
}

// removalWithGap removes the lines of a span, and the blank lines on one side: those
// above it if nothing of its owner follows, or else those below.
func (d *Document) removalWithGap(s span, isLast bool) Splice {
	start, end := d.LineStart(s.Start), d.NextLine(s.End)
	above, below := d.textEnd(start), d.NextText(end)
	isFirstInFile := above == d.LineStart(0)
	gapAbove := !isFirstInFile && d.NextLine(above) < start
	switch {
	case isLast && gapAbove:
		start = d.NextLine(above)
	case below == len(d.Text):
	case gapAbove || isFirstInFile:
		end = d.LineStart(below)
	}
	return d.lineRemoval(start, end)
}
