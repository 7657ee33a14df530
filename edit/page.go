package edit

import (
	"slices"
	"sort"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

type span = facts.Span

// A page is one state of a file: its bytes and what a scan says about them.
type page struct {
	*index.Source
	// format is that of the file on disk.
	format textfile.Format
	masked string
}

func newPage(source *index.Source) *page {
	return &page{Source: source, format: textfile.Detect(source.Text)}
}

// holding returns the page that this one would be with other text.
func (p *page) holding(text string) *page {
	return &page{Source: index.NewSource(p.Path, text), format: p.format}
}

func (p *page) symbols() []facts.Symbol { return p.Deep().Symbols }

func (p *page) symbol(i int) *facts.Symbol { return &p.Deep().Symbols[i] }

func (p *page) problem() *facts.Problem { return p.Deep().Problem }

func (p *page) bytes(s span) string { return p.Text[s.Start:s.End] }

// code is the text with comments turned into spaces and strings into quotes,
// so that every bracket and comma in it counts. Offsets stay the same.
func (p *page) code() string {
	if p.masked == "" {
		code := []byte(p.Text)
		mask(code, p.Deep().Detail.Comments, ' ')
		mask(code, p.Deep().Detail.Strings, '"')
		mask(code, []span{{End: textfile.LineStart(p.Text, 0)}}, ' ')
		p.masked = string(code)
	}
	return p.masked
}

func mask(code []byte, spans []span, with byte) {
	for _, s := range spans {
		for at := s.Start; at < s.End; at++ {
			if code[at] != '\n' && code[at] != '\r' {
				code[at] = with
			}
		}
	}
}

// codeAt returns the byte of code at an offset, or 0 outside the text.
func (p *page) codeAt(at int) byte {
	if at < 0 || at >= len(p.Text) {
		return 0
	}
	return p.code()[at]
}

// nextCode returns the offset of the first byte of code from at on, or the
// length of the text.
func (p *page) nextCode(at int) int {
	return len(p.Text) - len(strings.TrimLeft(p.code()[at:], blanks))
}

// prevCode returns the offset of the last byte of code before at, or -1.
func (p *page) prevCode(at int) int { return len(strings.TrimRight(p.code()[:at], blanks)) - 1 }

// nextText is nextCode for code and comments alike.
func (p *page) nextText(at int) int { return len(p.Text) - len(strings.TrimLeft(p.Text[at:], blanks)) }

// textEnd returns where the code or comment before at ends.
func (p *page) textEnd(at int) int {
	return max(len(strings.TrimRight(p.Text[:at], blanks)), p.lineStart(0))
}

func (p *page) inString(at int) bool { return holder(p.Deep().Detail.Strings, at) != span{} }

func (p *page) inComment(at int) bool { return holder(p.Deep().Detail.Comments, at) != span{} }

// holder returns the one of some sorted spans that holds an offset, if any.
func holder(spans []span, at int) span {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at })
	if i < len(spans) && spans[i].Holds(at) {
		return spans[i]
	}
	return span{}
}

func (p *page) lineStart(at int) int { return textfile.LineStart(p.Text, at) }

func (p *page) lineEnd(at int) int { return textfile.LineEnd(p.Text, at) }

func (p *page) nextLine(at int) int { return textfile.NextLine(p.Text, at) }

func (p *page) lineAt(at int) int { return textfile.LineAt(p.Text, at) }

func (p *page) indentAt(at int) string { return textfile.Indent(p.Text, at) }

// startsLine reports whether only indentation precedes an offset on its line.
func (p *page) startsLine(at int) bool { return at <= p.lineStart(at)+len(p.indentAt(at)) }

// wholeLines widens a span to its lines, without the last line's ending.
func (p *page) wholeLines(s span) span {
	return span{Start: p.lineStart(s.Start), End: p.lineEnd(s.End)}
}

// newlineAt returns the ending of the line that holds an offset. In a file
// that mixes endings, new lines follow their neighbour.
func (p *page) newlineAt(at int) string {
	if ending := p.Text[p.lineEnd(at):p.nextLine(at)]; ending != "" {
		return ending
	}
	return p.format.Newline
}

// symbolNamedAt returns the index of the symbol whose name is at an offset, or
// -1. Of several, it prefers the one of this kind.
func (p *page) symbolNamedAt(at int, kind facts.Kind) int {
	symbols, found := p.symbols(), -1
	// A name lies in its own span, so only symbols that start no later can match.
	for i := sort.Search(len(symbols), func(i int) bool { return symbols[i].Start > at }) - 1; i >= 0; i-- {
		if symbols[i].NameAt != at {
			if found >= 0 {
				break
			}
			continue
		}
		if found < 0 || symbols[i].Kind == kind {
			found = i
		}
	}
	return found
}

// closesAt reports whether a block ends at an offset, by a bracket or by a word.
func (p *page) closesAt(at int) bool {
	if i := p.Deep().Enclosing(at); i >= 0 && p.symbol(i).Body.Start > 0 && p.symbol(i).Body.End <= at {
		return true
	}
	return isCloser(p.codeAt(at))
}

// declaredIn returns the outermost symbols whose names lie in a span.
func (p *page) declaredIn(s span) []int {
	var found []int
	for i, symbol := range p.symbols() {
		if s.Holds(symbol.NameAt) && (symbol.Parent < 0 || !s.Holds(p.symbol(symbol.Parent).NameAt)) {
			found = append(found, i)
		}
	}
	return found
}

// children returns the symbols directly inside parent, which is -1 for the file.
func (p *page) children(parent int) []int {
	var found []int
	for i := range p.symbols() {
		if p.symbol(i).Parent == parent {
			found = append(found, i)
		}
	}
	return found
}

// members returns the children in a symbol's body, without the fields that its
// head declares.
func (p *page) members(i int) []int {
	return slices.DeleteFunc(p.children(i), func(j int) bool { return !p.symbol(i).Body.Holds(p.symbol(j).NameAt) })
}

// isInside reports whether symbol i is outer or one of its descendants.
func (p *page) isInside(i, outer int) bool {
	for i >= 0 && i != outer {
		i = p.symbol(i).Parent
	}
	return i == outer
}

// emptyBlock is the statement that a block needs when it has no other, or "".
func (p *page) emptyBlock() string {
	if p.Language == nil {
		return ""
	}
	return p.Language.EmptyBlock
}
