package python

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Block is never reached: a brace is always a dict or a set.
func (g *grammar) Block(c scan.Cursor) { c.Value() }

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	switch c.Text() {
	case "{":
		return g.braces(c.Group()), true
	case "(", "[":
		if !c.Inside().Find("for").Done() {
			return g.comprehension(c.Group()), true
		}
	case "lambda":
		return g.lambda(c), true
	case "super":
		if c.After().Is("(") {
			x := &facts.Expr{Op: facts.Super, At: c.Offset()}
			c.Skip()
			c.Group().Value()
			return x, true
		}
	case "yield":
		g.yields++
		if c.Next(); c.Accept("from") {
			g.Returns(c.Expr())
		} else {
			g.Returns(facts.BuiltinType(facts.List, c.Expr()))
		}
		return nil, true
	}
	if c.IsName() && c.After().Is(":=") {
		name := c.Take()
		c.Next()
		value := c.Expr()
		g.HoistToFunction(name, value)
		return value, true
	}
	return nil, false
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case c.Kind() == scan.String: // literals side by side are one
		return c.Operand(), true
	case c.Is("[") && !c.Inside().Find(":").Done(): // a slice
		c.Group().Value()
		return x, true
	case !c.Is("(") || !g.Deep:
		return nil, false
	case !c.Inside().Find("for").Done():
		call := g.NewCall(x)
		c.Inside().NoteList(call)
		c.Inside().NoteArgument(call, "")
		call.Args, call.N = []*facts.Expr{g.comprehension(c.Group())}, 1
		return call, true
	case x != nil && x.Name == "cast":
		inside := c.Group()
		value := g.annotation(&inside)
		inside.Value()
		return value, true
	}
	return nil, false
}

func (g *grammar) braces(c scan.Cursor) *facts.Expr {
	if !c.Find("for").Done() {
		return g.comprehension(c)
	}
	if c.Done() {
		return facts.BuiltinType(facts.Map, nil, nil)
	}
	var keys, values []*facts.Expr
	for ; !c.Done(); c.Next() {
		spread := c
		c.AcceptAny("*", "**")
		x := c.Expr()
		switch {
		case c.Accept(":"):
			keys, x = append(keys, x), c.Expr()
		case spread.Is("**"):
			keys, x = append(keys, facts.Wrap(facts.Key, x)), facts.Wrap(facts.Index, x)
		case spread.Is("*"):
			x = facts.Wrap(facts.Each, x)
		}
		values = append(values, x)
		c.Until(",").Value()
	}
	if keys != nil {
		return facts.BuiltinType(facts.Map, scan.AnyElement(keys), scan.AnyElement(values))
	}
	return facts.BuiltinType(facts.List, scan.AnyElement(values))
}

// entry reads `key: value` or an element, and returns a collection of such.
func (g *grammar) entry(c scan.Cursor) *facts.Expr {
	first := c.Expr()
	if c.Accept(":") {
		return facts.BuiltinType(facts.Map, first, c.Value())
	}
	c.Value()
	return facts.BuiltinType(facts.List, first)
}

func (g *grammar) comprehension(c scan.Cursor) *facts.Expr {
	g.Begin(c)
	element := c.Until("for")
	value := g.entry(element)
	for c.Accept("for") {
		targets := c.Until("in")
		c.Next()
		each := facts.Wrap(facts.Each, c.Until("for", "if").Value())
		// The names are visible in the element and after their clause, not in it.
		g.bind(targets, each, func(name scan.Cursor, value *facts.Expr) {
			g.Local(name, value, c)
			g.Begin(element)
			g.Hoist(name, value)
			g.End(element.End())
		})
		c.Until("for").Value()
	}
	g.End(c)
	return value
}

func (g *grammar) lambda(c *scan.Cursor) *facts.Expr {
	expected := c.Expected()
	c.Next()
	params := g.parameters(c.Until(":"), false)
	c.Next()
	g.BeginFunction(*c)
	for i, p := range params {
		g.Hoist(p.name, facts.Part(facts.Parameter, expected, i))
	}
	value := &facts.Expr{Op: facts.Func, X: c.Expr()}
	g.End(*c)
	return value
}

