package javascript

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// element reads a JSX element. A component counts as called, with its props as
// the keys of one object.
func (g *grammar) element(c scan.Cursor) {
	if c.IsWord() && !c.Has(scan.Marked) && g.Deep {
		g.openingTag(&c)
	}
	for !c.Done() {
		if c.IsWord() && c.Has(scan.Marked) && g.Deep {
			ref := g.Ref(g.typeName(&c))
			ref.Relation, ref.Flags = facts.AsCall, ref.Flags|facts.Echo
		} else {
			g.content(&c, nil)
		}
	}
}

func (g *grammar) openingTag(c *scan.Cursor) {
	props := g.Node(facts.Expr{Op: facts.Record})
	call := &facts.Expr{Op: facts.Call, X: g.Relate(g.typeName(c), facts.AsCall), Args: []*facts.Expr{props}, N: 1}
	expected := facts.Part(facts.Argument, call, 0)
	for !c.Done() && !c.Accept(">") {
		if !c.IsWord() || !c.Has(scan.Marked) {
			if c.Kind() == scan.Open && c.Inside().Is("...") {
				spread := c.Group().After()
				spread.ExprAs(expected)
			} else {
				g.content(c, nil)
			}
			continue
		}
		key := c.Member(expected)
		key.Form, key.Args = facts.AsKey, []*facts.Expr{props}
		entry := g.Node(facts.Expr{Op: facts.Entry, Name: key.Name, At: key.At, X: scan.Scalar})
		if isValueOf(key, *c) {
			entry.X = g.content(c, &facts.Expr{Op: facts.Member, Name: key.Name, X: expected})
		}
		props.Args = append(props.Args, entry)
		g.Flow(facts.Keyed, key.At, props, expected)
	}
}

// isValueOf reports whether the group at c follows the key and its =.
func isValueOf(key *facts.Expr, c scan.Cursor) bool {
	return c.Kind() == scan.Open && c.Offset() == key.At+len(key.Name)+len("=")
}

// content reads an element, a hole, a string or a type argument in an element.
func (g *grammar) content(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	switch {
	case c.Token().Bracket == scan.Markup:
		g.element(c.Group())
	case c.Kind() == scan.Open:
		hole := c.Group()
		value := hole.ExprAs(expected)
		hole.Value()
		return value
	case c.IsWord() && g.Deep:
		g.typeName(c)
	default:
		c.Next()
	}
	return nil
}
