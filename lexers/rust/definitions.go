package rust

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// structure reads a struct or a union.
func (g *grammar) structure(c *scan.Cursor, l lead) {
	c.Skip()
	d := g.declare(facts.Struct, l, c)
	d.TypeParams = g.typeParams(c)
	if c.Is("(") {
		d.Type = &facts.Expr{Op: facts.Tuple, Args: g.typeList(c.Group())}
	}
	if c.Accept(":") { // bitflags! gives a struct a type, and constants for fields
		g.typ(c)
		g.items(g.body(d, c))
	} else {
		g.fields(g.body(d, c), false)
	}
	g.finish(d, *c)
}

// member moves past the attributes and visibility of a field or a variant.
func (g *grammar) member(c *scan.Cursor) lead {
	l := lead{start: *c}
	skipAttributes(c)
	l.head = *c
	l.public = g.visibility(c)
	return l
}

func (g *grammar) fields(c scan.Cursor, public bool) {
	for ; !c.Done(); c.Next() {
		if l := g.member(&c); c.IsName() && c.After().Is(":") {
			d := g.declare(facts.Field, l, &c)
			d.Flags |= facts.Listed
			d.Set(facts.Exported, public)
			c.Next()
			d.Type = g.typ(&c)
			d.EndHead(c)
			g.finish(d, c)
		}
		c.Until(",")
	}
}

func (g *grammar) enum(c *scan.Cursor, l lead) {
	c.Next()
	d := g.declare(facts.Enum, l, c)
	d.TypeParams = g.typeParams(c)
	for variant := range g.body(d, c).Split(",") {
		if l := g.member(&variant); variant.IsName() {
			g.variant(variant, l, d)
		}
	}
	g.finish(d, *c)
}

// variant declares a value of the enum, a function that makes one, or a struct
// that is one.
func (g *grammar) variant(c scan.Cursor, l lead, enum *scan.Decl) {
	d := g.declare(facts.Constant, l, &c)
	d.Flags |= facts.Listed | facts.Static
	d.Type = facts.Wrap(facts.Instance, enum.Expr())
	switch {
	case c.Is("("):
		d.Type = &facts.Expr{Op: facts.Func, Args: g.typeList(c.Group()), X: d.Type}
		d.EndHead(c)
	case c.Is("{"):
		d.Kind = facts.Struct
		g.fields(d.Block(&c), d.Has(facts.Exported))
	}
	g.initialiser(&c)
	g.finish(d, c)
}

func (g *grammar) trait(c *scan.Cursor, l lead) {
	c.Next()
	d := g.declare(facts.Trait, l, c)
	d.TypeParams = g.typeParams(c)
	if c.AcceptAny(":", "=") {
		for _, base := range g.boundList(c) {
			d.Bases = append(d.Bases, g.Relate(base, facts.Extends))
		}
	}
	g.items(g.body(d, c))
	g.finish(d, *c)
}

// alias reads a type alias or an associated type.
func (g *grammar) alias(c *scan.Cursor, l lead) {
	c.Next()
	d := g.declare(facts.Type, l, c)
	d.Flags |= facts.Alias
	d.Set(facts.Static, isMember(d))
	d.TypeParams = g.typeParams(c)
	if c.Accept(":") {
		d.Type = g.bounds(c)
	}
	if g.whereClause(c, d); c.Accept("=") {
		d.Type = g.typ(c)
	}
	g.body(d, c)
	g.finish(d, *c)
	switch block := d.Outer; {
	case block == nil || !block.Has(facts.Reopens) || d.Type == nil:
	case d.ShortName() == "Target" && implements(block, "Deref"):
		block.Bases = append(block.Bases, d.Type) // its members are reached through this type
	case d.ShortName() == "Item" && implements(block, "Iterator", "IntoIterator"):
		block.Bases[0] = facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Generic, X: scan.Named(block.Bases[0]), Args: []*facts.Expr{d.Type}})
	}
}

func implements(block *scan.Decl, traits ...string) bool {
	return len(block.Bases) > 0 && scan.Named(block.Bases[0]) != nil && slices.Contains(traits, scan.Named(block.Bases[0]).Name)
}

// impl reads an impl block, which is named as its type is.
func (g *grammar) impl(c *scan.Cursor, l lead) {
	c.Next()
	typeParams := g.typeParams(c)
	c.AcceptAny("const", "!")
	var bases []*facts.Expr
	start := *c
	owner := g.typ(c)
	if c.Accept("for") {
		bases, start = append(bases, g.Relate(owner, facts.Implements)), *c
		owner = g.typ(c)
	}
	name, at := ownerName(owner, start.To(*c))
	d := g.DeclareAs(facts.Type, l.start, name, at)
	d.Flags |= facts.Reopens
	d.Owner, d.Bases, d.TypeParams = owner, bases, typeParams
	g.describe(d, l)
	g.Ref(owner).Flags |= facts.Echo
	body := g.body(d, c)
	if g.muted { // its methods are no symbols, and so have no owner
		g.Begin(body)
		defer g.End(body.End())
		g.Implicit(facts.Receiver, owner)
	}
	g.items(body)
	g.finish(d, *c)
}

// ownerName names the type that is written in c, as the language's reference
// does if it has no name of its own.
func ownerName(owner *facts.Expr, c scan.Cursor) (name string, at int) {
	if owner != nil && owner.Op == facts.Both && len(owner.Args) > 0 { // dyn Trait + Send
		owner = owner.Args[0]
	}
	if named := scan.Named(owner); named != nil {
		return named.Name, named.At
	}
	switch c = c.Find("(", "[", "fn"); {
	case c.Is("("):
		return "tuple", c.Offset()
	case c.Is("["):
		return "slice", c.Offset()
	}
	return "impl", c.End().Before().Offset()
}
