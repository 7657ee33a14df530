package document

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Markdown is CommonMark. A heading inside a list or a quotation begins no section.
var Markdown = &scan.Language{
	Name:       "markdown",
	Extensions: []string{".md", ".markdown", ".mdc", ".qmd", ".rmd"},
	Standing:   scan.Content,
	Parse:      markdown(parser.NewCodeBlockParser, parser.NewHTMLBlockParser),
	Content:    &convention.Content{},
}

// MDX is Markdown in which tags and indentation hide no heading.
var MDX = &scan.Language{
	Name:       "mdx",
	Extensions: []string{".mdx"},
	Standing:   scan.Content,
	Parse:      markdown(),
	Content:    &convention.Content{},
}

// markdown returns the scanner of a dialect that has some further kinds of block.
// Only blocks are parsed, and nothing within a line.
func markdown(further ...func() parser.BlockParser) func(*scan.Outline) {
	blocks := sync.OnceValue(func() parser.Parser {
		all := []parser.BlockParser{
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
			parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(),
		}
		for _, block := range further {
			all = append(all, block())
		}
		var ordered []util.PrioritizedValue[parser.BlockParser]
		for i, block := range append(all, parser.NewParagraphParser()) {
			ordered = append(ordered, util.Prioritized(block, i))
		}
		return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(ordered...),
			parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 0)))
	})
	return func(o *scan.Outline) {
		start, s := frontMatterEnd(o.Src, o.Start()), &sections{Outline: o}
		text := bytes.ReplaceAll([]byte(o.Src[start:]), []byte("\r"), []byte(" ")) // the library misreads an empty item before CRLF
		flattenDeepLines(text)
		for node := blocks().Parse(text).FirstChild(); node != nil; node = node.NextSibling() {
			if heading, ok := node.(*ast.Heading); ok {
				s.addHeading(heading, start)
			}
		}
		s.closeFrom(0, len(o.Src))
	}
}

// flattenDeepLines makes plain text of what follows very many signs of lists and
// quotations on one line, since the library's time is the square of their depth.
func flattenDeepLines(text []byte) {
	const mostSigns = 40
	for line := range bytes.Lines(text) {
		signs := line[:len(line)-len(bytes.TrimLeft(line, "> \t-+*.)0123456789"))]
		isRule := len(bytes.Trim(line, "-* \t\r\n")) == 0
		if len(signs) > mostSigns && !isRule {
			line[mostSigns] = 'x'
		}
	}
}

// addHeading adds a heading whose offsets count from base.
func (s *sections) addHeading(heading *ast.Heading, base int) {
	start := base + heading.Pos()
	title := facts.Span{Start: start, End: start}
	if lines := heading.Source(); len(lines) > 0 {
		title = facts.Span{Start: base + lines[0].Start, End: base + lines[len(lines)-1].Stop}
	}
	end := textfile.LineEnd(s.Src, max(start, title.End-1))
	if heading.HeadingKind == ast.HeadingKindSetext {
		start, end = title.Start, textfile.LineEnd(s.Src, textfile.NextLine(s.Src, end))
	}
	name := plainTitle(s.Src[title.Start:title.End])
	s.add(heading.Level, name, facts.Span{Start: start, End: end}, title.Start).Summary = "######"[:heading.Level] + " " + name
}

// frontMatterEnd returns the end of the settings that may open a page, or start.
// They begin with a key, which tells them from a rule above a heading.
func frontMatterEnd(src string, start int) int {
	line := func(at int) string { return strings.TrimRight(src[at:textfile.NextLine(src, at)], " \t\r\n") }
	fence, hasKey := line(start), false
	if fence != "---" && fence != "+++" {
		return start
	}
	for at := textfile.NextLine(src, start); at < len(src); at = textfile.NextLine(src, at) {
		if line(at) == fence && hasKey {
			return textfile.NextLine(src, at)
		} else if line(at) == fence {
			break
		}
		hasKey = hasKey || strings.ContainsAny(line(at), ":=")
	}
	return start
}
