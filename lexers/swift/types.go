package swift

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// typ reads a type and returns a value of it. An optional is taken as what it holds.
func (g *grammar) typ(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	parts := []*facts.Expr{g.simpleType(c)}
	for c.Accept("&") {
		parts = append(parts, g.simpleType(c))
	}
	return typed.Both(parts...)
}

func (g *grammar) simpleType(c *scan.Cursor) *facts.Expr {
	g.skipSpecifiers(c)
	var value *facts.Expr
	switch {
	case c.Is("("):
		value = g.tupleOrFunction(c)
	case c.Is("["):
		value = g.collectionType(c.Group())
	case c.Is("Self") && !c.After().Is("."):
		value = &facts.Expr{Op: facts.Self, At: c.Take().Offset()}
	case c.IsName(), c.Is("Self"):
		value = g.namedType(c)
	case c.Kind() == scan.Number, c.IsAny("_", "class"):
		c.Next()
	}
	for isAttached(*c, "?", "!", "??") {
		c.Next()
	}
	if c.Is(".") && c.After().IsAny("Type", "Protocol") {
		c.Next()
		c.Skip()
		value = facts.Wrap(facts.TypeOf, value)
		c.Accept("?")
	}
	return value
}

// skipSpecifiers moves past the attributes and words that may precede a type.
func (g *grammar) skipSpecifiers(c *scan.Cursor) {
	for {
		switch c.Text() {
		case "@":
			if g.attribute(c).name == "" {
				return
			}
		case "~":
			c.Next()
		case "nonisolated":
			if c.Skip(); isAttached(*c, "(") {
				c.Skip()
			}
		case "some", "any", "inout", "borrowing", "consuming", "sending", "isolated", "each", "repeat", "__owned", "__shared":
			c.Skip()
		default:
			return
		}
	}
}

func (g *grammar) namedType(c *scan.Cursor) *facts.Expr {
	const longest = 50 // parts, which bounds the depth of the expression
	var x *facts.Expr
	if c.Is("Self") {
		x = &facts.Expr{Op: facts.SelfType, At: c.Take().Offset()}
	} else {
		x = g.name(c)
	}
	for n := 1; ; n++ {
		x = g.typeArguments(c, g.Relate(x, facts.AsType))
		if n == longest || !isAttached(*c, ".") || !c.After().IsName() || c.After().IsAny("Type", "Protocol") {
			return g.Node(facts.Expr{Op: facts.Instance, X: x})
		}
		c.Next()
		x = g.member(c, x)
	}
}

// typeArguments reads any <arguments> at c and returns x with them.
func (g *grammar) typeArguments(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	if !isAttached(*c, "<") {
		return x
	}
	return typed.Instantiate(g.Parser, c, x, g.typ)
}

// collectionType reads the inside of [Element], [Key: Value] or [3 of Element].
func (g *grammar) collectionType(c scan.Cursor) *facts.Expr {
	start := c
	first := g.typ(&c)
	if c.Accept(":") {
		return libraryType(start, "Dictionary", first, g.typ(&c))
	}
	if c.Is("of") {
		c.Skip()
		first = g.typ(&c)
	}
	return facts.BuiltinType(facts.List, first)
}

func (g *grammar) tupleOrFunction(c *scan.Cursor) *facts.Expr {
	labels, parts := g.tupleParts(c.Group())
	if g.effects(c); c.Accept("->") {
		return &facts.Expr{Op: facts.Func, Args: parts, X: g.typ(c)}
	}
	return tuple(labels, parts)
}

// tupleParts reads types with commas between them, which may have labels and,
// in an enum's case, default values.
func (g *grammar) tupleParts(c scan.Cursor) (labels []string, parts []*facts.Expr) {
	for item := range typed.Items(c) {
		if item.IsWord() && item.After().IsWord() && item.After().After().Is(":") {
			item.Skip()
		}
		labels = append(labels, skipLabel(&item))
		part := g.typ(&item)
		if parts = append(parts, part); item.Accept("=") {
			g.initializer(item, part)
		}
	}
	return labels, parts
}

// tuple returns the parts side by side. Those with a label are also its members.
func tuple(labels []string, parts []*facts.Expr) *facts.Expr {
	if len(parts) == 1 {
		return parts[0]
	}
	value, record := &facts.Expr{Op: facts.Tuple, Args: parts}, &facts.Expr{Op: facts.Record}
	for i, label := range labels {
		if label != "" && parts[i] != nil {
			record.Args = append(record.Args, &facts.Expr{Op: facts.Entry, Name: label, X: parts[i]})
		}
	}
	if record.Args == nil {
		return value
	}
	return typed.Both(record, value)
}

// effects moves past async and throws.
func (g *grammar) effects(c *scan.Cursor) {
	for c.IsAny("async", "throws", "rethrows", "reasync") && !c.After().Is("let") {
		if c.Skip(); isAttached(*c, "(") {
			thrown := c.Group()
			g.typ(&thrown)
		}
	}
}

// typeParams reads any <parameters> at c, with their bounds.
func (g *grammar) typeParams(c *scan.Cursor) []facts.Param {
	inside, _ := c.Generics()
	var params []facts.Param
	for item := range typed.Items(inside) {
		if item.IsAny("each", "let") {
			item.Skip()
		}
		param := facts.Param{Name: item.Text()}
		if item.Skip(); item.Accept(":") {
			param.Type = g.typ(&item)
		}
		params = append(params, param)
	}
	return params
}

// constraints reads any `where` clause at c, and adds its bounds to params.
func (g *grammar) constraints(c *scan.Cursor, params []facts.Param) {
	const most = 50 // bounds the depth of a bound
	for n, more := 0, c.Accept("where"); more; n, more = n+1, c.Accept(",") {
		name, isBare := c.Text(), c.After().IsAny(":", "==")
		if g.typ(c); !c.AcceptAny(":", "==") {
			return
		}
		bound := g.typ(c)
		switch i := slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == name }); {
		case i < 0 || !isBare || n > most:
		case params[i].Type == nil:
			params[i].Type = bound
		default:
			params[i].Type = typed.Both(params[i].Type, bound)
		}
	}
}
