package swift

import (
	"strconv"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Operand reads the operands that are Swift's own.
func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	if c.IsStray() {
		return nil, false
	}
	switch c.Text() {
	case ".":
		if c.After().IsWord() {
			return g.implied(c, c.Expected()), true
		}
	case "{":
		return g.closure(c, c.Expected()), true
	case "[":
		expected := c.Expected()
		return g.collection(c.Group(), expected), true
	case "(":
		if !c.Inside().Find(",").Done() {
			expected := c.Expected()
			return g.tupleValue(c.Group(), expected), true
		}
	case `\`:
		return g.keyPath(c, facts.Part(facts.Parameter, c.Expected(), 0)), true
	case "#":
		return g.macro(c), true
	case "try":
		expected := c.Expected()
		if c.Next(); isAttached(*c, "?", "!") {
			c.Next()
		}
		return c.ExprAs(expected), true
	case "if", "switch":
		g.branches(c)
		return nil, true
	case "_":
		c.Next()
		return nil, true
	}
	return g.wordOrString(c)
}

var stringValue = facts.BuiltinType("String")

func (g *grammar) wordOrString(c *scan.Cursor) (*facts.Expr, bool) {
	switch next := c.After(); {
	case c.Kind() == scan.String:
		c.Literal()
		return stringValue, true
	case !c.IsWord():
	case next.Is(":") && c.Around().Token().Bracket == scan.Hole && c.Before().IsAny(",", c.Around().Text()):
		skipLabel(c)
		return c.Expr(), true
	case c.Is("Self") && next.Is("("):
		self := &facts.Expr{Op: facts.SelfType, At: c.Offset()}
		x := c.Member(self)
		ref := g.Ref(x)
		x.Name, ref.Name, ref.Flags = "init", "init", facts.Aliased
		return x, true
	case c.Is("await") && !next.IsAny("=", ":") && !isAttached(next, "."):
		expected := c.Expected()
		c.Skip()
		return c.ExprAs(expected), true
	case c.IsAny("some", "any", "consume", "copy", "each", "unsafe") && next.IsWord() && !next.Has(scan.NewLine) && !next.IsAny("as", "is", "in", "else", "where"):
		c.Skip()
		return c.Expr(), true
	case c.IsName():
		return g.name(c), true
	}
	return nil, false
}

// implied reads `.name`: a static member of the type that is expected.
func (g *grammar) implied(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	c.Next()
	return g.member(c, &facts.Expr{Op: facts.TypeOf, X: expected})
}

// branches reads an `if` or a `switch` that gives a value.
func (g *grammar) branches(c *scan.Cursor) {
	outer := g.result
	g.result = c.Expected()
	for g.statement(c); c.Accept("else"); {
		if g.body(c); c.Is("if") {
			g.statement(c)
		}
	}
	g.result = outer
}

// macro reads the name in #name.
func (g *grammar) macro(c *scan.Cursor) *facts.Expr {
	switch c.Next(); {
	case c.IsAny("available", "unavailable", "sourceLocation"):
		c.Skip()
		c.Skip()
	case c.IsAny("selector", "keyPath", "file", "fileID", "filePath", "line", "column", "function", "warning", "error"):
		c.Skip()
	case c.IsName():
		x := g.name(c)
		g.NewCall(x)
		return x
	}
	return nil
}

// keyPath reads \Root.a.b as the function that it stands for.
func (g *grammar) keyPath(c *scan.Cursor, root *facts.Expr) *facts.Expr {
	defer g.Nest(*c)()
	if c.Next(); c.IsName() {
		root = facts.Wrap(facts.Instance, g.typeArguments(c, g.Relate(g.name(c), facts.AsType)))
	} else if c.Is("Self") {
		root = &facts.Expr{Op: facts.Self, At: c.Take().Offset()}
	}
	return &facts.Expr{Op: facts.Func, X: c.Suffixes(root)}
}

// collection reads the inside of an array or dictionary literal.
func (g *grammar) collection(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	start := c
	var keys, values []*facts.Expr
	for item := range typed.Items(c) {
		wanted := facts.Wrap(facts.Each, expected)
		if isEntry(item) {
			key := item.ExprAs(facts.Wrap(facts.Key, expected))
			keys, wanted = append(keys, key), facts.Wrap(facts.Index, expected)
			item.Accept(":")
		}
		values = append(values, g.initializer(item, wanted))
	}
	element := scan.AnyElement(values)
	if keys != nil {
		return libraryType(start, "Dictionary", scan.AnyElement(keys), element)
	}
	return facts.BuiltinType(facts.List, element)
}

// isEntry reports whether c has a colon that is no part of a ? b : c.
func isEntry(c scan.Cursor) bool {
	for !c.Done() && !c.Is(":") {
		if token := c.Take(); token.Is("?") && token.Has(scan.Spaced) {
			return false
		}
	}
	return !c.Done()
}

func (g *grammar) tupleValue(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	var labels []string
	var parts []*facts.Expr
	for item := range typed.Items(c) {
		labels = append(labels, skipLabel(&item))
		parts = append(parts, g.initializer(item, facts.Part(facts.Nth, expected, len(parts))))
	}
	return tuple(labels, parts)
}

// Suffix reads what may follow an operand in Swift alone.
func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	if c.IsStray() {
		return nil, false
	}
	switch c.Text() {
	case ".":
		return g.dot(c, x), true
	case "(", "{":
		return g.call(c, x), true
	case "[":
		return g.subscript(c.Group(), x), true
	case "?", "!":
		return x, !c.Has(scan.Spaced) && c.AcceptAny("?", "!")
	case "<":
		start := *c
		generic := g.typeArguments(c, x)
		return generic, !c.Same(start)
	case "as", "is":
		isTest := c.Take().Is("is")
		c.AcceptAny("?", "!")
		if value := g.typ(c); !isTest {
			return value, true
		}
		return scan.Scalar, true
	case "=", "+=", "-=":
		c.Next()
		c.ExprAs(x)
		return scan.Scalar, true
	case "==", "!=", "??", "<=", ">=", ">":
		return g.comparison(c, x)
	}
	return nil, false
}

// comparison reads an operator and the `.name` after it, which has the type of x.
func (g *grammar) comparison(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	if next := c.After(); !next.Is(".") || !next.After().IsWord() {
		return nil, false
	}
	defer g.Nest(*c)()
	isChoice := c.Take().Is("??")
	if c.Suffixes(g.implied(c, x)); isChoice {
		return x, true
	}
	return scan.Scalar, true
}

func (g *grammar) dot(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	switch c.Next(); {
	case c.Accept("self"):
		return x
	case c.IsWord():
		return g.member(c, x)
	case c.Kind() == scan.Number:
		if n, err := strconv.Atoi(c.Take().Text()); err == nil {
			return facts.Part(facts.Nth, x, n)
		}
	}
	return nil
}

func (g *grammar) subscript(c scan.Cursor, x *facts.Expr) *facts.Expr {
	isRange := !c.Find("...", "..<").Done()
	for item := range typed.Items(c) {
		wanted := facts.Wrap(facts.Key, x)
		if skipLabel(&item) != "" {
			wanted = nil
		}
		g.initializer(item, wanted)
	}
	if isRange {
		return x
	}
	return facts.Wrap(facts.Index, x)
}
