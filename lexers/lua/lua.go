// Package lua scans Lua. A table of the top level that is given functions is a
// module, and they are its members. Metatables are not followed, so a member of
// self or of any other value is only possible.
package lua

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

// Language is Lua.
var Language = &scan.Language{
	Name:         "lua",
	Extensions:   []string{".lua", ".rockspec"},
	Interpreters: []string{"lua", "luajit", "resty"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `--\[={0,50}\[`, Action: func(l *scan.Lexer) { scan.BlockComment(closer(l))(l) }},
			{Pattern: `--`, Action: func(l *scan.Lexer) { l.Comment(l.LineEnd(l.Start)) }},
			{Pattern: `\[={0,50}\[`, Action: func(l *scan.Lexer) { scan.Quote{Close: closer(l), Raw: true, Multiline: true}.Read(l) }},
			{Pattern: `["']`, Action: quoted},
			scan.Shebang,
		}}
	},
	Prepare: func(l *scan.Lexer) { l.WordBlocks("function if do repeat", "end until") },
	Syntax: scan.Syntax{
		Operators:    "== ~= <= >= .. ... :: // << >>",
		Keywords:     "and break do else elseif end for function goto if in local not or repeat return then until while",
		Literals:     "true false ...",
		Null:         "nil",
		Dots:         ".",
		Alternatives: "or",
		Conditions:   "and",
		Stops:        "= ::",
	},
	Grammar: func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p, named: map[string]*scan.Decl{}} },
	Tests:   scan.Tests{Calls: "describe it context test insulate"},
	Semantics: &binding.Semantics{
		Family:   "lua",
		Resolver: binding.ByFile{Spellings: spellings}.Resolver,
		Scopes:   binding.Scopes{By: binding.ByExport},
		Subtypes: binding.Duck,
	},
	Conventions: convention.Conventions{
		Files: convention.Files{Module: convention.FolderFor("init"), LoadInOrder: true},
		Types: convention.Types{Unenforced: true},
	},
	IsTest: func(file string) bool {
		return strings.HasSuffix(file, "_spec.lua") || strings.HasSuffix(file, "_test.lua") || strings.HasPrefix(path.Base(file), "test_")
	},
}

// closer returns what ends the long bracket that was matched.
func closer(l *scan.Lexer) string { return "]" + strings.Trim(l.Match(), "-[") + "]" }

// quoted reads a string, which \z continues on the next line.
func quoted(l *scan.Lexer) {
	const longest = 400
	end := min(l.LineEnd(l.Pos), l.Pos+longest)
	scan.Quote{Multiline: strings.HasSuffix(l.Src[l.Pos:end], `\z`)}.Read(l)
}

func spellings(module string) []string {
	file := strings.ReplaceAll(module, ".", "/")
	return []string{file + ".lua", file + "/init.lua", "lua/" + file + ".lua", "lua/" + file + "/init.lua", "src/" + file + ".lua"}
}
