package rust

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func isMacroCall(c scan.Cursor) bool {
	for c.Accept(separator); c.IsWord() && c.After().Is(separator); c.Next() {
		c.Next()
	}
	return c.IsName() && c.After().Is("!") && c.After().After().Kind() == scan.Open
}

// macroName notes that the path x names a macro that is called.
func (g *grammar) macroName(x *facts.Expr) {
	if name := scan.Named(x); name != nil {
		name.Form = facts.AsMacro
		g.Relate(name, facts.AsCall)
	}
}

// macroDefinition reads macro_rules! name { … }, or macro name(…) { … }.
func (g *grammar) macroDefinition(c *scan.Cursor, l lead) {
	c.Skip()
	hasRules := c.Accept("!")
	d := g.declare(facts.Macro, l, c)
	if !hasRules && c.Is("(") {
		c.Skip()
		g.macroInput(d.Block(c))
	} else {
		for rules := d.Block(c); !rules.Done(); rules.Next() {
			g.Ignore(rules.Until("=>"))
			rules.Next()
			g.macroInput(rules.Group())
		}
		c.Accept(";")
	}
	g.finish(d, *c)
}

// mute makes what is read declare no symbols: defer g.mute()().
func (g *grammar) mute() func() {
	muted := g.muted
	g.muted = true
	return func() { g.muted = muted }
}

// macroInput reads tokens that are probably code, for their references.
func (g *grammar) macroInput(c scan.Cursor) {
	if !g.Deep || c.Done() {
		return
	}
	defer g.mute()()
	g.Begin(c)
	c.Each(func(c *scan.Cursor) {
		if c.IsName() && c.After().IsAny("=", ":") && !scan.IsCapitalised(c.Text()) { // a named argument or a key
			c.Skip()
		}
		g.statement(c)
	})
	g.End(c.End())
}

// macroCall reads the ! and the arguments that follow the path x, inside code.
func (g *grammar) macroCall(c *scan.Cursor, x *facts.Expr) *facts.Expr {
	name := c.Take().Before().Text()
	g.macroName(x)
	arguments := c.Group()
	if !g.Deep {
		return nil
	}
	defer g.mute()()
	switch name {
	case "vec":
		element := arguments.Until(",", ";").Value()
		arguments.Value()
		return facts.BuiltinType(facts.List, element)
	case "matches", "assert_matches":
		value := arguments.Until(",").Value()
		arguments.Next()
		g.Begin(arguments)
		g.guardedPattern(arguments.Until(","), value)
		arguments.Value()
		g.End(arguments.End())
	case "select", "select_biased":
		g.selectArms(arguments)
	case "cfg":
		g.Ignore(arguments)
	case "ready", "dbg", "pin":
		return arguments.Value()
	default:
		g.formatString(name, arguments)
		g.macroInput(arguments)
	}
	switch name {
	case "format", "concat", "stringify", "env", "include_str":
		return scan.Scalar
	case "panic", "unreachable", "todo", "unimplemented", "bail":
		return scan.Null
	}
	return nil
}

// selectArms reads `pattern = future => handler, …`.
func (g *grammar) selectArms(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		g.Begin(*c)
		head := c.Until("=>")
		if pattern := head.Until("="); head.Accept("=") {
			value := head.Until(",").Value()
			g.pattern(pattern, value, head)
			head.Value()
		}
		g.armBody(c)
		g.End(*c)
	})
}

// formatString notes the constants that a macro's format string captures, as in
// "{MAX:>WIDTH$}". Any other name in it is a local.
func (g *grammar) formatString(macro string, arguments scan.Cursor) {
	c := arguments
	if strings.HasSuffix(macro, "_eq") || strings.HasSuffix(macro, "_ne") { // what they compare is no format
		c = c.Find(",").After().Find(",")
	}
	for !c.Done() && (c.Kind() != scan.String || !c.Same(arguments) && !c.Before().Is(",")) {
		c.Next()
	}
	if macro == "concat" || macro == "json" || macro == "stringify" {
		return
	}
	text := c.Text()
	for at, inside := 0, false; at < len(text); at++ {
		end := at
		for end < len(text) && scan.IsLetter(text[end]) {
			end++
		}
		switch name := text[at:end]; {
		case strings.HasPrefix(text[at:], "{{"), strings.HasPrefix(text[at:], `\u{`):
			at += strings.IndexByte(text[at+1:], '{') + 1
		case text[at] == '{' || text[at] == '}':
			inside = text[at] == '{'
		case name != "":
			if inside && scan.IsCapitalised(name) && (text[at-1] == '{' || strings.HasPrefix(text[end:], "$")) {
				g.Refer(&facts.Expr{Name: name, At: c.Offset() + at}, facts.AsValue, facts.Quoted)
			}
			at = end - 1
		}
	}
}
