package cpp

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func isDirective(c scan.Cursor) bool { return opens(c, scan.Hole) }

func skipDirectives(c *scan.Cursor) {
	for isDirective(*c) {
		c.Next()
	}
}

func pastDirectives(c scan.Cursor) scan.Cursor {
	skipDirectives(&c)
	return c
}

// directives reads every directive, wherever it stands: a macro belongs to no
// scope. The rest of the grammar only steps over them.
func (g *grammar) directives(c scan.Cursor) {
	guard := g.includeGuard(c)
	for whole := range c.Groups(scan.Hole) {
		rest := whole.Inside()
		name := rest.Text()
		rest.Skip()
		switch {
		case whole.Offset() < guard:
			g.Ignore(rest)
		case name == "define":
			g.define(whole, rest)
		case rest.Kind() == scan.String && (name == "include" || name == "include_next" || name == "import"):
			g.include(whole, rest.Text())
		case name == "pragma":
			g.Ignore(rest)
		case g.Deep:
			g.Block(rest)
		}
	}
}

// includeGuard notes the guard that begins a header, and returns where it ends.
func (g *grammar) includeGuard(c scan.Cursor) int {
	if g.onlyC || !isDirective(c) {
		return 0
	}
	switch test := c.Group(); {
	case test.Is("pragma") && test.After().Is("once"):
	case test.Accept("ifndef") && isDirective(c):
		define := c.Group()
		if !define.Accept("define") || !define.Accept(test.Text()) || !define.Done() && !define.Is("1") || c.Inside().Is("endif") {
			return 0
		}
	default:
		return 0
	}
	g.header = true
	g.Preamble(c)
	return c.Passed()
}

func (g *grammar) include(whole scan.Cursor, quoted string) {
	if len(quoted) <= len(`""`) {
		return
	}
	imp := facts.Import{Path: quoted[1 : len(quoted)-1]}
	if quoted[0] == '<' {
		imp.Flags = facts.System
	}
	g.Import(imp, whole, whole)
}

func (g *grammar) define(whole, c scan.Cursor) {
	if !c.IsWord() {
		return
	}
	d := g.Declare(facts.Macro, whole, c.Take())
	d.Set(facts.Exported, !g.onlyC)
	params := c.To(c)
	if opens(c, scan.Parens) && !c.Has(scan.Spaced) {
		params = c.Group()
	}
	d.EndHead(c)
	if g.Deep {
		g.BeginFunction(params)
		for param := range params.Split(",") {
			g.Hoist(param, nil)
		}
		g.Block(c)
		g.ignorePasted(c)
		g.End(c.End())
	}
	d.Finish(whole.End())
}

// ignorePasted notes that the pieces of a##b are no names in themselves.
func (g *grammar) ignorePasted(c scan.Cursor) {
	for !c.Done() {
		switch {
		case c.Kind() == scan.Open:
			g.ignorePasted(c.Group())
		case c.After().Is("##") || c.Before().Is("##"):
			c.Skip()
		default:
			c.Next()
		}
	}
}
