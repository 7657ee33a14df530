package rewrite

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// A fragment is new text scanned roughly where it will go, before it is indented.
type fragment struct {
	*Document
	text  span
	lines []line
}

// A line is one line of a fragment.
type line struct {
	indent, rest string
	// code is rest without comments and the content of strings.
	code string
	// at is the offset of rest in the fragment's document.
	at int
	// depth counts the text's brackets that are open after any leading closers.
	depth int
	// inString and inComment tell where the line starts.
	inString, inComment bool
}

// fragment scans text in the place of a span, or on lines of its own if the span
// is empty.
func (d *Document) fragment(at span, text string) *fragment {
	apart := ""
	if at.Empty() {
		apart = "\n"
	}
	f := &fragment{Document: d.WithText(d.Text[:at.Start] + apart + text + apart + d.Text[at.End:])}
	f.text = span{Start: at.Start + len(apart), End: at.Start + len(apart) + len(text)}
	start := f.text.Start
	for raw := range strings.SplitSeq(text, "\n") {
		f.lines = append(f.lines, f.lineFrom(start, raw))
		start += len(raw) + 1
	}
	// Lines that already stray from the file's style may go on doing so.
	style, local := d.indentStyle(), d.indentStyleOf(at)
	keepsToStyle := local.pure && local.tabs() == style.tabs()
	if local.unit == "" || keepsToStyle {
		f.adoptIndentation(style)
	}
	return f
}

// lineFrom describes the line raw, which starts at an offset.
func (f *fragment) lineFrom(start int, raw string) line {
	indent, end := indentOf(raw), start+len(raw)
	l := line{indent: indent, rest: raw[len(indent):], at: start + len(indent), code: strings.TrimSpace(f.Code()[start:end])}
	if start == f.LineStart(start) {
		l.inString, l.inComment = f.InString(start-1), f.InComment(start-1)
		if l.inString && f.inDocstring(start-1) {
			l.inString, l.inComment = false, true
		}
	}
	pastClosers := min(f.NextCode(start), end)
	for pastClosers < end && f.isCloser(pastClosers) {
		pastClosers++
	}
	l.depth = f.depthAt(pastClosers) - f.depthAt(f.text.Start)
	return l
}

// fragmentAt scans text on lines of its own at an offset.
func (d *Document) fragmentAt(at int, text string) *fragment {
	return d.fragment(span{Start: at, End: at}, text)
}

