package dart

import (
	"cmp"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// value reads all of c as a value like expected.
func value(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	x := c.ExprAs(expected)
	c.Value()
	return x
}

// Operand reads the operands that are Dart's own.
func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	if c.IsStray() {
		return nil, false
	}
	switch expected := c.Expected(); c.Text() {
	case "(":
		if beginsBody(c.After()) {
			return g.lambda(c, expected), true
		}
		if inside := c.Inside(); inside.After().Is(":") || !inside.Find(",").Done() {
			return g.recordValue(c.Group()), true
		}
	case "[", "{":
		return g.collection(c, expected), true
	case "<":
		return g.generic(c, expected)
	case ".": // a static member of the type that is expected
		if c.After().IsWord() {
			c.Next()
			return g.member(c, &facts.Expr{Op: facts.TypeOf, X: expected}), true
		}
	case "switch":
		return g.switchExpression(c, expected), true
	case "throw":
		c.Next()
		c.Expr()
		return scan.Null, true
	case "#":
		c.Next()
		c.Skip()
		return scan.Scalar, true
	}
	if c.Kind() == scan.String {
		for c.Kind() == scan.String {
			c.Literal()
		}
		return stringValue, true
	}
	return nil, false
}

var stringValue = facts.BuiltinType("String")

// generic reads a literal or a function that begins with <types>.
func (g *grammar) generic(c *scan.Cursor, expected *facts.Expr) (*facts.Expr, bool) {
	ahead := *c
	if _, ok := ahead.Generics(); !ok || !ahead.IsAny("[", "{", "(") {
		return nil, false
	}
	if ahead.Is("(") {
		g.typeParams(c)
		return g.lambda(c, expected), true
	}
	start := *c
	types := g.typeArguments(c, nil).Args
	written := facts.BuiltinType(facts.List, types...)
	if len(types) > 1 {
		written = mapOf(start, types...)
	}
	g.collection(c, written)
	return written, true
}

func mapOf(c scan.Cursor, types ...*facts.Expr) *facts.Expr {
	return facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Generic, X: &facts.Expr{Name: "Map", At: c.Offset()}, Args: types})
}

// lambda reads a function without a name. expected is the one that is wanted there.
func (g *grammar) lambda(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	start, f := *c, &facts.Expr{Op: facts.Func}
	params := g.parameters(c.Group())
	for i := range params {
		if f.Args = append(f.Args, params[i].Type); params[i].Type == nil {
			params[i].Type = facts.Part(facts.Parameter, expected, i)
		}
	}
	end := g.Function(start, params, nil)
	if skipAsync(c); c.Accept("=>") {
		g.Returns(c.Expr())
	} else {
		g.Block(c.Group())
	}
	f.X = end(*c)
	return f
}

func (g *grammar) recordValue(c scan.Cursor) *facts.Expr {
	var names []string
	var values []*facts.Expr
	for item := range typed.Items(c) {
		name := ""
		if item.IsWord() && item.After().Is(":") {
			name = item.Text()
			item.Skip()
			item.Next()
		}
		names, values = append(names, name), append(values, value(item, nil))
	}
	if len(values) == 1 && names[0] == "" { // its comma was that of <A, B>
		return values[0]
	}
	return record(names, values)
}

// collection reads a list, a set or a map.
func (g *grammar) collection(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	start := *c
	var keys, values []*facts.Expr
	var element func(c *scan.Cursor)
	element = func(c *scan.Cursor) {
		switch {
		case c.Is("if"):
			g.conditional(c, element)
		case c.Is("for"), c.Is("await") && c.After().Is("for"):
			g.loop(c, element)
		case c.AcceptAny(",", "else", "?"):
		case c.AcceptAny("...", "...?"):
			values = append(values, facts.Wrap(facts.Index, c.ExprAs(expected)))
		default:
			wanted := facts.Wrap(facts.Each, expected)
			x := c.ExprAs(wanted)
			if c.Accept(":") {
				keys, x = append(keys, x), c.ExprAs(facts.Wrap(facts.Index, expected))
			}
			values = append(values, x)
		}
	}
	c.Group().Each(element)
	held := scan.AnyElement(values)
	if keys != nil {
		return mapOf(start, scan.AnyElement(keys), held)
	}
	return facts.BuiltinType(facts.List, held)
}

