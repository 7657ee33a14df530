package ruby

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// macro reads a call without a receiver that declares or imports, if one is at c.
func (g *grammar) macro(c *scan.Cursor) bool {
	switch c.Text() {
	case "require", "require_relative", "require_dependency", "load", "autoload":
		return g.require(c)
	}
	if g.class == nil || g.method != nil {
		return false
	}
	switch c.Text() {
	case "include", "extend", "prepend":
		return g.mixin(c)
	case "public", "private", "protected", "private_class_method", "private_constant":
		g.visibility(c)
	case "attr", "attr_reader", "attr_writer", "attr_accessor":
		g.attributes(c, facts.Field)
	case "class_attribute", "cattr_reader", "cattr_writer", "cattr_accessor", "mattr_reader", "mattr_writer", "mattr_accessor":
		g.attributes(c, facts.Variable) // on the class and on its instances
	case "belongs_to", "has_one", "has_many", "has_and_belongs_to_many":
		return g.definition(c, facts.Field)
	case "define_method", "define_singleton_method", "alias_method", "scope":
		return g.definition(c, facts.Method)
	case "class_methods":
		outer := g.singleton
		g.singleton = true
		c.Skip()
		g.arguments(c, nil)
		g.singleton = outer
	default:
		return false
	}
	return true
}

// firstArgument returns a cursor at the first argument of the call at c. It is
// done if there is none.
func firstArgument(c scan.Cursor) scan.Cursor {
	switch c.Next(); {
	case c.Is("(") && !c.Has(scan.NewLine):
		return c.Inside()
	case beginsArguments(c):
		return c
	}
	return c.End()
}

func (g *grammar) mixin(c *scan.Cursor) bool {
	list := firstArgument(*c)
	if !isConstant(lastOfPath(list).Text()) {
		return false
	}
	c.Skip()
	grouped := c.Is("(")
	for more := true; more; more = list.Accept(",") {
		// A later mixin comes before an earlier one, and all before the superclass.
		// Rails' Concern only makes a module fit to be included.
		isConcern := lastOfPath(list).Is("Concern")
		if base := g.base(&list, facts.Implements); !isConcern && len(g.class.Bases) < scan.MaxDepth {
			g.class.Bases = slices.Insert(g.class.Bases, 0, base)
		}
	}
	if grouped {
		c.Next()
	} else {
		*c = list
	}
	return true
}

func (g *grammar) visibility(c *scan.Cursor) {
	macro, private, before := *c, !c.Is("public"), len(g.Declared())
	c.Skip()
	arguments := g.arguments(c, nil)
	if arguments.Done() && macro.IsAny("public", "private", "protected") {
		g.private = private
	}
	apply := func(d *scan.Decl) {
		d.Flags &^= facts.Exported
		d.Set(facts.Exported, !private)
	}
	for _, d := range g.Declared()[before:] { // private def a
		if d.Outer == g.class.Decl {
			apply(d)
		}
	}
	static, owner := g.singleton, g.defined(macro)
	if macro.IsAny("private_class_method", "private_constant") {
		static, owner.Op = true, facts.SelfType
	}
	for n := range literalNames(arguments) {
		if d := g.class.members[member{n.text, static}]; d != nil {
			apply(d)
		}
		g.mention(n, owner)
	}
}

// findReaders notes the attributes of a body ahead of its methods, which may
// assign them first.
func (g *grammar) findReaders(c scan.Cursor) {
	for g.class != nil && !c.Done() {
		if c.Until("attr", "attr_reader", "attr_accessor"); c.Done() {
			return
		}
		list := firstArgument(c.Take())
		for more := true; more; more = list.Accept(",") {
			if n, ok := literalName(list); ok {
				g.class.readers[member{n.text, g.singleton}] = true
				list.Next()
			}
		}
	}
}

// declareNamed begins the member that a literal names.
func (g *grammar) declareNamed(kind facts.Kind, start scan.Cursor, n name, static bool) *scan.Decl {
	d := g.DeclareAs(kind, start, n.text, n.at)
	d.Flags &^= facts.Nested
	d.Set(facts.Exported, !g.private)
	d.Set(facts.Static, static)
	g.class.members[member{n.text, static}] = d
	return d
}

// attributes declares each name of attr_reader and its kin.
func (g *grammar) attributes(c *scan.Cursor, kind facts.Kind) {
	macro := *c
	c.Skip()
	var items []scan.Cursor
	for item := range g.arguments(c, nil).Split(",") {
		if !isLabel(item) {
			items = append(items, item)
		}
	}
	for _, item := range items {
		n, ok := literalName(item)
		if !ok {
			continue
		}
		start, end := macro, *c
		if len(items) > 1 {
			start, end = item, item.After()
		}
		d := g.declareNamed(kind, start, n, g.singleton)
		if len(items) > 1 {
			d.Flags, d.Summary = d.Flags|facts.Listed, macro.Text()+" "+item.Text()
		}
		if macro.Is("attr_reader") { // a writer lets in values that are out of sight
			values, _ := g.class.values(member{n.text, g.singleton})
			d.Type = g.Infer(&facts.Expr{Op: facts.Func, X: values})
		}
		d.Finish(end)
	}
}

// definition declares the member that the first argument of a macro names.
func (g *grammar) definition(c *scan.Cursor, kind facts.Kind) bool {
	macro, first := *c, firstArgument(*c)
	n, ok := literalName(first)
	if !ok {
		return false
	}
	d := g.declareNamed(kind, macro, n, g.singleton || macro.IsAny("scope", "define_singleton_method"))
	d.EndHead(first.After())
	if first.After().Done() || macro.After().Is("(") {
		d.EndHead(macro.After().After())
	}
	if kind == facts.Method && !macro.Is("alias_method") {
		g.method = d
	}
	c.Skip()
	arguments := g.arguments(c, nil)
	if g.method = nil; kind == facts.Field {
		d.Type = g.Infer(g.associated(macro, n, arguments))
	}
	if old, ok := literalName(first.After().After()); ok && macro.Is("alias_method") {
		d.Type = g.Infer(g.referTo(old, g.defined(macro)))
		d.EndHead(*c)
	}
	d.Finish(*c)
	return true
}

// alias reads `alias new old`.
func (g *grammar) alias(c *scan.Cursor) {
	start := c.Take()
	var names [2]name
	for i := range names {
		if names[i], _ = literalName(*c); c.IsWord() {
			names[i] = name{c.Text(), c.Offset()}
		}
		if names[i].text == "" {
			return
		}
		c.Skip()
	}
	value := g.referTo(names[1], g.defined(start))
	if g.class != nil && g.method == nil && !isVariable(names[0].text) {
		d := g.declareNamed(facts.Method, start, names[0], g.singleton)
		d.Type = g.Infer(value)
		d.Finish(*c)
	}
}
