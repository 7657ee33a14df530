package r

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	globals map[string]bool // the variables that have been declared
	data    map[string]bool // the locals of the present definition that are given no function
}

func file(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	g := &grammar{p, map[string]bool{}, map[string]bool{}}
	c.Each(func(c *scan.Cursor) {
		clear(g.data)
		g.topLevel(expression(c))
	})
}

// expression moves past one and returns it. It goes on over a line break after an
// operator, and after the head of a function, a condition or a loop.
func expression(c *scan.Cursor) scan.Cursor {
	start := *c
	for last := c.Take(); !c.Done() && !c.IsAny(";", ","); last = c.Take() {
		isOperator := last.Kind() == scan.Punct && !last.IsAny(";", ",")
		isHead := last.Is("(") && last.Before().IsAny("function", "if", "for", "while", `\`)
		isOpen := isOperator || isHead || last.IsAny("else", "repeat", "function")
		if c.Has(scan.NewLine) && !isOpen && !c.Is("else") && !c.Around().IsAny("(", "[") {
			break
		}
	}
	return start.To(*c)
}

func nameOf(c scan.Cursor) string { return strings.Trim(c.Text(), "`\"'") }

func isFunction(c scan.Cursor) bool { return c.IsAny("function", `\`) && c.After().Is("(") }

// callee moves past a::b, and returns b.
func callee(c *scan.Cursor) scan.Cursor {
	if c.After().IsAny("::", ":::") {
		*c = c.After().After()
	}
	return c.Take()
}

func (g *grammar) declare(kind facts.Kind, start, name scan.Cursor) *scan.Decl {
	d := g.DeclareTitle(kind, start, nameOf(name), name.Offset()+(len(name.Text())-len(nameOf(name)))/2)
	d.Flags |= facts.Exported
	d.Set(facts.Implicit, isMethodName(&d.Symbol))
	return d
}

func (g *grammar) topLevel(c scan.Cursor) {
	value := c.After().After()
	isNamed := c.IsName() || c.Kind() == scan.String
	isAssignment := isNamed && c.After().IsAny("<-", "<<-", "=")
	arguments := value
	maker := callee(&arguments)
	switch {
	case c.IsAny("setGeneric", "setMethod", "setClass") && c.After().Inside().Kind() == scan.String:
		d := g.declare(facts.Function, c, c.After().Inside())
		if c.Is("setClass") {
			d.Kind = facts.Class
		}
		g.code(c)
		d.Finish(c.End())
	case !isAssignment:
		g.code(c)
	case isFunction(value):
		g.function(g.declare(facts.Function, c, c), value)
	case maker.IsAny("R6Class", "setRefClass") && arguments.Is("("):
		d := g.declare(facts.Class, c, c)
		g.class(d, arguments.Inside())
		d.Finish(c.End())
	case g.globals[nameOf(c)]:
		g.code(c)
	default:
		g.globals[nameOf(c)] = true
		d := g.declare(facts.Variable, c, c)
		g.code(value)
		d.Finish(c.End())
	}
}

// class reads the arguments that make one: its base, and its lists of members.
func (g *grammar) class(d *scan.Decl, arguments scan.Cursor) {
	for argument := range arguments.Split(",") {
		value := argument.After().After()
		switch {
		case argument.Is("inherit") && value.IsName():
			d.Bases = append(d.Bases, g.Relate(facts.Wrap(facts.Instance, value.Name()), facts.Extends))
		case argument.IsAny("public", "private", "active", "methods", "fields") && value.Is("list"):
			for entry := range value.After().Inside().Split(",") {
				g.member(entry)
			}
		default:
			g.code(argument)
		}
	}
}

func (g *grammar) member(entry scan.Cursor) {
	if !entry.IsName() || !entry.After().Is("=") {
		g.code(entry)
		return
	}
	d, value := g.declare(facts.Field, entry, entry), entry.After().After()
	d.Flags |= facts.Listed
	d.Set(facts.Implicit, entry.IsAny("initialize", "finalize", "print", "format"))
	if isFunction(value) {
		d.Kind = facts.Method
		g.function(d, value)
		return
	}
	g.code(value)
	d.Finish(entry.End())
}

// function reads all of c as one, and as the rest of d if that is not nil.
func (g *grammar) function(d *scan.Decl, c scan.Cursor) {
	g.BeginFunction(c.Take())
	var params []facts.Param
	for param := range d.Takes(c.Group()).Split(",") {
		g.Hoist(param, nil)
		param.NoteParameter(param)
		params = append(params, facts.Param{Name: param.Text(), Optional: true, Variadic: param.Is("...")})
		g.code(param.After())
	}
	if body := c; d != nil {
		if d.EndHead(c); c.Is("{") && c.After().Done() {
			d.Block(&body)
		}
		d.Params = params
	}
	g.code(c)
	if g.End(c.End()); d != nil {
		d.Finish(c.End())
	}
}

func (g *grammar) code(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch next := c.After(); {
		case isFunction(*c):
			g.function(nil, expression(c))
		case c.Kind() == scan.Open:
			g.code(c.Group())
		case c.Is("source") && next.Inside().Kind() == scan.String:
			file, _ := next.Inside().Unquote()
			whole := c.To(next.After())
			g.Import(facts.Import{Path: file, Name: facts.All, Flags: facts.Reexported}, whole, whole)
			*c = next.After()
		case !g.Deep || !c.IsName(), next.IsAny("::", ":::"):
		case next.Is("=") && c.Around().IsAny("(", "["): // the name of an argument
		case g.InFunction() && next.IsAny("<-", "=", "in") && !c.Before().IsAny("$", "@"):
			g.Local(*c, nil, assignmentEnd(*c))
			g.data[c.Text()] = !isFunction(next.After())
		default:
			g.reference(c)
		}
	})
}

// assignmentEnd returns where a new variable hides what its name meant: after its
// value, unless that is a function, which may call itself.
func assignmentEnd(c scan.Cursor) scan.Cursor {
	if !isFunction(c.After().After()) {
		c.Line()
	}
	return c
}

func (g *grammar) reference(c *scan.Cursor) {
	last, relation := c.Before(), facts.AsValue
	if c.After().Is("(") {
		relation = facts.AsCall
	}
	x := &facts.Expr{Name: nameOf(*c), At: c.Offset() + (len(c.Text())-len(nameOf(*c)))/2}
	var flags facts.RefFlags
	switch {
	case last.IsAny("::", ":::"): // its package may be this one
		flags = facts.Uncertain
	case last.Is("$") && last.Before().IsAny("self", "private"):
		x.Op, x.X = facts.Member, &facts.Expr{Op: facts.Self, At: x.At}
	case last.Is("$") && last.Before().Is("super"):
		x.Op, x.X = facts.Member, &facts.Expr{Op: facts.Super, At: x.At}
	case last.IsAny("$", "@"):
		x.Op = facts.Member
	case relation == facts.AsCall && g.data[x.Name]: // a call passes over a variable that holds no function
		g.Refer(x, relation, facts.Uncertain)
		x.At = 0
		return
	}
	g.Refer(x, relation, flags)
}
