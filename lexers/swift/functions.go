package swift

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// function reads a function, an initializer, a deinitializer, a subscript or a macro.
func (g *grammar) function(c *scan.Cursor, l lead) *scan.Decl {
	keyword := c.Text()
	d := g.functionName(c, l)
	if d == nil {
		return nil
	}
	if isAttached(*c, "?", "!") {
		c.Next()
	}
	d.TypeParams = g.typeParams(c)
	outer := g.result
	g.BeginFunction(*c)
	if c.Is("(") {
		d.Params = g.parameters(c.Group(), keyword != "subscript")
	}
	if g.effects(c); c.Accept("->") {
		d.Type = g.typ(c)
	}
	g.constraints(c, d.TypeParams)
	d.EndHead(*c)
	switch g.result = d.Type; {
	case keyword == "macro" && c.Accept("="):
		g.initializer(takeValue(c), nil)
	case c.Is("{"):
		g.accessors(d.Block(c), d.Type)
	}
	g.result = outer
	g.End(*c)
	d.Set(facts.Implicit, d.Has(facts.Test) && strings.HasPrefix(d.ShortName(), "test"))
	finish(d, c)
	return d
}

// functionName begins the symbol whose keyword is at c, and moves past its name.
func (g *grammar) functionName(c *scan.Cursor, l lead) *scan.Decl {
	kind := facts.Function
	if outer := g.Open(); outer != nil && outer.Kind.IsType() {
		kind = facts.Method
	}
	switch c.Text() {
	case "init":
		return g.declare(facts.Constructor, l, c)
	case "deinit", "subscript":
		d := g.declare(kind, l, c)
		d.Flags |= facts.Implicit
		return d
	case "macro":
		kind = facts.Macro
	}
	if c.Skip(); c.IsWord() {
		return g.declare(kind, l, c)
	}
	start := *c
	for c.Kind() == scan.Punct && (c.Same(start) || !c.Has(scan.Spaced) && (!c.Is("<") || !c.After().IsWord())) {
		c.Next()
	}
	if c.Same(start) {
		return nil
	}
	// A dot in a name would set an owner apart.
	d := g.declareAs(kind, l, strings.ReplaceAll(start.To(*c).Source(), ".", "·"), start.Offset())
	d.Flags |= facts.Implicit
	return d
}

// parameters reads a parameter list into the open scope. Each is named by its
// label; labelled is set if a name alone is that label too.
func (g *grammar) parameters(c scan.Cursor, labelled bool) []facts.Param {
	var params []facts.Param
	for item := range typed.Items(c) {
		for item.Is("@") {
			g.attribute(&item)
		}
		param := facts.Param{Name: facts.NoLabel}
		if hasLabel := item.After().IsWord(); hasLabel || labelled {
			if param.Name, _ = spelling(item); hasLabel {
				item.Skip()
			}
		}
		name := item.Take()
		if item.Accept(":") {
			param.Type = g.typ(&item)
		}
		value := param.Type
		if param.Variadic = item.Accept("..."); param.Variadic {
			value = facts.BuiltinType(facts.List, value)
		}
		if param.Optional = item.Accept("="); param.Optional {
			g.initializer(item, value)
		}
		g.local(name, value, c.End())
		params = append(params, param)
	}
	return params
}

// matters reports whether code inside a function has to be read.
func (g *grammar) matters(c scan.Cursor) bool { return g.Deep || typed.Holds(c, declaresLocally) }

// accessors reads a body: statements, or else the get, set and observers of a value.
func (g *grammar) accessors(c scan.Cursor, value *facts.Expr) {
	if !g.matters(c) {
		return
	}
	if accessorAt(c) == "" {
		g.Block(c)
		return
	}
	c.Each(func(c *scan.Cursor) {
		for c.Is("@") {
			g.attribute(c)
		}
		given := "newValue"
		if c.Is("didSet") {
			given = "oldValue"
		}
		c.Skip()
		g.Begin(*c)
		if g.Implicit(given, value); c.Is("(") {
			g.local(c.Group(), value, *c)
		}
		if g.effects(c); c.Is("{") {
			g.Block(c.Group())
		}
		g.End(*c)
	})
}

