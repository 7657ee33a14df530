package javascript

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A naming gives the function or class at one token the name of the variable or
// property that holds it.
type naming struct {
	at   int
	decl *scan.Decl
	// written is the function's type, as far as the variable or a wrapper says it.
	written *facts.Expr
}

// takeName returns the symbol that the function or class at c is the value of.
func (g *grammar) takeName(c scan.Cursor) *scan.Decl {
	if g.naming.at != c.Offset() {
		return nil
	}
	d := g.naming.decl
	g.naming = naming{}
	return d
}

// definition returns the function or class that the value at c is, looking
// through parentheses and through wrappers such as memo(…).
func (g *grammar) definition(c scan.Cursor, name string) (scan.Cursor, bool) {
	const layers = 4
	for range layers {
		if c.Is("class") || g.isFunction(c) {
			return c, !c.Is("function") || !isCalled(c)
		}
		wrapper := ""
		for c.IsName() {
			if wrapper = c.Take().Text(); !c.Accept(".") {
				break
			}
		}
		c.Generics()
		if !c.Is("(") || c.After().IsAny("(", ".") || wrapper != "" && !wraps(wrapper, name) {
			break
		}
		c = c.Inside()
	}
	return c, false
}

// isCalled reports whether the function expression at c is called on the spot.
func isCalled(c scan.Cursor) bool { return c.Find("{").After().IsAny("(", ".") }

// wraps reports whether wrapper(function) is still a function, when it goes by name.
func wraps(wrapper, name string) bool {
	const known = "memo forwardRef useCallback useEvent useEffectEvent observer debounce throttle memoize once cache"
	isComponent := scan.IsCapitalised(name) && name != strings.ToUpper(name)
	return scan.Among(wrapper, known) || isComponent && (strings.HasPrefix(wrapper, "with") ||
		strings.Contains(wrapper, "omponent") || strings.HasSuffix(wrapper, "Ref") || strings.HasSuffix(wrapper, "emo"))
}

// initialize reads the value of d, which becomes a symbol of the given kind if
// that is a function, or a class if it is one.
func (g *grammar) initialize(c *scan.Cursor, d *scan.Decl, written *facts.Expr, callable facts.Kind) {
	at, defines := g.definition(*c, d.ShortName())
	if defines {
		if d.Kind = callable; at.Is("class") {
			d.Kind = facts.Class
		}
		g.naming = naming{at.Offset(), d, g.functionType(*c, written)}
	} else if c.Is("{") {
		head := d.HeadEnd
		inside := *c
		if d.Block(&inside); d.Kind != facts.Field {
			d.HeadEnd = head
		}
	}
	value := c.ExprAs(written)
	if defines {
		return
	}
	if d.Type = written; written == nil {
		d.Type = g.Infer(value)
	}
}

// variables reads a const, let or var statement.
func (g *grammar) variables(c *scan.Cursor, l lead) {
	keyword := *c
	c.Skip()
	var groups [][]*scan.Decl
	imports := len(g.Parser.File.Imports)
	for more := true; more; more = c.Accept(",") {
		groups = append(groups, g.declarator(c, keyword, l))
	}
	c.Accept(";")
	for i := imports; i < len(g.Parser.File.Imports); i++ {
		if imp := &g.Parser.File.Imports[i]; imp.Alias != "" && imp.Statement == imp.Item {
			imp.Statement = l.start.To(*c).Span()
		}
	}
	for _, group := range groups {
		for _, d := range group {
			d.Set(facts.Exported, l.exported)
			d.Set(facts.Listed, len(groups) > 1)
			// Something else provides what is only declared.
			d.Set(facts.Implicit, g.ambient || !l.head.To(keyword).Find("declare").Done())
			if len(groups) == 1 { // it has the statement to itself
				d.Decorators, d.End = l.start.Offset(), c.Passed()
				d.BeginHead(l.head)
			}
		}
	}
}

// declarator reads `target: type = value` and returns the symbols that it declares.
func (g *grammar) declarator(c *scan.Cursor, keyword scan.Cursor, l lead) []*scan.Decl {
	target := c.Take()
	c.Accept("!")
	written := g.annotation(c)
	switch {
	case written == nil:
		written = g.docType(l.start, "@type", "")
	case written == anything && keyword.Is("const") && g.local() && c.Is("="):
		written = nil // it holds its value for good
	}
	head := *c
	assigned := c.Accept("=")
	if assigned && g.requireDeclarator(c, target) {
		return nil
	}
	kind, hoist := facts.Variable, g.Hoist
	if keyword.Is("const") {
		kind = facts.Constant
	} else if keyword.Is("var") {
		hoist = g.HoistToFunction
	}
	if target.IsName() && (!g.local() || assigned && g.namesCode(*c, target.Text())) {
		return g.namedValue(c, kind, target, head, written, hoist)
	}

	value := written
	if assigned {
		if inferred := c.ExprAs(written); written == nil {
			value = inferred
		}
	}
	if g.local() {
		g.pattern(&target, value, hoist)
		return nil
	}
	var decls []*scan.Decl
	start := target
	g.pattern(&target, value, func(name scan.Cursor, value *facts.Expr) {
		d := g.DeclareAs(kind, start, name.Text(), name.Offset())
		g.Introduce(name)
		d.Type = g.Infer(value)
		d.EndHead(head)
		d.Finish(*c)
		decls = append(decls, d)
	})
	return decls
}

