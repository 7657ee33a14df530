package rewrite

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Reformat returns the mechanical change that the language's formatter makes of
// some spans, which is of the whole file if original was formatted. It changes
// nothing if there is no formatter. The error is the formatter's, for source that
// it took in the original and does not take now.
func (d *Document) Reformat(original *Document, written []span) (*Change, error) {
	format, unchanged := d.Conventions().Format, d.Unchanged(span{}, -1)
	if format == nil {
		return unchanged, nil
	}
	earlier, _ := original.readable(original.whole())
	formattedEarlier, earlierErr := format(earlier)
	text, offset := d.readable(d.whole())
	formatted, err := format(text)
	if err != nil {
		if earlierErr != nil && earlier != "" {
			return unchanged, nil
		}
		return unchanged, err
	}
	var splices []Splice
	for _, hunk := range lineEdits(text, formatted) {
		lines := span{Start: offset(hunk.Start), End: offset(hunk.End)}
		touches := func(s span) bool { return s.Start <= lines.End && lines.Start <= s.End }
		if formattedEarlier != earlier && !slices.ContainsFunc(written, touches) {
			continue
		}
		// Splices as small as can be leave every name traceable.
		for _, e := range udiff.Strings(text[hunk.Start:hunk.End], hunk.New) {
			stored, err := d.Format.Encode(e.New)
			if err != nil {
				return nil, err
			}
			s := d.Inserting(offset(hunk.Start+e.Start), stored)
			s.End = offset(hunk.Start + e.End)
			splices = append(splices, s)
		}
	}
	c := d.Apply(splices...)
	c.Mechanical = true
	return c, nil
}

// lineEdits returns the edits from one text to another, one for each line where
// the lines correspond.
func lineEdits(before, after string) (edits []udiff.Edit) {
	for _, hunk := range udiff.Lines(before, after) {
		old, now := slices.Collect(strings.Lines(before[hunk.Start:hunk.End])), slices.Collect(strings.Lines(hunk.New))
		if !slices.EqualFunc(old, now, func(a, b string) bool { return Squeeze(a) == Squeeze(b) }) {
			edits = append(edits, hunk)
			continue
		}
		for i, line := range old {
			edits = append(edits, udiff.Edit{Start: hunk.Start, End: hunk.Start + len(line) - 1, New: strings.TrimSuffix(now[i], "\n")})
			if !strings.HasSuffix(line, "\n") {
				edits[len(edits)-1].End++
			}
			hunk.Start += len(line)
		}
	}
	return edits
}
