package rewrite

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// indentedNote tells the caller that lines are not where they were sent.
const indentedNote = "indented to match"

// ReplaceLines puts text in the place of whole lines, given without the last
// one's ending. Empty text removes them.
func (d *Document) ReplaceLines(lines span, text string) *Change {
	if d.readsAs(lines, text) || d.readsAs(lines, strings.TrimSuffix(text, "\n")) {
		return d.Unchanged(lines, -1)
	}
	if text == "" {
		return d.DeleteLines(lines)
	}
	// Lines that end in a blank one are sliced with a final "\n", which is content.
	if finalNewlines(text) != finalNewlines(ToLF(d.Bytes(lines))) {
		text = strings.TrimSuffix(text, "\n")
	}
	return d.placeLines(lines, text, d.commonIndent(lines), func(text string) Splice { return d.rewrite(lines, text) })
}

func finalNewlines(text string) int { return len(text) - len(strings.TrimRight(text, "\n")) }

// commonIndent returns the indentation of the first of some lines, or "" if a
// later one has less: then there is no one level for new text to take.
func (d *Document) commonIndent(lines span) string {
	first := d.NextText(lines.Start)
	if first >= lines.End {
		return d.indentBetween(lines.Start)
	}
	indent := d.IndentAt(first)
	for at := d.NextCode(first); at < lines.End; at = d.NextCode(d.NextLine(at)) {
		if !strings.HasPrefix(d.IndentAt(at), indent) && !d.InString(d.LineStart(at)-1) {
			return ""
		}
	}
	return indent
}

// indentBetween returns the indentation for new lines at the start of a line:
// that of the code below, or of the code above if a block ends there.
func (d *Document) indentBetween(at int) string {
	below := d.NextText(at)
	if below == len(d.Text) {
		return ""
	}
	if above := d.PrevCode(at); d.endsBlock(below) && above >= 0 {
		if d.isOpener(above) {
			return d.IndentAt(above) + d.indentUnit()
		}
		return d.IndentAt(above)
	}
	return d.IndentAt(below)
}

func (d *Document) indentUnit() string {
	if unit := d.indentStyle().unit; unit != "" {
		return unit
	}
	return "    "
}

// placeLines returns the change that put makes of text. Text that is indented
// stays as it was sent, so that a caller can change indentation on purpose.
// Text at column 0 is moved to indent, unless only the unmoved text scans.
func (d *Document) placeLines(at span, text, indent string, put func(text string) Splice) *Change {
	content := strings.TrimLeft(text, "\n")
	if d.Language == nil || IsBlank(content) || d.InString(at.Start-1) {
		return d.Apply(put(text))
	}
	if d.isCodeless() {
		return d.placeData(at, text, put)
	}
	blankLines := text[:len(text)-len(content)]
	fragment := d.fragment(at, content)
	asSent := d.Apply(put(blankLines + fragment.asSent()))
	mendsFile := d.Problem() != nil && asSent.After.Problem() == nil
	if fragment.lines[0].indent != "" || indent == "" || mendsFile {
		return asSent
	}
	var choices []*Change
	for _, reading := range fragment.readings(indent) {
		c := d.Apply(put(blankLines + indent + reading))
		c.Notes = []string{indentedNote}
		choices = append(choices, c)
	}
	return firstValid(append(choices, asSent)...)
}

// firstValid returns the first change that passes the check, else the first.
// Its fault may yet be mended by a later edit of the batch.
func firstValid(changes ...*Change) *Change {
	return changes[max(0, slices.IndexFunc(changes, func(c *Change) bool { return History{c}.Check() == nil }))]
}

// DeleteLines removes whole lines. A file without a final newline stays so.
func (d *Document) DeleteLines(lines span) *Change {
	return d.Apply(d.lineRemoval(lines.Start, d.NextLine(lines.End)))
}

// lineRemoval removes the lines from start up to the line that starts at end.
func (d *Document) lineRemoval(start, end int) Splice {
	if end == len(d.Text) && !strings.HasSuffix(d.Text, "\n") && start > d.LineStart(0) {
		start = d.LineEnd(d.LineStart(start - 1))
	}
	return Removal(start, end)
}

// InsertLines puts text above or below whole lines, with no blank lines added.
func (d *Document) InsertLines(lines span, text string, below bool) *Change {
	text = strings.TrimSuffix(text, "\n")
	if !below {
		at := span{Start: lines.Start, End: lines.Start}
		c := d.placeLines(at, text, d.indentBetween(at.Start), func(text string) Splice { return d.Inserting(at.Start, text+"\n") })
		c.Focus.End -= len(d.newlineAt(at.Start))
		return c
	}
	next := d.NextLine(lines.End)
	at := span{Start: next, End: next}
	c := d.placeLines(at, text, d.indentBelow(lines, text), func(text string) Splice { return d.Inserting(lines.End, "\n"+text) })
	c.Focus.Start += len(d.newlineAt(lines.End))
	return c
}

// indentBelow returns the indentation for text that follows some lines. Where a
// block ends with no bracket, a statement joins it and a function does not.
func (d *Document) indentBelow(lines span, text string) string {
	next := d.NextLine(lines.End)
	indent, own := d.indentBetween(next), d.IndentAt(d.LineStart(lines.End))
	if len(own) <= len(indent) || IsBlank(d.Text[d.LineStart(lines.End):lines.End]) {
		return indent
	}
	if fragment := d.fragmentAt(next, text); fragment.blockAt(fragment.NextText(fragment.text.Start)) {
		return indent
	}
	if statement := d.statementAt(lines.End); statement >= 0 {
		return d.IndentAt(statement)
	}
	return own
}

// statementAt returns the start of the last statement that begins a line
// before an offset, or -1.
func (d *Document) statementAt(at int) int {
	starts := d.Deep().Detail.Statements
	if i, _ := slices.BinarySearch(starts, at); i > 0 && d.Brackets(span{Start: starts[i-1], End: starts[i-1]}) == d.Brackets(span{Start: at, End: at}) {
		return starts[i-1]
	}
	return -1
}

// Inserting returns the splice that adds text, with the line endings of its place.
func (d *Document) Inserting(at int, text string) Splice {
	return Insertion(at, strings.ReplaceAll(text, "\n", d.newlineAt(at)))
}

// ImportStartingOn returns the import statement that starts on a line, if any.
func (d *Document) ImportStartingOn(line span) (span, bool) {
	i := slices.IndexFunc(d.Deep().Imports, func(imp facts.Import) bool { return line.Holds(imp.Statement.Start) && !imp.Statement.Empty() })
	if i < 0 {
		return span{}, false
	}
	return d.Deep().Imports[i].Statement, true
}
