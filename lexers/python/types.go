package python

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// annotation reads a type and returns a value of it.
func (g *grammar) annotation(c *scan.Cursor) *facts.Expr {
	choices := []*facts.Expr{g.simpleType(c)}
	for c.Accept("|") {
		choices = append(choices, g.simpleType(c))
	}
	return scan.Either(choices...)
}

func (g *grammar) simpleType(c *scan.Cursor) *facts.Expr {
	switch {
	case c.Accept("None"):
		return scan.Null
	case c.Kind() == scan.String:
		return g.quotedType(c.Take())
	case c.IsAny("(", "["):
		opener := *c
		list := g.types(c.Group())
		if opener.Is("(") {
			return scan.Either(list...)
		}
		return &facts.Expr{Op: facts.Tuple, Args: list}
	case !c.IsName():
		return nil
	}
	x := c.Path()
	switch {
	case x.Name == "Self":
		return &facts.Expr{Op: facts.Self, At: x.At}
	case !c.Is("["):
		return g.Node(facts.Expr{Op: facts.Instance, X: x})
	case x.Name == "Literal":
		c.Group().Value()
		return scan.Scalar
	}
	open := !c.Inside().Find("...").Done()
	return subscript(x, g.types(c.Group()), open)
}

func (g *grammar) types(c scan.Cursor) []*facts.Expr {
	var list []*facts.Expr
	for item := range c.Split(",") {
		list = append(list, g.annotation(&item))
		item.Value()
	}
	return list
}

// subscript returns a value of x[arguments]. open is set if one of them is "...".
func subscript(x *facts.Expr, arguments []*facts.Expr, open bool) *facts.Expr {
	if len(arguments) == 0 {
		return nil
	}
	switch x.Name {
	case "Union", "Optional":
		return scan.Either(arguments...)
	case "Annotated", "ClassVar", "Final", "Required", "NotRequired", "InitVar":
		return arguments[0]
	case "Coroutine":
		return arguments[len(arguments)-1]
	case "type", "Type":
		return facts.Wrap(facts.TypeOf, arguments[0])
	case "tuple", "Tuple":
		if open {
			return facts.BuiltinType(facts.List, arguments[0])
		}
		return &facts.Expr{Op: facts.Tuple, Args: arguments}
	case "Callable":
		f := &facts.Expr{Op: facts.Func, X: arguments[len(arguments)-1]}
		if arguments[0] != nil && arguments[0].Op == facts.Tuple {
			f.Args = arguments[0].Args
		}
		return f
	}
	return facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Generic, X: x, Args: arguments})
}

// quotedType reads a forward reference. Every name in it is a use; its value is
// known when it is names, maybe optional, with | between them.
func (g *grammar) quotedType(c scan.Cursor) *facts.Expr {
	const longest = 300
	text, ok := c.Unquote()
	if !ok || len(text) > longest || strings.ContainsAny(text, `"'`) {
		return nil
	}
	var choices []*facts.Expr
	var x *facts.Expr
	offset := c.Offset() + strings.Index(c.Text(), text)
	for at := 0; at < len(text); at++ {
		start := at
		for at < len(text) && scan.IsLetter(text[at]) {
			at++
		}
		if name := text[start:at]; name != "" && name != "None" && name != "Optional" {
			if x = (&facts.Expr{Name: name, At: offset + start, X: x}); x.X != nil {
				x.Op = facts.Member
			}
			g.Refer(x, facts.AsType, facts.Quoted)
		}
		if x != nil && !strings.HasPrefix(text[at:], ".") {
			choices, x = append(choices, facts.Wrap(facts.Instance, x)), nil
		}
	}
	if strings.Contains(strings.Replace(text, "Optional[", "", 1), "[") {
		return nil
	}
	return scan.Either(choices...)
}

// specialForms are the names of package typing whose subscript is no generic class.
const specialForms = "Union Optional Callable Type Tuple type tuple"

// takesTypes reports whether what follows the name in brackets is types, even
// where no annotation stands, as in an alias.
func (g *grammar) takesTypes(x *facts.Expr) bool {
	if scan.IsCapitalised(x.Name) {
		return scan.Among(x.Name, specialForms) || standardLibrary.ShapeOf(x.Name).IsCollection()
	}
	return x.Op == facts.Name && scan.Among(x.Name, "type tuple list set frozenset dict") && !g.IsLocal(x.Name)
}

// typeValue reads the arguments of the type x where an expression stands.
func (g *grammar) typeValue(x *facts.Expr, c scan.Cursor) *facts.Expr {
	if scan.Among(x.Name, specialForms) {
		return subscript(x, g.types(c), !c.Find("...").Done())
	}
	return &facts.Expr{Op: facts.Generic, X: x, Args: g.types(c)}
}
