package golang

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// typ reads a type and returns a value of it. It stays put if none is here.
func (g grammar) typ(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	for c.AcceptAny("*", "~", "<-") {
	}
	switch {
	case c.IsName():
		return g.namedType(c)
	case c.Is("("):
		inside := c.Group()
		return g.typ(&inside)
	case c.Is("["):
		c.Group().Value()
		return facts.BuiltinType(facts.List, g.typ(c))
	case c.Accept("map"):
		key := c.Group()
		return facts.BuiltinType(facts.Map, g.typ(&key), g.typ(c))
	case c.Accept("chan"):
		// A range yields a channel's elements where it yields a map's keys.
		element := g.typ(c)
		return facts.BuiltinType(facts.Map, element, element)
	case c.Accept("func"):
		return g.signature(c).value()
	case c.Accept("struct"):
		return g.fields(c.Group(), nil)
	case c.Accept("interface"):
		g.methods(c.Group(), nil)
	}
	return nil
}

func (g grammar) namedType(c *scan.Cursor) *facts.Expr {
	x := c.Path()
	if c.Is("[") && !c.Inside().Done() {
		x = &facts.Expr{Op: facts.Generic, X: x}
		for argument := range c.Group().Split(",") {
			x.Args = append(x.Args, g.typ(&argument))
		}
	}
	return g.Node(facts.Expr{Op: facts.Instance, X: x})
}

// constraint reads a type or a union of types. Nothing is known of a union.
func (g grammar) constraint(c *scan.Cursor) *facts.Expr {
	value := g.typ(c)
	for c.Accept("|") {
		g.typ(c)
		value = nil
	}
	return value
}

type parameter struct {
	facts.Param
	name scan.Cursor // done if it has none
}

// parameters reads a list in which either all have names, some sharing a type,
// or none has.
func (g grammar) parameters(c scan.Cursor) []parameter {
	named := false
	for item := range c.Split(",") {
		named = named || item.IsName() && !isEmbedded(item)
	}
	var list []parameter
	typed := 0
	for item := range c.Split(",") {
		p := parameter{name: item.To(item)}
		if named {
			p.name, p.Name = item, item.Text()
		}
		if item.NoteParameter(p.name); named {
			item.Skip()
		}
		if list = append(list, p); item.Done() {
			continue
		}
		variadic := item.Accept("...")
		value := g.constraint(&item)
		for ; typed < len(list); typed++ {
			list[typed].Type, list[typed].Variadic = value, variadic
		}
	}
	return list
}

type signature struct {
	list            scan.Cursor // the range of the parameters
	params, results []parameter
}

func (g grammar) signature(c *scan.Cursor) signature {
	s := signature{list: c.Group()}
	s.params = g.parameters(s.list)
	switch {
	case c.Has(scan.NewLine):
	case c.Is("("):
		s.results = g.parameters(c.Group())
	case c.IsWord() || c.IsAny("*", "[", "<-"):
		s.results = []parameter{{facts.Param{Type: g.typ(c)}, c.To(*c)}}
	}
	return s
}

func (s signature) result() *facts.Expr {
	switch len(s.results) {
	case 0:
		return nil
	case 1:
		return s.results[0].Type
	}
	tuple := &facts.Expr{Op: facts.Tuple}
	for _, r := range s.results {
		tuple.Args = append(tuple.Args, r.Type)
	}
	return tuple
}

func (s signature) value() *facts.Expr {
	f := &facts.Expr{Op: facts.Func, X: s.result()}
	for _, p := range s.params {
		f.Args = append(f.Args, p.Type)
	}
	return f
}

func (s signature) describe(d *scan.Decl) {
	d.Type = s.result()
	d.Takes(s.list)
	for _, p := range s.params {
		d.Params = append(d.Params, p.Param)
	}
}