// annotation reads a type and returns a value of it.
func (g *grammar) annotation(c *scan.Cursor) *facts.Expr {
	choices := []*facts.Expr{g.simpleType(c)}
	for c.Accept("|") {
		choices = append(choices, g.simpleType(c))
	}
	return scan.Either(choices...)
}

func (g *grammar) simpleType(c *scan.Cursor) *facts.Expr {
	switch {
	case c.Accept("None"):
		return scan.Null
	case c.Kind() == scan.String:
		return g.quotedType(c.Take())
	case c.IsAny("(", "["):
		opener := *c
		list := g.types(c.Group())
		if opener.Is("(") {
			return scan.Either(list...)
		}
		return &facts.Expr{Op: facts.Tuple, Args: list}
	case !c.IsName():
		return nil
	}
	x := c.Path()
	switch {
	case x.Name == "Self":
		return &facts.Expr{Op: facts.Self, At: x.At}
	case !c.Is("["):
		return g.Node(facts.Expr{Op: facts.Instance, X: x})
	case x.Name == "Literal":
		c.Group().Value()
		return scan.Scalar
	}
	open := !c.Inside().Find("...").Done()
	return subscript(x, g.types(c.Group()), open)
}

func (g *grammar) types(c scan.Cursor) []*facts.Expr {
	var list []*facts.Expr
	for item := range c.Split(",") {
		list = append(list, g.annotation(&item))
		item.Value()
	}
	return list
}

// subscript returns a value of x[arguments]. open is set if one of them is "...".
func subscript(x *facts.Expr, arguments []*facts.Expr, open bool) *facts.Expr {
	if len(arguments) == 0 {
		return nil
	}
	switch x.Name {
	case "Union", "Optional":
		return scan.Either(arguments...)
	case "Annotated", "ClassVar", "Final", "Required", "NotRequired", "InitVar":
		return arguments[0]
	case "Coroutine":
		return arguments[len(arguments)-1]
	case "type", "Type":
		return facts.Wrap(facts.TypeOf, arguments[0])
	case "tuple", "Tuple":
		if open {
			return facts.BuiltinType(facts.List, arguments[0])
		}
		return &facts.Expr{Op: facts.Tuple, Args: arguments}
	case "Callable":
		f := &facts.Expr{Op: facts.Func, X: arguments[len(arguments)-1]}
		if arguments[0] != nil && arguments[0].Op == facts.Tuple {
			f.Args = arguments[0].Args
		}
		return f
	}
	return facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Generic, X: x, Args: arguments})
}

// quotedType reads a forward reference. Every name in it is a use; its value is
// known when it is names, maybe optional, with | between them.
func (g *grammar) quotedType(c scan.Cursor) *facts.Expr {
	const longest = 300
	text, ok := c.Unquote()
	if !ok || len(text) > longest || strings.ContainsAny(text, `"'`) {
		return nil
	}
	var choices []*facts.Expr
	var x *facts.Expr
	offset := c.Offset() + strings.Index(c.Text(), text)
	for at := 0; at < len(text); at++ {
		start := at
		for at < len(text) && scan.IsLetter(text[at]) {
			at++
		}
		if name := text[start:at]; name != "" && name != "None" && name != "Optional" {
			if x = (&facts.Expr{Name: name, At: offset + start, X: x}); x.X != nil {
				x.Op = facts.Member
			}
			g.Refer(x, facts.AsType, facts.Quoted)
		}
		if x != nil && !strings.HasPrefix(text[at:], ".") {
			choices, x = append(choices, facts.Wrap(facts.Instance, x)), nil
		}
	}
	if strings.Contains(strings.Replace(text, "Optional[", "", 1), "[") {
		return nil
	}
	return scan.Either(choices...)
}
