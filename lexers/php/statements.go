package php

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	class     *class     // the one whose members are being read, or nil
	namespace *scan.Decl // an open `namespace A;` in a file that has several
	several   bool       // the file has several namespaces, so each is a symbol
	imports   int        // how many came before the open namespace

	lastDoc   doc // kept so that its references are made once
	lastDocOf scan.Cursor
}

func (g *grammar) File(c scan.Cursor) {
	namespaces := 0
	for ahead := c; !ahead.Done(); ahead.Next() {
		if isNamespace(ahead) {
			namespaces++
		}
		if ahead.Kind() == scan.String && isMarkup(ahead) {
			g.views(ahead)
		}
	}
	g.several = namespaces > 1
	if tag := c.Find("<?php"); !tag.Done() && (tag.Same(c) || tag.Same(c.After())) {
		g.Preamble(tag.After())
	}
	g.topLevel(c)
	g.endNamespace(c.End())
}

func (g *grammar) topLevel(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch word := keyword(*c); {
		case isNamespace(*c) && !g.InScope():
			g.namespaceDef(c)
		case word == "use":
			g.use(c)
		case word == "declare" && c.After().After().Is(";"):
			g.Ignore(c.Statement())
			g.Preamble(*c)
		default:
			g.statement(c)
		}
	})
}

// Block reads statements in braces, or the arms of a match.
func (g *grammar) Block(c scan.Cursor) {
	if !g.Deep && !c.Before().Has(scan.Marked) {
		return
	}
	g.Begin(c)
	c.Each(func(c *scan.Cursor) {
		if c.IsAny("case", "default") { // what one case assigns, the next does not see
			g.End(*c)
			g.Begin(*c)
		}
		g.statement(c)
	})
	g.End(c.End())
}

func (g *grammar) statement(c *scan.Cursor) {
	if c.Is("{") {
		g.Block(c.Group())
		return
	}
	if g.declaration(c) {
		return
	}
	if g.Deep {
		g.annotatedVariable(*c)
	}
	switch keyword(*c) {
	case "if", "elseif", "while", "for", "switch":
		g.conditional(c)
	case "foreach":
		g.foreach(c)
	case "catch":
		g.catch(c)
	case "return":
		if c.Next(); !c.Is(";") {
			g.Returns(c.Expr())
		}
	case "else", "try", "finally", "do", "case", "default":
		c.Next()
	case "goto":
		c.Next()
		c.Skip()
	default:
		c.Expr()
	}
}

// controlled reads what a header controls, if that is a block or one expression.
func (g *grammar) controlled(c *scan.Cursor) {
	if c.Is("{") || isVariable(*c) {
		g.statement(c)
	}
}

func (g *grammar) conditional(c *scan.Cursor) {
	word := keyword(c.Take())
	condition := c.Group()
	condition.Value()
	if g.Begin(*c); word == "while" || word == "for" {
		g.Loop(*c)
	}
	if g.Deep && condition.Find("||", "or").Done() {
		for test := range condition.Split("&&") {
			if rest := test.After(); isVariable(test) && !test.Is("$this") && rest.Accept("instanceof") && !isVariable(rest) {
				g.Narrow(test, g.namedType(&rest), test.End())
			}
		}
	}
	g.controlled(c)
	g.End(*c)
}

func (g *grammar) foreach(c *scan.Cursor) {
	c.Next()
	header := c.Group()
	list := header.Until("as", "AS").Value()
	header.Next()
	// Without braces the body has no scope to end with.
	scoped := c.Is("{")
	if scoped {
		g.Begin(*c)
	}
	if !header.Find("=>").Done() {
		g.bind(header.Until("=>"), facts.Wrap(facts.Key, list), *c)
		header.Next()
	}
	g.bind(header, facts.Wrap(facts.Index, list), *c)
	if scoped {
		g.Loop(*c)
		g.controlled(c)
		g.End(*c)
	}
}

func (g *grammar) catch(c *scan.Cursor) {
	c.Next()
	header := c.Group()
	caught := g.writtenType(&header)
	g.Begin(*c)
	g.bind(header, caught, *c)
	g.controlled(c)
	g.End(*c)
}

// bind gives value to a variable, or its parts to those of [$a, 'k' => $b].
func (g *grammar) bind(c scan.Cursor, value *facts.Expr, from scan.Cursor) {
	switch c.AcceptAny("&", "list"); {
	case isVariable(c) && c.After().Done():
		g.Assign(c, value, from)
	case c.IsAny("[", "(") && c.After().Done():
		// The parts may be of different types, and some may be left out.
		for item := range c.Inside().Split(",") {
			if !item.Find("=>").Done() {
				item.Until("=>").Value()
				item.Next()
			}
			g.bind(item, nil, from)
		}
	default:
		c.Value()
	}
}
