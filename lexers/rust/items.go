package rust

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	// muted is set inside code that a macro only takes or writes. It is read for
	// its references, but declares no symbol and imports nothing.
	muted bool
}

// A lead is what stands before an item's keyword.
type lead struct {
	start, head scan.Cursor
	public      bool
}

func (g *grammar) File(c scan.Cursor) {
	for c.Is("#") && c.After().Is("!") {
		g.innerAttribute(&c)
		g.Preamble(c)
	}
	g.items(c)
}

// items reads the inside of a module, a trait, an impl block or a macro call
// that stands among items.
func (g *grammar) items(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch {
		case g.item(c):
		case c.Is("{"): // a branch of cfg_if!
			g.items(c.Group())
		case c.AcceptAny("if", "else", ";", ","):
		case isMacroCall(*c):
			g.macroName(g.path(c, false))
			c.Next()
			g.items(c.Group())
		default:
			g.macroInput(stray(c))
		}
	})
}

// stray moves past what is no item, and returns it.
func stray(c *scan.Cursor) scan.Cursor {
	start := *c
	for !c.Done() && !c.Is(";") {
		if last := c.Take(); last.Is("{") || last.Is("=>") && c.Is("{") {
			break
		}
	}
	return start.To(*c)
}

// item reads an item if one is at c. Otherwise it moves past any attributes, and
// reports whether there were some.
func (g *grammar) item(c *scan.Cursor) bool {
	if c.Is("#") && c.After().Is("!") {
		g.innerAttribute(c)
		return true
	}
	l := lead{start: *c}
	skipAttributes(c)
	l.head = *c
	rest := *c
	l.public = g.visibility(&rest)
	g.qualifiers(&rest)
	if g.declaration(&rest, l) {
		*c = rest
		return true
	}
	g.attributes(l)
	return !c.Same(l.start)
}

func (g *grammar) visibility(c *scan.Cursor) bool {
	if !c.Accept("pub") {
		return false
	}
	if scope := c.Inside(); c.Is("(") && (scope.Is("in") || scope.IsAny("crate", "super", "self") && scope.After().Done()) {
		c.Skip()
		return !scope.Is("self")
	}
	return true
}

func (g *grammar) qualifiers(c *scan.Cursor) {
	for c.IsAny("async", "unsafe", "const", "extern", "default", "safe", "auto") {
		next := c.After()
		if c.Is("extern") && next.Kind() == scan.String {
			next.Next()
		}
		if !next.IsAny("fn", "async", "unsafe", "const", "extern", "impl", "trait", "type", "static", "mod") {
			return
		}
		g.Ignore(c.To(next))
		*c = next
	}
}

// declaration reads the item whose keyword is at c, if that is one.
func (g *grammar) declaration(c *scan.Cursor, l lead) bool {
	next := c.After()
	switch keyword := c.Text(); {
	case keyword == "use":
		g.use(c, l)
	case keyword == "impl":
		g.impl(c, l)
	case keyword == "extern":
		return g.extern(c, l)
	case keyword == "macro_rules" && next.Is("!") && next.After().IsName():
		g.macroDefinition(c, l)
	case keyword == "static" && next.IsWord(), keyword == "const" && (next.IsName() || next.Is("_")):
		g.constant(c, l)
	case !next.IsName():
		return false
	case keyword == "fn":
		g.function(c, l)
	case keyword == "struct", keyword == "union":
		g.structure(c, l)
	case keyword == "enum":
		g.enum(c, l)
	case keyword == "trait":
		g.trait(c, l)
	case keyword == "type":
		g.alias(c, l)
	case keyword == "mod":
		g.module(c, l)
	case keyword == "macro":
		g.macroDefinition(c, l)
	default:
		return false
	}
	return true
}

// declare begins the symbol whose name is at c, and moves past that name.
func (g *grammar) declare(kind facts.Kind, l lead, c *scan.Cursor) *scan.Decl {
	name := c.Take()
	d := g.Declare(kind, l.start, name)
	g.describe(d, l)
	switch outer := d.Outer; {
	case outer != nil && outer.Has(facts.Reopens):
		d.Set(facts.Exported|facts.Implicit, len(outer.Bases) > 0)
		if g.muted && len(outer.Bases) > 0 && !strings.HasPrefix(name.Text(), "$") { // it is no symbol, but names the trait's
			g.Refer(&facts.Expr{Op: facts.Member, Form: facts.Scoped, Name: name.Text(), At: name.Offset(), X: outer.Bases[0]}, facts.AsValue, 0)
		}
	case outer != nil && (outer.Kind == facts.Trait || outer.Kind == facts.Enum):
		d.Flags |= outer.Flags & facts.Exported
	case g.InFunction() && !isMember(d) && !g.muted:
		g.Hoist(name, d.Expr())
	}
	return d
}

