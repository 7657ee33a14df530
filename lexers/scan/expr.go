package scan

import (
	"cmp"
	"slices"

	"code-mcp/lexers/facts"
)

// longestChain bounds a.b.c…, and so the depth of an expression.
const longestChain = 200

// The expressions that need no fields.
var (
	// Scalar is the value of a number, a string or the like.
	Scalar = facts.BuiltinType(facts.Scalar)
	// Null is the value of null, nil or None.
	Null = facts.BuiltinType(facts.Null)

	inferred = &facts.Expr{Op: facts.Inferred}
)

// An expectation is the type that is wanted of the expression at one token.
type expectation struct {
	at    int32
	value *facts.Expr
}

// Node returns a copy of x that lives as long as the file's facts.
func (p *Parser) Node(x facts.Expr) *facts.Expr {
	if len(p.exprs) == 0 {
		p.exprs = make([]facts.Expr, min(4+len(p.tokens)/64, 128))
	}
	node := &p.exprs[0]
	p.exprs, *node = p.exprs[1:], x
	return node
}

// Infer returns value for a symbol whose type is not written. A scan that is
// not deep has not built it, and leaves a note to ask a deep one.
func (p *Parser) Infer(value *facts.Expr) *facts.Expr {
	if !p.Deep {
		return inferred
	}
	return value
}

// Either returns a value that is any one of these.
func Either(values ...*facts.Expr) *facts.Expr {
	switch len(values) {
	case 0:
		return nil
	case 1:
		return values[0]
	}
	return &facts.Expr{Op: facts.Either, Args: values}
}

// building reports whether expressions are wanted. If not, they are only
// walked for the declarations inside them, and their value is nil.
func (p *Parser) building() bool { return p.Deep || p.keep }

// Written reads an expression that a symbol keeps even if the scan is not
// deep, such as a base class.
func (c *Cursor) Written() *facts.Expr {
	keep := c.p.keep
	c.p.keep = true
	x := c.Expr()
	c.p.keep = keep
	return x
}

// ExprAs reads an expression of which a value like expected is wanted.
func (c *Cursor) ExprAs(expected *facts.Expr) *facts.Expr {
	c.Expect(expected)
	return c.Expr()
}

// Expect notes what is wanted of the expression that begins here.
func (c Cursor) Expect(expected *facts.Expr) { c.p.expected = expectation{c.at, expected} }

// Expected returns what is wanted of the expression that begins here, or nil.
// It gives a lambda the types of its parameters.
func (c Cursor) Expected() *facts.Expr {
	if c.p.expected.at != c.at {
		return nil
	}
	return c.p.expected.value
}

// Value reads all of the range. Several expressions with commas between them
// make a tuple.
func (c Cursor) Value() *facts.Expr {
	var first *facts.Expr
	var rest []*facts.Expr
	for n := 0; !c.Done(); n++ {
		if x := c.item(nil); n == 0 {
			first = x
		} else if c.p.building() {
			rest = append(rest, x)
		}
	}
	if rest == nil {
		return first
	}
	return &facts.Expr{Op: facts.Tuple, Args: append([]*facts.Expr{first}, rest...)}
}

// item reads up to and including the next comma, and returns the value of the
// first expression.
func (c *Cursor) item(expected *facts.Expr) *facts.Expr {
	x := c.ExprAs(expected)
	for !c.Done() && !c.Accept(",") {
		if at := c.at; c.Expr() == nil && c.at == at {
			c.Next()
		}
	}
	return x
}

// Expr reads one expression. It stops at the first token that cannot go on
// with it, which may be the very first.
func (c *Cursor) Expr() *facts.Expr {
	p := c.p
	p.enter(c.at)
	var choices []*facts.Expr
	var operation *facts.Expr
	branches, computed := 0, false // choices that are branches of a ternary; an operator made x
	expected, tests := c.Expected(), p.beginTests(*c)
	x := c.Operand()
	for !c.Done() && !c.EndsLine() {
		r := c.role()
		if r&stop != 0 || c.Kind() != Punct && r&(infix|alternative|condition) == 0 {
			break
		}
		if computed {
			x = operation
		}
		operator := c.Take()
		switch tests.reach(operator); {
		case p.words.Ternary && operator.Is("?"):
			branch := c.ExprAs(expected)
			if tests.reach(*c); !c.Accept(":") {
				x = nil
				continue
			}
			c.Expect(expected)
			choices, computed = append(choices[:branches], branch), false
			branches++
		case r&alternative != 0:
			choices, computed = append(choices, x), false
			c.Expect(cmp.Or(expected, x))
		default:
			if operator.Is("=") {
				expected = x
			}
			operation = p.operate(operator, x, computed)
			if computed = r&condition == 0; !computed {
				c.Expect(expected)
			}
		}
		if x = c.Operand(); computed && operation != nil {
			operation.Args = append(operation.Args, x)
		}
	}
	tests.end(*c)
	p.depth--
	if computed {
		x = operation
	}
	if choices == nil || !p.building() {
		return x
	}
	return Either(append(choices, x)...)
}

// operate returns what an operator makes of x, or nil unless the language wants that.
// Of all precedence it knows only that a test binds more loosely than what follows it.
func (p *Parser) operate(operator Cursor, x *facts.Expr, chained bool) *facts.Expr {
	name := operator.Text()
	if name == ">" && operator.After().Is(">") {
		name = ">>"
	}
	switch {
	case !p.words.Operations || !p.Deep:
		return nil
	case !chained:
		return p.Node(facts.Expr{Op: facts.Operation, Name: name, Args: []*facts.Expr{x}})
	case !x.IsTest():
		x.Name = name
	}
	return x
}

