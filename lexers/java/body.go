package java

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// Declares reports whether a local or an anonymous class begins at c.
func (g *grammar) Declares(c scan.Cursor) bool { return declaresType(c) || g.isAnonymous(c) }

func (g *grammar) isAnonymous(c scan.Cursor) bool {
	return c.Accept("new") && g.SkipType(&c) && c.Is("(") && c.After().Is("{")
}

// Statement reads a local class, or a constructor's call of another.
func (g *grammar) Statement(c *scan.Cursor) bool {
	if c.IsAny("this", "super") && c.After().Is("(") {
		g.delegate(c)
		return true
	}
	if !c.IsAny("@", "abstract", "final", "static", "strictfp") && !declaresType(*c) {
		return false
	}
	if l := g.lead(c); declaresType(*c) {
		g.Local(c.After(), &facts.Expr{Op: facts.Declared, At: c.After().Offset()}, l.Start)
		g.typeDeclaration(c, l)
	} else {
		g.Simple(c.Statement())
	}
	return true
}

func (g *grammar) delegate(c *scan.Cursor) {
	switch class := typed.EnclosingType(g.Parser); {
	case class != nil && c.Is("this"):
		typed.Delegate(g.Parser, c, facts.Self, class.ShortName())
	case class != nil && len(class.Bases) > 0 && scan.Named(class.Bases[0]) != nil:
		typed.Delegate(g.Parser, c, facts.Super, scan.Named(class.Bases[0]).Name)
	default:
		c.Statement().Value()
	}
}

// Pattern reads the labels of a case.
func (g *grammar) Pattern(c scan.Cursor, subject *facts.Expr) {
	for item := range typed.Items(c) {
		switch {
		case item.IsName() && item.After().Done():
			// A constant of the subject's enum needs no qualifier. With any other
			// subject it is a plain name.
			item.Member(scan.Either(subject, scan.Scalar)).Form = facts.OrName
		case g.isPattern(item):
			if g.typePattern(&item, nil); item.Is("when") {
				item.Skip()
			}
		}
		item.Value()
	}
}

func (g *grammar) isPattern(c scan.Cursor) bool {
	c.Accept("final")
	return g.SkipType(&c) && (c.IsName() || c.Is("("))
}

// typePattern reads `Type`, `Type name` or `Record(patterns)`.
func (g *grammar) typePattern(c *scan.Cursor, inferred *facts.Expr) {
	defer g.Nest(*c)()
	g.Modifiers(c)
	value := g.Type(c)
	if value == nil {
		value = inferred
	}
	if c.Is("(") {
		n := 0
		for item := range typed.Items(c.Group()) {
			g.typePattern(&item, facts.Part(facts.Parameter, facts.Wrap(facts.TypeOf, value), n))
			n++
		}
	} else if c.IsName() {
		g.Local(c.Take(), value, *c)
	}
}

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	if x, ok := scalars.Literal(c); ok {
		return x, true
	}
	switch {
	case c.Is("new"):
		return g.creation(c, nil), true
	case c.Is("switch"):
		return g.Switch(c), true
	case c.Is("@") && c.After().IsName():
		g.Annotations(c)
		return nil, true
	case g.IsPrimitive(*c):
		return g.Type(c), true
	case g.IsLambda(*c):
		return g.Lambda(c, c.Expected()), true
	}
	return g.Cast(c)
}

// creation reads `new …`. outer is the operand of `outer.new Inner()`.
func (g *grammar) creation(c *scan.Cursor, outer *facts.Expr) *facts.Expr {
	start := c.Take()
	var value *facts.Expr
	if outer != nil && c.IsName() {
		value = facts.Wrap(facts.Instance, g.TypeArguments(c, c.Member(outer)))
	} else {
		value = g.Element(c)
	}
	if !c.Is("(") {
		return g.array(c, value)
	}
	var class *facts.Expr
	if value != nil {
		class = value.X
	}
	if !g.isAnonymous(start) {
		c.Call(class)
		return value
	}
	d := g.Declare(facts.Class, start, start)
	d.Flags |= facts.Unscoped | facts.Implicit
	d.Bases = []*facts.Expr{value}
	head := *c
	c.Call(class)
	g.Relate(class, facts.Extends)
	d.Block(c).Each(g.member)
	d.EndHead(head)
	d.Finish(*c)
	return typed.Declared(d)
}

// array reads the dimensions and the elements of a new array.
func (g *grammar) array(c *scan.Cursor, value *facts.Expr) *facts.Expr {
	const most = 32
	for n := 0; n < most && c.Is("["); n++ {
		c.Group().Value()
		value = facts.BuiltinType(facts.List, value)
	}
	if c.Is("{") {
		g.Initializer(c.Take().To(*c), value)
	}
	return value
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch c.Text() {
	case ".":
		return g.qualified(c, x)
	case "::":
		return g.methodReference(c, x), true
	case "instanceof":
		c.Next()
		g.typePattern(c, nil)
		return scan.Scalar, true
	case "<":
		ahead := *c
		if _, ok := ahead.Generics(); ok && ahead.Is("::") {
			return g.TypeArguments(c, x), true
		}
		return nil, false
	}
	return g.Assignment(c, x)
}

// qualified reads a dot that something other than a member's name follows.
func (g *grammar) qualified(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch next := c.After(); next.Text() {
	case "new":
		*c = next
		return g.creation(c, x), true
	case "<":
		*c = next
		generic := g.TypeArguments(c, scan.Scalar)
		if generic.Op != facts.Generic || !c.IsName() {
			return nil, true
		}
		generic.X = c.Member(x)
		return generic, true
	case "this", "super":
		*c = next.After()
		value := facts.Wrap(facts.Instance, g.Relate(x, facts.AsType))
		if class := typed.EnclosingType(g.Parser); next.Is("super") && class != nil && x != nil && x.Name == class.ShortName() {
			value = &facts.Expr{Op: facts.Super, At: next.Offset()}
		}
		return value, true
	case "class":
		// As an argument it stands for its type; its members are those of Class.
		if *c = next.After(); g.Relate(x, facts.AsType) == nil || c.IsAny(".", "::") {
			return scan.Scalar, true
		}
		return x, true
	}
	return nil, false
}

// methodReference reads `::name` or `::new` after x.
func (g *grammar) methodReference(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	c.Next()
	g.TypeArguments(c, nil)
	if c.Accept("new") {
		g.Ref(x).Call = &facts.Expr{N: -1}
		return &facts.Expr{Op: facts.Func, X: facts.Wrap(facts.Instance, x)}
	}
	if !c.IsName() {
		return nil
	}
	method := c.Member(x)
	call := &facts.Expr{Op: facts.Call, X: method, N: -1}
	g.Ref(method).Call = call
	return &facts.Expr{Op: facts.Func, X: call}
}
