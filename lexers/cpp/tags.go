package cpp

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A tag is the definition of a struct, union, class or enum.
type tag struct {
	name
	named   bool
	keyword scan.Cursor
	bases   scan.Cursor
	body    scan.Cursor // at its brace
}

// tagged reads `struct a`, and moves past the body if one follows.
func (g *grammar) tagged(c *scan.Cursor, h *head) {
	t := tag{keyword: c.Take()}
	if t.keyword.Is("enum") && c.IsAny("class", "struct") && c.After().IsWord() {
		c.Next()
	}
	if ahead := *c; !t.keyword.Before().Is("->") && g.tagHead(&ahead, &t) {
		definition := t
		h.tag, h.base, *c = &definition, base{form: typeOfBase, at: c.To(*c)}, ahead.After()
		if t.named {
			h.base = base{form: taggedBase, at: t.whole}
		}
		return
	}
	for g.skipAttribute(c) {
	}
	if next := c.After(); next.IsName() && next.After().Is(";") && t.keyword.Is("class") {
		c.Next() // class EXPORT a;
	}
	n, ok := g.skipName(c)
	if !ok && c.IsWord() { // struct class
		n.whole, ok = c.Take().To(*c), true
	}
	if ok {
		h.base = base{form: taggedBase, at: n.whole}
	}
}

func (g *grammar) skipAttribute(c *scan.Cursor) bool {
	if class, _ := classify(*c); class == attribute {
		c.Skip()
	} else if !isAttribute(*c) {
		return false
	}
	g.attribute(c.Group())
	return true
}

// tagHead moves to the brace of a definition, and reports whether there is one.
// Macros may stand around the name.
func (g *grammar) tagHead(c *scan.Cursor, t *tag) bool {
	const mostWords = 6
	best := underscored
	for range mostWords {
		skipDirectives(c)
		if g.skipAttribute(c) {
			continue
		}
		if c.Is("final") && t.named {
			c.Skip()
			break
		}
		n, ok := g.skipName(c)
		if !ok && c.Is("class") {
			n.whole = c.Take().To(*c)
			n.last, ok = n.whole, true
		}
		spelling := ordinary
		if ok {
			spelling = spellingOf(n.last.Text())
		}
		switch {
		case !ok:
		case opens(*c, scan.Parens):
			// It is a function, unless this is a macro and the type's name is still to come.
			if c.Next(); spelling == ordinary || t.named && !c.IsName() || best == ordinary {
				return false
			}
		case best == ordinary && spelling == ordinary:
			return false // struct a b {1, 2};
		case spelling >= best:
			t.name, t.named, best = n, true, spelling
		}
	}
	t.bases = c.To(*c)
	if c.Accept(":") {
		const reach = 600
		start := *c
		for n := 0; n < reach && !c.Done() && !c.IsAny("{", ";"); n++ {
			if _, ok := angles(c); !ok {
				c.Next()
			}
		}
		t.bases = start.To(*c)
	}
	t.body = *c
	return opens(*c, scan.Braces)
}

func (t *tag) kind() facts.Kind {
	switch t.keyword.Text() {
	case "class":
		return facts.Class
	case "enum":
		return facts.Enum
	}
	return facts.Struct
}

// typeDefinition reads a declaration that defines a type. Whatever else it
// declares shares its span.
func (g *grammar) typeDefinition(c *scan.Cursor, h *head, first declarator) {
	t := h.tag
	list := slices.DeleteFunc(g.declarators(c, first), func(v initialized) bool { return !v.named || isTrailingMacro(h, v) })
	if h.traits&isTypedef != 0 {
		list = g.adoptName(h, list)
	}
	end := *c
	if len(list) == 0 && !c.Before().Is(";") {
		end = t.body.After()
	}
	switch {
	case t.named:
		g.variables(h, list, end)
		g.namedType(h, end)
	case t.kind() == facts.Enum:
		g.variables(h, list, end)
		g.enumerators(t.body.Inside())
	case len(list) == 0 && g.in.class != "": // its members are those of the type around it
		g.within(g.in, t.body.Inside())
	case len(list) == 0:
		g.within(place{class: t.keyword.Text(), namespace: g.in.namespace}, t.body.Inside())
	default:
		g.unnamedType(h, list, end)
	}
}

// isTrailingMacro reports whether v is an attribute: struct a { } __packed;
func isTrailingMacro(h *head, v initialized) bool {
	if h.traits&isTypedef != 0 || v.levels > 0 || !v.rest.Done() {
		return false
	}
	spelling := spellingOf(v.last.Text())
	return v.hasGroup && spelling != ordinary || spelling == underscored && (h.tag.named || isAttributeMacro(v.last.Text())) ||
		spelling == capitals && h.tag.named
}

