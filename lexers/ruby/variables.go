package ruby

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// locals are the variables of one method, class body or block.
type locals struct {
	outer *locals
	names map[string]bool
}

func (l *locals) has(name string) bool {
	for ; l != nil; l = l.outer {
		if l.names[name] {
			return true
		}
	}
	return false
}

func (g *grammar) addLocal(name string) {
	if !g.Deep {
		return
	}
	if g.locals.names == nil {
		g.locals.names = map[string]bool{}
	}
	g.locals.names[name] = true
}

func (g *grammar) assignLocal(name scan.Cursor, value *facts.Expr, from scan.Cursor) {
	g.addLocal(name.Text())
	g.Assign(name, value, from)
}

// declareLabel declares the variable that a keyword parameter or a pattern names.
func (g *grammar) declareLabel(label scan.Cursor) {
	name := strings.TrimSuffix(label.Text(), ":")
	g.addLocal(name)
	g.Implicit(name, nil)
}

func isLabel(c scan.Cursor) bool {
	text := c.Text()
	return c.Kind() == scan.Punct && len(text) > 1 && text[len(text)-1] == ':' && text[0] != ':'
}

func isAssignment(c scan.Cursor) bool {
	text := c.Text()
	return c.Kind() == scan.Punct && text[len(text)-1] == '=' && !c.Has(scan.NewLine) && !c.IsAny("==", "===", "!=", "<=", ">=")
}

// assigned moves past an assignment's operator and returns the value on its right.
func (g *grammar) assigned(c *scan.Cursor, isStatement bool) *facts.Expr {
	plain := c.Take().IsAny("=", "||=", "&&=")
	value := c.Expr()
	for !c.Has(scan.NewLine) && (isStatement && c.Accept(",") || c.Accept("rescue")) {
		c.Expr()
		value = nil
	}
	if !plain {
		return nil
	}
	return value
}

// assign reads `name = value`.
func (g *grammar) assign(c *scan.Cursor) *facts.Expr {
	isStatement, name := g.statement.Same(*c), c.Take()
	switch text := name.Text(); {
	case isVariable(text):
		return g.assignVariable(name, c, func() *facts.Expr { return g.assigned(c, isStatement) })
	case isConstant(text):
		return g.constant(c, name, name)
	}
	g.addLocal(name.Text())
	replaces := c.Is("=")
	value := g.assigned(c, isStatement)
	if g.Deep && g.IsLocal(name.Text()) && (!replaces || isModifier(*c)) {
		value = scan.Either(value, &facts.Expr{Name: name.Text(), At: name.Offset()})
	}
	g.Assign(name, value, *c)
	return value
}

// assignsSeveral reports whether the statement begins as `a, b = …` does.
func assignsSeveral(c scan.Cursor) bool {
	if c.Before().Is(",") {
		return false
	}
	for commas := 0; ; commas++ {
		splat := c.Accept("*")
		if !c.IsWord() && !c.Is("(") {
			return c.Is("=") && (splat || commas > 0)
		}
		for c.Next(); c.Is(".") || c.Is("[") && !c.Has(scan.Spaced); c.Next() {
			c.Accept(".")
		}
		if !c.Accept(",") {
			return c.Is("=") && (splat || commas > 0)
		}
	}
}

func (g *grammar) assignSeveral(c *scan.Cursor) *facts.Expr {
	targets := c.Until("=")
	c.Next()
	values := []*facts.Expr{c.Expr()}
	for c.Accept(",") {
		values = append(values, c.Expr())
	}
	value := values[0]
	if len(values) > 1 {
		value = &facts.Expr{Op: facts.Tuple, Args: values}
	}
	g.unpack(targets, value, *c)
	return value
}

// bind gives value to one target, or its parts to several.
func (g *grammar) bind(c scan.Cursor, value *facts.Expr, from scan.Cursor) {
	switch alone := c.After().Done(); {
	case !c.Find(",").Done():
		g.unpack(c, value, from)
	case alone && c.Is("("):
		g.unpack(c.Inside(), value, from)
	case !alone || !c.IsName():
		c.Value()
	case isVariable(c.Text()):
		name := c.Take()
		g.assignVariable(name, &c, func() *facts.Expr { return value })
	case isConstant(c.Text()):
		d := g.declare(facts.Constant, c, c)
		d.Type, d.Flags = g.Infer(value), d.Flags|facts.Exported|facts.Static
		d.Finish(c.After())
	default:
		g.assignLocal(c, value, from)
	}
}

func (g *grammar) unpack(c scan.Cursor, value *facts.Expr, from scan.Cursor) {
	i := 0
	for target := range c.Split(",") {
		if target.Accept("*") {
			value = nil
		}
		g.bind(target, facts.Part(facts.Nth, value, i), from)
		i++
	}
}

// fieldName returns the name of the symbol that an instance variable is. One
// that has a reader shares that reader's symbol, and so loses its @.
func (g *grammar) fieldName(variable string) string {
	if g.class != nil && g.class.readers[member{variable[1:], g.inStatic()}] {
		return variable[1:]
	}
	return variable
}

// variable reads a use of @a, @@a or $a.
func (g *grammar) variable(name scan.Cursor) *facts.Expr {
	if !g.Deep {
		return nil
	}
	text := name.Text()
	if text[0] == '$' {
		return name.Name()
	}
	g.Ignore(name.To(name.After()))
	field := g.fieldName(text)
	x := &facts.Expr{Op: facts.Member, Name: field, At: name.Offset() + len(text) - len(field), X: g.self(name)}
	if g.Refer(x, facts.AsValue, 0); field != text {
		return facts.Wrap(facts.Call, x)
	}
	return x
}

// assignVariable declares a variable with a sigil where it is first assigned,
// and learns its type from every assignment. read moves c past the value.
func (g *grammar) assignVariable(name scan.Cursor, c *scan.Cursor, read func() *facts.Expr) *facts.Expr {
	text := name.Text()
	global, shared := text[0] == '$', strings.HasPrefix(text, "@@")
	if global || g.class == nil {
		g.variable(name)
		return read()
	}
	key := member{g.fieldName(text), shared || g.inStatic()}
	values, known := g.class.values(key)
	var d *scan.Decl
	if known || key.name != text {
		g.variable(name)
	} else {
		d = g.declare(facts.Field, name, name)
		d.OwnedBy(g.class.Name)
		d.Set(facts.Static, key.static)
		d.Set(facts.Implicit, g.class.isController()) // its views read it
		if d.Type = g.Infer(values); shared {
			d.Kind = facts.Variable
		}
		d.EndHead(name.After())
	}
	value := read()
	if g.Deep {
		values.Args = append(values.Args, value)
	}
	if d != nil {
		d.Finish(*c)
	}
	return value
}

// constant reads the rest of `NAME = value`, from its operator.
func (g *grammar) constant(c *scan.Cursor, start, name scan.Cursor) *facts.Expr {
	isStatement := g.statement.Same(start)
	d := g.declare(facts.Constant, start, name)
	g.qualify(d, start, name)
	d.Flags |= facts.Exported | facts.Static
	d.EndHead(*c)
	if maker := c.After(); maker.IsAny("Class", "Struct", "Data", "Module") && maker.After().Is(".") && maker.After().After().IsAny("new", "define") {
		*c = maker
		g.madeClass(d, c)
	} else {
		d.Type = g.Infer(g.assigned(c, isStatement))
	}
	d.Finish(*c)
	return d.Expr()
}
