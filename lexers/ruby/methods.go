package ruby

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// def reads a method, endless or not.
func (g *grammar) def(c *scan.Cursor) {
	start, endless := *c, c.IsWord()
	head := c.After()
	if !endless {
		head = c.Group()
	}
	receiver := head.To(head)
	if dot := head.After(); isDot(dot.Text()) && !dot.Has(scan.Spaced) {
		receiver = head.To(head.After())
		head = head.After().After()
	}
	if !head.IsWord() {
		g.Problem(start, "a def with no name")
		if endless {
			c.Next()
		}
		return
	}
	d := g.declareMethod(start, receiver, head.Take())
	outer := g.context
	g.method, g.blocks, g.locals, g.private = d, 0, &locals{}, false
	g.BeginFunction(head)
	if head.Is("(") && !head.Has(scan.NewLine) {
		d.Params = g.parameters(head.Group(), nil)
	} else if !endless {
		d.Params = g.parameters(clauseHead(&head), nil)
	}
	if d.EndHead(head); endless {
		head.Accept("=")
		g.Returns(head.Expr())
		*c = head
	} else {
		d.Body = body(head, *c)
		g.Returns(g.statements(head))
	}
	d.Type = g.End(*c)
	g.context = outer
	d.Finish(*c)
}

// declareMethod begins the symbol of `def receiver.name`. receiver may be empty.
func (g *grammar) declareMethod(start, receiver, name scan.Cursor) *scan.Decl {
	owner, onObject := receiver.Text(), !receiver.Done()
	onClass := owner == "self" || g.class != nil && owner == g.class.ShortName()
	var ownerValue *facts.Expr
	if isConstant(owner) {
		ownerValue = facts.Wrap(facts.Instance, receiver.Name())
	} else {
		receiver.Value()
	}
	d := g.declare(facts.Method, start, name)
	d.Set(facts.Static, g.singleton && g.method == nil || onClass || ownerValue != nil)
	d.Set(facts.Exported, !g.private || onObject)
	switch {
	case ownerValue != nil && !onClass:
		d.Owner = ownerValue
		d.OwnedBy(owner)
	case g.method != nil || onObject && !onClass: // which object gets it is known only when it runs
		d.Flags = d.Flags&^facts.Exported | facts.Unscoped | facts.Nested
	case g.class == nil:
		d.Kind = facts.Function
		d.Set(facts.FileLocal, g.blocks > 0) // a helper of one `describe`
	default:
		g.addMember(d)
	}
	return d
}

// addMember notes a method of the class, and what its name says about it.
func (g *grammar) addMember(d *scan.Decl) {
	name, static := d.ShortName(), d.Has(facts.Static)
	g.class.members[member{name, static}] = d
	if name == "initialize" && !static {
		d.Kind = facts.Constructor
	}
	isAction := d.Has(facts.Exported) && !static && g.class.isController()
	isHook := static && slices.Contains([]string{"included", "extended", "prepended", "inherited", "method_added", "const_missing"}, name)
	isTest := strings.HasPrefix(name, "test_") && d.Has(facts.Test)
	d.Set(facts.Implicit, isAction || isHook || isTest || !scan.IsLetter(name[0]))
}

// parameters declares those of a method, or of a block of the type expected.
func (g *grammar) parameters(c scan.Cursor, expected func(i int) *facts.Expr) []facts.Param {
	var params []facts.Param
	for item := range c.Split(",") {
		var value *facts.Expr
		p, block := facts.Param{Variadic: item.AcceptAny("*", "**", "...")}, item.Accept("&")
		if expected != nil && !p.Variadic && !block {
			value = expected(len(params))
		}
		switch p.Name = strings.TrimSuffix(item.Text(), ":"); {
		case isLabel(item):
			g.declareLabel(item.Take())
			p.Optional = !item.Done()
		case item.Is("("):
			g.parameters(item.Group(), func(i int) *facts.Expr { return facts.Part(facts.Nth, value, i) })
		case item.IsName():
			g.addLocal(p.Name)
			g.Hoist(item.Take(), value)
			p.Optional = item.Accept("=")
		}
		if item.Accept(";") { // the block's own variables
			g.parameters(item, nil)
		} else {
			item.Value()
		}
		if !block {
			params = append(params, p)
		}
	}
	return params
}
