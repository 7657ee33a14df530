package kotlin

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
)

var renaming = convention.Rename{
	AsProperties: true,

	Derived: func(s convention.Declaration, name string) []string {
		if s.Kind == facts.Field || s.Kind == facts.Variable {
			return java.Accessors(name)
		}
		return nil
	},
	Overrides: func(s convention.Declaration, _ string) bool { return s.Says(`\boverride\b`) },
	Property:  `\boverride\b`,
	Inert:     java.Inert,
	Wire:      java.Wire,
	Link:      convention.BracketLink + "|" + convention.TagLink,
}