// namesCode reports whether a local variable with the value at c may be a symbol.
func (g *grammar) namesCode(c scan.Cursor, name string) bool {
	_, defines := g.definition(c, name)
	return defines || c.Is("{")
}

func (g *grammar) namedValue(c *scan.Cursor, kind facts.Kind, name, head scan.Cursor, written *facts.Expr, hoist func(scan.Cursor, *facts.Expr)) []*scan.Decl {
	d := g.Declare(kind, name, name)
	d.Set(facts.Nested, g.local())
	d.EndHead(head)
	if d.Type = written; !head.Same(*c) {
		g.initialize(c, d, written, facts.Function)
	}
	d.Finish(*c)
	switch {
	case !g.local():
	case d.Kind == kind && g.Last() == d: // an object without functions
		d.Drop()
		hoist(name, d.Type)
		return nil
	default:
		hoist(name, d.Expr())
	}
	return []*scan.Decl{d}
}

// pattern reads a name, or a pattern that takes value apart, and calls bind for
// each name.
func (g *grammar) pattern(c *scan.Cursor, value *facts.Expr, bind func(scan.Cursor, *facts.Expr)) {
	switch {
	case c.Is("{"):
		g.objectPattern(c.Group(), value, bind)
	case c.Is("["):
		for i, inside := 0, c.Group(); !inside.Done(); i++ {
			if inside.Accept("...") {
				g.pattern(&inside, value, bind)
			} else if !inside.Is(",") {
				g.pattern(&inside, facts.Part(facts.Nth, value, i), bind)
			}
			endElement(&inside, facts.Part(facts.Nth, value, i))
		}
	case c.IsName():
		bind(c.Take(), value)
	}
}

func (g *grammar) objectPattern(c scan.Cursor, value *facts.Expr, bind func(scan.Cursor, *facts.Expr)) {
	for !c.Done() {
		key := c
		var member *facts.Expr
		switch {
		case c.Accept("..."):
			g.pattern(&c, value, bind)
		case !c.IsWord():
			if name, quoted := key.Unquote(); quoted && name != "" {
				member = &facts.Expr{Op: facts.Member, Name: name, At: key.Offset() + 1, X: value}
				g.Refer(member, facts.AsValue, facts.Quoted|facts.Uncertain)
			} else {
				g.Flow(facts.Picked, key.Offset(), value, nil)
			}
			c.Take().Inside().Value()
			c.Accept(":")
			g.pattern(&c, member, bind)
		case c.After().Is(":"):
			member = c.Member(value)
			c.Next()
			g.pattern(&c, member, bind)
		default:
			member = c.Member(value)
			g.Ref(member).Flags |= facts.Destructured
			bind(key, member)
		}
		endElement(&c, member)
	}
}

// endElement moves past an element's default value and its comma.
func endElement(c *scan.Cursor, element *facts.Expr) {
	if c.Accept("=") {
		c.ExprAs(element)
	}
	c.Until(",").Value()
	c.Next()
}

// assignment reads a statement that declares by assigning: to exports, to a
// prototype, to a property of a function, or to `this` in a constructor.
func (g *grammar) assignment(c *scan.Cursor) bool {
	const longest = 4
	var parts [longest]scan.Cursor
	n, rest := 0, *c
	for ; n < longest && rest.IsWord(); n++ {
		if parts[n] = rest.Take(); !rest.Accept(".") {
			n++
			break
		}
	}
	if n == 2 && c.Is("Object") && parts[1].Is("assign") && !g.local() {
		return g.assignToPrototype(c, rest)
	}
	if n == 0 || !rest.Is("=") {
		return false
	}
	path, name, value := parts[:n-1], parts[n-1], rest.After()
	switch owner := c.To(name).Source(); {
	case owner == "module." && name.Is("exports"), owner == "" && name.Is("exports") && value.Is("module"):
		g.Ignore(c.To(value))
		g.exportValue(&value, lead{start: *c, head: *c}, facts.Whole, name)
	case owner == "module.exports.", owner == "exports.":
		g.Ignore(c.To(value))
		g.exportValue(&value, lead{start: *c, head: *c}, name.Text(), name)
	case owner == "this.":
		if !g.thisField(&value, *c, name) {
			return false
		}
	case !g.local() && len(path) == 1 && c.IsName() && name.Is("prototype") && value.Is("{"):
		g.prototypeObject(&value, *c)
		value.Accept(";")
	case g.local() || len(path) == 0 || !c.IsName() || len(path) > 1 && !path[len(path)-1].Is("prototype"):
		return false
	default:
		if _, defines := g.definition(value, name.Text()); !defines {
			return false
		}
		g.property(&value, *c, name, len(path) == 1)
	}
	*c = value
	return true
}
