package python

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A class is one whose body is being read.
type class struct {
	*scan.Decl
	members map[string]*scan.Decl
}

func (g *grammar) declare(kind facts.Kind, start, name scan.Cursor) *scan.Decl {
	d := g.Declare(kind, start, name)
	text := name.Text()
	special := strings.HasPrefix(text, "__") && strings.HasSuffix(text, "__")
	d.Set(facts.Exported, (special || !strings.HasPrefix(text, "_")) && (g.inBody || !g.InFunction()))
	d.Set(facts.Implicit, special)
	if g.inBody {
		g.class.members[text] = d
	} else if g.InFunction() && kind != facts.Field {
		g.Assign(name, d.Expr(), name.After())
	}
	return d
}

// body reads a definition's suite and finishes it. line stands at its colon.
func (g *grammar) body(d *scan.Decl, c *scan.Cursor, head, line scan.Cursor, inside context) {
	d.BeginHead(head)
	d.EndHead(line)
	if !line.Accept(":") {
		g.Problem(head, "expected a colon")
	}
	outer := g.context
	g.context = inside
	first := g.suite(c, head, line)
	g.context = outer
	d.Body = facts.Span{Start: first.Offset(), End: c.Passed()}
	d.Finish(*c)
}

func (g *grammar) classDef(c *scan.Cursor, start, head, line scan.Cursor) {
	d := g.declare(facts.Class, start, line.Take())
	d.Set(facts.Test, strings.HasPrefix(d.ShortName(), "Test") && strings.Contains(line.Source(), "TestCase"))
	d.TypeParams = g.typeParams(&line)
	for item := range line.Group().Split(",") {
		if item.After().Is("=") || !item.IsName() {
			item.Argument(nil, func(*facts.Expr) *facts.Expr { return item.Value() })
			continue
		}
		base := g.Relate(g.annotation(&item), facts.Extends)
		if item.Is("(") {
			item.Value()
			base = madeBase(scan.Named(base))
		}
		if name := scan.Named(base); name == nil || !slices.Contains([]string{"Generic", "Protocol", "object", "ABC"}, name.Name) {
			d.Bases = append(d.Bases, base)
			continue
		}
		for _, argument := range base.X.Args { // Generic[T] declares T
			if name := scan.Named(argument); name != nil {
				d.TypeParams = append(d.TypeParams, borrowed(name.Name))
			}
		}
	}
	g.borrowTypeVars(d, d.Bases...)
	g.body(d, c, head, line, context{class: &class{d, map[string]*scan.Decl{}}, inBody: true})
}

// madeBase returns the base that a call of a function makes, if that is known.
func madeBase(function *facts.Expr) *facts.Expr {
	if function == nil || !strings.EqualFold(function.Name, "namedtuple") {
		return nil
	}
	return facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Name, Name: "tuple", At: function.At})
}

func (g *grammar) typeParams(c *scan.Cursor) []facts.Param {
	if !c.Is("[") {
		return nil
	}
	var params []facts.Param
	for item := range c.Group().Split(",") {
		item.AcceptAny("*", "**")
		p := facts.Param{Name: item.Text()}
		if item.Skip(); item.Accept(":") {
			p.Type = g.annotation(&item)
		}
		params = append(params, p)
	}
	return params
}

// descriptors are the decorators that only say how a method is reached.
const descriptors = "staticmethod classmethod property cached_property abstractproperty setter deleter"

func (g *grammar) function(c *scan.Cursor, start, head, line scan.Cursor, decorators []string) {
	name := line.Take()
	d := g.declare(facts.Function, start, name)
	decorated := func(names ...string) bool {
		return slices.ContainsFunc(decorators, func(d string) bool { return slices.Contains(names, d) })
	}
	d.Set(facts.Prototype, decorated("overload"))
	d.Set(facts.Abstract, decorated("abstractmethod"))
	d.Set(facts.Static, decorated("staticmethod", "classmethod") || name.IsAny("__new__", "__init_subclass__"))
	d.Set(facts.Accessor, decorated("property", "cached_property", "abstractproperty", "setter", "deleter"))
	// Any other decorator may register the function somewhere.
	d.Set(facts.Implicit, slices.ContainsFunc(decorators, func(name string) bool {
		isAbstractDescriptor := name == "abstractmethod" && d.Has(facts.Static|facts.Accessor)
		return !scan.Among(name, descriptors) && !isAbstractDescriptor
	}))
	d.TypeParams = g.typeParams(&line)
	params := g.parameters(d.Takes(line.Group()), true)
	annotated := line.Accept("->")
	if annotated {
		d.Type = g.annotation(&line)
	}
	line.Until(":").Value()

	inside := context{class: g.class, self: g.self}
	if g.inBody {
		if d.Kind, inside.self = facts.Method, ""; name.Is("__init__") {
			d.Kind = facts.Constructor
		}
	}
	g.BeginFunction(line)
	if g.inBody && len(params) > 0 && !params[0].Variadic && !decorated("staticmethod") {
		receiver := &facts.Expr{Op: facts.SelfType, At: params[0].name.Offset()}
		if !d.Has(facts.Static) {
			receiver.Op, inside.self = facts.Self, params[0].Name
		}
		g.Hoist(params[0].name, receiver)
		d.Type = asSelf(d.Type, params[0].Type)
		params = params[1:]
	}
	isFixture := decorated("fixture")
	for _, p := range params {
		if d.Params = append(d.Params, p.Param); isFixture || strings.HasPrefix(name.Text(), "test") {
			p.value = cmp.Or(p.value, g.fixture(p, name))
		}
		g.Hoist(p.name, p.value)
		g.borrowTypeVars(d, p.Type)
	}
	yields := g.yields
	g.body(d, c, head, line, inside)
	if returned := g.End(*c); !annotated {
		d.Type = returned
	}
	if isFixture { // it stands for what it yields, which only a deep scan sees
		if g.yields > yields {
			d.Type = facts.Wrap(facts.Each, d.Type)
		}
		d.Type = g.Infer(d.Type)
	}
}

