// Package protobuf scans Protocol Buffers. A message is a struct, a service an
// interface, and each rpc its method.
package protobuf

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is Protocol Buffers.
var Language = &scan.Language{
	Name:       "protobuf",
	Extensions: []string{".proto"},
	Standing:   scan.Auxiliary,
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `//`, Action: scan.LineComment},
			{Pattern: `/\*`, Action: scan.BlockComment("*/")},
			{Pattern: `["']`, Action: scan.Quote{}.Read},
		}}
	},
	Syntax:  scan.Syntax{Dots: "."},
	Grammar: scan.Simple(definitions),
	Semantics: &binding.Semantics{
		Family:   "protobuf",
		Resolver: binding.ByFile{Folders: true}.Resolver,
		Scopes:   binding.Scopes{By: binding.ByNamespace},
		Members:  binding.Members{Bare: binding.ImplicitSelf},
	},
	Conventions: convention.Conventions{Files: convention.Files{Sees: convention.AnyFile}},
}

var kinds = map[string]facts.Kind{"message": facts.Struct, "enum": facts.Enum, "service": facts.Interface}

const scalars = "double float int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64 bool string bytes"

func definitions(p *scan.Parser, c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		start, name := *c, c.After()
		kind, isType := kinds[c.Text()]
		head := c.Until(";", "{")
		if start.Is("option") {
			head = start.To(*c)
			c.Until(";")
		}
		p.Ignore(start.To(*c))
		switch {
		case isType && name.IsWord() && c.Is("{"):
			d := declare(p, kind, start, name)
			definitions(p, d.Block(c))
			d.Finish(*c)
		case start.Is("rpc") && name.After().Is("("):
			rpc(p, head, c)
		case start.Is("extend") && c.Is("{"):
			typeName(p, name.To(*c))
			definitions(p, c.Group())
		case c.Is("{"): // a oneof, whose fields are the message's
			definitions(p, c.Group())
		case p.Open() == nil && start.IsAny("syntax", "edition", "package", "import"):
			c.Accept(";")
			header(p, head, *c)
		case !start.IsAny("option", "reserved", "extensions"):
			field(p, head, c)
		}
	})
}

func declare(p *scan.Parser, kind facts.Kind, start, name scan.Cursor) *scan.Decl {
	d := p.Declare(kind, start, name)
	d.Flags |= facts.Exported
	return d
}

// header reads a statement that stands above the definitions, and ends before end.
func header(p *scan.Parser, head, end scan.Cursor) {
	if !head.Is("import") {
		if p.Preamble(end); head.Is("package") {
			p.File.Package = head.After().Source()
		}
		return
	}
	item := head.After()
	item.AcceptAny("public", "weak")
	if path, ok := item.Unquote(); ok {
		p.Import(facts.Import{Path: path}, item, head.To(end))
	}
}

// rpc reads `rpc Name (stream A) returns (B)` and the options or semicolon at c.
func rpc(p *scan.Parser, head scan.Cursor, c *scan.Cursor) {
	d := declare(p, facts.Method, head, head.After())
	request := head.After().After()
	d.Params = []facts.Param{{Type: typeName(p, request.Inside())}}
	d.Type = typeName(p, request.After().After().Inside())
	d.EndHead(*c)
	p.Ignore(c.Group())
	c.Accept(";")
	d.Finish(*c)
}

// field reads `repeated Type name = 1`, or a value of an enum, and the semicolon at c.
func field(p *scan.Parser, head scan.Cursor, c *scan.Cursor) {
	equals := head.Find("=")
	name := equals.Before()
	if equals.Done() || equals.Same(head) || !name.IsWord() {
		return
	}
	d := declare(p, facts.Field, head, name)
	if name.Same(head) {
		d.Kind, d.Flags = facts.Constant, d.Flags|facts.Static
	}
	written := head.To(name)
	if written.Is("map") && written.After().Is("<") {
		written = written.Find(",").After()
	}
	d.Type = typeName(p, written)
	d.EndHead(equals.After().After())
	c.Accept(";")
	d.Finish(*c)
}

func typeName(p *scan.Parser, c scan.Cursor) *facts.Expr {
	c.AcceptAny("stream", "repeated", "optional", "required")
	if c.Accept("."); !c.IsWord() || scan.Among(c.Text(), scalars) {
		return nil
	}
	return facts.Wrap(facts.Instance, p.Relate(c.Path(), facts.AsType))
}
