// Package javascript scans JavaScript and TypeScript, with or without JSX. One
// grammar reads them all, since types only add to the language.
package javascript

import (
	"code-mcp/lexers/scan"
)

// The dialects. Only TypeScript cannot hold JSX, because <T>x is a cast there.
var (
	JavaScript = Dialect("javascript", JSXRules, ".js", ".jsx", ".mjs", ".cjs")
	TypeScript = Dialect("typescript", Rules, ".ts", ".mts", ".cts")
	TSX        = Dialect("tsx", JSXRules, ".tsx")
)

// Dialect returns a language that is this one under another rule table.
func Dialect(name string, rules func() scan.Rules, extensions ...string) *scan.Language {
	language := &scan.Language{
		Name:        name,
		Extensions:  extensions,
		Rules:       rules,
		Syntax:      syntax,
		Grammar:     func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
		Tests:       scan.Tests{Calls: "describe it test suite context specify bench xdescribe xit xtest fdescribe fit"},
		Semantics:   semantics,
		Conventions: conventions,
		IsTest:      isTest,
	}
	switch name {
	case "javascript":
		language.Interpreters = []string{"node", "nodejs", "bun", "zx"}
	case "typescript":
		language.Interpreters = []string{"deno", "ts-node", "tsx"}
	}
	return language
}

const (
	assignments = "= += -= *= /= %= **= &= |= ^= <<= &&= ||= ??="
	binary      = "?? || && | & ^ == != === !== < > <= >= << + - * / % ** in instanceof"
)

var syntax = scan.Syntax{
	Operators: "=> ... ?. ?? || && == != === !== <= >= << ** ++ -- " + assignments,
	Letters:   "$#",
	Keywords: `await break case catch class const continue debugger default delete do else enum export extends finally
		for function if import in instanceof new return switch throw try typeof var void while with yield`,
	Literals:     "true false",
	Null:         "null undefined",
	Self:         "this",
	Super:        "super",
	Dots:         ". ?.",
	Prefixes:     "new await",
	Suffixes:     "! ++ --",
	Infixes:      "in instanceof",
	Alternatives: "|| ?? ||= ??=",
	Conditions:   "&& =",
	Spreads:      "...",
	Ternary:      true,
	Flows:        true,
	Lines:        true,
	Continues:    "( [ . ?. ? : , => " + binary + " " + assignments,
}
