package typed

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A Parameter is one of a function's, with its place in the source.
type Parameter struct {
	facts.Param
	Item      scan.Cursor // all of it
	Head      scan.Cursor // after its annotations
	NameAt    scan.Cursor
	Modifiers Words
}

// Value returns what the parameter holds inside its function.
func (p Parameter) Value() *facts.Expr {
	if p.Variadic {
		return facts.BuiltinType(facts.List, p.Type)
	}
	return p.Type
}

// Modifiers moves past those of a parameter or a local, and returns them.
func (g *Grammar) Modifiers(c *scan.Cursor) Words {
	var words Words
	for g.isModifier(*c) {
		words = append(words, c.Text())
		c.Skip()
		g.Dialect.Annotations(c)
	}
	return words
}

func (g *Grammar) isModifier(c scan.Cursor) bool {
	return c.IsWord() && slices.Contains(g.Style.Modifiers, c.Text()) && (c.After().IsWord() || !c.IsName())
}

// Parameters reads the inside of a parameter list. A name alone has no type.
func (g *Grammar) Parameters(c scan.Cursor) []Parameter {
	var list []Parameter
	for item := range Items(c) {
		if p := g.parameter(item); p.Name != "this" {
			list = append(list, p)
		}
	}
	return list
}

func (g *Grammar) parameter(c scan.Cursor) Parameter {
	p := Parameter{Item: c}
	g.Dialect.Annotations(&c)
	p.Head = c
	p.Modifiers = g.Modifiers(&c)
	if !c.IsName() || !c.After().Done() {
		p.Type = g.Type(&c)
	}
	g.Dialect.Annotations(&c)
	if p.Variadic = c.Accept("..."); p.Modifiers.Has(g.Style.Variadic) {
		p.Variadic, p.Type = true, facts.Wrap(facts.Each, p.Type)
	}
	if p.Modifiers.Has("ref", "out") && !p.Modifiers.Has("this", "readonly") {
		p.Type = facts.Qualified(p.Type, facts.Reference)
	}
	p.NameAt, p.Name = c, c.Text()
	p.Item.NoteParameter(c)
	c.Skip()
	p.Type = g.Suffixed(&c, p.Type)
	if p.Optional = c.Accept("="); p.Optional && g.matters(c) {
		c.ExprAs(p.Type)
	}
	return p
}

// Params returns the parameters as a symbol keeps them.
func Params(list []Parameter) []facts.Param {
	var params []facts.Param
	for _, p := range list {
		params = append(params, p.Param)
	}
	return params
}

// Components declares each parameter as a field of the record that is being read.
func (g *Grammar) Components(list []Parameter) {
	for _, p := range list {
		d := g.Declare(facts.Field, p.Item, p.NameAt)
		d.BeginHead(p.Head)
		d.Flags |= facts.Exported | facts.Listed | facts.Parametric
		d.Type = p.Value()
		d.Finish(p.Item.End())
	}
}

// Function opens the scope of a function at c, with its parameters in it and
// result as what it must return. Calling end closes it before a cursor, and gives
// what it was seen to return.
func (g *Grammar) Function(c scan.Cursor, params []Parameter, result *facts.Expr) (end func(scan.Cursor) *facts.Expr) {
	outer := g.result
	g.result = result
	g.BeginFunction(c)
	for _, p := range params {
		g.Hoist(p.NameAt, p.Value())
	}
	return func(c scan.Cursor) *facts.Expr {
		g.result = outer
		return g.End(c)
	}
}

// Body reads the statements of a function, unless nothing in them is wanted.
func (g *Grammar) Body(c scan.Cursor) {
	if g.matters(c) {
		g.Block(c)
	}
}

// Result reads all of c as the one expression that a function returns, unless
// nothing in it is wanted.
func (g *Grammar) Result(c scan.Cursor) {
	if g.matters(c) {
		g.Returns(g.Initializer(c, g.result))
	}
}

// Fields reads `a = 1, b;` after a type, and declares each name by calling
// declare. They share the span of the whole statement.
func (g *Grammar) Fields(c *scan.Cursor, written *facts.Expr, declare func(name scan.Cursor) *scan.Decl) {
	for item := range Items(c.Statement()) {
		if !item.IsName() {
			continue
		}
		d := declare(item.Take())
		d.Type = g.Suffixed(&item, written)
		d.EndHead(item)
		if item.Accept("=") {
			end := g.Function(item, nil, d.Type)
			g.Result(item)
			end(item.End())
		}
		d.Finish(*c)
	}
}

// IsLambda reports whether a lambda's parameters are at c.
func (g *Grammar) IsLambda(c scan.Cursor) bool {
	return c.After().Is(g.Style.Arrow) && (c.IsName() || c.Is("("))
}

// Lambda reads a function without a name from its parameters on, which may be
// missing, as may its arrow. expected is the function that is wanted there.
func (g *Grammar) Lambda(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	start, value := *c, &facts.Expr{Op: facts.Func}
	var params []Parameter
	if c.Is("(") {
		params = g.Parameters(c.Group())
	} else if c.IsName() {
		params = g.Parameters(c.Take().To(*c))
	}
	for i := range params {
		if value.Args = append(value.Args, params[i].Type); params[i].Type == nil {
			params[i].Type = facts.Part(facts.Parameter, expected, i)
		}
	}
	end := g.Function(start, params, nil)
	if c.Accept(g.Style.Arrow); c.Is("{") {
		body := c.Group()
		if g.Block(body); g.Deep && !Holds(body, endsWithValue) {
			g.Returns(facts.BuiltinType("void"))
		}
	} else {
		g.Returns(c.Expr())
	}
	value.X = end(*c)
	return value
}

// endsWithValue reports whether the word lets a function give a value, or give any.
func endsWithValue(c scan.Cursor) bool { return c.Is("return") && !c.After().Is(";") || c.Is("throw") }

// Cast reads `(Type) operand`, if that is at c.
func (g *Grammar) Cast(c *scan.Cursor) (*facts.Expr, bool) {
	if !g.isCast(*c) {
		return nil, false
	}
	defer g.Nest(*c)()
	inside := c.Group()
	value := Both(g.Types(&inside, "&")...)
	if g.IsLambda(*c) {
		g.Lambda(c, value)
	} else {
		c.Operand()
	}
	return value, true
}

func (g *Grammar) isCast(c scan.Cursor) bool {
	if !c.Is("(") {
		return false
	}
	inside, next := c.Group(), c
	switch kind := c.Kind(); {
	case next.Done(), next.IsAny("instanceof", "is", "as", "switch", "with", "when", "and", "or", "in"):
		return false
	case kind != scan.Word && kind != scan.Number && kind != scan.String && !next.Is("(") && !g.IsPrimitive(inside):
		return false
	}
	for g.SkipType(&inside) {
		if !inside.Accept("&") {
			return inside.Done()
		}
	}
	return false
}

// Assignment reads `= value` after the operand x, whose type the value may need.
func (g *Grammar) Assignment(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	if !c.AcceptAny("=", "+=", "-=", "??=") {
		return nil, false
	}
	c.ExprAs(x)
	return x, true
}
