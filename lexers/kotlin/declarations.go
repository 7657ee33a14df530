package kotlin

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

type grammar struct {
	*scan.Parser
	// primary are the parameters that the initializers of the class being read see.
	primary []parameter
	// denied are the type tests of the form `a !is B` in the condition being read.
	denied []typeTest
	// infix is the group in which the right operand of an infix call is being read.
	infix *scan.Cursor
}

func (g *grammar) File(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch start := *c; {
		case c.Is("@") && c.After().Is("file"):
			skipAnnotation(c)
			g.Preamble(*c)
		case c.Is("package"):
			name := header(c).After()
			g.Parser.File.Package = strings.ReplaceAll(name.Source(), "`", "")
			g.Ignore(name)
			g.Preamble(*c)
		case c.Is("import") && c.After().IsWord():
			item := header(c)
			item.Skip()
			java.Import(g.Parser, item, start.To(*c))
		default:
			g.member(c)
		}
	})
}

// header moves past a package or import line, and returns it without its semicolon.
func header(c *scan.Cursor) scan.Cursor {
	start := c.Take()
	for !c.Done() && !c.Is(";") && !c.EndsLine() {
		c.Next()
	}
	line := start.To(*c)
	c.Accept(";")
	return line
}

// declares reports whether the keyword of a class or a function with a name, or
// of an object, is at c.
func declares(c scan.Cursor) bool {
	switch c.Text() {
	case "class", "interface", "typealias":
		return c.After().IsName() && !c.Before().Is("::")
	case "object", "fun":
		return true
	}
	return false
}

// member reads what stands in a file or a class, where a property is a symbol.
func (g *grammar) member(c *scan.Cursor) {
	switch keyword := skipLead(*c); {
	case keyword.IsAny("val", "var") && !isDestructuring(keyword.After()):
		g.property(c, g.lead(c))
	case keyword.Is("constructor") && keyword.After().Is("("):
		g.constructor(c, g.lead(c))
	case c.Is("init") && c.After().Is("{"):
		c.Skip()
		g.beginInitializer(*c)
		g.Block(c.Group())
		g.End(*c)
	default:
		g.statement(c)
	}
}

func isDestructuring(c scan.Cursor) bool { return c.IsAny("(", "[") && !c.After().IsAny(".", "?.") }

// declaration reads a class, a function or an alias, if one is at c.
func (g *grammar) declaration(c *scan.Cursor) bool {
	keyword := skipLead(*c)
	if !declares(keyword) {
		return false
	}
	name := keyword.After()
	switch keyword.Text() {
	case "fun":
		name.Generics()
		if receiver(&name); !name.IsName() {
			return false
		}
		g.function(c, g.lead(c))
	case "typealias":
		g.alias(c, g.lead(c))
	default:
		if !name.IsName() && !keyword.Before().Is("companion") {
			return false
		}
		g.class(c, g.lead(c))
	}
	return true
}

func (g *grammar) alias(c *scan.Cursor, l lead) {
	c.Next()
	d := g.declare(facts.Type, l, c.Take())
	d.Flags |= facts.Alias
	d.TypeParams = g.typeParams(c)
	c.Accept("=")
	d.Type = g.typ(c)
	d.EndHead(*c)
	finish(d, c)
}

// finish ends a symbol, with its semicolon if it has one.
func finish(d *scan.Decl, c *scan.Cursor) {
	if c.Is(";") && !c.Has(scan.NewLine) {
		c.Next()
	}
	d.Finish(*c)
}

type parameter struct {
	facts.Param
	lead
	name, end scan.Cursor
	property  bool        // it has val or var
	initial   scan.Cursor // its default value
}

func (p parameter) value() *facts.Expr {
	if p.Variadic {
		return facts.BuiltinType(facts.List, p.Type)
	}
	return p.Type
}

func (g *grammar) parameters(c scan.Cursor) []parameter {
	defer g.Nest(c)()
	var list []parameter
	for item := range typed.Items(c) {
		whole := item
		p := parameter{lead: g.lead(&item), end: item.End()}
		p.property = item.AcceptAny("val", "var")
		p.name, p.Name, p.Variadic = item, plain(item), p.modifiers.Has("vararg")
		whole.NoteParameter(item)
		item.Skip()
		p.Type = g.annotation(&item)
		p.Optional = item.Accept("=")
		p.initial = item
		list = append(list, p)
	}
	return list
}

