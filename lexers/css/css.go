// Package css scans CSS, SCSS and Less. A rule is a section under its selector;
// mixins, functions, variables and custom properties are named as they are used.
package css

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is CSS and its extensions.
var Language = &scan.Language{
	Name:       "css",
	Extensions: []string{".css", ".scss", ".less", ".pcss"},
	Standing:   scan.Auxiliary,
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `/\*`, Action: scan.BlockComment("*/")},
			{Pattern: `["']`, Action: scan.Quote{Hole: "#{"}.Read},
			{Pattern: `//(?<!(?:[\w:/+]|url\()//)`, Action: scan.LineComment}, // and not in a URL
			{Pattern: `\\.`, Action: func(l *scan.Lexer) { l.Emit(scan.Punct, l.Start, l.Pos) }},
		}}
	},
	Syntax:  scan.Syntax{Letters: "-$@"},
	Grammar: scan.Simple(file),
	Semantics: &binding.Semantics{
		Family:   "css",
		Resolver: binding.ByFile{Spellings: spellings}.Resolver,
		Scopes:   binding.Scopes{By: binding.ByPackage},
	},
	Conventions: convention.Conventions{Files: convention.Files{Sees: convention.AnyFile}, Names: convention.Names{Inner: "-"}},
}

// spellings adds Sass's partials and index files.
func spellings(written string) []string {
	dir, name := path.Split(written)
	return []string{
		written, dir + "_" + name, written + ".scss", dir + "_" + name + ".scss", written + ".less", written + ".css",
		written + "/_index.scss", written + "/index.scss",
	}
}

func file(p *scan.Parser, c scan.Cursor) {
	if p.Deep {
		p.Ignore(c)
		c.Tokens(func(c scan.Cursor) { reference(p, c) })
	}
	statements(p, c)
}

func isVariable(c scan.Cursor) bool {
	return c.IsWord() && len(c.Text()) > 1 && strings.ContainsAny(c.Text()[:1], "$@")
}

func isCustomProperty(c scan.Cursor) bool { return strings.HasPrefix(c.Text(), "--") }

// reference reads the name at c if it is a variable's, a mixin's or a function's.
func reference(p *scan.Parser, c scan.Cursor) {
	switch {
	case !c.IsWord() || c.After().Is(":"):
	case isVariable(c) || isCustomProperty(c):
		c.Name()
	case c.Before().Is("@include"), c.After().Is("(") && !c.After().Has(scan.Spaced):
		p.Relate(c.Name(), facts.AsCall)
	case c.Before().Is(".") && c.Before().Before().Before().Is("@include"):
		p.Relate(c.Name(), facts.AsCall)
	}
}

func statements(p *scan.Parser, c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		start := *c
		for c.Until(";", "{"); c.Is("{") && c.Before().IsAny("#", "@"); c.Until(";", "{") {
			c.Next() // an interpolation
		}
		head := start.To(*c)
		switch {
		case head.Done():
		case c.Is("{"):
			rule(p, head, c)
		case head.IsAny("@import", "@use", "@forward"):
			c.Accept(";")
			imports(p, head.After(), start.To(*c))
		case head.After().Is(":"):
			c.Accept(";")
			variable(p, start.To(*c))
		}
	})
}

func imports(p *scan.Parser, items, statement scan.Cursor) {
	for item := range items.Split(",") {
		name := item
		if name.Accept("url") {
			name = name.Inside()
		} else {
			name.Group() // Less's (options)
		}
		if written, ok := name.Unquote(); ok {
			p.Import(facts.Import{Path: written}, name.To(name.After()), statement)
		}
	}
}

// variable declares a custom property, or a variable that no block holds.
func variable(p *scan.Parser, statement scan.Cursor) {
	switch {
	case isCustomProperty(statement), isVariable(statement) && p.Open() == nil:
		d := p.Declare(facts.Variable, statement, statement)
		d.NameAs(nil, statement.Text())
		d.Flags |= facts.Exported
		d.Finish(statement.End())
	case isVariable(statement):
		p.Local(statement, nil, statement.End())
	}
}

// rule reads the block at c, which has this head.
func rule(p *scan.Parser, head scan.Cursor, c *scan.Cursor) {
	p.Begin(head)
	var d *scan.Decl
	switch name := head.After(); {
	case head.IsAny("@mixin", "@function") && name.IsWord():
		d = p.Declare(facts.Function, head, name)
		d.Flags |= facts.Exported
		for param := range name.After().Inside().Split(",") {
			p.Hoist(param, nil)
		}
	case head.IsAny("@if", "@else", "@each", "@for", "@while"):
		statements(p, c.Group())
	default:
		d = p.DeclareTitle(facts.Section, head, strings.Join(strings.Fields(head.Raw()), " "), head.Offset())
	}
	if d != nil {
		if body := d.Block(c); !strings.HasSuffix(head.Text(), "keyframes") {
			statements(p, body)
		}
		d.Finish(*c)
	}
	p.End(*c)
}
