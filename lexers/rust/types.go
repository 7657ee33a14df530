package rust

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// typ reads a type and returns a value of it. A reference or a pointer is as
// good as what it points to.
func (g *grammar) typ(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	for c.IsAny("&", "&&", "*", "mut", "const", "unsafe", "extern", "async", "?", "~") || isLifetime(*c) || c.Kind() == scan.String {
		c.Next()
	}
	switch c.Text() {
	case "(":
		parts := g.typeList(c.Group())
		if len(parts) == 1 {
			return parts[0]
		}
		return &facts.Expr{Op: facts.Tuple, Args: parts}
	case "[":
		inside := c.Group()
		element := g.typ(&inside)
		g.macroInput(inside)
		return facts.BuiltinType(facts.List, element)
	case "for":
		if c.After().Is("<") {
			c.Next()
			g.typeParams(c)
			return g.typ(c)
		}
	case "dyn", "impl":
		c.Next()
		return g.bounds(c)
	case "fn":
		c.Next()
		return g.functionType(c)
	case "_", "!":
		c.Next()
	default:
		return g.namedType(c)
	}
	return nil
}

func (g *grammar) namedType(c *scan.Cursor) *facts.Expr {
	if !startsPath(*c) && !c.Is("<") {
		return nil
	}
	x := g.path(c, true)
	if c.Is("!") {
		g.macroName(x)
		c.Next()
		g.macroInput(c.Group())
		return nil
	}
	if g.Relate(x, facts.AsType); c.Is("(") { // Fn(A) -> B
		return g.functionType(c)
	}
	if x == nil {
		return nil
	}
	return g.Node(facts.Expr{Op: facts.Instance, X: x})
}

func (g *grammar) functionType(c *scan.Cursor) *facts.Expr {
	f := &facts.Expr{Op: facts.Func, Args: g.typeList(c.Group())}
	if c.Accept("->") {
		f.X = g.typ(c)
	}
	return f
}

// typeList reads the parts of a tuple, or the parameters of a function type.
func (g *grammar) typeList(c scan.Cursor) []*facts.Expr {
	var types []*facts.Expr
	for ; !c.Done(); c.Next() {
		g.leadingAttributes(&c)
		if g.visibility(&c); c.After().Is(":") {
			c.Skip()
			c.Next()
		}
		types = append(types, g.typ(&c))
		c.Until(",")
	}
	return types
}

// boundList reads A + B + 'a and returns a value of each trait.
func (g *grammar) boundList(c *scan.Cursor) []*facts.Expr {
	var traits []*facts.Expr
	for more := true; more; more = c.Accept("+") {
		switch {
		case isLifetime(*c):
			c.Next()
		case c.Accept("use"):
			g.typeArguments(c, nil)
		default:
			if trait := g.typ(c); trait != nil {
				traits = append(traits, trait)
			}
		}
	}
	return traits
}

// bounds reads A + B and returns a value that is all of them.
func (g *grammar) bounds(c *scan.Cursor) *facts.Expr { return typed.Both(g.boundList(c)...) }

// typeParams reads <'a, T: A = B, const N: usize>, if that is at c.
func (g *grammar) typeParams(c *scan.Cursor) []facts.Param {
	var params []facts.Param
	for more := c.Accept("<"); more && !c.Done(); more = c.Accept(",") {
		g.leadingAttributes(c)
		if c.Accept("const"); c.Is(">") {
			break
		}
		name := *c
		c.Skip()
		p := facts.Param{Name: name.Text()}
		if c.Accept(":") {
			p.Type = g.bounds(c)
		}
		if c.Accept("=") {
			g.typeArgument(c)
		}
		if name.IsName() {
			params = append(params, p)
		}
	}
	c.Accept(">")
	return params
}

// whereClause reads one if it is at c, and adds its bounds to d's type parameters.
func (g *grammar) whereClause(c *scan.Cursor, d *scan.Decl) {
	const most = 32 // parameters that are searched, and clauses that are kept
	for n, more := 0, c.Accept("where"); more && !c.IsAny("{", ";", "="); n, more = n+1, c.Accept(",") {
		subject, isBare := c.Text(), c.After().Is(":")
		g.typ(c)
		c.Accept(":")
		bound := g.bounds(c)
		if !isBare || bound == nil || n >= most || len(d.TypeParams) > most {
			continue
		}
		switch i := slices.IndexFunc(d.TypeParams, func(p facts.Param) bool { return p.Name == subject }); {
		case i < 0:
		case d.TypeParams[i].Type == nil:
			d.TypeParams[i].Type = bound
		default:
			d.TypeParams[i].Type = typed.Both(d.TypeParams[i].Type, bound)
		}
	}
}

// typeArguments reads <A, Item = B> and returns x with those types.
func (g *grammar) typeArguments(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	var arguments []*facts.Expr
	for more := c.Accept("<"); more && !c.Is(">"); more = c.Accept(",") {
		if isLifetime(*c) {
			c.Next()
			continue
		}
		if c.IsName() && c.After().IsAny("=", ":") {
			g.Relate(g.segment(c, x), facts.AsType)
			c.Next()
		}
		arguments = append(arguments, g.typeArgument(c))
	}
	if c.Accept(">"); x == nil || arguments == nil {
		return x
	}
	return g.Node(facts.Expr{Op: facts.Generic, X: x, Args: arguments})
}

func (g *grammar) typeArgument(c *scan.Cursor) *facts.Expr {
	if c.Accept("-"); c.Kind() == scan.Number || c.IsAny("{", "true", "false") {
		g.macroInput(c.Take().Inside())
		return nil
	}
	return g.bounds(c)
}
