package scan

import "code-mcp/lexers/facts"

// PlainExpressions is embedded in a [Grammar] whose [Syntax] says all there is to
// say about its expressions.
type PlainExpressions struct{}

// Operand finds nothing special.
func (PlainExpressions) Operand(*Cursor) (*facts.Expr, bool) { return nil, false }

// Suffix finds nothing special.
func (PlainExpressions) Suffix(*Cursor, *facts.Expr) (*facts.Expr, bool) { return nil, false }