// adoptIndentation turns spaces into tabs, or tabs into spaces, if the file
// uses only the other.
func (f *fragment) adoptIndentation(style indentStyle) {
	var indents []string
	for _, l := range f.lines {
		if !l.inString && !l.inComment && l.rest != "" {
			indents = append(indents, l.indent)
		}
	}
	own := styleOf(indents)
	if !style.pure || own.unit == "" || own.tabs() == style.tabs() {
		return
	}
	for i := range f.lines {
		if l := &f.lines[i]; !l.inString {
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
func (f *fragment) shifted(margin, indent string) string {
	var text strings.Builder
	text.WriteString(f.lines[0].rest)
	for _, l := range f.lines[1:] {
		lead := l.indent
		if inner, ok := strings.CutPrefix(lead, margin); ok && !l.inString && margin != indent {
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
func (f *fragment) asSent() string { return f.lines[0].indent + f.shifted("", "") }

// readings returns the text as it would stand after indent, likeliest first.
//
// Callers send text at column 0, at its real indentation, or with only the
// first line unindented. The last two look like the first on the first line,
// so the later lines have to tell which margin the text was written for.
func (f *fragment) readings(indent string) []string {
	margins := []string{f.lines[0].indent}
	if margins[0] == "" {
		margins = f.margins(indent)
	}
	var texts []string
	for _, margin := range margins {
		if text := f.shifted(margin, indent); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// margins returns the indentations that the unindented first line may stand for.
func (f *fragment) margins(indent string) []string {
	least, level, found := f.outermost()
	reaches := strings.HasPrefix(least, indent)
	if level {
		if !reaches || f.isOneBlock() {
			return []string{least, "", indent}
		}
		return []string{indent, least, ""}
	}
	// Inner lines at the very indentation of the place were written for column 0.
	onlyReaches := found && least == indent
	if reaches && !onlyReaches {
		return []string{indent, least, ""}
	}
	return []string{"", indent}
}

// isOneBlock reports whether the first line of code ends in a bracket that the
// last line closes. Other closers may be aligned with anything.
func (f *fragment) isOneBlock() bool {
	first := f.NextCode(f.text.Start)
	last := f.lines[len(f.lines)-1].code
	return f.CodeAt(f.PrevCode(f.LineEnd(first))) == '{' && strings.HasPrefix(last, "}")
}

// outermost returns the least indentation of the lines after the first, and
// whether those lines are level with the first or lie inside what it opens.
// found is false if they hold no code.
func (f *fragment) outermost() (least string, level, found bool) {
	later := slices.DeleteFunc(slices.Clone(f.lines[1:]), func(l line) bool { return l.inString || l.rest == "" })
	code := slices.DeleteFunc(slices.Clone(later), func(l line) bool { return l.code == "" || l.inComment })
	outer := slices.DeleteFunc(slices.Clone(code), func(l line) bool { return l.depth > 0 })
	switch {
	case len(code) == 0:
		return leastIndent(later), false, false
	case len(outer) == 0:
		return leastIndent(code), false, true
	case f.lines[0].code == "":
		return outer[0].indent, true, true
	}
	least = leastIndent(outer)
	if outer[0].indent != least {
		return least, true, true // they come back out from something deeper
	}
	if f.CodeAt(f.PrevCode(outer[0].at)) == ':' {
		return least, false, true
	}
	return least, slices.ContainsFunc(outer, func(l line) bool { return l.indent == least && f.standsAlone(l) }), true
}

func leastIndent(lines []line) string {
	if len(lines) == 0 {
		return ""
	}
	return slices.MinFunc(lines, func(a, b line) int { return len(a.indent) - len(b.indent) }).indent
}

// standsAlone reports whether a line starts or closes something, as opposed to
// continuing the line before it.
func (f *fragment) standsAlone(l line) bool {
	if _, isStatement := slices.BinarySearch(f.Deep().Detail.Statements, l.at); isStatement || f.endsBlock(l.at) || l.code[0] == '{' {
		return true
	}
	if previous := f.CodeAt(f.PrevCode(l.at)); previous == ';' || previous == '}' {
		return true
	}
	return slices.ContainsFunc(f.Symbols(), func(symbol facts.Symbol) bool { return symbol.Start <= l.at && l.at <= symbol.NameAt })
}

// blockAt reports whether a function or a type starts at an offset.
func (f *fragment) blockAt(at int) bool {
	return slices.ContainsFunc(f.Symbols(), func(symbol facts.Symbol) bool {
		return isBlock(&symbol) && symbol.Start <= at && at <= symbol.Head
	})
}

// hasCode reports whether the text is more than comments.
func (f *fragment) hasCode() bool { return f.NextCode(f.text.Start) < f.text.End }

// cutComment splits a reading of the text before the comment on its last line.
func (f *fragment) cutComment(text string) (code, comment string) {
	if !f.hasCode() {
		return text, ""
	}
	comment = f.Text[f.PrevCode(f.text.End)+1 : f.text.End]
	if code, ok := strings.CutSuffix(text, comment); ok {
		return code, comment
	}
	return text, ""
}

// inDocstring reports whether a byte is part of one. Its indentation is layout, as
// a comment's is, and no part of its meaning.
func (f *fragment) inDocstring(at int) bool {
	i := f.Deep().Enclosing(at)
	if i < 0 || !f.HasDocstring(f.Symbol(i)) {
		return false
	}
	start := f.NextCode(f.Symbol(i).Body.Start)
	return f.StringAt(at).Start <= start+strings.IndexByte(f.Code()[start:], '"')
}
