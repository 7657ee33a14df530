package csharp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func (g *grammar) File(c scan.Cursor) { g.namespaceMembers(c, hasOneNamespace(c)) }

// hasOneNamespace reports whether one namespace holds all of the file's types.
func hasOneNamespace(c scan.Cursor) bool {
	count := 0
	for ; !c.Done(); c.Next() {
		switch {
		case declaresType(c) || c.Is("delegate"):
			return false
		case !c.Is("namespace"):
		case c.Find(";", "{").Is(";"):
			return count == 0
		default:
			c.Until("{")
			if count++; !c.Inside().Find("namespace").Done() {
				return false
			}
		}
	}
	return count == 1
}

// namespaceMembers reads the inside of a file or a namespace. With only, the
// namespace that it holds is the file's package and no symbol.
func (g *grammar) namespaceMembers(c scan.Cursor, only bool) {
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.Is("namespace"):
			g.namespace(c, only)
		case c.Is("extern") && c.After().Is("alias"):
			g.Ignore(c.Statement())
			g.Preamble(*c)
		case c.Is("global") && c.After().Is("using"), c.Is("using") && isDirective(c.After()):
			g.using(c)
		case c.Is("[") && c.Inside().IsAny("assembly", "module") && c.Inside().After().Is(":"):
			g.attributes(c.Group())
		case startsType(*c):
			g.member(c)
		default:
			g.Step(c)
		}
	})
}

func (g *grammar) namespace(c *scan.Cursor, only bool) {
	start := c.Take()
	name := c.Until(";", "{")
	g.Ignore(name)
	var d *scan.Decl
	if only {
		g.Parser.File.Package = name.Source()
	} else if !name.Done() {
		d = g.DeclareAs(facts.Module, start, name.Source(), name.End().Before().Offset())
		d.Flags |= facts.Exported
	}
	switch {
	case c.Accept(";"):
	case d != nil:
		g.namespaceMembers(d.Block(c), false)
	default:
		g.namespaceMembers(c.Group(), false)
	}
	if d != nil {
		d.Finish(*c)
	}
}

// isDirective tells `using A.B;` and `using A = B;` from a using statement.
func isDirective(c scan.Cursor) bool {
	if c.AcceptAny("static", "unsafe") || c.After().Is("=") {
		return true
	}
	for c.IsName() && c.After().IsAny(".", "::") {
		c = c.After().After()
	}
	return c.IsName() && (c.After().Is(";") || c.After().Done() || c.After().Has(scan.NewLine))
}

func (g *grammar) using(c *scan.Cursor) {
	start, imp := *c, facts.Import{Name: facts.All}
	if c.Is("global") {
		imp.Flags = facts.Everywhere
		c.Skip()
	}
	item := c.Statement().After()
	static := item.Accept("static")
	item.Accept("unsafe")
	target := item
	if item.After().Is("=") {
		imp.Name, imp.Alias, target = "", item.Text(), item.After().After()
	}
	path := target
	if path.After().Is("::") {
		path = path.After().After()
	}
	var parts []string
	last := path
	for more := true; more && path.IsName(); more = path.Accept(".") {
		last = path.Take()
		parts = append(parts, last.Text())
	}
	if n := len(parts) - 1; n > 0 && imp.Alias != "" {
		imp.Name, imp.NameAt, parts = parts[n], last.Offset(), parts[:n]
	}
	imp.Path = strings.Join(parts, ".")
	g.Import(imp, item, start.To(*c))
	if static || imp.Alias != "" && !path.Done() { // the types that it names are references
		g.Relate(g.Type(&target), facts.AsImport)
	}
}
