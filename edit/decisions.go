package edit

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/internal/secret"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// A decision is text whose place or form the editor chose, and so shows.
type decision struct {
	*workspace.Draft
	// change is an index into the draft's history, and at lies in what it leads to.
	change int
	at     facts.Span
	// placed is set if the line above is needed to see where the text is.
	placed bool
}

// noteDecisions records what the editor chose in change i, which a request made.
func (e *fileEdit) noteDecisions(s target, r request, i int) {
	c := e.History[i]
	if c.Before == c.After {
		return
	}
	if r.everywhere != nil {
		e.noteReplacements(r, i)
		return
	}
	stored := c.After.WholeLines(c.Focus)
	if r.old != "" {
		stored = c.Focus
	}
	isAsSent := strings.Trim(rewrite.ToLF(c.After.Bytes(stored)), "\n") == strings.Trim(r.text, "\n")
	isPlainlyPlaced := s.Form == locate.Lines || s.endsFile(c)
	placed := r.op == Append && !isPlainlyPlaced
	switch {
	case rewrite.IsBlank(c.After.Bytes(c.Focus)):
	case r.op == Import, placed, !isAsSent:
		e.decided = append(e.decided, decision{e.Draft, i, c.Focus, placed})
	}
}

// endsFile reports whether a change to a whole file is at its very end.
func (s target) endsFile(c *rewrite.Change) bool {
	return s.Form == locate.File && rewrite.IsBlank(c.After.Text[c.Focus.End:])
}

// noteReplacements records the places whose result the caller cannot foresee: what
// a pattern made, what was indented, and a part of a longer word.
func (e *fileEdit) noteReplacements(r request, i int) {
	c := e.History[i]
	for n, written := range e.History[i : i+1].Written() {
		splitsWord := !r.isPattern && c.Before.SplitsWord(c.Splices[n].Span)
		if splitsWord {
			e.inWords++
		}
		span := c.Splices[n].Span
		dropsLines := c.Splices[n].Text == "" && c.Before.LineStart(span.Start) == span.Start && c.Before.LineStart(span.End) == span.End
		if dropsLines { // only their neighbours could be shown
			continue
		}
		if r.isPattern || splitsWord || rewrite.ToLF(c.Splices[n].Text) != r.text {
			e.decided = append(e.decided, decision{Draft: e.Draft, change: i, at: written})
		}
	}
}

// linesOf returns the lines that show some decisions, as they are after the batch.
// Of long text the first line and the last are enough.
func (b *batch) linesOf(decisions []decision) (shown []Line) {
	const mostDecisions, shortText, longLine = 8, 3, 160
	for _, d := range decisions[:min(len(decisions), mostDecisions)] {
		final, at := d.Current(), d.History[d.change+1:].Span(d.at)
		lines := textfile.NewLines(final.Text)
		first, last := lines.At(at.Start), lines.At(max(at.Start, at.End-1))
		numbers := []int{first, last}
		if last-first+1 == shortText {
			numbers = append(numbers, first+1)
		}
		if above := final.PrevCode(final.LineStart(at.Start)); d.placed && above >= 0 {
			numbers = append(numbers, lines.At(above))
		}
		for _, number := range numbers {
			text := final.Format.Decode(final.Text[lines.Start(number):lines.End(number)])
			if runes := []rune(text); len(runes) > longLine {
				text = string(runes[:longLine]) + "…"
			}
			if secret.Holds(d.Real, final.Text) {
				text = secret.Mask(text)
			}
			shown = append(shown, Line{b.PathOf(d.Original.Path), number, text})
		}
	}
	slices.SortFunc(shown, func(a, b Line) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Number-b.Number) })
	return slices.Compact(shown)
}
