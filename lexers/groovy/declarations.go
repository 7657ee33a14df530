package groovy

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

type grammar struct{ *scan.Parser }

func (g *grammar) File(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch start := *c; {
		case c.Is("package"):
			name := c.Statement().After()
			g.Parser.File.Package = name.Source()
			g.Ignore(name)
			g.Preamble(*c)
		case skipLead(*c).Is("import"):
			g.lead(c)
			item := c.Line().After()
			item.Accept("static")
			java.Import(g.Parser, item.Until(";"), start.To(*c))
		case !g.member(c) && !g.section(c):
			g.BeginFunction(start)
			g.statement(c)
			g.End(*c)
		}
	})
}

const modifiers = "public protected private static final abstract def default synchronized transient volatile native"

func skipAnnotation(c *scan.Cursor) {
	for c.Next(); c.After().Is("."); c.Next() {
		c.Next()
	}
	if c.Next(); c.Is("(") && !c.Has(scan.NewLine) {
		c.Next()
	}
}

func isAnnotation(c scan.Cursor) bool { return c.Is("@") && !c.After().Is("interface") }

func isModifier(c scan.Cursor) bool {
	isContextual := c.IsAny("var", "sealed") && c.After().IsWord()
	isReserved := c.IsWord() && scan.Among(c.Text(), modifiers) && !c.After().Is(":")
	return isReserved || isContextual
}

// skipLead returns the token after the annotations and modifiers at c.
func skipLead(c scan.Cursor) scan.Cursor {
	for isAnnotation(c) || isModifier(c) {
		if c.Is("@") {
			skipAnnotation(&c)
		} else {
			c.Next()
		}
	}
	return c
}

func (g *grammar) lead(c *scan.Cursor) typed.Lead {
	l := typed.Lead{Start: *c, Head: *c}
	for isAnnotation(*c) || isModifier(*c) {
		if start := *c; c.Is("@") {
			skipAnnotation(c)
			annotation := start.After().To(*c)
			l.Annotations = append(l.Annotations, annotation.Text())
			annotation.Annotate()
			if annotation.Path(); l.Modifiers == nil {
				l.Head = *c
			}
			annotation.Value()
		} else {
			l.Modifiers = append(l.Modifiers, c.Text())
			c.Skip()
		}
	}
	return l
}

// typeEnd returns the token after the type at c, and whether one may be there.
func typeEnd(c scan.Cursor) (scan.Cursor, bool) {
	if !c.IsName() && !scan.Among(c.Text(), primitives) {
		return c, false
	}
	last := c.Take()
	for c.Is(".") && c.After().IsName() {
		c.Next()
		last = c.Take()
	}
	c.Generics()
	for c.Is("[") && c.Inside().Done() {
		c.Next()
	}
	return c, !last.IsName() || scan.IsCapitalised(last.Text())
}

func (g *grammar) typ(c *scan.Cursor) *facts.Expr {
	defer g.Nest(*c)()
	if c.Accept("?") && !c.AcceptAny("extends", "super") {
		return nil
	}
	value := scan.Scalar
	if c.IsName() {
		value = facts.Wrap(facts.Instance, typed.Instantiate(g.Parser, c, c.Path(), g.typ))
	} else {
		c.Next()
	}
	for c.Is("[") && c.Inside().Done() {
		c.Next()
		value = facts.BuiltinType(facts.List, value)
	}
	return value
}

// declaredName returns the name that follows a type or a modifier at c, if one does.
func declaredName(c scan.Cursor) (name scan.Cursor, ok bool) {
	head := skipLead(c)
	isLed := !head.Same(c)
	head.Generics()
	isName := func(c scan.Cursor) bool {
		isQuoted := c.Kind() == scan.String && c.After().Is("(")
		return isQuoted || c.IsName()
	}
	end, isType := typeEnd(head)
	if mayDeclare := isType || isLed; mayDeclare && !end.Same(head) && isName(end) && !end.Has(scan.NewLine) {
		return end, true
	}
	return head, isLed && isName(head)
}

