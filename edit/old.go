package edit

import (
	"slices"
	"strconv"
	"strings"
)

// replaceOld puts text in the place of old, which must occur once in a span.
// what names that span for the caller.
func (p *page) replaceOld(within span, old, text, what string) (*change, error) {
	at, err := p.findOnce(within, old, what)
	if err != nil {
		return nil, err
	}
	if p.says(at, text) {
		return p.unchanged(at, -1), nil
	}
	if p.Language == nil || text == "" || !strings.Contains(text, "\n") && indentOf(text) == "" {
		return p.change(p.rewrite(at, text)), nil
	}
	sketch := p.sketch(at, text)
	if at.Start != p.lineStart(at.Start) { // white space in mid-line is not indentation
		sketch.lines[0].indent = indentOf(text)
	}
	asSent := p.change(p.rewrite(at, sketch.asSent()))
	indent := p.indentAt(at.Start)
	if strings.Contains(old, "\n") || indentOf(old) != "" || !sketch.isAtColumnZero(indent) {
		return asSent, nil
	}
	moved := p.change(p.rewrite(at, sketch.shifted("", indent)))
	moved.notes = []string{indentedNote}
	return firstSound(moved, asSent), nil
}

// isAtColumnZero reports whether text for the middle of an indented line was
// written as if that line had no indentation. Text that closes a block, or goes
// on to declare a function of its own, leaves the block on purpose.
func (s *sketch) isAtColumnZero(indent string) bool {
	least, level, found := s.outermost()
	if indent == "" || s.lines[0].indent != "" || !found || s.lines[len(s.lines)-1].rest == "" {
		return false
	}
	if slices.ContainsFunc(s.lines, func(l line) bool { return l.depth < 0 }) {
		return false
	}
	if !level {
		return len(least) < len(indent) || least == indent && s.codeAt(s.prevCode(s.lineEnd(s.text.Start))) == ':'
	}
	leaves := slices.ContainsFunc(s.lines[1:], func(l line) bool { return l.indent == "" && !l.frozen && s.blockAt(l.at) })
	return least == "" && (!leaves || s.blockAt(s.text.Start))
}

// findOnce returns where old is in a span, whatever the line endings there.
func (p *page) findOnce(within span, old, what string) (span, error) {
	text, offsets := p.readable(within)
	found := occurrences(text, old)
	switch {
	case len(found) == 1:
		return span{Start: offsets[found[0]], End: offsets[found[0]+len(old)]}, nil
	case len(found) > 1:
		var lines []string
		for _, at := range found[:min(len(found), 8)] {
			lines = append(lines, strconv.Itoa(p.lineAt(offsets[at])))
		}
		return span{}, refuse("old occurs %d times in %s (line %s); it must occur once", len(found), what, strings.Join(slices.Compact(lines), ", "))
	case !isBlank(old) && strings.Contains(squeeze(text), squeeze(old)):
		return span{}, refuse("old is not in %s, though text that differs only in white space is", what)
	}
	return span{}, refuse("old is not in %s", what)
}

// readable returns a span as a caller reads it, in UTF-8 with LF, and the
// stored offset of each of its bytes and of its end.
func (p *page) readable(s span) (string, []int) {
	stored := p.bytes(s)
	var text strings.Builder
	offsets := make([]int, 0, len(stored)+1)
	for at := 0; at < len(stored); {
		char, size := p.format.DecodeChar(stored[at:])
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
