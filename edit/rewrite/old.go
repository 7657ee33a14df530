package rewrite

import (
	"slices"
	"strconv"
	"strings"
)

// ReplaceOld puts text in the place of old, which must occur once in a span.
// what names that span for the caller.
func (d *Document) ReplaceOld(within span, old, text, what string) (*Change, error) {
	at, err := d.findOnce(within, old, what)
	if err != nil {
		return nil, err
	}
	if d.readsAs(at, text) {
		return d.Unchanged(at, -1), nil
	}
	if d.Language == nil || !hasIndentation(text) {
		return d.Apply(d.rewrite(at, text)), nil
	}
	fragment := d.fragment(at, text)
	if at.Start != d.LineStart(at.Start) { // white space in mid-line is not indentation
		fragment.lines[0].indent = indentOf(text)
	}
	asSent := d.Apply(d.rewrite(at, fragment.asSent()))
	indent := d.IndentAt(at.Start)
	if hasIndentation(old) || !fragment.isAtColumnZero(indent) {
		return asSent, nil
	}
	moved := d.Apply(d.rewrite(at, fragment.shifted("", indent)))
	moved.Notes = []string{indentedNote}
	return firstValid(moved, asSent), nil
}

// hasIndentation reports whether text says anything of how lines are indented.
func hasIndentation(text string) bool { return strings.Contains(text, "\n") || indentOf(text) != "" }

// isAtColumnZero reports whether text for the middle of an indented line was
// Written as if that line had no indentation. Text that closes a block, or goes
// on to declare a function of its own, leaves the block on purpose.
func (f *fragment) isAtColumnZero(indent string) bool {
	least, level, found := f.outermost()
	if indent == "" || f.lines[0].indent != "" || !found || f.lines[len(f.lines)-1].rest == "" {
		return false
	}
	if slices.ContainsFunc(f.lines, func(l line) bool { return l.depth < 0 }) {
		return false
	}
	if !level {
		bodyIsLevelWithHead := least == indent && f.CodeAt(f.PrevCode(f.LineEnd(f.text.Start))) == ':'
		return len(least) < len(indent) || bodyIsLevelWithHead
	}
	declaresBlock := func(l line) bool { return l.indent == "" && !l.inString && f.blockAt(l.at) }
	leavesBlock := slices.ContainsFunc(f.lines[1:], declaresBlock) && !f.blockAt(f.text.Start)
	return least == "" && !leavesBlock
}

// findOnce returns where old is in a span, whatever the line endings there.
func (d *Document) findOnce(within span, old, what string) (span, error) {
	text, offsets := d.readable(within)
	found := Occurrences(text, old)
	switch {
	case len(found) == 1:
		return span{Start: offsets[found[0]], End: offsets[found[0]+len(old)]}, nil
	case len(found) > 1:
		var lines []string
		for _, at := range found[:min(len(found), 8)] {
			lines = append(lines, strconv.Itoa(d.LineAt(offsets[at])))
		}
		return span{}, refuse("old occurs %d times in %s (line %s); it must occur once", len(found), what, strings.Join(slices.Compact(lines), ", "))
	case !IsBlank(old) && strings.Contains(Squeeze(text), Squeeze(old)):
		return span{}, refuse("old is not in %s, though text that differs only in white space is", what)
	}
	return span{}, refuse("old is not in %s", what)
}

// readable returns a span as a caller reads it, in UTF-8 with LF, and the
// stored offset of each of its bytes and of its end.
func (d *Document) readable(s span) (string, []int) {
	stored := d.Bytes(s)
	var text strings.Builder
	offsets := make([]int, 0, len(stored)+1)
	for at := 0; at < len(stored); {
		char, size := d.Format.DecodeChar(stored[at:])
		if strings.HasPrefix(stored[at:], "\r\n") {
			char, size = '\n', 2
		}
		text.WriteRune(char)
		for len(offsets) < text.Len() {
			offsets = append(offsets, s.Start+at)
		}
		at += size
	}
	return text.String(), append(offsets, s.End)
}