var kinds = map[string]facts.Kind{
	"class": facts.Class, "record": facts.Class, "interface": facts.Interface, "trait": facts.Trait, "enum": facts.Enum,
}

// member reads a type, a method or a field, if one is at c.
func (g *grammar) member(c *scan.Cursor) bool {
	if g.class(c) {
		return true
	}
	name, ok := declaredName(*c)
	owner := g.Open()
	isConstructor := owner != nil && name.Is(owner.ShortName()) && name.After().Is("(")
	switch {
	case !ok && !isConstructor:
		return false
	case !name.After().Is("("):
		g.fields(c, name)
	case owner == nil && !name.After().After().IsAny("{", "throws"):
		return false
	default:
		g.method(c, name, isConstructor)
	}
	return true
}

func (g *grammar) declare(kind facts.Kind, l typed.Lead, name scan.Cursor) *scan.Decl {
	g.Ignore(name.One())
	text, isQuoted := name.Unquote()
	if !isQuoted {
		text = name.Text()
	}
	d := g.DeclareTitle(kind, l.Start, text, name.Offset())
	d.BeginHead(l.Head)
	d.Set(facts.Exported, !l.Modifiers.Has("private"))
	d.Set(facts.Static, l.Modifiers.Has("static"))
	d.Set(facts.Test, isQuoted || l.Annotations.Has("Test"))
	d.Set(facts.Implicit, name.IsAny("main", "call") || len(l.Annotations) > 0)
	return d
}

func (g *grammar) class(c *scan.Cursor) bool {
	keyword := skipLead(*c)
	keyword.Accept("@")
	kind, ok := kinds[keyword.Text()]
	if !ok || !keyword.After().IsName() || keyword.Find("{").Done() {
		return false
	}
	l := g.lead(c)
	g.Ignore(keyword.One())
	*c = keyword.After()
	d := g.declare(kind, l, c.Take())
	d.TypeParams = g.typeParams(c)
	if c.Is("(") {
		d.Params = g.parameters(c.Group(), false)
	}
	for relation := facts.Extends; c.IsAny("extends", "implements", ",", "permits"); {
		if c.Take().Is("implements") {
			relation = facts.Implements
		}
		d.Bases = append(d.Bases, g.Relate(g.typ(c), relation))
	}
	g.body(d, c)
	return true
}

func (g *grammar) body(d *scan.Decl, c *scan.Cursor) {
	members := d.Block(c)
	for more := d.Kind == facts.Enum; more && isEnumConstant(skipLead(members)); more = members.Accept(",") {
		constant := g.declare(facts.Constant, g.lead(&members), members.Take())
		constant.Flags |= facts.Static | facts.Listed
		if constant.Type = typed.Declared(d); members.Is("(") {
			members.Call(d.Expr())
		}
		if members.Is("{") {
			constant.Bases = []*facts.Expr{constant.Type}
			g.body(constant, &members)
		}
		constant.Finish(members)
	}
	members.Each(func(c *scan.Cursor) {
		if start := *c; !c.Is(";") && !g.member(c) {
			g.BeginFunction(start)
			g.statement(c)
			g.End(*c)
		}
	})
	d.Finish(*c)
}

func isEnumConstant(c scan.Cursor) bool {
	next := c.After()
	standsAlone := next.Done() || next.Has(scan.NewLine) || next.IsAny(",", ";", "(", "{")
	return c.IsName() && !c.Before().IsWord() && standsAlone
}

func (g *grammar) typeParams(c *scan.Cursor) (params []facts.Param) {
	list, _ := c.Generics()
	for item := range typed.Items(list) {
		param := facts.Param{Name: item.Text()}
		if item.Skip(); item.Accept("extends") {
			param.Type = g.typ(&item)
		}
		params = append(params, param)
	}
	return params
}

