package component

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// svelteHole reads an expression, a directive or one end of a block, and returns
// how it changes the number of scopes that are open.
func (g *grammar) svelteHole(hole scan.Cursor, open int) (change int) {
	label, code := hole.Text(), hole.Inside()
	if open > 0 && (strings.HasPrefix(label, "{/") || strings.HasPrefix(label, "{:")) {
		g.End(hole)
		change--
	}
	switch {
	case strings.HasPrefix(label, "{#") || strings.HasPrefix(label, "{:"):
		g.blockHead(label[2:], code)
		change++
	case label == "{@const":
		g.Locals(code, nil)
	case label == "{" && code.IsName() && code.After().Done() && hole.Has(scan.Marked): // short for name={name}
		g.implied(code.Text(), hole)
		g.Ignore(code)
	case label[0] == '{':
		code.Value()
	default:
		change += g.svelteAttribute(hole)
	}
	return change
}

// blockHead reads what follows {#each and the like, and opens the block's scope.
func (g *grammar) blockHead(keyword string, c scan.Cursor) {
	var value *facts.Expr
	switch keyword {
	case "each":
		value = facts.Wrap(facts.Each, c.Until("as", ",").Value())
		c.Skip()
	case "await":
		value = c.Until("then", "catch").Value()
		c.Skip()
	case "snippet":
		g.Hoist(c.Take(), nil)
		c.Generics()
		c = c.Inside()
	case "then", "catch":
	default:
		c.Value()
		c = c.End()
	}
	g.Begin(c)
	g.Locals(c, value)
}

// svelteAttribute reads one that has code or is a directive, and returns how many
// scopes it opens.
func (g *grammar) svelteAttribute(hole scan.Cursor) int {
	directive, name, _ := strings.Cut(hole.Text(), ":")
	name, _, _ = strings.Cut(name, "|")
	code := hole.Inside()
	switch directive {
	case "let":
		if g.Begin(hole); code.Done() {
			g.Implicit(name, nil)
		}
		g.Locals(code, nil)
		return 1
	case "use", "transition", "in", "out", "animate":
		name, _, _ = strings.Cut(name, ".")
		g.Refer(&facts.Expr{Name: name, At: hole.Offset() + len(directive) + 1}, facts.AsCall, 0)
	case "bind", "class", "style":
		if code.Done() && name != "" {
			g.implied(name, hole)
		}
	}
	code.Value()
	return 0
}
