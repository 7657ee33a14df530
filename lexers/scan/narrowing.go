package scan

// A Narrower is a [Grammar] that learns from the tests in an expression.
type Narrower interface {
	// Shows applies, in the innermost scope and from the cursor from on, what it
	// shows that a condition holds, or fails.
	Shows(condition Cursor, holds bool, from Cursor)
}

// tests follows the operators of one expression, and keeps a scope open in which
// the operands after &&, ||, ? and : know how the tests before them came out.
type tests struct {
	Narrower
	// Where the condition begins, its alternative after the last ||, and its last test.
	condition, alternative, test Cursor
	asked                        Cursor // the condition before the last ?
	// How many scopes are open; how many of them outlast an ||, and how many a ?.
	open, settled, branches int
}

func (p *Parser) beginTests(c Cursor) tests {
	return tests{Narrower: p.narrower, condition: c, alternative: c, test: c}
}

// reach is told of each operator, before the operand that follows it is read.
func (t *tests) reach(operator Cursor) {
	if t.Narrower == nil {
		return
	}
	next := operator.After()
	switch operator.Text() {
	case "&&", "and":
		t.show(t.test.To(operator), true, next)
		t.test = next
	case "||", "or":
		t.closeTo(t.settled, operator)
		t.show(t.alternative.To(operator), false, next)
		t.alternative, t.test, t.settled = next, next, t.open
	case "?":
		t.closeTo(t.branches, operator)
		t.asked = t.condition.To(operator)
		t.show(t.asked, true, next)
	case ":":
		t.closeTo(t.branches, operator)
		t.show(t.asked, false, next)
		t.condition, t.alternative, t.test, t.settled, t.branches = next, next, next, t.open, t.open
	case "=", "??", "??=", "||=", "&&=", "if", "else":
		t.closeTo(t.branches, operator)
		t.condition, t.alternative, t.test, t.settled = next, next, next, t.open
	}
}

func (t *tests) show(condition Cursor, holds bool, from Cursor) {
	from.p.Begin(from)
	t.open++
	t.Shows(condition, holds, from)
}

func (t *tests) closeTo(open int, c Cursor) {
	for ; t.open > open; t.open-- {
		c.p.End(c)
	}
}

func (t *tests) end(c Cursor) { t.closeTo(0, c) }
