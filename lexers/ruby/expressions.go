package ruby

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	switch c.Kind() {
	case scan.Word:
		return g.word(c)
	case scan.Open:
		return g.group(c)
	case scan.String:
		if c.Has(scan.Marked) { // a heredoc's body, after the comma or operator that ends its line
			defer g.Nest(*c)()
			c.Literal()
			return c.Operand(), true
		}
	case scan.Punct:
		switch {
		case c.Is("->"):
			return g.lambda(c), true
		case c.Is("::") && c.After().IsName():
			start := c.Take()
			if isAssignment(c.After()) && isConstant(c.Text()) {
				return g.constant(c, start, c.Take()), true
			}
			return g.send(c, &facts.Expr{Op: facts.Root}, true), true
		}
	}
	return nil, false
}

func (g *grammar) group(c *scan.Cursor) (*facts.Expr, bool) {
	switch c.Text() {
	case "(":
		return g.statements(c.Group()), true
	case "{":
		return g.hash(c.Group()), true
	case "def":
		g.def(c)
	case "class", "module":
		g.classDef(c)
	case "do":
		g.block(c, nil)
	default:
		if c.Token().Bracket != scan.Words {
			return nil, false
		}
		return g.compound(c), true
	}
	return nil, true
}

func (g *grammar) word(c *scan.Cursor) (*facts.Expr, bool) {
	text := c.Text()
	switch text {
	case "def":
		g.def(c)
		return nil, true
	case "self":
		return g.self(c.Take()), true
	case "return", "break", "next":
		return g.jump(c), true
	case "super":
		return g.super(c), true
	case "yield":
		c.Next()
		g.arguments(c, nil)
		return nil, true
	case "alias":
		g.alias(c)
		return nil, true
	case "BEGIN", "END":
		c.Next()
		g.statements(c.Group())
		return nil, true
	}
	switch {
	case !c.IsName():
		return nil, false
	case isAssignment(c.After()):
		return g.assign(c), true
	case isVariable(text):
		return g.variable(c.Take()), true
	case isConstant(text):
		return g.constantPath(c), true
	}
	return g.bareCall(c), true
}

// constantPath reads a constant, the assignment of A::B, or a call such as Integer(a).
func (g *grammar) constantPath(c *scan.Cursor) *facts.Expr {
	if start, name := *c, lastOfPath(*c); isAssignment(name.After()) && isConstant(name.Text()) {
		start.To(name.Before()).Value()
		*c = name.After()
		return g.constant(c, start, name)
	}
	if next := c.After(); next.Is("(") && !next.Has(scan.Spaced) {
		return g.bareCall(c)
	}
	if !g.Deep {
		c.Next()
		return nil
	}
	return c.Name()
}

// bareCall reads a local variable, or a call that has no receiver.
func (g *grammar) bareCall(c *scan.Cursor) *facts.Expr {
	name := *c
	if g.macro(c) {
		return nil
	}
	if next := c.After(); g.locals.has(name.Text()) && (!next.Is("(") || next.Has(scan.Spaced)) {
		x := c.Name()
		g.arguments(c, nil) // a scan that is not deep cannot tell `a -1` from a call
		return x
	}
	self := g.self(name)
	x := g.member(c, self)
	if x != nil {
		x.Form = facts.Unwritten
	}
	value := g.call(c, name, self, x)
	if name.IsAny("raise", "fail", "throw") {
		return scan.Null
	}
	return value
}

func (g *grammar) member(c *scan.Cursor, receiver *facts.Expr) *facts.Expr {
	if !g.Deep {
		c.Next()
		return nil
	}
	return c.Member(receiver)
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case c.Kind() == scan.String && (c.Has(scan.Marked) || c.Before().Kind() == scan.String && !c.Has(scan.NewLine)):
		c.Literal() // a heredoc's body, or literals side by side
		return x, true
	case c.Kind() == scan.Punct && isDot(c.Text()) && c.After().IsWord():
		scoped := c.Take().Is("::")
		return g.send(c, x, scoped), true
	}
	return nil, false
}

