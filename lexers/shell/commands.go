package shell

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	globals map[string]bool // the variables that have been declared
}

func file(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	(&grammar{p, map[string]bool{}}).commands(c)
}

func (g *grammar) commands(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.Has(scan.Marked) && c.Is(`\.`): // the backslash keeps an alias away
			g.source(c)
		case !c.IsWord() || !c.Has(scan.Marked):
			g.piece(c)
		case assigns(*c):
			g.assignment(*c, c, facts.Variable)
		case c.Is("function") && c.After().IsWord():
			g.function(c.Take(), c)
		case c.After().Is("(") && c.After().Inside().Done():
			g.function(*c, c)
		case c.IsAny("local", "declare", "typeset", "export", "readonly"):
			g.declaration(c)
		case c.IsAny("source", "."):
			g.source(c)
		case c.IsAny("for", "select") && c.After().IsWord():
			c.Next()
			g.set(c.Take())
		case isWhole(*c):
			g.Relate(c.Name(), facts.AsCall)
		}
	})
}

func assigns(c scan.Cursor) bool {
	return c.IsWord() && c.After().IsAny("=", "+=") && c.After().Kind() == scan.Punct
}

func endsCommand(c scan.Cursor) bool {
	isSeparator := c.Kind() == scan.Punct && strings.ContainsAny(c.Text(), ";&|)") && !isRedirection(c)
	return c.Done() || c.Has(scan.NewLine) || isSeparator
}

func isRedirection(c scan.Cursor) bool {
	return c.Kind() == scan.Punct && strings.ContainsAny(c.Text(), "<>")
}

// isWhole reports whether the token is a word of the shell by itself.
func isWhole(c scan.Cursor) bool {
	next := c.After()
	ends := next.Has(scan.Spaced) || endsCommand(next)
	return c.IsName() && ends
}

// word moves past the tokens of one, and returns them.
func word(c *scan.Cursor) scan.Cursor {
	start := c.Take()
	for !c.Has(scan.Spaced) && !endsCommand(*c) {
		c.Next()
	}
	return start.To(*c)
}

// piece reads a token that begins no command. An argument may name a function,
// as that of trap does.
func (g *grammar) piece(c *scan.Cursor) {
	switch last := c.Before(); {
	case c.Kind() == scan.Open:
		g.commands(c.Group())
	case !g.Deep || !c.IsWord():
	case !c.Has(scan.Spaced) && last.IsAny("$", "${", ""): // in arithmetic the sign is empty
		c.Name()
	case c.Has(scan.Spaced) && isWhole(*c) && !last.IsAny("echo", "printf"):
		ref := g.Ref(c.Name())
		ref.Relation, ref.Flags = facts.AsCall, facts.Uncertain
	}
}

// function reads one from its name at c on. It is global, wherever it is defined.
func (g *grammar) function(start scan.Cursor, c *scan.Cursor) {
	name := c.Take()
	if c.Is("(") && c.Inside().Done() {
		c.Next()
	}
	if c.Kind() != scan.Open {
		return
	}
	d := g.Declare(facts.Function, start, name)
	d.NameAs(nil, name.Text())
	d.Flags = facts.Exported
	g.BeginFunction(*c)
	g.commands(d.Block(c))
	g.End(*c)
	for !c.Has(scan.NewLine) && beginsRedirection(*c) {
		if c.Take().IsWord() {
			c.Next()
		}
		g.commands(word(c))
	}
	d.Finish(*c)
}

// assignment reads name=value at c. The first one outside of a function declares
// the variable, unless it holds only for the command that follows.
func (g *grammar) assignment(start scan.Cursor, c *scan.Cursor, kind facts.Kind) {
	name := *c
	value := word(c).After()
	isForCommand := start.Same(name) && !endsCommand(*c) && !assigns(*c)
	if g.InFunction() || g.globals[name.Text()] || isForCommand {
		g.set(name)
		g.commands(value)
		return
	}
	g.globals[name.Text()] = true
	d := g.Declare(kind, start, name)
	d.Flags |= facts.Exported
	g.commands(value)
	d.Finish(*c)
}

// set reads the name of a variable that is given a value.
func (g *grammar) set(name scan.Cursor) {
	if g.Deep {
		name.Name()
	}
}

// declaration reads `local a b=1`, and the like.
func (g *grammar) declaration(c *scan.Cursor) {
	keyword, kind := c.Take(), facts.Variable
	isLocal := g.InFunction() && !keyword.IsAny("export", "readonly")
	if keyword.Is("readonly") {
		kind = facts.Constant
	}
	for start := keyword; !endsCommand(*c); {
		switch name := *c; {
		case strings.HasPrefix(c.Text(), "-"):
			isGlobal := strings.Contains(word(c).Text(), "g")
			isLocal = isLocal && !isGlobal
			continue
		case isLocal && c.IsWord():
			g.commands(word(c).After())
			g.Local(name, nil, *c)
		case assigns(name):
			g.assignment(start, c, kind)
		case isWhole(name):
			g.set(c.Take())
		default:
			g.commands(word(c))
		}
		start = *c
	}
}

// source imports the file that the end of the path names: lib/a.sh of "$ROOT/lib/a.sh".
func (g *grammar) source(c *scan.Cursor) {
	start := c.Take()
	if endsCommand(*c) {
		return
	}
	item := word(c)
	path := quotes.Replace(item.Raw())
	if at := strings.LastIndexAny(path, "$)}`~"); at >= 0 {
		_, path, _ = strings.Cut(path[at:], "/")
	}
	if path != "" {
		imp := facts.Import{Path: path, Name: facts.All, Flags: facts.Reexported}
		g.Import(imp, item, start.To(*c))
	}
	g.commands(item)
}

// beginsRedirection also accepts the number of a descriptor before the sign.
func beginsRedirection(c scan.Cursor) bool {
	if c.IsWord() {
		c.Next()
	}
	return isRedirection(c)
}
