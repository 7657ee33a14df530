package dart

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// A matching is what a pattern is read against.
type matching struct {
	subject *facts.Expr
	binds   bool        // a bare name declares a local, as it does after `var`
	from    scan.Cursor // where those locals become visible
}

// match reads all of c as a pattern. If that tests one type, it returns a value of it.
func (g *grammar) match(c scan.Cursor, m matching) (tested *facts.Expr) {
	defer g.Nest(c)()
	for n := 0; !c.Done(); n++ {
		if tested = g.simplePattern(c.Until("||", "&&"), m); n > 0 {
			tested = nil
		}
		c.Next()
	}
	return tested
}

func (g *grammar) simplePattern(c scan.Cursor, m matching) (tested *facts.Expr) {
	if cast := c.Find("as"); !cast.Done() && !cast.Same(c) {
		c = c.To(cast)
		cast.Skip()
		m.subject = g.typ(&cast)
	}
	m.binds = c.AcceptAny("var", "final") || m.binds
	if hasType(c) {
		tested = g.typ(&c)
		m.subject, m.binds = tested, true
	}
	switch rest := c; {
	case c.Is("_"):
		c.Skip()
	case m.binds && c.IsName() && (c.After().Done() || c.After().IsAny("?", "!")):
		g.Local(c, m.subject, m.from)
	case c.Is("("):
		g.fieldPatterns(c.Inside(), m)
	case c.IsAny("[", "{"):
		g.elementPatterns(c.Inside(), m)
	case c.IsName() && skipType(&rest) && rest.Is("("):
		tested = g.typ(&c)
		m.subject = typed.Both(tested, m.subject) // which knows the type arguments
		g.fieldPatterns(c.Inside(), m)
	default:
		c.AcceptAny("==", "!=")
		value(c, m.subject)
	}
	return tested
}

// fieldPatterns reads the inside of a record's or an object's pattern.
func (g *grammar) fieldPatterns(c scan.Cursor, m matching) {
	whole, n := m.subject, 0
	for item := range typed.Items(c) {
		switch {
		case item.Accept(":"):
			// The variable's name is the field's too, and a rename cannot part them.
			name := item
			for name.AcceptAny("var", "final"); hasType(name); {
				skipType(&name)
			}
			m.subject = name.Member(whole)
			g.Ref(m.subject).Flags = facts.Uncertain
		case item.After().Is(":"):
			m.subject = item.Member(whole)
			item.Next()
		case !c.Find(",").Done(): // or else it is only in parentheses
			m.subject = facts.Part(facts.Nth, whole, n)
			n++
		}
		g.match(item, m)
	}
}

// elementPatterns reads the inside of a list's or a map's pattern.
func (g *grammar) elementPatterns(c scan.Cursor, m matching) {
	whole := m.subject
	for item := range typed.Items(c) {
		if colon := item.Find(":"); !colon.Done() {
			item.To(colon).Value()
			item = colon.After()
		}
		if m.subject = whole; !item.Accept("...") {
			m.subject = facts.Wrap(facts.Index, whole)
		}
		g.match(item, m)
	}
}
