package zig

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

type grammar struct {
	*scan.Parser
	isStruct bool // the file has fields, so its functions may be methods
}

func (g *grammar) File(c scan.Cursor) {
	for ahead := c; !ahead.Done() && !g.isStruct; {
		begins := ahead.Same(c) || ahead.Before().IsAny(";", ",", "}")
		g.isStruct = begins && ahead.IsName() && ahead.After().Is(":")
		ahead.Next()
	}
	c.Each(g.member)
}

func skipModifiers(c scan.Cursor) scan.Cursor {
	for c.IsAny("pub", "export", "extern", "inline", "noinline", "threadlocal", "comptime") || c.Kind() == scan.String {
		c.Next()
	}
	return c
}

func (g *grammar) member(c *scan.Cursor) {
	start, keyword := *c, skipModifiers(*c)
	switch {
	case keyword.Is("fn") && keyword.After().IsWord():
		*c = keyword.After()
		g.function(start, c)
	case keyword.IsAny("const", "var") && keyword.After().IsWord():
		*c = keyword
		g.variable(start, c.Statement(), *c)
	case keyword.IsAny("test", "{"):
		g.BeginFunction(*c)
		c.Until("{").Value()
		g.Block(c.Group())
		g.End(*c)
	case keyword.IsName() && keyword.After().IsAny(":", ",", "=", ""):
		*c = keyword
		g.field(start, c.Until(","))
	default:
		c.Expr()
	}
}

func (g *grammar) declare(kind facts.Kind, start, name scan.Cursor) *scan.Decl {
	g.Ignore(name.One())
	d := g.DeclareTitle(kind, start, name.Text(), name.Offset())
	d.Set(facts.Exported, start.IsAny("pub", "export"))
	return d
}

// ownFile returns the container that the file is.
func ownFile(at int) *facts.Expr { return &facts.Expr{Op: facts.Imported, Name: thisFile, At: at} }

func (g *grammar) field(start, c scan.Cursor) {
	d := g.declare(facts.Field, start, c.Take())
	d.Flags |= facts.Exported | facts.Listed | facts.Unscoped
	if d.Outer == nil {
		d.Owner = ownFile(d.NameAt)
	} else if d.Outer.Kind == facts.Enum {
		d.Kind, d.Type = facts.Constant, typed.Declared(d.Outer)
	}
	if c.Accept(":") {
		d.Type = g.typ(c.Until("="))
	}
	c.Accept("=")
	c.ExprAs(d.Type)
	d.EndHead(c.End())
	d.Finish(c.End())
}

// containerAt returns the kind and the brace of the container that is written at c.
func containerAt(c scan.Cursor) (kind facts.Kind, body scan.Cursor, ok bool) {
	c.AcceptAny("packed", "extern")
	if kind = facts.Struct; c.IsAny("enum", "error") {
		kind = facts.Enum
	} else if !c.IsAny("struct", "union", "opaque") {
		return kind, c, false
	}
	if c.Next(); c.Is("(") {
		c.Next()
	}
	return kind, c, c.Is("{")
}

// variable reads the statement c, which begins with const or var and ends before end.
func (g *grammar) variable(start, c, end scan.Cursor) {
	kind := facts.Constant
	if c.Take().Is("var") {
		kind = facts.Variable
	}
	name := c.Take()
	written := c.Until("=")
	c.Accept("=")
	if g.imports(start.To(end), name, c) {
		return
	}
	if container, body, ok := containerAt(c); ok && body.After().Done() {
		d := g.declare(container, start, name)
		if g.InScope() {
			g.Local(name, d.Expr(), start)
		}
		d.Block(&body).Each(g.member)
		d.Finish(end)
		return
	}
	d := g.declare(kind, start, name)
	d.Flags |= facts.Static
	d.EndHead(written.End())
	g.BeginFunction(c)
	if d.Type = g.typ(written.After()); d.Type == nil {
		d.Type = g.Infer(c.Expr())
	} else {
		c.ExprAs(d.Type)
	}
	c.Value()
	g.End(end)
	d.Finish(end)
}

