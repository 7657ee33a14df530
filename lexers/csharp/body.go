package csharp

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Declares reports whether c may be the name of a local function.
func (g *grammar) Declares(c scan.Cursor) bool {
	rest := c.After()
	if rest.Generics(); !rest.Accept("(") || !rest.IsAny("{", "=>", "where") || !c.IsName() {
		return false
	}
	return !c.Before().IsAny("new", ".", "(", ",", "=")
}

// Statement reads a local function, or what precedes a statement of a shared form.
func (g *grammar) Statement(c *scan.Cursor) bool {
	switch next := c.After(); {
	case c.Is("await") && next.IsAny("using", "foreach"), c.Is("yield") && next.IsAny("return", "break"):
		c.Skip()
		if c.Accept("return") {
			c.Statement().Value()
		} else if c.Is("foreach") || c.After().Is("(") {
			g.Step(c)
		}
	case c.Is("goto") && next.IsName():
		g.Ignore(c.Statement())
	case c.Is("catch") && next.Is("when"):
		c.Next()
		c.Skip()
		c.Group().Value()
	default:
		return g.localFunction(c)
	}
	return true
}

func (g *grammar) localFunction(c *scan.Cursor) bool {
	name := skipLead(*c)
	if c.Is("new") || !g.SkipType(&name) || !g.Declares(name) {
		return false
	}
	l := g.Lead(c, isModifier)
	written := g.Type(c)
	*c = name.After()
	d := g.declare(facts.Function, l, name)
	d.Type = written
	if d.Flags |= facts.FileLocal; g.InScope() {
		g.Hoist(name, d.Expr())
	}
	g.method(c, d, l)
	return true
}

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	if c.Kind() == scan.Number {
		return facts.BuiltinType(numberType(c.Take().Text())), true
	}
	if x, ok := scalars.Literal(c); ok {
		return x, true
	}
	if x, ok := g.keywordOperand(c); ok {
		return x, true
	}
	expected, begins := c.Expected(), c.Before().IsAny("(", ",")
	switch {
	case g.IsLambda(*c):
		return g.Lambda(c, expected), true
	case g.isTypedLambda(*c):
		g.Type(c)
		return g.Lambda(c, expected), true
	case c.Is("_") && (begins || c.Before().Is("out") || c.After().Is("=")): // a discard
		c.Skip()
		return nil, true
	case begins && c.IsName() && c.After().Is(":"): // names a part of a tuple
		c.Skip()
		c.Next()
		return c.Expr(), true
	case begins && g.declaresVariable(*c):
		return g.variable(c, nil), true
	case g.IsPrimitive(*c):
		return g.Element(c), true
	case c.Is("[") && expected != nil && g.Deep:
		for item := range typed.Items(c.Group()) {
			g.Initializer(item, facts.Wrap(facts.Each, expected))
		}
		if expected.Op == facts.Argument {
			return facts.BuiltinType(binding.Elements), true
		}
		return expected, true
	case expected != nil && g.Deep && c.IsName() && (c.After().Done() || c.After().IsAny(",", ";")):
		name := c.Name()
		name.Args = []*facts.Expr{expected} // it may be one of several methods
		return name, true
	}
	return g.Cast(c)
}

// isTypedLambda reports whether a lambda that begins with its result's type is at c.
func (g *grammar) isTypedLambda(c scan.Cursor) bool {
	return c.IsWord() && g.SkipType(&c) && c.Is("(") && c.Has(scan.Spaced) && g.IsLambda(c)
}

