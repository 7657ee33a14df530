// Package php scans PHP.
package php

import (
	"strings"

	"code-mcp/lexers/scan"
)

// Language is PHP.
var Language = &scan.Language{
	Name:         "php",
	Extensions:   []string{".php", ".phtml"},
	Interpreters: []string{"php"},
	Rules:        rules,
	Start:        markup,
	Prepare:      prepare,
	Syntax: scan.Syntax{
		Operators: "-> ?-> => :: ... ?? ?: |> ** ++ -- == === != !== <=> <= >= << && || += -= *= /= .= %= &= |= ^= **= ??= <<=",
		Letters:   "$",
		Keywords: `abstract and array as break case catch class clone const continue declare default do echo else elseif empty
			enddeclare endfor endforeach endif endswitch endwhile eval exit extends final finally fn for foreach function
			global goto if implements include include_once instanceof insteadof interface isset list match namespace new
			or print private protected public require require_once return switch throw trait try unset use var
			while xor yield`,
		Literals:     "true false TRUE FALSE __DIR__ __FILE__ __LINE__ __CLASS__ __METHOD__ __FUNCTION__ __NAMESPACE__",
		Null:         "null NULL",
		Self:         "$this",
		SelfType:     "self static",
		Super:        "parent",
		Dots:         `-> ?-> :: \`,
		Prefixes:     "clone @ &",
		Suffixes:     "++ --",
		Infixes:      "and or xor",
		Alternatives: "?? ?:",
		Conditions:   "= ??=",
		Stops:        "=> ?> <? <?= <?php",
		Spreads:      "...",
		Label:        ":",
		Ternary:      true,
	},
	Grammar:     func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p} },
	Tests:       scan.Tests{Calls: "describe it test"},
	Semantics:   semantics,
	Conventions: conventions,
	IsTest:      isTest,
}

// keyword returns the word at c in lower case, since PHP's keywords may be
// written in any. It is "" for anything but a word that could be one.
func keyword(c scan.Cursor) string {
	if !c.IsWord() {
		return ""
	}
	return lower(c.Text())
}

// lower spares a copy for the words that are no keyword with a capital.
func lower(word string) string {
	const longest = len("require_once")
	if len(word) > longest || !scan.IsCapitalised(word) {
		return word
	}
	return strings.ToLower(word)
}

func isVariable(c scan.Cursor) bool { return c.IsWord() && c.Text()[0] == '$' }
