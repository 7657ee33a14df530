package scala

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	// extended is the parameter of the extension that is being read, if one is.
	extended *parameter
	// inCode is set where a definition is local, and no member of a class or a file.
	inCode bool
}

func (g *grammar) File(c scan.Cursor) { g.statements(c) }

// statements reads them in the scope that is open, and returns the value of the last.
func (g *grammar) statements(c scan.Cursor) (last *facts.Expr) {
	c.Each(func(c *scan.Cursor) {
		if !c.Is(";") {
			last = g.statement(extent(c))
		}
	})
	return last
}

// extent moves past one statement and returns it.
func extent(c *scan.Cursor) scan.Cursor {
	start := *c
	indent, separator := c.Indent(), ";"
	if c.Is("case") && !c.After().IsAny("class", "object") {
		separator = "case"
	}
	isHeading := c.Is("@") // only annotations have been passed
	for last := c.Take(); !c.Done(); last = c.Take() {
		if !c.Has(scan.NewLine) {
			endsHere := c.Is(separator) && c.Indent() <= indent
			if endsHere {
				break
			}
			isHeading = isHeading && !isDefining(*c)
			continue
		}
		depth := c.Indent()
		if depth == indent && isEndMarker(*c) {
			c.Line()
			break
		}
		isSibling := !start.Has(scan.NewLine) && isDefining(skipLead(*c)) && !opensRegion(last)
		isOutdented := depth <= indent && !continues(last, *c)
		if ends := isSibling || isOutdented; ends && !isHeading {
			break
		}
		isHeading = isHeading && c.Is("@")
	}
	return start.To(*c)
}

func opensRegion(last scan.Cursor) bool { return last.IsAny("=", "=>", ":", "with") }

// continues reports whether a line that is not indented still belongs to the one before.
func continues(last, next scan.Cursor) bool {
	isDangling := last.IsAny("=", ".", ",", "extends", "with", "&&", "||", "+", "++", "yield", "else") && !isDefining(skipLead(next))
	isFirstCase := next.Is("case") && last.IsAny("match", "catch")
	opensBody := next.Is("{") && last.Kind() != scan.Open
	return isDangling || isFirstCase || opensBody || next.IsAny("else", "catch", "finally", "yield", "then", "extends", "with", "derives", ".", "=", ":")
}

func isEndMarker(c scan.Cursor) bool {
	name := c.After()
	after := name.After()
	endsLine := after.Done() || after.Has(scan.NewLine)
	return c.Is("end") && !name.Done() && !name.Has(scan.NewLine) && name.Kind() != scan.Open && endsLine
}

func (g *grammar) statement(c scan.Cursor) *facts.Expr {
	defer g.Nest(c)()
	switch keyword := skipLead(c); {
	case c.Is("package") && !c.After().Is("object"):
		g.packageClause(c)
	case c.IsAny("import", "export"):
		g.imports(c)
	case isDefining(keyword):
		g.definition(c)
	case c.Is("extension") && c.After().IsAny("(", "["):
		g.extension(c)
	case keyword.Is("case") && !g.inCode && g.Open() != nil && g.Open().Kind == facts.Enum:
		g.enumCases(c)
	case c.Is("case"):
		g.branch(c)
	default:
		return g.code(c)
	}
	return nil
}

func (g *grammar) packageClause(c scan.Cursor) {
	start := c.Take()
	name := c.Until("{", ":")
	g.Ignore(name)
	written := strings.ReplaceAll(name.Source(), "`", "")
	if c.Done() {
		g.Parser.File.Package = strings.TrimPrefix(g.Parser.File.Package+"."+written, ".")
		g.Preamble(c)
		return
	}
	d := g.DeclareAs(facts.Module, start, written, name.Offset())
	g.body(d, c)
	d.Finish(c.End())
}

