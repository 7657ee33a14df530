package powershell

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

type grammar struct {
	*scan.Parser
	globals map[string]bool // the variables that have been declared
}

func file(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	(&grammar{p, map[string]bool{}}).code(c)
}

// is reports whether the token is one of the words, in any case.
func is(c scan.Cursor, words ...string) bool {
	for _, word := range words {
		if text := c.Text(); len(text) == len(word) && strings.EqualFold(text, word) {
			return true
		}
	}
	return false
}

func isVariable(c scan.Cursor) bool { return c.IsWord() && c.Text()[0] == '$' && len(c.Text()) > 1 }

// beginsCommand reports whether a command may be named at c.
func beginsCommand(c scan.Cursor) bool {
	last := c.Before()
	return c.Has(scan.NewLine) || last.Kind() == scan.Open || last.IsAny(";", "|", "=", "+=", "&", "&&", "||", "}", "!") || is(last, "return", "in", "throw")
}

// unscoped returns the name after script: or global:, and whether that was there.
func unscoped(c scan.Cursor) (scan.Cursor, bool) {
	if name := c.After().After(); c.After().Is(":") && name.IsWord() && !name.Has(scan.Spaced) {
		return name, true
	}
	return c, false
}

func (g *grammar) code(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch first := beginsCommand(*c); {
		case first && is(pastAttributes(*c), "class", "enum") && g.class(c):
		case c.Is("[") && c.Inside().IsWord() && !isVariable(c.Inside()):
			g.members(c, g.typ(c.Group()))
		case c.Kind() == scan.Open:
			g.code(c.Group())
			g.members(c, nil)
		case c.Kind() == scan.String:
			g.interpolations(c.Take().To(*c))
		case first && is(*c, ".", "Import-Module", "using"):
			g.imports(c)
		case !c.IsWord():
		case first && is(*c, "function", "filter", "workflow") && g.function(c):
		case is(*c, "param") && c.After().Is("("):
			c.Next()
			g.parameters(c.Group())
		case isVariable(*c):
			g.variable(c)
		case first && !c.After().Is("=") && g.Deep:
			g.Relate(c.Name(), facts.AsCall)
		case strings.Contains(c.Text()[1:], "-") && g.Deep: // an argument may name a function, as Mock's does
			ref := g.Ref(c.Name())
			ref.Relation, ref.Flags = facts.AsCall, facts.Uncertain
		}
	})
}

func (g *grammar) interpolations(literal scan.Cursor) {
	end := 0
	for hole := range literal.Groups(scan.Hole) {
		if hole.Offset() >= end {
			end = hole.Span().End
			g.code(hole.Inside())
		}
	}
}

func pastAttributes(c scan.Cursor) scan.Cursor {
	const most = 32
	for n := 0; n < most && c.Is("["); n++ {
		c.Next()
	}
	return c
}

// typ reads the inside of [Type] or [Attribute(arguments)], and returns the type.
func (g *grammar) typ(c scan.Cursor) (x *facts.Expr) {
	if c.IsWord() && !c.After().Is(".") {
		x = g.Relate(c.Name(), facts.AsType)
	}
	g.code(c.Find("(", "["))
	return x
}

// members reads the .names and ::names that follow x.
func (g *grammar) members(c *scan.Cursor, x *facts.Expr) {
	const longest = 100
	for n := 0; n < longest && c.IsAny(".", "::") && !c.Has(scan.Spaced) && c.After().IsWord() && !isVariable(c.After()); n++ {
		c.Next()
		if x = c.Member(x); c.Is("(") && !c.Has(scan.Spaced) {
			x = &facts.Expr{Op: facts.Call, X: g.Relate(x, facts.AsCall), N: -1}
			g.code(c.Group())
		}
	}
}

// variable reads one. Its first assignment declares it, in a function or in the script.
func (g *grammar) variable(c *scan.Cursor) {
	start := *c
	name, isScoped := unscoped(*c)
	if is(start, "$env") {
		*c = name.After()
		return
	}
	text := "$" + strings.TrimPrefix(name.Text(), "$")
	switch *c = name.After(); {
	case is(name, "$this"):
		g.members(c, &facts.Expr{Op: facts.Self, At: name.Offset()})
	case c.Is("=") && g.InFunction() && !isScoped:
		g.Assign(name, nil, *c)
	case c.Is("=") && start.Around().Done() && start.Has(scan.NewLine) && !g.globals[text] && !is(name, "$null"):
		g.globals[text] = true
		d := g.DeclareAs(facts.Variable, start, text, name.Offset())
		for value := c.Line(); ; value = c.Line() {
			if g.code(value); c.Done() || !value.End().Before().IsAny("|", "+", ",", "=") {
				break
			}
		}
		d.Finish(*c)
	default:
		g.members(c, g.ReferTo(text, name.Offset(), facts.AsValue))
	}
}

