// Package perl scans Perl 5. A package is a class, from its statement to the next
// one, and its subs are its methods.
//
// What a slash, a quote or a letter begins depends on the token before it, so one
// action reads the whole file.
package perl

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is Perl.
var Language = &scan.Language{
	Name:         "perl",
	Extensions:   []string{".pl", ".pm", ".t", ".psgi"},
	Interpreters: []string{"perl"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: nil, script: {{Pattern: ``, Action: func(l *scan.Lexer) { (&lexer{Lexer: l}).file() }}}}
	},
	Start: script,
	Syntax: scan.Syntax{
		Operators: "-> => == != =~ !~ <=> <= >= && || // .. ... << ++ -- ** += -= .= ||= &&= //=",
		Keywords: `and cmp do else elsif eq eval for foreach ge gt if last le local lt my ne next no not or our package
			redo require return state sub unless until use when while xor`,
		Dots: "->",
	},
	Grammar: scan.Simple(file),
	Tests:   scan.Tests{Calls: "subtest describe it"},
	Semantics: &binding.Semantics{
		Family:   "perl",
		Resolver: func(tree binding.Tree) binding.Resolver { return resolver{tree: tree} },
		Scopes:   binding.Scopes{By: binding.ByPackage},
		Members:  binding.Members{Bare: binding.ImplicitSelf, Order: binding.DepthFirst},
		Subtypes: binding.Duck,
		Library:  binding.Library{Protocol: "new import unimport DESTROY AUTOLOAD BUILD BUILDARGS DEMOLISH TO_JSON"},
	},
	Conventions: convention.Conventions{
		Files: convention.Files{Sees: convention.AnyFile, LoadInOrder: true},
		Names: convention.Names{Marks: "$@%&", PrivateByConvention: true},
		Types: convention.Types{Unenforced: true},
	},
	IsTest: func(file string) bool { return path.Ext(file) == ".t" || strings.Contains("/"+file, "/t/") },
}

const script = "script"

type resolver struct {
	binding.ByName
	tree binding.Tree
}

// Resolve takes a module's names from its package, and a script's from its file.
func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	if path.Ext(imp.Path) == "" {
		return binding.Module{Namespace: dotted(imp.Path)}
	}
	if file := binding.FindFile(r.tree, from, imp.Path); file != "" {
		return binding.Module{Files: []string{file}}
	}
	return binding.Module{Missing: true}
}

func dotted(name string) string { return strings.ReplaceAll(name, "::", ".") }
