package scan

import "code-mcp/lexers/facts"

// Arguments reads all of the range as the arguments of call, which may be nil.
// They keep their labels, and a label refers to the field that it sets, if any.
func (c Cursor) Arguments(call *facts.Expr) {
	c.NoteList(call)
	for !c.Done() {
		start, label, wanted := c, "", NextArgument(call)
		if c.IsWord() && c.After().Is(c.p.words.Label) {
			label = c.Text()
			c.Member(wanted).Form = facts.OfParam
			c.Next()
		}
		c.p.AddArgument(call, label, c.item(wanted))
		start.To(c).NoteArgument(call, c.p.words.Label)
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
	if call.N >= 0 {
		call.N++
	}
}

// Call reads the arguments in the group at c and returns the call of callee.
func (c *Cursor) Call(callee *facts.Expr) *facts.Expr {
	call := c.p.NewCall(callee)
	arguments := c.Group()
	for arguments.NoteList(call); !arguments.Done(); {
		arguments.Argument(call, func(expected *facts.Expr) *facts.Expr { return arguments.item(expected) })
	}
	return call
}

// NewCall returns a call of callee that has no arguments yet, or nil if
// expressions are not being built.
func (p *Parser) NewCall(callee *facts.Expr) *facts.Expr {
	if !p.building() {
		return nil
	}
	call := p.Node(facts.Expr{Op: facts.Call, X: callee})
	ref := p.Ref(callee)
	ref.Relation, ref.Call = facts.AsCall, call
	p.noteCall(call)
	return call
}

// Argument moves past an argument's label, has read read its value, and adds
// that to the call. read is told what the callee expects there.
func (c *Cursor) Argument(call *facts.Expr, read func(expected *facts.Expr) *facts.Expr) {
	start, label := *c, ""
	if c.p.words.Label != "" && c.IsWord() && c.After().Is(c.p.words.Label) {
		label = c.Text()
		c.Skip()
		c.Next()
	}
	spreads := c.role()&spread != 0
	if c.p.AddArgument(call, label, read(NextArgument(call))); spreads && call != nil {
		call.N = -1
	}
	start.To(*c).NoteArgument(call, c.p.words.Label)
}
