package edit

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// A sketch is new text scanned roughly where it will go, before it is indented.
type sketch struct {
	*page
	text  span
	lines []line
}

// A line is one line of a sketch.
type line struct {
	indent, rest string
	// code is rest without comments and the content of strings.
	code string
	// at is the offset of rest in the sketch's page.
	at int
	// depth counts the text's brackets that are open after any leading closers.
	depth int
	// frozen marks a line that starts inside a string, and continued one that
	// starts inside a comment.
	frozen, continued bool
}

// sketch scans text in the place of a span, or on lines of its own if the span
// is empty.
func (p *page) sketch(at span, text string) *sketch {
	apart := ""
	if at.Empty() {
		apart = "\n"
	}
	s := &sketch{page: p.holding(p.Text[:at.Start] + apart + text + apart + p.Text[at.End:])}
	s.text = span{Start: at.Start + len(apart), End: at.Start + len(apart) + len(text)}
	start, depth := s.text.Start, 0
	for raw := range strings.SplitSeq(text, "\n") {
		indent := indentOf(raw)
		l := line{
			indent: indent, rest: raw[len(indent):], at: start + len(indent), depth: depth,
			code: strings.TrimSpace(s.code()[start : start+len(raw)]),
		}
		if start == s.lineStart(start) {
			l.frozen, l.continued = s.inString(start-1), s.inComment(start-1)
		}
		l.depth -= len(l.code) - len(strings.TrimLeft(l.code, ")]}"))
		for i := range len(l.code) {
			depth += nesting(l.code[i])
		}
		s.lines = append(s.lines, l)
		start += len(raw) + 1
	}
	// Lines that already stray from the file's style may go on doing so.
	if style, local := p.indentStyle(), p.indentStyleOf(at); local.unit == "" || local.pure && local.tabs() == style.tabs() {
		s.adoptIndentation(style)
	}
	return s
}

// sketchAt scans text on lines of its own at an offset.
func (p *page) sketchAt(at int, text string) *sketch { return p.sketch(span{Start: at, End: at}, text) }

// adoptIndentation turns spaces into tabs, or tabs into spaces, if the file
// uses only the other.
func (s *sketch) adoptIndentation(style indentStyle) {
	var indents []string
	for _, l := range s.lines {
		if !l.frozen && !l.continued && l.rest != "" {
			indents = append(indents, l.indent)
		}
	}
	own := styleOf(indents)
	if !style.pure || own.unit == "" || own.tabs() == style.tabs() {
		return
	}
	for i := range s.lines {
		if l := &s.lines[i]; !l.frozen {
			rest := l.indent
			for l.indent = ""; strings.HasPrefix(rest, own.unit); rest = rest[len(own.unit):] {
				l.indent += style.unit
			}
			l.indent += rest
		}
	}
}

// shifted returns the text with margin exchanged for indent on every line but
// the first, which gets no indentation.
func (s *sketch) shifted(margin, indent string) string {
	var text strings.Builder
	text.WriteString(s.lines[0].rest)
	for _, l := range s.lines[1:] {
		lead := l.indent
		if inner, ok := strings.CutPrefix(lead, margin); ok && !l.frozen && margin != indent {
			lead = indent + inner
			if l.rest == "" {
				lead = ""
			}
		}
		text.WriteString("\n" + lead + l.rest)
	}
	return text.String()
}

// asSent returns the text with every line where the caller put it.
func (s *sketch) asSent() string { return s.lines[0].indent + s.shifted("", "") }

// readings returns the text as it would stand after indent, likeliest first.
//
// Callers send text at column 0, at its real indentation, or with only the
// first line unindented. The last two look like the first on the first line,
// so the later lines have to tell which margin the text was written for.
func (s *sketch) readings(indent string) []string {
	margins := []string{s.lines[0].indent}
	if margins[0] == "" {
		margins = s.margins(indent)
	}
	var texts []string
	for _, margin := range margins {
		if text := s.shifted(margin, indent); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// margins returns the indentations that the unindented first line may stand for.
func (s *sketch) margins(indent string) []string {
	least, level, found := s.outermost()
	reaches := strings.HasPrefix(least, indent)
	switch {
	case level && (!reaches || s.isOneBlock()):
		return []string{least, "", indent}
	case reaches && (level || least != indent || !found):
		return []string{indent, least, ""}
	}
	return []string{"", indent}
}

// isOneBlock reports whether the first line of code ends in a bracket that the
// last line closes. Other closers may be aligned with anything.
func (s *sketch) isOneBlock() bool {
	first := s.nextCode(s.text.Start)
	last := s.lines[len(s.lines)-1].code
	return s.codeAt(s.prevCode(s.lineEnd(first))) == '{' && strings.HasPrefix(last, "}")
}

// outermost returns the least indentation of the lines after the first, and
// whether those lines are level with the first or lie inside what it opens.
// found is false if they hold no code.
func (s *sketch) outermost() (least string, level, found bool) {
	later := slices.DeleteFunc(slices.Clone(s.lines[1:]), func(l line) bool { return l.frozen || l.rest == "" })
	code := slices.DeleteFunc(slices.Clone(later), func(l line) bool { return l.code == "" || l.continued })
	outer := slices.DeleteFunc(slices.Clone(code), func(l line) bool { return l.depth > 0 })
	switch {
	case len(code) == 0:
		return leastIndent(later), false, false
	case len(outer) == 0:
		return leastIndent(code), false, true
	case s.lines[0].code == "":
		return outer[0].indent, true, true
	}
	least = leastIndent(outer)
	if outer[0].indent != least {
		return least, true, true // they come back out from something deeper
	}
	if s.codeAt(s.prevCode(outer[0].at)) == ':' {
		return least, false, true
	}
	return least, slices.ContainsFunc(outer, func(l line) bool { return l.indent == least && s.standsAlone(l) }), true
}

func leastIndent(lines []line) string {
	if len(lines) == 0 {
		return ""
	}
	return slices.MinFunc(lines, func(a, b line) int { return len(a.indent) - len(b.indent) }).indent
}

// standsAlone reports whether a line starts or closes something, as opposed to
// continuing the line before it.
func (s *sketch) standsAlone(l line) bool {
	if _, ok := slices.BinarySearch(s.Deep().Detail.Statements, l.at); ok || s.closesAt(l.at) || l.code[0] == '{' {
		return true
	}
	if previous := s.codeAt(s.prevCode(l.at)); previous == ';' || previous == '}' {
		return true
	}
	return slices.ContainsFunc(s.symbols(), func(symbol facts.Symbol) bool { return symbol.Start <= l.at && l.at <= symbol.NameAt })
}

// blockAt reports whether a function or a type starts at an offset.
func (s *sketch) blockAt(at int) bool {
	return slices.ContainsFunc(s.symbols(), func(symbol facts.Symbol) bool {
		return isBlock(&symbol) && symbol.Start <= at && at <= symbol.Head
	})
}

// hasCode reports whether the text is more than comments.
func (s *sketch) hasCode() bool { return s.nextCode(s.text.Start) < s.text.End }

// cutComment splits a reading of the text before the comment on its last line.
func (s *sketch) cutComment(text string) (code, comment string) {
	if !s.hasCode() {
		return text, ""
	}
	comment = s.Text[s.prevCode(s.text.End)+1 : s.text.End]
	if code, ok := strings.CutSuffix(text, comment); ok {
		return code, comment
	}
	return text, ""
}
