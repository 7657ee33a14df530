// Package zig scans Zig. A constant that is given a container is that type, and so
// is a function that returns one. A file is a container too.
package zig

import (
	"path"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is Zig.
var Language = &scan.Language{
	Name:       "zig",
	Extensions: []string{".zig"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `//`, Action: scan.LineComment},
			{Pattern: `["']`, Action: scan.Quote{}.Read},
			{Pattern: `\\\\`, Action: func(l *scan.Lexer) { l.Literal(l.Start, l.LineEnd(l.Start)) }},
			{Pattern: `@"[^"\r\n]{1,200}"`, Action: func(l *scan.Lexer) { l.Emit(scan.Word, l.Start, l.Pos) }},
		}}
	},
	Syntax: scan.Syntax{
		Operators: "=> == != <= >= .. ... .* .? ++ ** || += -= *= /= |= &=",
		Letters:   "@",
		Keywords: `addrspace align allowzero and anyframe anytype asm break callconv catch comptime const continue defer else
			enum errdefer error export extern fn for if inline linksection noalias noinline nosuspend opaque or orelse packed
			pub resume return struct suspend switch test threadlocal try union unreachable usingnamespace var volatile while`,
		Literals:     "true false",
		Null:         "null undefined",
		Dots:         ".",
		Prefixes:     "try & comptime",
		Suffixes:     ".* .?",
		Infixes:      "and or",
		Alternatives: "orelse",
		Stops:        "=> = |",
		InnerDocs:    "//!",
	},
	Grammar: func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
	Tests:   scan.Tests{Calls: "test"},
	Semantics: &binding.Semantics{
		Family:   "zig",
		Resolver: func(tree binding.Tree) binding.Resolver { return resolver{tree: tree} },
		Members:  binding.Members{Bare: binding.ImplicitSelf},
		Subtypes: binding.Duck,
		Library:  binding.Library{Protocol: "format jsonStringify jsonParse"},
	},
	Conventions: convention.Conventions{Modifiers: "pub inline noinline"},
}

// thisFile is the import path by which a file names itself, as @This() does.
const thisFile = "."

type resolver struct {
	binding.ByName
	tree binding.Tree
}

// Resolve finds a module that the build names by the custom of its root's name.
func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	file := path.Join(path.Dir(from), imp.Path)
	switch {
	case imp.Path == thisFile:
		file = from
	case imp.Path == "std" || imp.Path == "builtin":
		return binding.Module{}
	case path.Ext(imp.Path) == "":
		file = binding.FindFile(r.tree, from, "src/"+imp.Path+".zig")
	}
	if !r.tree.Has(file) {
		return binding.Module{Missing: true}
	}
	return binding.Module{Files: []string{file}}
}
