package cpp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// unknown is a value of which nothing is known, where nil would say that there is none.
var unknown = &facts.Expr{Op: facts.Either, Args: []*facts.Expr{nil}}

// pointerTo returns a pointer to the value x.
func (g *grammar) pointerTo(x *facts.Expr) *facts.Expr {
	if x == nil {
		return nil
	}
	return g.Node(facts.Expr{Op: facts.Builtin, Name: facts.List, Args: []*facts.Expr{x}})
}

// pointee returns what x points to.
func pointee(x *facts.Expr) *facts.Expr {
	if x != nil && x.Op == facts.Builtin && x.Name == facts.List {
		return x.Args[0]
	}
	return facts.Wrap(facts.Each, x)
}

// typ reads a type that names nothing, and returns a value of it.
func (g *grammar) typ(c *scan.Cursor) *facts.Expr {
	h := head{start: *c, abstract: true}
	d := g.declarator(c, &h)
	if opens(*c, scan.Parens) && h.base.form != noBase {
		d.callback = true
		g.signature(c.Group())
	}
	return g.valueOf(&h, &d)
}

// valueOf returns a value of the type that d is declared with.
func (g *grammar) valueOf(h *head, d *declarator) *facts.Expr {
	const deepest = 4
	if h.base.value == nil {
		h.base.value = g.baseValue(h)
	}
	value := h.base.value
	if h.traits&hasConstBase != 0 && !g.onlyC {
		value = facts.Qualified(value, facts.ReadOnly)
	}
	for range min(d.levels, deepest) {
		value = g.pointerTo(value)
	}
	if d.callback {
		return g.Node(facts.Expr{Op: facts.Func, X: value})
	}
	if g.onlyC {
		return value
	}
	return facts.Qualified(value, d.qualifiers(h))
}

// qualifiers returns those of the declared name itself, apart from const.
func (d *declarator) qualifiers(h *head) int {
	switch {
	case d.expiring:
		return facts.Expiring
	case d.reference:
		return facts.Reference
	case h.traits&isMutable != 0:
		return facts.Mutable
	}
	return 0
}

// deduced returns what a variable declared with auto holds, given its first value.
func deduced(h *head, d *declarator, given *facts.Expr) *facts.Expr {
	switch {
	case h.traits&hasConstBase != 0 && d.levels == 0:
		return facts.Qualified(given, facts.ReadOnly)
	case d.reference || d.levels > 0:
		return given
	}
	return facts.Qualified(given, facts.Copied)
}

func (g *grammar) baseValue(h *head) *facts.Expr {
	c := h.base.at
	switch h.base.form {
	case noBase:
		return nil
	case builtinBase:
		return g.builtinValue(arithmeticName(c.Text(), h.traits))
	case macroBase, typeOfBase:
		defer g.Nest(c)()
		if h.base.form == macroBase && c.Find(",").Done() || g.isType(c) {
			return g.typ(&c)
		}
		return g.values(c)
	}
	return g.instance(g.path(c))
}

// instance returns a value of the named type x.
func (g *grammar) instance(x *facts.Expr) *facts.Expr {
	value := g.Node(facts.Expr{Op: facts.Instance, X: x})
	switch named := scan.Named(x); {
	case g.onlyC || named == nil:
	case x.Op == facts.Generic && (named.Name == "pair" || named.Name == "tuple") && named.X != nil && named.X.Name == "std":
		return &facts.Expr{Op: facts.Tuple, Args: x.Args}
	case x.Op == facts.Member && strings.HasSuffix(x.Name, "iterator"):
		element := facts.Wrap(facts.Each, facts.Wrap(facts.Instance, x.X))
		return &facts.Expr{Op: facts.Both, Args: []*facts.Expr{value, g.pointerTo(element)}}
	}
	return value
}

// builtinValue returns a value of one of the language's types. Overloads differ
// by its name.
func (g *grammar) builtinValue(word string) *facts.Expr {
	switch {
	case word == "auto":
		return nil
	case g.onlyC:
		return scan.Scalar
	}
	return g.Node(facts.Expr{Op: facts.Builtin, Name: word})
}

// isType reports whether all of c can only be a type.
func (g *grammar) isType(c scan.Cursor) bool {
	if class, _ := classify(c); class != other && class != attribute {
		return class != builtin || c.After().Kind() != scan.Open || isNested(c.After())
	}
	if _, ok := g.skipName(&c); !ok || c.Done() {
		return false
	}
	for c.IsWord() {
		c.Next()
	}
	for c.AcceptAny("*", "&", "&&", "const") {
	}
	return c.Done() || opens(c, scan.Parens) && c.Inside().Source() == "*"
}

