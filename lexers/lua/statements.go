package lua

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	named map[string]*scan.Decl // the variables of the top level, and the tables in them
}

func (g *grammar) File(c scan.Cursor) { c.Each(g.statement) }

func (g *grammar) block(c scan.Cursor) {
	g.Begin(c)
	c.Each(g.statement)
	g.End(c.End())
}

func (g *grammar) statement(c *scan.Cursor) {
	start := *c
	isLocal := c.Accept("local")
	switch {
	case c.Is("function") && c.Inside().IsName():
		head := c.Inside()
		g.function(g.declare(facts.Function, start, head.Until("("), isLocal), c)
	case isLocal:
		g.locals(start, c)
	case c.Opens(scan.Words) && !c.Is("function"):
		g.block(c.Group())
	case c.IsAny("else", "elseif") && g.InScope():
		g.End(*c)
		g.Begin(*c)
	case c.Accept("for"):
		g.loop(c)
	case c.AcceptAny("goto", "::") && c.IsName() && !c.Has(scan.NewLine):
		c.Skip()
	case c.Accept("return"):
		g.returns(start, c)
	case c.IsName() && pathEnd(*c).Is("="):
		g.assignment(start, c, false)
	case c.IsName() || c.Kind() != scan.Word:
		c.Expr()
	}
}

// pathEnd returns the token after a.b.c.
func pathEnd(c scan.Cursor) scan.Cursor {
	for c.Next(); c.Is(".") && c.After().IsName(); c.Next() {
		c.Next()
	}
	return c
}

// declare begins the symbol that a path such as M.sub:name names.
func (g *grammar) declare(kind facts.Kind, start, path scan.Cursor, isLocal bool) *scan.Decl {
	name := path.End().Before()
	d := g.Declare(kind, start, name)
	d.Set(facts.Exported, !isLocal)
	if name.Same(path) {
		if isLocal && g.InScope() {
			g.Local(name, d.Expr(), start)
		}
	} else {
		g.own(d, path.To(name.Before()))
		if name.Before().Is(":") {
			d.Kind = facts.Method
		}
	}
	if !g.InFunction() && g.named[d.Name] == nil {
		g.named[d.Name] = d
	}
	return d
}

// own makes d a member of the table at this path, which is thereby a module.
func (g *grammar) own(d *scan.Decl, owner scan.Cursor) {
	name := owner.Source()
	d.OwnedBy(name)
	d.Flags = d.Flags&^facts.Nested | facts.Unscoped
	d.Owner = owner.Written()
	if table := g.named[name]; table != nil && table.Kind == facts.Variable {
		table.Kind, table.Type = facts.Module, nil
	}
}

// function reads the one at c as the rest of d, which may be nil.
func (g *grammar) function(d *scan.Decl, c *scan.Cursor) {
	opener := *c
	body := c.Group()
	body.Until("(")
	g.BeginFunction(body)
	g.Implicit("self", nil)
	var params []facts.Param
	for param := range d.Takes(body.Group()).Split(",") {
		g.Hoist(param, nil)
		param.NoteParameter(param)
		params = append(params, facts.Param{Name: param.Text(), Optional: true, Variadic: param.Is("...")})
	}
	if d != nil {
		d.Block(&opener)
		d.EndHead(body)
		d.Params, d.Body.Start = params, body.Passed()
	}
	body.Each(g.statement)
	if g.End(*c); d != nil {
		d.Finish(*c)
	}
}

// locals reads what follows the keyword local.
func (g *grammar) locals(start scan.Cursor, c *scan.Cursor) {
	if c.IsName() && c.After().Is("=") {
		g.assignment(start, c, true)
		return
	}
	var names []scan.Cursor
	for more := true; more && c.IsName(); more = c.Accept(",") {
		names = append(names, c.Take())
		if c.Accept("<") { // <const>
			c.Skip()
			c.Accept(">")
		}
	}
	for more := c.Accept("="); more; more = c.Accept(",") {
		c.Expr()
	}
	for _, name := range names {
		if g.InScope() {
			g.Local(name, nil, *c)
		} else {
			g.declare(facts.Variable, start, name.One(), true).Finish(*c)
		}
	}
}

// assignment reads path = value, which declares a function anywhere, and anything
// else the first time at the top level.
func (g *grammar) assignment(start scan.Cursor, c *scan.Cursor, isLocal bool) {
	path := c.To(pathEnd(*c))
	value := pathEnd(*c).After()
	isPlain := path.After().Done()
	switch {
	case isPlain && isLocal && g.require(start, path, &value):
	case value.Is("function") && g.isNamedBy(path, isLocal):
		g.function(g.declare(facts.Function, start, path, isLocal), &value)
	case isLocal && g.InScope():
		x := value.Expr()
		g.Local(path, trusted(x), value)
	case g.InScope(), !isLocal && g.named[path.Source()] != nil:
		path.Expr()
		value.Expr()
	default:
		d := g.declare(facts.Variable, start, path, isLocal)
		g.value(d, &value)
		d.Finish(value)
	}
	*c = value
}

// trusted returns a value that a variable is unlikely to lose: a module or a part of one.
func trusted(x *facts.Expr) *facts.Expr {
	root := x
	for root != nil && root.Op == facts.Member {
		root = root.X
	}
	if root == nil || root.Op != facts.Imported {
		return nil
	}
	return x
}

