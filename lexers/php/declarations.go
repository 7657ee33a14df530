package php

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A class is a class, interface, trait or enum whose body is being read.
type class struct {
	*scan.Decl
	// untyped holds, for each property with no type, an Either of what it is assigned.
	untyped map[string]*facts.Expr
	// promoted are the parameters of its constructor that are properties too.
	promoted map[string]bool
}

// A head is what stands before a declaration's keyword, type or name.
type head struct {
	start, first scan.Cursor // at its attributes, and past them
	flags        facts.Flags
	modified     bool
}

// readHead moves past attributes and modifiers.
func (g *grammar) readHead(c *scan.Cursor) head {
	h := head{start: *c, flags: facts.Exported}
	g.attributes(c)
	h.first = *c
	for isModifier(*c) {
		word := keyword(c.Take())
		switch h.modified = true; {
		case c.Is("(") && c.Inside().Is("set"): // private(set) limits writing alone
			c.Skip()
		case word == "private":
			h.flags &^= facts.Exported
		case word == "static":
			h.flags |= facts.Static
		case word == "abstract":
			h.flags |= facts.Abstract
		}
	}
	return h
}

func isModifier(c scan.Cursor) bool {
	switch keyword(c) {
	case "public", "protected", "private", "static", "abstract", "final", "readonly", "var":
		return true
	}
	return false
}

func isAttribute(c scan.Cursor) bool { return c.Is("#") && c.After().Is("[") }

func (g *grammar) attributes(c *scan.Cursor) {
	for isAttribute(*c) {
		c.Next()
		for item := range c.Group().Split(",") {
			g.construct(&item, g.name(&item))
		}
	}
}

func (g *grammar) declare(kind facts.Kind, h head, name scan.Cursor) *scan.Decl {
	g.Ignore(name.To(name.After()))
	text := strings.TrimPrefix(name.Text(), "$")
	return g.declareAs(kind, h, text, name.Offset()+len(name.Text())-len(text))
}

func (g *grammar) declareAs(kind facts.Kind, h head, name string, at int) *scan.Decl {
	d := g.DeclareAs(kind, h.start, name, at)
	d.Flags |= h.flags
	if d.BeginHead(h.first); d.Outer != nil {
		d.Flags |= d.Outer.Flags & facts.FileLocal
	}
	return d
}

// publish moves a declaration out of the function around it: once that has run,
// it belongs to the namespace like any other.
func (g *grammar) publish(d *scan.Decl) {
	if !d.Has(facts.Nested) {
		return
	}
	d.Name, d.Flags = d.ShortName(), d.Flags&^(facts.Nested|facts.FileLocal)
	for outer := d.Outer; outer != nil; outer = outer.Outer {
		if outer.Kind == facts.Module {
			d.OwnedBy(outer.Name)
		}
	}
}

var typeKeywords = [...]string{facts.Class: "class", facts.Interface: "interface", facts.Trait: "trait", facts.Enum: "enum"}

// declaration reads a function, a type or constants, if they begin at c.
func (g *grammar) declaration(c *scan.Cursor) bool {
	if !c.IsWord() && !isAttribute(*c) || isVariable(*c) {
		return false
	}
	rest := *c
	for isAttribute(rest) {
		rest = rest.After().After()
	}
	for n := 0; n < 4 && isModifier(rest); n++ {
		rest.Next()
	}
	word, name := keyword(rest), rest.After()
	if word == "function" {
		name.Accept("&")
	}
	kind := slices.Index(typeKeywords[:], word)
	if !name.IsWord() || isVariable(name) || word != "function" && word != "const" && kind <= 0 {
		return false
	}
	h := g.readHead(c)
	switch c.Next(); word {
	case "function":
		c.Accept("&")
		d := g.declare(facts.Function, h, c.Take())
		g.publish(d)
		g.function(d, h, c)
	case "const":
		g.constants(h, c)
	default:
		d := g.declare(facts.Kind(kind), h, c.Take())
		g.publish(d)
		g.classDef(d, h, c)
	}
	return true
}

// classDef reads what follows the name of a type.
func (g *grammar) classDef(d *scan.Decl, h head, c *scan.Cursor) {
	comment := g.docOf(h.start)
	d.TypeParams = comment.templates()
	if c.Accept(":") {
		g.writtenType(c)
	}
	for word := keyword(*c); word == "extends" || word == "implements"; word = keyword(*c) {
		relation := facts.Extends
		if c.Next(); word == "implements" {
			relation = facts.Implements
		}
		d.Bases = append(d.Bases, g.bases(c, relation)...)
	}
	if len(d.Bases) > 0 && scan.Named(d.Bases[0]) != nil {
		d.Set(facts.Test, strings.HasSuffix(scan.Named(d.Bases[0]).Name, "TestCase"))
	}
	if d.EndHead(*c); c.Is("{") {
		outer := g.class
		g.class = &class{d, map[string]*facts.Expr{}, map[string]bool{}}
		d.Block(c).Each(g.member)
		g.class = outer
	}
	g.forward(d, comment)
	d.Finish(*c)
}

