package kotlin

import (
	"slices"
	"unicode"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	expected := c.Expected()
	g.annotations(c)
	skipLabel(c)
	if x, ok := scalars.Literal(c); ok {
		return x, true
	}
	switch word := c.Text(); {
	case opens(*c, scan.Braces):
		return g.lambda(c.Group(), expected), true
	case word == "if":
		return g.conditional(c), true
	case word == "when":
		return g.when(c), true
	case word == "try":
		return g.attempt(c), true
	case word == "object":
		return g.object(c), true
	case word == "fun":
		return g.anonymousFunction(c), true
	case word == "return", word == "throw", word == "break", word == "continue":
		return g.jump(c), true
	case word == "::":
		return g.callableReference(c, nil, true), true
	case (word == "this" || word == "super") && c.After().IsAny("@", "<") && !c.After().Has(scan.Spaced):
		return g.qualifiedThis(c), true
	case isQuoted(*c):
		return g.unquoted(c.Name()), true
	}
	return nil, false
}

// qualifiedThis reads this@Outer or super<Base>.
func (g *grammar) qualifiedThis(c *scan.Cursor) *facts.Expr {
	c.Next()
	if inside, ok := c.Generics(); ok {
		return g.typ(&inside)
	}
	c.Next()
	for d := g.Open(); d != nil; d = d.Outer {
		if d.ShortName() != c.Text() {
			continue
		}
		g.Ref(c.Name()).Flags |= facts.Echo // it is renamed with what it names
		if d.Kind.IsType() {
			return typed.Declared(d)
		}
		return d.Owner
	}
	c.Skip()
	return nil
}

// lambda reads the inside of one. expected is the function that is wanted there.
func (g *grammar) lambda(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	g.BeginFunction(c)
	if self := facts.Part(facts.Parameter, expected, facts.Context); self != nil {
		g.Implicit(facts.Receiver, self)
	}
	if arrow := afterParameters(c); arrow.Is("->") {
		n := 0
		for item := range typed.Items(c.To(arrow)) {
			name := item.Take()
			value := g.annotation(&item)
			if value == nil {
				value = facts.Part(facts.Parameter, expected, n)
			}
			g.bind(name, value, arrow)
			n++
		}
		c = arrow.After()
	} else if expected == nil || expected.N != facts.Context || len(expected.Args) > 1 {
		g.Implicit("it", facts.Part(facts.Parameter, expected, 0))
	}
	value := &facts.Expr{Op: facts.Func, X: g.block(c)}
	g.End(c.End())
	return value
}

// afterParameters returns a cursor at the first token that cannot be part of a
// lambda's parameters.
func afterParameters(c scan.Cursor) scan.Cursor {
	for c.IsName() || c.IsAny("(", "[", ",", ":", ".", "?", "<", ">", "*", "in") {
		if _, ok := c.Generics(); !ok {
			c.Next()
		}
	}
	return c
}

func (g *grammar) anonymousFunction(c *scan.Cursor) *facts.Expr {
	g.BeginFunction(c.Take())
	if extended := receiver(c); !extended.Done() {
		g.Implicit(facts.Receiver, g.typ(&extended))
	}
	g.enter(g.parameters(c.Group()))
	value := &facts.Expr{Op: facts.Func, X: g.annotation(c)}
	if c.Is("{") {
		g.Block(c.Group())
	} else if c.Accept("=") {
		c.Expr()
	}
	g.End(*c)
	return value
}

// callableReference reads `::name` or `::class`, after x unless it is bare.
func (g *grammar) callableReference(c *scan.Cursor, x *facts.Expr, bare bool) *facts.Expr {
	if c.Next(); c.Accept("class") {
		if c.Is(".") && c.After().Is("java") {
			c.Next()
			c.Skip()
		}
		// As an argument it stands for its type; its members are those of KClass.
		if c.IsAny(".", "?.") {
			return scan.Scalar
		}
		return x
	}
	if !c.IsName() {
		return nil
	}
	call := &facts.Expr{Op: facts.Call, N: -1}
	if bare {
		call.X = g.unquoted(c.Name())
	} else {
		call.X = g.unquoted(c.Member(x))
	}
	g.Ref(call.X).Call = call
	return &facts.Expr{Op: facts.Func, X: call}
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch word, next := c.Text(), c.After(); {
	case opens(*c, scan.Parens) || startsLambda(*c):
		return g.call(c, x), true
	case (word == "." || word == "?.") && isQuoted(next):
		c.Next()
		return g.unquoted(c.Member(x)), true
	case word == "::":
		return g.callableReference(c, x, false), true
	case word == "<" && isTypeArguments(*c):
		return g.typeArguments(c, x), true
	case word == "as":
		c.Next()
		c.Accept("?")
		return g.typ(c), true
	case word == "is", word == "!" && next.Is("is"):
		g.typeTest(c)
		return scan.Scalar, true
	case word == "=":
		c.Next()
		c.ExprAs(x)
		return nil, true
	case c.IsName() && !next.Done() && (g.infix == nil || !g.infix.Same(c.Around())):
		return g.infixCall(c, x), true
	}
	return nil, false
}

