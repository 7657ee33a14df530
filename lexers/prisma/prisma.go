// Package prisma scans Prisma schemas. A model is a struct with its fields.
package prisma

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is Prisma's schema language.
var Language = &scan.Language{
	Name:       "prisma",
	Extensions: []string{".prisma"},
	Standing:   scan.Auxiliary,
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `//`, Action: scan.LineComment},
			{Pattern: `/\*`, Action: scan.BlockComment("*/")},
			{Pattern: `"`, Action: scan.Quote{}.Read},
		}}
	},
	Grammar: scan.Simple(blocks),
	Semantics: &binding.Semantics{
		Family:   "prisma",
		Resolver: binding.ByFile{Folders: true}.Resolver,
		Scopes:   binding.Scopes{By: binding.ByPackage},
	},
	Conventions: convention.Conventions{Files: convention.Files{Sees: convention.AnyFile}},
}

var kinds = map[string]facts.Kind{
	"model": facts.Struct, "view": facts.Struct, "type": facts.Struct, "enum": facts.Enum,
	"datasource": facts.Section, "generator": facts.Section,
}

func blocks(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	c.Each(func(c *scan.Cursor) {
		kind, declares := kinds[c.Text()]
		if !declares || !c.After().IsWord() || !c.After().After().Is("{") {
			return
		}
		d := p.Declare(kind, c.Take(), c.Take())
		d.Flags |= facts.Exported
		if body := d.Block(c); kind != facts.Section {
			body.Each(func(c *scan.Cursor) { member(p, d, c.Line()) })
		}
		d.Finish(*c)
	})
}

// member reads a field, a value of an enum, or an attribute of the whole model.
func member(p *scan.Parser, model *scan.Decl, line scan.Cursor) {
	self := facts.Wrap(facts.Instance, model.Expr())
	if !line.IsWord() {
		attributes(line, self, nil)
		return
	}
	d := p.Declare(facts.Field, line, line)
	d.Flags |= facts.Exported
	if line.Next(); model.Kind == facts.Enum {
		d.Kind, d.Flags = facts.Constant, d.Flags|facts.Static
	} else if line.IsWord() {
		d.Type = facts.Wrap(facts.Instance, p.Relate(line.Name(), facts.AsType))
	}
	attributes(line, self, d.Type)
	d.EndHead(line.End())
	d.Finish(line.End())
}

// attributes reads the names in arguments. A list names the model's fields; a
// default, and the list after `references:`, name members of the field's type.
func attributes(c scan.Cursor, self, fieldType *facts.Expr) {
	c.Each(func(c *scan.Cursor) {
		isDefault := c.Before().Is("default")
		for argument := range c.Group().Split(",") {
			owner := self
			if isDefault || argument.Is("references") {
				owner = fieldType
			}
			for name := range argument.Find("[").Inside().Split(",") {
				if name.IsWord() {
					name.Member(owner)
				}
			}
			if isDefault && argument.IsWord() && argument.After().Done() {
				argument.Member(fieldType)
			}
		}
	})
}
