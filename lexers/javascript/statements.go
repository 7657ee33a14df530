package javascript

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	naming naming
	// listing gives the list of the function type at one token to the field of that type.
	listing  naming
	class    *class          // whose instance `this` is, or nil
	result   *facts.Expr     // what the open function is expected to return, or nil
	exported map[string]bool // the names in `export { … }` and the like
	plain    map[string]bool // those of them that keep their name
	ambient  bool            // inside `declare`, where everything is exported
	jumped   bool            // the last statement does not run on to the next
	blocks   int             // the scopes open inside the file or namespace
	// mappings are the values that calls of map and its like must give, by the offsets of their brackets.
	mappings map[int]*facts.Expr
	// assertions are the types that follow literals, by the offsets of their keywords.
	assertions map[int]*facts.Expr
}

// A lead is what stands before a declaration's keyword.
type lead struct {
	start, head         scan.Cursor
	exported, isDefault bool
}

func (g *grammar) File(c scan.Cursor) {
	for prologue := c; prologue.Kind() == scan.String; {
		prologue.Statement()
		g.Preamble(prologue)
	}
	g.exported, g.plain = map[string]bool{}, map[string]bool{}
	g.typedefs()
	c.Each(g.statement)
	g.markExports()
}

func (g *grammar) Block(c scan.Cursor) {
	g.begin(c)
	c.Each(g.statement)
	g.end(c.End())
}

func (g *grammar) begin(c scan.Cursor) {
	g.Begin(c)
	g.blocks++
}

func (g *grammar) end(c scan.Cursor) {
	g.End(c)
	g.blocks--
}

// local reports whether a name declared here is seen only inside a block.
func (g *grammar) local() bool { return g.blocks > 0 }

func (g *grammar) statement(c *scan.Cursor) {
	switch {
	case c.Accept(";"):
	case c.Is("{"):
		g.jumped = false
		g.Block(c.Group())
	default:
		jumps := c.IsAny("return", "throw", "continue", "break")
		g.plainStatement(c)
		g.jumped = jumps
	}
}

func (g *grammar) plainStatement(c *scan.Cursor) {
	if g.control(c) || g.declaration(c) {
		return
	}
	if c.IsName() && c.After().Is(":") { // a label
		c.Skip()
		c.Next()
		return
	}
	if !g.assignment(c) {
		for c.Expr(); c.Accept(","); {
			c.Expr()
		}
	}
	c.Accept(";")
}

// control reads the keyword of a control statement and its header. What they
// govern is the next statement.
func (g *grammar) control(c *scan.Cursor) bool {
	switch c.Text() {
	case "if":
		g.conditional(c)
	case "for":
		g.begin(c.Take())
		c.Accept("await")
		g.loopHeader(c.Group())
		g.governed(c)
		g.end(*c)
	case "catch":
		g.begin(c.Take())
		if c.Is("(") {
			g.parameters(c.Group(), nil, nil)
		}
		g.governed(c)
		g.end(*c)
	case "switch":
		g.switchStatement(c)
	case "while", "with":
		c.Next()
		c.Group().Value()
	case "else", "do", "try", "finally", "default":
		c.Next()
	case "case":
		c.Next()
		c.Expr()
	case "break", "continue":
		if c.Next(); c.IsName() && !c.Has(scan.NewLine) {
			c.Skip()
		}
	case "throw":
		c.Next()
		c.ExprAs(anything)
	case "return":
		if c.Next(); !c.Has(scan.NewLine) && !c.Is(";") && !c.Done() {
			g.Returns(c.ExprAs(returnedBy(g.result)))
		}
	default:
		return false
	}
	return true
}

func (g *grammar) governed(c *scan.Cursor) {
	defer g.Nest(*c)()
	g.statement(c)
}

func (g *grammar) loopHeader(c scan.Cursor) {
	target := c.After()
	if source := target.After(); c.IsAny("const", "let", "var", "using") && source.IsAny("of", "in") {
		whole := source.After().Value()
		value := facts.Wrap(facts.Each, whole)
		if source.Is("in") {
			g.Flow(facts.Picked, source.Offset(), whole, nil)
			value = scan.Scalar
		}
		g.pattern(&target, value, g.Hoist)
		return
	}
	if of := c.After(); of.Is("of") {
		g.Ignore(of.To(of.After()))
		g.Flow(facts.Given, of.Offset(), facts.Wrap(facts.Each, of.After().Value()), nameAt(c))
		return
	}
	g.declaration(&c)
	c.Value()
}

