// Package shell scans the scripts of sh, Bash, Zsh and Bats.
//
// What a character means in a shell depends on where in a command it stands, so
// one action reads the whole file. It marks each word that names a command, and
// makes brackets of if and fi, case and esac, do and done.
package shell

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is the shell's.
var Language = &scan.Language{
	Name:         "shell",
	Extensions:   []string{".sh", ".bash", ".zsh", ".ksh", ".bats", ".bashrc", ".zshrc", ".bash_profile", "PKGBUILD"},
	Interpreters: []string{"sh", "bash", "zsh", "ksh", "dash", "ash", "bats"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: nil, script: {{Pattern: ``, Action: func(l *scan.Lexer) { (&lexer{Lexer: l}).file() }}}}
	},
	Start:   script,
	Syntax:  scan.Syntax{Keywords: "if then elif else fi case esac for select while until do done in function"},
	Grammar: scan.Simple(file),
	Tests:   scan.Tests{Calls: "@test", Needs: "@test"},
	Semantics: &binding.Semantics{
		Family:   "shell",
		Resolver: binding.ByFile{}.Resolver,
		Scopes:   binding.Scopes{Values: binding.ExceptFunctions, Reaches: reaches},
		Calls:    binding.Calls{OwnNames: true},
		Subtypes: binding.Duck,
	},
	Conventions: convention.Conventions{
		Files: convention.Files{Sees: convention.AnyFile},
		Names: convention.Names{Marks: "$", Inner: "-:."},
		Types: convention.Types{Unenforced: true},
	},
	IsTest:     isTest,
	EmptyBlock: ":",
}

const script = "script"

// reaches keeps variables and functions apart.
func reaches(_ *facts.Expr, called bool, s *facts.Symbol) bool { return called == s.Kind.IsCallable() }

func isTest(file string) bool {
	name := path.Base(file)
	return path.Ext(name) == ".bats" || strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test.sh")
}
