package php

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

const constructor = "__construct"

func (g *grammar) method(h head, c *scan.Cursor) {
	name := c.Text()
	d := g.declare(facts.Method, h, c.Take())
	if strings.EqualFold(name, constructor) {
		d.Kind = facts.Constructor
	} else {
		d.Set(facts.Implicit, isCalledByName(name, d))
	}
	g.function(d, h, c)
	d.Set(facts.Abstract, d.Body.Start == 0)
}

// isCalledByName knows the magic methods, and those that PHPUnit and Laravel
// find by the form of their names.
func isCalledByName(name string, d *scan.Decl) bool {
	prefixed := func(prefix string) bool {
		return strings.HasPrefix(name, prefix) && scan.IsCapitalised(name[len(prefix):])
	}
	return strings.HasPrefix(name, "__") || strings.HasPrefix(name, "test") && d.Has(facts.Test) || prefixed("scope") ||
		prefixed("boot") && d.Has(facts.Static) || (prefixed("get") || prefixed("set")) && strings.HasSuffix(name, "Attribute") && len(name) > len("getAttribute")
}

// function reads what follows the name of a function or method.
func (g *grammar) function(d *scan.Decl, h head, c *scan.Cursor) {
	comment := g.docOf(h.start)
	d.TypeParams = comment.templates()
	d.Set(facts.Implicit, !h.start.Same(h.first) && !h.start.After().Inside().IsAny("Override", "Deprecated", `\`))
	g.BeginFunction(*c)
	d.Params = g.parameters(d.Takes(c.Group()), comment, nil)
	written := c.Accept(":")
	if written {
		d.Type = g.writtenType(c)
	}
	if d.Type = comment.refine(d.Type, "@return", ""); comment.has("@return") {
		written = true
	}
	if d.EndHead(*c); c.Is("{") {
		g.body(d.Block(c))
	} else {
		c.Accept(";")
	}
	if returned := g.End(*c); !written {
		d.Type = returned
	}
	d.Finish(*c)
}

// body reads a function's statements, in the scope that is open.
func (g *grammar) body(c scan.Cursor) {
	if g.Deep || c.Before().Has(scan.Marked) {
		c.Each(g.statement)
	}
}

// parameters declares those of a function of which one like expected is wanted.
func (g *grammar) parameters(c scan.Cursor, comment doc, expected *facts.Expr) []facts.Param {
	var params []facts.Param
	for item := range c.Split(",") {
		whole := item
		h := g.readHead(&item)
		written := g.writtenType(&item)
		item.Accept("&")
		p := facts.Param{Variadic: item.Accept("...")}
		if !isVariable(item) {
			continue
		}
		name := item.Take()
		whole.NoteParameter(name)
		p.Name, p.Type, p.Optional = name.Text()[1:], comment.refine(written, "@param", name.Text()), item.Is("=")
		value := p.Type
		if p.Variadic {
			value = facts.BuiltinType(facts.List, value)
		} else if value == nil {
			value = facts.Part(facts.Parameter, expected, len(params))
		}
		g.Hoist(name, value)
		if params = append(params, p); h.modified && g.class != nil && g.Open().Kind == facts.Constructor {
			g.promote(h, name, item, value)
		} else {
			item.Value()
		}
	}
	return params
}

// promote declares the property that a constructor's parameter is.
func (g *grammar) promote(h head, name, rest scan.Cursor, value *facts.Expr) {
	d := g.declare(facts.Field, h, name)
	d.OwnedBy(g.class.Name)
	g.class.promoted[name.Text()] = true
	d.Flags = d.Flags&^facts.Nested | g.class.Flags&facts.Nested | facts.Listed | facts.Parametric
	d.Type = g.docOf(h.start).refine(value, "@var", "")
	d.EndHead(rest)
	if rest.Until("{").Value(); rest.Is("{") {
		g.hooks(d, &rest)
	}
	d.Finish(rest.End())
}

// closure reads `function (…) use (…) {…}` or `fn (…) => …`.
func (g *grammar) closure(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	c.Next()
	c.Accept("&")
	params := c.Group()
	if keyword(*c) == "use" {
		c.Next()
		c.Group().Value() // the variables around it stay in sight
	}
	g.BeginFunction(params)
	g.parameters(params, doc{}, expected)
	var written *facts.Expr
	if c.Accept(":") {
		written = g.writtenType(c)
	}
	if c.Accept("=>") {
		g.Returns(c.Expr())
	} else if c.Is("{") {
		g.body(c.Group())
	}
	if returned := g.End(*c); written == nil {
		written = returned
	}
	return &facts.Expr{Op: facts.Func, X: written}
}