// keywordOperand reads an operand that its first word announces.
func (g *grammar) keywordOperand(c *scan.Cursor) (*facts.Expr, bool) {
	switch word, next, expected := c.Text(), c.After(), c.Expected(); {
	case word == "new", word == "stackalloc":
		return g.creation(c), true
	case word == "delegate":
		c.Next()
		takesAny := !c.Is("(")
		lambda := g.Lambda(c, expected)
		if takesAny {
			lambda.Form = facts.Unwritten
		}
		return lambda, true
	case (word == "async" || word == "static") && (g.IsLambda(next) || g.isTypedLambda(next) || next.IsAny("async", "static", "delegate")):
		c.Skip()
		lambda := c.ExprAs(expected)
		if word == "async" && lambda != nil && lambda.Op == facts.Func {
			lambda.X = taskOf(lambda.X, next.Offset())
		}
		return lambda, true
	case word == "await" && g.Deep:
		defer g.Nest(c.Take())()
		return &facts.Expr{Op: facts.Member, Name: "Result", X: c.Operand()}, true
	case word == "out" && g.declaresVariable(next):
		c.Next()
		return byReference(g.variable(c, expected)), true
	case (word == "ref" || word == "out") && expected != nil && expected.Op == facts.Argument:
		defer g.Nest(c.Take())()
		return byReference(c.Operand()), true
	case word == "var" && next.Is("("):
		g.deconstruction(c)
		return nil, true
	case word == "from" && g.startsQuery(next):
		return g.query(c), true
	case word == "global" && next.Is("::"):
		return g.First(c), true
	case word == "throw":
		c.Next()
		c.Expr()
		return scan.Null, true
	case word == "nameof" && next.Is("("):
		c.Skip()
		c.Group().Value()
		return facts.BuiltinType("string"), true
	case word == "typeof", word == "sizeof", word == "default":
		c.Next()
		if !c.Is("(") { // like null, but of any type
			return &facts.Expr{Op: facts.Either}, true
		}
		inside := c.Group()
		if value := g.Type(&inside); word == "default" {
			return value, true
		}
		if word == "typeof" {
			return facts.BuiltinType("Type"), true
		}
		return facts.BuiltinType("int"), true
	}
	return nil, false
}

// byReference returns the argument x, passed with ref or out.
func byReference(x *facts.Expr) *facts.Expr {
	return &facts.Expr{Op: facts.Either, N: facts.Reference, Args: []*facts.Expr{x}}
}

// taskOf returns a task that gives result. The name of its type is looked up at an offset.
func taskOf(result *facts.Expr, at int) *facts.Expr {
	task := &facts.Expr{Op: facts.Name, Name: "Task", At: at}
	if result == nil || result.Op != facts.Builtin || result.Name != "void" {
		task = &facts.Expr{Op: facts.Generic, X: task, Args: []*facts.Expr{result}}
	}
	return facts.Wrap(facts.Instance, task)
}

// declaresVariable reports whether `Type name` is all of the argument at c.
func (g *grammar) declaresVariable(c scan.Cursor) bool {
	return g.SkipType(&c) && c.IsName() && !c.Before().Is("*") && (c.After().Done() || c.After().Is(","))
}

// variable reads `Type name`. With var for a type, it holds inferred.
func (g *grammar) variable(c *scan.Cursor, inferred *facts.Expr) *facts.Expr {
	value := g.Type(c)
	if value == nil {
		value = inferred
	}
	g.Local(c.Take(), value, *c)
	return value
}

// deconstruction reads `var (a, b) = pair`, or `var (a, b) in pairs`.
func (g *grammar) deconstruction(c *scan.Cursor) {
	c.Skip()
	names := c.Take()
	var value *facts.Expr
	if c.Accept("in") {
		value = facts.Wrap(facts.Each, c.Expr())
	} else if c.Accept("=") {
		value = c.Expr()
	}
	g.designation(names, value, *c)
}

// designation declares the name or the (names) at c, from the cursor from on.
func (g *grammar) designation(c scan.Cursor, value *facts.Expr, from scan.Cursor) {
	if !c.Is("(") {
		g.Local(c, value, from)
		return
	}
	n := 0
	for item := range c.Inside().Split(",") {
		g.designation(item, facts.Part(facts.Nth, value, n), from)
		n++
	}
}

// creation reads `new …`.
func (g *grammar) creation(c *scan.Cursor) *facts.Expr {
	value, start := c.Expected(), c.Take()
	switch {
	case c.Is("{"):
		return g.anonymous(c.Group())
	case c.Is("(") && !c.After().Is("["): // of the type that is expected
		g.arguments(c, start.Member(facts.Wrap(facts.TypeOf, value)), value)
	default:
		value = g.Type(c)
		if c.Is("[") && !c.Inside().Done() { // the length of an array
			lengths := c.Group()
			lengths.Value()
			value = g.Suffixed(c, typed.Array(value, lengths))
		}
		if value != nil && value.Op == facts.Instance {
			g.arguments(c, value.X, value)
		} else if c.Is("(") {
			c.Group().Value()
		}
	}
	if c.Is("{") {
		if first := g.initializer(c.Group(), value); start.After().Is("[") {
			return facts.BuiltinType(facts.List, first)
		}
	}
	return value
}

