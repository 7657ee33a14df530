package python

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func (g *grammar) simpleLine(line scan.Cursor) {
	for statement := range line.Split(";") {
		g.last = simpleStatement{jumps: statement.IsAny("return", "raise", "continue", "break")}
		g.simple(statement)
	}
}

func (g *grammar) simple(c scan.Cursor) {
	switch {
	case c.Is("import"):
		g.importModules(c)
	case c.Is("from"):
		g.importNames(c)
	case c.IsAny("global", "nonlocal"):
		if g.shared == nil {
			g.shared = map[string]bool{}
		}
		for name := range c.After().Split(",") {
			g.shared[name.Text()] = true
		}
	case c.Is("type") && c.After().IsName():
		g.typeAlias(c)
	case c.IsName() || c.IsAny("(", "[", "*"):
		g.assignment(c)
	case !g.Deep:
	case c.Accept("return"):
		if !c.Done() {
			g.Returns(c.Value())
		}
	case c.Accept("assert"):
		c.Value()
		condition := c.Until(",")
		g.Shows(condition, true, condition.End())
	default:
		c.Value()
	}
}

func (g *grammar) typeAlias(c scan.Cursor) {
	rest := c.After()
	d := g.declare(facts.Type, c, rest.Take())
	d.Flags |= facts.Alias
	d.TypeParams = g.typeParams(&rest)
	rest.Accept("=")
	d.Type = g.annotation(&rest)
	d.Finish(c.End())
}

// assignment reads a statement that may assign: a = b = c, or a: T = c.
func (g *grammar) assignment(statement scan.Cursor) {
	var targets []scan.Cursor
	var written, value *facts.Expr
	c := statement
	for {
		rest := c
		target := rest.Until("=", ":", "lambda")
		if rest.Done() || rest.Is("lambda") {
			break
		}
		if rest.Accept(":") {
			written = g.annotation(&rest)
			rest.Until("=").Value()
		}
		targets, c = append(targets, target), rest.After()
	}
	if len(targets) == 1 && lastName(c) == "TypeVar" {
		g.typeVars[statement.Text()] = true
	}
	if g.Deep {
		value = c.Value()
		if statement.Is("__all__") {
			g.listedNames(statement, nil)
		} else if g.inBody && statement.IsAny("__slots__", "__match_args__") {
			g.listedNames(statement, facts.Wrap(facts.Instance, g.class.Expr()))
		}
	}
	if written != nil && statement.After().After().IsAny("TypeAlias", "Final") && written.X != nil && written.X.Op == facts.Name {
		written = nil // these say nothing of the type
	}
	for _, target := range targets {
		g.bind(target, value, func(name scan.Cursor, value *facts.Expr) { g.assign(statement, name, written, value) })
	}
}

func (g *grammar) assign(statement, name scan.Cursor, written, value *facts.Expr) {
	switch {
	case g.isField(name):
		g.field(statement, name, written, value)
	case g.shared[name.Text()]:
	case g.inBody || !g.InFunction():
		g.variable(statement, name, written, value)
	case written != nil:
		g.Assign(name, written, statement.End())
	default:
		g.Assign(name, value, statement.End())
		g.last.name, g.last.value = name.Text(), value
	}
}

// isField reports whether a target is the name of self.name.
func (g *grammar) isField(name scan.Cursor) bool {
	return g.self != "" && name.Before().Is(".") && name.Before().Before().Is(g.self)
}

// assigner returns how a header's targets are assigned: they are never symbols.
func (g *grammar) assigner(from scan.Cursor) func(scan.Cursor, *facts.Expr) {
	return func(name scan.Cursor, value *facts.Expr) {
		if !g.isField(name) && !g.shared[name.Text()] {
			g.Assign(name, value, from)
		}
	}
}

// bind gives each name in the targets, and each self.name, its part of value.
func (g *grammar) bind(c scan.Cursor, value *facts.Expr, assign func(scan.Cursor, *facts.Expr)) {
	alone := c.After().Done()
	switch {
	case alone && c.IsName():
		assign(c, value)
	case alone && c.Is("(") && c.Inside().Find(",").Done():
		g.bind(c.Inside(), value, assign)
	case alone && c.IsAny("(", "["):
		g.unpack(c.Inside(), value, assign)
	case !c.Find(",").Done():
		g.unpack(c, value, assign)
	default:
		if g.Deep {
			c.Value()
		}
		if name := c.After().After(); g.self != "" && c.Is(g.self) && c.After().Is(".") && name.After().Done() {
			assign(name, value)
		}
	}
}

func (g *grammar) unpack(c scan.Cursor, value *facts.Expr, assign func(scan.Cursor, *facts.Expr)) {
	i := 0
	for target := range c.Split(",") {
		if target.Accept("*") {
			value = nil
		}
		g.bind(target, facts.Part(facts.Nth, value, i), assign)
		i++
	}
}

// listedNames makes references of the strings in a list of names: those of a
// module's __all__, or with an owner those of its members.
func (g *grammar) listedNames(c scan.Cursor, owner *facts.Expr) {
	for !c.Done() {
		switch name, _ := c.Unquote(); {
		case name == "" || c.Kind() != scan.String:
		case owner == nil:
			g.Refer(&facts.Expr{Name: name, At: c.Offset() + 1}, facts.AsImport, facts.Quoted)
		default:
			g.Refer(&facts.Expr{Op: facts.Member, Form: facts.AsKey, Name: name, At: c.Offset() + 1, X: owner}, facts.AsValue, facts.Quoted)
		}
		g.listedNames(c.Take().Inside(), owner)
	}
}

func (g *grammar) importFlags() facts.ImportFlags {
	var flags facts.ImportFlags
	if g.InFunction() {
		flags |= facts.Lazy
	} else {
		flags |= facts.Reexported
	}
	if g.typeOnly {
		flags |= facts.TypeOnly
	}
	return flags
}

func (g *grammar) importModules(statement scan.Cursor) {
	for item := range statement.After().Split(",") {
		c := item
		imp := facts.Import{Alias: c.Text(), Path: c.Until("as").Source(), Flags: g.importFlags()}
		if c.Accept("as") {
			imp.Alias = c.Text()
		} else if imp.Alias != imp.Path {
			imp.Flags |= facts.Rooted
		}
		g.Import(imp, item, statement)
	}
}

func (g *grammar) importNames(statement scan.Cursor) {
	c := statement.After()
	module := c.Until("import")
	g.Ignore(module)
	if module.Is("__future__") {
		g.Preamble(statement.End())
	}
	if c.Next(); c.Is("(") {
		c = c.Inside()
	}
	path := module.Source()
	for item := range c.Split(",") {
		imp := facts.Import{Path: path, Name: item.Text(), NameAt: item.Offset(), Flags: g.importFlags()}
		if alias := item.Find("as"); !alias.Done() {
			imp.Alias = alias.After().Text()
		} else if imp.Name != facts.All {
			imp.Alias = imp.Name
		}
		g.Import(imp, item, statement)
	}
}
