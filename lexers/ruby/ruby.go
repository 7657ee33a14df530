// Package ruby scans Ruby.
package ruby

import (
	"code-mcp/lexers/scan"
)

// Language is Ruby.
var Language = &scan.Language{
	Name: "ruby",
	Extensions: []string{
		".rb", ".rake", ".gemspec", ".ru", ".rbw", ".jbuilder", ".thor", ".podspec",
		"Rakefile", "Gemfile", "Guardfile", "Capfile", "Vagrantfile", "Podfile", "Fastfile", "Brewfile",
	},
	Interpreters: []string{"ruby", "jruby", "truffleruby"},
	Rules:        rules,
	Prepare:      prepare,
	Syntax: scan.Syntax{
		Operators: "-> => :: &. .. ... ** == === != =~ !~ <=> <= >= << >> && || += -= *= /= %= &= |= ^= **= <<= >>= &&= ||=",
		Letters:   "@$",
		Keywords: `BEGIN END alias and begin break case class def defined? do else elsif end ensure for if in module next
			not or redo rescue retry return then undef unless until when while yield`,
		Literals:     "true false __FILE__ __LINE__ __ENCODING__",
		Null:         "nil",
		Self:         "self",
		Super:        "super",
		Dots:         ". &. ::",
		Alternatives: "||",
		Conditions:   "&& = ||=",
		Stops:        "=> do", // the `do` of a loop; that of a block is a bracket
		Spreads:      "* ** ...",
		Ternary:      true,
		Lines:        true,
		Continues:    ". &. && ||",
	},
	Grammar: func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
	Tests: scan.Tests{Calls: `describe context it specify example feature scenario test should shared_examples shared_examples_for
		shared_context xdescribe xcontext xit xscenario fdescribe fcontext fit`},
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      isTest,
}
