package elixir

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func isModule(c scan.Cursor) bool {
	isAlias := c.IsWord() && scan.IsCapitalised(c.Text())
	return isAlias || c.Is("__MODULE__")
}

// modulePath moves past A.B.C and returns it.
func modulePath(c *scan.Cursor) string {
	const longest = 50
	start := *c
	for n := 0; n < longest && isModule(*c); n++ {
		if c.Next(); !c.Is(".") || !isModule(c.After()) {
			break
		}
		c.Next()
	}
	return start.To(*c).Source()
}

// expand returns the full name of a module. Only an alias shortens one.
func (g *grammar) expand(written string) string {
	first, _, _ := strings.Cut(written, ".")
	if first == "__MODULE__" {
		return g.module + written[len(first):]
	}
	if full, ok := g.aliases[first]; ok && len(full) < 1000 {
		return full + written[len(first):]
	}
	return written
}

// absolute returns the expression of a module by its full name.
func absolute(full string, at int) *facts.Expr {
	x := &facts.Expr{Op: facts.Root}
	for part := range strings.FieldsFuncSeq(full, func(r rune) bool { return r == '.' }) {
		x = &facts.Expr{Op: facts.Member, X: x, Name: part, At: at}
	}
	return x
}

// refer moves past the module at c, whose name may go on from another's, and
// returns it. Only its last part is a reference: A.B does not use A.
func (g *grammar) refer(c *scan.Cursor, within string, relation facts.Relation) (x *facts.Expr, full string) {
	written := modulePath(c)
	if full = within + "." + written; within == "" {
		full = g.expand(written)
	}
	last := c.Before()
	if x = absolute(full, last.Offset()); !last.Is("__MODULE__") && x.Op == facts.Member {
		flags := facts.Aliased
		if last.Is(x.Name) {
			flags = 0
		}
		g.Refer(x, relation, flags)
	}
	return x, full
}

// directive reads an alias, an import, a require or a use.
func (g *grammar) directive(line scan.Cursor) {
	rest := line.After()
	ahead := rest
	if within := g.expand(modulePath(&ahead)); ahead.Is(".") && ahead.After().Is("{") {
		for item := range ahead.After().Inside().Split(",") {
			g.take(line, item, within)
		}
		return
	}
	g.take(line, rest, "")
}

func (g *grammar) take(line, item scan.Cursor, within string) {
	rest := item
	if !isModule(rest) {
		return
	}
	x, full := g.refer(&rest, within, facts.AsImport)
	imp := facts.Import{Path: full}
	if line.Is("import") {
		imp.Name = facts.All
	}
	g.Import(imp, item, line)
	switch as := rest.Find("as:").After(); {
	case as.IsWord():
		g.aliases[as.Text()] = full
	case line.Is("alias"):
		g.aliases[x.Name] = full
	case line.Is("import"):
		for name := range rest.Find("[").Inside().Split(",") { // only: [name: 1]
			if text, ok := strings.CutSuffix(name.Text(), ":"); ok {
				g.Refer(&facts.Expr{Op: facts.Member, X: x, Name: text, At: name.Offset()}, facts.AsImport, 0)
			}
		}
	default:
		g.code(rest)
	}
}

// code reads the calls and the modules in a range. A name that is not called is a variable.
func (g *grammar) code(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.Opens(scan.Words):
			g.statements(c.Group())
		case c.Kind() == scan.Open:
			g.code(c.Group())
		case c.Kind() == scan.String:
			g.literal(c.Take().To(*c))
		case !g.Deep:
		case isModule(*c):
			if module, _ := g.refer(c, "", facts.AsValue); c.Is(".") && c.After().IsName() {
				c.Next()
				g.Relate(c.Member(module), facts.AsCall)
			}
		case !c.IsName():
		case c.Before().Is("@"):
			c.Name()
		case c.Before().Is(".") && c.After().IsAny("(", "/") && c.Before().Before().Kind() != scan.String:
			g.Relate(c.Member(nil), facts.AsCall)
		case !c.Before().Is(".") && isCalled(*c):
			g.Relate(c.Name(), facts.AsCall)
		}
	})
}

// literal reads a string's interpolations. An atom may name a function, as a plug's does.
func (g *grammar) literal(c scan.Cursor) {
	if name, isAtom := strings.CutPrefix(c.Text(), ":"); isAtom {
		g.Refer(&facts.Expr{Name: name, At: c.Offset() + 1}, facts.AsCall, facts.Uncertain|facts.Quoted)
	}
	end := 0
	for hole := range c.Groups(scan.Hole) {
		if hole.Offset() >= end {
			end = hole.Span().End
			g.code(hole.Inside())
		}
	}
}

// isCalled reports whether the name at c is given arguments, piped into or captured.
func isCalled(c scan.Cursor) bool {
	next := c.After()
	isCaptured := c.Before().Is("&") && next.Is("/")
	switch {
	case next.Is("(") && !next.Has(scan.Spaced), c.Before().Is("|>"), isCaptured:
		return true
	case next.Has(scan.NewLine) || !next.Has(scan.Spaced):
		return false
	case next.Is("do"):
		return c.Has(scan.NewLine) // and not `case value do`
	}
	isKey := next.Kind() == scan.Punct && scan.IsLetter(next.Text()[0])
	return next.IsName() || isKey || next.Kind() == scan.String || next.Kind() == scan.Number || next.Kind() == scan.Open || next.IsAny("%", "@", "&")
}
