package javascript

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A function is one that is about to be read.
type function struct {
	decl     *scan.Decl  // nil if it has no name
	start    scan.Cursor // where its doc comment ends
	expected *facts.Expr // the function that it is passed or assigned as
	written  *facts.Expr // its type, which gives those of its parameters
	arrow    bool
	method   bool        // of a class, so that `this` is its instance
	this     *facts.Expr // otherwise what `this` is
}

// isFunction reports whether a function expression or an arrow function is at c.
func (g *grammar) isFunction(c scan.Cursor) bool {
	if next := c.After(); c.Is("async") && !next.Has(scan.NewLine) && !next.Is("=>") {
		c = next
	}
	if c.Is("function") || c.IsName() && c.After().Is("=>") {
		return true
	}
	if c.Generics(); !c.Is("(") {
		return false
	}
	if c.Next(); c.Accept(":") {
		g.skipType(&c)
	}
	return c.Is("=>")
}

func (g *grammar) functionDeclaration(c *scan.Cursor, l lead) {
	if c.Is("async") {
		c.Skip()
	}
	c.Next()
	c.Accept("*")
	d := g.declare(facts.Function, l, c)
	g.function(c, function{decl: d, start: l.start})
	if d.Body.Start == 0 {
		d.Flags |= facts.Prototype
		c.Accept(";")
	}
	d.Finish(*c)
}

func (g *grammar) functionExpression(c *scan.Cursor) *facts.Expr {
	start := *c
	written := g.naming.written
	f := function{decl: g.takeName(start), start: start, expected: c.Expected()}
	if f.decl != nil {
		f.written = written
	}
	if c.Is("async") && !c.After().Is("=>") {
		c.Skip()
	}
	if f.arrow = !c.Accept("function"); f.arrow {
		return g.function(c, f)
	}
	if c.Accept("*"); !c.IsName() {
		return g.function(c, f)
	}
	// Its own name is seen only inside it.
	name, named := c.Take(), f.decl != nil
	if !named {
		f.decl = g.Declare(facts.Function, start, name)
		f.decl.Flags |= facts.Unscoped
	}
	g.Begin(*c)
	g.Hoist(name, f.decl.Expr())
	value := g.function(c, f)
	if g.End(*c); !named {
		f.decl.Finish(*c)
	}
	return value
}

// function reads from the type parameters to the end of the body, if there is
// one, and returns the function as a value.
func (g *grammar) function(c *scan.Cursor, f function) *facts.Expr {
	class, result := g.class, g.result
	g.BeginFunction(*c)
	g.blocks++
	if !f.arrow && !f.method && (f.decl == nil || f.decl.Owner == nil) {
		g.class = nil
		g.Implicit(facts.Receiver, f.this)
	}
	typeParams := g.typeParams(c, f.decl == nil)
	var params []facts.Param
	if c.Is("(") {
		params = g.parameters(f.decl.Takes(c.Group()), f.expected, &f)
	} else if f.arrow {
		params = g.parameters(f.decl.Takes(c.Take().To(*c)), f.expected, &f)
	}
	written := g.annotation(c)
	if written == nil && f.decl != nil {
		written = g.docType(f.start, "@return", "")
	}
	if g.result = written; written == nil {
		g.result = facts.Wrap(facts.Call, f.expected)
	} else if f.expected != nil {
		g.Flow(facts.Given, c.Offset(), written, facts.Wrap(facts.Call, f.expected))
	}
	g.functionBody(c, f)
	g.class, g.result = class, result
	g.blocks--
	if returned := g.End(*c); written == nil {
		written = returned
	}
	if f.decl != nil {
		f.decl.TypeParams, f.decl.Params, f.decl.Type = typeParams, params, written
		return f.decl.Expr()
	}
	if !g.Deep {
		return nil
	}
	return funcValue(params, written)
}