// fixture returns what pytest passes for a parameter of a test or a fixture: the
// result of the fixture of that name.
func (g *grammar) fixture(p parameter, function scan.Cursor) *facts.Expr {
	if !g.Deep || p.Optional || p.Variadic || function.Is(p.Name) {
		return nil
	}
	x := &facts.Expr{Op: facts.Member, Form: facts.AsKey, Name: p.Name, At: p.name.Offset(), X: &facts.Expr{Op: facts.Imported, Name: fixtures}}
	g.Refer(x, facts.AsValue, facts.Uncertain)
	return facts.Wrap(facts.Call, x)
}

type parameter struct {
	facts.Param
	name  scan.Cursor
	value *facts.Expr
}

// parameters reads a def's, which may be annotated, or a lambda's.
func (g *grammar) parameters(c scan.Cursor, annotated bool) []parameter {
	var list []parameter
	for ; !c.Done(); c.Next() {
		stars := c
		variadic := c.AcceptAny("*", "**")
		if !c.IsName() {
			if stars.IsAny("*", "/") {
				stars.To(stars.After()).NoteParameter(stars)
			}
			continue
		}
		p := parameter{Param: facts.Param{Name: c.Text(), Variadic: variadic}, name: c.Take()}
		if annotated && c.Accept(":") {
			p.Type = g.annotation(&c)
			c.Until("=", ",").Value()
		}
		if p.Optional = c.Accept("="); p.Optional {
			c.Expr()
		}
		switch p.value = p.Type; stars.Text() {
		case "*":
			p.value = facts.BuiltinType(facts.List, p.Type)
		case "**":
			p.value = facts.BuiltinType(facts.Map, scan.Scalar, p.Type)
		}
		stars.To(c).NoteParameter(p.name)
		list = append(list, p)
	}
	return list
}

// variable declares a name that the statement assigns at the level of a module
// or a class. written is its annotation, if it has one.
func (g *grammar) variable(statement, name scan.Cursor, written, value *facts.Expr) {
	kind := facts.Variable
	if g.inBody {
		kind = facts.Field
	} else if text := name.Text(); text == strings.ToUpper(text) && text != strings.ToLower(text) {
		kind = facts.Constant
	}
	g.describe(g.declare(kind, statement, name), statement, written, value)
}

func (g *grammar) describe(d *scan.Decl, statement scan.Cursor, written, value *facts.Expr) {
	if d.Type = written; written == nil {
		// An Either, so that later assignments to the field can join it.
		d.Type = g.Infer(&facts.Expr{Op: facts.Either, Args: []*facts.Expr{value}, N: assigned})
	}
	d.EndHead(statement.Find("="))
	d.Finish(statement.End())
}

// assigned marks, in its N, the Either of what a name is assigned.
const assigned = 1

// field declares self.name where it is first assigned, and learns its type from
// every assignment.
func (g *grammar) field(statement, name scan.Cursor, written, value *facts.Expr) {
	if d := g.class.members[name.Text()]; d != nil {
		if d.Type != nil && d.Type.Op == facts.Either && d.Type.N == assigned {
			d.Type.Args = append(d.Type.Args, value)
		}
		return
	}
	d := g.declare(facts.Field, statement, name)
	d.OwnedBy(g.class.Name)
	d.Flags = d.Flags&^facts.Nested | g.class.Flags&facts.Nested
	d.Set(facts.Exported, !strings.HasPrefix(name.Text(), "_"))
	g.class.members[name.Text()] = d
	g.describe(d, statement, written, value)
}
