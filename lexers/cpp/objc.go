package cpp

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// ObjectiveC is that language, with or without C++. It is read here because its
// headers are named like those of C, and so are read as CPP.
//
// A method is named by the first part of its selector. The further parts stand in
// for the types of its parameters, so that they tell methods apart as overloads.
var ObjectiveC = &scan.Language{
	Name:        "objc",
	Extensions:  []string{".m", ".mm"},
	Rules:       rules,
	Prepare:     foldBranches,
	Syntax:      CPP.Syntax,
	Grammar:     func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p, objC: true, fixtures: map[string]bool{}} },
	Semantics:   semantics(binding.Calls{By: binding.ByConversion}, nil),
	Conventions: conventions,
	IsTest:      func(file string) bool { return isTest(file) || strings.HasSuffix(file, "Tests.m") },
}

// objectiveC reads the declaration whose @ is at c.
func (g *grammar) objectiveC(c *scan.Cursor) {
	start := c.Take()
	name := c.After()
	if !c.IsAny("interface", "implementation", "protocol") || !name.IsWord() || name.After().IsAny(";", ",") {
		g.Ignore(c.Line())
		return
	}
	g.objC = true
	keyword := c.Take()
	g.Ignore(keyword.One())
	d := g.Declare(facts.Class, start, c.Take())
	d.Flags |= facts.Exported
	if keyword.Is("protocol") {
		d.Kind = facts.Interface
	}
	g.classHead(d, c, keyword.Is("implementation"))
	if opens(pastDirectives(*c), scan.Braces) {
		skipDirectives(c)
		g.instanceVariables(d, c.Group())
	}
	body := *c
	for !c.Done() && !isEnd(*c) {
		c.Next()
	}
	if c.Done() {
		g.Problem(start, "unclosed @"+keyword.Text())
	}
	d.Body = facts.Span{Start: body.Passed(), End: c.Offset()}
	g.classMembers(d, body.To(*c))
	c.Next()
	c.Skip()
	d.Finish(*c)
}

// classHead reads `<Params> (Category) : Base <Protocols>`.
func (g *grammar) classHead(d *scan.Decl, c *scan.Cursor, implements bool) {
	name := c.Before()
	if ahead := *c; c.Is("<") {
		if _, ok := ahead.Generics(); ok && ahead.IsAny(":", "(") {
			g.Ignore(c.To(ahead))
			*c = ahead
		}
	}
	if implements || c.Is("(") {
		d.Flags |= facts.Reopens
		d.Owner = facts.Wrap(facts.Instance, g.Relate(name.Name(), facts.AsType))
	}
	if c.Is("(") {
		c.Skip()
	}
	if c.Accept(":") && c.IsWord() {
		d.Bases = append(d.Bases, g.Relate(facts.Wrap(facts.Instance, c.Name()), facts.Extends))
	}
	protocols, _ := c.Generics()
	for protocol := range protocols.Split(",") {
		d.Bases = append(d.Bases, g.Relate(facts.Wrap(facts.Instance, protocol.Name()), facts.Implements))
	}
	d.EndHead(*c)
}

func (g *grammar) instanceVariables(class *scan.Decl, c scan.Cursor) {
	g.within(place{class: class.ShortName()}, c)
}

func (g *grammar) classMembers(class *scan.Decl, c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.IsAny("-", "+") && c.After().Is("("), c.IsAny("-", "+") && c.After().IsWord():
			g.method(class, c)
		case c.Is("@") && c.After().Is("property"):
			g.property(c)
		case c.Is("@") && c.After().IsAny("synthesize", "dynamic"):
			c.Next()
			c.Skip()
			g.values(c.Statement())
		default: // C among the methods belongs to the file
			defer g.Outside()()
			g.declaration(c)
		}
	})
}

