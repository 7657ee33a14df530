// Package scala scans Scala 2 and 3. In both, a statement is taken to go on over
// the lines that are indented more than it, so braces are optional throughout.
package scala

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/java"
	"code-mcp/lexers/scan"
)

// Language is Scala.
var Language = &scan.Language{
	Name:         "scala",
	Extensions:   []string{".scala", ".sc", ".sbt", ".mill"},
	Interpreters: []string{"scala", "scala-cli", "amm"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `"(?:"")?`, Action: quoted},
			{Pattern: `//`, Action: scan.LineComment},
			{Pattern: `/\*`, Action: scan.NestedComment},
			{Pattern: `'(?:\\u[0-9a-fA-F]{4}|\\.|x{1,4}|[^\\\n])'`, Action: func(l *scan.Lexer) { l.Literal(l.Start, l.Pos) }},
			{Pattern: "`[^`\r\n]{1,1000}`", Action: func(l *scan.Lexer) { l.Emit(scan.Word, l.Start, l.Pos) }},
			scan.Shebang,
		}}
	},
	Prepare: joinOperators,
	Syntax: scan.Syntax{
		Keywords: `abstract case catch class def do else enum export extends final finally for given if implicit import lazy
			match new object override package private protected return sealed then throw trait try type val var while with
			yield _`,
		Literals:  "true false",
		Null:      "null",
		Self:      "this",
		Super:     "super",
		Dots:      ".",
		Stops:     "=> <- ?=> case def val var",
		Label:     "=",
		Lines:     true,
		Continues: ".",
	},
	Grammar: func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
	Tests: scan.Tests{
		Calls:   "test it describe suite property Scenario Feature",
		Joiners: "in should must can when - >>",
		Needs:   "test munit specs2 Suite Spec",
	},
	Semantics: &binding.Semantics{
		Family:   java.Family,
		Resolver: java.NewResolver,
		Scopes:   binding.Scopes{By: binding.ByNamespace},
		Members:  binding.Members{Declared: binding.InExtensions, Bare: binding.ImplicitSelf},
		Calls:    binding.Calls{By: binding.ByConversion},
		Library:  library,
	},
	Conventions: convention.Conventions{
		Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
		Names:     convention.Names{Marks: "`$"},
		Modifiers: "private protected final override inline",
	},
	IsTest: func(file string) bool {
		name := strings.TrimSuffix(file, path.Ext(file))
		isNamed := strings.HasSuffix(name, "Spec") || strings.HasSuffix(name, "Suite")
		isSuite := isNamed && !strings.Contains(file, "src/main/")
		return isSuite || java.IsTest(file)
	},
}

var library = binding.Library{
	Protocol: "toString equals hashCode apply unapply unapplySeq update map flatMap foreach withFilter compare close",
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			binding.Closed:   "String Int Long Double Float Boolean Char Byte Short Unit",
			binding.Sequence: "List Seq IndexedSeq Vector Set Array Iterable Iterator Option Future ListBuffer ArrayBuffer",
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Element: "head last get getOrElse next maxBy minBy",
			binding.Same: `filter filterNot find headOption lastOption tail take drop reverse distinct sorted sortBy toList toSeq
				toVector toSet toArray iterator`,
			binding.Nothing: "foreach exists forall count flatMap groupBy",
			binding.Mapped:  "map",
		}
	}),
}

// quoted reads a string. One that follows a name, such as s, has interpolations.
func quoted(l *scan.Lexer) {
	q := scan.Quote{Close: l.Match(), Raw: len(l.Match()) > 1, Multiline: len(l.Match()) > 1}
	if last := l.Back(1); last.Kind == scan.String && int(last.End) == l.Start && strings.HasSuffix(l.Src[:l.Start], `"""`) {
		l.SetGap(scan.Joined) // a raw string whose text ends with a quote
		l.Literal(l.Start, l.Start+1)
		return
	}
	if l.TakePrefix(func(word string) bool { return !scan.Among(word, "case else then yield return in") }) != "" {
		q.Hole, q.Sigil = "${", '$'
	}
	q.Read(l)
}

func isOperator(b byte) bool { return strings.IndexByte(`!#%&*+-/:<=>?@\^|~`, b) >= 0 }

// joinOperators makes one token of the signs that touch, also after name_.
func joinOperators(l *scan.Lexer) {
	kept := l.Tokens[:0]
	for _, t := range l.Tokens {
		if n := len(kept); n > 0 && t.Kind == scan.Punct && t.Flags == 0 && isOperator(l.Src[t.Start]) {
			last := &kept[n-1]
			ending := l.Src[last.End-1]
			afterName := last.Kind == scan.Word && ending == '_' && last.End-last.Start > 1 && l.Src[t.Start] != ':'
			if afterSign := last.Kind == scan.Punct && isOperator(ending); afterSign || afterName {
				last.End = t.End
				continue
			}
		}
		kept = append(kept, t)
	}
	l.Tokens = kept
}
