package javascript

import (
	"slices"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	t := c.Token()
	if t.Bracket == scan.Markup {
		g.element(c.Group())
		return nil, true
	}
	g.noteMapping(*c)
	if expected := g.asserted(*c); expected != nil {
		c.Expect(expected)
	}
	switch c.Text() {
	case "exports", "module":
		if module, ok := g.ownExports(c); ok {
			return module, true
		}
	case "{":
		return g.object(c.Expected(), c.Group()), true
	case "[":
		isLastBranch := c.Before().Is(":") && c.Around().Is("(")
		if c.Inside().Done() && (isLastBranch || c.Before().IsAny("||", "??", "?")) { // it adds nothing to the other choice
			c.Next()
			return facts.BuiltinType(facts.List, scan.Null), true
		}
	case "yield":
		if next := c.After(); !next.Has(scan.NewLine) {
			wanted := g.result
			if c.Next(); !c.Accept("*") {
				wanted = facts.Wrap(facts.Each, wanted)
			}
			c.ExprAs(orAnything(wanted))
			return nil, true
		}
	case "class":
		return g.classExpression(c), true
	case "require", "import":
		if c.After().Is(".") && c.Is("import") { // import.meta
			c.Next()
			c.Next()
			c.Skip()
			return facts.BuiltinType("ImportMeta"), true
		}
		if module, ok := g.loadCall(c, 0); ok {
			if module != nil && c.Is(".") && c.After().Is("then") {
				module = promiseOf(module)
			}
			return module, true
		}
	case "new":
		if c.After().Is(".") { // new.target
			c.Next()
			return nil, true
		}
	case "<":
		if !g.isFunction(*c) {
			return g.cast(c)
		}
	}
	if (t.Kind == scan.Word || c.IsAny("(", "<")) && g.isFunction(*c) {
		return g.functionExpression(c), true
	}
	return nil, false
}

// cast reads <T>value.
func (g *grammar) cast(c *scan.Cursor) (*facts.Expr, bool) {
	inside, ok := c.Generics()
	if !ok {
		return nil, false
	}
	defer g.Nest(*c)()
	value := g.typ(&inside)
	c.Expect(orAnything(value))
	c.Operand()
	return value, true
}

// asserted returns the type that `as` or `satisfies` gives the literal at c, or nil.
// It is filled in when that type is read.
func (g *grammar) asserted(c scan.Cursor) *facts.Expr {
	if !g.Deep || c.Kind() != scan.Open {
		return nil
	}
	keyword := c.After()
	if keyword.Is("as") && saysNothing(keyword.After()) {
		keyword = keyword.After().After()
	}
	if !keyword.IsAny("as", "satisfies") || saysNothing(keyword.After()) || c.Is("(") && !c.Inside().IsAny("{", "[") {
		return nil
	}
	if g.assertions == nil {
		g.assertions = map[int]*facts.Expr{}
	}
	value := &facts.Expr{Op: facts.Instance}
	g.assertions[keyword.Offset()] = value
	return value
}

// saysNothing reports whether the type at c leaves a value what it is: it only silences the compiler.
func saysNothing(c scan.Cursor) bool {
	return c.IsAny("const", "any", "unknown") && !c.After().IsAny("[", "|", "&")
}

func (g *grammar) Suffix(c *scan.Cursor, x *facts.Expr) (*facts.Expr, bool) {
	switch c.Text() {
	case "as", "satisfies":
		at, saysNothing := c.Offset(), saysNothing(c.After())
		keeps, asserted := c.Is("satisfies") || saysNothing, g.assertions[at]
		c.Skip()
		value := g.typ(c)
		if asserted != nil {
			asserted.X = value
		} else if !saysNothing {
			g.Flow(facts.Asserted, at, x, value)
		}
		if keeps {
			return x, true
		}
		return value, true
	case "<":
		ahead := *c
		if _, ok := ahead.Generics(); ok && (ahead.Done() || ahead.IsAny("(", ";", ",") || ahead.Kind() == scan.String || ahead.Has(scan.NewLine)) {
			x = g.typeArguments(c, x)
			*c = ahead
			return x, true
		}
	case "in":
		g.hasKey(c)
		return scan.Scalar, true
	case ".":
		if c.After().Is("prototype") {
			c.Next()
			c.Skip()
			return facts.Wrap(facts.Instance, x), true
		}
	case "(":
		if x != nil && x.Op == facts.Super {
			constructor := &facts.Expr{Op: facts.Member, Name: "constructor", At: x.At, X: x}
			g.Refer(constructor, facts.AsCall, facts.Aliased)
			if g.Deep {
				made := &facts.Expr{Op: facts.Call, X: constructor, N: -1}
				return g.readArguments(c, x, func(_, taken *facts.Expr) *facts.Expr { return facts.Part(facts.Argument, made, taken.N) }), true
			}
		}
		return g.libraryCall(c, x)
	case "[":
		if key, ok := c.Inside().Unquote(); ok && g.Deep && c.Inside().After().Done() && key != "" {
			member := &facts.Expr{Op: facts.Member, Name: key, At: c.Group().Offset() + 1, X: x}
			g.Refer(member, facts.AsValue, facts.Quoted|facts.Uncertain)
			return member, true
		}
		if key := c.Inside(); g.Deep && key.Position() == "" {
			var name *facts.Expr
			if key.IsName() {
				name = nameAt(key)
			}
			g.Flow(facts.Picked, c.Offset(), x, name)
		}
	default:
		if c.Kind() == scan.String && c.Text()[0] == '`' { // a tagged template
			call := g.NewCall(x)
			g.noteHoles(c.To(c.After()), x)
			c.Literal()
			return call, true
		}
	}
	return nil, false
}

