// Package document scans Markdown, MDX and reStructuredText into sections. A
// section is a heading with all that is under it, down to the next heading of its
// level or above, and its Body is what follows the heading.
package document

import (
	"regexp"
	"strings"
	"sync"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// sections nests a document's headings by their levels.
type sections struct {
	*scan.Outline
	levels []int // of the open ones
}

// add begins the section whose heading fills a span and has its title at titleAt.
func (s *sections) add(level int, title string, heading facts.Span, titleAt int) *facts.Symbol {
	s.closeFrom(level, heading.Start)
	s.levels = append(s.levels, level)
	section := s.Open(facts.Section, title, heading.Start)
	section.NameAt, section.Body.Start = titleAt, heading.End
	return section
}

// closeFrom ends the open sections of a level and below it.
func (s *sections) closeFrom(level, end int) {
	for len(s.levels) > 0 && s.levels[len(s.levels)-1] >= level {
		section := s.Innermost()
		s.Close(end)
		section.Body = facts.Span{Start: min(section.Body.Start, section.End), End: section.End}
		s.levels = s.levels[:len(s.levels)-1]
	}
}

// plainTitle returns a title as it is named: on one line, and without the signs of
// code and the addresses of links.
func plainTitle(written string) string {
	title := strings.Join(strings.Fields(strings.ReplaceAll(written, "`", "")), " ")
	if strings.Contains(title, "](") {
		title = image().ReplaceAllString(title, "")
		title = strings.Join(strings.Fields(link().ReplaceAllString(title, "$1")), " ")
	}
	if before, _, hasID := strings.Cut(title, " {#"); hasID && strings.HasSuffix(title, "}") {
		title = before
	}
	if title == "" {
		return `""`
	}
	return title
}

var (
	image = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`!\[[^\[\]]*\]\([^()]*\)`) })
	link  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^\[\]]*)\]\([^()]*\)`) })
)
