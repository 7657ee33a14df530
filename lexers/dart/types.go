package dart

import (
	"strconv"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// skipType moves past what looks like a type, without reading it.
func skipType(c *scan.Cursor) bool {
	switch {
	case isFunctionType(*c):
	case c.IsAny("(", "void"):
		c.Next()
	case c.IsName():
		if c.Next(); c.Is(".") && c.After().IsName() {
			*c = c.After().After()
		}
		c.Generics()
	default:
		return false
	}
	for skipNullable(c); isFunctionType(*c); skipNullable(c) {
		c.Next()
		c.Generics()
		c.Next()
	}
	return true
}

func isFunctionType(c scan.Cursor) bool { return c.Is("Function") && c.After().IsAny("(", "<") }

// skipNullable moves past a ? that belongs to a type, as it does with no space before it.
func skipNullable(c *scan.Cursor) {
	if !c.Has(scan.Spaced) {
		c.Accept("?")
	}
}

// hasType reports whether a type and then a name are at c.
func hasType(c scan.Cursor) bool {
	return skipType(&c) && (c.IsName() && !c.IsAny("as", "when") || c.IsAny("this", "super") || c.IsName() && c.After().IsAny("", "=", ",", ";", "("))
}

// leadingType reads the type before a name, if one is written.
func (g *grammar) leadingType(c *scan.Cursor) *facts.Expr {
	if !hasType(*c) {
		return nil
	}
	return g.typ(c)
}

// typ reads a type and returns a value of it.
func (g *grammar) typ(c *scan.Cursor) *facts.Expr {
	const most = 32 // functions that give functions, which bounds the depth
	defer g.Nest(*c)()
	var value *facts.Expr
	switch {
	case isFunctionType(*c):
	case c.Accept("void"):
		value = scan.Scalar
	case c.Is("("):
		value = g.recordType(c.Group())
	case c.Is("dynamic"):
		c.Skip()
	case c.IsName():
		value = g.Node(facts.Expr{Op: facts.Instance, X: g.typeName(c)})
	}
	skipNullable(c)
	for n := 0; n < most && isFunctionType(*c); n++ {
		c.Skip()
		g.typeParams(c)
		value = &facts.Expr{Op: facts.Func, X: value}
		_, value.Args = g.typeList(c.Group())
		skipNullable(c)
	}
	return value
}

func (g *grammar) typeName(c *scan.Cursor) *facts.Expr {
	x := c.Name()
	if c.Is(".") && c.After().IsName() {
		c.Next()
		x = c.Member(x)
	}
	return g.typeArguments(c, g.Relate(x, facts.AsType))
}

// typeArguments reads any <arguments> at c and returns x with them.
func (g *grammar) typeArguments(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	return typed.Instantiate(g.Parser, c, x, g.typ)
}

// typeList reads the fields of a record type or the parameters of a function
// type. names has those of the ones in braces, and "" for the others.
func (g *grammar) typeList(c scan.Cursor) (names []string, types []*facts.Expr) {
	for item, isNamed := range listed(c) {
		g.Annotations(&item)
		if item.Is("required") && item.After().IsWord() {
			item.Skip()
		}
		types, names = append(types, g.typ(&item)), append(names, "")
		if isNamed {
			names[len(names)-1] = item.Text()
		}
		item.Skip()
	}
	return names, types
}

func (g *grammar) recordType(c scan.Cursor) *facts.Expr { return record(g.typeList(c)) }

// record returns a value with these fields. Those without a name are $1, $2 and so on.
func record(names []string, values []*facts.Expr) *facts.Expr {
	fields, positions := &facts.Expr{Op: facts.Record}, &facts.Expr{Op: facts.Tuple}
	for i, name := range names {
		if name == "" {
			positions.Args = append(positions.Args, values[i])
			name = "$" + strconv.Itoa(len(positions.Args))
		}
		if values[i] != nil {
			fields.Args = append(fields.Args, &facts.Expr{Op: facts.Entry, Name: name, X: values[i]})
		}
	}
	return typed.Both(fields, positions)
}

// typeParams reads any <parameters> at c, with their bounds.
func (g *grammar) typeParams(c *scan.Cursor) []facts.Param {
	inside, _ := c.Generics()
	var params []facts.Param
	for item := range typed.Items(inside) {
		g.Annotations(&item)
		param := facts.Param{Name: item.Text()}
		if item.Skip(); item.Accept("extends") {
			param.Type = g.typ(&item)
		}
		params = append(params, param)
	}
	return params
}
