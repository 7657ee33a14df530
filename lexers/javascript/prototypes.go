package javascript

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// property declares Owner.name = function, or Owner.prototype.name = function.
func (g *grammar) property(value *scan.Cursor, start, name scan.Cursor, static bool) {
	owner := start
	d := g.Declare(facts.Method, start, name)
	d.Owner = owner.Name()
	d.OwnedBy(start.Text())
	d.Flags |= facts.Exported | facts.Unscoped
	d.Set(facts.Static|facts.Implicit, static) // as onload is, or the member of a library's interface
	g.initialize(value, d, nil, facts.Method)
	value.Accept(";")
	d.Finish(*value)
}

// prototypeObject reads an object whose functions are methods of the owner.
func (g *grammar) prototypeObject(object *scan.Cursor, owner scan.Cursor) {
	name, before := owner.Text(), len(g.Declared())
	class := owner.Name()
	object.Expr()
	for _, d := range g.Declared()[before:] {
		if d.Outer != g.Open() {
			d.OwnedBy(d.Outer.Name)
			continue
		}
		d.Owner, d.Flags = class, d.Flags&^facts.Implicit|facts.Exported
		d.OwnedBy(name)
	}
}

// assignToPrototype reads Object.assign(Owner.prototype, { … }), if that is all of
// the statement at c. call is at its parenthesis.
func (g *grammar) assignToPrototype(c *scan.Cursor, call scan.Cursor) bool {
	owner := call.Inside()
	object, end := owner.Find(",").After(), call.After()
	isWhole := end.Done() || end.Is(";") || end.EndsLine()
	if !isWhole || !owner.IsName() || !object.Is("{") || owner.To(object).Source() != owner.Text()+".prototype," {
		return false
	}
	g.Ignore(c.To(call))
	g.prototypeObject(&object, owner)
	object.Value()
	*c = end
	c.Accept(";")
	return true
}
