package swift

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// properties reads a `let` or `var` of a file or a type. All the names that it
// declares share its span.
func (g *grammar) properties(c *scan.Cursor, l lead) {
	isLet := c.Take().Is("let")
	var declared []*scan.Decl
	for more := true; more; more = c.Accept(",") {
		switch {
		case c.IsName():
			declared = append(declared, g.property(c, l, isLet))
		case c.Is("("):
			declared = append(declared, g.tupleProperties(c, l, isLet)...)
		case c.Accept("_"):
			g.written(c)
			g.assigned(c, nil)
		}
	}
	c.Accept(";")
	var next *facts.Expr
	for _, d := range slices.Backward(declared) {
		if d.Type == nil { // var a, b: Int
			d.Type = next
		}
		next = d.Type
		d.Finish(*c)
	}
}

func (g *grammar) declareProperty(c *scan.Cursor, l lead, isLet bool) *scan.Decl {
	kind := facts.Field
	switch isTop := g.Open() == nil; {
	case isLet && (isTop || l.modifiers.Has("static")):
		kind = facts.Constant
	case isTop:
		kind = facts.Variable
	}
	return g.declare(kind, l, c)
}

func (g *grammar) property(c *scan.Cursor, l lead, isLet bool) *scan.Decl {
	d := g.declareProperty(c, l, isLet)
	d.Type = g.written(c)
	d.EndHead(*c)
	isOptional, isWrapped := c.Before().IsAny("?", "!"), slices.ContainsFunc(l.attributes, scan.IsCapitalised)
	if isWrapped {
		if g.wrapped == nil {
			g.wrapped = map[string]bool{}
		}
		g.wrapped[d.ShortName()] = true
	}
	outer, hasValue, isStored := g.result, c.Is("="), true
	g.BeginFunction(*c)
	if value := g.assigned(c, d.Type); d.Type == nil && hasValue {
		d.Type = g.Infer(value)
	} else if d.Type == nil && isWrapped {
		d.Type = g.Infer(l.supplied)
	}
	if g.result = d.Type; c.Is("{") {
		isStored = isObserver(*c)
		g.accessors(d.Block(c), d.Type)
	}
	g.result = outer
	g.End(*c)
	d.Finish(*c)
	if owner := d.Outer; owner != nil && isStored && !d.Has(facts.Static) {
		d.Set(facts.Implicit, hasBase(owner, "Codable", "Encodable", "Decodable"))
		if owner.Kind == facts.Struct && (!isLet || !hasValue) {
			owner.Params = append(owner.Params, facts.Param{Name: d.ShortName(), Type: d.Expr(), Optional: hasValue || isWrapped || isOptional && !isLet})
		}
	}
	return d
}

// tupleProperties reads `(a, b) = value`.
func (g *grammar) tupleProperties(c *scan.Cursor, l lead, isLet bool) []*scan.Decl {
	var declared []*scan.Decl
	names := c.Group()
	written := g.written(c)
	value, n := g.assigned(c, written), 0
	if written != nil {
		value = written
	}
	for item := range names.Split(",") {
		if item.IsName() {
			d := g.declareProperty(&item, l, isLet)
			d.Type = g.Infer(facts.Part(facts.Nth, value, n))
			d.Finish(*c)
			declared = append(declared, d)
		}
		n++
	}
	return declared
}

// variables reads a `let` or `var` inside a function.
func (g *grammar) variables(c *scan.Cursor) {
	c.Next()
	for more := true; more && (c.IsWord() || c.Is("(")); more = c.Accept(",") {
		names := c.Take().To(*c)
		value := g.written(c)
		if given := g.assigned(c, value); value == nil {
			value = given
		}
		if !c.Is("{") {
			g.bind(names, value, *c)
			continue
		}
		outer := g.result
		g.result = value
		g.accessors(c.Group(), value)
		g.result = outer
		g.Hoist(names, value) // like a function, it may be used above
	}
}

// written reads `: Type`, if that is at c.
func (g *grammar) written(c *scan.Cursor) *facts.Expr {
	if !c.Accept(":") {
		return nil
	}
	return g.typ(c)
}

// assigned reads `= value`, if that is at c.
func (g *grammar) assigned(c *scan.Cursor, expected *facts.Expr) *facts.Expr {
	if !c.Accept("=") {
		return nil
	}
	return g.initializer(takeValue(c), expected)
}

// initializer reads all of c as a value like expected, unless nothing in it is wanted.
func (g *grammar) initializer(c scan.Cursor, expected *facts.Expr) *facts.Expr {
	if !g.matters(c) {
		return nil
	}
	value := c.ExprAs(expected)
	c.Value()
	return value
}

func isObserver(c scan.Cursor) bool {
	if !c.Is("{") {
		return false
	}
	accessor := accessorAt(c.Inside())
	return accessor == "willSet" || accessor == "didSet"
}

// takeValue moves past one expression without reading it, and returns it.
func takeValue(c *scan.Cursor) scan.Cursor {
	start, inHead := *c, false // of an `if` or `switch`, where a comma ends nothing
	for !c.Done() && !c.Is(";") && (inHead || !c.Is(",")) && !isObserver(*c) {
		last := *c
		inHead = last.IsAny("if", "switch") && !last.Before().Is(".") || inHead && !last.Is("{")
		if !isAttached(*c, "<") {
			c.Next()
		} else if _, ok := c.Generics(); !ok {
			c.Next()
		}
		if c.Has(scan.NewLine) && !inHead && !joinsLines(last, *c) {
			break
		}
	}
	return start.To(*c)
}

// joinsLines reports whether an expression goes on from last to the line that
// next begins. An operator is infix when it has space on both sides.
func joinsLines(last, next scan.Cursor) bool {
	switch {
	case last.Kind() == scan.Punct && (last.Has(scan.Spaced) || last.IsAny(".", "=", "&&", "||", "+", ":")):
		return true
	case last.IsAny("try", "await", "as", "is", "else") && last.Has(scan.Spaced), last.Kind() == scan.Punct && last.Before().IsAny("try", "as"):
		return true
	case next.Kind() == scan.Punct:
		return !next.IsAny("@", "#", "!", "-", "&", `\`) || next.After().Has(scan.Spaced)
	}
	return next.IsAny("{", "as", "is", "else") || last.Is("{") && isLabelledClosure(next)
}

func isLabelledClosure(c scan.Cursor) bool {
	return (c.IsName() || c.IsWord() && !c.Is("default")) && c.After().Is(":") && c.After().After().Is("{")
}
