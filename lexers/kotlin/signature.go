package kotlin

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/java"
)

var signatures = &convention.Signature{
	Label: " = ", Effects: "++ --",
	WithoutDefault: func(s convention.Declaration, _, head string) string {
		if s.Says(`\b(override|actual)\b`) {
			return head
		}
		return ""
	},
	Doubt: func(s convention.Declaration) string {
		switch {
		case s.Says(`\b(operator|infix)\b`):
			return "its calls may be written as an operator"
		case s.Symbol.Parent >= 0 && s.Parent().Says(`\bfun interface\b`):
			return java.DoubtFunctional(s)
		}
		return ""
	},
}
