package javascript

import (
	"cmp"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// anything is the value of a type that says nothing. Unlike nil, it shows that
// a type was written.
var anything = &facts.Expr{Op: facts.Instance}

func (g *grammar) interfaceDeclaration(c *scan.Cursor, l lead) {
	c.Skip()
	d := g.declare(facts.Interface, l, c)
	d.TypeParams = g.typeParams(c, false)
	if c.Accept("extends") {
		g.heritage(c, d, facts.Extends)
		g.noteBases(d)
	}
	// Its named members are symbols; only how it is called or indexed is left.
	d.Type = g.objectType(d.Block(c), d)
	d.Finish(*c)
}

// shortAlias is the most bytes of an alias that is its own signature.
const shortAlias = 160

func (g *grammar) typeAlias(c *scan.Cursor, l lead) {
	c.Skip()
	d := g.declare(facts.Type, l, c)
	d.Flags |= facts.Alias
	d.TypeParams = g.typeParams(c, false)
	head := *c
	if c.Accept("="); c.Is("{") && !c.After().IsAny("|", "[") && !isIndexSignature(c.Inside()) {
		d.Type = g.objectType(d.Block(c), d)
		d.EndHead(head)
		d.Type = g.typeFrom(c, d.Type)
	} else {
		if d.Type = g.typ(c); c.Passed()-d.Head < shortAlias {
			d.EndHead(*c)
		}
	}
	c.Accept(";")
	d.Finish(*c)
}

// annotation reads `: type` if it is here.
func (g *grammar) annotation(c *scan.Cursor) *facts.Expr {
	if !c.Accept(":") {
		return nil
	}
	if value := g.typ(c); value != nil {
		return value
	}
	return anything
}

// skipType moves past what may be a type without reading inside its brackets.
func (g *grammar) skipType(c *scan.Cursor) {
	conditions := 0 // each `extends` lets a ? and a : follow
	for operand := true; !c.Done(); c.Next() {
		c.Generics()
		switch {
		case c.Is("extends"):
			operand, conditions = true, conditions+1
		case conditions > 0 && c.Is(":"):
			operand, conditions = true, conditions-1
		case conditions > 0 && c.Is("?"), c.IsAny("|", "&", ".", "is", "keyof", "typeof", "readonly", "asserts", "infer", "new"):
			operand = true
		case c.Is("(") && operand && c.After().Is("=>") && c.Inside().Find("=>").Done() && isParameterList(c.Inside()):
			c.Next()
		case c.IsAny("[", "(") && !operand, operand && c.Kind() != scan.Punct:
			operand = false
		default:
			return
		}
	}
}

// isParameterList tells the (a: T) of a function type from a type in parentheses.
func isParameterList(inside scan.Cursor) bool {
	next := inside.After()
	return inside.Done() || inside.Is("...") || next.IsAny(":", ",", "?") || next.Done() && inside.IsName()
}

// typ reads a type and returns a value of it.
func (g *grammar) typ(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	c.AcceptAny("|", "&")
	return g.typeFrom(c, g.typeOperand(c))
}

// typeFrom reads the rest of a type whose first operand was first.
func (g *grammar) typeFrom(c *scan.Cursor, first *facts.Expr) *facts.Expr {
	value := g.intersection(c, first)
	if c.Is("|") {
		choices := []*facts.Expr{value}
		for c.Accept("|") {
			choices = append(choices, g.intersection(c, g.typeOperand(c)))
		}
		value = scan.Either(choices...)
	}
	if !c.Is("extends") {
		return value
	}
	rest := c.After()
	if g.Flow(facts.Matched, c.Offset(), g.typ(&rest), nil); !rest.Accept("?") { // a bound, as in infer T extends U
		*c = rest
		return value
	}
	then := g.typ(&rest)
	rest.Accept(":")
	otherwise := g.typ(&rest)
	*c = rest
	// One that may give T back only reworks it, and keeps its members.
	if sameName(value, then) || sameName(value, otherwise) {
		return value
	}
	return scan.Either(then, otherwise)
}

func sameName(x, y *facts.Expr) bool {
	x, y = scan.Named(x), scan.Named(y)
	return x != nil && y != nil && x.Name == y.Name
}

func (g *grammar) intersection(c *scan.Cursor, first *facts.Expr) *facts.Expr {
	if !c.Is("&") {
		return first
	}
	both := &facts.Expr{Op: facts.Both, Args: []*facts.Expr{first}}
	for c.Accept("&") {
		both.Args = append(both.Args, g.typeOperand(c))
	}
	// The first part that has a member gives it, and what Omit drops is often declared again.
	if omits(first, 0) {
		both.Args = append(both.Args[1:], first)
	}
	return both
}

// omits reports whether a type is an Omit, or only wraps one.
func omits(x *facts.Expr, depth int) bool {
	const deepest = 3
	if x == nil || x.X == nil || x.X.Op != facts.Generic || len(x.X.Args) == 0 || depth == deepest {
		return false
	}
	return nameOf(x) == "Omit" || omits(x.X.Args[0], depth+1)
}

// typeOperand reads a type without |, & or a condition.
func (g *grammar) typeOperand(c *scan.Cursor) *facts.Expr {
	opaque, isKey := false, false
	for c.IsAny("keyof", "readonly", "unique", "infer", "asserts", "abstract", "new") && beginsType(c.After()) || c.IsAny("-", "?") {
		opaque, isKey = opaque || c.IsAny("infer", "asserts"), isKey || c.Is("keyof")
		c.Skip()
	}
	value := g.primaryType(c)
	for n := 0; c.Is("[") && !c.Has(scan.NewLine); n++ {
		inside := c.Group()
		key, quoted := inside.Unquote()
		switch {
		case n > scan.MaxDepth:
			value = nil
		case inside.Done():
			value = facts.BuiltinType(facts.List, value)
		case quoted && inside.After().Done():
			value = &facts.Expr{Op: facts.Member, Name: key, At: inside.Offset() + 1, X: value}
			g.Refer(value, facts.AsType, facts.Quoted)
		default:
			if value = facts.Wrap(facts.Index, value); value != nil {
				value.Name = inside.Position()
			}
			g.typ(&inside)
		}
	}
	switch {
	case opaque:
		return nil
	case isKey:
		return facts.BuiltinType(facts.KeyOf, value)
	}
	return value
}

func beginsType(c scan.Cursor) bool {
	return c.Kind() == scan.Open || c.Kind() == scan.Word || c.Is("<")
}

func (g *grammar) primaryType(c *scan.Cursor) *facts.Expr {
	switch {
	case c.Is("<"), c.Is("(") && c.After().Is("=>") && isParameterList(c.Inside()):
		return g.signature(c, nil, "=>")
	case c.Is("("):
		inside := c.Group()
		return g.typ(&inside)
	case c.Is("{"):
		return g.objectType(c.Group(), nil)
	case c.Is("["):
		return g.tupleType(c.Group())
	case c.IsWord() && c.After().Is("is") && !c.After().Has(scan.NewLine):
		subject := &facts.Expr{Name: c.Text(), At: c.Offset()}
		c.Skip()
		c.Skip()
		guarded := g.typ(c)
		g.Flow(facts.Asserted, subject.At, subject, guarded)
		return facts.BuiltinType(facts.Scalar, guarded)
	case c.Kind() == scan.String:
		g.Flow(facts.Tagged, c.Offset(), nil, nil)
		return tag(c.Take())
	case c.Kind() == scan.Number, c.IsAny("true", "false", "string", "number", "boolean", "bigint", "symbol"):
		if c.Take().IsWord() {
			g.Introduce(c.Before())
		}
		return scan.Scalar
	case c.IsAny("null", "undefined", "void", "never"):
		c.Skip()
		return scan.Null
	case c.IsAny("any", "unknown", "object", "const"):
		c.Skip()
		return nil
	case c.Is("this") && !c.After().Is("."):
		return &facts.Expr{Op: facts.Self, At: c.Take().Offset()}
	case c.Accept("typeof"):
		return g.typeArguments(c, g.Relate(g.typeName(c), facts.AsValue))
	case c.IsName(), c.Is("import"):
		name := g.typeArguments(c, g.typeName(c))
		g.pickedKeys(name)
		return cmp.Or(libraryType(name), g.Node(facts.Expr{Op: facts.Instance, X: name}))
	}
	return nil
}

// typeName reads a.b.C, import("a").C or this.a.
func (g *grammar) typeName(c *scan.Cursor) *facts.Expr {
	var x *facts.Expr
	switch {
	case c.Is("import"):
		x, _ = g.loadCall(c, facts.TypeOnly)
	case c.Is("this"):
		x = &facts.Expr{Op: facts.Self, At: c.Take().Offset()}
	case c.IsWord():
		x = c.Name()
	}
	for n := 0; n < scan.MaxDepth && c.Is(".") && c.After().IsWord(); n++ {
		if c.Next(); c.Is("prototype") {
			c.Skip()
			x = facts.Wrap(facts.Instance, x)
		} else {
			x = c.Member(x)
		}
	}
	return g.Relate(x, facts.AsType)
}

// typeArguments reads <A, B> if it is here, and returns x with them.
func (g *grammar) typeArguments(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	if !c.Is("<") || c.Has(scan.NewLine) {
		return x
	}
	generic := &facts.Expr{Op: facts.Generic, X: x}
	for c.Next(); !c.Done() && !c.Is(">"); {
		if generic.Args = append(generic.Args, g.typ(c)); !c.Accept(",") {
			break
		}
	}
	c.Accept(">")
	g.Flow(facts.Instantiated, c.Offset(), generic, nil)
	return generic
}

func (g *grammar) tupleType(c scan.Cursor) *facts.Expr {
	tuple := &facts.Expr{Op: facts.Tuple}
	for ; !c.Done(); c.Next() {
		spreads := c.Accept("...")
		if next := c.After(); c.IsWord() && (next.Is(":") || next.Is("?") && next.After().Is(":")) {
			c.Skip()
			c.Until(":")
			c.Next()
		}
		element := g.typ(&c)
		if spreads {
			element = facts.Wrap(facts.Each, element)
		}
		tuple.Args = append(tuple.Args, element)
		c.Until(",")
	}
	return tuple
}

// signature reads <T>(parameters), then the result if it follows the given token.
func (g *grammar) signature(c *scan.Cursor, d *scan.Decl, beforeResult string) *facts.Expr {
	field := g.listing.decl
	if g.listing.at != c.Offset() {
		field = nil
	}
	g.Begin(*c)
	typeParams := g.typeParams(c, d == nil)
	params := g.parameters(cmp.Or(d, field).Takes(c.Group()), nil, nil)
	if field != nil {
		field.Params = params
	}
	var result *facts.Expr
	if c.Accept(beforeResult) {
		result = g.typ(c)
	}
	g.End(*c)
	if d != nil {
		d.TypeParams, d.Params, d.Type = typeParams, params, result
	}
	return funcValue(params, result)
}

// objectType reads the inside of an interface or an object type. With an owner,
// the members are declared as its symbols and left out of the value.
func (g *grammar) objectType(c scan.Cursor, owner *scan.Decl) *facts.Expr {
	record := &facts.Expr{Op: facts.Record}
	parts := []*facts.Expr{record}
	c.Each(func(c *scan.Cursor) {
		start := *c
		flags := modifiers(c)
		switch {
		case c.IsAny("(", "<"), c.Is("new") && c.After().IsAny("(", "<"):
			c.Accept("new")
			parts = append(parts, g.signature(c, nil, ":"))
		case isIndexSignature(*c):
			parts = append(parts, g.indexSignature(c))
		case c.Kind() == scan.Punct:
		case owner != nil:
			d := g.declareKey(facts.Field, start, c.Take())
			d.Flags |= flags&^facts.Exported | owner.Flags&facts.Exported | facts.Abstract
			d.Set(facts.Optional, c.Is("?"))
			g.typeMember(c, d)
			d.EndHead(*c)
			d.Set(facts.Listed, !c.Accept(";") && c.Is(","))
			d.Finish(*c)
		default:
			record.Args = append(record.Args, g.unnamedMember(c, record))
		}
	})
	if len(parts) == 1 {
		return record
	}
	return &facts.Expr{Op: facts.Both, Args: parts}
}

// unnamedMember reads a member of a type that has no name.
func (g *grammar) unnamedMember(c *scan.Cursor, record *facts.Expr) *facts.Expr {
	entry := &facts.Expr{Op: facts.Entry, Name: c.Text(), At: c.Offset()}
	if name, quoted := c.Unquote(); quoted {
		entry.Name = name
	}
	if c.Is("[") {
		c.Group().Value()
	} else {
		c.Skip()
	}
	if c.Is("?") {
		entry.N = facts.Nullable
	}
	entry.X = g.typeMember(c, nil)
	g.Flow(facts.Described, entry.At, record, nil)
	return entry
}

// typeMember reads what follows a member's name.
func (g *grammar) typeMember(c *scan.Cursor, d *scan.Decl) *facts.Expr {
	if c.Accept("?"); c.IsAny("(", "<") {
		if d != nil {
			d.Kind = facts.Method
		}
		return g.signature(c, d, ":")
	}
	if d == nil {
		return g.annotation(c)
	}
	d.Type = g.fieldType(c, d)
	return d.Type
}

// fieldType reads the annotation of a field, which has a list of parameters if it holds one
// function or nothing.
func (g *grammar) fieldType(c *scan.Cursor, d *scan.Decl) *facts.Expr {
	start := c.After()
	if start.Is("(") && start.After().Is("|") && start.After().After().IsAny("undefined", "null") && !start.After().After().After().Is("|") {
		start = start.Inside()
	}
	g.listing = naming{at: start.Offset(), decl: d}
	return g.annotation(c)
}

// indexSignature reads [key: K]: V or [K in T]?: V.
func (g *grammar) indexSignature(c *scan.Cursor) *facts.Expr {
	inside := c.Group()
	mapped := inside.After().Is("in") && inside.After().After().Is("keyof")
	inside.Skip()
	inside.Next()
	var source, key *facts.Expr
	if mapped {
		inside.Skip()
		source = g.typeOperand(&inside)
		g.typeFrom(&inside, nil)
	} else {
		key = g.typ(&inside)
	}
	if inside.Is("as") {
		inside.Skip()
		g.typ(&inside)
	}
	for c.AcceptAny("?", "-", "+") {
	}
	value := g.annotation(c)
	if mapped { // it has the members of the type whose keys it takes
		return source
	}
	return facts.BuiltinType(facts.Map, key, value)
}