func (g *grammar) functionBody(c *scan.Cursor, f function) {
	arrow := f.arrow && c.Accept("=>")
	if f.decl != nil {
		f.decl.EndHead(*c)
	}
	switch {
	case c.Is("{") && f.decl != nil:
		f.decl.Block(c).Each(g.statement)
	case c.Is("{"):
		c.Group().Each(g.statement)
	case arrow:
		g.Returns(c.ExprAs(g.result))
	}
	if arrow {
		c.Seal()
	}
}

func funcValue(params []facts.Param, result *facts.Expr) *facts.Expr {
	value := &facts.Expr{Op: facts.Func, X: result}
	for _, p := range params {
		value.Args = append(value.Args, p.Type)
	}
	return value
}

// parameters reads a list and declares its names in the open scope. f is nil
// for a catch clause.
func (g *grammar) parameters(c scan.Cursor, expected *facts.Expr, f *function) []facts.Param {
	var params []facts.Param
	for ; !c.Done(); c.Next() {
		start := c
		g.decorators(&c)
		head := c
		for c.IsAny("public", "private", "protected", "readonly", "override") && c.After().IsWord() {
			c.Skip()
		}
		isField := !c.Same(head) && g.class != nil
		p := facts.Param{Variadic: c.Accept("...")}
		target := c.Take()
		p.Optional = c.Accept("?")
		if p.Type = g.annotation(&c); target.IsName() {
			if p.Name = target.Text(); p.Type == nil && f != nil && f.decl != nil {
				p.Type = g.docType(f.start, "@param", p.Name)
			}
		}
		if p.Type == nil && f != nil && !p.Variadic {
			p.Type = facts.Part(facts.Parameter, f.written, len(params))
		}
		if target.Is("this") {
			start.To(c).NoteParameter(target)
			g.Implicit(facts.Receiver, p.Type)
			g.Flow(facts.Matched, target.Offset(), p.Type, nil)
			continue
		}
		value := g.parameterValue(&c, &p, facts.Part(facts.Parameter, expected, len(params)))
		if isField {
			value = g.parameterField(start, head, target, c, p.Type, value)
		}
		name := target
		g.pattern(&target, value, g.Hoist)
		if p.Variadic {
			p.Type = facts.Wrap(facts.Each, p.Type)
		}
		params = append(params, p)
		c.Until(",").Value()
		start.To(c).NoteParameter(name)
	}
	return params
}

// parameterValue reads a default, and returns what the parameter holds.
func (g *grammar) parameterValue(c *scan.Cursor, p *facts.Param, expected *facts.Expr) *facts.Expr {
	var fallback *facts.Expr
	if c.Accept("=") {
		p.Optional, fallback = true, c.ExprAs(p.Type)
	}
	switch {
	case p.Type != nil:
		if expected != nil && !p.Variadic {
			g.Flow(facts.Given, c.Offset(), expected, p.Type)
		}
		return p.Type
	case expected != nil && !p.Variadic:
		return expected
	}
	return fallback
}

// typeParams reads <T extends U = V, …>. With hide, there is no symbol to keep
// them, and they are declared in the open scope.
func (g *grammar) typeParams(c *scan.Cursor, hide bool) []facts.Param {
	inside, _ := c.Generics()
	var params []facts.Param
	for ; !inside.Done(); inside.Next() {
		for inside.IsAny("const", "in", "out") && inside.After().IsName() {
			inside.Skip()
		}
		name := inside
		inside.Skip()
		p := facts.Param{Name: name.Text()}
		if inside.Accept("extends") {
			p.Type = g.typ(&inside)
		}
		if inside.Accept("=") {
			if fallback := g.typ(&inside); p.Type == nil {
				p.Type = fallback
			} else {
				g.Flow(facts.Given, name.Offset(), fallback, p.Type)
			}
		}
		if hide {
			g.LocalType(name, p.Type)
		}
		params = append(params, p)
	}
	return params
}