// imports reads `@import("a")` or `@import("a").name` if that is all of the value c.
func (g *grammar) imports(statement, name, c scan.Cursor) bool {
	file, ok := c.After().Inside().Unquote()
	imp, rest := facts.Import{Path: file, Alias: name.Text(), Flags: facts.Reexported}, c.After().After()
	if rest.Accept(".") {
		imp.Name, imp.NameAt = rest.Text(), rest.Take().Offset()
	}
	if !ok || !c.Is("@import") || !rest.Done() {
		return false
	}
	g.Import(imp, statement, statement)
	return true
}

// function reads one from its name on.
func (g *grammar) function(start scan.Cursor, c *scan.Cursor) {
	d := g.declare(facts.Function, start, c.Take())
	d.Set(facts.Implicit, start.Is("export") || d.Name == "main" || d.Name == "build")
	list := c.Group()
	if d.Outer != nil && d.Outer.Kind.IsType() {
		d.Kind = facts.Method
	} else if d.Outer == nil && g.isStruct {
		d.Owner = ownFile(d.NameAt)
	}
	result := *c
	for !c.Done() && !c.Is(";") {
		if c.Is("{") && !endsTypeHead(c.Before()) {
			break
		}
		c.Next()
	}
	if result.Is("type") && g.generic(d, list, c) {
		return
	}
	g.BeginFunction(list)
	g.parameters(d, list)
	d.Type = g.typ(result.To(*c))
	if d.EndHead(*c); c.Is("{") {
		g.Block(d.Block(c))
	} else {
		d.Flags |= facts.Prototype
		c.Accept(";")
	}
	g.End(*c)
	d.Finish(*c)
}

// endsTypeHead reports whether the brace after last belongs to a type, and is no body.
func endsTypeHead(last scan.Cursor) bool {
	if last.Is(")") {
		last = last.Opener().Before()
	}
	return last.IsAny("struct", "enum", "union", "error", "switch")
}

func (g *grammar) parameters(d *scan.Decl, list scan.Cursor) {
	for param := range list.Split(",") {
		param.AcceptAny("comptime", "noalias")
		if !param.After().Is(":") {
			g.typ(param)
			continue
		}
		value := g.typ(param.After().After())
		g.Local(param, value, param.End())
		d.Params = append(d.Params, facts.Param{Name: param.Text(), Type: value, Optional: true})
	}
}

// generic reads the body at c if it returns a container, whose members become d's.
func (g *grammar) generic(d *scan.Decl, list scan.Cursor, c *scan.Cursor) bool {
	last := c.Inside().Find("return")
	kind, container, ok := containerAt(last.After())
	if !ok {
		return false
	}
	d.Kind = kind
	g.Begin(list)
	g.parameters(d, list)
	body := d.Block(c)
	body.To(last).Each(g.statement)
	d.Body = container.Inside().Span()
	container.Inside().Each(g.member)
	g.End(*c)
	d.Finish(*c)
	return true
}

// typ reads all of the range as a type, and returns a value of it.
func (g *grammar) typ(c scan.Cursor) *facts.Expr {
	defer g.Nest(c)()
	if errors := c.Find("!"); !errors.Done() {
		c.To(errors).Value()
		c = errors.After()
	}
	for c.IsAny("?", "*", "**", "const", "volatile", "allowzero", "align", "callconv") {
		if c.Take().IsAny("align", "callconv") {
			c.Group().Value()
		}
	}
	if c.Is("[") {
		c.Group().Value()
		return facts.BuiltinType(facts.List, g.typ(c))
	}
	x := g.Relate(c.Written(), facts.AsType)
	if c.Value(); x != nil && x.Op == facts.Call { // List(u8)
		x = x.X
	}
	return facts.Wrap(facts.Instance, x)
}
