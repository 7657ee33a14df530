package scan

import "code-mcp/lexers/facts"

var emptyList = facts.BuiltinType(facts.List, Null)

// Flow notes one in a deep scan.
func (p *Parser) Flow(kind facts.FlowKind, at int, value, wanted *facts.Expr) {
	if p.Deep {
		p.detail.Flows = append(p.detail.Flows, facts.Flow{Kind: kind, At: at, Value: value, Wanted: wanted})
	}
}

// noteGiven notes that the operand x, from first to c, goes where a value is expected.
// A group or a function that is written in place has passed that on to its parts.
func (c Cursor) noteGiven(first Cursor, x, expected *facts.Expr, computed bool) {
	spreads := first.role()&spread != 0
	isInPlace := first.Kind() == Open && first.After().Same(c) || x != nil && (x.Op == facts.Func || x.Op == facts.Declared)
	if isInPlace && first.Is("[") { // a list may still stand for a shape
		isInPlace, x = false, emptyList
	}
	if isInPlace || computed && !spreads || x == Null || x == Scalar && first.Kind() != String || !c.endsValue() {
		return
	}
	if spreads {
		x = facts.Wrap(facts.Each, x)
	}
	c.p.Flow(facts.Given, first.Offset(), x, expected)
}

// endsValue reports whether no operator at c makes something else of the operand before it.
func (c Cursor) endsValue() bool {
	return c.Done() || c.EndsLine() || c.role()&(stop|alternative) != 0 || c.Kind() != Punct && c.role()&infix == 0
}
