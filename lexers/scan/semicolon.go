package scan

import (
	"sort"

	"code-mcp/lexers/facts"
)

// releaseSemicolons takes from symbols and imports a final semicolon that starts
// a later line of code. It is there for that line, which would otherwise continue
// whatever came to stand above it:
//
//	const a = 1
//	;(async () => {})()
func (p *Parser) releaseSemicolons(file *facts.File) {
	for i := range file.Symbols {
		s := &file.Symbols[i]
		if end := p.beforeLeadingSemicolon(s.End); end != s.End && end > s.NameAt {
			s.End, s.HeadEnd, s.EndLine = end, min(s.HeadEnd, end), p.Line(end-1)
		}
	}
	for i := range file.Imports {
		if imp := &file.Imports[i]; !imp.Statement.Empty() {
			imp.Statement.End = max(imp.Statement.Start, p.beforeLeadingSemicolon(imp.Statement.End))
			imp.Item.End = min(imp.Item.End, imp.Statement.End)
		}
	}
}

// beforeLeadingSemicolon returns the end of the token before such a semicolon, if
// one ends at an offset, and otherwise that offset.
func (p *Parser) beforeLeadingSemicolon(end int) int {
	if end < 2 || end >= len(p.Src) || p.Src[end-1] != ';' || p.Src[end] == '\n' {
		return end
	}
	i := sort.Search(len(p.tokens), func(i int) bool { return int(p.tokens[i].End) >= end })
	if i == 0 || i+1 >= len(p.tokens) {
		return end
	}
	startsLine, endsLine := p.tokens[i].Flags&NewLine != 0, p.tokens[i+1].Flags&NewLine != 0
	if !startsLine || endsLine || int(p.tokens[i+1].Start) >= len(p.Src) {
		return end
	}
	return int(p.tokens[i-1].End)
}
