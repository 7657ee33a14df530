package scan

import "code-mcp/lexers/facts"

// Arguments reads all of the range as the arguments of call, which may be nil.
// They keep their labels, and a label refers to the field that it sets, if any.
func (c Cursor) Arguments(call *facts.Expr) {
	for !c.Done() {
		label, wanted := "", NextArgument(call)
		if c.IsWord() && c.After().Is(c.p.words.Label) {
			label = c.Text()
			c.Member(wanted).N = facts.OfParam
			c.Next()
		}
		c.p.AddArgument(call, label, c.item(wanted))
	}
}

// NextArgument returns what call expects of the argument that is added next.
func NextArgument(call *facts.Expr) *facts.Expr {
	if call == nil {
		return nil
	}
	return facts.Part(facts.Argument, call, len(call.Args))
}

// AddArgument adds a value to call, which may be nil. The label may be empty.
func (p *Parser) AddArgument(call *facts.Expr, label string, value *facts.Expr) {
	if call == nil {
		return
	}
	if label != "" {
		value = p.Node(facts.Expr{Op: facts.Entry, Name: label, X: value})
	}
	call.Args = append(call.Args, value)
	call.N++
}
