package scan

import "code-mcp/lexers/facts"

// Simple returns the grammar of a language that one function reads, and whose
// expressions have no forms of their own.
func Simple(read func(p *Parser, file Cursor)) func(*Parser) Grammar {
	return func(p *Parser) Grammar { return simple{p, read} }
}

type simple struct {
	p    *Parser
	read func(*Parser, Cursor)
}

func (g simple) File(c Cursor) { g.read(g.p, c) }

func (simple) Block(c Cursor) { c.Value() }

func (simple) Operand(*Cursor) (*facts.Expr, bool) { return nil, false }

func (simple) Suffix(*Cursor, *facts.Expr) (*facts.Expr, bool) { return nil, false }

// NoBrackets is the [Language.Prepare] of a language of lines, whose brackets
// need not pair.
func NoBrackets(l *Lexer) {
	for i := range l.Tokens {
		if t := &l.Tokens[i]; t.Kind == Open || t.Kind == Close {
			t.Kind, t.Bracket = Punct, 0
		}
	}
}

// Raw returns the source of the range as it is written.
func (c Cursor) Raw() string {
	if c.at >= c.end {
		return ""
	}
	span := c.Span()
	return c.p.Src[span.Start:span.End]
}

// Run moves past the tokens that touch each other, and returns them: a word of
// a shell, or a path.
func (c *Cursor) Run() Cursor {
	start := c.Take()
	for !c.Done() && !c.Has(Spaced) {
		c.Next()
	}
	return start.To(*c)
}

// Tokens calls visit at every token of the range, also inside groups and strings.
func (c Cursor) Tokens(visit func(Cursor)) {
	for ; c.at < c.end; c.at++ {
		visit(c)
	}
}

// ReferTo adds a reference to a bare name that stands at an offset, and returns it.
func (p *Parser) ReferTo(name string, at int, relation facts.Relation) *facts.Expr {
	x := p.Node(facts.Expr{Name: name, At: at})
	p.Refer(x, relation, 0)
	return x
}
