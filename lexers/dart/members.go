package dart

import (
	"iter"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// declaration reads a function, a constructor or variables, in a type or at the top level.
func (g *grammar) declaration(c *scan.Cursor, l typed.Lead) {
	owner := g.Open()
	if owner != nil && g.constructor(c, l, owner) {
		return
	}
	var written *facts.Expr
	if !isAccessor(*c) && !isOperator(*c) {
		written = g.leadingType(c)
	}
	kind := facts.Function
	if owner != nil {
		kind = facts.Method
	}
	var d *scan.Decl
	switch {
	case isAccessor(*c):
		c.Skip()
		d = g.declare(kind, l, c.Take())
		d.Flags |= facts.Accessor
	case isOperator(*c):
		c.Skip()
		name := c.Until("(")
		d = g.describe(g.DeclareAs(kind, l.Start, name.Source(), name.Offset()), l)
		d.Flags |= facts.Implicit
	case !c.IsName():
		return
	case c.After().IsAny("(", "<"):
		d = g.declare(kind, l, c.Take())
		d.Set(facts.Implicit, d.Name == "main")
	default:
		g.fields(c, l, written)
		return
	}
	d.Type = written
	g.function(c, d)
}

func isAccessor(c scan.Cursor) bool { return c.IsAny("get", "set") && c.After().IsName() }

func isOperator(c scan.Cursor) bool {
	if !c.Accept("operator") || c.IsAny("(", "=", ";", ",", ".", "=>") {
		return false
	}
	for range 3 { // >>> is the longest
		if c.Kind() != scan.Punct && !c.Is("[") {
			return false
		}
		if c.Next(); c.Is("(") {
			return true
		}
	}
	return false
}

// constructor reads one, if that is at c. One without a name of its own has its
// class's; one with a name is called like a static method.
func (g *grammar) constructor(c *scan.Cursor, l typed.Lead, class *scan.Decl) bool {
	first, name := *c, *c
	switch next := c.After(); {
	case c.Is(class.ShortName()) && next.Is("."):
		name = next.After()
	case c.Is("new") && next.IsName():
		name = next
	case c.Is("this"): // the body of the primary constructor
		c.Next()
		end := g.Function(*c, nil, nil)
		g.initializers(c)
		g.Body(c.Group())
		end(*c)
		return true
	case !c.IsAny(class.ShortName(), "new", "factory") && !l.Modifiers.Has("factory"):
		return false
	}
	if !name.After().Is("(") {
		return false
	}
	text, isNamed := class.ShortName(), !name.IsAny(class.ShortName(), "new", "factory")
	if isNamed {
		text = name.Text()
	}
	if first.After().Is(".") { // a rename of the class must reach it
		g.Ref(g.Relate(first.Name(), facts.AsType)).Flags = facts.Echo
	}
	*c = name
	c.Skip()
	d := g.describe(g.DeclareAs(facts.Constructor, l.Start, text, name.Offset()), l)
	d.Set(facts.Static, isNamed)
	d.Set(facts.Implicit, text == "_") // it only keeps others from making one
	g.function(c, d)
	return true
}

// function reads from the type parameters of a function to its end.
func (g *grammar) function(c *scan.Cursor, d *scan.Decl) {
	d.TypeParams = g.typeParams(c)
	start := *c
	var params []typed.Parameter
	if c.Is("(") {
		params = g.parameters(c.Group())
		d.Params = typed.Params(params)
	}
	end := g.Function(start, locals(params), d.Type)
	skipAsync(c)
	d.EndHead(*c)
	head := *c
	g.initializers(c)
	switch {
	case c.Is("{"):
		g.Body(d.Block(c))
		d.EndHead(head)
	case c.Accept("=>"):
		g.Result(c.Statement())
	case c.Accept("="): // a factory that another constructor stands in for
		g.redirect(c.Statement())
	case c.IsAny(";", "native"):
		d.Set(facts.Abstract, d.Kind == facts.Method)
		g.Ignore(c.Statement())
	}
	end(*c)
	d.Finish(*c)
}

func skipAsync(c *scan.Cursor) {
	if c.IsAny("async", "sync") {
		c.Skip()
		c.Accept("*")
	}
}

func (g *grammar) redirect(c scan.Cursor) {
	if g.Deep && !typed.Holds(c, g.Declares) {
		if call := g.NewCall(c.Value()); call != nil {
			call.N = -1
		}
	}
}

// initializers reads the list after a constructor's parameters, if it has one.
func (g *grammar) initializers(c *scan.Cursor) {
	if !c.Accept(":") {
		return
	}
	start := *c
	for c.Until("{", ";"); c.Is("{") && isLiteral(*c); c.Until("{", ";") {
		c.Next()
	}
	list := start.To(*c)
	if !g.Deep && !typed.Holds(list, g.Declares) {
		return
	}
	for item := range typed.Items(list) {
		switch class := typed.EnclosingType(g.Parser); {
		case item.After().Is("="):
			item.Suffixes(item.Member(&facts.Expr{Op: facts.Self, At: item.Offset()}))
		case item.After().Is("(") && item.Is("super") && g.superclass != "":
			item.Suffixes(g.constructorNamed(&item, facts.Super, g.superclass))
		case item.After().Is("(") && item.Is("this") && class != nil:
			item.Suffixes(g.constructorNamed(&item, facts.Self, class.ShortName()))
		}
		item.Value()
	}
}

// isLiteral tells the braces of a map among initializers from those of the body.
func isLiteral(c scan.Cursor) bool {
	next := c.After()
	return next.IsAny("{", "as") || next.Kind() == scan.Punct && !next.Is("@")
}

// constructorNamed moves past a token that calls a constructor of receiver
// without naming it, and returns the reference that it makes.
func (g *grammar) constructorNamed(c *scan.Cursor, receiver facts.Op, name string) *facts.Expr {
	x := c.Member(&facts.Expr{Op: receiver, At: c.Offset()})
	ref := g.Ref(x)
	x.Name, ref.Name, ref.Flags = name, name, facts.Aliased
	return x
}

// fields reads `a = 1, b;`. All the names share the span of the statement.
func (g *grammar) fields(c *scan.Cursor, l typed.Lead, written *facts.Expr) {
	kind := facts.Field
	switch {
	case l.Modifiers.Has("const"):
		kind = facts.Constant
	case g.Open() == nil:
		kind = facts.Variable
	}
	if written == nil && len(l.Modifiers) == 0 && !c.Before().Is("dynamic") {
		return
	}
	for item := range typed.Items(c.Statement()) {
		if !item.IsName() {
			continue
		}
		d := g.declare(kind, l, item.Take())
		d.EndHead(item)
		if d.Type = written; item.Accept("=") {
			end := g.Function(item, nil, written)
			if g.Deep || typed.Holds(item, g.Declares) {
				d.Type = value(item, written)
			}
			if end(item.End()); written != nil {
				d.Type = written
			} else {
				d.Type = g.Infer(d.Type)
			}
		}
		d.Finish(*c)
	}
}

// listed yields the items of a parameter list, those in [ ] and { } too, each
// with whether it lies in such brackets.
func listed(c scan.Cursor) iter.Seq2[scan.Cursor, bool] {
	return func(yield func(scan.Cursor, bool) bool) {
		for item := range typed.Items(c) {
			isOptional := item.IsAny("[", "{")
			if isOptional {
				item = item.Inside()
			}
			for item := range typed.Items(item) {
				if !yield(item, isOptional) {
					return
				}
			}
		}
	}
}

// parameters reads the inside of a parameter list.
func (g *grammar) parameters(c scan.Cursor) []typed.Parameter {
	defer g.Nest(c)()
	var list []typed.Parameter
	for item, isOptional := range listed(c) {
		l := g.Lead(&item, isModifier)
		p := typed.Parameter{Item: l.Start, Head: l.Head, Modifiers: l.Modifiers}
		p.Type, p.Optional = g.leadingType(&item), isOptional && !l.Modifiers.Has("required")
		p.NameAt = item
		if item.IsAny("this", "super") && item.After().After().IsWord() {
			// It stands for the field, both as a label and inside the constructor.
			receiver := &facts.Expr{Op: facts.Self, At: item.Offset()}
			if item.Take().Is("super") {
				receiver.Op, receiver.Name = facts.Super, g.superclass
			}
			item.Next()
			p.Name, p.Type = item.Text(), item.Member(receiver)
			if p.Type != nil && receiver.Op == facts.Super { // or for a parameter of the base that sets none
				p.Type.Form = facts.OfParam
			}
		} else {
			p.Name = item.Text()
			item.Skip()
		}
		if g.typeParams(&item); item.Is("(") {
			p.Type = g.functionOf(item.Group(), p.Type)
			item.Accept("?")
		}
		if item.AcceptAny("=", ":") && g.Deep && !typed.Holds(item, g.Declares) {
			value(item, p.Type)
		}
		list = append(list, p)
	}
	return list
}

// locals returns the parameters that are not fields.
func locals(params []typed.Parameter) []typed.Parameter {
	var list []typed.Parameter
	for _, p := range params {
		if p.NameAt.IsName() {
			list = append(list, p)
		}
	}
	return list
}

// functionOf returns a function that has the parameters in c.
func (g *grammar) functionOf(c scan.Cursor, result *facts.Expr) *facts.Expr {
	f := &facts.Expr{Op: facts.Func, X: result}
	for _, p := range g.parameters(c) {
		f.Args = append(f.Args, p.Type)
	}
	return f
}
