package ruby

import (
	"iter"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A name is one that a symbol or a string spells.
type name struct {
	text string
	at   int
}

// literalName returns the name in the symbol or plain string at c.
func literalName(c scan.Cursor) (name, bool) {
	if c.Kind() != scan.String {
		return name{}, false
	}
	text, quoted := c.Unquote()
	if !quoted {
		var isSymbol bool
		if text, isSymbol = strings.CutPrefix(c.Text(), ":"); !isSymbol {
			return name{}, false
		}
	}
	ok := text != "" && !strings.ContainsAny(text, " \t\r\n.:\"'")
	return name{text, c.Offset() + strings.Index(c.Text(), text)}, ok
}

// literalNames yields the names in a symbol, a string or a list of them.
func literalNames(c scan.Cursor) iter.Seq[name] {
	return func(yield func(name) bool) {
		text := c.Text()
		if strings.HasPrefix(text, "%i") || strings.HasPrefix(text, "%w") {
			at := len("%i[")
			for word := range strings.FieldsSeq(text[min(at, len(text)-1) : len(text)-1]) {
				at += strings.Index(text[at:], word)
				if !yield(name{word, c.Offset() + at}) {
					return
				}
				at += len(word)
			}
			return
		}
		if c.Is("[") {
			c = c.Inside()
		}
		for item := range c.Split(",") {
			if n, ok := literalName(item); ok && item.After().Done() && !yield(n) {
				return
			}
		}
	}
}

// referTo notes that a literal names a method of receiver, and returns its call.
func (g *grammar) referTo(n name, receiver *facts.Expr) *facts.Expr {
	x := &facts.Expr{Op: facts.Member, Name: n.text, At: n.at, X: receiver}
	g.Refer(x, facts.AsCall, facts.Quoted)
	return facts.Wrap(facts.Call, x)
}

// mention is referTo for a literal that does not have the method called.
func (g *grammar) mention(n name, receiver *facts.Expr) {
	g.Refer(&facts.Expr{Op: facts.Member, Name: n.text, At: n.at, X: receiver}, facts.AsValue, facts.Quoted)
}

// defined returns what a def at c would add to.
func (g *grammar) defined(c scan.Cursor) *facts.Expr {
	if g.singleton {
		return &facts.Expr{Op: facts.SelfType, At: c.Offset()}
	}
	return &facts.Expr{Op: facts.Self, At: c.Offset()}
}

// namedMethods makes references of the arguments that name methods, in a call
// of the member of receiver at c.
func (g *grammar) namedMethods(c scan.Cursor, receiver *facts.Expr, arguments scan.Cursor) {
	first, isLiteral := literalName(arguments)
	switch method := c.Text(); method {
	case "send", "__send__", "public_send", "try", "try!":
		if isLiteral {
			g.referTo(first, receiver)
		}
	case "method", "public_method", "respond_to?", "stub", "stubs", "expects":
		if isLiteral {
			g.mention(first, receiver)
		}
	case "instance_method", "method_defined?":
		if isLiteral {
			g.mention(first, facts.Wrap(facts.Instance, receiver))
		}
	case "receive", "have_received": // RSpec names the receiver in another call
		if isLiteral {
			g.mention(first, nil)
		}
	default:
		if g.class != nil && g.method == nil && !isDot(c.Before().Text()) {
			g.callbacks(c, arguments)
		}
	}
}

// callbacks makes references of the methods that a macro of a class names.
func (g *grammar) callbacks(c, arguments scan.Cursor) {
	macro, self := c.Text(), g.defined(c)
	kind, _, _ := strings.Cut(macro, "_")
	calls := slices.Contains([]string{"before", "after", "around", "prepend", "append", "validate", "setup", "teardown"}, kind)
	mentions := slices.Contains([]string{"skip", "validates", "memoize", "ruby2"}, kind) ||
		c.IsAny("helper_method", "undef_method", "remove_method", "module_function")
	for item := range arguments.Split(",") {
		option := ""
		if isLabel(item) {
			option = item.Take().Text()
		}
		for n := range literalNames(item) {
			switch {
			case option == "" && calls, option == "if:", option == "unless:", option == "with:" && kind == "rescue", option == "to:" && kind == "delegate":
				g.referTo(n, self)
			case option == "" && mentions, (option == "only:" || option == "except:") && strings.HasSuffix(macro, "_action"):
				g.mention(n, self)
			case option == "" && (kind == "delegate" || strings.HasPrefix(macro, "def_delegator")):
				g.referTo(n, nil)
			}
		}
	}
}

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
		if base := g.base(&list, facts.Implements); len(g.class.Bases) < scan.MaxDepth {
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
	g.arguments(c, nil)
	g.method = nil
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
