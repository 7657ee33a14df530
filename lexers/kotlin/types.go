package kotlin

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// typ reads a type and returns a value of it. It stays put if none is here.
func (g *grammar) typ(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	for g.annotations(c); c.IsAny("suspend", "out", "in") && (c.After().IsWord() || c.After().IsAny("(", "@")); g.annotations(c) {
		c.Skip()
	}
	var value *facts.Expr
	switch {
	case c.Is("(") && c.After().Is("->"):
		return g.functionType(c)
	case c.Is("("):
		inside := c.Group()
		value = g.typ(&inside)
	case c.IsName():
		value = g.namedType(c)
	default:
		c.Accept("*")
		return nil
	}
	c.Accept("?")
	if c.Accept("&") {
		g.typ(c)
	}
	if next := c.After(); c.IsAny(".", "?.") && next.Is("(") && next.After().Is("->") {
		c.Next()
		function := g.functionType(c)
		function.Args, function.N = append(function.Args, value), facts.Context
		return function
	}
	return value
}

func (g *grammar) functionType(c *scan.Cursor) *facts.Expr {
	function := &facts.Expr{Op: facts.Func}
	for item := range typed.Items(c.Group()) {
		if item.After().Is(":") {
			item.Skip()
			item.Next()
		}
		function.Args = append(function.Args, g.typ(&item))
	}
	c.Next()
	function.X = g.typ(c)
	return function
}

func (g *grammar) namedType(c *scan.Cursor) *facts.Expr {
	const longest = 50 // parts, which bounds the depth of the expression
	x := c.Name()
	for n := 1; ; n++ {
		x = g.typeArguments(c, g.Relate(g.unquoted(x), facts.AsType))
		if n == longest || !c.Is(".") || !c.After().IsName() {
			return g.Node(facts.Expr{Op: facts.Instance, X: x})
		}
		c.Next()
		x = c.Member(x)
	}
}

// typeArguments reads any <arguments> at c and returns x with them.
func (g *grammar) typeArguments(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	return typed.Instantiate(g.Parser, c, x, g.typ)
}

// annotation reads `: Type`, if that is at c.
func (g *grammar) annotation(c *scan.Cursor) *facts.Expr {
	if !c.Accept(":") {
		return nil
	}
	return g.typ(c)
}

func (g *grammar) typeParams(c *scan.Cursor) []facts.Param {
	inside, _ := c.Generics()
	var params []facts.Param
	for item := range typed.Items(inside) {
		if g.lead(&item); item.After().IsWord() { // its variance
			item.Skip()
		}
		name := item.Text()
		item.Skip()
		params = append(params, facts.Param{Name: name, Type: g.annotation(&item)})
	}
	return params
}

// constraints reads `where T : A, T : B`, which adds to the bounds of d's type parameters.
func (g *grammar) constraints(c *scan.Cursor, d *scan.Decl) {
	if !c.Is("where") || !c.After().After().Is(":") {
		return
	}
	bounds := map[string][]*facts.Expr{}
	for more := true; more; more = c.Is(",") {
		c.Skip()
		name := c.Text()
		c.Skip()
		bounds[name] = append(bounds[name], g.annotation(c))
	}
	for i, p := range d.TypeParams {
		if list := bounds[p.Name]; list != nil {
			d.TypeParams[i].Type = typed.Both(list...)
		}
	}
}

// receiver moves past the `Type.` before the name of an extension, and returns
// that type's range, which is empty if there is none.
func receiver(c *scan.Cursor) scan.Cursor {
	start, end := *c, *c
	for ahead := skipAnnotations(*c); ahead.IsName() || ahead.Is("("); *c = ahead {
		ahead.Next()
		ahead.Generics()
		if ahead.Accept("?"); !ahead.IsAny(".", "?.") {
			break
		}
		end = ahead.Take()
	}
	return start.To(end)
}

func skipAnnotations(c scan.Cursor) scan.Cursor {
	for c.Is("@") {
		skipAnnotation(&c)
	}
	return c
}