// value reads what the variable d is given. A table's functions are its members.
func (g *grammar) value(d *scan.Decl, c *scan.Cursor) {
	if !c.Is("{") || c.Inside().Done() || !hasFunctions(c.Inside()) {
		d.Type = g.Infer(trusted(c.Expr()))
		return
	}
	d.Kind = facts.Module
	g.members(d.Block(c))
}

func hasFunctions(table scan.Cursor) bool {
	for entry := range table.Split(",") {
		if entry.IsName() && entry.After().Is("=") && entry.After().After().Is("function") {
			return true
		}
	}
	return false
}

// members declares the entries of a table that have names, and returns the table.
func (g *grammar) members(table scan.Cursor) *facts.Expr {
	record := &facts.Expr{Op: facts.Record}
	table.Each(func(c *scan.Cursor) {
		if !c.IsName() || !c.After().Is("=") {
			c.Expr()
			return
		}
		name := c.Take()
		c.Next()
		if g.Open() == nil && !c.Is("function") {
			g.Ignore(name.One())
			record.Args = append(record.Args, &facts.Expr{Op: facts.Entry, Name: name.Text(), X: c.Written()})
			return
		}
		d := g.Declare(facts.Field, name, name)
		d.Flags |= facts.Exported | facts.Unscoped | facts.Listed
		record.Args = append(record.Args, &facts.Expr{Op: facts.Entry, Name: name.Text(), X: d.Expr()})
		if c.Is("function") {
			d.Kind = facts.Method
			g.function(d, c)
			return
		}
		g.value(d, c)
		d.Finish(*c)
	})
	return record
}

// returns reads a return. That of the file says what its importers get.
func (g *grammar) returns(start scan.Cursor, c *scan.Cursor) {
	if start.Around().Done() && c.Is("setmetatable") && c.After().Inside().IsName() {
		table := c.After().Inside()
		g.Export(facts.Whole, &facts.Expr{Name: table.Text(), At: table.Offset()})
	} else if start.Around().Done() && c.Is("{") {
		g.Export(facts.Whole, g.members(c.Group()))
	} else if start.Around().Done() {
		g.Export(facts.Whole, c.Written())
	}
}

func (g *grammar) loop(c *scan.Cursor) {
	names := c.Until("=", "in", "do")
	for c.AcceptAny("=", "in", ",") {
		c.Expr()
	}
	g.Begin(*c)
	for name := range names.Split(",") {
		g.Hoist(name, nil)
	}
	c.Group().Each(g.statement)
	g.End(*c)
}

// required moves past require "a.b" if that is at c, and returns the module's name.
func required(c *scan.Cursor) (string, bool) {
	argument := c.After()
	if argument.Is("(") && argument.Inside().After().Done() {
		argument = argument.Inside()
	}
	module, ok := argument.Unquote()
	if ok = ok && c.Is("require") && !strings.Contains(module, "["); ok {
		*c = c.After().After()
	}
	return module, ok
}

// require reads `local name = require("a")` or `require("a").name`, if that is all.
func (g *grammar) require(start, name scan.Cursor, c *scan.Cursor) bool {
	rest := *c
	module, ok := required(&rest)
	imp := facts.Import{Path: module, Alias: name.Text()}
	if ok && rest.Is(".") && rest.After().IsName() {
		rest.Next()
		imp.Name, imp.NameAt = rest.Text(), rest.Take().Offset()
	}
	ends := rest.Done() || rest.IsWord() || rest.Opens(scan.Words) || rest.Is(";")
	if !ok || !ends || rest.IsAny("or", "and") {
		return false
	}
	*c = rest
	g.imports(imp, start.To(rest))
	return true
}

func (g *grammar) imports(imp facts.Import, statement scan.Cursor) {
	if g.InFunction() {
		imp.Flags |= facts.Lazy
	}
	g.Import(imp, statement, statement)
}

// Block reads a table where an operand stands. Its keys refer to nothing.
func (g *grammar) Block(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		if c.IsName() && c.After().Is("=") {
			c.Skip()
		}
		c.Expr()
	})
}

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	start := *c
	switch {
	case c.Is("function"):
		g.function(nil, c)
		return nil, true
	case c.Is("{"): // and is not followed, since keys are added to it later
		g.Block(c.Group())
		return nil, true
	case c.Is("require"):
		if module, ok := required(c); ok {
			g.imports(facts.Import{Path: module}, start.To(*c))
			return &facts.Expr{Op: facts.Imported, Name: module, At: start.Offset()}, true
		}
	case c.Opens(scan.Words), c.IsWord() && !c.IsName() && !c.IsAny("not", "nil", "true", "false"):
		return nil, true // the next statement
	}
	return nil, false
}

// Suffix reads a method, and a call that has no parentheses.
func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch {
	case c.Is(":") && c.After().IsName():
		c.Next()
		return c.Member(x), true
	case c.Is("{"):
		call := g.NewCall(x)
		g.Block(c.Group())
		return call, true
	case c.Kind() == scan.String:
		c.Next()
		return g.NewCall(x), true
	}
	return nil, false
}

// isNamedBy reports whether a function that is assigned to the path is a symbol.
// Inside another function, a plain name is taken for a variable of that one.
func (g *grammar) isNamedBy(path scan.Cursor, isLocal bool) bool {
	return isLocal || !path.After().Done() || !g.InFunction()
}