// arguments reads those of a constructor, if it has any, which makes value.
func (g *grammar) arguments(c *scan.Cursor, callee, value *facts.Expr) {
	var call *facts.Expr
	if arguments := c.Inside(); c.Is("(") {
		call = c.Call(callee)
		typed.Labels(g.Parser, arguments, ":", value)
	} else {
		call = g.NewCall(callee)
	}
	if call != nil {
		call.Name = facts.New
	}
}

// initializer reads the members or elements of value, and returns the first element.
func (g *grammar) initializer(c scan.Cursor, value *facts.Expr) (first *facts.Expr) {
	defer g.Nest(c)()
	for item := range typed.Items(c) {
		if element := g.element(item, value); first == nil {
			first = element
		}
	}
	return first
}

func (g *grammar) element(c scan.Cursor, owner *facts.Expr) *facts.Expr {
	expected, isMember := facts.Wrap(facts.Index, owner), c.After().Is("=")
	if isMember {
		if c.IsName() {
			expected = c.Member(owner)
		} else {
			c.Group().Value()
		}
		c.Accept("=")
	}
	if c.Is("{") {
		return g.initializer(c.Inside(), expected)
	}
	if g.Deep && !isMember && g.IsLambda(c) { // it is passed to Add
		add := &facts.Expr{Op: facts.Call, X: &facts.Expr{Op: facts.Member, Name: "Add", At: c.Offset(), X: owner}}
		added := &facts.Expr{Op: facts.Both, Args: []*facts.Expr{expected, scan.NextArgument(add)}}
		lambda := g.Initializer(c, added)
		g.AddArgument(add, "", lambda)
		return lambda
	}
	return g.Initializer(c, expected)
}

// anonymous reads the inside of `new { A = 1, b.C }`.
func (g *grammar) anonymous(c scan.Cursor) *facts.Expr {
	record := &facts.Expr{Op: facts.Record}
	for item := range typed.Items(c) {
		name := item.End().Before().Text()
		if item.After().Is("=") {
			name = item.Text()
			item.Skip()
			item.Next()
		}
		// Wrapped, so that a use of the entry is no reference to what it was given.
		value := &facts.Expr{Op: facts.Either, Args: []*facts.Expr{item.Value()}}
		record.Args = append(record.Args, &facts.Expr{Op: facts.Entry, Name: name, X: value})
	}
	return record
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch word, next := c.Text(), c.After(); {
	case word == ".":
		g.Ref(x).Member = next.Text()
		return nil, false
	case word == "<" && g.isTypeArguments(*c):
		return g.TypeArguments(c, x), true
	case word == "?" && next.Is("[") && !next.Has(scan.Spaced), word == "u8" && !c.Has(scan.Spaced):
		c.Skip()
		return x, true
	case word == "[" && !c.Inside().Find("..").Done(): // a range of x
		c.Group().Value()
		return x, true
	case word == "as":
		c.Next()
		return g.Type(c), true
	case word == "is":
		c.Next()
		g.pattern(c, x)
		return facts.BuiltinType("bool"), true
	case word == "switch" && next.Is("{"):
		c.Next()
		return g.arms(c.Group(), x), true
	case word == "with" && next.Is("{"):
		c.Skip()
		g.initializer(c.Group(), x)
		return x, true
	}
	return g.Assignment(c, x)
}

// isTypeArguments tells f<A, B>(c) from two comparisons.
func (g *grammar) isTypeArguments(c scan.Cursor) bool {
	inside, ok := c.Generics()
	if !ok || !c.Done() && !c.IsAny("(", ".", "?.", ",", ";", ":", "==", "!=", "?") {
		return false
	}
	for item := range typed.Items(inside) {
		if !g.SkipType(&item) || !item.Done() {
			return false
		}
	}
	return true
}
