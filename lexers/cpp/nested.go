package cpp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// body reads the statements of a function. Even a scan that is not deep must
// find the classes and the imports among them.
func (g *grammar) body(c scan.Cursor) {
	if span := c.Span(); !g.onlyC && !span.Empty() && mayDeclare(g.Src[span.Start:span.End]) {
		outer := g.in
		g.in = place{namespace: outer.namespace, private: true}
		g.nestedDeclarations(c)
		g.in = outer
	}
	if g.Deep {
		g.Block(c)
	}
}

func mayDeclare(text string) bool {
	return strings.Contains(text, "using") || strings.Contains(text, "struct") || strings.Contains(text, "class") ||
		strings.Contains(text, "namespace")
}

// nestedDeclarations reads, in a block and those inside it, the imports and the
// classes that have methods or bases. Other local types are no symbols.
func (g *grammar) nestedDeclarations(block scan.Cursor) {
	block.Each(func(c *scan.Cursor) {
		start := *c
		switch {
		case c.Kind() == scan.Open && !isDirective(*c):
			g.nestedDeclarations(c.Group())
		case c.Is("using") && !isName(*c) && c.Find(";", "=").Is(";"), c.Is("namespace") && c.After().After().Is("="):
			g.scoped(block, func() { g.cppDeclaration(c, &head{start: start}) })
			g.markRead(start, *c)
		case c.IsAny("class", "struct") && !c.Before().Is("enum"):
			h := head{start: start}
			if g.tagged(c, &h); h.tag != nil && h.tag.named && h.tag.hasBehaviour() {
				c.Accept(";")
				class := g.namedType(&h, *c)
				g.Begin(block)
				g.Hoist(h.tag.last, class.Expr())
				g.End(block.End())
				g.markRead(start, *c)
			}
		}
	})
}

// markRead has the reading of statements pass from start to end.
func (g *grammar) markRead(start, end scan.Cursor) {
	if g.read == nil {
		g.read = map[int]int{}
	}
	g.read[start.Offset()] = end.Passed()
}

// skipRead moves past what nestedDeclarations has read, if that is at c.
func (g *grammar) skipRead(c *scan.Cursor) bool {
	end, ok := g.read[c.Offset()]
	for ok && !c.Done() && c.Offset() < end {
		c.Next()
	}
	return ok
}

// scoped limits to a block the imports that read adds.
func (g *grammar) scoped(block scan.Cursor, read func()) {
	first := len(g.Parser.File.Imports)
	read()
	if g.scopes == nil && first < len(g.Parser.File.Imports) {
		g.scopes = map[int]facts.Span{}
	}
	for i := first; i < len(g.Parser.File.Imports); i++ {
		g.scopes[i] = block.Span()
	}
}

func (t *tag) hasBehaviour() bool {
	for c := t.body.Inside(); !c.Done(); c.Next() {
		if opens(c, scan.Braces) && c.Before().IsAny(")", "const", "override", "noexcept") {
			return true
		}
	}
	return !t.bases.Done()
}