// adoptName gives the type the name of its typedef, if it has no other, and
// returns the declarators that are left.
func (g *grammar) adoptName(h *head, list []initialized) []initialized {
	t := h.tag
	i := slices.IndexFunc(list, func(v initialized) bool { return v.levels == 0 && (!t.named || v.last.Is(t.last.Text())) })
	if i < 0 {
		return list
	}
	if t.named {
		g.Ref(g.path(list[i].whole)).Flags |= facts.Echo
	} else {
		t.name, t.named = list[i].name, true
		h.base = base{form: taggedBase, at: t.whole}
	}
	return slices.Delete(list, i, i+1)
}

func (g *grammar) namedType(h *head, end scan.Cursor) *scan.Decl {
	t, own := h.tag, *h
	own.traits = 0
	d := g.declare(t.kind(), &own, t.name)
	g.sawCPP = g.sawCPP || d.Kind == facts.Class || !t.bases.Done()
	if g.onlyC {
		d.Flags &^= facts.Exported
	}
	if d.Outer != nil && !g.sawCPP && !g.InFunction() && (g.onlyC || !t.body.After().Is(";")) {
		d.Name = t.text() // C has no scopes for types
	}
	if arguments := t.whole.Find("<"); !t.isQualified() && !arguments.Done() {
		inside, _ := angles(&arguments)
		d.Flags |= facts.Specializes
		for _, argument := range g.specialize(nil, inside).Args {
			d.Params = append(d.Params, facts.Param{Type: argument})
		}
	}
	brace := t.body
	body := d.Block(&brace)
	if d.NameAt > d.HeadEnd {
		d.Summary = g.summary(h, t.name)
	}
	if d.Kind == facts.Enum {
		d.Set(facts.Open, !t.keyword.After().IsAny("class", "struct"))
		g.enumerators(body)
	} else {
		d.Bases = g.bases(t.bases)
		g.within(place{class: t.text(), namespace: g.in.namespace, private: d.Kind == facts.Class, anonymous: g.in.anonymous}, body)
	}
	if d.Finish(end); g.Deep && !g.onlyC {
		g.fixtures[t.text()] = true
	}
	return d
}

// unnamedType declares variables of a struct that has no name. Its members
// belong to the last of them.
func (g *grammar) unnamedType(h *head, list []initialized, end scan.Cursor) {
	record, last := &facts.Expr{Op: facts.Record}, len(list)-1
	h.base.value = record
	g.variables(h, list[:last], end)
	d := g.variable(h, &list[last])
	first := len(g.Declared())
	g.within(place{class: h.tag.keyword.Text(), namespace: g.in.namespace, anonymous: g.in.anonymous}, h.tag.body.Inside())
	for _, member := range g.Declared()[first:] {
		if member.Outer == d && member.Kind == facts.Field {
			member.Flags |= facts.Unscoped
			record.Args = append(record.Args, &facts.Expr{Op: facts.Entry, Name: member.ShortName(), X: member.Expr()})
		}
	}
	d.Finish(end)
}

func (g *grammar) bases(c scan.Cursor) []*facts.Expr {
	var list []*facts.Expr
	for !c.Done() {
		if n, ok := g.skipName(&c); ok {
			list = append(list, facts.Wrap(facts.Instance, g.Relate(g.path(n.whole), facts.Extends)))
		} else {
			c.Next()
		}
	}
	return list
}

func (g *grammar) enumerators(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		if !c.IsWord() {
			return
		}
		start := c.Take()
		if opens(*c, scan.Parens) { // a macro that makes some
			c.Next()
			g.values(start.To(*c))
			return
		}
		rest := *c
		for !c.Done() && !c.Is(",") && !isDirective(*c) {
			ahead := *c
			if _, ok := ahead.Generics(); ok && ahead.Kind() != scan.Number && !ahead.IsWord() {
				*c = ahead
			} else {
				c.Next()
			}
		}
		if g.in.code {
			g.Local(start, scan.Scalar, *c)
			g.values(rest.To(*c))
			return
		}
		d := g.Declare(facts.Constant, start, start)
		if d.Outer != nil && d.Outer.Kind != facts.Enum && !g.sawCPP {
			d.Name = start.Text()
		}
		if d.Outer != nil && d.Outer.Kind == facts.Enum && !g.onlyC {
			d.Type = facts.Wrap(facts.Instance, d.Outer.Expr())
		}
		d.Flags |= facts.Listed
		d.Set(facts.Exported, !g.onlyC && !g.in.private)
		d.Set(facts.FileLocal, g.in.anonymous && g.in.class == "" && !g.header)
		d.EndHead(rest)
		g.values(rest.To(*c))
		d.Finish(*c)
	})
}

// summary is the signature of a name that stands after the body of its type.
func (g *grammar) summary(h *head, n name) string {
	stars := n.whole
	for stars.Before().Is("*") {
		stars = stars.Before()
	}
	return g.Src[h.start.Offset():h.tag.body.Passed()] + " {...} " + stars.Source()
}
