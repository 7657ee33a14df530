package edit

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// indentedNote tells the caller that lines are not where they were sent.
const indentedNote = "indented to match"

// replaceLines puts text in the place of whole lines, given without the last
// one's ending. Empty text removes them.
func (p *page) replaceLines(lines span, text string) *change {
	if p.says(lines, text) || p.says(lines, strings.TrimSuffix(text, "\n")) {
		return p.unchanged(lines, -1)
	}
	if text == "" {
		return p.deleteLines(lines)
	}
	// Lines that end in a blank one are sliced with a final "\n", which is content.
	if finalNewlines(text) != finalNewlines(toLF(p.bytes(lines))) {
		text = strings.TrimSuffix(text, "\n")
	}
	return p.placeLines(lines, text, p.commonIndent(lines), func(text string) splice { return p.rewrite(lines, text) })
}

func finalNewlines(text string) int { return len(text) - len(strings.TrimRight(text, "\n")) }

// commonIndent returns the indentation of the first of some lines, or "" if a
// later one has less: then there is no one level for new text to take.
func (p *page) commonIndent(lines span) string {
	first := p.nextText(lines.Start)
	if first >= lines.End {
		return p.indentBetween(lines.Start)
	}
	indent := p.indentAt(first)
	for at := p.nextCode(first); at < lines.End; at = p.nextCode(p.nextLine(at)) {
		if !strings.HasPrefix(p.indentAt(at), indent) && !p.inString(p.lineStart(at)-1) {
			return ""
		}
	}
	return indent
}

// indentBetween returns the indentation for new lines at the start of a line:
// that of the code below, or of the code above if a block ends there.
func (p *page) indentBetween(at int) string {
	below := p.nextText(at)
	if below == len(p.Text) {
		return ""
	}
	if above := p.prevCode(at); p.closesAt(below) && above >= 0 {
		if isOpener(p.codeAt(above)) {
			return p.indentAt(above) + p.indentUnit()
		}
		return p.indentAt(above)
	}
	return p.indentAt(below)
}

func (p *page) indentUnit() string {
	if unit := p.indentStyle().unit; unit != "" {
		return unit
	}
	return "    "
}

// placeLines returns the change that put makes of text. Text that is indented
// stays as it was sent, so that a caller can change indentation on purpose.
// Text at column 0 is moved to indent, unless only the unmoved text scans.
func (p *page) placeLines(at span, text, indent string, put func(text string) splice) *change {
	content := strings.TrimLeft(text, "\n")
	if p.Language == nil || isBlank(content) || p.inString(at.Start-1) {
		return p.change(put(text))
	}
	blankLines := text[:len(text)-len(content)]
	sketch := p.sketch(at, content)
	asSent := p.change(put(blankLines + sketch.asSent()))
	if sketch.lines[0].indent != "" || indent == "" || p.problem() != nil && asSent.after.problem() == nil {
		return asSent
	}
	var choices []*change
	for _, reading := range sketch.readings(indent) {
		c := p.change(put(blankLines + indent + reading))
		c.notes = []string{indentedNote}
		choices = append(choices, c)
	}
	return firstSound(append(choices, asSent)...)
}

// firstSound returns the first change that passes the check, else the first.
// Its fault may yet be mended by a later edit of the batch.
func firstSound(changes ...*change) *change {
	return changes[max(0, slices.IndexFunc(changes, func(c *change) bool { return trail{c}.check() == nil }))]
}

// deleteLines removes whole lines. A file without a final newline stays so.
func (p *page) deleteLines(lines span) *change {
	return p.change(p.lineRemoval(lines.Start, p.nextLine(lines.End)))
}

// lineRemoval removes the lines from start up to the line that starts at end.
func (p *page) lineRemoval(start, end int) splice {
	if end == len(p.Text) && !strings.HasSuffix(p.Text, "\n") && start > p.lineStart(0) {
		start = p.lineEnd(p.lineStart(start - 1))
	}
	return removal(start, end)
}

// insertLines puts text above or below whole lines, with no blank lines added.
func (p *page) insertLines(lines span, text string, below bool) *change {
	text = strings.TrimSuffix(text, "\n")
	if !below {
		at := span{Start: lines.Start, End: lines.Start}
		c := p.placeLines(at, text, p.indentBetween(at.Start), func(text string) splice { return p.inserting(at.Start, text+"\n") })
		c.focus.End -= len(p.newlineAt(at.Start))
		return c
	}
	next := p.nextLine(lines.End)
	at := span{Start: next, End: next}
	c := p.placeLines(at, text, p.indentBelow(lines, text), func(text string) splice { return p.inserting(lines.End, "\n"+text) })
	c.focus.Start += len(p.newlineAt(lines.End))
	return c
}

// indentBelow returns the indentation for text that follows some lines. Where a
// block ends with no bracket, a statement joins it and a function does not.
func (p *page) indentBelow(lines span, text string) string {
	next := p.nextLine(lines.End)
	indent, own := p.indentBetween(next), p.indentAt(p.lineStart(lines.End))
	if len(own) <= len(indent) || isBlank(p.Text[p.lineStart(lines.End):lines.End]) {
		return indent
	}
	if sketch := p.sketchAt(next, text); sketch.blockAt(sketch.nextText(sketch.text.Start)) {
		return indent
	}
	if statement := p.statementAt(lines.End); statement >= 0 {
		return p.indentAt(statement)
	}
	return own
}

// statementAt returns the start of the last statement that begins a line
// before an offset, or -1.
func (p *page) statementAt(at int) int {
	starts := p.Deep().Detail.Statements
	if i, _ := slices.BinarySearch(starts, at); i > 0 && p.brackets(span{Start: starts[i-1], End: starts[i-1]}) == p.brackets(span{Start: at, End: at}) {
		return starts[i-1]
	}
	return -1
}

// inserting returns the splice that adds text, with the line endings of its place.
func (p *page) inserting(at int, text string) splice {
	return insertion(at, strings.ReplaceAll(text, "\n", p.newlineAt(at)))
}

// importStartingOn returns the import statement that starts on a line, if any.
func (p *page) importStartingOn(line span) (span, bool) {
	i := slices.IndexFunc(p.Deep().Imports, func(imp facts.Import) bool { return line.Holds(imp.Statement.Start) && !imp.Statement.Empty() })
	if i < 0 {
		return span{}, false
	}
	return p.Deep().Imports[i].Statement, true
}