// object reads an object literal. Its functions are symbols, and so are the
// objects inside it that hold some.
func (g *grammar) object(expected *facts.Expr, c scan.Cursor) *facts.Expr {
	object := g.Node(facts.Expr{Op: facts.Record})
	if g.Deep {
		expected = byTags(expected, c)
	}
	var parts, entries []*facts.Expr
	for ; !c.Done(); c.Next() {
		if c.Accept("...") {
			parts, entries = append(parts, g.Node(facts.Expr{Op: facts.Record, Args: entries}), c.ExprAs(expected)), nil
		} else if entry := g.entry(&c, object, expected); g.Deep {
			entries = append(entries, g.Node(entry))
			g.Flow(facts.Keyed, entry.At, object, expected)
		}
		c.Until(",").Value()
	}
	if object.Args = entries; parts != nil {
		parts = append(parts, g.Node(*object))
		slices.Reverse(parts) // what is written later wins
		*object = facts.Expr{Op: facts.Both, Args: parts}
	}
	return object
}

func (g *grammar) entry(c *scan.Cursor, object, expected *facts.Expr) facts.Expr {
	start := *c
	flags := modifiers(c)
	key := *c
	name, quoted := key.Unquote()
	if !quoted {
		name = key.Text()
	}
	entryOf := func(value *facts.Expr) facts.Expr {
		return facts.Expr{Op: facts.Entry, Name: name, At: key.Offset(), X: value}
	}
	if expected != nil {
		expected = &facts.Expr{Op: facts.Member, Name: name, X: expected, Args: []*facts.Expr{object}}
	}
	if !c.After().IsAny("(", "<", ":") {
		c.Expect(expected)
		value := c.Operand()
		g.Ref(value).Flags |= facts.Shorthand
		g.alsoKey(key.Offset(), expected, facts.Shorthand)
		return entryOf(value)
	}
	c.Next()
	isMethod := !c.Accept(":")
	if !isMethod && (key.Is("[") || !g.namesCode(*c, name)) {
		g.key(key, expected)
		return entryOf(c.ExprAs(expected))
	}
	d := g.declareKey(facts.Field, start, key)
	d.Flags |= facts.Listed | facts.Unscoped | facts.Implicit | flags&facts.Accessor
	d.Set(facts.Exported, d.Outer != nil && d.Outer.Has(facts.Exported))
	if isMethod {
		d.Kind = facts.Method
		g.function(c, function{decl: d, start: start, expected: expected, this: object})
	} else {
		d.EndHead(key.After())
		g.initialize(c, d, expected, facts.Method)
	}
	if d.Finish(*c); d.Kind == facts.Field && g.Last() == d {
		d.Drop()
		g.key(key, expected)
		return entryOf(d.Type)
	}
	if d.Kind == facts.Field {
		d.Type = g.Infer(d.Type)
	}
	if key.IsWord() {
		g.alsoKey(key.Offset(), expected, 0)
	}
	return entryOf(d.Expr())
}

// alsoKey notes that a variable, a symbol or a string at an offset is also the key
// of the member that is expected there, if one is.
func (g *grammar) alsoKey(at int, expected *facts.Expr, flags facts.RefFlags) {
	if expected != nil && g.Deep {
		g.Refer(&facts.Expr{Op: facts.Member, Form: facts.AsKey, Name: expected.Name, At: at, X: expected.X, Args: expected.Args}, facts.AsValue, flags)
	}
}

// key reads the key of an entry that is no symbol. It names a member of the
// type that is expected there, if one is.
func (g *grammar) key(c scan.Cursor, expected *facts.Expr) {
	switch {
	case c.Is("["):
		c.Inside().Value()
	case expected != nil && c.IsWord():
		key := c.Member(expected.X)
		key.Form, key.Args = facts.AsKey, expected.Args
	case c.Kind() == scan.String:
		g.alsoKey(c.Offset()+1, expected, facts.Quoted)
	default:
		c.Skip()
	}
}
