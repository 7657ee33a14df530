package swift

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// A matching is what a pattern is read against.
type matching struct {
	subject *facts.Expr
	binds   bool        // a bare name declares a local, as it does after `let`
	from    scan.Cursor // where those locals become visible
}

// bind declares the names of a pattern that cannot fail.
func (g *grammar) bind(c scan.Cursor, value *facts.Expr, from scan.Cursor) {
	g.match(c, matching{subject: value, binds: true, from: from})
}

// match reads all of c as a pattern.
func (g *grammar) match(c scan.Cursor, m matching) {
	defer g.Nest(c)()
	m.binds = c.AcceptAny("let", "var") || m.binds
	pattern := c.Until("as", "is")
	if c.AcceptAny("as", "is") {
		m.subject = g.typ(&c)
	}
	switch next := pattern.After(); {
	case m.binds && pattern.IsName() && (next.Done() || next.Is("?")):
		g.local(pattern, m.subject, m.from)
	case pattern.Is("("):
		g.parts(pattern.Inside(), m, facts.Nth, m.subject)
	case hasPayload(pattern):
		path := pattern.Until("(")
		if path.Is(".") && path.After().Is("some") {
			path.Next()
			path.Skip()
			g.match(pattern.Inside(), m)
		} else {
			g.parts(pattern.Inside(), m, facts.Parameter, path.ExprAs(m.subject))
		}
	default:
		g.initializer(pattern, m.subject)
	}
}

// hasPayload reports whether c is an enum's case with patterns for its values.
func hasPayload(c scan.Cursor) bool {
	start := c
	for c.IsWord() || c.Is(".") {
		c.Next()
	}
	return c.Is("(") && !c.Same(start)
}

// parts reads patterns with commas between them, each for one part of whole.
func (g *grammar) parts(c scan.Cursor, m matching, part facts.Op, whole *facts.Expr) {
	n := 0
	for item := range typed.Items(c) {
		skipLabel(&item)
		if part != facts.Nth || !c.Find(",").Done() { // or else it is only in parentheses
			m.subject = facts.Part(part, whole, n)
		}
		g.match(item, m)
		n++
	}
}