func (g *grammar) describe(d *scan.Decl, l lead) {
	d.BeginHead(l.head)
	d.Set(facts.Exported, l.public)
	d.Flags |= g.attributes(l)
}

func isMember(d *scan.Decl) bool { return d.Outer != nil && d.Outer.Kind.IsType() }

func (g *grammar) finish(d *scan.Decl, c scan.Cursor) {
	if d.Finish(c); g.muted {
		d.Drop()
	}
}

// body moves past what is left of d's head, and then its braces or its
// semicolon. It returns the inside of the braces.
func (g *grammar) body(d *scan.Decl, c *scan.Cursor) scan.Cursor {
	g.whereClause(c, d)
	if !c.Is("{") {
		d.EndHead(*c)
		c.Accept(";")
		return c.To(*c)
	}
	return d.Block(c)
}

func (g *grammar) function(c *scan.Cursor, l lead) {
	c.Next()
	d := g.declare(facts.Function, l, c)
	g.BeginFunction(*c)
	d.TypeParams = g.typeParams(c)
	hasReceiver := g.parameters(d.Takes(c.Group()), d)
	if c.Accept("->") {
		d.Type = g.typ(c)
	}
	g.code(g.body(d, c), func(body scan.Cursor) { g.block(body) })
	g.End(*c)
	if isMember(d) {
		d.Kind = facts.Method
		d.Set(facts.Static, !hasReceiver)
		d.Set(facts.Abstract, d.Body.Start == 0)
	} else {
		d.Set(facts.Implicit, d.Name == "main")
	}
	g.finish(d, *c)
}

// code reads a body or an initialiser, unless nothing in it is wanted.
func (g *grammar) code(c scan.Cursor, read func(scan.Cursor)) {
	if g.Deep || mayDeclare(c) {
		read(c)
	}
}

func mayDeclare(c scan.Cursor) bool {
	for ; !c.Done(); c.Next() {
		switch c.Text() {
		case "fn", "use", "impl", "extern", "macro_rules", "macro", "static", "const", "struct", "union", "enum", "trait", "type", "mod":
			return true
		case "(", "[", "{":
			if mayDeclare(c.Inside()) {
				return true
			}
		}
	}
	return false
}

// parameters reads those of the function d, and reports whether one is self.
func (g *grammar) parameters(c scan.Cursor, d *scan.Decl) (hasReceiver bool) {
	for ; !c.Done(); c.Next() {
		start := c
		g.leadingAttributes(&c)
		pattern := c.Until(":", ",")
		var p facts.Param
		if c.Accept(":") {
			p.Type = g.typ(&c)
		}
		p.Variadic = pattern.Is("...") || c.Is("...")
		c.Until(",")
		if receiver := pattern.Find("self"); !receiver.Done() {
			start.To(c).NoteParameter(receiver)
			hasReceiver = true
			continue
		}
		if pattern.Accept("mut"); pattern.IsName() && pattern.After().Done() {
			p.Name = pattern.Text()
		}
		start.To(c).NoteParameter(pattern)
		g.pattern(pattern, p.Type, c)
		d.Params = append(d.Params, p)
	}
	return hasReceiver
}

// constant reads a const or a static.
func (g *grammar) constant(c *scan.Cursor, l lead) {
	kind := facts.Constant
	if c.Take().Is("static") {
		kind = facts.Variable
		c.AcceptAny("mut", "ref")
	}
	if c.Is("_") {
		g.attributes(l)
		g.initialiser(c)
		return
	}
	d := g.declare(kind, l, c)
	d.Set(facts.Static, isMember(d))
	if c.Accept(":") {
		d.Type = g.typ(c)
	}
	d.EndHead(*c)
	g.initialiser(c)
	g.finish(d, *c)
}

func (g *grammar) initialiser(c *scan.Cursor) {
	g.code(c.Statement(), func(value scan.Cursor) {
		g.BeginFunction(value) // what it declares is seen nowhere else
		value.Value()
		g.End(value.End())
	})
}

func (g *grammar) module(c *scan.Cursor, l lead) {
	if c.Next(); !c.After().Is("{") {
		g.moduleFile(c, l)
		return
	}
	d := g.declare(facts.Module, l, c)
	d.Flags |= facts.Implicit // it need not be named to be of use
	g.items(d.Block(c))
	g.finish(d, *c)
}

// extern reads an extern crate or a block of foreign items.
func (g *grammar) extern(c *scan.Cursor, l lead) bool {
	if c.Next(); c.Accept("crate") {
		g.externCrate(c, l)
		return true
	}
	if c.Kind() == scan.String {
		c.Next()
	}
	if !c.Is("{") {
		return false
	}
	g.attributes(l)
	g.items(c.Group())
	return true
}