// Operand reads one operand, with its prefixes, members, calls and indexes.
func (c *Cursor) Operand() *facts.Expr {
	computed, first, wanted := false, *c, c.Expected()
	for !c.Done() {
		x, ok := c.p.grammar.Operand(c)
		if !ok {
			x, ok = c.primary()
		}
		if ok {
			if x = c.Suffixes(x); wanted != nil && c.p.words.Flows && c.p.Deep {
				c.noteGiven(first, x, wanted, computed)
			}
			if computed {
				return c.p.operate(first, x, false)
			}
			return x
		}
		r := c.role()
		if r&stop != 0 {
			break
		}
		computed = computed || r&prefix == 0
		if expected := c.Expected(); expected != nil {
			c.p.expected.at = c.After().at
		}
		if c.Take().IsWord() && c.EndsLine() {
			break
		}
	}
	return nil
}

// primary reads an operand of a form that all languages share.
func (c *Cursor) primary() (*facts.Expr, bool) {
	p := c.p
	switch t := c.Token(); t.Kind {
	case Word:
		return c.word()
	case Number, String:
		c.Literal()
		return Scalar, true
	case Open:
		expected, inside := c.Expected(), c.Group()
		switch t.Bracket {
		case Parens, Hole:
			if expected != nil && inside.Find(",").Done() {
				return inside.item(expected), true
			}
			return inside.Value(), true
		case Squares:
			return inside.list(expected), true
		}
		p.grammar.Block(inside)
		return nil, true
	}
	return nil, false
}

func (c *Cursor) word() (*facts.Expr, bool) {
	r, op := c.role(), facts.Name
	switch {
	case r&null != 0:
		c.Next()
		return Null, true
	case r&literal != 0:
		c.Next()
		return Scalar, true
	case r&self != 0:
		op = facts.Self
	case r&selfType != 0:
		op = facts.SelfType
	case r&super != 0:
		op = facts.Super
	case r&keyword != 0, r&prefix != 0 && c.After().IsWord():
		return nil, false
	}
	switch {
	case !c.p.building():
		c.Next()
		return nil, true
	case op == facts.Name:
		return c.Name(), true
	}
	return c.p.Node(facts.Expr{Op: op, At: c.Take().Offset()}), true
}

// Literal moves past a literal and reads the code that is interpolated in it.
func (c *Cursor) Literal() {
	for piece := c.Take().To(*c); piece.at < piece.end; {
		if piece.Kind() == Open {
			piece.Group().Value()
		} else {
			piece.at++
		}
	}
}

// list reads the elements of a list literal.
func (c Cursor) list(expected *facts.Expr) *facts.Expr {
	var elements []*facts.Expr
	for !c.Done() {
		spreads, wanted := c.role()&spread != 0, expected
		if spreads {
			c.Next()
		} else {
			wanted = facts.Part(facts.Nth, expected, len(elements))
		}
		x := c.item(wanted)
		if spreads {
			x = facts.Wrap(facts.Each, x)
		}
		if c.p.building() {
			elements = append(elements, x)
		}
	}
	if !c.p.building() {
		return nil
	}
	return facts.BuiltinType(facts.List, AnyElement(elements))
}

// Position returns the text at c if it is no more than a signed number, or "".
func (c Cursor) Position() string {
	const signAndDigits = 2
	if c.end-c.at > signAndDigits || !c.Is("-") && c.Kind() != Number {
		return ""
	}
	return c.Source()
}

// Suffixes reads the members, calls and indexes that follow the operand x.
func (c *Cursor) Suffixes(x *facts.Expr) *facts.Expr {
	p := c.p
	for n := 1; !c.Done() && !c.EndsLine(); n++ {
		if n%longestChain == 0 {
			x = nil
		}
		if y, ok := p.grammar.Suffix(c, x); ok {
			x = y
			continue
		}
		switch t := c.Token(); {
		case t.Kind == Open && t.Bracket == Parens:
			x = c.Call(x)
		case t.Kind == Open && t.Bracket == Squares:
			inside := c.Group()
			if index := inside.Value(); p.building() {
				x = p.Node(facts.Expr{Op: facts.Index, X: x, Name: inside.Position(), Args: []*facts.Expr{index}})
			}
		case t.Kind != Punct || c.role()&(dot|suffix) == 0:
			return x
		case c.Take().role()&dot == 0 || !c.IsWord():
		case p.building():
			x = c.Member(x)
		default:
			c.Next()
		}
	}
	return x
}

// AnyElement returns a value that is any element of a literal. Of a long one it
// keeps the first few and those that are made in another way, so that a table of
// thousands costs little and still hides no type.
func AnyElement(elements []*facts.Expr) *facts.Expr {
	const first, most = 8, 48
	var kept []*facts.Expr
	for _, x := range elements {
		if len(kept) >= first && slices.ContainsFunc(kept, func(y *facts.Expr) bool { return madeAlike(x, y, 0) }) {
			continue
		}
		if len(kept) == most {
			return Either(append(kept, nil)...)
		}
		kept = append(kept, x)
	}
	return Either(kept...)
}

// madeAlike reports whether two values name the same things, whatever they pass
// to calls.
func madeAlike(x, y *facts.Expr, depth int) bool {
	const deepest = 4
	if x == nil || y == nil || depth == deepest {
		return (x == nil) == (y == nil)
	}
	inner := func(x, y *facts.Expr) bool { return madeAlike(x, y, depth+1) }
	return x.Op == y.Op && x.Name == y.Name && inner(x.X, y.X) && (x.Op == facts.Call || slices.EqualFunc(x.Args, y.Args, inner))
}