// writtenType reads the type that stands between c and name, if there is one.
func (g *grammar) writtenType(c *scan.Cursor, name scan.Cursor) (value *facts.Expr) {
	if !c.Same(name) {
		value = g.typ(c)
	}
	*c = name
	return value
}

func (g *grammar) method(c *scan.Cursor, name scan.Cursor, isConstructor bool) {
	l := g.lead(c)
	d := g.declare(facts.Method, l, name)
	if isConstructor {
		d.Kind = facts.Constructor
	} else if d.Outer == nil {
		d.Kind = facts.Function
	}
	d.TypeParams = g.typeParams(c)
	d.Type = g.writtenType(c, name)
	c.Next()
	g.BeginFunction(*c)
	d.Params = g.parameters(d.Takes(c.Group()), true)
	for c.AcceptAny("throws", ",") {
		g.typ(c)
	}
	if c.Is("default") && !c.Has(scan.NewLine) {
		c.Next()
		c.Expr()
	}
	if d.EndHead(*c); c.Is("{") {
		g.Block(d.Block(c))
	} else {
		d.Flags |= facts.Abstract
		c.Accept(";")
	}
	g.End(*c)
	d.Finish(*c)
}

// parameters reads a list, and if asked declares them in the scope that is open.
func (g *grammar) parameters(c scan.Cursor, declare bool) (params []facts.Param) {
	for item := range typed.Items(c) {
		whole := item
		g.lead(&item)
		head := item.Until("=")
		if head.Done() {
			continue
		}
		name := head.End().Before()
		param := facts.Param{Name: name.Text(), Optional: !item.Done(), Variadic: name.Before().Is("...")}
		param.Type = g.writtenType(&head, name)
		whole.NoteParameter(name)
		item.After().Value()
		if g.Ignore(name); declare {
			g.Hoist(name, param.Type)
		}
		params = append(params, param)
	}
	return params
}

// fields reads those of a class, or the variables of a script.
func (g *grammar) fields(c *scan.Cursor, name scan.Cursor) {
	l := g.lead(c)
	written := g.writtenType(c, name)
	for more := true; more && c.IsName(); more = c.Accept(",") {
		d := g.declare(facts.Field, l, c.Take())
		if d.Outer == nil {
			d.Kind, d.Flags = facts.Variable, d.Flags&^facts.Exported|facts.FileLocal
		} else if l.Modifiers.Has("static") && l.Modifiers.Has("final") {
			d.Kind = facts.Constant
		}
		d.EndHead(*c)
		g.BeginFunction(*c)
		if d.Type = written; c.Accept("=") {
			if value := c.Expr(); written == nil {
				d.Type = g.Infer(value)
			}
		}
		g.End(*c)
		if c.Is(";") && !c.Has(scan.NewLine) {
			c.Next()
		}
		d.Finish(*c)
		l.Start, l.Head = c.After(), c.After()
	}
}

// section reads a script's `name(arguments) { }`, if that is at c.
func (g *grammar) section(c *scan.Cursor) bool {
	const longest = 12
	block, title := *c, []string(nil)
	for n := 0; n < longest && !block.Is("{"); n++ {
		isOperator, isNextLine := block.Kind() == scan.Punct && !block.Is("."), n > 0 && block.Has(scan.NewLine)
		if block.Done() || isOperator || isNextLine {
			return false
		}
		if text, ok := block.Inside().Unquote(); ok { // tasks.register("name")
			title = []string{text}
		} else if block.IsName() {
			title = append(title, block.Text())
		}
		block.Next()
	}
	if !c.IsName() || !block.Is("{") || title == nil {
		return false
	}
	if c.Is("task") {
		title = title[len(title)-1:]
	}
	d := g.DeclareTitle(facts.Section, *c, strings.Join(title, "."), c.Offset())
	d.Flags |= facts.Unscoped
	g.BeginFunction(*c)
	c.To(block).Value()
	*c = block
	g.closure(d.Block(c), nil)
	g.End(*c)
	d.Finish(*c)
	return true
}
