package python

// This file reads the blocks that may not run, and what their tests show of a name.

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A simpleStatement is what one does that matters after its block.
type simpleStatement struct {
	jumps bool
	name  string // the local that it assigns
	value *facts.Expr
}

// branch reads the block of a compound statement. line follows its colon.
func (g *grammar) branch(c *scan.Cursor, start, keyword, header, line scan.Cursor) {
	if g.Begin(keyword); keyword.IsAny("elif", "else") && g.failed != nil {
		g.Shows(*g.failed, false, keyword)
	}
	if g.header(keyword, header); keyword.IsAny("for", "while") {
		g.Loop(line)
	}
	g.suite(c, start, line)
	g.End(*c)
	if g.failed = nil; keyword.IsAny("if", "elif") {
		g.failed = &header
	}
	if !keyword.Is("if") || !g.Deep {
		return
	}
	if g.last.jumps {
		g.Shows(header, false, *c)
	} else if name, value, ok := g.isInstance(header, false); ok && name.Is(g.last.name) && header.Find("and", "or").Done() {
		g.Narrow(name, scan.Either(g.last.value, value), *c)
	}
}

// Shows applies what it shows that a condition holds, or fails, from the cursor from on.
func (g *grammar) Shows(condition scan.Cursor, holds bool, from scan.Cursor) {
	all, either := "and", "or"
	if !holds {
		all, either = either, all
	}
	if !g.Deep || !condition.Find(either, "if").Done() {
		return
	}
	for test := range condition.Split(all) {
		if name, value, ok := g.isInstance(test, holds); ok {
			g.Narrow(name, value, from)
		}
	}
}

// isInstance reads a test of a name's class, and returns what the name holds if the
// test holds, or fails.
func (g *grammar) isInstance(test scan.Cursor, holds bool) (name scan.Cursor, value *facts.Expr, ok bool) {
	passed := holds != test.Accept("not")
	name = test.After().Inside()
	if !test.Is("isinstance") || !name.After().Is(",") {
		return name, nil, false
	}
	if value = instances(name.After().After().Value()); !passed {
		value = name.Tested("", false, value)
	}
	return name, value, true
}

// instances returns a value of a class, or of any class of a tuple.
func instances(classes *facts.Expr) *facts.Expr {
	if classes != nil && classes.Op == facts.Tuple {
		classes = scan.Either(classes.Args...)
	}
	return facts.Wrap(facts.Instance, classes)
}