func startsLambda(c scan.Cursor) bool {
	return opens(c, scan.Braces) || c.IsWord() && c.After().Is("@") && c.IsName() && opens(c.After().After(), scan.Braces)
}

// opens reports whether a group begins at c, which a bracket nested too deep does not.
func opens(c scan.Cursor, bracket scan.Bracket) bool {
	return c.Kind() == scan.Open && c.Token().Bracket == bracket
}

// isTypeArguments tells f<A>(b) from two comparisons.
func isTypeArguments(c scan.Cursor) bool {
	_, ok := c.Generics()
	return ok && (c.IsAny("(", "{", "::", ".") || startsLambda(c))
}

func (g *grammar) typeTest(c *scan.Cursor) {
	name := c.Before()
	denied := c.Accept("!")
	c.Next()
	test := typeTest{name, g.typ(c)}
	if !name.IsName() || name.Before().IsAny(".", "?.") {
		return
	}
	if denied {
		g.denied = append(g.denied, test)
	}
	if !denied || c.Is("||") {
		g.narrow(test, *c)
	}
}

// infixCall reads `name operand` after x. Calls in a row group to the left.
func (g *grammar) infixCall(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	defer g.Nest(*c)()
	pairs, outer, group := c.Is("to"), g.infix, c.Around()
	call := g.NewCall(g.unquoted(c.Member(x)))
	g.infix = &group
	right := c.Operand()
	g.infix = outer
	if pairs {
		return &facts.Expr{Op: facts.Tuple, Args: []*facts.Expr{x, right}}
	}
	if call != nil {
		call.Args, call.N = []*facts.Expr{right}, 1
	}
	return call
}

// call reads the arguments of callee, a trailing lambda, or both.
func (g *grammar) call(c *scan.Cursor, callee *facts.Expr) *facts.Expr {
	var call *facts.Expr
	name := scan.Named(callee)
	original, copies := copied(name)
	if arguments := c.Inside(); !c.Is("(") {
		call = g.NewCall(callee)
	} else if call = c.Call(callee); copies {
		typed.Labels(g.Parser, arguments, "=", original)
	} else if name != nil && unicode.IsUpper(rune(name.Name[0])) {
		typed.Labels(g.Parser, arguments, "=", facts.Wrap(facts.Instance, callee))
	}
	switch {
	case startsLambda(*c):
		skipLabel(c)
		c.To(c.After()).NoteArgument(call, "")
		return g.trailingLambda(c.Group(), call)
	case call == nil || name == nil:
	case copies:
		return typed.Both(call, original)
	case name == callee && len(call.Args) > 0 && slices.Contains(holders, name.Name):
		return facts.BuiltinType(facts.List, call.Args[0])
	}
	return call
}

// copied returns the receiver of callee, if that is the copy function which a data
// class has without declaring it.
func copied(callee *facts.Expr) (*facts.Expr, bool) {
	switch {
	case callee == nil || callee.Name != "copy":
		return nil, false
	case callee.Op == facts.Name:
		return &facts.Expr{Op: facts.Self, At: callee.At}, true
	}
	return callee.X, true
}

// holders are the functions that give a sequence of their arguments.
var holders = []string{
	"listOf", "mutableListOf", "listOfNotNull", "setOf", "mutableSetOf", "arrayOf", "sequenceOf", "flowOf", "mutableStateOf", "MutableStateFlow",
}

// trailingLambda reads the inside of one, and returns what its call gives. The
// scope functions are known here, since what they pass on is their own receiver.
func (g *grammar) trailingLambda(c scan.Cursor, call *facts.Expr) *facts.Expr {
	if call == nil {
		g.lambda(c, nil)
		return nil
	}
	name, subject := scopeFunction(call)
	switch takes := (&facts.Expr{Op: facts.Func, Args: []*facts.Expr{subject}}); name {
	case "let", "use":
		return g.lambda(c, takes).X
	case "also", "takeIf", "takeUnless":
		g.lambda(c, takes)
		return subject
	case "apply":
		takes.N = facts.Context
		g.lambda(c, takes)
		return subject
	case "run", "with":
		takes.N = facts.Context
		return g.lambda(c, takes).X
	}
	if call.Args = append(call.Args, g.lambda(c, &facts.Expr{Op: facts.Argument, X: call, N: facts.Last})); call.N >= 0 {
		call.N++
	}
	return call
}

// scopeFunction returns the name of a call that has the form of one, and its subject.
func scopeFunction(call *facts.Expr) (name string, subject *facts.Expr) {
	switch callee := call.X; {
	case callee == nil:
	case callee.Op == facts.Member && call.N == 0:
		return callee.Name, callee.X
	case callee.Op == facts.Name && callee.Name == "with" && call.N == 1:
		return callee.Name, call.Args[0]
	case callee.Op == facts.Name && call.N == 0:
		return callee.Name, &facts.Expr{Op: facts.Self, At: callee.At}
	}
	return "", nil
}
