// Package graphql scans GraphQL schemas and documents. A type is a struct with
// its fields, and an operation or a fragment is a function.
package graphql

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is GraphQL.
var Language = &scan.Language{
	Name:       "graphql",
	Extensions: []string{".graphql", ".graphqls", ".gql"},
	Standing:   scan.Auxiliary,
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `#`, Action: scan.LineComment},
			{Pattern: `"""`, Action: scan.Quote{Multiline: true}.Read},
			{Pattern: `"`, Action: scan.Quote{}.Read},
		}}
	},
	Syntax:  scan.Syntax{Operators: "...", Letters: "$"},
	Grammar: scan.Simple(definitions),
	Semantics: &binding.Semantics{
		Family:   "graphql",
		Resolver: binding.ByFile{Folders: true}.Resolver,
		Scopes:   binding.Scopes{By: binding.ByPackage},
		Members:  binding.Members{Declared: binding.InBlocks},
	},
	Conventions: convention.Conventions{Files: convention.Files{Sees: convention.AnyFile}},
}

var kinds = map[string]facts.Kind{
	"type": facts.Struct, "input": facts.Struct, "interface": facts.Interface, "enum": facts.Enum,
	"union": facts.Type, "scalar": facts.Type, "directive": facts.Macro,
	"query": facts.Function, "mutation": facts.Function, "subscription": facts.Function, "fragment": facts.Function,
}

func definitions(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	c.Each(func(c *scan.Cursor) {
		start := description(c)
		head := *c
		extends := c.Accept("extend")
		keyword := c.Take()
		kind, declares := kinds[keyword.Text()]
		if kind == facts.Macro {
			c.Accept("@")
		}
		switch {
		case declares && c.IsWord():
			d := declare(p, kind, start, head, *c)
			if name := c.Take(); extends {
				d.Flags |= facts.Reopens
				d.Owner = typeName(p, &name).X
			}
			definition(p, d, keyword, c)
			d.Finish(*c)
		case keyword.Is("schema"):
			c.Until("{")
			fieldTypes(p, c.Group())
		case declares || keyword.Is("{"): // an operation without a name
			*c = keyword
			c.Until("{")
			selections(p, c.Group(), root(keyword))
		}
	})
}

// description moves past the string that documents what follows, and returns its start.
func description(c *scan.Cursor) scan.Cursor {
	if c.Kind() == scan.String {
		return c.Take()
	}
	return *c
}

func declare(p *scan.Parser, kind facts.Kind, start, head, name scan.Cursor) *scan.Decl {
	d := p.Declare(kind, start, name)
	d.BeginHead(head)
	d.Flags |= facts.Exported
	return d
}

// definition reads what follows the name of d.
func definition(p *scan.Parser, d *scan.Decl, keyword scan.Cursor, c *scan.Cursor) {
	subject := root(keyword)
	d.Params = arguments(p, c)
	c.Accept("repeatable")
	for directives(p, c); c.AcceptAny("implements", "&", ",", "=", "|", "on"); directives(p, c) {
		if c.IsAny("&", "|") {
			continue
		}
		if subject = typeName(p, c); d.Kind == facts.Struct || d.Kind == facts.Interface {
			d.Bases = append(d.Bases, p.Relate(subject, facts.Implements))
		}
	}
	if d.EndHead(*c); !c.Is("{") {
		return
	}
	if body := d.Block(c); d.Kind == facts.Function {
		selections(p, body, subject)
	} else {
		body.Each(func(c *scan.Cursor) { field(p, c) })
	}
}

// root returns a value of the type that an operation selects from by default.
func root(keyword scan.Cursor) *facts.Expr {
	name := "Query"
	if word := keyword.Text(); word == "mutation" || word == "subscription" {
		name = strings.ToUpper(word[:1]) + word[1:]
	}
	return facts.Wrap(facts.Instance, &facts.Expr{Name: name, At: keyword.Offset()})
}

// field reads a field of a type or a value of an enum.
func field(p *scan.Parser, c *scan.Cursor) {
	start := description(c)
	if !c.IsWord() {
		return
	}
	d := declare(p, facts.Field, start, *c, *c)
	if c.Next(); d.Outer.Kind == facts.Enum {
		d.Kind, d.Flags = facts.Constant, d.Flags|facts.Static
	}
	d.Params = arguments(p, c)
	d.Type = annotation(p, c)
	d.EndHead(*c)
	d.Finish(*c)
}

// arguments reads the (name: Type = default) at c, if there is one.
func arguments(p *scan.Parser, c *scan.Cursor) (params []facts.Param) {
	if c.Is("(") {
		c.Group().Each(func(c *scan.Cursor) {
			if c.IsWord() && c.After().Is(":") {
				params = append(params, facts.Param{Name: c.Take().Text(), Type: annotation(p, c)})
			}
		})
	}
	return params
}

func fieldTypes(p *scan.Parser, c scan.Cursor) { c.Each(func(c *scan.Cursor) { annotation(p, c) }) }

// annotation reads `: Type = default @directives`. A list counts as its element,
// since a selection does not tell them apart.
func annotation(p *scan.Parser, c *scan.Cursor) (value *facts.Expr) {
	if c.Accept(":") {
		inner := c.Take()
		for inner.Is("[") {
			inner = inner.Inside()
		}
		value = typeName(p, &inner)
		c.Accept("!")
	}
	if c.Accept("=") {
		c.Accept("-")
		c.Next()
	}
	directives(p, c)
	return value
}

func typeName(p *scan.Parser, c *scan.Cursor) *facts.Expr {
	if !c.IsWord() {
		return nil
	}
	return facts.Wrap(facts.Instance, p.Relate(c.Name(), facts.AsType))
}

func directives(p *scan.Parser, c *scan.Cursor) {
	for c.Accept("@") && c.IsWord() {
		if p.Relate(c.Name(), facts.AsCall); c.Is("(") {
			c.Next()
		}
	}
}

// selections reads the fields that are asked of a value.
func selections(p *scan.Parser, c scan.Cursor, of *facts.Expr) {
	c.Each(func(c *scan.Cursor) {
		selected := of
		switch {
		case c.Accept("..."):
			if c.Accept("on") {
				selected = typeName(p, c)
			} else if c.IsWord() {
				p.Relate(c.Name(), facts.AsCall)
			}
		case c.IsWord() && !c.After().Is(":"):
			if selected = c.Member(of); c.Is("(") {
				c.Next()
			}
		default:
			return
		}
		if directives(p, c); c.Is("{") {
			selections(p, c.Group(), selected)
		}
	})
}
