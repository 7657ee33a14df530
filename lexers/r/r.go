// Package r scans R. The files in a package's folder R share their names, and its
// tests see them. Any other script sees what it sources.
package r

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is R.
var Language = &scan.Language{
	Name:         "r",
	Extensions:   []string{".r"},
	Interpreters: []string{"Rscript"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			scan.Shebang,
			{Pattern: `#`, Action: func(l *scan.Lexer) { l.Comment(l.LineEnd(l.Start)) }},
			{Pattern: `["'](?<=\W[rR].)-{0,20}[(\[{]`, Action: rawString},
			{Pattern: `["']`, Action: scan.Quote{Multiline: true}.Read},
			{Pattern: "`[^`\r\n]{1,1000}`", Action: func(l *scan.Lexer) { l.Emit(scan.Word, l.Start, l.Pos) }},
			{Pattern: `%[^%\r\n]{0,40}%`, Action: func(l *scan.Lexer) { l.Emit(scan.Punct, l.Start, l.Pos) }},
		}}
	},
	Syntax: scan.Syntax{
		Operators: "<- <<- -> ->> := == != <= >= && || |> :: :::",
		Letters:   ".",
		Keywords:  "if else repeat while function for in next break",
		Literals:  "TRUE FALSE NA Inf NaN",
		Null:      "NULL",
		Dots:      "$ @",
	},
	Grammar: scan.Simple(file),
	Tests:   scan.Tests{Calls: "test_that describe it", BareBlocks: true},
	Semantics: &binding.Semantics{
		Family:   "r",
		Resolver: func(tree binding.Tree) binding.Resolver { return resolver{binding.ByFile{}.Resolver(tree)} },
		Scopes:   binding.Scopes{By: binding.ByPackage, Fallback: packageOfTests},
		Subtypes: binding.Duck,
	},
	Conventions: convention.Conventions{
		Files: convention.Files{Sees: convention.SameFolder},
		Names: convention.Names{Inner: ".", Marks: "`"},
		Types: convention.Types{Unenforced: true},
	},
}

// rawString reads r"(…)", whose brackets may have dashes outside them.
func rawString(l *scan.Lexer) {
	opener := l.Match()
	closer := strings.NewReplacer("(", ")", "[", "]", "{", "}").Replace(opener[len(opener)-1:])
	l.TakePrefix(func(word string) bool { return len(word) == 1 })
	scan.Quote{Close: closer + opener[1:len(opener)-1] + opener[:1], Raw: true, Multiline: true}.Read(l)
}

type resolver struct{ binding.Resolver }

// Namespace is the folder for a package's code or tests, and the file for a script.
func (resolver) Namespace(file, _ string) string {
	if dir := path.Dir(file); path.Base(dir) == "R" || path.Base(dir) == "testthat" {
		file = dir
	}
	return "/" + strings.ReplaceAll(file, ".", "·")
}

func packageOfTests(namespace string) []string {
	if root, ok := strings.CutSuffix(namespace, "/tests/testthat"); ok {
		return []string{root + "/R"}
	}
	return nil
}

// isMethodName reports whether R may dispatch to a function by its name: print.cart.
func isMethodName(s *facts.Symbol) bool { return strings.Contains(s.ShortName(), ".") }