func (g *grammar) bases(c *scan.Cursor, relation facts.Relation) []*facts.Expr {
	var list []*facts.Expr
	for more := true; more && isName(*c); more = c.Accept(",") {
		list = append(list, g.Relate(g.namedType(c), relation))
	}
	return list
}

func (g *grammar) member(c *scan.Cursor) {
	h, before := g.readHead(c), len(g.Declared())
	switch word := keyword(*c); {
	case word == "function":
		c.Next()
		if c.Accept("&"); c.IsWord() {
			g.method(h, c)
		}
	case word == "const":
		c.Next()
		h.flags |= facts.Static
		g.constants(h, c)
	case word == "case" && c.After().IsWord():
		c.Next()
		h.flags |= facts.Static
		d := g.declare(facts.Constant, h, c.Take())
		d.Type = facts.Wrap(facts.Instance, g.class.Expr())
		d.EndHead(*c)
		c.Statement().Value()
		d.Finish(*c)
	case word == "use":
		g.traits(c)
	case h.modified:
		g.properties(h, c)
	}
	for _, d := range g.Declared()[before:] {
		if d.Outer == g.class.Decl && !g.class.Has(facts.Nested) {
			d.Flags &^= facts.Nested
		}
	}
}

// traits reads `use A, B { A::f insteadof B; f as g; }`.
func (g *grammar) traits(c *scan.Cursor) {
	c.Next()
	// A trait's members come before inherited ones.
	if used := g.bases(c, facts.Implements); len(g.class.Bases) < scan.MaxDepth {
		g.class.Bases = append(used, g.class.Bases...)
	}
	if !c.Is("{") {
		return
	}
	for rules := c.Group(); !rules.Done(); {
		start := rules
		rule := rules.Statement()
		owner := &facts.Expr{Op: facts.Super, At: rule.Offset()}
		if !rule.Find("::").Done() {
			owner = g.namedType(&rule)
			rule.Accept("::")
		}
		method := rule.Member(owner)
		if g.NewCall(method); rule.Accept("insteadof") {
			g.bases(&rule, facts.AsType)
		} else if rule.Accept("as") {
			h := g.readHead(&rule)
			if h.start, h.first = start, start; rule.IsWord() {
				d := g.declare(facts.Method, h, rule)
				d.Type = facts.Wrap(facts.Call, method)
				d.Finish(rules)
			}
		}
	}
}

// constants reads what follows `const`.
func (g *grammar) constants(h head, c *scan.Cursor) {
	var written *facts.Expr
	if !c.After().Is("=") {
		written = g.writtenType(c)
	}
	g.declarators(facts.Constant, h, c, written)
}

func (g *grammar) properties(h head, c *scan.Cursor) {
	written := g.docOf(h.start).refine(g.writtenType(c), "@var", "")
	if isVariable(*c) {
		g.declarators(facts.Field, h, c, written)
	}
}

// declarators reads `a = 1, b = 2;`. Each of several is a symbol of its own.
func (g *grammar) declarators(kind facts.Kind, h head, c *scan.Cursor, written *facts.Expr) {
	listed := c.Find(",", ";", "{").Is(",")
	for more := true; more && c.IsWord(); more = c.Accept(",") {
		if listed {
			h.start, h.first = *c, *c
		}
		d := g.declare(kind, h, c.Take())
		d.Set(facts.Listed, listed)
		d.EndHead(*c)
		value := scan.Null
		if c.Accept("=") {
			value = c.Until(",", ";", "{", "?>").Value()
		}
		if d.Type = written; written == nil {
			d.Type = g.inferred(d, value)
		}
		if c.Is("{") {
			g.hooks(d, c)
		} else if !listed {
			c.Accept(";")
		}
		if d.Finish(*c); !listed {
			return
		}
	}
}

// inferred returns the type of a symbol that has none written.
func (g *grammar) inferred(d *scan.Decl, value *facts.Expr) *facts.Expr {
	if d.Kind != facts.Field {
		return g.Infer(value)
	}
	if value != scan.Null { // such as an empty array, which says nothing of what is put in
		value = nil
	}
	g.class.untyped[d.ShortName()] = &facts.Expr{Op: facts.Either, Args: []*facts.Expr{value}}
	return g.Infer(g.class.untyped[d.ShortName()])
}

// hooks reads the { get => …; set { … } } of a property.
func (g *grammar) hooks(d *scan.Decl, c *scan.Cursor) {
	d.Block(c).Each(func(c *scan.Cursor) {
		g.readHead(c)
		c.Accept("&")
		g.BeginFunction(*c)
		g.Implicit("$value", d.Type)
		if c.Skip(); c.Is("(") {
			g.parameters(c.Group(), doc{}, nil)
		}
		if c.Is("{") {
			g.Block(c.Group())
		} else {
			c.Statement().Value()
		}
		g.End(*c)
	})
}