// declaration reads one if it is here, with its decorators and `export`.
func (g *grammar) declaration(c *scan.Cursor) bool {
	l, rest := lead{start: *c, exported: g.ambient}, *c
	g.decorators(&rest)
	l.head = rest
	if rest.Accept("export") {
		l.exported, l.isDefault = true, rest.Accept("default")
		g.decorators(&rest)
	}
	for rest.IsAny("declare", "abstract") && onSameLine(rest.After()) {
		rest.Skip()
	}
	switch next := rest.After(); {
	case rest.Is("function"), rest.Is("async") && next.Is("function") && onSameLine(next):
		g.functionDeclaration(&rest, l)
	case rest.Is("class"):
		g.classDeclaration(&rest, l)
	case rest.Is("enum"), rest.Is("const") && next.Is("enum"):
		g.enum(&rest, l)
	case rest.IsAny("const", "var"), rest.IsAny("let", "using") && (next.IsName() || rest.Is("let") && next.IsAny("{", "[")):
		g.variables(&rest, l)
	case rest.Is("interface") && onSameLine(next) && next.IsName():
		g.interfaceDeclaration(&rest, l)
	case rest.Is("type") && onSameLine(next) && next.After().IsAny("=", "<"):
		g.typeAlias(&rest, l)
	case rest.IsAny("namespace", "module") && (onSameLine(next) && next.IsName() || next.Kind() == scan.String),
		rest.Is("global") && next.Is("{"):
		g.namespace(&rest, l)
	case rest.Is("import") && !next.IsAny("(", "."):
		g.importDeclaration(&rest, l)
	case l.head.Is("export"):
		g.exportDeclaration(&rest, l)
	default:
		return false
	}
	*c = rest
	return true
}

func onSameLine(c scan.Cursor) bool { return c.IsWord() && !c.Has(scan.NewLine) }

func (g *grammar) decorators(c *scan.Cursor) {
	for c.Accept("@") {
		if !c.IsName() {
			c.Group().Value()
			continue
		}
		x := g.Relate(c.Path(), facts.AsCall)
		if x = g.typeArguments(c, x); c.Is("(") {
			c.Call(x)
		}
	}
}

// declare begins the symbol at name, or a default export that has no name.
func (g *grammar) declare(kind facts.Kind, l lead, name *scan.Cursor) *scan.Decl {
	var d *scan.Decl
	if name.IsName() && !name.Is("implements") || !l.isDefault {
		at := name.Take()
		d = g.Declare(kind, l.start, at)
		if g.local() {
			d.Flags |= facts.Nested
			g.Hoist(at, d.Expr())
		}
	} else {
		d = g.DeclareAs(kind, l.start, facts.Default, l.head.After().Offset())
	}
	d.BeginHead(l.head)
	d.Set(facts.Exported, l.exported)
	if l.isDefault {
		g.Export(facts.Default, d.Expr())
	}
	return d
}

func (g *grammar) enum(c *scan.Cursor, l lead) {
	c.Accept("const")
	c.Next()
	d := g.declare(facts.Enum, l, c)
	for item := range d.Block(c).Split(",") {
		member := g.declareKey(facts.Constant, item, item)
		member.Flags |= facts.Listed | facts.Static | d.Flags&facts.Exported
		member.Type = scan.Scalar
		if value := item.After().After(); value.Kind() == scan.String {
			g.Flow(facts.Tagged, value.Offset(), nil, nil)
		}
		item.After().Value()
		member.Finish(item.End())
	}
	d.Finish(*c)
}

func (g *grammar) namespace(c *scan.Cursor, l lead) {
	ambient := g.ambient
	g.ambient = ambient || c.Before().Is("declare")
	isGlobal := c.Is("global")
	if !isGlobal {
		c.Skip()
	}
	d := g.declareKey(facts.Module, l.start, *c)
	d.Set(facts.Unscoped, isGlobal || c.Kind() == scan.String) // it describes what is outside
	d.Set(facts.Exported, l.exported)
	for c.Next(); c.Accept("."); c.Skip() {
		d.Name, d.NameAt = d.Name+"."+c.Text(), c.Offset()
	}
	d.Block(c).Each(g.statement)
	d.Finish(*c)
	g.ambient = ambient
}