// enter declares parameters in the scope that is open, reads their default values,
// and returns them as a symbol keeps them.
func (g *grammar) enter(list []parameter) []facts.Param {
	var params []facts.Param
	for _, p := range list {
		p.initial.ExprAs(p.Type)
		g.local(p.name, p.value(), p.end)
		params = append(params, p.Param)
	}
	return params
}

// local declares a name from the cursor from on.
func (g *grammar) local(name scan.Cursor, value *facts.Expr, from scan.Cursor) {
	if g.Local(name, value, from); isQuoted(name) {
		g.Implicit(plain(name), value)
	}
}

func (g *grammar) function(c *scan.Cursor, l lead) {
	c.Next()
	typeParams := g.typeParams(c)
	extended := receiver(c)
	name := c.Take()
	d := g.declare(facts.Function, l, name)
	d.TypeParams, d.Owner = typeParams, g.typ(&extended)
	if isMember(d) {
		d.Kind = facts.Method
	} else if g.InScope() {
		g.Local(name, d.Expr(), l.start)
	}
	d.Set(facts.Implicit, name.Is("main"))
	g.BeginFunction(*c)
	g.enter(l.context)
	d.Params, d.Type = g.enter(g.parameters(d.Takes(c.Group()))), g.annotation(c)
	g.constraints(c, d)
	d.EndHead(*c)
	switch {
	case c.Is("{"):
		g.Block(d.Block(c))
	case c.Accept("="):
		if value := c.ExprAs(d.Type); d.Type == nil {
			d.Type = g.Infer(value)
		}
	default:
		d.Set(facts.Abstract, d.Outer != nil && d.Outer.Kind == facts.Interface)
	}
	g.End(*c)
	finish(d, c)
}

// isMember reports whether d stands directly in a class, and not in its code.
func isMember(d *scan.Decl) bool {
	return d.Outer != nil && (d.Outer.Kind.IsType() || len(d.Outer.Bases) > 0) && d.Outer.Has(facts.Nested) == d.Has(facts.Nested)
}

func (g *grammar) property(c *scan.Cursor, l lead) {
	c.Next()
	typeParams := g.typeParams(c)
	extended := receiver(c)
	if !c.IsName() {
		return
	}
	d := g.declare(facts.Variable, l, c.Take())
	if l.modifiers.Has("const") {
		d.Kind = facts.Constant
	} else if isMember(d) {
		d.Kind = facts.Field
	}
	d.TypeParams, d.Owner, d.Type = typeParams, g.typ(&extended), g.annotation(c)
	g.constraints(c, d)
	d.EndHead(*c)
	g.beginInitializer(*c)
	value := g.initializer(c, d.Type)
	g.End(*c)
	for start := *c; isAccessor(start); start = *c {
		if got := g.accessor(c, d.Type); value == nil {
			value = got
		}
	}
	if d.Type == nil {
		d.Type = g.Infer(value)
	}
	finish(d, c)
}

// initializer reads `= value` or `by delegate`, and returns what the property holds.
func (g *grammar) initializer(c *scan.Cursor, written *facts.Expr) *facts.Expr {
	if c.Accept("=") {
		return c.ExprAs(written)
	}
	if !c.Is("by") {
		return nil
	}
	if c.Skip(); c.IsAny("lazy", "inject", "viewModels", "activityViewModels") {
		return c.Expr()
	}
	return facts.Wrap(facts.Index, c.Expr())
}

func isAccessor(c scan.Cursor) bool {
	c.Accept(";")
	keyword := skipLead(c)
	next := keyword.After()
	switch {
	case keyword.Is("field"):
		return next.IsAny("=", ":")
	case !keyword.IsAny("get", "set"):
		return false
	}
	return next.Done() || next.Has(scan.NewLine) || next.Is(";") || next.Is("(") && next.After().IsAny("=", "{", ":")
}

// accessor reads a getter, a setter or a backing field, and returns what it gives.
func (g *grammar) accessor(c *scan.Cursor, written *facts.Expr) *facts.Expr {
	c.Accept(";")
	g.lead(c)
	c.Skip()
	g.BeginFunction(*c)
	g.Implicit("field", written)
	if c.Is("(") {
		for _, p := range g.parameters(c.Group()) {
			g.local(p.name, written, p.end)
		}
	}
	value := g.annotation(c)
	if c.Is("{") {
		g.Block(c.Group())
	} else if c.Accept("=") {
		value = c.ExprAs(written)
	}
	g.End(*c)
	return value
}
