package scan

import "code-mcp/lexers/facts"

// NarrowName is [Parser.Narrow] for a name that is not a token, such as one that
// a comment gives a type.
func (p *Parser) NarrowName(name string, value *facts.Expr, from Cursor) {
	p.addLocal(facts.Local{Name: name, At: from.Offset(), Value: value, Narrows: true}, from.Passed(), p.scope)
}