// send reads what follows a dot or, if scoped, a ::.
func (g *grammar) send(c *scan.Cursor, receiver *facts.Expr, scoped bool) *facts.Expr {
	name := *c
	x := g.member(c, receiver)
	if scoped && isConstant(name.Text()) && (!c.Is("(") || c.Has(scan.Spaced)) {
		return x
	}
	if isAssignment(*c) {
		return g.setter(c, x)
	}
	value := g.call(c, name, receiver, x)
	switch name.Text() {
	case "class":
		return facts.Wrap(facts.TypeOf, receiver)
	case "freeze", "dup", "clone", "tap", "itself", "presence":
		return receiver
	case "new": // of a class from outside the tree too
		if t := scan.Named(receiver); t != nil && isConstant(t.Name) && t.Name != "Class" && t.Name != "Module" && t.Name != "Struct" {
			return facts.Wrap(facts.Instance, receiver)
		}
	}
	return value
}

// setter reads the rest of `a.b = value`, which calls b= or sets the attribute b.
func (g *grammar) setter(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	if x != nil {
		g.Refer(&facts.Expr{Op: facts.Member, Name: x.Name + "=", At: x.At, X: x.X}, facts.AsCall, facts.Quoted)
		if c.Is("=") {
			x.Form = facts.Assigned
		} else {
			g.NewCall(x)
		}
	}
	return g.assigned(c, false)
}

// call reads the arguments of callee, which is the member of receiver at name.
func (g *grammar) call(c *scan.Cursor, name scan.Cursor, receiver, callee *facts.Expr) *facts.Expr {
	call := g.NewCall(callee)
	if !g.Deep {
		g.arguments(c, call)
		return call
	}
	if name.Is("describe") {
		defer g.describe(name, c)()
	}
	arguments := g.arguments(c, call)
	g.namedMethods(name, receiver, arguments)
	g.let(name, arguments, call)
	return call
}

func (g *grammar) super(c *scan.Cursor) *facts.Expr {
	at := c.Take().Offset()
	var call *facts.Expr
	if g.Deep && g.method != nil && !g.method.Has(facts.Static) {
		x := &facts.Expr{Op: facts.Member, Name: g.method.ShortName(), At: at, X: &facts.Expr{Op: facts.Super, At: at}}
		g.Refer(x, facts.AsCall, facts.Aliased)
		call = facts.Wrap(facts.Call, x)
	}
	g.arguments(c, call)
	return call
}

// arguments reads a call's arguments, in parentheses or not, and its block. It
// returns the range of the arguments.
func (g *grammar) arguments(c *scan.Cursor, call *facts.Expr) scan.Cursor {
	start := *c
	list := start.To(start)
	switch {
	case c.Is("(") && !c.Has(scan.Spaced):
		list = c.Group()
		list.NoteList(call)
		list.Each(func(c *scan.Cursor) {
			if !c.Accept(",") {
				g.argument(c, call)
			}
		})
	case beginsArguments(*c):
		outer := g.command
		g.command = c.End().Offset()
		for g.argument(c, call); c.Accept(","); {
			g.argument(c, call)
		}
		g.command, list = outer, start.To(*c)
	}
	// In `a b do … end` the block is a's.
	if isBlock(*c) && (c.Is("{") || g.command != c.End().Offset()) {
		c.Argument(call, func(expected *facts.Expr) *facts.Expr { return g.block(c, expected) })
	}
	return list
}

func isBlock(c scan.Cursor) bool {
	return c.Kind() == scan.Open && c.IsAny("{", "do") && !c.Has(scan.NewLine)
}

// beginsArguments reports whether the name before c is called without parentheses.
func beginsArguments(c scan.Cursor) bool {
	if c.Has(scan.NewLine | scan.Marked) {
		return false
	}
	switch c.Kind() {
	case scan.String, scan.Number:
		return true
	case scan.Word:
		return c.IsName() || c.IsAny("nil", "true", "false", "self", "not", "defined?", "yield", "super", "def", "__FILE__")
	case scan.Open:
		return c.Has(scan.Spaced) && !isBlock(c)
	}
	return c.Has(scan.Spaced) && (isLabel(c) || c.IsAny("->", "!", "~") || c.IsAny("-", "*", "**", "&", "::") && !c.After().Has(scan.Spaced))
}

