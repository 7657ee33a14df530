package scan

import (
	"slices"
	"sort"

	"code-mcp/lexers/facts"
)

// notRef marks a token that declares or labels, and so refers to nothing.
const notRef = -1

// Ignore notes that no name in the range is a reference. Any other name that
// the grammar passes over still counts as one, so that a gap in a grammar
// makes a reference less certain and does not hide it.
func (p *Parser) Ignore(c Cursor) {
	if p.Deep {
		for i := c.at; i < c.end; i++ {
			p.refOf[i] = notRef
		}
	}
}

// Introduce notes that the name is being declared. It stays a reference only if
// it was already read as one, as in const {a} = b.
func (p *Parser) Introduce(name Cursor) {
	if p.Deep && !name.Done() && p.refOf[name.at] == 0 {
		p.refOf[name.at] = notRef
	}
}

// Skip moves past a name that is no reference, such as a label or a key.
func (c *Cursor) Skip() {
	start := c.Take()
	c.p.Ignore(start.To(*c))
}

// Name moves past a name and returns the reference that it makes.
func (c *Cursor) Name() *facts.Expr { return c.reference(facts.Name, nil) }

// Member moves past a name and returns the reference to that member of x.
func (c *Cursor) Member(x *facts.Expr) *facts.Expr { return c.reference(facts.Member, x) }

// Path moves past a name and the members that follow it, as in a.b.C, and notes
// the last as a use of a type.
func (c *Cursor) Path() *facts.Expr {
	x := c.Name()
	for n := 0; n < longestChain && c.role()&dot != 0 && c.After().IsName(); n++ {
		c.Next()
		x = c.Member(x)
	}
	c.p.Relate(x, facts.AsType)
	return x
}

func (c *Cursor) reference(op facts.Op, receiver *facts.Expr) *facts.Expr {
	p, at := c.p, c.at
	if c.Done() {
		return nil
	}
	x := p.Node(facts.Expr{Op: op, Name: c.Text(), At: c.Offset(), X: receiver})
	c.Next()
	if p.Deep {
		p.refs = append(p.refs, facts.Ref{Name: x.Name, At: x.At, Expr: x})
		p.refOf[at] = int32(len(p.refs))
	}
	return x
}

// Refer adds a reference that is not a token of its own, such as a name in a
// string. x is a Name or a Member.
func (p *Parser) Refer(x *facts.Expr, relation facts.Relation, flags facts.RefFlags) {
	if p.Deep {
		p.detail.Refs = append(p.detail.Refs, facts.Ref{Name: x.Name, At: x.At, Expr: x, Relation: relation, Flags: flags})
	}
}

// Named returns the Name or Member that x is built on: the List of List<T>.
func Named(x *facts.Expr) *facts.Expr {
	for x != nil && (x.Op == facts.Instance || x.Op == facts.Generic) {
		x = x.X
	}
	if x == nil || x.Op != facts.Name && x.Op != facts.Member {
		return nil
	}
	return x
}

// Ref returns the reference that x made, to be changed at once. If there is
// none, changing the result does nothing.
func (p *Parser) Ref(x *facts.Expr) *facts.Ref {
	if x = Named(x); x != nil && p.Deep {
		// It is nearly always the latest.
		if n := len(p.refs); n > 0 && p.refs[n-1].Expr == x {
			return &p.refs[n-1]
		}
		i := sort.Search(len(p.tokens), func(i int) bool { return int(p.tokens[i].End) > x.At })
		if i < len(p.tokens) && p.refOf[i] > 0 {
			return &p.refs[p.refOf[i]-1]
		}
	}
	return &p.noRef
}

// Relate sets how the reference that x made uses its target, and returns x.
func (p *Parser) Relate(x *facts.Expr, relation facts.Relation) *facts.Expr {
	p.Ref(x).Relation = relation
	return x
}

// references returns the references in source order, with one for each name
// that the grammar did not account for.
func (p *Parser) references() []facts.Ref {
	refs := make([]facts.Ref, 0, len(p.refs)+len(p.detail.Refs))
	for c := p.all(); c.at < c.end; c.at++ {
		if n := p.refOf[c.at]; n > 0 {
			refs = append(refs, p.refs[n-1])
		} else if n == 0 && c.IsName() {
			x := p.Node(facts.Expr{Name: c.Text(), At: c.Offset()})
			if c.Before().role()&dot != 0 {
				x.Op = facts.Member
			}
			refs = append(refs, facts.Ref{Name: x.Name, At: x.At, Expr: x})
		}
	}
	if len(p.detail.Refs) > 0 {
		refs = append(refs, p.detail.Refs...)
		slices.SortStableFunc(refs, func(a, b facts.Ref) int { return a.At - b.At })
	}
	line, lines := 0, p.lexer.lines
	for i := range refs {
		for line < len(lines) && int(lines[line]) <= refs[i].At {
			line++
		}
		refs[i].Line = line
	}
	return refs
}
