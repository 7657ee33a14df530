package component

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/javascript"
	"code-mcp/lexers/scan"
)

// A grammar is JavaScript's, with the groups that a markup makes as operands.
type grammar struct {
	*scan.Parser
	javascript.Embedded
	flavour flavour

	stretches  []scan.Cursor // of the template, which is read after the scripts
	first      scan.Cursor   // what opens the first script
	hasScript  bool
	inTemplate bool
	known      map[string]bool // the names at the top level of the scripts
	refs       map[string]bool // those of them that Vue unwraps
}

func (g *grammar) File(c scan.Cursor) {
	g.Embedded.File(c)
	g.inTemplate = true
	g.noteNames()
	if len(g.stretches) == 0 {
		g.scriptOnly()
		return
	}
	first, last := g.stretches[0], g.stretches[len(g.stretches)-1]
	d := g.declareComponent(first)
	g.BeginFunction(first)
	g.options()
	imports := len(g.Parser.File.Imports)
	for _, stretch := range g.stretches {
		g.children(stretch.Inside())
	}
	g.End(last.After())
	d.Finish(last.After())
	for i := imports; i < len(g.Parser.File.Imports); i++ {
		g.Parser.File.Imports[i].Scope = facts.Span{}
	}
}

func (g *grammar) hasDefault() bool {
	return slices.ContainsFunc(g.Parser.File.Exports, func(e facts.Export) bool { return e.Name == facts.Default })
}

func (g *grammar) declareComponent(start scan.Cursor) *scan.Decl {
	d := g.DeclareAs(facts.Function, start, facts.Default, start.Offset())
	d.Flags |= facts.Exported | facts.Unscoped | facts.Implicit
	if d.Summary = "component"; g.hasDefault() {
		d.Name, d.Summary = "template", "template"
		d.Flags &^= facts.Exported
	} else {
		g.Export(facts.Default, d.Expr())
	}
	d.HeadEnd = d.Head + 1
	return d
}

// scriptOnly lets the opening of its script stand for a component with no template.
func (g *grammar) scriptOnly() {
	if g.hasScript && !g.hasDefault() {
		g.declareComponent(g.first).Finish(g.first.After())
	}
}

func (g *grammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	switch t := c.Token(); {
	case t.Kind == scan.Word:
		if x, ok := g.specialName(c); ok {
			return x, true
		}
	case t.Kind != scan.Open || t.Flags&scan.Marked == 0:
	case t.Bracket == scan.Words:
		g.scriptStart(c.Take())
		return nil, true
	case t.Bracket == scan.Markup && g.inTemplate:
		g.element(c.Group())
		return nil, true
	case t.Bracket == scan.Markup:
		g.stretches = append(g.stretches, c.Take())
		return nil, true
	}
	return g.Embedded.Operand(c)
}

// scriptStart sends new imports to the script that the template sees.
func (g *grammar) scriptStart(opener scan.Cursor) {
	if !g.hasScript {
		g.first = opener
	}
	if !g.hasScript || strings.Contains(opener.Text(), " setup") || strings.Contains(g.first.Text(), "module") && g.flavour == svelte {
		g.Preamble(opener.After())
	}
	g.hasScript = true
}

// specialName reads a name that does not stand for what it is declared as: a
// Svelte $store, Astro.props, or a ref in a Vue template.
func (g *grammar) specialName(c *scan.Cursor) (*facts.Expr, bool) {
	const runes = "$ $state $derived $effect $props $bindable $inspect $host"
	switch name := c.Text(); {
	case !g.Deep:
	case g.flavour == svelte && name[0] == '$' && !scan.Among(name, runes) && !strings.HasPrefix(name, "$$") && !c.After().Is("=>"):
		g.Refer(&facts.Expr{Name: name[1:], At: c.Offset() + 1}, facts.AsValue, 0)
		c.Skip()
		return nil, true
	case g.flavour == astro && name == "Astro" && c.After().Is(".") && c.After().After().Is("props"):
		props := &facts.Expr{Name: "Props", At: c.Offset()}
		c.Skip()
		c.Next()
		c.Skip()
		return facts.Wrap(facts.Instance, props), true
	case g.refs[name] && (c.After().IsAny(".", "?.", "[") || c.Before().IsAny("in", "of")):
		return facts.Wrap(facts.Index, c.Name()), true
	}
	return nil, false
}

// element reads the inside of one.
func (g *grammar) element(c scan.Cursor) {
	if g.flavour == vue && g.loop(c) {
		return
	}
	g.children(c)
}

// children reads tags, holes and elements. A directive or a block may open a
// scope, which ends with them at the latest.
func (g *grammar) children(c scan.Cursor) {
	scopes := 0
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.IsWord():
			g.tag(c)
		case c.Token().Bracket == scan.Markup:
			g.element(c.Group())
		case c.Kind() != scan.Open:
		case c.Text() == "":
			g.guess(c.Group())
		case g.flavour == vue:
			scopes += g.vueHole(c.Take())
		case g.flavour == svelte:
			scopes += g.svelteHole(c.Take(), scopes)
		default:
			c.Group().Value()
		}
	})
	for ; scopes > 0; scopes-- {
		g.End(c.End())
	}
}

// tag reads the name of a component, which counts as called.
func (g *grammar) tag(c *scan.Cursor) {
	name, at := c.Text(), c.Offset()
	var flags facts.RefFlags
	if c.Has(scan.Marked) {
		flags = facts.Echo
	}
	if c.Skip(); strings.Contains(name, "-") {
		name, flags = javascript.ComponentName(name), flags|facts.Quoted
	}
	parts := strings.SplitN(name, ".", scan.MaxDepth)
	if g.flavour == vue && len(parts) == 1 {
		g.importGlobal(name, at)
	}
	var x *facts.Expr
	for i, part := range parts {
		relation := facts.AsValue
		if x = (&facts.Expr{Name: part, At: at, X: x}); i > 0 {
			x.Op = facts.Member
		}
		if i == len(parts)-1 {
			relation = facts.AsCall
		}
		g.Refer(x, relation, flags)
		at = min(at+len(part)+1, len(g.Src))
	}
}

// guess makes a possible reference of each word in a template that is not read.
func (g *grammar) guess(c scan.Cursor) {
	for ; !c.Done(); c.Skip() {
		if g.known[c.Text()] {
			g.Refer(&facts.Expr{Name: c.Text(), At: c.Offset()}, facts.AsValue, facts.Uncertain)
		}
	}
}

// quoted notes a variable whose name is at an offset, but is no token there.
func (g *grammar) quoted(name string, at int) {
	g.Refer(&facts.Expr{Name: name, At: at}, facts.AsValue, facts.Quoted)
}

// implied notes the variable that an attribute stands for by having its name.
// Renaming that word would rename the attribute, so the reference stands at the
// attribute's end, where a rename finds no name and reports the place.
func (g *grammar) implied(name string, attribute scan.Cursor) {
	g.quoted(name, attribute.Inside().End().Passed())
}

func (g *grammar) noteNames() {
	g.known, g.refs = map[string]bool{}, map[string]bool{}
	for _, imp := range g.Parser.File.Imports {
		g.known[imp.Alias] = true
	}
	for _, d := range g.Declared() {
		g.known[d.ShortName()] = true
		d.Set(facts.Implicit, d.Name == "Props" && g.flavour == astro || g.flavour == svelte && strings.HasPrefix(d.Name, "$$"))
		if g.flavour == vue && d.Outer == nil && d.Kind.IsValueOrMacro() && d.NameAt < d.End {
			g.refs[d.Name] = holdsRef(g.Src[d.NameAt:d.End])
		}
	}
}