func (g *grammar) argument(c *scan.Cursor, call *facts.Expr) {
	c.Argument(call, func(expected *facts.Expr) *facts.Expr {
		if name, ok := literalName(c.After()); ok && c.Is("&") {
			*c = c.After().After()
			return &facts.Expr{Op: facts.Func, X: g.referTo(name, facts.Part(facts.Parameter, expected, 0))}
		}
		return g.entry(c)
	})
}

// entry reads a value and the key that it may have.
func (g *grammar) entry(c *scan.Cursor) *facts.Expr {
	if isLabel(*c) {
		if label := c.Take(); c.Done() || c.Is(",") {
			return g.shorthand(label)
		}
	}
	quotedKey := c.Kind() == scan.String && c.After().Is(":")
	value := c.Expr()
	if c.Accept("=>") || quotedKey && c.Accept(":") {
		return c.Expr()
	}
	return value
}

// shorthand returns the value of `name:` with nothing after it.
func (g *grammar) shorthand(label scan.Cursor) *facts.Expr {
	x := &facts.Expr{Name: strings.TrimSuffix(label.Text(), ":"), At: label.Offset()}
	if g.locals.has(x.Name) {
		return x
	}
	x.Op, x.X, x.Form = facts.Member, g.self(label), facts.Unwritten
	x.At += len(x.Name) // the word is the key's, which a rename must leave
	g.Refer(x, facts.AsCall, facts.Quoted)
	return facts.Wrap(facts.Call, x)
}

func (g *grammar) hash(c scan.Cursor) *facts.Expr {
	var values []*facts.Expr
	c.Each(func(c *scan.Cursor) {
		if c.Accept(",") {
			return
		}
		if value := g.entry(c); g.Deep {
			values = append(values, value)
		}
	})
	if !g.Deep {
		return nil
	}
	return facts.BuiltinType(facts.Map, nil, scan.AnyElement(values))
}

// block reads the group of a block, of which a function like expected is wanted.
func (g *grammar) block(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	inside := c.Group().AsLines()
	params := inside.To(inside)
	if !inside.Accept("||") && inside.Accept("|") {
		params = inside.Until("|")
		inside.Next()
	}
	return g.closure(params, inside, expected)
}

func (g *grammar) lambda(c *scan.Cursor) *facts.Expr {
	c.Next()
	params := c.Group()
	if c.Before().Is("}") || c.Before().Is("end") { // it has no parameters
		return g.closure(params.To(params), params, nil)
	}
	if params.Done() && c.IsName() {
		params = c.Until("{", "do")
	}
	return g.closure(params, c.Group(), nil)
}

func (g *grammar) closure(params, inside scan.Cursor, expected *facts.Expr) *facts.Expr {
	outer := g.context
	g.blocks, g.locals = g.blocks+1, &locals{outer: g.locals}
	g.Begin(params)
	parameter := func(i int) *facts.Expr { return facts.Part(facts.Parameter, expected, i) }
	if several := !params.Find(",").Done(); several { // they take one array apart, or one of them is a memo
		g.parameters(params, nil)
	} else {
		g.parameters(params, parameter)
	}
	if g.Deep && params.Done() && !inside.Find("it", "_1").Done() {
		g.numbered(inside, parameter(0))
	}
	value := g.statements(inside)
	g.End(inside.End())
	g.context = outer
	return &facts.Expr{Op: facts.Func, X: value}
}

// numbered declares `it` or _1, unless `it` begins an example of a test.
func (g *grammar) numbered(inside scan.Cursor, value *facts.Expr) {
	name := inside.Find("it", "_1")
	if next := name.After(); !g.locals.has("it") && !beginsArguments(next) && !isBlock(next) && !next.Is("(") {
		g.addLocal(name.Text())
		g.Implicit(name.Text(), value)
	}
}