// function reads one, if the keyword at c begins one.
func (g *grammar) function(c *scan.Cursor) bool {
	name, _ := unscoped(c.After())
	body := name
	written := body.Run()
	if parens := written.Find("(", "{"); !parens.Done() {
		written, body = written.To(parens), name.Find("(", "{")
	}
	list := body
	if body.Is("(") {
		body.Next()
	}
	if !name.IsWord() || !body.Is("{") {
		return false
	}
	d := g.DeclareTitle(facts.Function, *c, written.Raw(), name.Offset())
	d.Flags |= facts.Exported
	if d.Has(facts.Nested) {
		g.Hoist(name, d.Expr())
	} else {
		d.NameAs(nil, written.Raw())
	}
	g.BeginFunction(list)
	if list.Is("(") {
		d.Params = g.parameters(list.Inside())
	}
	*c = body
	g.code(d.Block(c))
	g.End(*c)
	d.Finish(*c)
	return true
}

// parameters declares those of a list in the scope that is open.
func (g *grammar) parameters(c scan.Cursor) (params []facts.Param) {
	for item := range c.Split(",") {
		var written *facts.Expr
		for item.Is("[") {
			written = facts.Wrap(facts.Instance, g.typ(item.Group()))
		}
		if isVariable(item) {
			params = append(params, facts.Param{Name: item.Text(), Optional: true})
			g.Hoist(item.Take(), written)
		}
		g.code(item)
	}
	return params
}

// class reads a class or an enum, if one is at c.
func (g *grammar) class(c *scan.Cursor) bool {
	keyword := pastAttributes(*c)
	name := keyword.After()
	if !name.IsWord() || !name.After().IsAny("{", ":") {
		return false
	}
	d := g.Declare(facts.Class, *c, name)
	d.Flags |= facts.Exported
	d.BeginHead(keyword)
	*c = name.After()
	for base := range c.Until("{").After().Split(",") {
		d.Bases = append(d.Bases, g.Relate(facts.Wrap(facts.Instance, g.typ(base)), facts.Extends))
	}
	if is(keyword, "enum") {
		d.Kind = facts.Enum
	}
	d.Block(c).Each(func(c *scan.Cursor) { g.member(d, c) })
	d.Finish(*c)
	return true
}

func (g *grammar) member(class *scan.Decl, c *scan.Cursor) {
	start, isStatic := *c, false
	var written *facts.Expr
	for c.Is("[") || is(*c, "static", "hidden") {
		if c.Is("[") {
			written = facts.Wrap(facts.Instance, g.typ(c.Group()))
		} else {
			isStatic = isStatic || is(c.Take(), "static")
		}
	}
	if !c.IsWord() {
		return
	}
	name := *c
	text, isProperty := strings.CutPrefix(name.Text(), "$")
	d := g.DeclareAs(facts.Field, start, text, name.Offset()+len(name.Text())-len(text))
	d.Flags, d.Type = d.Flags|facts.Exported, written
	d.Set(facts.Static, isStatic)
	if isProperty || !name.After().Is("(") {
		for c.Next(); !c.Done() && !c.Has(scan.NewLine) && !c.Is(";"); {
			c.Next()
		}
		if g.code(name.After().To(*c)); class.Kind == facts.Enum {
			d.Kind, d.Type, d.Flags = facts.Constant, typed.Declared(class), d.Flags|facts.Static
		}
		d.Finish(*c)
		return
	}
	if d.Kind = facts.Method; name.Is(class.ShortName()) {
		d.Kind = facts.Constructor
	}
	g.BeginFunction(c.Take())
	d.Params = g.parameters(c.Group())
	g.code(c.Until("{"))
	g.code(d.Block(c))
	g.End(*c)
	d.Finish(*c)
}

// imports reads a dot-sourced script or a module, by the end of its path.
func (g *grammar) imports(c *scan.Cursor) {
	start := c.Take()
	usesNamespace := is(start, "using") && !is(c.Take(), "module")
	if usesNamespace || c.Done() || !c.Has(scan.Spaced) {
		return
	}
	if is(*c, "-Name") {
		c.Next()
	}
	item := c.Run()
	if item.Is("(") && is(item.Inside(), "Join-Path") {
		item = item.Inside().End().Before()
	}
	path := strings.Trim(strings.ReplaceAll(item.Raw(), `\`, "/"), `"'`)
	if at := strings.LastIndexAny(path, "$)"); at >= 0 {
		_, path, _ = strings.Cut(path[at:], "/")
	}
	if path != "" && !strings.ContainsAny(path, "{\n") {
		g.Import(facts.Import{Path: path, Name: facts.All, Flags: facts.Reexported}, item, start.To(*c))
	}
}