func (g *grammar) switchExpression(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	c.Next()
	subject, name := g.subject(c.Group())
	var values []*facts.Expr
	c.Group().Each(func(c *scan.Cursor) {
		g.Begin(*c)
		g.arm(c.Until("=>"), subject, name)
		c.Next()
		values = append(values, c.ExprAs(expected))
		g.End(*c)
		c.Accept(",")
	})
	return scan.Either(values...)
}

// Suffix reads what may follow an operand in Dart alone.
func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	if c.IsStray() {
		return nil, false
	}
	switch next := c.After(); c.Text() {
	case "(":
		call := g.NewCall(x)
		c.Group().Arguments(call)
		return cmp.Or(copiedList(call), call), true
	case ".":
		if next.Is("new") {
			c.Next()
			return g.member(c, x), true
		}
	case "..", "?..":
		g.cascade(c, x)
		return x, true
	case "?":
		return x, !c.Has(scan.Spaced) && next.Is("[") && !next.Has(scan.Spaced) && c.Accept("?")
	case "<":
		ahead := *c
		if _, ok := ahead.Generics(); ok && !c.Has(scan.Spaced) && ahead.IsAny("(", ".", ",", ";", "") {
			return g.typeArguments(c, x), true
		}
	case "as":
		c.Skip()
		return g.typ(c), true
	case "is":
		g.typeTest(c, x)
		return scan.Scalar, true
	case "==", "!=", "??":
		if next.Is(".") && next.After().IsWord() {
			*c = next.After()
			g.member(c, &facts.Expr{Op: facts.TypeOf, X: x})
			return x, true
		}
	}
	return g.Assignment(c, x)
}

// copiedList returns what a call such as List.of(items) gives, or nil for any other.
func copiedList(call *facts.Expr) *facts.Expr {
	if call == nil || call.X == nil || len(call.Args) == 0 || !scan.Among(call.X.Name, "of from unmodifiable") {
		return nil
	}
	class := call.X.X
	if name := scan.Named(class); name == nil || !scan.Among(name.Name, "List Set") {
		return nil
	}
	if class.Op == facts.Generic {
		return facts.Wrap(facts.Instance, class)
	}
	return facts.BuiltinType(facts.List, facts.Wrap(facts.Each, call.Args[0]))
}

// member reads the name after a dot. `new` is the constructor that has no name.
func (g *grammar) member(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	if !c.Accept("new") {
		return c.Member(x)
	}
	g.Ref(x).Call = &facts.Expr{N: -1}
	return x
}

func (g *grammar) typeTest(c *scan.Cursor, x *facts.Expr) {
	name := c.Take().Before()
	c.Accept("!")
	if tested := g.typ(c); x != nil && x.Op == facts.Name && x.At == name.Offset() {
		g.Narrow(name, typed.Both(tested, x), *c)
	}
}

// cascade reads one section, `..a.b = c`, of a cascade on x.
func (g *grammar) cascade(c *scan.Cursor, x *facts.Expr) {
	defer g.Nest(*c)()
	c.Next()
	start, questions := *c, 0
	for !c.Done() && !c.IsAny("..", "?..", ",", ";", "else") && (questions > 0 || !c.Is(":")) {
		if c.Is("?") && c.Has(scan.Spaced) {
			questions++
		} else if c.Is(":") {
			questions--
		}
		if _, ok := c.Generics(); !ok {
			c.Next()
		}
	}
	section := start.To(*c)
	if section.IsWord() {
		x = section.Member(x)
	}
	section.Suffixes(x)
	section.Value()
}
