package ruby

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// describe gives described_class its value in the block of the `describe Class`
// at name. The function that it returns ends that before c.
func (g *grammar) describe(name scan.Cursor, c *scan.Cursor) (end func()) {
	outer := g.locals
	g.locals = &locals{outer: outer}
	g.Begin(name)
	if subject := firstArgument(name); subject.IsName() && isConstant(subject.Text()) {
		g.addLocal("described_class")
		g.Implicit("described_class", subject.Path())
	}
	return func() {
		g.End(*c)
		g.locals = outer
	}
}

// let takes the helper of `let(:name) { value }` for a variable, so that its uses
// have a type and are not mistaken for other methods of that name.
func (g *grammar) let(macro, arguments scan.Cursor, call *facts.Expr) {
	if g.method != nil || !macro.IsAny("let", "let!", "let_it_be", "subject", "subject!") || len(call.Args) == 0 {
		return
	}
	block := call.Args[len(call.Args)-1]
	if block == nil || block.Op != facts.Func || isDot(macro.Before().Text()) {
		return
	}
	name := "subject"
	if given, ok := literalName(arguments); ok {
		name = given.text
	}
	g.addLocal(name)
	g.Implicit(name, block.X)
}
