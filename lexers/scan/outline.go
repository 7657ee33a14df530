package scan

import (
	"slices"
	"strings"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// An Outline collects the symbols of a format that is not cut into tokens: one
// that a library parses, or that is read line by line. See [Language.Parse].
//
// Symbols are opened in source order, and whatever is opened before a symbol is
// closed becomes its child. The outline works out names, parents and lines, and
// cuts spans so that they nest.
type Outline struct {
	Src string
	// File takes imports and exports directly.
	File facts.File
	// Detail takes references and strings directly. Only a deep scan keeps it.
	Detail facts.Detail
	Deep   bool

	lines *textfile.Lines
	open  []int // the symbols that are not closed, the outermost first
}

// mostSymbols bounds the memory that a file of nothing but short keys takes.
const mostSymbols = 200_000

// Start returns the offset of the text, which is past a byte order mark.
func (o *Outline) Start() int { return textfile.LineStart(o.Src, 0) }

// Line returns the line that holds the byte at offset.
func (o *Outline) Line(offset int) int { return o.lines.At(offset) }

// Open begins a symbol at start, or at the comments directly above it. Its name
// is one part, whatever it holds. The result is valid until the next Open; its
// signature is its first line unless HeadEnd or Summary is set.
func (o *Outline) Open(kind facts.Kind, name string, start int) *facts.Symbol {
	if len(o.open) > MaxDepth || len(o.File.Symbols) == mostSymbols {
		o.GiveUp(start)
	}
	if len(o.File.Symbols) == cap(o.File.Symbols) { // append would grow it by a quarter
		o.File.Symbols = slices.Grow(o.File.Symbols, max(len(o.File.Symbols), o.lines.Count()/2, 8))
	}
	o.File.Symbols = append(o.File.Symbols, facts.Symbol{
		Kind: kind, Flags: facts.Exported, Parent: -1,
		Span: facts.Span{Start: o.docStart(start), End: len(o.Src)}, Decorators: start, Head: start, NameAt: start,
	})
	s, owner := &o.File.Symbols[len(o.File.Symbols)-1], o.Innermost()
	if owner != nil {
		if s.Parent = o.open[len(o.open)-1]; len(owner.Name) >= longestOwner {
			owner = nil
		}
	}
	s.NameAs(owner, name)
	o.open = append(o.open, len(o.File.Symbols)-1)
	return s
}

// Innermost returns the latest symbol that is still open, or nil.
func (o *Outline) Innermost() *facts.Symbol {
	if len(o.open) == 0 {
		return nil
	}
	return &o.File.Symbols[o.open[len(o.open)-1]]
}

// Depth is the number of open symbols.
func (o *Outline) Depth() int { return len(o.open) }

// GiveUp ends the scan of a file that is too deep or too large. It does not return.
func (o *Outline) GiveUp(offset int) { panic(tooComplex{offset}) }

// Close ends the innermost symbol at end, less the blanks before that.
func (o *Outline) Close(end int) {
	s := o.Innermost()
	s.End = s.Head + len(strings.TrimRight(o.Src[s.Head:max(end, s.Head)], " \t\r\n"))
	o.open = o.open[:len(o.open)-1]
}

// Comment notes a comment. Those directly above a symbol are part of it.
func (o *Outline) Comment(start, end int) {
	o.Detail.Comments = append(o.Detail.Comments, facts.Span{Start: start, End: end})
}

// Problem notes that the source is broken at offset. The first one is kept.
func (o *Outline) Problem(offset int, message string) {
	if o.File.Problem == nil {
		o.File.Problem = &facts.Problem{Line: o.Line(offset), Message: message}
	}
}

// docStart returns the start of the comments directly above offset, or offset.
func (o *Outline) docStart(offset int) int {
	const longestGap = 200
	for _, comment := range slices.Backward(o.Detail.Comments) {
		if comment.End > offset || offset-comment.End > longestGap {
			break
		}
		gap := o.Src[comment.End:offset]
		if strings.TrimSpace(gap) != "" || strings.Count(gap, "\n") != 1 {
			break
		}
		// One that is indented otherwise belongs to what is above, or is a line put out of use.
		if _, indent, _ := strings.Cut(gap, "\n"); indent != o.Src[o.lines.Start(o.Line(comment.Start)):comment.Start] {
			break
		}
		offset = comment.Start
	}
	return offset
}

// parse is the scan of a language that has a Parse.
func (l *Language) parse(src string, deep bool) *facts.File {
	o := &Outline{Src: src, Deep: deep, lines: textfile.NewLines(src)}
	if o.lines.Count() == 1 && strings.Contains(strings.TrimSpace(src), "\r") {
		o.Problem(0, "its lines end in CR alone")
	}
	guard(func() { l.Parse(o) }, func(at int, message string) {
		o.File.Problem = nil
		o.Problem(at, message)
	})
	for len(o.open) > 0 {
		o.Close(len(src))
	}
	for i := range o.File.Symbols {
		o.settle(i)
	}
	file := o.File
	if file.Language = l.Name; deep {
		file.Detail = new(o.Detail)
	}
	return &file
}

// settle cuts symbol i to lie inside its parent, and gives it its lines.
func (o *Outline) settle(i int) {
	const longestHead = 240
	s, around := &o.File.Symbols[i], facts.Span{End: len(o.Src)}
	if s.Parent >= 0 {
		around.End = o.File.Symbols[s.Parent].End
	}
	if i > 0 {
		around.Start = o.File.Symbols[i-1].Start
	}
	s.Start = max(min(s.Start, around.End-1), around.Start)
	s.End = min(max(s.End, s.Start+1), around.End)
	inside := func(offset int) int { return max(min(offset, s.End-1), s.Start) }
	s.Decorators, s.Head, s.NameAt = inside(s.Decorators), inside(s.Head), inside(s.NameAt)
	if s.HeadEnd <= s.Head {
		line, _, _ := strings.Cut(o.Src[s.Head:min(s.End, s.Head+longestHead)], "\n")
		s.HeadEnd = s.Head + len(strings.TrimRight(line, " \t\r"))
	}
	if s.HeadEnd = min(s.HeadEnd, s.End); !s.Contains(s.Body) {
		s.Body = facts.Span{}
	}
	s.Line, s.StartLine, s.EndLine = o.Line(s.NameAt), o.Line(s.Start), o.Line(s.End-1)
}