// imports reads `import a.b.{C, D => E, _}, f.G`. An export is an import to its own file.
func (g *grammar) imports(statement scan.Cursor) {
	const longest = 50
	for clause := range statement.After().Split(",") {
		whole := clause
		var path []string
		var owner *facts.Expr
		var parts []scan.Cursor
		for clause.After().Is(".") && len(parts) < longest {
			if !clause.Is("_root_") {
				path, parts = append(path, strings.Trim(clause.Text(), "`")), append(parts, clause)
			}
			clause = clause.After().After()
		}
		if !clause.Is("{") {
			g.selector(path, clause, whole, statement)
		}
		for item := range clause.Inside().Split(",") {
			g.selector(path, item, item, statement)
		}
		for _, part := range parts { // by custom, only a class or an object has a capital
			switch {
			case !scan.IsCapitalised(part.Text()) && owner == nil:
				owner = &facts.Expr{Name: part.Text(), At: part.Offset()}
			case !scan.IsCapitalised(part.Text()):
				owner = &facts.Expr{Op: facts.Member, X: owner, Name: part.Text(), At: part.Offset()}
			case owner == nil:
				owner = g.Relate(part.Name(), facts.AsImport)
			default:
				owner = g.Relate(part.Member(owner), facts.AsImport)
			}
		}
	}
}

func (g *grammar) selector(path []string, name, item, statement scan.Cursor) {
	imp := facts.Import{Path: strings.Join(path, "."), Name: name.Text(), Alias: name.Text(), NameAt: name.Offset()}
	switch {
	case name.IsAny("_", "*", "given"):
		imp.Name, imp.Alias, imp.NameAt = facts.All, "", 0
	case name.Done():
		return
	case name.After().IsAny("=>", "as"):
		imp.Alias = name.After().After().Text()
	}
	if path == nil {
		imp.Path, imp.Name = imp.Name, ""
	}
	g.Import(imp, item, statement)
}

// code reads expressions, and the statements on the lines among them.
func (g *grammar) code(c scan.Cursor) (value *facts.Expr) {
	if !g.Deep && !declaresAny(c) {
		return nil
	}
	defer g.within(true)()
	g.Begin(c)
	first := c
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.IsAny("else", "catch", "finally"): // what the branch before declared ends here
			g.End(*c)
			g.Begin(c.Take())
		case c.Has(scan.NewLine) && !c.Same(first) && !c.IsAny(".", "yield", "then", "do"),
			!c.Same(first) && c.Is("case"), !c.Same(first) && isDefining(*c):
			g.statement(extent(c))
			value = nil
		case isEndMarker(*c):
			g.Ignore(c.Line())
		case c.Is(":") && !c.After().Has(scan.NewLine):
			c.Next()
			value = g.typ(c.Line())
		case c.Same(first):
			value = c.Expr()
		default:
			c.Expr()
			value = nil
		}
	})
	g.End(c.End())
	return value
}

// declaresAny reports whether code may hold a symbol or an import.
func declaresAny(c scan.Cursor) (found bool) {
	c.Tokens(func(c scan.Cursor) {
		if c.IsWord() && c.IsAny("def", "class", "object", "trait", "enum", "type", "import", "export", "package", "given", "new") {
			found = true
		}
	})
	return found
}

// branch reads `case pattern if guard => statements`.
func (g *grammar) branch(c scan.Cursor) {
	defer g.within(true)()
	g.Begin(c.Take())
	pattern := c.Until("=>", "if", "<-")
	g.pattern(pattern, nil, c)
	c.Until("=>").Value()
	c.Next()
	g.statements(c)
	g.End(c.End())
}

func isLower(c scan.Cursor) bool { return !scan.IsCapitalised(c.Text()) && c.Text()[0] != '`' }

// pattern declares the variables of one, which is matched against value. They are
// visible from end on.
func (g *grammar) pattern(c scan.Cursor, value *facts.Expr, end scan.Cursor) {
	if !c.After().Done() {
		value = nil
	}
	isAlone := c.After().Done() || c.After().Is(":")
	c.Each(func(c *scan.Cursor) {
		isDeclared := isAlone && c.Before().IsAny("val", "var")
		canBind := isDeclared || isLower(*c)
		isVariable := canBind && c.IsName() && !c.After().IsAny(".", "(")
		switch {
		case c.Kind() == scan.Open:
			g.pattern(c.Group(), nil, end)
		case isVariable && c.After().Is(":"):
			name := c.Take()
			c.Next()
			g.Local(name, g.typ(c.Until(",", "|")), end)
		case isVariable:
			g.Local(c.Take(), value, end)
		case c.Accept(":"):
			g.typ(c.Until(",", "|"))
		case c.IsName():
			g.Relate(c.Path(), facts.AsValue)
		}
	})
}
