package typed

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// IsPrimitive reports whether the token is a reserved word that is a type.
func (g *Grammar) IsPrimitive(c scan.Cursor) bool {
	return c.IsWord() && slices.Contains(g.Style.Primitives, c.Text())
}

// SkipType moves past what looks like a type, without reading it. If there is
// none it reports false, and the cursor is of no further use.
func (g *Grammar) SkipType(c *scan.Cursor) bool {
	skipAnnotations(c)
	switch {
	case g.IsPrimitive(*c):
		c.Next()
	case c.IsName():
		g.skipRoot(c)
		for more := true; more; more = g.acceptDot(c) {
			c.Next()
			c.Generics()
		}
	case !g.isTuple(c.Take()):
		return false
	}
	g.Suffixed(c, nil)
	return true
}

func (g *Grammar) isTuple(c scan.Cursor) bool {
	if !g.Style.Tuples || !c.Is("(") {
		return false
	}
	n := 0
	for item := range Items(c.Inside()) {
		if n++; !g.SkipType(&item) || !item.Done() && (!item.IsName() || !item.After().Done()) {
			return false
		}
	}
	return n > 1
}

// skipAnnotations moves past those inside a type. Their names still count as references.
func skipAnnotations(c *scan.Cursor) {
	for c.Is("@") && c.After().IsName() {
		for c.Next(); c.After().Is("."); c.Next() {
			c.Next()
		}
		if c.Next(); c.Is("(") {
			c.Next()
		}
	}
}

// acceptDot moves to the next part of a type's name, if it has one.
func (g *Grammar) acceptDot(c *scan.Cursor) bool {
	ahead := *c
	if !ahead.Accept(".") && (g.Style.Root == "" || !ahead.Accept("::")) {
		return false
	}
	if skipAnnotations(&ahead); !ahead.IsName() {
		return false
	}
	*c = ahead
	return true
}

func (g *Grammar) skipRoot(c *scan.Cursor) bool {
	if !c.Is(g.Style.Root) || !c.After().Is("::") {
		return false
	}
	c.Skip()
	c.Next()
	return true
}

// Type reads a type and returns a value of it. It stays put if none is here.
func (g *Grammar) Type(c *scan.Cursor) *facts.Expr { return g.Suffixed(c, g.Element(c)) }

// Element reads a type without the brackets that would make it an array.
func (g *Grammar) Element(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	skipAnnotations(c)
	switch {
	case g.IsPrimitive(*c):
		return g.Node(facts.Expr{Op: facts.Builtin, Name: c.Take().Text()})
	case c.IsName() && slices.Contains(g.Style.Inferred, c.Text()) && !c.After().Is("."):
		c.Skip()
	case c.IsName():
		return g.Node(facts.Expr{Op: facts.Instance, X: g.typeName(c)})
	case c.Accept("?"):
		if c.AcceptAny("extends", "super") {
			return g.Type(c)
		}
	case g.isTuple(*c):
		return g.tuple(c.Group())
	}
	return nil
}

// First reads the first name of a path, which may begin at the global namespace.
func (g *Grammar) First(c *scan.Cursor) *facts.Expr {
	if g.skipRoot(c) {
		return c.Member(&facts.Expr{Op: facts.Root})
	}
	return c.Name()
}

func (g *Grammar) typeName(c *scan.Cursor) *facts.Expr {
	const longest = 50 // parts, which bounds the depth of the expression
	x := g.First(c)
	for n := 1; ; n++ {
		if x = g.TypeArguments(c, g.Relate(x, facts.AsType)); n == longest || !g.acceptDot(c) {
			return x
		}
		x = c.Member(x)
	}
}

// TypeArguments reads any <arguments> at c and returns x with them.
func (g *Grammar) TypeArguments(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	inside, ok := c.Generics()
	if !ok {
		return x
	}
	generic := g.Node(facts.Expr{Op: facts.Generic, X: x})
	for more := true; more; more = inside.Accept(",") {
		generic.Args = append(generic.Args, g.Type(&inside))
	}
	if g.Ref(x).Arity = len(generic.Args); x == nil {
		return nil
	}
	return generic
}

// tuple reads the inside of a tuple type, whose parts may have names.
func (g *Grammar) tuple(c scan.Cursor) *facts.Expr {
	tuple, record := &facts.Expr{Op: facts.Tuple}, &facts.Expr{Op: facts.Record}
	for item := range Items(c) {
		part := g.Type(&item)
		if tuple.Args = append(tuple.Args, part); item.IsName() {
			record.Args = append(record.Args, &facts.Expr{Op: facts.Entry, Name: item.Text(), X: part})
			item.Skip()
		}
	}
	if record.Args == nil {
		return tuple
	}
	return &facts.Expr{Op: facts.Both, Args: []*facts.Expr{record, tuple}}
}

// Suffixed reads the [], ? and * that follow the type of which value is a value.
func (g *Grammar) Suffixed(c *scan.Cursor, value *facts.Expr) *facts.Expr {
	const most = 32
	for range most {
		ahead := *c
		skipAnnotations(&ahead)
		switch {
		case ahead.Is("[") && (ahead.Inside().Done() || ahead.Inside().Is(",")):
			value = Array(value, ahead.Inside())
		case !g.Style.Nullable || !ahead.IsAny("?", "*"):
			return value
		case ahead.Has(scan.Spaced) && ahead.After().Has(scan.Spaced): // an operator
			return value
		case ahead.Is("?"):
			value = facts.Qualified(value, facts.Nullable)
		}
		*c = ahead.After()
	}
	return value
}

// Array returns an array of element, given the inside of its brackets. One of several
// dimensions has the element twice, so that it is not taken for a plain one.
func Array(element *facts.Expr, dimensions scan.Cursor) *facts.Expr {
	if dimensions.Find(",").Done() {
		return facts.BuiltinType(facts.List, element)
	}
	return facts.BuiltinType(facts.List, element, element)
}

// Types reads types with any of the separators between them.
func (g *Grammar) Types(c *scan.Cursor, separators ...string) []*facts.Expr {
	var types []*facts.Expr
	for more := true; more; more = c.AcceptAny(separators...) {
		if value := g.Type(c); value != nil {
			types = append(types, value)
		}
	}
	return types
}

// Both returns a value that is all of these at once.
func Both(values ...*facts.Expr) *facts.Expr {
	if len(values) < 2 {
		return scan.Either(values...)
	}
	return &facts.Expr{Op: facts.Both, Args: values}
}

// TypeParams reads any <parameters> at c, with the bounds that they extend.
func (g *Grammar) TypeParams(c *scan.Cursor) []facts.Param {
	inside, _ := c.Generics()
	var params []facts.Param
	for item := range Items(inside) {
		g.Dialect.Annotations(&item)
		item.AcceptAny("in", "out")
		param := facts.Param{Name: item.Text()}
		if item.Skip(); item.Accept("extends") {
			param.Type = Both(g.Types(&item, "&")...)
		}
		params = append(params, param)
	}
	return params
}
