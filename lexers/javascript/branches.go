package javascript

// This file reads the statements that branch, and what their tests show of a name.

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// conditional reads an if and all of its else branches.
func (g *grammar) conditional(c *scan.Cursor) {
	var leaving []scan.Cursor // the first conditions, if none of their branches runs on
	allLeave := true
	for g.begin(*c); ; {
		c.Next()
		condition := c.Group()
		condition.Value()
		g.begin(*c)
		g.Shows(condition, true, *c)
		g.governed(c)
		c.Accept(";")
		g.end(*c)
		if allLeave = allLeave && g.jumped; allLeave {
			leaving = append(leaving, condition)
		}
		if !c.Accept("else") {
			break
		}
		if g.Shows(condition, false, *c); !c.Is("if") {
			g.governed(c)
			break
		}
	}
	g.end(*c)
	for _, condition := range leaving {
		g.Shows(condition, false, *c)
	}
}

func (g *grammar) switchStatement(c *scan.Cursor) {
	c.Next()
	subject := c.Group()
	subject.Value()
	if !c.Is("{") {
		return
	}
	name, member, rest := tested(subject)
	arms := c.Group()
	g.begin(arms)
	var tags []*facts.Expr
	arms.Each(func(c *scan.Cursor) {
		if !g.Deep || member == "" || !rest.Done() || !c.IsAny("case", "default") {
			g.statement(c)
			return
		}
		if g.jumped {
			tags, g.jumped = nil, false
		}
		isDefault := c.Take().Is("default")
		label := c.Until(":")
		if label.Value(); isDefault {
			tags = append(tags, nil)
		} else {
			tags = append(tags, tagIn(label))
		}
		c.Accept(":")
		g.Narrow(name, name.Tested(member, true, tags...), *c)
	})
	g.end(arms.End())
}

// Shows applies what it shows that a condition holds, or fails, from the cursor from on.
func (g *grammar) Shows(condition scan.Cursor, holds bool, from scan.Cursor) {
	all, either := "&&", "||"
	if !holds {
		all, either = either, all
	}
	if !g.Deep || !condition.Find("?", "??", ",", "=").Done() {
		return
	}
	if !condition.Find(either).Done() {
		g.showsOneOf(condition, either, holds, from)
		return
	}
	defer g.Nest(condition)()
	for test := range condition.Split(all) {
		passed := holds
		if test.Find("&&", "||", "===", "==", "!==", "!=").Done() && test.Accept("!") {
			passed = !passed
		}
		if test.Is("(") && test.After().Done() {
			g.Shows(test.Inside(), passed, from)
		} else if name, value := g.outcome(test, passed); value != nil {
			g.Narrow(name, value, from)
		}
	}
}

// showsOneOf is Shows for tests of which any one may have decided. They tell something
// only if they are all of one name.
func (g *grammar) showsOneOf(condition scan.Cursor, operator string, passed bool, from scan.Cursor) {
	var first scan.Cursor
	var values []*facts.Expr
	for test := range condition.Split(operator) {
		name, value := g.outcome(test, passed)
		if values == nil {
			first = name
		}
		if value == nil || !name.Is(first.Text()) {
			return
		}
		values = append(values, value)
	}
	g.Narrow(first, scan.Either(values...), from)
}

// outcome returns the name that a test is of, and what it holds if the test passes, or fails.
func (g *grammar) outcome(test scan.Cursor, passed bool) (scan.Cursor, *facts.Expr) {
	name, member, rest := tested(test)
	if !name.IsName() || !test.Find("&&", "||").Done() {
		return name, nil
	}
	switch operator := rest.Take(); {
	case member != "" && operator.IsAny("===", "==", "!==", "!="):
		if written := tagIn(rest); written != nil {
			return name, name.Tested(member, passed == operator.IsAny("===", "=="), written)
		}
	case member == "" && operator.Is("instanceof") && rest.IsName():
		return name, name.Tested("", passed, facts.Wrap(facts.Instance, rest.Path()))
	case operator.Is("(") && rest.Done(): // it may be a type guard
		if argument := operator.Inside(); argument.IsName() && (argument.After().Done() || argument.After().Is(",")) {
			return argument, argument.Tested("", passed, &facts.Expr{Op: facts.Call, X: nameAt(test), N: -1})
		}
	}
	return name, nil
}

// nameAt returns the a.b at c, which has been read as a reference already.
func nameAt(c scan.Cursor) *facts.Expr {
	x := &facts.Expr{Name: c.Text(), At: c.Offset()}
	for c.Next(); c.Accept(".") && x.Op == facts.Name; c.Next() {
		x = &facts.Expr{Op: facts.Member, Name: c.Text(), At: c.Offset(), X: x}
	}
	return x
}

// byTags returns those members of the union that is expected of an object, which
// its entries such as `kind: "a"` leave.
func byTags(expected *facts.Expr, object scan.Cursor) *facts.Expr {
	const most = 3
	n := 0
	for entry := range object.Split(",") {
		if expected == nil || n == most {
			break
		}
		if written := tagIn(entry.After().After()); written != nil && entry.After().Is(":") {
			expected = &facts.Expr{Op: facts.Passed, Name: entry.Text(), X: expected, Args: []*facts.Expr{written}}
			n++
		}
	}
	return expected
}

// tested reads `name` or `name.member`, and returns what follows too.
func tested(c scan.Cursor) (name scan.Cursor, member string, rest scan.Cursor) {
	if name = c.Take(); name.IsName() && c.AcceptAny(".", "?.") {
		member = c.Take().Text()
	}
	return name, member, c
}

// tagIn returns the string or the Enum.Member that is all of c, or nil.
func tagIn(c scan.Cursor) *facts.Expr {
	if c.Kind() == scan.String && c.After().Done() {
		return tag(c)
	}
	if enum, member, rest := tested(c); member != "" && rest.Done() {
		return &facts.Expr{Op: facts.Member, Name: member, X: &facts.Expr{Name: enum.Text()}}
	}
	return nil
}

// tag returns a value of the type of the string at c.
func tag(c scan.Cursor) *facts.Expr {
	text, ok := c.Unquote()
	if !ok {
		return scan.Scalar
	}
	return facts.NewTag(text, c.Offset()+1)
}