// property reads `@property (attributes) Type *name;`, or one of a block's type.
func (g *grammar) property(c *scan.Cursor) {
	start := c.Take()
	if c.Skip(); c.Is("(") {
		c.Skip()
	}
	written := c.Statement()
	name := written.End()
	for ahead := written; !ahead.Done(); ahead.Next() {
		if ahead.Inside().Is("^") {
			name = ahead.Inside().End().Before()
			break
		}
		isShouted := spellingOf(ahead.Text()) != ordinary && !ahead.Before().Is("*")
		looksLikeMacro := isShouted || ahead.After().Is("(")
		isMacro := looksLikeMacro && !name.Done() && !name.Same(written)
		if ahead.IsWord() && !isMacro {
			name = ahead
		}
	}
	if !name.IsWord() {
		return
	}
	d := g.Declare(facts.Field, start, name)
	d.Flags |= facts.Exported
	d.Type = g.objectType(written.To(written.Find(name.Text())))
	d.EndHead(*c)
	d.Finish(*c)
}

// objectType reads all of the range as a type. Only a class or a protocol gives a value.
func (g *grammar) objectType(c scan.Cursor) *facts.Expr {
	for c.IsAny("nullable", "nonnull", "const", "IBOutlet", "oneway") || strings.HasPrefix(c.Text(), "__") {
		c.Skip()
	}
	switch {
	case c.Is("instancetype") && g.class != nil:
		return g.pointerTo(g.class)
	case c.Is("id") && c.After().Is("<"):
		c = c.After().After()
	case !c.IsName():
		return nil
	}
	return g.pointerTo(facts.Wrap(facts.Instance, g.Relate(c.Name(), facts.AsType)))
}

// selectorPart returns what stands for a part of a selector among parameters and arguments.
func selectorPart(label string) *facts.Expr { return facts.BuiltinType(label + ":") }

func (g *grammar) method(class *scan.Decl, c *scan.Cursor) {
	start := c.Take()
	result := c.Group()
	if !c.IsWord() {
		return
	}
	g.class = facts.Wrap(facts.Instance, &facts.Expr{Name: class.ShortName(), At: class.Start})
	d := g.Declare(facts.Method, start, *c)
	d.Flags |= facts.Exported
	d.Set(facts.Static, start.Is("+"))
	d.Set(facts.Test, strings.HasPrefix(c.Text(), "test") && !c.After().Is(":"))
	d.Set(facts.Implicit, class.Has(facts.Reopens)) // a superclass or a protocol of a framework may call it
	d.Type = g.objectType(result)
	g.BeginFunction(*c)
	g.Implicit("self", g.pointerTo(g.class))
	for first := true; c.After().Is(":") || c.Is(":") || first; first = false {
		label := ""
		if c.IsWord() {
			label = c.Text()
			c.Skip()
		}
		if !c.Accept(":") {
			break
		}
		value := g.objectType(c.Group())
		for strings.HasPrefix(c.Text(), "__unused") {
			c.Next()
		}
		d.Params = append(d.Params, facts.Param{Name: c.Text(), Type: selectorPart(label)})
		g.Hoist(c.Take(), value)
	}
	for !c.Done() && !c.IsAny(";", "{", "-", "+", "@") { // attributes, or ", ..."
		c.Next()
	}
	if d.EndHead(*c); c.Is(";") && c.After().Is("{") {
		c.Next()
	}
	if c.Is("{") {
		g.body(d.Block(c))
	} else {
		d.Set(facts.Prototype, class.Kind != facts.Interface)
		d.Set(facts.Abstract, class.Kind == facts.Interface)
		c.Accept(";")
	}
	g.End(*c)
	d.Finish(*c)
}

// namedEnum reads `typedef NS_ENUM(Type, Name) { … };`, if that is at c.
func (g *grammar) namedEnum(c *scan.Cursor) bool {
	macro := c.After()
	if !c.Is("typedef") || !scan.Among(macro.Text(), "NS_ENUM NS_OPTIONS NS_CLOSED_ENUM NS_ERROR_ENUM CF_ENUM CF_OPTIONS") {
		return false
	}
	name, body := macro.After().Inside().Find(",").After(), macro.After().After()
	if !name.IsWord() || !opens(body, scan.Braces) {
		return false
	}
	d := g.Declare(facts.Enum, *c, name)
	d.Flags |= facts.Exported | facts.Open
	g.enumerators(d.Block(&body))
	body.Statement()
	*c = body
	d.Finish(*c)
	return true
}

func isEnd(c scan.Cursor) bool { return c.Is("@") && c.After().Is("end") }
