package rewrite

import (
	"slices"
	"sort"
	"strings"
	"weak"

	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

type span = facts.Span

// A Document is one state of a file: its bytes and what a scan says about them.
// It never changes; an edit gives another.
type Document struct {
	*index.Source
	// Format is that of the file on disk.
	Format textfile.Format
	// masked is weak, since a batch may hold the documents of a thousand files.
	masked weak.Pointer[string]
	// parsed has what [Document.ParseImports] gave, since each answer takes a scan of the file.
	parsed map[string][]facts.Import
}

// NewDocument returns the document of a file as it is stored.
func NewDocument(source *index.Source) *Document {
	return &Document{Source: source, Format: textfile.Detect(source.Text)}
}

// WithText returns the document that this one would be with other text.
func (d *Document) WithText(text string) *Document {
	return &Document{Source: d.Source.WithText(text), Format: d.Format}
}

// Conventions are those of the file's language, or the plain ones.
func (d *Document) Conventions() *convention.Conventions {
	if d.Language == nil {
		return &convention.Conventions{}
	}
	return &d.Language.Conventions
}

// Symbols are the declarations, in source order.
func (d *Document) Symbols() []facts.Symbol { return d.Deep().Symbols }

// Symbol returns declaration i.
func (d *Document) Symbol(i int) *facts.Symbol { return &d.Deep().Symbols[i] }

// Problem is where the text does not scan, or nil.
func (d *Document) Problem() *facts.Problem { return d.Deep().Problem }

// Bytes returns a span as it is stored.
func (d *Document) Bytes(s span) string { return d.Text[s.Start:s.End] }

// Code is the text with comments turned into spaces and strings into quotes,
// so that every comma and semicolon in it counts. Offsets stay the same.
func (d *Document) Code() string {
	if masked := d.masked.Value(); masked != nil {
		return *masked
	}
	code, detail := []byte(d.Text), d.Deep().Detail
	mask(code, detail.Comments, ' ')
	mask(code, detail.Strings, '"')
	mask(code, []span{{End: textfile.LineStart(d.Text, 0)}}, ' ')
	masked := string(code)
	d.masked = weak.Make(&masked)
	return masked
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

// CodeAt returns the byte of code at an offset, or 0 outside the text.
func (d *Document) CodeAt(at int) byte {
	if at < 0 || at >= len(d.Text) {
		return 0
	}
	return d.Code()[at]
}

// NextCode returns the offset of the first byte of code from at on, or the
// length of the text.
func (d *Document) NextCode(at int) int {
	return len(d.Text) - len(strings.TrimLeft(d.Code()[at:], blanks))
}

// PrevCode returns the offset of the last byte of code before at, or -1.
func (d *Document) PrevCode(at int) int { return len(strings.TrimRight(d.Code()[:at], blanks)) - 1 }

// NextText is NextCode for code and comments alike.
func (d *Document) NextText(at int) int {
	return len(d.Text) - len(strings.TrimLeft(d.Text[at:], blanks))
}

// holdsOnly reports whether a span has no code but some of these signs.
func (d *Document) holdsOnly(signs string, start, end int) bool {
	return start >= end || strings.Trim(d.Code()[start:end], blanks+signs) == ""
}

// textEnd returns where the code or comment before at ends.
func (d *Document) textEnd(at int) int {
	return max(len(strings.TrimRight(d.Text[:at], blanks)), d.LineStart(0))
}

// InString reports whether a byte is literal text.
func (d *Document) InString(at int) bool { return d.StringAt(at) != span{} }

// StringAt returns the literal text that holds an offset, or the zero span.
func (d *Document) StringAt(at int) span { return spanAt(d.Deep().Detail.Strings, at) }

// InComment reports whether a byte is part of a comment.
func (d *Document) InComment(at int) bool { return spanAt(d.Deep().Detail.Comments, at) != span{} }

// spanAt returns the one of some sorted spans that holds an offset, if any.
func spanAt(spans []span, at int) span {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at })
	if i < len(spans) && spans[i].Holds(at) {
		return spans[i]
	}
	return span{}
}

// LineStart returns the start of the line that holds an offset.
func (d *Document) LineStart(at int) int { return textfile.LineStart(d.Text, at) }

// LineEnd returns the offset of that line's ending.
func (d *Document) LineEnd(at int) int { return textfile.LineEnd(d.Text, at) }

// NextLine returns the start of the line below it.
func (d *Document) NextLine(at int) int { return textfile.NextLine(d.Text, at) }

// LineAt returns its number.
func (d *Document) LineAt(at int) int { return textfile.LineAt(d.Text, at) }

// IndentAt returns its indentation.
func (d *Document) IndentAt(at int) string { return textfile.Indent(d.Text, at) }

// endsBlock reports whether a block ends at an offset, by a bracket or by a word.
func (d *Document) endsBlock(at int) bool {
	if i := d.Deep().Enclosing(at); i >= 0 && hasBody(d.Symbol(i)) && d.Symbol(i).Body.End <= at {
		return true
	}
	return d.isCloser(at)
}

func hasBody(symbol *facts.Symbol) bool { return symbol.Body.Start > 0 }

