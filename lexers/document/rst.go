package document

import (
	"slices"
	"strings"
	"unicode/utf8"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// RST is reStructuredText. A title's level is the order in which its adornment
// first appears.
var RST = &scan.Language{
	Name:       "rst",
	Extensions: []string{".rst"},
	Standing:   scan.Content,
	Parse:      parseRST,
	Content:    &convention.Content{},
}

// An adornment is how titles of one level are marked.
type adornment struct {
	sign     byte
	overline bool
}

func parseRST(o *scan.Outline) {
	s, lines := &sections{Outline: o}, textfile.NewLines(o.Src)
	line := func(n int) string { return strings.TrimRight(o.Src[lines.Start(n):lines.End(n)], " \t") }
	var seen []adornment
	for n, mayBegin := 1, true; n < lines.Count(); n++ {
		title := n
		if isAdornment(line(n)) && line(n) == line(n+2) {
			title++
		}
		if !mayBegin || !isTitle(line(title), line(title+1), title > n) {
			mayBegin = line(n) == "" || line(n)[0] <= ' ' || strings.HasPrefix(line(n), ".. ")
			continue
		}
		style := adornment{line(title + 1)[0], title > n}
		if !slices.Contains(seen, style) {
			seen = append(seen, style)
		}
		heading, name := facts.Span{Start: lines.Start(n), End: lines.End(title + 1)}, plainTitle(line(title))
		s.add(slices.Index(seen, style), name, heading, lines.Start(title)).Summary = name
		n = title + 1
	}
	s.closeFrom(0, len(o.Src))
}

func isAdornment(line string) bool {
	const signs = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	return line != "" && strings.IndexByte(signs, line[0]) >= 0 && strings.Trim(line, line[:1]) == ""
}

// isTitle reports whether the line below makes text a title. Only one that has a
// line above it too may be indented.
func isTitle(text, below string, hasOverline bool) bool {
	const alwaysEnough = 4 // Docutils takes this many signs, with a warning, under any title
	if text == "" || isAdornment(text) || !isAdornment(below) {
		return false
	}
	isFlush := text[0] > ' ' || hasOverline
	return isFlush && len(below) >= min(utf8.RuneCountInString(text), alwaysEnough)
}
