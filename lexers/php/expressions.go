package php

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	switch {
	case isVariable(*c):
		return g.variable(c), true
	case c.IsWord():
		return g.word(c)
	case c.Kind() == scan.String && g.Deep && isMarkup(*c):
		g.template(c.Text(), c.Offset())
	case c.Is(`\`) && c.After().IsWord():
		return g.name(c), true
	case isAttribute(*c):
		defer g.Nest(*c)()
		g.attributes(c)
		return c.Operand(), true
	case c.Is("["):
		return g.array(c), true
	case c.Is("(") && isCast(c.Inside()):
		defer g.Nest(*c)()
		c.Skip()
		c.Operand()
		return nil, true
	}
	return nil, false
}

func isCast(c scan.Cursor) bool {
	return c.After().Done() && c.IsAny("int", "integer", "float", "double", "string", "bool", "boolean", "array", "object", "void")
}

func (g *grammar) word(c *scan.Cursor) (*facts.Expr, bool) {
	expected, next := c.Expected(), c.After()
	switch keyword(*c) {
	case "static":
		if next.IsAny("function", "fn") {
			c.Next()
			return g.closure(c, expected), true
		}
	case "function", "fn":
		return g.closure(c, expected), true
	case "new":
		return g.new(c), true
	case "array", "list":
		if next.Is("(") {
			c.Next()
			return g.array(c), true
		}
	case "match":
		if next.After().Is("{") {
			c.Next()
			c.Group().Value()
			return g.arms(c.Group()), true
		}
	case "throw":
		c.Next()
		c.Expr()
		return scan.Null, true
	case "yield":
		g.yield(c)
		return nil, true
	case "require", "require_once", "include", "include_once":
		g.require(c)
		return nil, true
	case "define":
		return nil, g.define(c)
	}
	if next.Is(`\`) && !next.Has(scan.Spaced) {
		return g.name(c), true
	}
	return nil, false
}

// variable reads $a, and what it is assigned. It is a reference only if it is
// a promoted parameter, which has the name of its property.
func (g *grammar) variable(c *scan.Cursor) *facts.Expr {
	name := *c
	if c.Skip(); name.Is("$") { // ${expression}
		c.Group().Value()
		return nil
	}
	if g.class != nil && g.Open().Kind == facts.Constructor && g.class.promoted[name.Text()] {
		self := &facts.Expr{Op: facts.Self, At: name.Offset()}
		g.Refer(&facts.Expr{Op: facts.Member, Name: name.Text()[1:], At: self.At + 1, X: self}, facts.AsValue, 0)
	}
	if c.Accept("=") {
		comment := g.docOf(name)
		value := c.Expr()
		if documented, ok := comment.documented("@var", name.Text()); ok {
			value = documented
		}
		g.Assign(name, value, *c)
		return value
	}
	switch {
	case !g.Deep:
		return nil
	case name.Is("$this"):
		return g.Node(facts.Expr{Op: facts.Self, At: name.Offset()})
	}
	x := g.Node(facts.Expr{Name: name.Text(), At: name.Offset()})
	if c.Is("[") && c.After().Is("=") || c.Is("??=") { // it may now hold something else
		g.Assign(name, scan.Either(x, nil), c.After())
	}
	return x
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case c.Is("instanceof"):
		if c.Next(); isName(*c) {
			g.namedType(c)
		} else {
			c.Operand()
		}
		return scan.Scalar, true
	case c.Is("(") && c.Inside().Is("...") && c.Inside().After().Done(): // f(...) is f itself
		c.Next()
		g.Ref(x).Call = &facts.Expr{N: -1}
		return x, true
	case c.Is("(") && x != nil && x.Op == facts.Name && x.Name[0] == '$':
		return c.Call(scan.Either(x, scan.Null)), true // the variable is called, and no function of its name
	case c.Is("::"):
		c.Next()
		return g.staticMember(c, x), true
	case c.IsAny("->", "?->"):
		c.Next()
		return g.property(c, x), true
	}
	return nil, false
}

func (g *grammar) staticMember(c *scan.Cursor, owner *facts.Expr) *facts.Expr {
	switch {
	case c.Is("class"):
		c.Next()
		return facts.Wrap(facts.TypeOf, facts.Wrap(facts.Instance, owner))
	case isVariable(*c) && !c.Is("$") && !c.After().Is("("):
		x := &facts.Expr{Op: facts.Member, Name: c.Text()[1:], At: c.Offset() + 1, X: owner}
		c.Skip()
		g.Refer(x, facts.AsValue, 0)
		return g.assigned(c, x)
	}
	return g.property(c, owner)
}

// property reads the name of a member, which may be computed.
func (g *grammar) property(c *scan.Cursor, owner *facts.Expr) *facts.Expr {
	switch {
	case c.Is("{"):
		c.Group().Value()
	case isVariable(*c), c.IsWord() && !g.Deep:
		c.Skip()
	case c.IsWord():
		return g.assigned(c, c.Member(owner))
	}
	return nil
}

// assigned reads the value that the property x is given, if it is given one, and
// learns from it the type of a property that has none.
func (g *grammar) assigned(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	if !g.Deep || !c.IsAny("=", "??=") || g.class == nil || x.X == nil || x.X.Op != facts.Self && x.X.Op != facts.SelfType {
		return x
	}
	values := g.class.untyped[x.Name]
	if values == nil {
		return x
	}
	c.Next()
	values.Args = append(values.Args, c.Expr())
	return x
}

func (g *grammar) new(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	start := c.Take()
	h := g.readHead(c)
	switch {
	case keyword(*c) == "class":
		return g.anonymousClass(head{start: start, first: start}, c)
	case h.modified: // new static
		return g.ownConstructor(c, facts.Self, h.first)
	case c.Is("self"):
		return g.ownConstructor(c, facts.Self, c.Take())
	case c.Is("parent"):
		return g.ownConstructor(c, facts.Super, c.Take())
	case isName(*c):
		return g.construct(c, g.name(c))
	}
	c.Operand()
	return nil
}

// construct reads the arguments, if there are any, that make a value of class.
func (g *grammar) construct(c *scan.Cursor, class *facts.Expr) *facts.Expr {
	if c.Is("(") {
		c.Call(class)
	} else {
		g.NewCall(class)
	}
	return facts.Wrap(facts.Instance, class)
}

func (g *grammar) ownConstructor(c *scan.Cursor, op facts.Op, word scan.Cursor) *facts.Expr {
	value := &facts.Expr{Op: op, At: word.Offset()}
	g.Refer(&facts.Expr{Op: facts.Member, Name: constructor, At: value.At, X: value}, facts.AsCall, facts.Aliased)
	if c.Is("(") {
		c.Call(nil)
	}
	return value
}

func (g *grammar) anonymousClass(h head, c *scan.Cursor) *facts.Expr {
	word := c.Take()
	// The arguments are code of the function around it, but lie inside its span.
	d := g.declareAs(facts.Class, h, "anonymous", word.Offset())
	if d.Flags |= facts.Unscoped | facts.FileLocal | facts.Implicit; c.Is("(") {
		g.Begin(*c)
		if g.class != nil {
			g.Implicit(facts.Receiver, facts.Wrap(facts.Instance, g.class.Expr()))
		}
		c.Call(nil)
		g.End(*c)
	}
	g.classDef(d, h, c)
	return facts.Wrap(facts.Instance, d.Expr())
}

// array reads the group of an array, or of a list that is assigned to.
func (g *grammar) array(c *scan.Cursor) *facts.Expr {
	group := c.Take()
	switch {
	case c.Is("="):
		targets := group.To(*c)
		c.Next()
		value := c.Expr()
		g.bind(targets, value, *c)
		return value
	case !g.Deep && !group.Has(scan.Marked):
		return nil
	}
	var values []*facts.Expr
	for item := range group.Inside().Split(",") {
		first := item
		value := item.Expr()
		if item.Accept("=>") || first.Is("...") {
			value = item.Expr()
		}
		if item.Value(); len(values) == 1 && item.Done() {
			g.callable(group.Inside(), values[0], first)
		}
		values = append(values, value)
	}
	return facts.BuiltinType(facts.List, scan.AnyElement(values))
}

// callable makes a reference of the string in [$this, 'name'] or [A::class, 'name'].
func (g *grammar) callable(list scan.Cursor, receiver *facts.Expr, second scan.Cursor) {
	name, ok := second.Unquote()
	first := list.Until(",")
	if !ok || name == "" || !second.After().Done() || !list.After().After().IsAny("", ",") || !list.After().After().After().Done() {
		return
	}
	x := &facts.Expr{Op: facts.Member, Name: name, At: second.Offset() + 1, X: receiver}
	mayBeObject := isVariable(first) || first.Is("new")
	switch source := first.Source(); {
	case source == "__CLASS__":
		x.X = &facts.Expr{Op: facts.Self, At: x.At}
		fallthrough
	case source == "$this", strings.HasSuffix(source, "::class"):
		g.Refer(x, facts.AsCall, facts.Quoted)
	case mayBeObject && first.Find("=>").Done(): // it may be any pair of values
		g.Refer(x, facts.AsCall, facts.Quoted|facts.Uncertain)
	}
}

// arms reads those of a match, and returns the value of any.
func (g *grammar) arms(c scan.Cursor) *facts.Expr {
	var values []*facts.Expr
	for !c.Done() {
		c.Until("=>").Value()
		c.Next()
		values = append(values, c.Until(",").Value())
	}
	return scan.Either(values...)
}

func (g *grammar) yield(c *scan.Cursor) {
	if c.Next(); c.Is("from") {
		c.Skip()
		g.Returns(c.Expr())
		return
	}
	value := c.Expr()
	if c.Accept("=>") {
		value = c.Expr()
	}
	g.Returns(facts.BuiltinType(facts.List, value))
}

// define reads define('NAME', value), which declares a global constant.
func (g *grammar) define(c *scan.Cursor) bool {
	arguments := c.After().Inside()
	name, ok := arguments.Unquote()
	if !ok || !c.After().Is("(") || !arguments.After().Is(",") || strings.ContainsAny(name, ". \t\r\n\\") {
		return false
	}
	d := g.declareAs(facts.Constant, head{start: *c, first: *c, flags: facts.Exported}, name, arguments.Offset()+1)
	g.publish(d)
	c.Skip()
	c.Group().Value()
	end := *c
	end.Accept(";")
	d.Finish(end)
	return true
}
