package cpp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// values reads the references in all of c, if the scan is deep.
func (g *grammar) values(c scan.Cursor) *facts.Expr {
	if !g.Deep {
		return nil
	}
	return c.Value()
}

// initializer is values for an expression of which a value like expected is wanted.
func (g *grammar) initializer(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	if !g.Deep {
		return nil
	}
	skipDirectives(&c)
	value := c.ExprAs(expected)
	c.Value()
	return value
}

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	if g.objC {
		if x, ok := g.objectOperand(c); ok {
			return x, true
		}
	}
	if !g.onlyC && !g.objC {
		if x, ok := literal(c); ok {
			return x, true
		}
	}
	switch c.Kind() {
	case scan.Word:
		return g.wordOperand(c)
	case scan.Open:
		return g.groupOperand(c)
	}
	switch {
	case c.IsAny("*", "&"):
		defer g.Nest(*c)()
		expected := c.Expected()
		if c.Take().Is("*") {
			return pointee(c.Operand()), true
		}
		if expected != nil && opens(*c, scan.Braces) {
			return c.ExprAs(pointee(expected)), true
		}
		return g.pointerTo(c.Operand()), true
	case c.Is("::") && c.After().IsName():
		c.Next()
		return c.Member(g.Node(facts.Expr{Op: facts.Root})), true
	case c.Is(".") && c.After().IsWord(): // a designator that a macro puts in some initialiser
		c.Next()
		return c.Member(nil), true
	}
	return nil, false
}

func (g *grammar) groupOperand(c *scan.Cursor) (*facts.Expr, bool) {
	switch inside := c.Inside(); {
	case isDirective(*c):
		defer g.Nest(*c)()
		skipDirectives(c)
		return c.Operand(), true
	case opens(*c, scan.Squares):
		return g.lambda(c)
	case opens(*c, scan.Braces):
		if !inside.Find(";").Done() {
			return nil, false
		}
		expected := c.Expected()
		g.braced(c.Group(), expected)
		return expected, true
	case g.isCast(*c):
		defer g.Nest(*c)()
		c.Next()
		value := g.typ(&inside)
		if inside.Value(); opens(*c, scan.Braces) {
			g.braced(c.Group(), value)
		} else if c.Kind() != scan.Punct || c.IsAny("*", "&", "-", "~", "!", "::") {
			c.Operand()
		}
		return value, true
	}
	return nil, false
}

func (g *grammar) isCast(c scan.Cursor) bool {
	inside := c.Group()
	if g.isType(inside) {
		return true
	}
	n, ok := g.skipName(&inside)
	return ok && inside.Done() && !g.IsLocal(n.last.Text()) &&
		(isName(c) || c.Kind() == scan.Number || opens(c, scan.Braces) || opens(c, scan.Parens) && strings.HasSuffix(n.last.Text(), "_t"))
}

func (g *grammar) wordOperand(c *scan.Cursor) (*facts.Expr, bool) {
	if class, _ := classify(*c); class != other && class != attribute {
		defer g.Nest(*c)()
		return g.typ(c), true // a type as the argument of a macro, or int(a)
	}
	if c.IsName() {
		return g.macroOperand(c)
	}
	switch word := c.Text(); {
	case word == "this" && !g.IsLocal(word):
		return g.pointerTo(g.Node(facts.Expr{Op: facts.Self, At: c.Take().Offset()})), true
	case word == "this", isName(*c), g.IsLocal(word):
		return c.Name(), true
	case word == "new":
		return g.allocation(c), true
	case word == "delete" && opens(c.After(), scan.Squares):
		c.Next()
		c.Next()
		return c.Operand(), true
	case word == "operator":
		g.skipName(c)
		return nil, true
	case word == "requires" && opens(c.After(), scan.Parens):
		c.Next()
		return g.closure(c), true
	case strings.HasSuffix(word, "_cast"):
		c.Next()
		written, _ := angles(c)
		c.Group().Value()
		return g.typ(&written), true
	}
	return nil, false
}

