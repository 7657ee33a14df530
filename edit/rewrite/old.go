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
	if !d.Language.IsIndexed() || !hasIndentation(text) {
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
	text, offset := d.readable(within)
	found := Occurrences(text, old)
	switch len(found) {
	case 0:
		return span{}, notIn(text, old, what)
	case 1:
		return span{Start: offset(found[0]), End: offset(found[0] + len(old))}, nil
	}
	var lines []string
	for _, at := range found[:min(len(found), 8)] {
		lines = append(lines, strconv.Itoa(d.LineAt(offset(at))))
	}
	return span{}, refuse("old occurs %d times in %s (line %s); it must occur once, or give all", len(found), what, strings.Join(slices.Compact(lines), ", "))
}

func notIn(text, old, what string) error {
	if !IsBlank(old) && strings.Contains(Squeeze(text), Squeeze(old)) {
		return refuse("old is not in %s, though text that differs only in white space is", what)
	}
	return refuse("old is not in %s", what)
}

// readable returns a span as a caller reads it, in UTF-8 with LF, and the stored
// offset for each of its bytes and for its end.
func (d *Document) readable(s span) (text string, offset func(int) int) {
	stored := d.Bytes(s)
	if ToLF(d.Format.Decode(stored)) == stored {
		return stored, func(at int) int { return s.Start + at }
	}
	var decoded strings.Builder
	offsets := make([]int, 0, len(stored)+1)
	for at := 0; at < len(stored); {
		char, size := d.Format.DecodeChar(stored[at:])
		if strings.HasPrefix(stored[at:], "\r\n") {
			char, size = '\n', 2
		}
		decoded.WriteRune(char)
		for len(offsets) < decoded.Len() {
			offsets = append(offsets, s.Start+at)
		}
		at += size
	}
	offsets = append(offsets, s.End)
	return decoded.String(), func(at int) int { return offsets[at] }
}