// hasPrefix reports whether a keyword, a modifier or a type comes before the name.
func hasPrefix(symbol *facts.Symbol) bool { return symbol.Head != symbol.NameAt }

// StartsLine reports whether only indentation precedes an offset on its line.
func (d *Document) StartsLine(at int) bool { return at <= d.LineStart(at)+len(d.IndentAt(at)) }

// WholeLines widens a span to its lines, without the last line's ending.
func (d *Document) WholeLines(s span) span {
	return span{Start: d.LineStart(s.Start), End: d.LineEnd(s.End)}
}

// newlineAt returns the ending of the line that holds an offset. In a file
// that mixes endings, new lines follow their neighbour.
func (d *Document) newlineAt(at int) string {
	if ending := d.Text[d.LineEnd(at):d.NextLine(at)]; ending != "" {
		return ending
	}
	return d.Format.Newline
}

// symbolNamedAt returns the index of the symbol whose name is at an offset, or
// -1. Of several, it prefers the one of this kind.
func (d *Document) symbolNamedAt(at int, kind facts.Kind) int {
	symbols, found := d.Symbols(), -1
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

// DeclaredIn returns the outermost symbols whose names lie in a span.
func (d *Document) DeclaredIn(s span) []int {
	var found []int
	for i := range d.Symbols() {
		symbol := d.Symbol(i)
		if !s.Holds(symbol.NameAt) {
			continue
		}
		if symbol.Parent < 0 || !s.Holds(d.Symbol(symbol.Parent).NameAt) {
			found = append(found, i)
		}
	}
	return found
}

// CountNamed counts the definitions of a name, those of fields and of methods apart.
func (d *Document) CountNamed(name string, kind facts.Kind) int {
	count := 0
	for i := range d.Symbols() {
		symbol := d.Symbol(i)
		sameSide := (symbol.Kind == facts.Field) == (kind == facts.Field)
		if symbol.Name == name && sameSide && !symbol.Has(Repeatable) {
			count++
		}
	}
	return count
}

// Repeatable marks the declarations that may share a name with its definition.
const Repeatable = facts.Prototype | facts.Reopens | facts.Accessor

// Decorators splits a symbol's decorators or attributes.
func (d *Document) Decorators(symbol *facts.Symbol) []string {
	var all []string
	for start := d.NextCode(symbol.Decorators); start < symbol.Head; {
		end := start
		for end < symbol.Head && !strings.ContainsRune(blanks, rune(d.CodeAt(end))) {
			if group := d.Deep().Detail.GroupOpening(end); group != nil {
				end = max(end, min(group.End, symbol.Head)-1)
			}
			end++
		}
		all = append(all, d.Text[start:end])
		start = d.NextCode(end)
	}
	return all
}

// HasDocstring reports whether a symbol's body opens with its documentation.
func (d *Document) HasDocstring(symbol *facts.Symbol) bool {
	startsWithOne := d.Conventions().StartsWithDocstring
	return startsWithOne != nil && isBlock(symbol) && startsWithOne(d.Code()[d.NextCode(symbol.Body.Start):])
}

// children returns the symbols directly inside parent, which is -1 for the file.
func (d *Document) children(parent int) []int {
	var found []int
	for i := range d.Symbols() {
		if d.Symbol(i).Parent == parent {
			found = append(found, i)
		}
	}
	return found
}

// members returns the children in a symbol's body, without the fields that its
// head declares.
func (d *Document) members(i int) []int {
	return slices.DeleteFunc(d.children(i), func(j int) bool { return !d.Symbol(i).Body.Holds(d.Symbol(j).NameAt) })
}

// isInside reports whether symbol i is outer or one of its descendants.
func (d *Document) isInside(i, outer int) bool {
	for i >= 0 && i != outer {
		i = d.Symbol(i).Parent
	}
	return i == outer
}

// emptyBlock is the statement that a block needs when it has no other, or "".
func (d *Document) emptyBlock() string {
	if d.Language == nil {
		return ""
	}
	return d.Language.EmptyBlock
}

// whole is all of the text but a byte order mark.
func (d *Document) whole() span { return span{Start: d.LineStart(0), End: len(d.Text)} }

// KnownWords returns the offsets at which the scan knows what a name is.
func (d *Document) KnownWords(name string) map[int]bool {
	known, file := map[int]bool{}, d.Deep()
	// A name may start with a sigil, as #a and @a do, and is then another name.
	know := func(at int) { known[at], known[at+1] = true, true }
	for _, symbol := range file.Symbols {
		know(symbol.NameAt)
	}
	for _, ref := range file.Detail.Refs {
		know(ref.At)
	}
	for _, local := range file.Detail.Locals {
		know(local.At)
	}
	for _, imp := range file.Imports {
		for _, at := range Occurrences(d.Bytes(imp.Statement), name) {
			known[imp.Statement.Start+at] = true
		}
	}
	return known
}

// Directives returns the lines of a symbol's comment that a tool obeys.
func (d *Document) Directives(symbol *facts.Symbol) (lines []string) {
	for line := range strings.Lines(d.Text[symbol.Start:symbol.Decorators]) {
		if d.Conventions().Directives.In(line) != "" {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}
