package cpp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// objectOperand reads a message, a block, or what begins with @, if one is at c.
func (g *grammar) objectOperand(c *scan.Cursor) (*facts.Expr, bool) {
	switch next := c.After(); {
	case opens(*c, scan.Squares) && isMessage(c.Inside()):
		return g.message(c.Group()), true
	case c.Is("^"):
		c.Next()
		g.objectType(c.Until("(", "{", ";", ","))
		return g.closure(c), true
	case c.Is("super") && !g.IsLocal("super"):
		g.Ignore(c.One())
		return g.pointerTo(&facts.Expr{Op: facts.Super, At: c.Take().Offset()}), true
	case !c.Is("@"):
		return nil, false
	case next.Is("selector") && next.After().Inside().IsWord():
		*c = next.After().After()
		g.Ignore(next.To(*c))
		name := next.After().Inside()
		g.Relate(name.Member(nil), facts.AsCall)
	case next.IsWord():
		c.Next()
		c.Skip()
		if opens(*c, scan.Parens) {
			g.condition(c.Group())
		}
		if opens(*c, scan.Braces) {
			g.Block(c.Group())
		}
	default:
		c.Next()
		c.Take().One().Inside().Value()
	}
	return nil, true
}

// isMessage tells [receiver selector] from the captures of a lambda and from an index.
func isMessage(c scan.Cursor) bool {
	for last := c.Take(); !c.Done(); last = c.Take() {
		if c.IsWord() && last.Kind() != scan.Punct {
			return true
		}
	}
	return false
}

func (g *grammar) message(c scan.Cursor) *facts.Expr {
	start := c
	for last := c.Take(); !c.Done(); last = c.Take() {
		isSelector := c.IsWord() && c.After().IsAny("", ":")
		if isSelector && last.Kind() != scan.Punct {
			break
		}
	}
	receiver, selector := start.To(c).Value(), c.Text()
	if c.Done() {
		return nil
	}
	label := selector
	call := g.NewCall(c.Member(object(receiver)))
	for c.Accept(":") {
		g.AddArgument(call, "", selectorPart(label))
		argument := c
		for last := c.Take(); !c.Done(); last = c.Take() {
			if c.IsWord() && c.After().Is(":") && last.Kind() != scan.Punct {
				break
			}
		}
		argument.To(c).Value()
		label = c.Text()
		c.Skip()
	}
	switch {
	case selector == "alloc" || selector == "new":
		return g.pointerTo(facts.Wrap(facts.Instance, receiver))
	case strings.HasPrefix(selector, "init") || selector == "copy":
		return receiver
	}
	return call
}

// object returns what has the members of x, which points to an object or names a class.
func object(x *facts.Expr) *facts.Expr {
	switch {
	case x == nil:
		return nil
	case x.Op == facts.Name && scan.IsCapitalised(x.Name):
		return x
	}
	return pointee(x)
}