// macroOperand reads the well-known macros whose arguments are not expressions.
func (g *grammar) macroOperand(c *scan.Cursor) (*facts.Expr, bool) {
	word := c.Text()
	switch {
	case word == "defined":
		c.Skip()
		return nil, !c.IsWord()
	case !opens(c.After(), scan.Parens):
	case strings.HasPrefix(word, "__has_"):
		c.Skip()
		c.Skip()
		return scan.Scalar, true
	case word == "offsetof", word == "offsetofend", word == "sizeof_field":
		g.memberMacro(c, 0)
		return scan.Scalar, true
	case strings.Contains(word, "list_for_each_entry"):
		g.NewCall(c.Name()).N = -1
		arguments := c.Group()
		element := pointee(arguments.Expr())
		for arguments.Accept(",") {
			if arguments.IsWord() && arguments.After().Done() {
				arguments.Member(element)
			}
			arguments.Expr()
		}
		return nil, true
	case strings.HasPrefix(word, "container_of"), word == "CONTAINING_RECORD", word == "rb_entry",
		strings.Contains(word, "list_") && strings.Contains(word, "_entry") && c.After().Inside().Find(",").After().Is("struct"):
		return g.pointerTo(g.memberMacro(c, 1)), true
	}
	return nil, false
}

// memberMacro reads a macro that takes, after skip values, a type and the name
// of its member. It returns a value of that type.
func (g *grammar) memberMacro(c *scan.Cursor, skip int) *facts.Expr {
	g.NewCall(c.Name()).N = -1
	arguments := c.Group()
	for range skip {
		arguments.Until(",").Value()
		arguments.Next()
	}
	value := g.typ(&arguments)
	if arguments.Accept(",") && arguments.IsWord() {
		arguments.Suffixes(arguments.Member(value))
	}
	arguments.Value()
	return value
}

// allocation reads `new T(a)`.
func (g *grammar) allocation(c *scan.Cursor) *facts.Expr {
	if c.Next(); opens(*c, scan.Parens) {
		c.Group().Value()
	}
	c.AcceptAny("const", "struct", "typename")
	n, ok := g.skipName(c)
	if !ok {
		return g.pointerTo(g.typ(c))
	}
	value := facts.Wrap(facts.Instance, g.path(n.whole))
	for c.Accept("*") {
		value = g.pointerTo(value)
	}
	switch {
	case opens(*c, scan.Squares):
		c.Group().Value()
	case opens(*c, scan.Braces):
		g.construct(value, c.Group())
	case opens(*c, scan.Parens):
		g.arguments(g.NewCall(value), c.Group())
	default:
		g.NewCall(value)
	}
	return g.pointerTo(value)
}

func (g *grammar) lambda(c *scan.Cursor) (*facts.Expr, bool) {
	if next := c.After(); g.onlyC || !opens(next, scan.Parens) && !opens(next, scan.Braces) && !next.IsAny("<", "mutable", "->") {
		return nil, false
	}
	g.Begin(*c)
	for capture := range c.Group().Split(",") {
		if capture.Accept("&"); capture.IsName() && capture.After().Is("=") {
			g.Local(capture, capture.After().After().Value(), capture.End())
		} else {
			capture.Value()
		}
	}
	value := g.closure(c)
	g.End(*c)
	return value, true
}

