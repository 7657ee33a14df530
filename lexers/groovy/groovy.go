// Package groovy scans Groovy, with Gradle's build files and Jenkinsfiles. The
// blocks at the top of such a script, its tasks and its stages are sections.
package groovy

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
	"code-mcp/lexers/scan"
)

// Language is Groovy.
var Language = &scan.Language{
	Name:         "groovy",
	Extensions:   []string{".groovy", ".gradle", ".gvy", ".jenkinsfile", "Jenkinsfile"},
	Patterns:     []string{"Jenkinsfile.*"},
	Interpreters: []string{"groovy"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `"(?:"")?`, Action: quoted},
			{Pattern: `'(?:'')?`, Action: func(l *scan.Lexer) { scan.Quote{Multiline: len(l.Match()) > 1}.Read(l) }},
			{Pattern: `//`, Action: scan.LineComment},
			{Pattern: `/\*`, Action: scan.BlockComment("*/")},
			{Pattern: `/`, Action: slash},
			{Pattern: `\$/`, Action: scan.Quote{Close: "/$", Raw: true, Multiline: true}.Read},
			scan.Continuation,
			scan.Shebang,
		}}
	},
	Syntax: scan.Syntax{
		Operators: "-> :: ?. *. .& .@ ?: .. ..< ... == != === !== =~ ==~ <=> <= >= << && || ++ -- += -= *= %= ?=",
		Keywords: `abstract as assert break case catch class continue def default do else enum extends final finally for if
			implements import in instanceof interface native new package private protected public return static switch
			synchronized throw throws transient try volatile while ` + primitives,
		Literals:     "true false",
		Null:         "null",
		Self:         "this",
		Super:        "super",
		Dots:         ". ?. .& .@ ::",
		Suffixes:     "++ --",
		Infixes:      "in",
		Alternatives: "?:",
		Conditions:   "=",
		Stops:        "->",
		Spreads:      "*",
		Label:        ":",
		Ternary:      true,
		Lines:        true,
		Continues:    ". ?. *. ? : ?: && ||",
	},
	Grammar: func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
	Semantics: &binding.Semantics{
		Family:    java.Family,
		Resolver:  newResolver,
		Scopes:    binding.Scopes{By: binding.ByPackage, Values: binding.ExceptFunctions},
		Members:   binding.Members{Bare: binding.ImplicitSelf},
		Calls:     binding.Calls{By: binding.ByConversion},
		Subtypes:  binding.Duck,
		Spellings: func(s *facts.Symbol, _ bool) []string { return java.PropertyName(s) },
		Library:   library,
	},
	Conventions: convention.Conventions{
		Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
		Names:     convention.Names{PrivateByConvention: true},
		Modifiers: "public protected private final",
	},
	IsTest: func(file string) bool { return java.IsTest(file) || strings.HasSuffix(file, "Spec.groovy") },
}

const primitives = "void boolean byte char short int long float double"

var library = binding.Library{
	Protocol: `toString equals hashCode compareTo close call getAt putAt plus minus leftShift asBoolean asType isCase
		methodMissing propertyMissing invokeMethod getProperty setProperty`,
	Shapes: binding.Lookup(java.Library),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Element: "get first last head find pop",
			binding.Same:    "each findAll unique sort reverse tail toList",
			binding.Nothing: "any every count forEach eachWithIndex collectMany collectEntries groupBy",
			binding.Mapped:  "collect",
		}
	}),
}

func quoted(l *scan.Lexer) {
	scan.Quote{Hole: "${", Sigil: '$', Multiline: len(l.Match()) > 1}.Read(l)
}

// slash reads a /slashy string/ where no operand stands before it.
func slash(l *scan.Lexer) {
	const longest = 4000
	if !l.FollowsOperand() || l.Gap()&scan.NewLine != 0 {
		for at := l.Pos; at < min(len(l.Src), l.Pos+longest); at++ {
			if l.Src[at] == '/' && l.Src[at-1] != '\\' {
				scan.Quote{Close: "/", Hole: "${", Multiline: true}.Read(l)
				return
			}
		}
		l.Searched(min(longest, len(l.Src)-l.Pos))
	}
	l.Plain()
}