// accessorAt returns the accessor that the inside of a body begins with, or "".
func accessorAt(c scan.Cursor) string {
	for c.Accept("@") {
		if c.Next(); isAttached(c, "(") {
			c.Next()
		}
	}
	c.AcceptAny("mutating", "nonmutating")
	word := c.Take()
	if !word.IsAny("get", "set", "willSet", "didSet", "_read", "_modify", "init") {
		return ""
	}
	if c.Is("(") && !word.Is("get") && c.Inside().After().Done() && c.After().Is("{") {
		c.Next()
	}
	if c.Done() || c.IsAny("{", "get", "set", "async", "throws", "nonmutating") {
		return word.Text()
	}
	return ""
}

// closure reads the group at c as a function. expected is the one that is wanted there.
func (g *grammar) closure(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	outer, value := g.result, &facts.Expr{Op: facts.Func}
	body := c.Group()
	g.BeginFunction(body)
	if head, ok := closureHead(body); ok {
		value.X = g.closureParameters(head, expected)
		body.Until("in")
		body.Next()
	}
	for i, name := range []string{"$0", "$1", "$2"} {
		if g.Deep && strings.Contains(g.Src[body.Offset():min(body.End().Offset(), body.Offset()+shorthandReach)], name) {
			g.Implicit(name, facts.Part(facts.Parameter, expected, i))
		}
	}
	if g.result = value.X; g.result == nil {
		g.result = facts.Part(facts.Call, expected, -1)
	}
	g.Block(body)
	g.result = outer
	if returned := g.End(*c); value.X == nil {
		value.X = returned
	}
	return value
}

// shorthandReach is how many bytes of a closure are searched for $0 and its like.
const shorthandReach = 2000

// closureHead returns what stands before a closure's `in`, if it has one.
func closureHead(c scan.Cursor) (scan.Cursor, bool) {
	start := c
	for !c.Done() && !c.Is("in") {
		switch {
		case c.IsName(), c.IsAny("_", "(", "[", "throws", "Self", "@", ",", "->", ".", "?", "!", "<", ">", "&"):
			c.Next()
		default:
			return start, false
		}
	}
	return start.To(c), !c.Done()
}

// closureParameters reads a closure's head, and returns the result that it writes.
func (g *grammar) closureParameters(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	for c.Is("@") {
		g.attribute(&c)
	}
	if c.Is("[") {
		g.captures(c.Group())
	}
	list := c.Until("async", "throws", "->")
	if list.Is("(") {
		list = list.Inside()
	}
	// Several names may take one tuple apart, as after enumerated().
	first, n := facts.Part(facts.Parameter, expected, 0), 0
	for item := range typed.Items(list) {
		if item.IsWord() && item.After().IsWord() {
			item.Skip()
		}
		name, value := item.Take(), facts.Part(facts.Parameter, expected, n)
		if item.Accept(":") {
			value = g.typ(&item)
		} else if expected != nil && expected.Op == facts.Func && len(expected.Args) == 1 && !list.Find(",").Done() {
			value = facts.Part(facts.Nth, first, n)
		}
		g.local(name, value, list.End())
		n++
	}
	if g.effects(&c); c.Accept("->") {
		return g.typ(&c)
	}
	return nil
}

// captures reads a capture list. A name alone goes on meaning what it did.
func (g *grammar) captures(c scan.Cursor) {
	for item := range c.Split(",") {
		if item.IsAny("weak", "unowned") {
			if item.Skip(); item.Is("(") {
				item.Skip()
			}
		}
		if item.After().Is("=") {
			g.local(item, item.After().After().Value(), item.End())
		} else {
			item.Value()
		}
	}
}