// closure reads the parameters and the body of a lambda or of a requirement.
func (g *grammar) closure(c *scan.Cursor) *facts.Expr {
	g.BeginFunction(*c)
	typeParams, _ := angles(c)
	for _, p := range g.typeParams(typeParams) {
		g.Implicit(p.Name, nil)
	}
	if opens(*c, scan.Parens) {
		g.parameters(c.Group())
	}
	result := g.trailer(c)
	if opens(*c, scan.Braces) {
		g.Block(c.Group())
	}
	if returned := g.End(*c); result == nil {
		result = returned
	}
	return &facts.Expr{Op: facts.Func, X: result}
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case isDirective(*c):
		skipDirectives(c)
	case c.IsAny("->", "."):
		if c.Take().Is("->") {
			x = pointee(x)
		} else if g.objC && x != nil { // a property, or else a field of a struct
			x = &facts.Expr{Op: facts.Both, Args: []*facts.Expr{object(x), x}}
		}
		return g.member(c, x), true
	case c.Is("=") && opens(c.After(), scan.Braces):
		c.Next()
		g.braced(c.Group(), x)
	case c.Kind() == scan.String && (x == scan.Scalar || x == characters || scan.Named(x) != nil):
		c.Next() // "a" PRIu64 "b"
		if x != characters {
			return scan.Scalar, true
		}
	case c.IsName() && c.Before().Kind() == scan.String && !c.Has(scan.Spaced):
		c.Skip() // "a"sv
		return scan.Scalar, true
	case g.onlyC || scan.Named(x) == nil:
		return nil, false
	case c.Is("::"):
		g.Relate(x, facts.AsType)
		c.Next()
		return scoped(g.member(c, x)), true
	case c.Is("<"):
		return g.instantiation(c, x)
	case opens(*c, scan.Braces) && c.Inside().Find(";").Done():
		return g.construct(facts.Wrap(facts.Instance, x), c.Group()), true
	default:
		return nil, false
	}
	return x, true
}

// scoped notes that the member x follows a ::, which no variable can precede.
func scoped(x *facts.Expr) *facts.Expr {
	if x != nil {
		x.Form = facts.Scoped
	}
	return x
}

func (g *grammar) member(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	if c.Is("template") && !isName(*c) {
		c.Next()
	}
	if c.Is("operator") && !isName(*c) {
		g.skipName(c)
		return nil
	}
	if !c.IsWord() {
		return nil
	}
	return c.Member(x)
}

// instantiation reads the template arguments of x, unless the < compares.
func (g *grammar) instantiation(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	ahead := *c
	arguments, ok := ahead.Generics()
	if !ok || x.Op == facts.Name && g.IsLocal(x.Name) ||
		!ahead.Done() && !opens(ahead, scan.Parens) && !opens(ahead, scan.Braces) && !ahead.IsAny("::", ";", ",", "&&", "||", "...") {
		return nil, false
	}
	*c = ahead
	generic := g.specialize(x, arguments)
	if !opens(*c, scan.Parens) || len(generic.Args) != 1 {
		return generic, true
	}
	switch value := generic.Args[0]; {
	case x.Name == "make_unique", x.Name == "make_shared":
		g.NewCall(generic).N = -1
		g.arguments(g.NewCall(value), c.Group())
		return g.pointerTo(value), true
	case x.Name == "get_if", strings.HasSuffix(x.Name, "_pointer_cast"), x.Name == "dyn_cast":
		c.Call(generic)
		return g.pointerTo(value), true
	case x.Name == "get" && x.X != nil && x.X.Name == "std", x.Name == "qobject_cast", x.Name == "any_cast":
		c.Call(generic)
		return value, true
	}
	return generic, true
}

// arguments reads all of c as the arguments of call.
func (g *grammar) arguments(call *facts.Expr, c scan.Cursor) {
	for ; !c.Done(); c.Next() {
		argument := g.item(&c)
		argument.Argument(call, func(expected *facts.Expr) *facts.Expr { return g.initializer(argument, expected) })
	}
}

// construct reads the inside of T{…}, and returns value, which is a value of T.
func (g *grammar) construct(value *facts.Expr, c scan.Cursor) *facts.Expr {
	if c.Is(".") {
		g.braced(c, g.Relate(value, facts.AsType))
	} else {
		g.arguments(g.NewCall(value), c)
	}
	return value
}

// braced reads the items of an initialiser of value.
func (g *grammar) braced(c scan.Cursor, value *facts.Expr) {
	defer g.Nest(c)()
	element := pointee(value)
	for ; !c.Done(); c.Next() {
		skipDirectives(&c)
		item, target := g.item(&c), element
		if item.Is(".") || opens(item, scan.Squares) && !item.Find("=").Done() {
			target = item.Suffixes(value)
			item.Accept("=")
		}
		g.initializer(item, target)
	}
}
