package csharp

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

func declaresType(c scan.Cursor) bool {
	switch next := c.After(); c.Text() {
	case "class", "struct", "interface", "enum":
		return next.IsName()
	case "record":
		return next.IsAny("class", "struct") || next.IsName() && next.After().IsAny("(", "<", "{", ":", ";")
	}
	return false
}

// startsType reports whether the declaration of a type, with its lead, is at c.
func startsType(c scan.Cursor) bool {
	c = skipLead(c)
	return declaresType(c) || c.Is("delegate")
}

func (g *grammar) typeDeclaration(c *scan.Cursor, l typed.Lead) {
	record := c.Is("record")
	if record && !c.After().IsName() {
		c.Skip()
	}
	kind := facts.Class
	switch c.Text() {
	case "struct":
		kind = facts.Struct
	case "interface":
		kind = facts.Interface
	case "enum":
		kind = facts.Enum
	}
	c.Skip()
	d := g.declare(kind, l, c.Take())
	d.Flags &^= facts.Static // only one of its parts need say so
	d.TypeParams = g.TypeParams(c)
	g.Begin(*c)
	var primary []typed.Parameter
	if c.Is("(") {
		primary = g.Parameters(d.Takes(c.Group()))
		d.Params = typed.Params(primary)
	}
	first := len(g.Declared())
	if record {
		g.Components(primary)
	}
	g.bases(c, d, primary)
	g.constraints(c, d)
	g.typeBody(c, d)
	g.capture(primary, g.Declared()[first:])
	g.End(*c)
	d.Finish(*c)
}

func (g *grammar) typeBody(c *scan.Cursor, d *scan.Decl) {
	switch d.EndHead(*c); {
	case !c.Is("{"):
	case d.Kind == facts.Enum:
		d.Bases = nil
		for item := range d.Block(c).Split(",") {
			g.enumMember(item, d)
		}
	default:
		d.Block(c).Each(g.member)
	}
	c.Accept(";")
}

// capture makes locals of the parameters of a primary constructor, which all
// members see unless one of them has the same name.
func (g *grammar) capture(primary []typed.Parameter, members []*scan.Decl) {
	if !g.Deep || len(primary) == 0 {
		return
	}
	taken := map[string]bool{}
	for _, m := range members {
		taken[m.ShortName()] = true
	}
	for _, p := range primary {
		if !taken[p.Name] {
			g.Hoist(p.NameAt, p.Value())
		}
	}
}

func (g *grammar) bases(c *scan.Cursor, d *scan.Decl, primary []typed.Parameter) {
	for c.AcceptAny(":", ",") {
		base := g.Type(c)
		name := scan.Named(base)
		if name == nil {
			continue
		}
		if c.Is("(") {
			end := g.Function(*c, primary, nil)
			c.Call(base.X)
			end(*c)
		}
		relation := facts.Extends
		if d.Kind != facts.Interface && (len(d.Bases) > 0 || d.Kind == facts.Struct || isInterfaceName(name.Name)) {
			relation = facts.Implements
		}
		d.Bases = append(d.Bases, g.Relate(base, relation))
	}
}

// isInterfaceName goes by custom, as the syntax does not tell: IDisposable.
func isInterfaceName(name string) bool {
	return len(name) > 1 && name[0] == 'I' && scan.IsCapital(name[1])
}

// constraints reads `where T : A, new()`, which gives d's type parameters their bounds.
func (g *grammar) constraints(c *scan.Cursor, d *scan.Decl) {
	for c.Is("where") && c.After().After().Is(":") {
		c.Skip()
		name := c.Text()
		c.Skip()
		var bounds []*facts.Expr
		for c.AcceptAny(":", ",") {
			if !c.IsAny("class", "struct", "new", "default", "notnull", "unmanaged", "allows") {
				bounds = append(bounds, g.Type(c))
				continue
			}
			for c.Skip(); c.IsAny("?", "(", "ref", "struct"); {
				c.Next()
			}
		}
		if i := slices.IndexFunc(d.TypeParams, func(p facts.Param) bool { return p.Name == name }); i >= 0 {
			d.TypeParams[i].Type = typed.Both(bounds...)
		}
	}
}

func (g *grammar) enumMember(c scan.Cursor, enum *scan.Decl) {
	l := g.Lead(&c, isModifier)
	if !c.IsName() {
		return
	}
	d := g.declare(facts.Constant, l, c.Take())
	d.Flags |= facts.Exported | facts.Static | facts.Listed
	d.Type = typed.Declared(enum)
	g.Result(c)
	d.Finish(c.End())
}

func (g *grammar) delegateDeclaration(c *scan.Cursor, l typed.Lead) {
	c.Next()
	g.Modifiers(c)
	function := &facts.Expr{Op: facts.Func, X: g.Type(c)}
	if !c.IsName() {
		return
	}
	d := g.declare(facts.Type, l, c.Take())
	d.TypeParams, d.Type = g.TypeParams(c), function
	for _, p := range g.Parameters(c.Group()) {
		function.Args = append(function.Args, p.Type)
	}
	g.constraints(c, d)
	d.EndHead(*c)
	c.Accept(";")
	d.Finish(*c)
}
