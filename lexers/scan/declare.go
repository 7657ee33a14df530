package scan

import (
	"slices"
	"sort"
	"strings"

	"code-mcp/lexers/facts"
)

// A Decl is a symbol while it is being read. Whatever is declared before its
// [Decl.Finish] becomes its child.
type Decl struct {
	facts.Symbol
	// Outer is the declaration around this one, or nil.
	Outer *Decl

	p       *Parser
	index   int
	dropped bool
	params  Cursor // the range of its parameters; zero if none was noted
}

// Declare begins a symbol whose first token, decorators included, is at start,
// and whose name is at name.
func (p *Parser) Declare(kind facts.Kind, start, name Cursor) *Decl {
	p.Ignore(name.To(name.After()))
	return p.DeclareAs(kind, start, name.Text(), name.Offset())
}

// longestOwner keeps the names of deep nesting from costing its square.
const longestOwner = 1000

// DeclareTitle is DeclareAs for a name that is one part whatever it holds, as a
// key or a title is.
func (p *Parser) DeclareTitle(kind facts.Kind, start Cursor, title string, at int) *Decl {
	d := p.DeclareAs(kind, start, title, at)
	var owner *facts.Symbol
	if d.Name != title {
		owner = &d.Outer.Symbol
	}
	d.NameAs(owner, title)
	return d
}

// DeclareAs is Declare for a name that is not one token. It stands at offset at.
// Dots in it separate parts.
func (p *Parser) DeclareAs(kind facts.Kind, start Cursor, name string, at int) *Decl {
	if len(p.spare) == 0 {
		p.spare = make([]Decl, min(8+len(p.decls), 256))
	}
	d := &p.spare[0]
	p.spare = p.spare[1:]
	d.p, d.Outer, d.Kind, d.Name, d.NameAt = p, p.open, kind, name, at
	d.Decorators, d.Head, d.End = start.Offset(), start.Offset(), len(p.Src)
	if p.InFunction() {
		d.Flags |= facts.Nested
	}
	if p.open != nil {
		if len(p.open.Name) < longestOwner {
			d.Name, d.InnerDots = p.open.Name+"."+name, p.open.InnerDots
		}
		d.Flags |= p.open.Flags & facts.Test
	}
	p.open, p.decls = d, append(p.decls, d)
	return d
}

// Open returns the innermost declaration that is not finished, or nil.
func (p *Parser) Open() *Decl { return p.open }

// OwnedBy names the symbol after an owner other than the one around it.
func (d *Decl) OwnedBy(owner string) { d.NameAs(&facts.Symbol{Name: owner}, d.ShortName()) }

// Set sets the flags if on is true.
func (d *Decl) Set(flags facts.Flags, on bool) {
	if on {
		d.Flags |= flags
	}
}

// BeginHead notes that the decorators end, and the signature begins, at c.
func (d *Decl) BeginHead(c Cursor) { d.Head = c.Offset() }

// EndHead notes that the signature ends before c.
func (d *Decl) EndHead(c Cursor) { d.HeadEnd = c.Passed() }

// Block moves past the group at c, which is the symbol's body, and returns its
// inside. The signature ends before it.
func (d *Decl) Block(c *Cursor) Cursor {
	d.EndHead(*c)
	if t := c.Token(); t.Kind == Open {
		d.Body = facts.Span{Start: int(t.End), End: int(d.p.tokens[t.pair].Start)}
	}
	return c.Group()
}

// Finish ends the symbol before c.
func (d *Decl) Finish(c Cursor) {
	d.End = c.Passed()
	d.p.open = d.Outer
}

// Drop withdraws a symbol that proved to be none. Its children stay.
func (d *Decl) Drop() {
	d.dropped = true
	if d.p.open = d.Outer; d.p.Last() == d {
		d.p.decls = d.p.decls[:len(d.p.decls)-1]
	}
}

// Expr returns the expression that stands for the symbol.
func (d *Decl) Expr() *facts.Expr { return &facts.Expr{Op: facts.Declared, At: d.NameAt} }

// symbols returns the finished symbols, in order and properly nested.
func (p *Parser) symbols() []facts.Symbol {
	decls := slices.DeleteFunc(p.decls, func(d *Decl) bool {
		d.dropped = d.dropped || d.ShortName() == "" || d.NameAt < d.Decorators || d.End <= d.NameAt
		return d.dropped
	})
	slices.SortStableFunc(decls, func(a, b *Decl) int { return a.Decorators - b.Decorators })
	symbols := make([]facts.Symbol, 0, len(decls))
	for i, d := range decls {
		d.index, d.Start = i, p.docStart(d.Decorators)
		d.Parent = fit(symbols, d)
		if d.Kind != facts.TestBlock {
			p.signature(d)
		} else if d.Parent >= 0 {
			p.nestTest(d, &symbols[d.Parent])
		}
		d.Line, d.StartLine, d.EndLine = p.Line(d.NameAt), p.Line(d.Start), p.Line(d.End-1)
		symbols = append(symbols, d.Symbol)
	}
	return symbols
}

