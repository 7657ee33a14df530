package swift

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// spelling returns the name at c without its `backticks`, and its offset.
func spelling(c scan.Cursor) (name string, at int) {
	name, at = c.Text(), c.Offset()
	if len(name) > 2 && name[0] == '`' {
		return strings.ReplaceAll(name[1:len(name)-1], ".", " "), at + 1
	}
	return name, at
}

// name moves past a bare name and returns its reference.
func (g *grammar) name(c *scan.Cursor) *facts.Expr {
	token := *c
	return g.respell(c.Name(), token)
}

// member moves past a name and returns the reference to that member of x.
func (g *grammar) member(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	token := *c
	return g.respell(c.Member(x), token)
}

// respell has the reference x, which token made, name what the token stands for.
func (g *grammar) respell(x *facts.Expr, token scan.Cursor) *facts.Expr {
	name, at := spelling(token)
	if x != nil && at != x.At {
		g.rename(x, name, at)
	} else if g.Deep && len(name) > 1 && name[0] == '_' && x != nil {
		g.underscored = append(g.underscored, x)
	}
	return x
}

func (g *grammar) rename(x *facts.Expr, name string, at int) {
	ref := g.Ref(x)
	x.Name, x.At, ref.Name, ref.At = name, at, name, at
}

// unwrap makes each _x that is the wrapper of a property a reference to that property.
func (g *grammar) unwrap() {
	for _, x := range g.underscored {
		if !g.wrapped[x.Name[1:]] {
			continue
		}
		if g.rename(x, x.Name[1:], x.At+1); x.Op == facts.Name {
			x.Op, x.X = facts.Member, &facts.Expr{Op: facts.Self, At: x.At}
		}
	}
}

// local declares a name that is visible from the cursor from on.
func (g *grammar) local(name scan.Cursor, value *facts.Expr, from scan.Cursor) {
	if plain, at := spelling(name); at != name.Offset() {
		g.Implicit(plain, value)
	}
	g.Local(name, value, from)
}

// libraryType returns a value of a standard type that the source at c does not name.
func libraryType(c scan.Cursor, name string, args ...*facts.Expr) *facts.Expr {
	t := &facts.Expr{Name: name, At: c.Offset()}
	if args != nil {
		t = &facts.Expr{Op: facts.Generic, X: t, Args: args}
	}
	return facts.Wrap(facts.Instance, t)
}

// isAttached reports whether the token is one of these, with no space before it.
// That tells a postfix operator from an infix one, and arguments from a tuple.
func isAttached(c scan.Cursor, texts ...string) bool { return !c.Has(scan.Spaced) && c.IsAny(texts...) }

// skipLabel moves past `label:`, if that is at c, and returns the label.
func skipLabel(c *scan.Cursor) string {
	if !c.IsWord() || !c.After().Is(":") {
		return ""
	}
	label, _ := spelling(*c)
	c.Skip()
	c.Next()
	return label
}
