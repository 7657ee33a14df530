// Package swift scans Swift.
package swift

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is Swift.
var Language = &scan.Language{
	Name:         "swift",
	Extensions:   []string{".swift"},
	Interpreters: []string{"swift"},
	Rules:        rules,
	Prepare:      dropConditionals,
	Syntax: scan.Syntax{
		Operators: "-> ... ..< === !== == != <= >= && || ?? << += -= *= /= %= &= |= ^= ~=",
		Keywords: `_ as associatedtype break case catch class continue default defer deinit do else enum extension
			fallthrough fileprivate for func guard if import in init inout internal is let operator precedencegroup private
			protocol public repeat rethrows return static struct subscript switch throw throws try typealias var where while`,
		Literals:     "true false",
		Null:         "nil",
		Self:         "self",
		SelfType:     "Self",
		Super:        "super",
		Dots:         ".",
		Prefixes:     "& await consume",
		Alternatives: "??",
		Label:        ":",
		Ternary:      true,
		Lines:        true,
		Continues:    ". { ? : ?? && || + - * / % = == != === !== < > <= >= | ^ as is",
	},
	Grammar:     func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      isTest,
}

type grammar struct {
	*scan.Parser
	// result is what the code being read must give. Any statement may be the one
	// that gives it, since `return` can be left out.
	result *facts.Expr
	// wrapped holds the properties that have a wrapper, and so a twin named _x.
	wrapped map[string]bool
	// underscored are the references that may be to such a twin.
	underscored []*facts.Expr
}