// A shape is what the inside of parentheses after a name can be.
type shape uint8

const (
	either shape = iota // lone names, which may be types or values
	parameters
	arguments
)

func (g *grammar) shapeOf(c scan.Cursor) shape {
	if c.Done() {
		return parameters
	}
	for skipDirectives(&c); !c.Done(); c.Next() {
		if class, _ := classify(c); class != other || c.Is("...") || isAttribute(c) || c.Is("this") && c.After().IsWord() {
			return parameters
		}
		if _, ok := g.skipName(&c); !ok {
			return arguments
		}
		if opens(c, scan.Parens) && (isNested(c) || c.After().IsWord()) || c.IsWord() || c.IsAny("*", "&", "&&", "...") &&
			c.After().Kind() != scan.Number {
			return parameters
		}
		if !c.Done() && !c.IsAny(",", "=") && !opens(c, scan.Squares) {
			return arguments
		}
		g.item(&c)
	}
	return either
}

// signature reads parameters whose names are visible nowhere else.
func (g *grammar) signature(c scan.Cursor) {
	if g.Deep {
		defer g.Nest(c)()
		g.Begin(c)
		g.parameters(c)
		g.End(c.End())
	}
}

// parameters reads a list of parameters, and declares them in the open scope.
func (g *grammar) parameters(c scan.Cursor) []facts.Param {
	if c.Is("void") && c.After().Done() {
		return nil
	}
	list := make([]facts.Param, 0, 8)
	for ; !c.Done(); c.Next() {
		if item := g.item(&c); !item.Done() {
			list = append(list, g.parameter(item))
		}
	}
	return append([]facts.Param(nil), list...)
}

func (g *grammar) parameter(c scan.Cursor) facts.Param {
	if c.Is("this") && c.After().IsWord() {
		c.Next()
	}
	h := head{start: c}
	d := g.declarator(&c, &h)
	if d.named && h.base.form == noBase { // the one name is the type
		h.base, d.named = base{form: namedBase, at: d.whole}, false
	}
	if d.hasGroup {
		d.callback = true
		g.signature(d.group)
	}
	p := facts.Param{Optional: c.Accept("="), Variadic: !g.onlyC && !h.start.Find("...").Done() || h.start.Is("...")}
	var value *facts.Expr
	if g.Deep || !g.onlyC {
		value = g.valueOf(&h, &d)
	}
	if !g.onlyC { // only overloads need it stored
		p.Type = value
	}
	g.initializer(c, value)
	if d.named {
		p.Name = d.last.Text()
		g.Local(d.last, value, c.End())
	}
	return p
}

// templates moves past each template<…> and its requirements, and returns the
// parameters.
func (g *grammar) templates(c *scan.Cursor) []facts.Param {
	var list []facts.Param
	for c.Is("template") && !isName(*c) {
		c.Next()
		inside, _ := angles(c)
		list = append(list, g.typeParams(inside)...)
		g.requires(c)
		g.sawCPP = true
	}
	return list
}

func (g *grammar) typeParams(c scan.Cursor) []facts.Param {
	var list []facts.Param
	for ; !c.Done(); c.Next() {
		if c.Accept("template") {
			inner, _ := angles(&c)
			g.Ignore(inner)
		}
		h := head{start: c}
		if c.AcceptAny("class", "typename") && !c.After().IsAny("::", "<") {
			h.base.form = builtinBase
		}
		if d := g.declarator(&c, &h); d.named && h.base.form != noBase {
			g.Ignore(d.last)
			list = append(list, facts.Param{Name: d.last.Text()})
			if h.base.form == namedBase { // a concept
				list[len(list)-1].Type = unknown
			}
		}
		if c.Accept("=") {
			g.typ(&c)
		}
		g.values(g.item(&c))
	}
	return list
}

// requires moves past a requires clause, if one is at c.
func (g *grammar) requires(c *scan.Cursor) {
	if !c.Is("requires") || isName(*c) {
		return
	}
	for c.Next(); ; {
		start := *c
		c.Accept("!")
		if c.Accept("requires") && opens(*c, scan.Parens) {
			c.Next()
		}
		if _, ok := g.skipName(c); !ok {
			c.Next()
		}
		if g.values(start.To(*c)); !c.AcceptAny("&&", "||", "and", "or") {
			return
		}
	}
}