// fit returns d's parent among the symbols before it, and cuts d to lie inside
// that parent. Names that share one declaration are siblings.
func fit(symbols []facts.Symbol, d *Decl) int {
	parent := len(symbols) - 1
	for ; parent >= 0; parent = symbols[parent].Parent {
		s := &symbols[parent]
		twin := s.Decorators == d.Decorators && s.End == d.End && (d.Outer == nil || d.Outer.index != parent)
		if d.Decorators < s.End && !twin {
			d.Start, d.End = max(d.Start, s.Start), min(d.End, s.End)
			d.NameAt = min(d.NameAt, d.End-1)
			break
		}
	}
	if d.Body.Start < d.Decorators || d.Body.End > d.End || d.Body.End < d.Body.Start {
		d.Body = facts.Span{}
	}
	return parent
}

// signature settles where the signature ends. A value's first line, if short, is part of it.
func (p *Parser) signature(d *Decl) {
	const short, longest = 100, 2000
	d.Head = min(max(d.Head, d.Decorators), d.End)
	lineEnd := min(p.lexer.LineEnd(d.Head), d.End)
	showsValue := d.Kind.IsValueOrMacro() && d.Body.Start == 0 && d.HeadEnd <= lineEnd && lineEnd-d.Head <= short &&
		(d.Kind != facts.Field || strings.Contains(p.Src[max(d.Head, d.HeadEnd):lineEnd], "="))
	if d.HeadEnd <= d.Head || showsValue {
		d.HeadEnd = p.lastTokenEnd(min(lineEnd, d.Head+short), d.NameAt)
	}
	if d.HeadEnd > d.Head+longest {
		d.HeadEnd = p.lastTokenEnd(d.Head+longest, d.NameAt)
	}
	d.HeadEnd = min(max(d.HeadEnd, d.Head), d.End)
	d.HeadEnd = d.Head + len(strings.TrimRight(p.Src[d.Head:d.HeadEnd], ";, \t\r\n\\"))

	comments := p.lexer.comments[p.commentsBefore(d.Head):]
	if len(comments) == 0 || comments[0].Start >= d.HeadEnd {
		return
	}
	at := d.Head
	for _, comment := range comments {
		if comment.End > d.HeadEnd {
			break
		}
		d.Summary += p.Src[at:comment.Start] + " "
		at = comment.End
	}
	d.Summary += p.Src[at:d.HeadEnd]
}

// lastTokenEnd returns the end of the last token that ends by limit, but at
// least that of the name at nameAt.
func (p *Parser) lastTokenEnd(limit, nameAt int) int {
	n := sort.Search(len(p.tokens), func(i int) bool { return int(p.tokens[i].End) > limit })
	return max(Cursor{p: p, at: int32(n)}.Passed(), p.lexer.WordEnd(nameAt))
}

// commentsBefore returns how many comments begin before offset.
func (p *Parser) commentsBefore(offset int) int {
	return sort.Search(len(p.lexer.comments), func(i int) bool { return p.lexer.comments[i].Start >= offset })
}

// docStart returns the start of the comments directly above offset, or offset.
// A block comment stands alone: what is above it is a licence or a heading.
func (p *Parser) docStart(offset int) int {
	const longestGap = 200
	for i := p.commentsBefore(offset) - 1; i >= 0; i-- {
		comment := p.lexer.comments[i]
		if comment.End > offset || offset-comment.End > longestGap || p.isInnerDoc(comment) {
			break
		}
		gap := p.Src[comment.End:offset]
		if strings.TrimSpace(gap) != "" || strings.Count(gap, "\n") > 1 || !p.lexer.beginsLine(comment.Start) {
			break
		}
		offset = comment.Start
		if strings.HasPrefix(p.Src[offset:], "/*") {
			break
		}
	}
	return offset
}

func (p *Parser) isInnerDoc(comment facts.Span) bool {
	const opener = 3
	return comment.End-comment.Start >= opener && strings.Contains(p.words.InnerDocs, p.Src[comment.Start:comment.Start+opener])
}

// DocComment returns the comments directly above c.
func (p *Parser) DocComment(c Cursor) (text string, offset int) {
	offset = p.docStart(c.Offset())
	return p.Src[offset:c.Offset()], offset
}

// Last returns the latest symbol, or nil.
func (p *Parser) Last() *Decl {
	if len(p.decls) == 0 {
		return nil
	}
	return p.decls[len(p.decls)-1]
}

// Declared returns every symbol so far, dropped ones too.
func (p *Parser) Declared() []*Decl { return p.decls }
