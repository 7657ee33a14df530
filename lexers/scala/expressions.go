package scala

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

func (g *grammar) Block(c scan.Cursor) { g.block(c, nil) }

// block reads statements in a scope of their own. They may be the body of a
// lambda whose parameters come first, and of which expected is wanted.
func (g *grammar) block(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	defer g.within(true)()
	g.Begin(c)
	if !g.lambdaHead(&c, expected) {
		defer g.End(c.End())
		return g.statements(c)
	}
	result := g.statements(c)
	g.End(c.End())
	return &facts.Expr{Op: facts.Func, X: result}
}

func isLambda(c scan.Cursor) bool {
	c.Accept("implicit")
	isParameters := c.IsName() || c.IsAny("(", "_")
	return isParameters && c.After().IsAny("=>", "?=>")
}

// lambdaHead declares the parameters at c and moves past their arrow, if they are there.
func (g *grammar) lambdaHead(c *scan.Cursor, expected *facts.Expr) bool {
	if !isLambda(*c) {
		return false
	}
	c.Accept("implicit")
	list := c.Take().One()
	if list.Is("(") {
		list = list.Inside()
	}
	for i, p := range g.parameters(list) {
		if p.Type == nil {
			p.Type = facts.Part(facts.Parameter, expected, i)
		}
		g.Local(p.name, p.Type, *c)
	}
	c.Next()
	return true
}

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	expected := c.Expected()
	switch {
	case c.Is("{"):
		return g.block(c.Group(), expected), true
	case c.Is("_") && !isLambda(*c):
		c.Next()
		return facts.Part(facts.Parameter, expected, 0), true
	case isLambda(*c) && !c.Around().Is("("):
		g.lambdaHead(c, nil) // the rest of the statement is its body
	case isLambda(*c):
		return g.block(c.Until(",").AsLines(), expected), true
	case c.Is("new") && c.After().IsName():
		return g.instance(c), true
	case c.Is("for"):
		g.comprehension(c)
		return nil, true
	case c.IsAny("if", "while") && c.After().Is("("):
		c.Next()
		c.Group().Value()
		return nil, false
	}
	return nil, false
}

// instance reads `new A(b)`, which with members is a class without a name.
func (g *grammar) instance(c *scan.Cursor) *facts.Expr {
	keyword := c.Take()
	end := *c
	for end.Next(); !end.Has(scan.NewLine) && continuesBases(end); {
		end.Next()
	}
	hasLines := end.Is(":") && end.After().Has(scan.NewLine)
	if hasBraces := end.Is("{") && !end.Has(scan.NewLine); !hasLines && !hasBraces {
		value := g.namedType(c)
		if c.Is("(") && value != nil {
			c.Call(value.X)
		}
		return value
	}
	d := g.Declare(facts.Class, keyword, keyword)
	d.Flags |= facts.Unscoped | facts.Implicit | facts.Nested
	g.base(d, c)
	g.bases(d, c)
	body := c.Take()
	for indent := c.Indent(); hasLines && !c.Done(); {
		if c.Has(scan.NewLine) && c.Indent() < indent {
			break
		}
		c.Next()
	}
	g.body(d, body.To(*c))
	d.Finish(*c)
	return typed.Declared(d)
}

// comprehension declares the variables of a for in the scope that is open.
func (g *grammar) comprehension(c *scan.Cursor) {
	c.Next()
	var clauses scan.Cursor
	if c.Kind() == scan.Open && !c.After().Is("<-") {
		clauses = c.Group()
	} else {
		clauses = c.Until("do", "yield")
	}
	clauses.AsLines().Each(func(c *scan.Cursor) {
		if c.Is(";") {
			return
		}
		clause := extent(c)
		if clause.Accept("case"); clause.Is("if") || clause.Find("<-", "=").Done() {
			g.code(clause)
			return
		}
		pattern := clause.Until("<-", "=")
		value := g.code(clause.After())
		if clause.Is("<-") {
			value = facts.Wrap(facts.Each, value)
		}
		g.pattern(pattern, value, *c)
	})
}

// Suffix reads type arguments, a block that is an argument, or a method written as an operator.
func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case c.Is("["):
		return g.arguments(x, c.Group()), true
	case c.Is("(") && x != nil && x.Op == facts.Call: // a further list of the same call
		c.Group().Arguments(nil)
		return x, true
	case c.Is("{"):
		call := x
		if x == nil || x.Op != facts.Call {
			call = g.NewCall(x)
		}
		value := g.block(c.Group(), scan.NextArgument(call))
		if call != x {
			g.AddArgument(call, "", value)
		}
		return call, true
	case c.IsName() && !c.Has(scan.NewLine) && !c.Before().IsAny("using", "inline", "end"):
		method := c.Member(x)
		if c.Done() || c.IsAny("(", "{", "[", ",") || c.EndsLine() {
			return method, true
		}
		defer g.Nest(*c)()
		call := g.NewCall(method)
		g.AddArgument(call, "", c.Operand())
		return call, true
	}
	return nil, false
}

// continuesBases reports whether the token is part of `a.B[C](d) with E`.
func continuesBases(c scan.Cursor) bool {
	qualifies := c.Is(".") && !c.Before().Is(")")
	return qualifies || c.IsAny("(", "[", "with") || c.Before().IsAny("with", ".")
}
